//! What an x86-64 CPU offers, and what it needs.
//!
//! In a virtual machine each CPUID takes microseconds. So `cpufeatures` is asked once, for AVX2, and
//! the rest takes as few more as it can.

use core::arch::x86_64::{__cpuid_count, _XCR_XFEATURE_ENABLED_MASK, _xgetbv};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

cpufeatures::new!(has_mulx, "bmi2", "adx");
cpufeatures::new!(has_avx2, "bmi2", "adx", "avx2");

/// A set of the facts below.
#[derive(Clone, Copy)]
pub struct Features(u8);

/// BMI2 and ADX.
pub const MULX: u8 = 1;
/// Those and AVX2.
pub const AVX2: u8 = 1 << 1;
/// Those, AVX-512F and IFMA.
pub const IFMA: u8 = 1 << 2;
/// AVX-512F and VL, and so sixteen more vector registers.
pub const AVX512: u8 = 1 << 3;
/// The time of a vector multiplication may depend on its operands, unless MXCSR is set to prevent it.
pub const MCDT: u8 = 1 << 4;

const UNKNOWN: u8 = u8::MAX;
/// The constant-time checker finds this by name, and fills it in advance.
pub static DETECTED: AtomicU8 = AtomicU8::new(UNKNOWN);

#[inline]
pub fn get() -> Features {
    Features(match DETECTED.load(Relaxed) {
        UNKNOWN => detect(),
        found => found,
    })
}

impl Features {
    #[inline]
    pub fn has(self, fact: u8) -> bool {
        self.0 & fact != 0
    }
}

#[cold]
fn detect() -> u8 {
    let found = if !has_avx2::get() {
        if has_mulx::get() { MULX } else { 0 }
    } else if cfg!(target_env = "sgx") {
        // CPUID faults in an enclave, so only the build's own features are known.
        let ifma = if cfg!(target_feature = "avx512ifma") {
            IFMA
        } else {
            0
        };
        let avx512 = if cfg!(target_feature = "avx512vl") {
            AVX512
        } else {
            0
        };
        MULX | AVX2 | MCDT | ifma | avx512
    } else {
        // SAFETY: AVX2 needs XGETBV.
        let saved_state = unsafe { _xgetbv(_XCR_XFEATURE_ENABLED_MASK) };
        MULX | AVX2
            | beyond_avx2(saved_state, |leaf, subleaf| {
                let result = __cpuid_count(leaf, subleaf);
                [result.eax, result.ebx, result.ecx, result.edx]
            })
    };
    let earlier = DETECTED.compare_exchange(UNKNOWN, found, Relaxed, Relaxed);
    earlier.err().unwrap_or(found)
}

/// Takes XCR0, and the EAX to EDX of each leaf and subleaf of CPUID. Requires that leaf 7 exists.
pub fn beyond_avx2(saved_state: u64, cpuid: impl Fn(u32, u32) -> [u32; 4]) -> u8 {
    /// In XCR0: the mask registers, the upper halves, and the upper sixteen registers.
    const AVX512_STATE: u64 = 0b111 << 5;
    // In EBX of leaf 7.
    const F: u32 = 1 << 16;
    const F_AND_IFMA: u32 = F | 1 << 21;
    const F_AND_VL: u32 = F | 1 << 31;
    /// In EDX of leaf 7, subleaf 2.
    const MCDT_NO: u32 = 1 << 5;

    let [_, b, c, d] = cpuid(0, 0);
    let is_intel = [b, d, c].map(u32::to_le_bytes).as_flattened() == b"GenuineIntel";
    let saves_avx512 = saved_state & AVX512_STATE == AVX512_STATE;
    if !is_intel && !saves_avx512 {
        return 0;
    }
    let [last_subleaf, bits, ..] = cpuid(7, 0);
    let offers = |wanted| saves_avx512 && bits & wanted == wanted;
    let has_mcdt = is_intel && (last_subleaf < 2 || cpuid(7, 2)[3] & MCDT_NO == 0);
    u8::from(offers(F_AND_IFMA)) * IFMA
        + u8::from(offers(F_AND_VL)) * AVX512
        + u8::from(has_mcdt) * MCDT
}
