//! One product or conversion, on a kernel or in lanes.

use super::Wraps;
use crate::arch::Kernel;
use crate::bigint::Modulus;
use crate::field::{Plain, Residue, Single};
use crate::mul::fixed_base::{self, Tables};
use crate::mul::{JacobianSum, MulLanes, PlainScalar, Term, straus, variable_base};
use crate::point::{Affine, Coordinate, Curve, Normalized, Point, add};
use core::slice;

#[inline(never)]
pub fn plain<M: Modulus, K: Kernel>(value: &Residue<M>) -> Plain<M> {
    Single::<M, K>::new(value).to_plain()
}

/// Converts points to affine form with one inversion.
pub fn normalize<'a, C: Curve, K: Kernel>(
    point: impl Fn(usize) -> &'a Point<C>,
    affine: &mut [impl Wraps<Normalized<C>>],
) {
    Coordinate::<C, K>::invert_each(
        affine,
        |i| point(i).z.on(),
        |out| &mut out.inner_mut().xy.x,
        |i, out, inverse| {
            let Affine { x, y } = point(i).xy().on().scale(&inverse);
            *out.inner_mut() = Normalized {
                xy: Affine {
                    x: x.to_residue(),
                    y: y.to_residue(),
                },
                identity: point(i).is_identity(),
            };
        },
    );
}

/// The single multiplications, which batches and short sums fall back on too.
pub trait Multiply<C: Tables> {
    type Kernel: Kernel;

    /// `VARTIME` requires a public scalar.
    fn mul_generator<const VARTIME: bool>(k: &PlainScalar<C>) -> Point<C>;
    fn mul(point: &Point<C>, k: &PlainScalar<C>) -> Point<C>;
    fn mul_vartime(term: &Term<C>) -> Point<C>;
    /// g·G + k·P.
    fn add_generator_multiple_vartime(g: &PlainScalar<C>, term: &Term<C>) -> Point<C>;
}

pub struct OnKernel<K>(K);

impl<C: Tables, K: Kernel> Multiply<C> for OnKernel<K> {
    type Kernel = K;

    #[inline(always)]
    fn mul_generator<const VARTIME: bool>(k: &PlainScalar<C>) -> Point<C> {
        if VARTIME {
            fixed_base::mul_vartime::<C, K>(C::COMB_TABLE, k)
        } else {
            fixed_base::mul::<C, K>(k)
        }
    }

    #[inline(never)]
    fn mul(point: &Point<C>, k: &PlainScalar<C>) -> Point<C> {
        variable_base::mul::<C, K, JacobianSum<Coordinate<C, K>, true>>(point, k)
    }

    #[inline(never)]
    fn mul_vartime(term: &Term<C>) -> Point<C> {
        straus::sum_vartime::<C, K, JacobianSum<Coordinate<C, K>, false>, 1>(slice::from_ref(term))
    }

    #[inline(always)]
    fn add_generator_multiple_vartime(g: &PlainScalar<C>, term: &Term<C>) -> Point<C> {
        straus::add_generator_multiple_vartime::<C, K>(g, term)
    }
}

pub struct InLanes<K, F>(K, F);

impl<C: Tables, K: Kernel, F: MulLanes<C>> Multiply<C> for InLanes<K, F> {
    type Kernel = K;

    #[inline(never)]
    fn mul_generator<const VARTIME: bool>(k: &PlainScalar<C>) -> Point<C> {
        if const { F::TABLE.is_empty() } {
            OnKernel::<K>::mul_generator::<VARTIME>(k)
        } else {
            fixed_base::mul_in_lanes::<C, K, F, VARTIME>(k)
        }
    }

    #[inline(never)]
    fn mul(point: &Point<C>, k: &PlainScalar<C>) -> Point<C> {
        F::outlined(
            #[inline(always)]
            || variable_base::mul::<C, K, F::Packed>(point, k),
        )
    }

    #[inline(always)]
    fn mul_vartime(term: &Term<C>) -> Point<C> {
        straus::mul_in_lanes_vartime::<C, K, F>(term)
    }

    /// In lanes, g·G from the comb costs no more than adding g's digits between P's doublings.
    #[inline(never)]
    fn add_generator_multiple_vartime(g: &PlainScalar<C>, term: &Term<C>) -> Point<C> {
        if const { F::TABLE.is_empty() } {
            add::<C, K>(&Self::mul_vartime(term), &Self::mul_generator::<true>(g))
        } else {
            F::sum_lanes_and_product_vartime::<K>(
                &fixed_base::partial_sums::<C, F, true>(F::TABLE, g),
                term,
            )
        }
    }
}
