//! Building a point's tables: in `build.rs` for the generator, and at run time for a prepared key.
//! The point must not be the identity.

use super::layout::{BLOCK_ENTRIES, Block, four_lane_position};
use super::{Comb, Layout};
use crate::arch::{Kernel, vector32, vector52};
use crate::field::lanes::{eight, four};
use crate::field::{Field, Single};
use crate::point::{self, Affine, Coordinate, Curve, Point};
use alloc::{vec, vec::Vec};
use core::array::from_fn;

/// P, 2P, 3P, …, or P, 3P, 5P, … if `odd`.
pub fn multiples<C: Curve, K: Kernel>(
    point: &Point<C, K>,
    odd: bool,
    count: usize,
) -> Vec<Affine<Coordinate<C>>> {
    let mut table = vec![point.xy().on(); count];
    point::multiples::<C, K>(point, odd, &mut table, &mut vec![Single::zero(); count]);
    table
}

/// The subtables of a [`Comb`], end to end.
pub fn comb<C: Curve, K: Kernel>(
    point: &Point<C, K>,
    comb: Comb,
    subtables: usize,
) -> Vec<Affine<Coordinate<C>>> {
    let (mut table, mut base) = (
        Vec::with_capacity(subtables * comb.entries_per_subtable()),
        *point,
    );
    for subtable in 0..subtables {
        if subtable > 0 {
            base = base.double(comb.width * comb.passes);
        }
        table.extend(multiples::<C, K>(&base, false, comb.entries_per_subtable()));
    }
    table
}

/// A [`comb`] for eight lanes, in [`Block`]s.
pub fn eight_lane_comb<C: Curve, K: Kernel, const L: usize>(
    point: &Point<C, K>,
    shape: Comb,
    subtables: usize,
) -> Vec<vector52::Stored> {
    use vector52::{LANES, Stored};

    let entries = comb::<C, K>(point, shape, subtables);
    let blocks = entries.as_chunks::<BLOCK_ENTRIES>().0.iter();
    let blocks = blocks.map(|entries| -> Block<L> {
        [entries.map(|p| p.x), entries.map(|p| p.y)].map(|values| {
            let limbs = values.map(|value| eight::lane_limbs::<_, K, L>(value.on()));
            from_fn(|i| from_fn(|half| Stored(from_fn(|lane| limbs[half * LANES + lane][i]))))
        })
    });
    let blocks: Vec<_> = blocks.collect();
    blocks.into_flattened().into_flattened().into_flattened()
}

/// A [`comb`] for four lanes: see [`four_lane_position`].
pub fn four_lane_comb<C: Layout, K: Kernel, const H: usize>(
    point: &Point<C, K>,
) -> Vec<vector32::Stored> {
    use vector32::{LANES, Stored};

    let shape = C::FOUR_LANE_COMB;
    let entries = comb::<C, K>(point, shape, shape.padded_subtables::<C>(LANES));
    let mut elements = vec![[Stored::default(); H]; 2 * entries.len() / LANES];
    for (subtable, entries) in entries.chunks(shape.entries_per_subtable()).enumerate() {
        for (e, entry) in entries.iter().enumerate() {
            for (coordinate, value) in [entry.x, entry.y].into_iter().enumerate() {
                let (first, half) = four_lane_position::<C>(subtable, coordinate);
                let limbs = four::lane_limbs::<_, K, H>(value.on());
                for (vector, limbs) in elements[first + e / 2].iter_mut().zip(limbs) {
                    vector.0[2 * half + e % 2] = limbs;
                }
            }
        }
    }
    elements.into_flattened()
}

/// P, 3P, 5P, … for four lanes: two at a time, as x₀, x₁, y₀, y₁.
#[cfg(not(library))]
pub fn four_lane_odd_multiples<C: Curve, K: Kernel, const H: usize>(
    point: &Point<C, K>,
) -> Vec<vector32::Stored> {
    let entries = multiples::<C, K>(point, true, 1 << (super::ODD_DIGIT_WIDTH - 1));
    let pairs = entries.as_chunks().0.iter().flat_map(|[a, b]| {
        let limbs = [a.x, b.x, a.y, b.y].map(|value| four::lane_limbs::<_, K, H>(value.on()));
        (0..H).map(move |i| vector32::Stored(limbs.map(|value| value[i])))
    });
    pairs.collect()
}
