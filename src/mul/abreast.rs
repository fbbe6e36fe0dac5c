//! Eight multiplications abreast, one in each lane, on the Jacobian formulas.
//!
//! Each takes up to eight inputs, and fills the other lanes with zero scalars.

use super::digits::{Windows, digits_in_lanes};
use super::fixed_base::Tables;
use super::variable_base::{ENTRIES, WIDTH, comb};
use super::{Accumulator, Comb, JacobianSum, Multiplier, lookup};
use crate::arch::vector::{LANES, Stored, all_lanes};
use crate::arch::{Kernel, MAX_WORDS, Vector, WORD_BITS, wipe};
use crate::field::{Field, Lanes, Residue, Single};
use crate::point::{self, Affine, Base, Coordinate, Curve, Jacobian, Point, Xyzz};
use alloc::{vec, vec::Vec};
use core::array::from_fn;
use zeroize::{Zeroize, Zeroizing};

pub type Points<C, V, const L: usize> = Jacobian<Lanes<Base<C>, V, L>>;

/// The octets of eight scalars' windows, one scalar a lane. Wiped when dropped.
pub struct Digits(Zeroizing<[Stored; MAX_WORDS * WORD_BITS / (WIDTH * LANES)]>);

impl Digits {
    /// For [`sum`].
    pub fn new<C: Curve>(scalars: impl Iterator<Item = Multiplier<C>>) -> Self {
        let count = const { comb::<C>().octets::<C>() };
        Self::cut::<C>(WIDTH, count, scalars)
    }

    /// Out of line, or the compiler would make scatters of the loops.
    #[inline(never)]
    fn cut<C: Curve>(
        width: usize,
        count: usize,
        scalars: impl Iterator<Item = Multiplier<C>>,
    ) -> Self {
        let mut digits = Self(Zeroizing::default());
        let octets = &mut digits.0[..count];
        for (lane, mut k) in scalars.enumerate() {
            let windows = Windows::<C>::new(&k);
            k.zeroize();
            for (index, octet) in octets.iter_mut().enumerate() {
                octet.0[lane] = windows.octet(width, index);
            }
        }
        digits
    }

    #[inline(always)]
    fn window<V: Vector>(&self, width: usize, index: usize) -> V {
        let octets = V::load(&self.0[index / LANES]);
        digits_in_lanes(octets, width, all_lanes((index % LANES) as i64))
    }
}

/// kᵢ·G. Requires the generator's lane table.
#[inline(never)]
pub fn mul_generator<C: Tables, V: Vector, const L: usize>(
    scalars: impl Iterator<Item = Multiplier<C>>,
) -> Points<C, V, L> {
    let count = const { C::BATCH_COMB.octets::<C>() };
    let digits = Digits::cut::<C>(C::BATCH_COMB.width, count, scalars);
    V::outlined(
        #[inline(always)]
        || {
            Xyzz::sum(
                const { C::BATCH_COMB.rows::<C>() },
                C::BATCH_COMB,
                #[inline(always)]
                |row, pass| {
                    let Comb { width, passes } = C::BATCH_COMB;
                    let digit = digits.window(width, row * passes + pass);
                    lookup::in_lane_comb::<C, V, L, true>(C::BATCH_TABLE, row, digit)
                },
            )
            .to_jacobian()
        },
    )
}

/// Eight points' multiples, one point a lane.
pub type Row<C, V, const L: usize> = [Affine<Lanes<Base<C>, V, L>>; ENTRIES];

/// The row of each group of points, with one inversion.
///
/// Requires points other than the identity, so that no lane spoils that inversion.
#[inline(never)]
pub fn rows<C: Curve, K: Kernel, V: Vector, const L: usize>(
    groups: &[[Point<C>; LANES]],
) -> Vec<Row<C, V, L>> {
    V::outlined(
        #[inline(always)]
        || {
            let mut rows = vec![[Jacobian::identity().xy(); ENTRIES]; groups.len()];
            // For each group, its ratios, its z, and the product of the earlier groups' z.
            let blank = ([Lanes::zero(); ENTRIES], Lanes::zero(), Lanes::zero());
            let mut scratch = vec![blank; groups.len()];
            let mut product = Lanes::one();
            for (i, points) in groups.iter().enumerate() {
                let (ratios, z, before) = &mut scratch[i];
                *z = point::start_multiples(&from_points(points), false, &mut rows[i], ratios);
                (*before, product) = (product, product.times(z));
            }
            let mut inverse = Lanes::from_singles(&invert::<C, K>(&product.to_singles()));
            for (row, (ratios, z, before)) in rows.iter_mut().zip(&scratch).rev() {
                point::finish_multiples(row, ratios, inverse.times(before));
                inverse = inverse.times(z);
            }
            // A point may be secret too.
            wipe(&mut scratch, blank);
            rows
        },
    )
}

/// In each lane, Σ kⱼ·Pⱼ over the groups j, with the doublings shared. `DISTINCT` requires one group.
#[inline(never)]
pub fn sum<C: Curve, V: Vector, const L: usize, const DISTINCT: bool>(
    rows: &[Row<C, V, L>],
    digits: &[Digits],
) -> Points<C, V, L> {
    V::outlined(
        #[inline(always)]
        || {
            JacobianSum::<_, DISTINCT>::sum(
                rows.len(),
                const { comb::<C>() },
                #[inline(always)]
                |group, pass| lookup::in_each_lane(&rows[group], digits[group].window(WIDTH, pass)),
            )
            .0
        },
    )
}

#[inline(never)]
fn invert<C: Curve, K: Kernel>(values: &[Coordinate<C>; LANES]) -> [Coordinate<C>; LANES] {
    let mut inverses = [Residue::ZERO; LANES];
    Coordinate::<C, K>::invert_nonzero(
        &mut inverses,
        |i| values[i].on(),
        |scratch| scratch,
        |_, out, inverse| *out = inverse.to_residue(),
    );
    inverses.each_ref().map(Single::new)
}

#[inline(never)]
fn from_points<C: Curve, V: Vector, const L: usize>(points: &[Point<C>; LANES]) -> Points<C, V, L> {
    let coordinates = [
        points.map(|p| p.x),
        points.map(|p| p.y),
        points.map(|p| p.z),
    ];
    let [x, y, z] = coordinates.each_ref().map(|values| {
        V::outlined(
            #[inline(always)]
            || Lanes::from_singles(values),
        )
    });
    Jacobian { x, y, z }
}

#[inline(never)]
pub fn to_points<C: Curve, V: Vector, const L: usize>(
    points: &Points<C, V, L>,
) -> [Point<C>; LANES] {
    let [x, y, z] = [&points.x, &points.y, &points.z].map(|coordinate| {
        V::outlined(
            #[inline(always)]
            || coordinate.to_singles::<LANES>(),
        )
    });
    from_fn(|i| Jacobian {
        x: x[i],
        y: y[i],
        z: z[i],
    })
}
