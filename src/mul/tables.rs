//! Building a point's tables: in `build.rs` for the generator, and at run time for a prepared key.
//! The point must not be the identity.

use super::Comb;
use crate::arch::{Kernel, vector32, vector52};
use crate::field::lanes::{eight, four};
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

/// A [`comb`] for eight lanes. For each sixteen entries, for x and for y, for each limb, come two vectors
/// with an entry a lane.
pub fn eight_lane_comb<C: Curve, K: Kernel, const L: usize>(
    point: &Point<C, K>,
    shape: Comb,
    rows: usize,
) -> Vec<vector52::Stored> {
    use vector52::{LANES, Stored};

    let entries = comb::<C, K>(point, shape, rows);
    let mut vectors = Vec::with_capacity(entries.len() * 2 * L / LANES);
    for block in entries.as_chunks::<{ 2 * LANES }>().0 {
        for coordinates in [block.map(|entry| entry.x), block.map(|entry| entry.y)] {
            let limbs = coordinates.map(|value| eight::lane_limbs::<_, K, L>(value.on()));
            for i in 0..L {
                let halves = limbs.as_chunks::<LANES>().0;
                vectors.extend(halves.iter().map(|half| Stored(half.map(|entry| entry[i]))));
            }
        }
    }
    vectors
}

/// A [`comb`] for four lanes, which read four windows at a time.
///
/// A vector holds two neighbouring entries of one row, then the same of another, so each pair of
/// lanes finds its own row in its own half. With one pass, lanes 0 and 2 share the first such
/// pair of rows, and lanes 1 and 3 the second. Within a pair of rows, for x and for y, for each two
/// entries, come the `H` vectors.
pub fn four_lane_comb<C: Curve, K: Kernel, const H: usize>(
    point: &Point<C, K>,
    shape: Comb,
) -> Vec<vector32::Stored> {
    use vector32::LANES;

    let entries = comb::<C, K>(point, shape, shape.padded_rows::<C>(LANES));
    let (length, parts) = (shape.entries_per_row(), 2 / shape.passes);
    let mut vectors = Vec::with_capacity(entries.len() * 2 * H / LANES);
    for rows in entries.chunks(2 * parts * length) {
        for (part, is_y) in (0..parts).flat_map(|part| [(part, false), (part, true)]) {
            for first in (part * length..).step_by(2).take(length / 2) {
                let entries = [0, 1, parts * length, parts * length + 1].map(|i| rows[first + i]);
                vectors.extend(four_lanes::<C, K, H>(
                    entries.map(|p| if is_y { p.y } else { p.x }),
                ));
            }
        }
    }
    vectors
}

/// P, 3P, 5P, … for four lanes: two at a time, as x₀, x₁, y₀, y₁.
#[allow(dead_code, reason = "`build.rs` uses it")]
pub fn four_lane_odd_multiples<C: Curve, K: Kernel, const H: usize>(
    point: &Point<C, K>,
) -> Vec<vector32::Stored> {
    let entries = multiples::<C, K>(point, true, 1 << (super::ODD_DIGIT_WIDTH - 1));
    let pairs = entries.as_chunks().0.iter();
    pairs
        .flat_map(|[a, b]| four_lanes::<C, K, H>([a.x, b.x, a.y, b.y]))
        .collect()
}

fn four_lanes<C: Curve, K: Kernel, const H: usize>(
    values: [Coordinate<C>; vector32::LANES],
) -> [vector32::Stored; H] {
    let limbs = values.map(|value| four::lane_limbs::<_, K, H>(value.on()));
    core::array::from_fn(|i| vector32::Stored(limbs.map(|value| value[i])))
}
