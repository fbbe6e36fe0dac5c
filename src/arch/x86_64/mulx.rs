//! The `mulx` kernel's carry chains, selection and divsteps.

use super::Mulx;
use crate::arch::{Divsteps, Kernel, rows};
use crate::bigint::{Int, IntFor, MAX_WORDS, Mask, Modulus, Words};
use core::arch::asm;
use core::arch::x86_64::{_addcarry_u64, _subborrow_u64};

/// A loop that even a build for size unrolls, so that a carry stays in its flag.
#[inline(always)]
fn each_word(count: usize, mut body: impl FnMut(usize)) {
    assert!(count <= MAX_WORDS + 1);
    unrolled!(i in MAX_WORDS + 1, {
        if i < count {
            body(i);
        }
    });
}

impl Kernel for Mulx {
    const INLINE_WORDS: usize = 4;

    #[cfg(avx2)]
    #[inline(always)]
    fn with_four_lanes<J: crate::arch::Job>(job: J) -> J::Output {
        if super::x86_features::get().has(super::AVX2) {
            // SAFETY: the features have been detected.
            unsafe { super::avx2::run(job) }
        } else {
            job.run::<Self>()
        }
    }

    #[inline(always)]
    fn add(a: &mut [u64], b: &[u64]) -> u64 {
        let mut carry = 0;
        each_word(
            a.len(),
            #[inline(always)]
            |i| carry = _addcarry_u64(carry, a[i], b[i], &mut a[i]),
        );
        carry.into()
    }

    #[inline(always)]
    fn sub(a: &mut [u64], b: &[u64]) -> u64 {
        let mut borrow = 0;
        each_word(
            a.len(),
            #[inline(always)]
            |i| borrow = _subborrow_u64(borrow, a[i], b[i], &mut a[i]),
        );
        borrow.into()
    }

    #[inline(always)]
    fn mul<M: Modulus>(a: &IntFor<M>, b: &IntFor<M>) -> (IntFor<M>, u64) {
        rows::mul::<Self, M>(a, b)
    }

    #[inline(always)]
    fn from_montgomery<M: Modulus>(a: &IntFor<M>) -> (IntFor<M>, u64) {
        rows::from_montgomery::<Self, M>(a)
    }

    #[inline(always)]
    fn square<M: Modulus>(a: &IntFor<M>) -> (IntFor<M>, u64) {
        rows::square::<Self, M>(a)
    }

    #[inline(always)]
    fn select<W: Words>(mask: Mask, if_true: &Int<W>, if_false: &Int<W>) -> Int<W> {
        let mut chosen = *if_false;
        for i in 0..W::LEN {
            // SAFETY: registers only.
            unsafe {
                asm!(
                    "test {mask}, {mask}",
                    "cmovnz {chosen}, {other}",
                    mask = in(reg) mask.word(),
                    chosen = inout(reg) chosen[i],
                    other = in(reg) if_true[i],
                    options(pure, nomem, nostack),
                );
            }
        }
        chosen
    }

    /// Makes the masks in SSE2 registers, where the compiler does the rest of the work anyway.
    #[cfg(target_feature = "sse2")]
    #[inline(always)]
    fn scan<T, W: Words>(
        table: &[T],
        position: u64,
        parts: impl Fn(&T) -> [&Int<W>; 2],
    ) -> [Int<W>; 2] {
        use core::arch::x86_64::*;

        let word = |[first, second]: [&Int<W>; 2], i: usize| match i.checked_sub(W::LEN) {
            None => first[i].cast_signed(),
            Some(i) => second[i].cast_signed(),
        };
        let mut found = [Int::ZERO; 2];
        // SAFETY: the target has SSE2, the intrinsics touch registers only, and any bits are words.
        unsafe {
            let mut pairs = [_mm_setzero_si128(); MAX_WORDS];
            let mut remaining = _mm_set1_epi32(position as i32);
            for entry in table {
                let mut hit = _mm_cmpeq_epi32(remaining, _mm_set1_epi32(1));
                asm!("/* {} */", inout(xmm_reg) hit, options(pure, nomem, nostack, preserves_flags));
                remaining = _mm_sub_epi32(remaining, _mm_set1_epi32(1));
                let parts = parts(entry);
                for (i, sum) in pairs.iter_mut().enumerate().take(W::LEN) {
                    let (low, high) = (word(parts, 2 * i), word(parts, 2 * i + 1));
                    *sum = _mm_or_si128(*sum, _mm_and_si128(_mm_set_epi64x(high, low), hit));
                }
            }
            let words = core::mem::transmute::<[__m128i; MAX_WORDS], [u64; 2 * MAX_WORDS]>(pairs);
            for (found, words) in found.iter_mut().zip(words.chunks_exact(W::LEN)) {
                found.copy_from_slice(words);
            }
        }
        found
    }

    /// Each step prepares the state that an odd g would give, while g's parity is still on its way.
    #[inline(always)]
    fn divsteps(state: Divsteps) -> Divsteps {
        let Divsteps { zeta, mut f, mut g } = state;
        // With η = ζ + 1, a swap negates η, and the same instruction's flags say whether δ > 0.
        let mut eta = zeta.wrapping_add(1);
        // SAFETY: registers only.
        unsafe {
            asm!(
                ".rept {count}",
                "mov {odd_g}, {f}",
                "neg {odd_g}",
                "mov {odd_eta}, {eta}",
                "neg {odd_eta}",
                "lea {eta}, [{eta} - 1]",
                "cmovs {odd_g}, {f}",
                "cmovs {odd_eta}, {eta}",
                "mov {odd_f}, {f}",
                "cmovns {odd_f}, {g}",
                "add {odd_g}, {g}",
                "test {g:l}, 1",
                "cmovnz {g}, {odd_g}",
                "cmovnz {f}, {odd_f}",
                "cmovnz {eta}, {odd_eta}",
                "sar {g}, 1",
                ".endr",
                count = const Divsteps::COUNT,
                eta = inout(reg) eta,
                f = inout(reg) f,
                g = inout(reg) g,
                odd_eta = out(reg) _,
                odd_f = out(reg) _,
                odd_g = out(reg) _,
                options(pure, nomem, nostack),
            );
        }
        let zeta = eta.wrapping_sub(1);
        Divsteps { zeta, f, g }
    }
}
