//! Linear combinations of any length.

use super::single::{InLanes, Multiply, OnKernel, plain};
use super::strategy::{ShortSum, Strategy};
use super::{MontgomeryScalar, Wraps};
use crate::arch::Kernel;
use crate::field::Plain;
use crate::mul::fixed_base::Tables;
use crate::mul::{JacobianSum, MAX_PACKED_TERMS, MAX_TERMS, Term, straus, variable_base};
use crate::point::{Coordinate, Curve, Point, total};

/// A term as users write it.
pub trait AsTerm<C: Curve> {
    fn point(&self) -> &Point<C>;
    fn scalar(&self) -> &MontgomeryScalar<C>;
}

impl<C: Curve, P: Wraps<Point<C>>, S: Wraps<MontgomeryScalar<C>>> AsTerm<C> for (P, S) {
    fn point(&self) -> &Point<C> {
        self.0.inner()
    }

    fn scalar(&self) -> &MontgomeryScalar<C> {
        self.1.inner()
    }
}

type Sum<C, K> = JacobianSum<Coordinate<C, K>, false>;

pub fn on_kernel<C: Tables, K: Kernel>(pairs: &[impl AsTerm<C>]) -> Point<C> {
    in_chunks::<C, K>(pairs, MAX_TERMS, |terms| match terms {
        [(point, k)] => OnKernel::<K>::mul(point, k),
        _ => variable_base::sum::<C, K, Sum<C, K>, MAX_TERMS>(terms),
    })
}

pub fn on_kernel_vartime<C: Tables, K: Kernel>(pairs: &[impl AsTerm<C>]) -> Point<C> {
    #[cfg(feature = "alloc")]
    if pairs.len() >= super::strategy::PIPPENGER_FROM {
        return long::pippenger_vartime::<C, K>(pairs);
    }
    in_chunks::<C, K>(
        pairs,
        MAX_TERMS,
        straus::sum_vartime::<C, K, Sum<C, K>, MAX_TERMS>,
    )
}

pub fn in_lanes<C: Tables, K: Kernel, F: Strategy<C>>(pairs: &[impl AsTerm<C>]) -> Point<C> {
    #[cfg(feature = "alloc")]
    if pairs.len() >= F::PER_LANE_SUM_FROM {
        return long::per_lane::<C, K, F>(pairs, crate::mul::per_lane::sum::<C, F, false>);
    }
    if const { matches!(F::SHORT_SUM, ShortSum::Packed) } {
        return in_chunks::<C, K>(pairs, MAX_PACKED_TERMS, |terms| match terms {
            [(point, k)] => InLanes::<K, F>::mul(point, k),
            _ => F::outlined(
                #[inline(always)]
                || variable_base::sum::<C, K, F::Packed, MAX_PACKED_TERMS>(terms),
            ),
        });
    }
    match F::SHORT_SUM {
        ShortSum::Separately(most) if pairs.len() <= most => total::<C, K>(
            pairs
                .iter()
                .map(|pair| InLanes::<K, F>::mul(pair.point(), &plain::<_, K>(pair.scalar()))),
        ),
        _ => on_kernel::<C, K>(pairs),
    }
}

pub fn in_lanes_vartime<C: Tables, K: Kernel, F: Strategy<C>>(
    pairs: &[impl AsTerm<C>],
) -> Point<C> {
    #[cfg(feature = "alloc")]
    if pairs.len() >= F::PER_LANE_SUM_VARTIME.end {
        return long::pippenger_vartime::<C, K>(pairs);
    } else if pairs.len() >= F::PER_LANE_SUM_VARTIME.start {
        return long::per_lane::<C, K, F>(pairs, crate::mul::per_lane::sum_vartime::<C, F>);
    }
    if const { F::PACKS_VARTIME_SUMS } {
        in_chunks::<C, K>(pairs, MAX_PACKED_TERMS, |terms| {
            F::outlined(
                #[inline(always)]
                || straus::sum_vartime::<C, K, F::Packed, MAX_PACKED_TERMS>(terms),
            )
        })
    } else {
        on_kernel_vartime::<C, K>(pairs)
    }
}

/// Gives `sum` at most `length` terms at a time, with plain scalars.
fn in_chunks<C: Curve, K: Kernel>(
    pairs: &[impl AsTerm<C>],
    length: usize,
    sum: impl Fn(&[Term<C>]) -> Point<C>,
) -> Point<C> {
    let mut terms = [(Point::<C>::identity(), Plain::default()); MAX_TERMS];
    total::<C, K>(pairs.chunks(length).map(|pairs| {
        let terms = &mut terms[..pairs.len()];
        for (term, pair) in terms.iter_mut().zip(pairs) {
            *term = (*pair.point(), plain::<_, K>(pair.scalar()));
        }
        sum(terms)
    }))
}

/// The methods that are worth the heap.
#[cfg(feature = "alloc")]
mod long {
    use super::AsTerm;
    use crate::arch::Kernel;
    use crate::erase::wipe;
    use crate::mul::fixed_base::Tables;
    use crate::mul::per_lane::{self, Digits, Table};
    use crate::mul::{MulLanes, pippenger};
    use crate::ops::batch::tabulate;
    use crate::ops::single::{normalize, plain};
    use crate::point::{Curve, Jacobian, Normalized, Point, total};
    use alloc::vec::Vec;

    pub fn per_lane<C: Tables, K: Kernel, F: MulLanes<C>>(
        pairs: &[impl AsTerm<C>],
        sum: fn(&[Table<F>], &[Digits]) -> Jacobian<F>,
    ) -> Point<C> {
        /// Groups that share their doublings. Their tables stay in the second-level cache.
        const GROUPS: usize = 16;
        total::<C, K>(pairs.chunks(GROUPS * F::LANES).flat_map(|pairs| {
            let (mut tables, digits) =
                tabulate::<C, K, F, _>(pairs, |pair| (*pair.point(), pair.scalar()));
            let sums = sum(&tables, &digits);
            // A point may be secret too.
            F::outlined(
                #[inline(always)]
                || wipe(tables.as_flattened_mut(), Jacobian::identity().xy()),
            );
            per_lane::to_points::<C, F>(&sums)
        }))
    }

    pub fn pippenger_vartime<C: Curve, K: Kernel>(pairs: &[impl AsTerm<C>]) -> Point<C> {
        const CHUNK: usize = 256;
        let mut points = Vec::with_capacity(pairs.len());
        let mut affine = Vec::new();
        for pairs in pairs.chunks(CHUNK) {
            affine.resize(pairs.len(), Normalized::<C>::IDENTITY);
            normalize::<C, K>(|i| pairs[i].point(), &mut affine);
            let finite =
                |point: &Normalized<C>| (!point.identity.to_bool_vartime()).then_some(point.xy);
            points.extend(affine.iter().map(finite));
        }
        pippenger::sum_vartime::<C, K>(
            &points,
            pairs.iter().map(|pair| plain::<_, K>(pair.scalar())),
        )
    }
}
