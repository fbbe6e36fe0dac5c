//! Linear combinations that are long enough to be worth the heap.

use super::each::groups;
use crate::arch::vector::LANES;
use crate::arch::{Kernel, Vector, wipe};
use crate::group::entries::Pair;
use crate::group::{AffinePoint, NistCurve, ProjectivePoint};
use crate::mul::abreast::{self, Points};
use crate::mul::buckets;
use alloc::{vec, vec::Vec};

pub fn sum_abreast<C: NistCurve, K: Kernel, V: Vector, const L: usize>(
    terms: &[Pair<C>],
) -> ProjectivePoint<C> {
    /// Groups that share their doublings. Their tables stay in the second-level cache.
    const GROUPS: usize = 16;
    let sums = terms.chunks(GROUPS * LANES).flat_map(|terms| {
        let (mut rows, digits) = groups::<C, K, V, L, _>(terms, |term| *term);
        let sums = abreast::sum::<C, V, L, false>(&rows, &digits);
        // A point may be secret too.
        V::outlined(
            #[inline(always)]
            || wipe(rows.as_flattened_mut(), Points::<C, V, L>::identity().xy()),
        );
        abreast::to_points::<C, V, L>(&sums)
    });
    sums.map(ProjectivePoint).sum()
}

pub fn sum_by_buckets_vartime<C: NistCurve, K: Kernel>(terms: &[Pair<C>]) -> ProjectivePoint<C> {
    const CHUNK: usize = 256;
    let mut points = Vec::with_capacity(terms.len());
    for terms in terms.chunks(CHUNK) {
        let projective: Vec<_> = terms.iter().map(|(point, _)| *point).collect();
        let mut affine = vec![AffinePoint::IDENTITY; terms.len()];
        C::normalize(&projective, &mut affine);
        points.extend(
            affine
                .iter()
                .map(|point| (!point.identity.to_bool_vartime()).then_some(point.xy)),
        );
    }
    ProjectivePoint(buckets::sum_vartime::<C, K>(
        &points,
        terms.iter().map(|(_, k)| k.to_plain()),
    ))
}
