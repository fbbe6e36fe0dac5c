//! The seam between field arithmetic and a CPU's word instructions.

use crate::bigint::{Int, IntFor, Mask, Modulus, Word, Words, add_words, montgomery, sub_words};

/// Multi-word arithmetic in constant time.
///
/// Every method has a portable body; a CPU's kernel overrides those that it does better.
pub trait Kernel: Copy + Send + Sync + 'static {
    /// Adds the first words of `b` to `a`, and returns the carry. Requires one to nine 64-bit
    /// words' worth, and a constant length once inlined.
    #[inline(always)]
    fn add(a: &mut [Word], b: &[Word]) -> Word {
        add_words(a, b)
    }

    /// As [`add`](Self::add), but subtracts, and returns the borrow.
    #[inline(always)]
    fn sub(a: &mut [Word], b: &[Word]) -> Word {
        sub_words(a, b)
    }

    /// Adds m if `bit` is 1, and returns the carry.
    #[inline(always)]
    fn add_modulus_if<M: Modulus>(value: &mut IntFor<M>, bit: Word) -> Word {
        Self::add(value, &Mask::from_bit(bit).select(&M::VALUE, &Int::ZERO))
    }

    /// a + b mod m.
    ///
    /// Requires a, b < m. Ensures the result < m.
    #[inline(always)]
    fn add_mod<M: Modulus>(a: &IntFor<M>, b: &IntFor<M>) -> IntFor<M> {
        let mut sum = *a;
        let carry = Self::add(&mut sum, b);
        Self::reduce_once::<M>(&sum, carry)
    }

    /// a − b mod m.
    ///
    /// Requires a, b < m. Ensures the result < m.
    #[inline(always)]
    fn sub_mod<M: Modulus>(a: &IntFor<M>, b: &IntFor<M>) -> IntFor<M> {
        let mut difference = *a;
        let borrow = Self::sub(&mut difference, b);
        Self::add_modulus_if::<M>(&mut difference, borrow);
        difference
    }

    /// a/2 mod m.
    ///
    /// Ensures the result ≤ (a + m)/2.
    #[inline(always)]
    fn half_mod<M: Modulus>(a: &IntFor<M>) -> IntFor<M> {
        let mut even = *a;
        let carry = Self::add_modulus_if::<M>(&mut even, a[0] & 1);
        let mut half = even.shr(1);
        half[M::LEN - 1] |= carry << (Word::BITS - 1);
        half
    }

    /// Brings value + carry·R below m.
    ///
    /// Requires value + carry·R < 2m.
    #[inline(always)]
    fn reduce_once<M: Modulus>(value: &IntFor<M>, carry: Word) -> IntFor<M> {
        let mut difference = *value;
        let borrow = Self::sub(&mut difference, &M::VALUE);
        Self::add_modulus_if::<M>(&mut difference, borrow.wrapping_sub(carry));
        difference
    }

    /// The Montgomery product a·b·R⁻¹ mod m, as its words and the carry above them.
    ///
    /// Requires a·b < m·R, and operands within [`Modulus::OPERAND_BITS`]. Ensures the result
    /// < m + a·b/R, and so < 2m.
    #[inline(always)]
    fn mul<M: Modulus>(a: &IntFor<M>, b: &IntFor<M>) -> (IntFor<M>, Word) {
        montgomery::mul::<M, false>(a, b)
    }

    /// As [`mul`](Self::mul), with b = a.
    #[inline(always)]
    fn square<M: Modulus>(a: &IntFor<M>) -> (IntFor<M>, Word) {
        montgomery::mul::<M, true>(a, a)
    }

    /// As [`mul`](Self::mul), with b = 1.
    #[inline(always)]
    fn from_montgomery<M: Modulus>(a: &IntFor<M>) -> (IntFor<M>, Word) {
        montgomery::mul::<M, false>(a, &Int::from_u64(1))
    }

    #[inline(always)]
    fn select<W: Words>(mask: Mask, if_true: &Int<W>, if_false: &Int<W>) -> Int<W> {
        mask.select(if_true, if_false)
    }

    /// The integers of entry `position` in a table that counts from 1, or zeros for position 0. Reads
    /// the whole table. Requires a position below 2³¹.
    #[inline(always)]
    fn scan<T, W: Words>(
        table: &[T],
        position: Word,
        parts: impl Fn(&T) -> [&Int<W>; 2],
    ) -> [Int<W>; 2] {
        let mut found = [Int::ZERO; 2];
        for (entry, candidate) in table.iter().zip(1..) {
            // The top bit is set only by a borrow from zero.
            let hit = Mask::from_bit((position ^ candidate).wrapping_sub(1) >> (Word::BITS - 1));
            for (found, part) in found.iter_mut().zip(parts(entry)) {
                for i in 0..W::LEN {
                    found[i] |= hit.word() & part[i];
                }
            }
        }
        found
    }

    /// Runs `Divsteps::COUNT` divsteps.
    #[cfg(target_pointer_width = "64")]
    #[inline(always)]
    fn divsteps(state: Divsteps) -> Divsteps {
        let Divsteps {
            mut zeta,
            mut f,
            mut g,
        } = state;
        for _ in 0..Divsteps::COUNT {
            let positive = Mask::from_bit(zeta.cast_unsigned() >> 63)
                .word()
                .cast_signed();
            let odd = Mask::from_bit(g.cast_unsigned() & 1).word().cast_signed();
            let swap = positive & odd;
            let addend = (f ^ positive).wrapping_sub(positive) & odd;
            f ^= swap & (f ^ g);
            g = g.wrapping_add(addend) >> 1;
            zeta = (zeta ^ swap).wrapping_sub(1);
        }
        Divsteps { zeta, f, g }
    }

    /// Runs `job` on this kernel, and on four lanes beside it if the back end can.
    #[cfg(target_pointer_width = "64")]
    #[inline(always)]
    fn with_four_lanes<J: super::Job>(job: J) -> J::Output {
        job.run::<Self>()
    }

    /// Whether a product of this many words is short enough to repeat inside point formulas.
    const INLINE_WORDS: usize = 0;
}

/// The state (δ, f, g) of Bernstein and Yang's iteration, with ζ = −δ − ½ and f odd.
///
/// A divstep maps it to (1 − δ, g, (g − f)/2) if δ > 0 and g is odd, and otherwise to
/// (1 + δ, f, (g + (g mod 2)·f)/2).
#[cfg(target_pointer_width = "64")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Divsteps {
    pub zeta: i64,
    pub f: i64,
    pub g: i64,
}

#[cfg(target_pointer_width = "64")]
impl Divsteps {
    /// As many as leave room in f and g for the transition matrix too.
    pub const COUNT: usize = 20;
}

/// The kernel with no assembly.
#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {}
