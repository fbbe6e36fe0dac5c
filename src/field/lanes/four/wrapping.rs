//! Products mod 2ᵏ − 1, where the radix to the number of limbs is 2.
//!
//! The carry pass can start at any column, and ends on the two limbs where it began. Each method
//! starts so that those are in the last vectors, which the next step reads last.

use super::product::Products;
use super::reduction::{Column, Reduction, minus, plus};
use super::{Lanes4, Radix};
use crate::arch::vector32::{Vector32, Wide};
use crate::bigint::Modulus;

/// A third of the limbs.
const THIRD: usize = 6;

impl<M: Modulus, V: Vector32, const H: usize, const PAIRS: usize, const SQUARE: bool>
    Products<'_, M, V, H, PAIRS, SQUARE>
{
    /// Column k of a·b is Σ t(k − j)·bⱼ, where t(d) is limb d of a, or twice limb d + 18 below zero.
    /// That matrix is constant along its diagonals, and so are its nine blocks T₋₂ to T₂. With b and
    /// the columns cut in thirds too, six products of blocks suffice:
    ///
    /// ```text
    /// c₀ = (T₋₂ + T₋₁ + T₀)b₂ + T₋₁(b₁ − b₂) + T₀(b₀ − b₂)
    /// c₁ = (T₋₁ + T₀ + T₁)b₁ − T₋₁(b₁ − b₂) + T₁(b₀ − b₁)
    /// c₂ = (T₀ + T₁ + T₂)b₀ − T₀(b₀ − b₂) − T₁(b₀ − b₁)
    /// ```
    #[inline(always)]
    pub(super) fn wrapping_product(&self) -> Lanes4<M, V, H> {
        const { assert!(2 * H == 3 * THIRD || !Radix::<M>::WRAPS) };
        assert!(PAIRS == 1);
        let p = self.block_times_difference(-1, [1, 2]);
        let q = self.block_times_difference(0, [0, 2]);
        let s = self.block_times_difference(1, [0, 1]);
        // t(d − 6) + t(d) + t(d + 6), for each d from −12 to 11.
        let mut sums = [[V::splat([0; 2]); THIRD]; 4];
        let [first, second, third, fourth] = &mut sums;
        unrolled_in_lanes!(i in THIRD, {
            let r = i % THIRD;
            let (low, high) = (self.limb(0, 0, r), self.limb(0, 0, 2 * THIRD + r));
            let middle = self.limb(0, 0, THIRD + r);
            fourth[r] = low + middle + high;
            third[r] = fourth[r] + high;
            second[r] = third[r] + middle;
            first[r] = second[r] + low;
        });

        let mut reduction = Reduction::new(THIRD);
        macro_rules! third {
            ($third:literal, |$r:ident, $column:ident| $total:expr) => {
                toeplitz(
                    #[inline(always)]
                    |diagonal| sums.as_flattened()[$third * THIRD + diagonal + 1],
                    #[inline(always)]
                    |j| self.limb(0, 1, (2 - $third) * THIRD + j),
                    #[inline(always)]
                    |$r, $column| reduction.step($third * THIRD + $r, $total, 0),
                )
            };
        }
        third!(1, |r, column| minus(plus(column, s[r]), p[r]));
        third!(2, |r, column| minus(minus(column, q[r]), s[r]));
        third!(0, |r, column| plus(plus(column, p[r]), q[r]));
        reduction.finish()
    }

    /// The block times one third of b less another.
    #[inline(always)]
    fn block_times_difference(
        &self,
        block: isize,
        [first, second]: [usize; 2],
    ) -> [Column<V>; THIRD] {
        let mut columns = const { [None; THIRD] };
        toeplitz(
            #[inline(always)]
            |diagonal| {
                let index =
                    (2 * H + diagonal + 1 - THIRD).wrapping_add_signed(block * THIRD as isize);
                let limb = self.limb(0, 0, index % (2 * H));
                if index < 2 * H { limb + limb } else { limb }
            },
            #[inline(always)]
            |j| self.limb(0, 1, first * THIRD + j) - self.limb(0, 1, second * THIRD + j),
            #[inline(always)]
            |r, column| columns[r] = column,
        );
        columns
    }

    /// Karatsuba's method, where X² is 2. With a₀² = l₀ + l₁·X, a₁² = h₀ + h₁·X,
    /// (a₀ − a₁)² = d₀ + d₁·X and u = l₁ + h₀ + h₁, the square is
    /// l₀ + 2(u − d₁) + (u + h₁ + l₀ − d₀)·X.
    ///
    /// l₀ appears twice, so one addition to it biases two columns.
    #[inline(always)]
    pub(super) fn wrapping_square(&self) -> Lanes4<M, V, H> {
        let mut reduction = Reduction::new(H - 2);
        let bias = reduction.bias(1);
        let [mut l0, mut u, mut high] = const { [[None; H]; 3] };
        self.halves(
            0,
            #[inline(always)]
            |k, column| match k < H {
                true => l0[k] = plus(column, Some(Wide::splat(bias))),
                false => u[k - H] = column,
            },
        );
        self.halves(
            1,
            #[inline(always)]
            |k, column| {
                let i = k % H;
                u[i] = plus(u[i], column);
                if k >= H {
                    high[i] = plus(plus(u[i], column), l0[i]);
                }
            },
        );
        // The top two columns of d₁ have one term between them, so they can go first.
        let top = self.limb(0, 0, H - 1) - self.limb(0, 0, 2 * H - 1);
        reduction.step(
            H - 2,
            twice_plus(minus(u[H - 2], Some(top.mul_low(top))), l0[H - 2]),
            bias,
        );
        reduction.step(H - 1, twice_plus(u[H - 1], l0[H - 1]), bias);
        self.differences(
            #[inline(always)]
            |k, column| {
                if k < H {
                    reduction.step(H + k, minus(high[k], column), bias);
                } else if k < 2 * H - 2 {
                    reduction.step(k - H, twice_plus(minus(u[k - H], column), l0[k - H]), bias);
                }
            },
        );
        reduction.finish()
    }
}

#[inline(always)]
fn twice_plus<W: Wide>(twice: Option<W>, once: Option<W>) -> Option<W> {
    plus(plus(once, twice), twice)
}

/// Multiplies a vector by a block, and passes each row to `done`, first to last. The block's
/// diagonals count from its top right corner.
#[inline(always)]
fn toeplitz<V: Vector32>(
    diagonal: impl Fn(usize) -> V,
    vector: impl Fn(usize) -> V,
    mut done: impl FnMut(usize, Column<V>),
) {
    let rows = &mut const { [None; THIRD] }[..];
    let held = &mut [V::splat([0; 2]); THIRD][..];
    unrolled_in_lanes!(d in 2 * THIRD - 1, {
        if d < THIRD {
            held[THIRD - 1 - d] = vector(THIRD - 1 - d);
        }
        along_diagonal(rows, held, d, diagonal(d));
        if d + 1 >= THIRD {
            done(d + 1 - THIRD, rows[d + 1 - THIRD]);
        }
    });
}

#[inline(always)]
fn along_diagonal<V: Vector32>(rows: &mut [Column<V>], vector: &[V], diagonal: usize, value: V) {
    unrolled_in_lanes!(r in THIRD, {
        if r <= diagonal && diagonal < r + THIRD {
            rows[r] = plus(rows[r], Some(value.mul_low(vector[r + THIRD - 1 - diagonal])));
        }
    });
}
