//! Linear maps across the lanes, from permutations, shifts and additions.

use crate::arch::Vector52;
use crate::arch::vector52::LANES;
use crate::bigint::Modulus;
use crate::field::{Field, Lanes8};

/// One part of a linear map: lane i gains `factors[i]` times lane `sources[i]`.
#[derive(Clone, Copy)]
pub struct ScaledPermutation {
    sources: [i64; LANES],
    shifts: [i64; LANES],
    added: u8,
    subtracted: u8,
}

/// Requires each factor to be zero, or a power of two of either sign.
pub const fn scaled(factors: [i64; LANES], sources: [i64; LANES]) -> ScaledPermutation {
    let mut part = ScaledPermutation {
        sources,
        shifts: [0; LANES],
        added: 0,
        subtracted: 0,
    };
    for_range!(lane in 0, LANES, {
        if factors[lane] != 0 {
            assert!(factors[lane].unsigned_abs().is_power_of_two());
            part.shifts[lane] = factors[lane].trailing_zeros() as i64;
            part.added |= ((factors[lane] > 0) as u8) << lane;
            part.subtracted |= ((factors[lane] < 0) as u8) << lane;
        }
    });
    part
}

/// Sources for a part: each lane itself, or its neighbour, which is the quickest to reach.
pub const OWN: [i64; LANES] = [0, 1, 2, 3, 4, 5, 6, 7];
pub const NEIGHBOUR: [i64; LANES] = [1, 0, 3, 2, 5, 4, 7, 6];

/// Applies the sum of `parts` to `lanes`.
#[inline(always)]
pub fn linear_map<M: Modulus, V: Vector52, const L: usize, const PARTS: usize>(
    lanes: Lanes8<M, V, L>,
    parts: &[ScaledPermutation; PARTS],
) -> Lanes8<M, V, L> {
    let mut sum = Lanes8::zero();
    unrolled_in_lanes!(t in PARTS, {
        let ScaledPermutation { sources, shifts, added, subtracted } = parts[t];
        let moved = lanes.permute(sources);
        let scaled = Lanes8::from_fn(#[inline(always)] |i| moved.limb(i).shl_each(shifts));
        if t == 0 {
            // With nothing to add to, one blend fewer is needed.
            let scaled = sum.blend(added | subtracted, scaled);
            sum = scaled.blend(subtracted, sum - scaled);
        } else {
            sum = sum.blend(added, sum + scaled);
            sum = sum.blend(subtracted, sum - scaled);
        }
    });
    sum
}
