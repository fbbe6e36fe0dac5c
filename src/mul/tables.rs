//! Building a point's tables: in `build.rs` for the generator, and at run time for a prepared key.
//! The point must not be the identity.

use super::Comb;
use crate::arch::Kernel;
use crate::arch::vector::{LANES, Stored};
use crate::field::lanes::lane_limbs;
use crate::field::{Field, Single};
use crate::point::{self, Affine, Coordinate, Curve, Point};
use alloc::{vec, vec::Vec};

/// P, 2P, 3P, …, or P, 3P, 5P, … if `odd`.
pub fn multiples<C: Curve, K: Kernel>(
    point: &Point<C, K>,
    odd: bool,
    count: usize,
) -> Vec<Affine<Coordinate<C>>> {
    let mut row = vec![point.xy().on(); count];
    point::multiples::<C, K>(point, odd, &mut row, &mut vec![Single::zero(); count]);
    row
}

/// The rows of a [`Comb`], end to end.
pub fn comb<C: Curve, K: Kernel>(
    point: &Point<C, K>,
    comb: Comb,
    rows: usize,
) -> Vec<Affine<Coordinate<C>>> {
    let (mut table, mut base) = (Vec::with_capacity(rows * comb.entries_per_row()), *point);
    for row in 0..rows {
        if row > 0 {
            base = base.double(comb.width * comb.passes);
        }
        table.extend(multiples::<C, K>(&base, false, comb.entries_per_row()));
    }
    table
}

/// A [`comb`] for lanes. For each sixteen entries, for x and for y, for each limb, come two vectors
/// with an entry a lane.
pub fn lane_comb<C: Curve, K: Kernel, const L: usize>(
    point: &Point<C, K>,
    shape: Comb,
    rows: usize,
) -> Vec<Stored> {
    let entries = comb::<C, K>(point, shape, rows);
    let mut vectors = Vec::with_capacity(entries.len() * 2 * L / LANES);
    for block in entries.as_chunks::<{ 2 * LANES }>().0 {
        for coordinates in [block.map(|entry| entry.x), block.map(|entry| entry.y)] {
            let limbs = coordinates.map(|value| lane_limbs::<_, K, L>(value.on()));
            for i in 0..L {
                let halves = limbs.as_chunks::<LANES>().0;
                vectors.extend(halves.iter().map(|half| Stored(half.map(|entry| entry[i]))));
            }
        }
    }
    vectors
}
