//! Constant-time multiplication of points that are known only at run time.

use super::accumulator::Table;
use super::recoding::Windows;
use super::{Comb, PlainScalar, Term, VariableBase};
use crate::arch::Kernel;
use crate::bigint::Modulus;
use crate::point::{Curve, Order, Point};

pub const WIDTH: usize = 5;

/// One table, which serves every window.
pub const fn comb<C: Curve>() -> Comb {
    Comb {
        width: WIDTH,
        passes: Order::<C>::BITS.div_ceil(WIDTH),
    }
}

/// k·P.
#[inline(always)]
pub fn mul<C: Curve, K: Kernel, A: VariableBase<C>>(
    point: &Point<C>,
    k: &PlainScalar<C>,
) -> Point<C> {
    sum::<C, K, A, 1>(&[(*point, *k)])
}

/// Σ kᵢ·Pᵢ by signed windows, with the doublings shared.
///
/// Requires 1 to `CAPACITY` terms, and an accumulator that adds equal points if there are several.
#[inline(always)]
pub fn sum<C: Curve, K: Kernel, A: VariableBase<C>, const CAPACITY: usize>(
    terms: &[Term<C>],
) -> Point<C> {
    let mut tables = [A::Table::filled(A::blank()); CAPACITY];
    let mut windows = [const { Windows::<C>::ZERO }; CAPACITY];
    for (i, (point, k)) in terms.iter().enumerate() {
        A::fill(&point.on::<K>(), false, tables[i].as_mut());
        windows[i] = Windows::new(&k.zero_if(point.is_identity()));
    }
    let sum = A::sum(
        terms.len(),
        const { comb::<C>() },
        #[inline(always)]
        |i, pass| A::lookup(tables[i].as_ref(), windows[i].digit(WIDTH, pass)),
    );
    sum.finish::<K>().on()
}
