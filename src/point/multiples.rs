//! Tables of a point's multiples in affine form, with one inversion.
//!
//! A co-Z addition also rescales the point that it adds to the sum's z, so the next addition is co-Z
//! too. Each gives the ratio of two neighbouring z, so the inverse of the last z yields all the others.

use super::{Affine, Coordinate, Curve, Jacobian, Point};
use crate::arch::{Kernel, Vector32, Vector52};
use crate::bigint::Modulus;
use crate::field::{Field, Lanes4, Lanes8, Single};

/// A field, and the form in which tables hold its points.
pub trait Tabulated: Field {
    type Entry;

    fn to_entry(point: Affine<Self>) -> Self::Entry;
    fn from_entry(entry: &Self::Entry) -> Affine<Self>;
}

impl<M: Modulus, K: Kernel> Tabulated for Single<M, K> {
    type Entry = Affine<Single<M>>;

    #[inline(always)]
    fn to_entry(point: Affine<Self>) -> Self::Entry {
        point.on()
    }

    #[inline(always)]
    fn from_entry(entry: &Self::Entry) -> Affine<Self> {
        entry.on()
    }
}

macro_rules! tabulated_as_they_are {
    ($($lanes:ident $vector:ident),*) => {$(
        impl<M: Modulus, V: $vector, const N: usize> Tabulated for $lanes<M, V, N> {
            type Entry = Affine<Self>;

            #[inline(always)]
            fn to_entry(point: Affine<Self>) -> Self::Entry {
                point
            }

            #[inline(always)]
            fn from_entry(entry: &Self::Entry) -> Affine<Self> {
                *entry
            }
        }
    )*};
}
tabulated_as_they_are!(Lanes4 Vector32, Lanes8 Vector52);

/// Starts `table` as P, 2P, 3P, …, or as P, 3P, 5P, … if `odd`, and returns the last entry's z.
/// `ratios[i]` becomes entry i's z over that of the entry before it.
///
/// Requires two entries or more, and as many ratios. For the identity, z is zero and the entries are
/// meaningless. Otherwise no addition meets equal points, as the multiples involved differ and are
/// far below n.
#[inline(always)]
pub fn start_multiples<F: Tabulated>(
    point: &Jacobian<F>,
    odd: bool,
    table: &mut [F::Entry],
    ratios: &mut [F],
) -> F {
    let double = point.double(1);
    let single = point.xy().scale(&point.y);
    let (mut step, start) = if odd { (double.xy(), 0) } else { (single, 1) };
    table[0] = F::to_entry(single);
    table[1] = F::to_entry(double.xy());

    ratios[..=start].fill(F::one());
    let mut z = double.z;
    for i in start + 1..table.len() {
        let next = step
            .each_ref()
            .add_co_z::<true>(&F::from_entry(&table[i - 1]));
        (table[i], step, ratios[i]) = (
            F::to_entry(next.sum),
            next.first.unwrap_or(step),
            next.ratios[0],
        );
        z = z.mul(&next.ratios[0]);
    }
    z
}

/// Makes the entries affine, given the inverse of the last z. Ensures products.
#[inline(always)]
pub fn finish_multiples<F: Tabulated>(table: &mut [F::Entry], ratios: &[F], mut inverse: F) {
    for i in (0..table.len()).rev() {
        table[i] = F::to_entry(F::from_entry(&table[i]).scale(&inverse));
        inverse = inverse.mul(&ratios[i]);
    }
}

/// Both steps, for one point on a kernel.
#[inline(always)]
pub fn multiples<C: Curve, K: Kernel>(
    point: &Point<C, K>,
    odd: bool,
    table: &mut [Affine<Coordinate<C>>],
    ratios: &mut [Coordinate<C, K>],
) {
    let z = start_multiples(point, odd, table, ratios);
    finish_multiples(table, ratios, z.invert());
}
