//! From the columns of a product to limbs of weight 1.
//!
//! Columns are signed, but AVX2 has only a logical shift of 64 bits. So a *bias* is added to each: 2⁶³
//! to make it positive, less the part of the last column's 2⁶³ that its carry brings. A column that
//! becomes a limb also gets half the radix, so that its carry rounds to nearest.

use super::{Lanes4, Radix};
use crate::arch::vector32::{Vector32, Wide};
use crate::bigint::Modulus;

const SIGN_BIAS: u64 = 1 << 63;

/// A sum of products of limbs, or `None` while it has no terms. Once inlined, only the sums are left.
pub type Column<V> = Option<<V as Vector32>::Wide>;

#[inline(always)]
pub fn plus<W: Wide>(a: Option<W>, b: Option<W>) -> Option<W> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a + b),
        (None, only) | (only, None) => only,
    }
}

/// Requires `a` to have terms wherever `b` has.
#[inline(always)]
pub fn minus<W: Wide>(a: Option<W>, b: Option<W>) -> Option<W> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a - b),
        _ => a,
    }
}

/// A carry pass under way. Montgomery's reduction starts at column 0, and its low half yields the
/// quotient. A product that wraps starts below column `H` − 1, and goes all the way round.
pub struct Reduction<M, V: Vector32, const H: usize> {
    start: usize,
    quotient: [[V::Wide; H]; 2],
    /// Each limb plus its offset. The bits above it have been carried, and are not yet cleared.
    totals: [[V::Wide; H]; 2],
    carry: Column<V>,
    result: Lanes4<M, V, H>,
}

impl<M: Modulus, V: Vector32, const H: usize> Reduction<M, V, H> {
    const LIMBS: usize = Radix::<M>::LIMBS;
    const BITS: u32 = Radix::<M>::BITS;
    const WRAPS: bool = Radix::<M>::WRAPS;

    /// The digits of m, except the lowest, that are not zero: their places and values, highest first.
    const TERMS: [(usize, i64); 4] = {
        let (mut terms, mut count) = ([(0, 0); 4], 0);
        if !Self::WRAPS {
            for_range!(i in 1, Self::LIMBS, {
                let place = Self::LIMBS - i;
                if Radix::<M>::digits()[place] != 0 {
                    terms[count] = (place, Radix::<M>::digits()[place]);
                    count += 1;
                }
            });
        }
        terms
    };

    #[inline(always)]
    pub fn new(start: usize) -> Self {
        Self {
            start,
            quotient: [[Wide::splat(0); H]; 2],
            totals: [[Wide::splat(0); H]; 2],
            carry: None,
            result: Lanes4::splat([[0; 2]; H]),
        }
    }

    /// The bias of column k.
    #[inline(always)]
    pub fn bias(&self, k: usize) -> u64 {
        let (carried, offset) = match (Self::WRAPS, k) {
            (true, 0) => (SIGN_BIAS >> (Self::BITS - 1), Radix::<M>::offset(0)),
            (true, _) if k == self.start => (0, Radix::<M>::offset(k)),
            (true, _) => (SIGN_BIAS >> Self::BITS, Radix::<M>::offset(k)),
            (false, 0) => (0, 0),
            // The quotient's top digit is rounded too, which centres the result.
            (false, _) => (
                SIGN_BIAS >> Self::BITS,
                match (k + 1).checked_sub(Self::LIMBS) {
                    Some(above) => Radix::<M>::offset(above.saturating_sub(1)),
                    None => 0,
                },
            ),
        };
        SIGN_BIAS - carried + offset as u64
    }

    /// Takes column k, which has `included` of its bias already. Requires the columns in order.
    #[inline(always)]
    pub fn step(&mut self, k: usize, column: Column<V>, included: u64) {
        let mut sum = column;
        let missing = self.bias(k).wrapping_sub(included);
        // The top limb is read from the low 32 bits, which the rest of a bias leaves alone.
        if missing != 0 && (k + 1 < 2 * Self::LIMBS || missing as u32 != 0) {
            sum = plus(sum, Some(Wide::splat(missing)));
        }
        unrolled_in_lanes!(t in Self::TERMS.len(), {
            let (place, digit) = Self::TERMS.as_slice()[t];
            if digit != 0 && place <= k && k - place < Self::LIMBS {
                let i = k - place;
                let multiple = self.quotient[i / H][i % H].shl(digit.trailing_zeros());
                sum = match sum {
                    Some(sum) if digit < 0 => Some(sum - multiple),
                    None if digit < 0 => Some(V::Wide::splat(0) - multiple),
                    _ => plus(sum, Some(multiple)),
                };
            }
        });
        if let (Some(total), true) = (plus(sum, self.carry), k < 2 * Self::LIMBS) {
            self.split(k, total);
        }
    }

    /// Keeps a column's digit or limb, and carries the rest.
    #[inline(always)]
    fn split(&mut self, k: usize, total: V::Wide) {
        let i = k % Self::LIMBS;
        if !Self::WRAPS && k < Self::LIMBS {
            let digit = total.low_bits(Self::BITS);
            self.quotient[i / H][i % H] = match k + 1 == Self::LIMBS {
                true => digit - Wide::splat(1 << (Self::BITS - 1)),
                false => digit,
            };
            self.carry = Some(total.shr(Self::BITS));
            return;
        }
        self.totals[i / H][i % H] = total;
        let width = Radix::<M>::width(i);
        self.carry = if width < 32 {
            Some(total.shr(width))
        } else {
            None
        };
        // Packing a vector as soon as both its limbs are known frees two registers.
        match Self::WRAPS {
            true if i < self.start => self.pack(i),
            true if i >= H + self.start + 2 => self.pack(i - H),
            false if i >= H => self.pack(i - H),
            _ => {}
        }
    }

    #[inline(always)]
    fn pack(&mut self, i: usize) {
        let limbs = V::pack(
            [self.totals[0][i], self.totals[1][i]],
            Lanes4::<M, V, H>::widths(i),
        );
        self.result.0[i] = limbs - Lanes4::<M, V, H>::offsets(i);
    }

    #[inline(always)]
    pub fn finish(mut self) -> Lanes4<M, V, H> {
        if let (true, Some(carry)) = (Self::WRAPS, self.carry) {
            // The last carry has 35 bits. Its top six go to the next limb, and are not carried on.
            let (first, next) = (self.start, self.start + 1);
            let [low, high] = &mut self.totals;
            low[first] = low[first].low_bits(Self::BITS) + carry;
            let excess = low[first].shr(Self::BITS) - Wide::splat(SIGN_BIAS >> (2 * Self::BITS));
            let limbs = [low[next].low_bits(Self::BITS) + excess, high[next]];
            self.pack(first);
            let limbs = V::pack(limbs, [32, Radix::<M>::width(H + next)]);
            self.result.0[next] = limbs - Lanes4::<M, V, H>::offsets(next);
        } else {
            unrolled_in_lanes!(i in H, {
                if H + i >= Self::LIMBS {
                    self.pack(i);
                }
            });
        }
        self.result
    }
}
