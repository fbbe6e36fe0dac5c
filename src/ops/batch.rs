//! One product for each input: singly, or a group at a time with one in each lane.

use super::single::{InLanes, Multiply, normalize, plain};
use super::strategy::Strategy;
use super::{Equation, MontgomeryScalar, Wraps};
use crate::arch::Kernel;
use crate::erase::wipe;
use crate::mul::MulLanes;
use crate::mul::fixed_base::Tables;
use crate::mul::per_lane::{self, Digits, Table};
use crate::point::{self, Curve, Jacobian, Normalized, Point};
use alloc::vec::Vec;
use core::slice::from_ref;

/// Inputs whose tables share an inversion.
const TABULATED: usize = 32;

/// How a back end computes a batch. Each call appends a point for each input.
pub trait MultiplyEach<C: Tables>: Multiply<C> {
    fn mul_generator_each<S: Wraps<MontgomeryScalar<C>>>(scalars: &[S], out: &mut Vec<Point<C>>) {
        generators_singly::<C, Self>(scalars, out);
    }

    fn mul_each<S: Wraps<MontgomeryScalar<C>>, A: Wraps<Normalized<C>>>(
        products: &[(S, A)],
        out: &mut Vec<Point<C>>,
    ) {
        products_singly::<C, Self>(products, out);
    }

    /// g·G + k·P.
    fn sum_each_vartime<A: Wraps<Normalized<C>>>(
        equations: &[(Equation<C>, A)],
        out: &mut Vec<Point<C>>,
    ) {
        equations_singly_vartime::<C, Self>(equations, out);
    }
}

impl<C: Tables, K: Kernel> MultiplyEach<C> for super::single::OnKernel<K> {}

impl<C: Tables, K: Kernel, F: Strategy<C>> MultiplyEach<C> for InLanes<K, F> {
    fn mul_generator_each<S: Wraps<MontgomeryScalar<C>>>(scalars: &[S], out: &mut Vec<Point<C>>) {
        let (grouped, rest) = split::<C, F, _>(scalars, F::FEWEST_GENERATORS, true);
        for group in grouped.chunks(F::LANES) {
            let scalars = group.iter().map(|k| plain::<_, K>(k.inner()));
            let products = per_lane::mul_generator::<C, F>(scalars);
            out.extend(per_lane::to_points::<C, F>(&products).take(group.len()));
        }
        generators_singly::<C, Self>(rest, out);
    }

    fn mul_each<S: Wraps<MontgomeryScalar<C>>, A: Wraps<Normalized<C>>>(
        products: &[(S, A)],
        out: &mut Vec<Point<C>>,
    ) {
        let (grouped, rest) = split::<C, F, _>(products, F::FEWEST_POINTS, false);
        in_groups::<C, K, F, _>(
            grouped,
            |(k, point)| (point.inner().to_point(), k.inner()),
            |_, table, digits| per_lane::sum::<C, F, true>(from_ref(table), from_ref(digits)),
            out,
        );
        products_singly::<C, Self>(rest, out);
    }

    fn sum_each_vartime<A: Wraps<Normalized<C>>>(
        equations: &[(Equation<C>, A)],
        out: &mut Vec<Point<C>>,
    ) {
        let (grouped, rest) = split::<C, F, _>(equations, F::FEWEST_POINTS, true);
        in_groups::<C, K, F, _>(
            grouped,
            |(equation, point)| (point.inner().to_point(), &equation.k),
            |group, table, digits| {
                let g = group.iter().map(|(equation, _)| plain::<_, K>(&equation.g));
                F::add_generator_multiples_vartime(g, table, digits)
            },
            out,
        );
        equations_singly_vartime::<C, Self>(rest, out);
    }
}

/// What `multiply` makes of each input, in affine form.
pub fn normalized<C: Curve, K: Kernel, T>(
    inputs: &[T],
    multiply: fn(&[T], &mut Vec<Point<C>>),
    out: &mut [impl Wraps<Normalized<C>>],
) {
    // It never grows, so it leaves no copy behind.
    let mut points = Vec::with_capacity(inputs.len());
    multiply(inputs, &mut points);
    normalize::<C, K>(|i| &points[i], out);
    wipe(&mut points, Jacobian::identity());
}

pub fn check_each_vartime<C: Tables, K: Kernel, B: MultiplyEach<C>>(
    equations: &[(Equation<C>, impl Wraps<Normalized<C>>)],
    out: &mut [bool],
) {
    let mut points = Vec::with_capacity(equations.len());
    B::sum_each_vartime(equations, &mut points);
    for ((out, (equation, _)), point) in out.iter_mut().zip(equations).zip(&points) {
        *out = equation.holds_vartime::<K>(point);
    }
}

