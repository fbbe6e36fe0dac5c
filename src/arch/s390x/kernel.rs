//! The s390x kernels' carry chains, and their choice of multiplier.

use super::S390x;
use crate::arch::{Kernel, rows};
use crate::bigint::{IntFor, Modulus};
use core::arch::asm;

/// The body of [`Kernel::add`] or [`Kernel::sub`]: `$first`, then `$rest` on each further word.
///
/// Returns the carry, which after a subtraction means no borrow. An `r` after either mnemonic makes
/// its register form.
macro_rules! chain {
    ($a:ident $b:ident $first:literal $rest:literal, $dollar:tt) => {{
        let carry: u64;
        macro_rules! words {
            (registers $top:ident $dollar([$j:literal $word:ident $this:ident $next:ident])*) => {
                asm!(
                    instruction!($first "r {r0}, {a0}"),
                    $dollar(instruction!($rest "r " $this ", " $word),)*
                    "lghi {carry}, 0",
                    "alcgr {carry}, {carry}",
                    r0 = inout(reg) $a[0],
                    a0 = in(reg) $b[0],
                    $dollar($this = inout(reg) $a[$j], $word = in(reg) $b[$j],)*
                    carry = lateout(reg) carry,
                    options(pure, nomem, nostack),
                )
            };
            (memory $top:ident $dollar([$j:literal $word:ident $this:ident $next:ident])*) => {
                asm!(
                    instruction!($first " {r0}, 0({b})"),
                    $dollar(instruction!($rest " " $this ", 8 * " $j "({b})"),)*
                    "lghi {carry}, 0",
                    "alcgr {carry}, {carry}",
                    r0 = inout(reg) $a[0],
                    $dollar($this = inout(reg) $a[$j],)*
                    b = in(reg_addr) $b[..$a.len()].as_ptr(),
                    carry = lateout(reg) carry,
                    options(pure, readonly, nostack),
                )
            };
        }
        // SAFETY: the arm for n reads n words of `b`, and slices it to that length first.
        unsafe { by_length!(words, $a) };
        carry
    }};
}

impl<const VECTOR: bool> Kernel for S390x<VECTOR> {
    #[inline(always)]
    fn add(a: &mut [u64], b: &[u64]) -> u64 {
        chain!(a b "alg" "alcg", $)
    }

    #[inline(always)]
    fn sub(a: &mut [u64], b: &[u64]) -> u64 {
        chain!(a b "slg" "slbg", $) ^ 1
    }

    #[inline(always)]
    fn mul<M: Modulus>(a: &IntFor<M>, b: &IntFor<M>) -> (IntFor<M>, u64) {
        #[cfg(vmsl)]
        if VECTOR {
            // SAFETY: `dispatch` names this kernel only where the CPU has the facility.
            return unsafe { super::vmsl::montgomery::<M, false>(a, b) };
        }
        rows::mul::<Self, M>(a, b)
    }

    #[inline(always)]
    fn from_montgomery<M: Modulus>(a: &IntFor<M>) -> (IntFor<M>, u64) {
        rows::from_montgomery::<Self, M>(a)
    }

    #[inline(always)]
    fn square<M: Modulus>(a: &IntFor<M>) -> (IntFor<M>, u64) {
        #[cfg(vmsl)]
        if VECTOR {
            // SAFETY: as in `mul`.
            return unsafe { super::vmsl::montgomery::<M, true>(a, a) };
        }
        rows::square::<Self, M>(a)
    }
}
