//! The planted leaks that only x86-64's vector units can have.

use std::arch::x86_64::*;
use std::hint::black_box;

static TABLE: [i64; 8] = [0; 8];

/// Defines a leak on a CPU feature. In its body, `$table` points to `TABLE`.
macro_rules! leak {
    ($name:ident, $feature:tt, |$secret:ident, $table:ident| $body:block) => {
        pub fn $name(secret: u8) -> u8 {
            #[target_feature(enable = $feature)]
            fn load($secret: u8) {
                // If the compiler knew the length, it would load every lane and mask afterwards.
                let $table = black_box(TABLE.as_ptr());
                black_box($body);
            }
            assert!(is_x86_feature_detected!($feature));
            // SAFETY: the CPU has the feature.
            unsafe { load(secret) };
            0
        }
    };
}

leak!(avx2_masked_load, "avx2", |secret, table| {
    // The secret's low bits become the lanes' signs, which choose the lanes to load.
    let shifts = _mm256_set_epi64x(60, 61, 62, 63);
    let lanes = _mm256_sllv_epi64(_mm256_set1_epi64x(secret.into()), shifts);
    // SAFETY: the table has all four lanes.
    unsafe { _mm256_maskload_epi64(table, black_box(lanes)) }
});

leak!(avx2_gather, "avx2", |secret, table| {
    let indexes = black_box(_mm256_set1_epi64x((secret & 7).into()));
    // SAFETY: every index is in the table.
    unsafe { _mm256_i64gather_epi64::<8>(table, indexes) }
});

leak!(avx512_masked_load, "avx512f", |secret, table| {
    // SAFETY: the table has all eight lanes.
    unsafe { _mm512_maskz_loadu_epi64(secret, table) }
});

leak!(avx512_gather, "avx512f", |secret, table| {
    let indexes = black_box(_mm512_set1_epi64((secret & 7).into()));
    // SAFETY: every index is in the table.
    unsafe { _mm512_i64gather_epi64::<8>(indexes, table) }
});
