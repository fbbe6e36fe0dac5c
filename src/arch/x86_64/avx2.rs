//! The vector type on AVX2.

use super::Mulx;
use crate::arch::Job;
use crate::arch::vector32::{LANES, Stored, Vector32, Wide};
use core::arch::{asm, x86_64::*};
use core::mem::{MaybeUninit, transmute};
use core::ops::{Add, BitAnd, BitOr, Not, Sub};

/// Runs `job` on the vector unit.
///
/// # Safety
///
/// The CPU must have AVX2, BMI2 and ADX.
#[inline(always)]
pub unsafe fn run<J: Job>(job: J) -> J::Output {
    let _timing = J::USES_LANES.then(super::mxcsr::Guard::new);
    job.run_on_four_lanes::<Mulx, Ymm>()
}

/// Private, so that other code meets it only as the parameter that [`run`] passes to a job.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Ymm(__m256i);

#[derive(Clone, Copy)]
struct YmmWide(__m256i);

/// Lanes of all ones or all zeros.
#[derive(Clone, Copy)]
struct YmmMask(__m256i);

/// A byte shuffle takes the low four bits of an index, and gives zero if its top bit is set.
#[derive(Clone, Copy)]
struct YmmScan {
    /// How far each wanted byte is past the start of the scan's two entries, mod 256.
    offsets: __m256i,
    /// Added with saturation, it sets the top bit of any offset from 16 up, or of all.
    margin: __m256i,
}

/// Evaluates intrinsics that touch no memory.
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: code can name the types here only after `run`, whose caller vouches for the CPU.
        unsafe { $intrinsics }
    };
}

#[target_feature(enable = "avx2,bmi2,adx")]
#[inline]
fn with_features<R>(body: impl FnOnce() -> R) -> R {
    // The compiler aligns the stack for a variable, but not for its own spills, which then straddle
    // cache lines and take up to half as long again.
    let aligned = MaybeUninit::<__m256i>::uninit();
    // SAFETY: the assembly is empty.
    unsafe { asm!("/* {} */", in(reg) &aligned, options(readonly, nostack, preserves_flags)) };
    body()
}

/// Hides a value from the optimiser.
#[target_feature(enable = "avx2")]
#[inline]
fn opaque(mut value: __m256i) -> __m256i {
    // SAFETY: the assembly is empty.
    unsafe {
        asm!("/* {} */", inout(ymm_reg) value, options(pure, nomem, nostack, preserves_flags))
    };
    value
}

/// Defines an instruction whose assembly is not `pure`, so that the compiler keeps these in the
/// order written. Left to itself, it does all of a product's multiplications first, and spills them.
macro_rules! in_order {
    ($name:ident, $instruction:literal) => {
        #[target_feature(enable = "avx2")]
        #[inline]
        fn $name(a: __m256i, b: __m256i) -> __m256i {
            let result;
            // SAFETY: registers only, and the function's features include the instruction.
            unsafe {
                asm!(
                    concat!($instruction, " {}, {}, {}"),
                    lateout(ymm_reg) result,
                    in(ymm_reg) a,
                    in(ymm_reg) b,
                    options(nomem, nostack, preserves_flags),
                );
            }
            result
        }
    };
}
in_order!(add_in_order, "vpaddq");
in_order!(mul_in_order, "vpmuldq");

/// `asm!` on vector `$index` at `$base`, from byte `$skip` on, between two pieces of text.
///
/// `asm!` takes only a constant as an offset, so each index has an arm. Once inlined, one is left.
macro_rules! on_element {
    ($before:literal [$base:expr, $index:expr, $skip:expr] $after:literal, $operands:tt) => {
        on_element!(@arms $before $base, $index, $skip, $after $operands 0 1 2 3 4 5 6 7 8)
    };
    (@arms $before:literal $base:expr, $index:expr, $skip:expr, $after:literal $operands:tt $($i:literal)*) => {
        match $index {
            $($i => on_element!(@asm $before $base, size_of::<Ymm>() * $i + $skip, $after $operands),)*
            _ => unreachable!("no modulus is this long"),
        }
    };
    (@asm $before:literal $base:expr, $offset:expr, $after:literal ($($operands:tt)*)) => {
        asm!(
            concat!($before, " ptr [{base} + {offset}]", $after),
            base = in(reg) $base,
            offset = const $offset,
            $($operands)*
        )
    };
}

