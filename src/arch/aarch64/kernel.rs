//! The ARM64 kernel's carry chains and divsteps.

use super::{Arm64, narrow};
use crate::arch::{Divsteps, Kernel, rows};
use crate::bigint::{IntFor, Modulus};
use core::arch::asm;

/// The body of [`Kernel::add`] or [`Kernel::sub`]: `$first`, then `$rest` on each further word.
/// Returns whether the flags end in `$condition`.
macro_rules! chain {
    ($a:ident $b:ident $first:literal $rest:literal $condition:literal, $dollar:tt) => {{
        let carry;
        macro_rules! words {
            ($place:ident $top:ident $dollar([$j:literal $word:ident $this:ident $next:ident])*) => {
                asm!(
                    instruction!($first " {r0}, {r0}, {a0}"),
                    $dollar(instruction!($rest " " $this ", " $this ", " $word),)*
                    instruction!("cset {carry}, " $condition),
                    r0 = inout(reg) $a[0],
                    a0 = in(reg) $b[0],
                    $dollar($this = inout(reg) $a[$j], $word = in(reg) $b[$j],)*
                    carry = lateout(reg) carry,
                    options(pure, nomem, nostack),
                )
            };
        }
        // SAFETY: registers only.
        unsafe { by_length!(words, $a) };
        carry
    }};
}

impl Kernel for Arm64 {
    const INLINE_WORDS: usize = 4;

    #[inline(always)]
    fn add(a: &mut [u64], b: &[u64]) -> u64 {
        chain!(a b "adds" "adcs" "cs", $)
    }

    #[inline(always)]
    fn sub(a: &mut [u64], b: &[u64]) -> u64 {
        chain!(a b "subs" "sbcs" "cc", $)
    }

    /// Keeps both the value and the difference in registers, where they fit, and selects.
    #[inline(always)]
    fn reduce_once<M: Modulus>(value: &IntFor<M>, carry: u64) -> IntFor<M> {
        let mut reduced = *value;
        let words = reduced.words_mut();
        macro_rules! select {
            ($($j:literal $subtract:literal $value:ident $modulus:ident $result:ident,)*) => {
                asm!(
                    $(instruction!($subtract " " $result ", " $value ", " $modulus),)*
                    "sbcs xzr, {carry}, xzr",
                    $(instruction!("csel " $result ", " $result ", " $value ", cs"),)*
                    $(
                        $result = out(reg) words[$j],
                        $value = in(reg) value[$j],
                        $modulus = in(reg) M::VALUE[$j],
                    )*
                    carry = in(reg) carry,
                    options(pure, nomem, nostack),
                )
            };
        }
        match M::LEN {
            // SAFETY: registers only.
            4 => unsafe {
                select!(0 "subs" v0 m0 r0, 1 "sbcs" v1 m1 r1, 2 "sbcs" v2 m2 r2, 3 "sbcs" v3 m3 r3,);
            },
            // SAFETY: registers only.
            6 => unsafe {
                select!(0 "subs" v0 m0 r0, 1 "sbcs" v1 m1 r1, 2 "sbcs" v2 m2 r2, 3 "sbcs" v3 m3 r3,
                    4 "sbcs" v4 m4 r4, 5 "sbcs" v5 m5 r5,);
            },
            _ => {
                let borrow = Self::sub(&mut reduced, &M::VALUE);
                Self::add_modulus_if::<M>(&mut reduced, borrow ^ carry);
            }
        }
        reduced
    }

    #[inline(always)]
    fn mul<M: Modulus>(a: &IntFor<M>, b: &IntFor<M>) -> (IntFor<M>, u64) {
        if narrow::applies::<M>() {
            narrow::mul::<M>(a, b)
        } else {
            rows::mul::<Self, M>(a, b)
        }
    }

    #[inline(always)]
    fn from_montgomery<M: Modulus>(a: &IntFor<M>) -> (IntFor<M>, u64) {
        rows::from_montgomery::<Self, M>(a)
    }

    #[inline(always)]
    fn square<M: Modulus>(a: &IntFor<M>) -> (IntFor<M>, u64) {
        if narrow::applies::<M>() {
            narrow::square::<M>(a)
        } else {
            rows::square::<Self, M>(a)
        }
    }

    /// The conditional comparison leaves the sign flag set when g is odd and ζ negative: a swap.
    #[inline(always)]
    fn divsteps(mut state: Divsteps) -> Divsteps {
        // SAFETY: registers only.
        unsafe {
            asm!(
                ".rept {count}",
                "tst {g}, #1",
                "csel {addend}, {f}, xzr, ne",
                "ccmp {zeta}, #0, #0, ne",
                "cneg {addend}, {addend}, mi",
                "csel {f}, {g}, {f}, mi",
                "cinv {zeta}, {zeta}, mi",
                "add {g}, {g}, {addend}",
                "sub {zeta}, {zeta}, #1",
                "asr {g}, {g}, #1",
                ".endr",
                count = const Divsteps::COUNT,
                zeta = inout(reg) state.zeta,
                f = inout(reg) state.f,
                g = inout(reg) state.g,
                addend = out(reg) _,
                options(pure, nomem, nostack),
            );
        }
        state
    }
}
