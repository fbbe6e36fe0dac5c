//! Arithmetic modulo a prime.
//!
//! [`Residue`] is a fully reduced value, for storage and the public types. Formulas run on a
//! [`Field`]: [`Single`] holds one value in words, and a [`LaneField`] several in vectors.

pub mod chain;
#[cfg(target_pointer_width = "64")]
pub mod divsteps;
mod inverses;
pub mod lanes;
mod residue;
mod single;
mod sqrt;

pub use chain::{AdditionChain, root_power};
#[cfg(feature = "alloc")]
pub use inverses::invert_nonzero;
pub use lanes::{LaneField, Lanes4, Lanes8};
pub use residue::{Plain, Residue};
pub use single::Single;

use crate::bigint::Modulus;
use core::ops::{Add, BitAnd, BitOr, Not, Sub};

/// What defines a prime field. Write m − 1 = 2ˢ·t, with t odd.
pub struct PrimeSpec {
    /// The prime m, in hexadecimal.
    pub hex: &'static str,
    /// The least generator g of the multiplicative group.
    pub generator: u64,
    /// gᵗ in hexadecimal, or `None` where s = 1 makes it −1.
    pub root_of_unity: Option<&'static str>,
    /// The addition chain for (t − 1)/2, from which inverses and square roots both follow.
    pub chain: AdditionChain,
}

/// A prime modulus.
pub trait Prime: Modulus {
    const SPEC: PrimeSpec;

    /// s, where m − 1 = 2ˢ·t.
    const TWO_ADICITY: usize = (Self::VALUE.bits(0, 64) - 1).trailing_zeros() as usize;
}

/// Montgomery arithmetic mod m in constant time, on one value or on one value a lane.
///
/// An implementation with spare bits reduces lazily. So formulas keep to these rules, which
/// [`Single`] and [`Lanes8`] both rely on:
///
/// - Only *weakly reduced* values may be multiplied. They are between 0 and 16m.
/// - A product is weakly reduced, and below 9m/8. Comments write that bound as m⁺.
/// - `+`, `-` and [`half`](Self::half) give *unreduced* values, which need
///   [`weak_reduce`](Self::weak_reduce).
///
/// [`Lanes4`] has signed limbs, so it multiplies sums as they are, until their limbs grow too large
/// and need a [`carry`](Self::carry).
pub trait Field: Copy + Add<Output = Self> + Sub<Output = Self> {
    /// A secret boolean for each value.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// Runs `body` in a function of its own. See [`Vector52`](crate::arch::Vector52) on inlining.
    fn outlined<R>(body: impl FnOnce() -> R) -> R;

    fn zero() -> Self;
    fn one() -> Self;

    /// The product. Takes references, as a copy of a long value can stall the product that reads it.
    fn mul(&self, other: &Self) -> Self;
    fn square(&self) -> Self;

    /// As [`mul`](Self::mul), but perhaps unreduced: for a product that is only added or subtracted.
    #[inline(always)]
    fn mul_lazy(&self, other: &Self) -> Self {
        self.mul(other)
    }

    #[inline(always)]
    fn square_lazy(&self) -> Self {
        self.square()
    }

    /// self·other − c·d, weakly reduced and at most 2m + m⁺. With signed limbs, it needs no carry
    /// before it is squared.
    #[inline(always)]
    fn mul_sub_product(&self, other: &Self, [c, d]: [&Self; 2]) -> Self {
        let less = c.mul_lazy(d);
        (self.mul_lazy(other) - less).weak_reduce::<2>()
    }

    /// The same for self·other − c².
    #[inline(always)]
    fn mul_sub_square(&self, other: &Self, c: &Self) -> Self {
        let less = c.square_lazy();
        (self.mul_lazy(other) - less).weak_reduce::<2>()
    }

    /// Squares `count` times.
    #[inline(always)]
    fn square_repeatedly(mut self, count: usize) -> Self {
        for _ in 0..count {
            self = self.square();
        }
        self
    }

    /// The negative. Requires a weakly reduced value of at most 6m, and ensures the same.
    #[inline(always)]
    fn neg(&self) -> Self {
        // The multiple of m is a constant, so this takes one carry chain.
        (Self::zero().weak_reduce::<6>() - *self).weak_reduce::<0>()
    }

    #[inline(always)]
    fn neg_if(self, mask: Self::Mask) -> Self {
        Self::select(mask, self.neg(), self)
    }

    /// Requires a value v ≥ 0. Ensures the result is between 0 and (v + m)/2.
    fn half(self) -> Self;

    /// Weakly reduces a value v: to v + K·m, or to a value below m⁺. Requires 0 ≤ v + K·m ≤ 16m.
    fn weak_reduce<const K: u8>(self) -> Self;

    /// Carries between signed limbs, if `LOAD` is more than this modulus has headroom for.
    ///
    /// A sum of w products has *weight* w, and a carried value weight 1. `LOAD` is the greatest
    /// product of two operands' weights in which this value, left as it is, would take part.
    #[inline(always)]
    fn carry<const LOAD: usize>(self) -> Self {
        self
    }

    /// Whether it is zero mod m. Requires a product, or a constant below m.
    fn is_zero(self) -> Self::Mask;

    /// As [`is_zero`](Self::is_zero), for any weakly reduced value.
    #[inline(always)]
    fn is_congruent_to_zero(&self) -> Self::Mask {
        self.square().is_zero()
    }

    fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self;
}