impl<C: Tables> Equation<C> {
    /// g·G + k·P.
    pub fn sum_vartime<B: Multiply<C> + ?Sized>(&self, point: &Normalized<C>) -> Point<C> {
        let [g, k] = [&self.g, &self.k].map(plain::<_, B::Kernel>);
        B::add_generator_multiple_vartime(&g, &(point.to_point(), k))
    }

    /// Whether it holds, given g·G + k·P.
    pub fn holds_vartime<K: Kernel>(&self, sum: &Point<C>) -> bool {
        point::has_x_vartime::<C, K>(&sum.on(), &plain::<_, K>(&self.r))
    }
}

fn generators_singly<C: Tables, B: Multiply<C> + ?Sized>(
    scalars: &[impl Wraps<MontgomeryScalar<C>>],
    out: &mut Vec<Point<C>>,
) {
    out.extend(
        scalars
            .iter()
            .map(|k| B::mul_generator::<false>(&plain::<_, B::Kernel>(k.inner()))),
    );
}

fn products_singly<C: Tables, B: Multiply<C> + ?Sized>(
    products: &[(impl Wraps<MontgomeryScalar<C>>, impl Wraps<Normalized<C>>)],
    out: &mut Vec<Point<C>>,
) {
    out.extend(
        products
            .iter()
            .map(|(k, point)| B::mul(&point.inner().to_point(), &plain::<_, B::Kernel>(k.inner()))),
    );
}

fn equations_singly_vartime<C: Tables, B: Multiply<C> + ?Sized>(
    equations: &[(Equation<C>, impl Wraps<Normalized<C>>)],
    out: &mut Vec<Point<C>>,
) {
    out.extend(
        equations
            .iter()
            .map(|(equation, point)| equation.sum_vartime::<B>(point.inner())),
    );
}

/// Splits the inputs into those for the lanes and those to compute one at a time: a last group of
/// under `fewest`, or all of them if they need a table that this build lacks.
fn split<C: Tables, F: MulLanes<C>, T>(
    inputs: &[T],
    fewest: usize,
    needs_table: bool,
) -> (&[T], &[T]) {
    inputs.split_at(match inputs.len() % F::LANES {
        _ if needs_table && F::BATCH_TABLE.is_empty() => 0,
        last if last < fewest => inputs.len() - last,
        _ => inputs.len(),
    })
}

/// Appends the points that `multiply` makes of each group of inputs, given its terms' table and digits.
fn in_groups<C: Tables, K: Kernel, F: MulLanes<C>, T>(
    inputs: &[T],
    term: fn(&T) -> (Point<C>, &MontgomeryScalar<C>),
    multiply: impl Fn(&[T], &Table<F>, &Digits) -> Jacobian<F>,
    out: &mut Vec<Point<C>>,
) {
    for inputs in inputs.chunks(TABULATED) {
        let (tables, digits) = tabulate::<C, K, F, T>(inputs, term);
        for ((group, table), digits) in inputs.chunks(F::LANES).zip(&tables).zip(&digits) {
            out.extend(
                per_lane::to_points::<C, F>(&multiply(group, table, digits)).take(group.len()),
            );
        }
    }
}

/// The table and the digits of each group of terms. The identity becomes zero times the generator.
pub(super) fn tabulate<C: Tables, K: Kernel, F: MulLanes<C>, T>(
    inputs: &[T],
    term: fn(&T) -> (Point<C>, &MontgomeryScalar<C>),
) -> (Vec<Table<F>>, Vec<Digits>) {
    let generator = Normalized::<C>::GENERATOR.to_point();
    let mut points = alloc::vec![generator; inputs.len().next_multiple_of(F::LANES)];
    for (lane, (point, _)) in points.iter_mut().zip(inputs.iter().map(term)) {
        *lane = Point::<C>::select(point.is_identity(), lane, &point);
    }
    let tables = per_lane::tables::<C, K, F>(&points);
    wipe(&mut points, generator);

    let scalar = |(point, k): (Point<C>, _)| plain::<_, K>(k).zero_if(point.is_identity());
    let groups = inputs.chunks(F::LANES);
    let digits = groups.map(|group| Digits::new::<C>(group.iter().map(term).map(scalar)));
    (tables, digits.collect())
}
