//! Montgomery products in lanes. The radix R′ is 2^(52·L).

use super::Lanes8;
use crate::arch::vector52::{LANES, LIMB_BITS, LIMB_MASK, Vector52};
use crate::bigint::{Modulus, SignedDigits, scale_digits};
use core::marker::PhantomData;

/// Values that may only be multiplied, as their limbs can have stray high bits: see
/// [`Vector52::as_operand`].
#[derive(Clone, Copy)]
pub struct Operand<V, const L: usize>(pub(super) [V; L]);

impl<V: Vector52, const L: usize> Operand<V, L> {
    /// Lane i of the result is lane `sources[i]`.
    #[inline(always)]
    pub fn permute(mut self, sources: [i64; LANES]) -> Self {
        unrolled_in_lanes!(i in L, { self.0[i] = self.0[i].permute(sources) });
        self
    }

    /// Zeroes the lanes named by the bits of the public `lanes`.
    #[inline(always)]
    pub fn clear(mut self, lanes: u8) -> Self {
        unrolled_in_lanes!(i in L, { self.0[i] = self.0[i].blend(lanes, V::splat(0)) });
        self
    }
}

impl<M: Modulus, V: Vector52, const L: usize> Lanes8<M, V, L> {
    /// The sum s of the products of the pairs, with one reduction.
    ///
    /// Ensures unreduced values from 0 to s/R′ + (1 + 2⁻¹⁶)·m.
    #[inline(always)]
    pub fn sum_of_products<const PAIRS: usize>(pairs: [[&Operand<V, L>; 2]; PAIRS]) -> Self {
        Columns::<M, V, L, false>::scan(pairs)
    }

    /// As [`sum_of_products`](Self::sum_of_products), with each cross product taken once.
    #[inline(always)]
    pub(super) fn square_of(operand: &Operand<V, L>) -> Self {
        Columns::<M, V, L, true>::scan([[operand; 2]])
    }
}

/// Room for the widest product.
const MAX_COLUMNS: usize = 22;

/// A double-width sum under way. Each column has several accumulators, as a multiply-add takes
/// four cycles and one accumulator would serialise them.
struct Columns<M, V, const L: usize, const SQUARE: bool> {
    /// The low and the high halves of products. A square keeps its cross products in `low` alone,
    /// and counts them twice.
    low: [V; MAX_COLUMNS],
    high: [V; MAX_COLUMNS],
    /// A square's diagonal, and the quotient times m's positive digits.
    positive: [V; MAX_COLUMNS],
    /// The quotient times m's negative digits.
    negative: [V; MAX_COLUMNS],
    /// What the last column reduced passes up.
    carry: V,
    modulus: PhantomData<M>,
}

impl<M: Modulus, V: Vector52, const L: usize, const SQUARE: bool> Columns<M, V, L, SQUARE> {
    const NEG_INVERSE: i64 = M::NEG_INVERSE.cast_signed() & LIMB_MASK;

    /// The digits of m·(−m⁻¹ mod 2⁵²). The lowest is −1, so a column is its own quotient.
    const SCALED: SignedDigits = {
        assert!(
            Self::NEG_INVERSE < 1 << (LIMB_BITS - 17),
            "with so large a −m⁻¹, a product could pass its bound"
        );
        scale_digits(&Lanes8::<M, V, L>::DIGITS, Self::NEG_INVERSE, LIMB_BITS)
    };

    /// Whether a reduction needs no multiplier, so that its quotients need not be cut to 52 bits.
    const ONLY_SHIFTS: bool = {
        let mut all = true;
        for_range!(i in 0, L + 1, { all &= Self::SCALED[i] == 0 || is_shift(Self::SCALED[i]) });
        all
    };

    /// Product scanning, lowest column first. A carry pass works in that order too, so it overlaps
    /// with the products before and after it. The reduction runs a few columns behind, so that
    /// multiplications hide its latency.
    #[inline(always)]
    fn scan<const PAIRS: usize>(pairs: [[&Operand<V, L>; 2]; PAIRS]) -> Lanes8<M, V, L> {
        let zeros = [V::splat(0); MAX_COLUMNS];
        let mut columns = Self {
            low: zeros,
            high: zeros,
            positive: zeros,
            negative: zeros,
            carry: V::splat(0),
            modulus: PhantomData,
        };
        let lag = L / 3;
        unrolled_in_lanes!(k in L, {
            columns.multiply(k, pairs);
            if k >= lag {
                columns.reduce(k - lag);
            }
        });
        unrolled_in_lanes!(k in L - 1, {
            columns.multiply(L + k, pairs);
            if k < lag {
                columns.reduce(L + k - lag);
            }
        });
        let mut result = Lanes8::from_fn(
            #[inline(always)]
            |i| columns.total(L + i),
        );
        result.0[0] = result.0[0] + columns.carry;
        result
    }

