//! Linear maps across the lanes, from permutations, shifts and additions.

use crate::arch::vector52::LANES;
use crate::arch::{Modulus, Vector52};
use crate::field::{Field, Lanes8};

/// One term of a linear map: lane i gains `times[i]` times lane `from[i]`.
#[derive(Clone, Copy)]
pub struct Term {
    from: [i64; LANES],
    shifts: [i64; LANES],
    added: u8,
    subtracted: u8,
}

/// Requires each factor to be zero, or a power of two of either sign.
pub const fn term(times: [i64; LANES], from: [i64; LANES]) -> Term {
    let mut term = Term {
        from,
        shifts: [0; LANES],
        added: 0,
        subtracted: 0,
    };
    for_range!(lane in 0, LANES, {
        if times[lane] != 0 {
            assert!(times[lane].unsigned_abs().is_power_of_two());
            term.shifts[lane] = times[lane].trailing_zeros() as i64;
            term.added |= ((times[lane] > 0) as u8) << lane;
            term.subtracted |= ((times[lane] < 0) as u8) << lane;
        }
    });
    term
}

/// Sources for a term: each lane itself, or its neighbour, which is the quickest to reach.
pub const OWN: [i64; LANES] = [0, 1, 2, 3, 4, 5, 6, 7];
pub const NEIGHBOUR: [i64; LANES] = [1, 0, 3, 2, 5, 4, 7, 6];

/// The sum of `terms` over `lanes`.
#[inline(always)]
pub fn mix<M: Modulus, V: Vector52, const L: usize, const TERMS: usize>(
    lanes: Lanes8<M, V, L>,
    terms: &[Term; TERMS],
) -> Lanes8<M, V, L> {
    let mut sum = Lanes8::zero();
    unrolled!(t in TERMS, {
        let Term { from, shifts, added, subtracted } = terms[t];
        let moved = lanes.permute(from);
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
