//! One product for each input: singly, or in groups of eight lanes.

use super::Product;
use crate::arch::vector::LANES;
use crate::arch::{Kernel, Vector, wipe};
use crate::group::entries::Pair;
use crate::group::{NistCurve, ProjectivePoint, Scalar};
use crate::mul::abreast::{self, Digits, Points, Row};
use crate::mul::fixed_base::Tables;
use crate::point::{Curve, Point};
use alloc::{vec, vec::Vec};

// A group of lanes costs as much whether or not it is full, so a short last group goes singly. By
// their counts of instructions, a group is worth four to six single calls on the generator, and
// over three on other points.
const FEWEST_GENERATORS: usize = 6;
const FEWEST_POINTS: usize = 4;

/// Groups whose tables share an inversion.
const GROUPS: usize = 4;

pub fn singly<C: Curve, T>(
    inputs: &[T],
    out: &mut [ProjectivePoint<C>],
    single: fn(&T) -> Point<C>,
) {
    for (input, out) in inputs.iter().zip(out) {
        out.0 = single(input);
    }
}

/// Has `block` compute the groups of several inputs at a time, and pass each to its second argument.
/// A last group of under `fewest` goes singly, as all do if that is `None`.
fn in_groups<C: Curve, V: Vector, const L: usize, T>(
    (inputs, out): (&[T], &mut [ProjectivePoint<C>]),
    fewest: Option<usize>,
    single: fn(&T) -> Point<C>,
    block: impl Fn(&[T], &mut dyn FnMut(&Points<C, V, L>)),
) {
    let grouped = match (fewest, inputs.len() % LANES) {
        (None, _) => 0,
        (Some(fewest), last) if last < fewest => inputs.len() - last,
        _ => inputs.len(),
    };
    singly(&inputs[grouped..], &mut out[grouped..], single);
    let mut out = out[..grouped].iter_mut();
    for inputs in inputs[..grouped].chunks(GROUPS * LANES) {
        block(inputs, &mut |group| {
            for (point, out) in abreast::to_points::<C, V, L>(group).iter().zip(&mut out) {
                out.0 = *point;
            }
        });
    }
}

pub fn generator_multiple<C: NistCurve>(k: &Scalar<C>) -> Point<C> {
    C::mul_generator(k)
}

pub fn product<C: NistCurve>((k, point): &Product<C>) -> Point<C> {
    C::mul_point(&point.into(), k)
}

pub fn sum_vartime<C: NistCurve>((g, (k, point)): &(Scalar<C>, Product<C>)) -> Point<C> {
    C::add_generator_multiple_vartime(g, &(point.into(), *k))
}

/// The rows and the digits of terms, eight to a group. The identity becomes zero times the generator.
pub(super) fn groups<C: NistCurve, K: Kernel, V: Vector, const L: usize, T>(
    inputs: &[T],
    term: impl Fn(&T) -> Pair<C> + Copy,
) -> (Vec<Row<C, V, L>>, Vec<Digits>) {
    let generator = ProjectivePoint::<C>::GENERATOR.0;
    let mut points = vec![[generator; LANES]; inputs.len().div_ceil(LANES)];
    for (lane, (point, _)) in points
        .as_flattened_mut()
        .iter_mut()
        .zip(inputs.iter().map(term))
    {
        *lane = Point::<C>::select(point.0.is_identity(), lane, &point.0);
    }
    let rows = abreast::rows::<C, K, V, L>(&points);
    wipe(points.as_flattened_mut(), generator);

    let scalar = |(point, k): Pair<C>| k.to_plain().zero_if(point.0.is_identity());
    let digits = |group: &[T]| Digits::new::<C>(group.iter().map(term).map(scalar));
    (rows, inputs.chunks(LANES).map(digits).collect())
}

/// k·P for each input, a group at a time.
fn products<C: NistCurve, K: Kernel, V: Vector, const L: usize, T>(
    inputs: &[T],
    product: fn(&T) -> &Product<C>,
) -> impl Iterator<Item = Points<C, V, L>> {
    let (rows, digits) = groups::<C, K, V, L, T>(inputs, |input| {
        let (k, point) = product(input);
        (point.into(), *k)
    });
    (0..rows.len()).map(move |i| abreast::sum::<C, V, L, true>(&rows[i..=i], &digits[i..=i]))
}

pub fn mul_generator_each<C: NistCurve + Tables, V: Vector, const L: usize>(
    scalars: &[Scalar<C>],
    out: &mut [ProjectivePoint<C>],
) {
    let fewest = (!C::BATCH_TABLE.is_empty()).then_some(FEWEST_GENERATORS);
    in_groups(
        (scalars, out),
        fewest,
        generator_multiple,
        |scalars, emit| {
            for group in scalars.chunks(LANES) {
                emit(&abreast::mul_generator::<C, V, L>(
                    group.iter().map(|k| k.to_plain()),
                ));
            }
        },
    );
}

pub fn mul_each<C: NistCurve, K: Kernel, V: Vector, const L: usize>(
    inputs: &[Product<C>],
    out: &mut [ProjectivePoint<C>],
) {
    in_groups(
        (inputs, out),
        Some(FEWEST_POINTS),
        product,
        |inputs, emit| {
            products::<C, K, V, L, _>(inputs, |input| input).for_each(|group| emit(&group));
        },
    );
}

pub fn add_generator_multiple_each_vartime<
    C: NistCurve + Tables,
    K: Kernel,
    V: Vector,
    const L: usize,
>(
    terms: &[(Scalar<C>, Product<C>)],
    out: &mut [ProjectivePoint<C>],
) {
    let fewest = (!C::BATCH_TABLE.is_empty()).then_some(FEWEST_POINTS);
    in_groups((terms, out), fewest, sum_vartime, |terms, emit| {
        let products = products::<C, K, V, L, _>(terms, |(_, product)| product);
        for (group, variable) in terms.chunks(LANES).zip(products) {
            let fixed = abreast::mul_generator::<C, V, L>(group.iter().map(|(g, _)| g.to_plain()));
            emit(&fixed.add::<false>(&variable));
        }
    });
}