    /// Adds the products of limbs whose indices sum to `column`, those of the highest limbs last.
    #[inline(always)]
    fn multiply<const PAIRS: usize>(&mut self, column: usize, pairs: [[&Operand<V, L>; 2]; PAIRS]) {
        unrolled_in_lanes!(pair in PAIRS, {
            let [Operand(a), Operand(b)] = pairs[pair];
            unrolled_in_lanes!(step in L.div_ceil(2), {
                let i = column.div_ceil(2) + step;
                if i < L && i <= column {
                    self.multiply_limbs(a, b, i, column - i);
                }
            });
        });
    }

    /// Adds aᵢ·bⱼ and, unless that is the same, aⱼ·bᵢ.
    #[inline(always)]
    fn multiply_limbs(&mut self, a: &[V; L], b: &[V; L], i: usize, j: usize) {
        if SQUARE {
            let side = if i == j {
                &mut self.positive
            } else {
                &mut self.low
            };
            accumulate(side, i + j, a[i], a[j]);
        } else {
            self.add_product(i + j, a[i], b[j]);
            if i != j {
                self.add_product(i + j, a[j], b[i]);
            }
        }
    }

    #[inline(always)]
    fn add_product(&mut self, column: usize, a: V, b: V) {
        self.low[column] = self.low[column].mul_add_low(a, b);
        self.high[column + 1] = self.high[column + 1].mul_add_high(a, b);
    }

    #[inline(always)]
    fn total(&self, column: usize) -> V {
        let other = if SQUARE { &self.low } else { &self.high };
        self.low[column] + other[column] - self.negative[column] + self.positive[column]
    }

    /// Adds the multiple of m that clears a finished column.
    #[inline(always)]
    fn reduce(&mut self, column: usize) {
        let total = self.total(column) + self.carry;
        let is_last = column + 1 == L;
        if Self::ONLY_SHIFTS && !is_last {
            self.add_multiple::<true>(column, total, total);
        } else if Self::NEG_INVERSE == 1 || !is_last {
            self.carry = total.high_bits();
            self.add_multiple::<true>(column, total.as_operand(), total.low_bits());
        } else {
            // The last step adds a multiple of m, not of the scaled modulus, to keep the result small.
            // The low half of quotient·m₀ only rounds the column up to a multiple of 2⁵², so that is
            // done directly.
            let quotient = V::splat(0).mul_add_low(total.as_operand(), V::splat(Self::NEG_INVERSE));
            let rounded = (total + V::splat(LIMB_MASK)).high_bits();
            self.carry = rounded.mul_add_high(quotient, V::splat(Lanes8::<M, V, L>::DIGITS[0]));
            self.add_multiple::<false>(column, quotient, quotient);
        }
    }

    /// Adds the quotient times each digit but the lowest. `operand` is the quotient too,
    /// perhaps with stray high bits.
    #[inline(always)]
    fn add_multiple<const SCALED: bool>(&mut self, column: usize, operand: V, quotient: V) {
        unrolled_in_lanes!(i in L, {
            let digit = const { if SCALED { Self::SCALED } else { Lanes8::<M, V, L>::DIGITS } }[i + 1];
            let side = if digit > 0 { &mut self.positive } else { &mut self.negative };
            if is_shift(digit) {
                side[column + i + 1] = side[column + i + 1] + quotient.shl(digit.trailing_zeros());
            } else if digit != 0 {
                accumulate(side, column + i + 1, operand, V::splat(digit.abs()));
            }
        });
    }
}

/// Whether a digit is a power of two, and so small that its multiples fit a lane.
#[inline(always)]
const fn is_shift(digit: i64) -> bool {
    matches!(digit.abs(), 1 | 2 | 4 | 8 | 16)
}

#[inline(always)]
fn accumulate<V: Vector52>(columns: &mut [V; MAX_COLUMNS], column: usize, a: V, b: V) {
    columns[column] = columns[column].mul_add_low(a, b);
    columns[column + 1] = columns[column + 1].mul_add_high(a, b);
}
