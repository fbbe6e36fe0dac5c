//! Sums mod m as `const fn`s, for constants. [`Kernel`](crate::arch::Kernel) has the same operations
//! for run time, and states their contracts.

use super::{Int, IntFor, Mask, Modulus, WORD_BITS, Word, Words};

/// Subtracts `m` from `value + carry·R` unless that would go below zero.
///
/// Requires value + carry·R < 2m. Ensures the result < m.
#[inline(always)]
pub const fn reduce_once<W: Words>(value: &Int<W>, carry: Word, m: &Int<W>) -> Int<W> {
    let (difference, borrow) = value.overflowing_sub(m);
    Mask::const_from_bit(borrow ^ carry).select(value, &difference)
}

#[inline(always)]
pub const fn add_mod<M: Modulus>(a: &IntFor<M>, b: &IntFor<M>) -> IntFor<M> {
    let (sum, carry) = a.overflowing_add(b);
    reduce_once(&sum, carry, &M::VALUE)
}

#[inline(always)]
pub const fn sub_mod<M: Modulus>(a: &IntFor<M>, b: &IntFor<M>) -> IntFor<M> {
    let (difference, borrow) = a.overflowing_sub(b);
    let correction = Mask::const_from_bit(borrow).select(&M::VALUE, &Int::ZERO);
    difference.overflowing_add(&correction).0
}

#[inline(always)]
pub const fn half_mod<M: Modulus>(a: &IntFor<M>) -> IntFor<M> {
    let addend = Mask::const_from_bit(a.words()[0] & 1).select(&M::VALUE, &Int::ZERO);
    let (even, carry) = a.overflowing_add(&addend);
    let mut half = even.shr(1);
    half.words_mut()[M::LEN - 1] |= carry << (WORD_BITS - 1);
    half
}
