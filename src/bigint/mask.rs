//! Secret booleans.

use super::Int;
use crate::arch::word::{Word, Words, opaque};
use core::ops::{BitAnd, BitOr, BitXor, Not};

/// A secret boolean: a word of all ones or all zeros.
///
/// Every constructor hides the value from the optimiser, which would otherwise turn masking back
/// into branches.
#[derive(Clone, Copy)]
pub struct Mask(Word);

impl Mask {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(Word::MAX);

    /// Requires `bit` to be 0 or 1.
    #[inline(always)]
    pub fn from_bit(bit: Word) -> Self {
        Self(opaque(bit.wrapping_neg()))
    }

    /// As [`from_bit`](Self::from_bit), at the cost of a trip through memory.
    #[inline(always)]
    pub const fn const_from_bit(bit: Word) -> Self {
        Self(core::hint::black_box(bit.wrapping_neg()))
    }

    #[inline(always)]
    pub fn is_zero(word: Word) -> Self {
        Self::from_bit((!word & word.wrapping_sub(1)) >> (Word::BITS - 1))
    }

    #[inline(always)]
    pub fn equal<W: Words>(a: &Int<W>, b: &Int<W>) -> Self {
        let mut difference = 0;
        for i in 0..W::LEN {
            difference |= a[i] ^ b[i];
        }
        Self::is_zero(difference)
    }

    #[inline(always)]
    pub const fn word(self) -> Word {
        self.0
    }

    #[inline(always)]
    pub const fn select<W: Words>(self, if_true: &Int<W>, if_false: &Int<W>) -> Int<W> {
        let mut chosen = *if_false;
        let (words, others) = (chosen.words_mut(), if_true.words());
        for_range!(i in 0, W::LEN, {
            words[i] ^= self.0 & (words[i] ^ others[i]);
        });
        chosen
    }

    /// Reveals the value, which must be public.
    #[inline(always)]
    pub const fn to_bool_vartime(self) -> bool {
        self.0 != 0
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! bitwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Mask {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);
