//! Fixed-width unsigned integers in the target's own word size.

use super::Mask;
use crate::arch::word::{self, WORD_BITS, Word, Words, carry_out};
use core::ops::{Deref, DerefMut};

/// Words in an integer of `bits` bits.
pub const fn words_for(bits: usize) -> usize {
    bits.div_ceil(WORD_BITS)
}

/// Words in the widest modulus; sizes the scratch arrays that generic code cannot size exactly.
pub const MAX_WORDS: usize = words_for(521);

/// An unsigned integer, least significant word first.
///
/// A method's time may depend on bit positions and lengths. It depends on the integer's value only if
/// the method is named `vartime`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Int<W>(pub W);

impl<W: Words> Int<W> {
    pub const ZERO: Self = Self(W::ZERO);

    #[inline(always)]
    pub const fn words(&self) -> &[Word] {
        word::as_slice(&self.0)
    }

    #[inline(always)]
    pub const fn words_mut(&mut self) -> &mut [Word] {
        word::as_mut_slice(&mut self.0)
    }

    pub const fn from_u64(value: u64) -> Self {
        let mut int = Self::ZERO;
        int.set_bits(0, value);
        int
    }

    /// Parses a big-endian constant. Panics on a bad digit or a value that does not fit.
    pub const fn from_hex_vartime(hex: &str) -> Self {
        let hex = hex.as_bytes();
        let mut int = Self::ZERO;
        for_range!(i in 0, hex.len(), {
            let digit = (hex[hex.len() - 1 - i] as char).to_digit(16).expect("not a hex digit");
            assert!(digit == 0 || 4 * i < W::LEN * WORD_BITS, "too many hex digits");
            int.set_bits(4 * i, digit as u64);
        });
        int
    }

    /// Requires that `bytes` is no longer than the integer.
    #[inline]
    pub fn from_be_bytes(bytes: &[u8]) -> Self {
        let mut int = Self::ZERO;
        for (word, chunk) in int.iter_mut().zip(bytes.rchunks(size_of::<Word>())) {
            let mut padded = [0; size_of::<Word>()];
            padded[size_of::<Word>() - chunk.len()..].copy_from_slice(chunk);
            *word = Word::from_be_bytes(padded);
        }
        int
    }

    /// Writes the low `bytes.len()` bytes. Requires that `bytes` is no longer than the integer.
    // Inlined for z15 with LTO, rustc 1.95 turns this into shuffles that lose P-521's top two bytes.
    #[cfg_attr(target_arch = "s390x", inline(never))]
    #[cfg_attr(not(target_arch = "s390x"), inline)]
    pub fn write_be_bytes(&self, bytes: &mut [u8]) {
        for (word, chunk) in self.iter().zip(bytes.rchunks_mut(size_of::<Word>())) {
            chunk.copy_from_slice(&word.to_be_bytes()[size_of::<Word>() - chunk.len()..]);
        }
    }

    /// The `count` bits from bit `start` up, reading zeros past the end. Requires 0 < count ≤ 64.
    #[inline(always)]
    #[allow(clippy::unnecessary_cast, reason = "a word is not always 64 bits")]
    pub const fn bits(&self, start: usize, count: usize) -> u64 {
        let (first, skipped) = (start / WORD_BITS, start % WORD_BITS);
        let (words, mut bits) = (self.words(), 0);
        for_range!(i in 0, 64 / WORD_BITS + 1, {
            if first + i < W::LEN {
                let word = words[first + i] as u64;
                bits |= match i {
                    0 => word >> skipped,
                    _ => word << 1 << (i * WORD_BITS - 1 - skipped),
                };
            }
        });
        bits & (u64::MAX >> (64 - count))
    }

    /// Sets the bits of `bits << start`, dropping those past the end.
    #[inline(always)]
    pub const fn set_bits(&mut self, start: usize, bits: u64) {
        let (first, skipped) = (start / WORD_BITS, start % WORD_BITS);
        for_range!(i in 0, 64 / WORD_BITS + 1, {
            if first + i < W::LEN {
                self.words_mut()[first + i] |= match i {
                    0 => bits << skipped,
                    _ => bits >> 1 >> (i * WORD_BITS - 1 - skipped),
                } as Word;
            }
        });
    }

    #[inline(always)]
    pub const fn shr(&self, shift: usize) -> Self {
        let mut shifted = Self::ZERO;
        let words = shifted.words_mut();
        for_range!(i in 0, W::LEN, {
            words[i] = self.bits(shift.saturating_add(i * WORD_BITS), WORD_BITS) as Word;
        });
        shifted
    }

    /// Drops the bits that leave the top.
    pub const fn shl(&self, shift: usize) -> Self {
        let mut shifted = Self::ZERO;
        for_range!(i in 0, W::LEN, {
            shifted.set_bits(shift + i * WORD_BITS, self.bits(i * WORD_BITS, WORD_BITS));
        });
        shifted
    }

    /// The sum and its carry, 0 or 1.
    #[inline(always)]
    pub const fn overflowing_add(&self, other: &Self) -> (Self, Word) {
        let mut sum = *self;
        let carry = add_words(sum.words_mut(), other.words());
        (sum, carry)
    }

    /// The difference and its borrow, 0 or 1.
    #[inline(always)]
    pub const fn overflowing_sub(&self, other: &Self) -> (Self, Word) {
        let mut difference = *self;
        let borrow = sub_words(difference.words_mut(), other.words());
        (difference, borrow)
    }

    #[inline(always)]
    pub fn is_below(&self, other: &Self) -> Mask {
        Mask::from_bit(self.overflowing_sub(other).1)
    }

    pub const fn is_below_vartime(&self, other: &Self) -> bool {
        self.overflowing_sub(other).1 == 1
    }

    /// The number of bits up to and including the highest one that is set.
    pub const fn bit_length_vartime(&self) -> usize {
        let mut length = 0;
        for_range!(i in 0, W::LEN, {
            if self.words()[i] != 0 {
                length = (i + 1) * WORD_BITS - self.words()[i].leading_zeros() as usize;
            }
        });
        length
    }
}

/// Adds the first words of `b` to `a`, and returns the carry.
#[inline(always)]
pub const fn add_words(a: &mut [Word], b: &[Word]) -> Word {
    let mut carry = 0;
    for_range!(i in 0, a.len(), {
        let (word, first) = a[i].overflowing_add(b[i]);
        let (word, second) = word.overflowing_add(carry);
        (a[i], carry) = (word, carry_out(first | second, a[i], b[i], word));
    });
    carry
}

/// Subtracts the first words of `b` from `a`, and returns the borrow.
#[inline(always)]
pub const fn sub_words(a: &mut [Word], b: &[Word]) -> Word {
    let mut borrow = 0;
    for_range!(i in 0, a.len(), {
        let (word, first) = a[i].overflowing_sub(b[i]);
        let (word, second) = word.overflowing_sub(borrow);
        (a[i], borrow) = (word, carry_out(first | second, word, b[i], a[i]));
    });
    borrow
}

impl<W: Words> Deref for Int<W> {
    type Target = [Word];

    #[inline(always)]
    fn deref(&self) -> &[Word] {
        self.words()
    }
}

impl<W: Words> DerefMut for Int<W> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Word] {
        self.words_mut()
    }
}