/// Defines a load that rearranges `vectors[index]`, from byte `SKIP` on. The compiler would make a
/// plain load and a shuffle of it.
macro_rules! rearranging_load {
    ($name:ident, $instruction:literal, $bytes:literal) => {
        #[target_feature(enable = "avx2")]
        #[inline]
        fn $name<const SKIP: usize>(vectors: &[Ymm], index: usize) -> __m256i {
            assert!(index < vectors.len() && SKIP + $bytes <= size_of::<Ymm>());
            let value;
            // SAFETY: reads within `vectors[index]`, and the features include the instruction.
            unsafe {
                on_element!($instruction [vectors.as_ptr(), index, SKIP] "", (
                    value = lateout(ymm_reg) value,
                    options(pure, readonly, nostack, preserves_flags),
                ));
            }
            value
        }
    };
}
rearranging_load!(high_limbs, "vmovshdup {value}, ymmword", 32);
rearranging_load!(broadcast, "vpbroadcastq {value}, qword", 8);

#[target_feature(enable = "avx2")]
#[inline]
fn write(value: __m256i, vectors: &mut [Ymm], index: usize) {
    assert!(index < vectors.len());
    // SAFETY: writes `vectors[index]`, which is aligned, and the features include the instruction.
    unsafe {
        on_element!("vmovdqa ymmword" [vectors.as_mut_ptr(), index, 0] ", {value}", (
            value = in(ymm_reg) value,
            options(nostack, preserves_flags),
        ));
    }
}

operators! {
    avx2:
    Ymm Add add _mm256_add_epi32;
    Ymm Sub sub _mm256_sub_epi32;
    YmmWide Add add add_in_order;
    YmmWide Sub sub _mm256_sub_epi64;
    YmmMask BitAnd bitand _mm256_and_si256;
    YmmMask BitOr bitor _mm256_or_si256;
}

impl Not for YmmMask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(avx2!(_mm256_xor_si256(self.0, _mm256_set1_epi32(-1))))
    }
}

#[inline(always)]
fn pair([low, high]: [u32; 2]) -> __m256i {
    YmmWide::splat(u64::from(high) << 32 | u64::from(low)).0
}

impl Vector32 for Ymm {
    type Wide = YmmWide;
    type Scan = YmmScan;
    type Mask = YmmMask;

