//! Arithmetic modulo a prime.
//!
//! [`Residue`] is a fully reduced value, for storage and the public types. Formulas run on a
//! [`Field`]: [`Single`] holds one value in words, and [`Lanes`] eight in vectors.

pub mod chain;
#[cfg(target_pointer_width = "64")]
mod divsteps;
mod inverses;
pub mod lanes;
mod residue;
mod single;
mod sqrt;

pub use chain::{Chain, root_power};
pub use lanes::Lanes;
pub use residue::{Plain, Residue};
pub use single::Single;

use crate::arch::Modulus;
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
    pub chain: Chain,
}

/// A prime modulus.
pub trait Prime: Modulus {
    const SPEC: PrimeSpec;

    /// s, where m − 1 = 2ˢ·t.
    const TWO_ADICITY: usize = (Self::VALUE.bits(0, 64) - 1).trailing_zeros() as usize;
}

/// Montgomery arithmetic mod m in constant time, on one value or on one value a lane.
///
/// An implementation with spare bits need not reduce after each operation, so formulas keep to
/// these rules, which [`Single`] and [`Lanes`] both rely on:
///
/// - Only *settled* values may be multiplied. They are not negative, and at most 16m.
/// - A product is settled, and below 9m/8. Bounds in comments write that as m⁺.
/// - `+`, `-` and [`half`](Self::half) give unsettled values. [`settle`](Self::settle) restores them.
pub trait Field: Copy + Add<Output = Self> + Sub<Output = Self> {
    /// A secret boolean for each value.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// Runs `body` in a function of its own. See [`Vector`](crate::arch::Vector) on inlining.
    fn outlined<R>(body: impl FnOnce() -> R) -> R;

    fn zero() -> Self;
    fn one() -> Self;

    /// The product. Takes references, as a copy of a long value can stall the product that reads it.
    fn times(&self, other: &Self) -> Self;
    fn square(&self) -> Self;

    /// As [`times`](Self::times), but perhaps unsettled: for a product that only enters sums.
    #[inline(always)]
    fn unsettled_times(&self, other: &Self) -> Self {
        self.times(other)
    }

    #[inline(always)]
    fn unsettled_square(&self) -> Self {
        self.square()
    }

    /// Squares `times` times.
    #[inline(always)]
    fn square_repeatedly(mut self, times: usize) -> Self {
        for _ in 0..times {
            self = self.square();
        }
        self
    }

    /// Requires a value v ≥ 0. Ensures the result is between 0 and (v + m)/2.
    fn half(self) -> Self;

    /// Settles a value v, as v + K·m or as a value below m⁺. Requires 0 ≤ v + K·m ≤ 16m.
    fn settle<const K: u8>(self) -> Self;

    /// Requires a settled value below 2m.
    fn is_zero(self) -> Self::Mask;

    /// As [`is_zero`](Self::is_zero), for any settled value.
    #[inline(always)]
    fn vanishes(&self) -> Self::Mask {
        self.square().is_zero()
    }

    fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self;
}
