//! Detection of AVX-512 IFMA, on a CPU that is known to have AVX2.
//!
//! In a virtual machine each CPUID takes microseconds, and `cpufeatures` would repeat the three that
//! found AVX2. This takes one, and none where the system has no AVX-512.

use core::arch::x86_64::{__cpuid_count, _XCR_XFEATURE_ENABLED_MASK, _xgetbv};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// In XCR0: the mask registers, the upper halves, and the upper sixteen registers.
const STATE: u64 = 0b111 << 5;
/// In EBX of CPUID's leaf 7: AVX-512F and IFMA.
const FEATURES: u32 = 1 << 16 | 1 << 21;

const UNKNOWN: u8 = u8::MAX;
/// The constant-time checker finds this by name, as it does the caches of `cpufeatures`.
static STORAGE: AtomicU8 = AtomicU8::new(UNKNOWN);

/// Whether the CPU has AVX-512F and IFMA, and the system saves their registers.
///
/// # Safety
///
/// The CPU must have AVX2, which shows that XGETBV and leaf 7 exist.
#[inline]
pub unsafe fn get() -> bool {
    // CPUID faults in an enclave.
    if cfg!(any(target_feature = "avx512ifma", target_env = "sgx")) {
        return cfg!(target_feature = "avx512ifma");
    }
    match STORAGE.load(Relaxed) {
        // SAFETY: the caller's promise is the same.
        UNKNOWN => unsafe { detect() },
        found => found == 1,
    }
}

/// # Safety
///
/// As for [`get`].
#[cold]
unsafe fn detect() -> bool {
    // SAFETY: the caller vouches for XGETBV.
    let state = unsafe { _xgetbv(_XCR_XFEATURE_ENABLED_MASK) };
    let found = state & STATE == STATE && __cpuid_count(7, 0).ebx & FEATURES == FEATURES;
    STORAGE.store(found.into(), Relaxed);
    found
}