    #[inline(always)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        // rustc ignores `inline(never)` on a function with target features, so a plain one sits
        // between: a function with features is never inlined into one without.
        #[inline(never)]
        fn call<R>(body: impl FnOnce() -> R) -> R {
            avx2!(with_features(body))
        }
        call(body)
    }

    #[inline(always)]
    fn splat([low, high]: [i32; 2]) -> Self {
        Self(pair([low.cast_unsigned(), high.cast_unsigned()]))
    }

    #[inline(always)]
    fn load(stored: &Stored) -> Self {
        // SAFETY: both types are 32 bytes, and any bits are valid for either.
        Self(unsafe { transmute::<Stored, __m256i>(*stored) })
    }

    #[inline(always)]
    fn store(self) -> Stored {
        // SAFETY: as in `load`.
        unsafe { transmute::<__m256i, Stored>(self.0) }
    }

    #[inline(always)]
    fn write(self, vectors: &mut [Self], index: usize) {
        avx2!(write(self.0, vectors, index));
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> YmmWide {
        YmmWide(avx2!(mul_in_order(self.0, other.0)))
    }

    #[inline(always)]
    fn pack([low, high]: [YmmWide; 2], bits: [u32; 2]) -> Self {
        Self(avx2!(_mm256_blend_epi32::<0xaa>(low.0, high.shl(32).0))).low_bits(bits)
    }

    #[inline(always)]
    fn shr(self, counts: [u32; 2]) -> Self {
        Self(avx2!(_mm256_srav_epi32(self.0, pair(counts))))
    }

    #[inline(always)]
    fn shl(self, counts: [u32; 2]) -> Self {
        Self(avx2!(_mm256_sllv_epi32(self.0, pair(counts))))
    }

    #[inline(always)]
    fn low_bits(self, [low, high]: [u32; 2]) -> Self {
        let masks = [((1u64 << low) - 1) as u32, ((1u64 << high) - 1) as u32];
        Self(avx2!(_mm256_and_si256(self.0, pair(masks))))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(avx2!(_mm256_or_si256(self.0, other.0)))
    }

    #[inline(always)]
    fn swap(self) -> Self {
        Self(avx2!(_mm256_shuffle_epi32::<0xb1>(self.0)))
    }

    #[inline(always)]
    fn neighbours(self) -> Self {
        Self(avx2!(_mm256_shuffle_epi32::<0x4e>(self.0)))
    }

    #[inline(always)]
    fn high_limbs(vectors: &[Self], index: usize) -> Self {
        Self(avx2!(high_limbs::<0>(vectors, index)))
    }

    #[inline(always)]
    fn broadcast(vectors: &[Self], index: usize) -> [Self; LANES] {
        avx2!([
            Self(broadcast::<0>(vectors, index)),
            Self(broadcast::<8>(vectors, index)),
            Self(broadcast::<16>(vectors, index)),
            Self(broadcast::<24>(vectors, index)),
        ])
    }

    #[inline(always)]
    fn diagonal([a, b, c, d]: [Self; LANES]) -> Self {
        Self(avx2!(_mm256_blend_epi32::<0xf0>(
            _mm256_blend_epi32::<0xcc>(a.0, b.0),
            _mm256_blend_epi32::<0xcc>(c.0, d.0),
        )))
    }

    #[inline(always)]
    fn load_half(stored: &Stored, half: usize) -> Self {
        // SAFETY: as in `load`, and the alignment suits both.
        let halves = unsafe { transmute::<&Stored, &[__m128i; 2]>(stored) };
        Self(avx2!(_mm256_broadcastsi128_si256(halves[half])))
    }

    #[inline(always)]
    fn start_scan(indices: Self) -> YmmScan {
        let zero = Self::splat([0; 2]);
        let in_range = indices.shr([5; 2]).equals(zero);
        const SECOND: i64 = 0x0808_0808_0808_0808;
        let lowest_bytes = avx2!(_mm256_setr_epi64x(0, SECOND, 0, SECOND));
        let starts = avx2!(_mm256_shuffle_epi8(
            indices.low_bits([5; 2]).shl([3; 2]).0,
            lowest_bytes
        ));
        YmmScan {
            offsets: Self(starts)
                .or(Self(YmmWide::splat(0x0706_0504_0302_0100).0))
                .0,
            margin: Self(avx2!(_mm256_set1_epi8(0x70)))
                .or(Self((!in_range).0))
                .0,
        }
    }

    #[inline(always)]
    fn advance_scan(scan: &mut YmmScan) {
        scan.offsets = avx2!(_mm256_sub_epi8(scan.offsets, _mm256_set1_epi8(16)));
    }

    #[inline(always)]
    fn select_scanned(self, scan: YmmScan) -> Self {
        Self(avx2!(_mm256_shuffle_epi8(
            self.0,
            _mm256_adds_epu8(scan.offsets, scan.margin)
        )))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> YmmMask {
        YmmMask(avx2!(opaque(_mm256_cmpeq_epi64(self.0, other.0))))
    }

    #[inline(always)]
    fn neg_if(self, mask: YmmMask) -> Self {
        Self(avx2!(_mm256_sign_epi32(
            self.0,
            Self(mask.0).or(Self::splat([1; 2])).0
        )))
    }

    #[inline(always)]
    fn select(mask: YmmMask, if_true: Self, if_false: Self) -> Self {
        Self(avx2!(_mm256_or_si256(
            _mm256_and_si256(mask.0, if_true.0),
            _mm256_andnot_si256(mask.0, if_false.0),
        )))
    }
}

impl Wide for YmmWide {
    #[inline(always)]
    fn splat(value: u64) -> Self {
        Self(avx2!(_mm256_set1_epi64x(value.cast_signed())))
    }

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        Self(avx2!(_mm256_sllv_epi64(
            self.0,
            Self::splat(count.into()).0
        )))
    }

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        Self(avx2!(_mm256_srlv_epi64(
            self.0,
            Self::splat(count.into()).0
        )))
    }

    #[inline(always)]
    fn low_bits(self, bits: u32) -> Self {
        Self(avx2!(_mm256_and_si256(
            self.0,
            Self::splat((1 << bits) - 1).0
        )))
    }
}
