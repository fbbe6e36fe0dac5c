//! Booth's recoding of a secret scalar into signed windows.
//!
//! # Why sums of windows are never equal points
//!
//! Let n have ℓ bits. The scalar k is first replaced by the smaller of k and n − k, which is below
//! 2^(ℓ−1), and the signs of its digits make up for that. Booth's recoding with width w ≥ 2 then
//! gives k = Σ dᵢ·2^(wi), with |dᵢ| ≤ 2^(w−1) and i < ⌈ℓ/w⌉.
//!
//! Whatever the order of summing, an addition joins two sums over disjoint sets of these terms, both
//! divided by the same power of two. Its points are equal only if some sum S = Σ ±dᵢ·2^(wi) is a
//! multiple of n. The top term is at most 2^(ℓ−1), and all the others together are below ⅔·2^(ℓ−1),
//! so |S| < ⅚·2^ℓ < n. And S = 0 only if each of its digits is zero, as the lowest that is not
//! cannot be a multiple of 2^w. Then both points are the identity, which the addition handles.

use super::PlainScalar;
use crate::bigint::{IntFor, Mask, Modulus};
use crate::point::{Curve, Order};

/// A secret scalar, ready to yield digits.
pub struct Windows<C: Curve> {
    magnitude: IntFor<Order<C>>,
    /// −1 if `magnitude` is n − k, else 0.
    sign: i64,
}

impl<C: Curve> Windows<C> {
    pub const ZERO: Self = Self {
        magnitude: IntFor::<Order<C>>::ZERO,
        sign: 0,
    };

    #[inline]
    pub fn new(k: &PlainScalar<C>) -> Self {
        const {
            assert!(
                Order::<C>::VALUE.bits(Order::<C>::BITS - 3, 3) == 7,
                "n must be above ⅚·2^ℓ"
            )
        };
        let (magnitude, negated) = k.magnitude();
        Self {
            magnitude: *magnitude.as_int(),
            sign: sign_of(negated),
        }
    }

    /// The bits of `count` windows from the `first`, and the one bit below them. They are complemented
    /// if the scalar was negated, which negates their digits.
    #[inline(always)]
    fn bits(&self, width: usize, first: usize, count: usize) -> i64 {
        let bits = match first {
            0 => self.magnitude.bits(0, width * count) << 1,
            _ => self.magnitude.bits(first * width - 1, width * count + 1),
        };
        bits.cast_signed() ^ self.sign
    }

    /// Digit `index` for windows of `width` bits; zero past the top.
    #[inline(always)]
    pub fn digit(&self, width: usize, index: usize) -> i64 {
        digit_of(self.bits(width, index, 1), width, 0)
    }

    /// The bits of the eight windows from 8·`index` on. Requires a width of 7 at most.
    #[inline(always)]
    pub fn eight_windows(&self, width: usize, index: usize) -> i64 {
        self.bits(width, 8 * index, 8)
    }
}

/// The digit of window `index` among [eight](Windows::eight_windows).
#[inline(always)]
pub fn digit_of(windows: i64, width: usize, index: usize) -> i64 {
    let extended = windows << (63 - width * (index + 1)) >> (63 - width);
    extended.wrapping_add(1) >> 1
}

/// −1 for true, 0 for false.
#[inline(always)]
#[allow(clippy::useless_conversion, reason = "a word is not always 64 bits")]
fn sign_of(mask: Mask) -> i64 {
    mask.word().cast_signed().into()
}
