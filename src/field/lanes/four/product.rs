//! Products in four lanes.
//!
//! A run of multiply-adds leaves the vector ports a fifth idle. So each finished column is reduced at
//! once, and the reduction's shifts use the idle slots.

use super::reduction::{Column, Reduction, minus, plus};
use super::{Lanes4, Radix};
use crate::arch::vector32::{Vector32, Wide};
use crate::bigint::Modulus;

/// Limbs in the longest product that is not cut in two.
const BLOCK: usize = 9;

/// A sum of products, which takes one reduction. `SQUARE` promises one pair, of one value twice.
pub struct Products<'a, M, V, const H: usize, const PAIRS: usize, const SQUARE: bool>(
    pub [[&'a Lanes4<M, V, H>; 2]; PAIRS],
);

impl<M: Modulus, V: Vector32, const H: usize, const PAIRS: usize, const SQUARE: bool>
    Products<'_, M, V, H, PAIRS, SQUARE>
{
    /// Requires weights below 8, whose products sum to no more than the headroom. Where products
    /// wrap, there must be one pair, whose first has weight 1.
    #[inline(always)]
    pub fn sum(&self) -> Lanes4<M, V, H> {
        if const { Radix::<M>::WRAPS && SQUARE } {
            self.wrapping_square()
        } else if const { Radix::<M>::WRAPS } {
            self.wrapping_product()
        } else if const { Radix::<M>::LIMBS <= BLOCK } {
            let mut reduction = Reduction::new(0);
            schoolbook::<V, BLOCK, PAIRS, SQUARE>(
                #[inline(always)]
                |pair, side, i| self.limb(pair, side, i),
                #[inline(always)]
                |k, column| reduction.step(k, column, 0),
            );
            reduction.finish()
        } else if const { SQUARE } {
            self.square_by_halves()
        } else {
            self.karatsuba()
        }
    }

    /// Limb i of an operand, in the low limb of a vector.
    #[inline(always)]
    pub(super) fn limb(&self, pair: usize, side: usize, i: usize) -> V {
        let vectors = &self.0[pair][side].0;
        match i / H {
            0 => vectors[i],
            1 => V::high_limbs(vectors, i - H),
            _ => V::splat([0; 2]),
        }
    }

    /// a₀·b₀ or a₁·b₁, where a = a₀ + a₁·X, and X is the radix to the `H`.
    #[inline(always)]
    pub(super) fn halves(&self, half: usize, done: impl FnMut(usize, Column<V>)) {
        schoolbook::<V, H, PAIRS, SQUARE>(
            #[inline(always)]
            |pair, side, i| self.limb(pair, side, half * H + i),
            done,
        );
    }

    /// (a₀ − a₁)(b₀ − b₁). The cross terms of a·b are the other two products less this one.
    #[inline(always)]
    pub(super) fn differences(&self, done: impl FnMut(usize, Column<V>)) {
        schoolbook::<V, H, PAIRS, SQUARE>(
            #[inline(always)]
            |pair, side, i| self.limb(pair, side, i) - self.limb(pair, side, H + i),
            done,
        );
    }

    /// With a₀b₀ = l₀ + l₁·X and a₁b₁ = h₀ + h₁·X, the product is
    /// l₀ + (l₁ + h₀ + l₀)·X + (l₁ + h₀ + h₁)·X² + h₁·X³, less X times the differences' product.
    ///
    /// l₀ and h₁ each appear twice, so one addition to them biases two columns.
    #[inline(always)]
    fn karatsuba(&self) -> Lanes4<M, V, H> {
        let mut reduction = Reduction::new(0);
        let biases = [reduction.bias(1), reduction.bias(2 * H)];
        let [mut l0, mut shared, mut h1] = const { [[None; H]; 3] };
        self.halves(
            0,
            #[inline(always)]
            |k, column| {
                if k < H {
                    l0[k] = plus(column, Some(Wide::splat(biases[0])));
                    reduction.step(k, l0[k], biases[0]);
                } else {
                    shared[k - H] = column;
                }
            },
        );
        self.halves(
            1,
            #[inline(always)]
            |k, column| match k < H {
                true => shared[k] = plus(shared[k], column),
                false => h1[k - H] = plus(column, Some(Wide::splat(biases[1]))),
            },
        );
        self.differences(
            #[inline(always)]
            |k, column| {
                let outer = if k < H { l0[k] } else { h1[k - H] };
                reduction.step(
                    H + k,
                    minus(plus(shared[k % H], outer), column),
                    biases[k / H],
                );
            },
        );
        unrolled_in_lanes!(k in H, { reduction.step(3 * H + k, h1[k], biases[1]) });
        reduction.finish()
    }

    /// a₀² + 2a₀a₁·X + a₁²·X². Karatsuba's method would save little, and halve the weight allowed.
    #[inline(always)]
    fn square_by_halves(&self) -> Lanes4<M, V, H> {
        let mut reduction = Reduction::new(0);
        // The upper half of the last part, which overlaps the lower half of the next.
        let mut overlap = const { [None; H] };
        macro_rules! part {
            ($part:literal) => {
                #[inline(always)]
                |k: usize, column| {
                    if k < H || $part == 2 {
                        let column = plus(overlap[k % H].take(), column);
                        reduction.step($part * H + k, column, 0);
                    } else {
                        overlap[k - H] = column;
                    }
                }
            };
        }
        self.halves(0, part!(0));
        schoolbook::<V, H, 1, false>(
            #[inline(always)]
            |_, side, i| match side {
                0 => self.limb(0, 0, i) + self.limb(0, 0, i),
                _ => self.limb(0, 0, H + i),
            },
            part!(1),
        );
        self.halves(1, part!(2));
        reduction.finish()
    }
}

/// Sums the pairs' products of `N` limbs by `N`, and passes each of the 2·`N` columns to `done`,
/// lowest first. `limb(pair, side, i)` gives the operands.
///
/// It holds half of the first side's limbs at a time. Those and the columns under way just fill the
/// registers.
#[inline(always)]
fn schoolbook<V: Vector32, const N: usize, const PAIRS: usize, const SQUARE: bool>(
    limb: impl Fn(usize, usize, usize) -> V,
    mut done: impl FnMut(usize, Column<V>),
) {
    let mut columns = const { [None; 2 * BLOCK] };
    unrolled_in_lanes!(step in 2 * PAIRS, {
        let pair = step % PAIRS;
        let (start, end) = if step < PAIRS { (0, N.div_ceil(2)) } else { (N.div_ceil(2), N) };
        strip::<V, N, SQUARE>(
            start,
            end,
            #[inline(always)]
            |side, i| limb(pair, side, i),
            &mut columns,
            #[inline(always)]
            |k, column| {
                if pair + 1 == PAIRS {
                    done(k, column);
                }
            },
        );
    });
}

/// Adds the products of the first side's limbs from `start` to `end`, and passes each column that is
/// then complete to `done`.
#[inline(always)]
fn strip<V: Vector32, const N: usize, const SQUARE: bool>(
    start: usize,
    end: usize,
    limb: impl Fn(usize, usize) -> V,
    columns: &mut [Column<V>],
    mut done: impl FnMut(usize, Column<V>),
) {
    let mut held = [V::splat([0; 2]); BLOCK.div_ceil(2)];
    let held = &mut held[..end - start];
    unrolled_in_lanes!(t in N.div_ceil(2), {
        if !SQUARE && t < held.len() {
            held[t] = limb(0, start + t);
        }
    });
    // The next strip adds to the columns from here on.
    let open = if end == N {
        2 * N
    } else {
        end << usize::from(SQUARE)
    };
    unrolled_in_lanes!(j in N, {
        if !SQUARE || j >= start {
            let diagonal = if SQUARE { j - start } else { N };
            row(&mut columns[start + j..], held, limb(1, j), diagonal);
            if start + j < open {
                done(start + j, columns[start + j]);
            }
        }
    });
    unrolled_in_lanes!(t in N.div_ceil(2), {
        if t < held.len() && start + N + t < open {
            done(start + N + t, columns[start + N + t]);
        }
    });
}

/// Adds b times each held limb. In a square, the row ends at the `diagonal`, and that limb is then
/// doubled, as later rows use it in cross terms.
#[inline(always)]
fn row<V: Vector32>(columns: &mut [Column<V>], held: &mut [V], b: V, diagonal: usize) {
    unrolled_in_lanes!(t in BLOCK.div_ceil(2), {
        if t < held.len() && t <= diagonal {
            let factor = if t == diagonal { b } else { held[t] };
            columns[t] = plus(columns[t], Some(factor.mul_low(b)));
            if t == diagonal {
                held[t] = b + b;
            }
        }
    });
}
