//! The Montgomery product on the vector unit of z14 and later.
//!
//! `vmslg` adds two products of 56-bit limbs to a 128-bit sum. Limbs are whole bytes, so
//! permutations cut the operands' words into limbs and join the result into words again, and the
//! rest of the library sees the usual representation. [`Plan`] has the constants and the bounds.
//!
//! Vector operands are unstable in `asm!`, so a product is one block, and the assembler's own
//! loops repeat its steps.

use super::limbs56::Plan;
use crate::bigint::{IntFor, MAX_WORDS, Modulus};
use core::arch::asm;
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Whether the CPU has, and the system allows, the vector facility and its first enhancement.
#[inline]
pub fn is_available() -> bool {
    const UNKNOWN: u8 = 2;
    static AVAILABLE: AtomicU8 = AtomicU8::new(UNKNOWN);
    if AVAILABLE.load(Relaxed) == UNKNOWN {
        // Linux's HWCAP_S390_VXRS and HWCAP_S390_VXRS_EXT.
        const NEEDED: libc::c_ulong = 1 << 11 | 1 << 13;
        // SAFETY: `getauxval` has no precondition.
        let capabilities = unsafe { libc::getauxval(libc::AT_HWCAP) };
        AVAILABLE.store((capabilities & NEEDED == NEEDED).into(), Relaxed);
    }
    AVAILABLE.load(Relaxed) == 1
}

/// [`Kernel::mul`](crate::arch::Kernel::mul). `SQUARE` promises that a = b.
#[target_feature(enable = "vector-enhancements-1")]
#[inline]
pub fn montgomery<M: Modulus, const SQUARE: bool>(
    a: &IntFor<M>,
    b: &IntFor<M>,
) -> (IntFor<M>, u64) {
    let mut result = MaybeUninit::<[u64; MAX_WORDS + 1]>::uninit();
    let mut excess = 0u64;
    macro_rules! product {
        (and $($saved:tt)*) => {
            product!("v16" "v17" "v18" "v19" "v20" "v21" "v22" "v23" "v24" "v25" "v26" "v27" "v28"
                "v29" "v30" "v31" "v0" "v1" "v2" "v3" "v4" "v5" "v6" "v7" $($saved)*)
        };
        ($($register:tt)*) => {
            asm!(
                include_str!("vmsl.s"),
                a = in(reg_addr) a.as_ptr(),
                b = in(reg_addr) b.as_ptr(),
                result = in(reg_addr) result.as_mut_ptr(),
                constants = in(reg_addr) const { &Plan::<M>::CONSTANTS },
                square = const SQUARE as u8,
                words = const M::LEN,
                limbs = const Plan::<M>::LIMBS,
                steps = const Plan::<M>::STEPS,
                minus_one = const Plan::<M>::ENDS_IN_ONES as u8,
                modulus_pairs = const Plan::<M>::NONZERO_PAIRS,
                checked = const cfg!(test) as u8,
                excess = inout(reg) excess,
                byte = out(reg) _,
                $(out($register) _,)*
                options(nostack),
            )
        };
    }
    // SAFETY: the block reads the words of `a` and `b` and the constants, and writes one word more
    // than the modulus has to `result`, which are those read here. It takes registers in the order
    // of the list, and `REGISTERS` counts them.
    let product = unsafe {
        if const { Plan::<M>::REGISTERS <= 24 } {
            product!(and);
        } else {
            const { assert!(Plan::<M>::REGISTERS <= 32) };
            product!(and "v8" "v9" "v10" "v11" "v12" "v13" "v14" "v15");
        }
        let words = result.as_ptr().cast::<u64>();
        (words.cast::<IntFor<M>>().read(), words.add(M::LEN).read())
    };
    assert!(!cfg!(test) || excess == 0, "a limb has more than 56 bits");
    product
}
