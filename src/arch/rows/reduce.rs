//! Montgomery reduction, by the form of the modulus.

use super::{Rows, shifted};
use crate::arch::word::opaque;
use crate::bigint::{Int, IntFor, MAX_WORDS, Modulus};
use core::hint::black_box;
use core::marker::PhantomData;

enum Form {
    P256,
    P384,
    Other,
}

const fn form<M: Modulus>() -> Form {
    const ONES: u64 = u64::MAX;
    const LOW: u64 = ONES >> 32;
    const HIGH: u64 = ONES << 32;
    match M::VALUE.words() {
        [ONES, LOW, 0, top] if *top == HIGH + 1 => Form::P256,
        [LOW, HIGH, middle, ONES, ONES, ONES] if *middle == ONES - 1 => Form::P384,
        _ => Form::Other,
    }
}

/// The Montgomery reduction of a product t, a word of the quotient q at a time.
///
/// The steps form a long chain, so a product takes each as soon as it can, between its own rows.
pub struct Reduction<K, M: Modulus> {
    quotient: IntFor<M>,
    /// For P-384's prime, what the last step left for the next, which reaches one word further.
    borrow: u64,
    /// For a [`Complement`], c and q·c so far.
    c: &'static [u64],
    product: [u64; 2 * MAX_WORDS],
    kernel: PhantomData<K>,
}

impl<K: Rows, M: Modulus> Reduction<K, M> {
    #[inline(always)]
    pub fn new() -> Self {
        // Unless a long c is hidden, the compiler builds each of its words afresh for each row.
        let (c, length) = (const { &Complement::<M>::VALUE }, Complement::<M>::LEN);
        let hide = length > 2 && matches!(const { form::<M>() }, Form::Other);
        Self {
            c: &if hide { black_box(c) } else { c }[..length],
            quotient: Int::ZERO,
            borrow: 0,
            product: [0; _],
            kernel: PhantomData,
        }
    }

    /// Finds word i of the quotient. Requires the steps in order, all of the product's terms in
    /// `t[i]`, and that the three words above it will only be added to.
    #[inline(always)]
    pub fn step(&mut self, t: &mut [u64], i: usize) {
        match const { form::<M>() } {
            // Its steps are short, and come at the end.
            Form::P256 => {}
            Form::P384 => {
                let mut window = [t[i], t[i + 1], t[i + 2], t[i + 3]];
                (self.quotient[i], self.borrow) = K::p384_step(&mut window, self.borrow);
                [_, t[i + 1], t[i + 2], t[i + 3]] = window;
            }
            Form::Other => self.step_by_complement(t[i], i),
        }
    }

    /// Takes the steps from `first` on. Returns (t + q·m)/R for the q < R that makes it an integer, as
    /// its words and the carry above them.
    ///
    /// Requires t < m·R.
    #[inline(always)]
    pub fn finish(mut self, t: &mut [u64], first: usize) -> (IntFor<M>, u64) {
        let t = &mut t[..2 * M::LEN];
        unrolled!(i in M::LEN, {
            if i >= first {
                self.step(t, i);
            }
        });
        let carry = match const { form::<M>() } {
            Form::P256 => {
                let mut low = [t[0], t[1], t[2], t[3]];
                unrolled!(_step in M::LEN, { low = K::p256_step(low) });
                K::add(&mut t[4..], &low)
            }
            Form::P384 => {
                let borrow = K::sub(&mut t[9..], &[self.borrow, 0, 0]);
                K::add(&mut t[6..], &self.quotient).wrapping_sub(borrow)
            }
            Form::Other => self.finish_by_complement(t),
        };
        let mut result = IntFor::<M>::ZERO;
        for i in 0..M::LEN {
            result[i] = t[M::LEN + i];
        }
        (result, carry)
    }

    /// Adds the row of q·c that makes one more of its words match those of t + q·h·2^(64(n−1)).
    #[inline(always)]
    fn step_by_complement(&mut self, mut word: u64, i: usize) {
        if i == M::LEN - 1 {
            word = word.wrapping_add(self.quotient[0].wrapping_mul(Complement::<M>::TOP));
        }
        if Complement::<M>::BITS == 1 {
            self.quotient[i] = word;
            return;
        }
        // Unless the quotient is hidden, the compiler turns shifts of it into products.
        let missing = word.wrapping_sub(self.product[i]);
        self.quotient[i] = opaque(missing.wrapping_mul(M::NEG_INVERSE));
        K::mul_add_row_from(&mut self.product[i..], self.c, self.quotient[i], missing);
    }

    /// Adds q·h·2^(64(n−1)) and subtracts q·c, whose low halves cancel with no borrow. Returns the
    /// carry.
    #[inline(always)]
    fn finish_by_complement(&self, t: &mut [u64]) -> u64 {
        let (last, top, quotient) = (M::LEN - 1, Complement::<M>::TOP, &self.quotient);
        let carry = if top == 0 {
            K::add(&mut t[M::LEN..], quotient)
        } else if top.is_power_of_two() {
            // This leaves spare bits, so nothing carries out.
            let highest = t[M::LEN + last];
            // Assembly takes the address of a copy, or all of `self` would have to be in memory.
            K::add_shifted_row(&mut t[last..], &{ *quotient }, top.trailing_zeros());
            t[M::LEN + last] = t[M::LEN + last].wrapping_add(highest);
            0
        } else {
            // q·h = q·2⁶⁴ + q − q·2³².
            let (mut excess, above) = shifted(quotient, 32);
            let carry = K::add(&mut t[M::LEN..], quotient);
            excess[M::LEN] = above.wrapping_sub(K::sub(&mut excess[..M::LEN], quotient));
            carry.wrapping_sub(K::sub(&mut t[last..], &excess))
        };
        if Complement::<M>::BITS == 1 {
            return carry;
        }
        carry.wrapping_sub(K::sub(&mut t[M::LEN..], &self.product[M::LEN..]))
    }
}

/// Writes m as h·2^(64(n−1)) − c, where m has n words. The orders have ones in their upper halves,
/// so c is short, and for P-521's prime it is 1.
struct Complement<M>(M);

impl<M: Modulus> Complement<M> {
    /// h mod 2⁶⁴. It must be a power of two, or 2⁶⁴ − 2³² + 1.
    const TOP: u64 = {
        let top = M::VALUE.words()[M::LEN - 1].wrapping_add(1);
        let has_own_form = !matches!(form::<M>(), Form::Other);
        assert!(has_own_form || top.count_ones() <= 1 || top == (u64::MAX << 32) + 1);
        top
    };
    const VALUE: Int<[u64; MAX_WORDS]> = {
        let (negated, mut c) = (Int::ZERO.overflowing_sub(&M::VALUE).0, [0; MAX_WORDS]);
        for_range!(i in 0, M::LEN - 1, { c[i] = negated.words()[i] });
        Int(c)
    };
    const BITS: usize = Self::VALUE.bit_length_vartime();
    const LEN: usize = Self::BITS.div_ceil(64);
}
