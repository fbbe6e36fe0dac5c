//! The Montgomery product in plain Rust: the fallback on every CPU, and the twin of every kernel's.
//!
//! It is a `const fn`, so it also derives the library's constants.

use super::{IntFor, Modulus};
use crate::arch::word::{DoubleWord, WORD_BITS, Word, carry_out};

/// a·b·R⁻¹ mod m, under the contract of [`Kernel::mul`](crate::arch::Kernel::mul). `SQUARE` requires
/// that a = b.
#[inline(always)]
pub const fn mul<M: Modulus, const SQUARE: bool>(
    a: &IntFor<M>,
    b: &IntFor<M>,
) -> (IntFor<M>, Word) {
    if cfg!(unroll) {
        by_columns::<M, SQUARE>(a, b)
    } else {
        by_rows::<M>(a, b)
    }
}

/// Adds aᵢ·b and the multiple of m that clears the low word, for each word of a.
///
/// As a loop this is the smaller and faster way: its body is two multiply-accumulates, each one
/// instruction on 32-bit ARM. The sum stays below b + m, so its carry is 0 or 1.
#[inline(always)]
const fn by_rows<M: Modulus>(a: &IntFor<M>, b: &IntFor<M>) -> (IntFor<M>, Word) {
    let (mut result, mut top) = (IntFor::<M>::ZERO, 0);
    let (sum, a, b) = (result.words_mut(), a.words(), b.words());
    let modulus = M::VALUE;
    let m = modulus.words();
    for_range!(i in 0, M::LEN, {
        let (mut word, mut carry) = multiply_add(a[i], b[0], sum[0], 0);
        let quotient = word.wrapping_mul(M::NEG_INVERSE as Word);
        let (_, mut other_carry) = multiply_add(quotient, m[0], word, 0);
        for_range!(j in 1, M::LEN, {
            (word, carry) = multiply_add(a[i], b[j], sum[j], carry);
            (sum[j - 1], other_carry) = multiply_add(quotient, m[j], word, other_carry);
        });
        (sum[M::LEN - 1], top) = multiply_add(top, 1, carry, other_carry);
    });
    (result, top)
}

/// The low and high words of a·b + c + d, which cannot overflow.
#[inline(always)]
const fn multiply_add(a: Word, b: Word, c: Word, d: Word) -> (Word, Word) {
    let sum = product(a, b)
        .wrapping_add(c as DoubleWord)
        .wrapping_add(d as DoubleWord);
    (sum as Word, (sum >> WORD_BITS) as Word)
}

/// Scans the product a column at a time. Each low column yields the quotient word that clears it.
///
/// Once unrolled, this skips the zero digits of m and half the products of a square.
#[inline(always)]
const fn by_columns<M: Modulus, const SQUARE: bool>(
    a: &IntFor<M>,
    b: &IntFor<M>,
) -> (IntFor<M>, Word) {
    let (mut quotient, mut result) = (IntFor::<M>::ZERO, IntFor::<M>::ZERO);
    let mut sum = Column::ZERO;
    unrolled!(k in M::LEN, {
        sum.add_products::<M, SQUARE>(k, a, b);
        sum.add_modulus_multiple::<M>(k, &quotient);
        quotient.words_mut()[k] = (sum.low as Word).wrapping_mul(M::NEG_INVERSE as Word);
        sum.add_signed(quotient.words()[k], M::DIGITS[0]);
        sum.shift();
    });
    unrolled!(k in M::LEN, {
        sum.add_products::<M, SQUARE>(M::LEN + k, a, b);
        sum.add_modulus_multiple::<M>(M::LEN + k, &quotient);
        result.words_mut()[k] = sum.shift();
    });
    (result, sum.shift())
}

/// The running sum of a column: three words in two's complement.
#[derive(Clone, Copy)]
struct Column {
    low: DoubleWord,
    high: Word,
}

impl Column {
    const ZERO: Self = Self { low: 0, high: 0 };

    #[inline(always)]
    const fn add(&mut self, term: DoubleWord) {
        let (low, carry) = self.low.overflowing_add(term);
        let carry = carry_out(carry, top(self.low), top(term), top(low));
        (self.low, self.high) = (low, self.high.wrapping_add(carry));
    }

    /// Adds word·digit, where the digit is public.
    #[inline(always)]
    const fn add_signed(&mut self, word: Word, digit: i64) {
        let term = product(word, digit.unsigned_abs() as Word);
        if digit > 0 {
            self.add(term);
        } else if digit < 0 {
            let (low, borrow) = self.low.overflowing_sub(term);
            let borrow = carry_out(borrow, top(low), top(term), top(self.low));
            (self.low, self.high) = (low, self.high.wrapping_sub(borrow));
        }
    }

    /// Adds column `k` of a·b.
    #[inline(always)]
    const fn add_products<M: Modulus, const SQUARE: bool>(
        &mut self,
        k: usize,
        a: &IntFor<M>,
        b: &IntFor<M>,
    ) {
        let first = (k + 1).saturating_sub(M::LEN);
        if SQUARE {
            let mut cross = Self::ZERO;
            for_range!(i in first, k.div_ceil(2), {
                cross.add(product(a.words()[i], a.words()[k - i]));
            });
            for_range!(_twice in 0, 2, {
                self.add(cross.low);
                self.high = self.high.wrapping_add(cross.high);
            });
            if k.is_multiple_of(2) {
                self.add(product(a.words()[k / 2], a.words()[k / 2]));
            }
        } else {
            for_range!(i in first, k + 1 - first, {
                self.add(product(a.words()[i], b.words()[k - i]));
            });
        }
    }

    /// Adds column `k` of quotient·m, except the term of m's lowest digit.
    #[inline(always)]
    const fn add_modulus_multiple<M: Modulus>(&mut self, k: usize, quotient: &IntFor<M>) {
        for_range!(i in k.saturating_sub(M::LEN), if k < M::LEN { k } else { M::LEN }, {
            self.add_signed(quotient.words()[i], M::DIGITS[k - i]);
        });
    }

    /// Moves on to the next column, and returns the word that this one leaves.
    #[inline(always)]
    const fn shift(&mut self) -> Word {
        let word = self.low as Word;
        self.low = self.low >> WORD_BITS | (self.high as DoubleWord) << WORD_BITS;
        self.high = (self.high.cast_signed() >> (WORD_BITS - 1)).cast_unsigned();
        word
    }
}

#[inline(always)]
const fn product(a: Word, b: Word) -> DoubleWord {
    (a as DoubleWord).wrapping_mul(b as DoubleWord)
}

#[inline(always)]
const fn top(value: DoubleWord) -> Word {
    (value >> WORD_BITS) as Word
}
