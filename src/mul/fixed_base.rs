//! Multiplication of a point that has tables: the generator, or a prepared key.

use super::lookup::{self, Multiple};
use super::recoding::Windows;
use super::{Accumulator, Comb, Layout, MulLanes, PlainScalar};
use crate::arch::{Kernel, vector32, vector52};
use crate::bigint::Int;
use crate::field::Single;
use crate::point::{Affine, Coordinate, Jacobian, Point, Xyzz};

/// The generator's tables, in the shapes that [`Layout`] gives.
pub trait Tables: Layout {
    const COMB_TABLE: &'static [Affine<Coordinate<Self>>];
    /// These four are empty without `precomputed-tables`.
    const FOUR_LANE_TABLE: &'static [vector32::Stored];
    #[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "batches allocate"))]
    const FOUR_LANE_ODD_MULTIPLES: &'static [vector32::Stored];
    const EIGHT_LANE_TABLE: &'static [vector52::Stored];
    const EIGHT_LANE_BATCH_TABLE: &'static [vector52::Stored] = Self::EIGHT_LANE_TABLE;
    /// G, 3G, 5G, …
    const ODD_MULTIPLES: &'static [Affine<Coordinate<Self>>];
}

/// Starts a table on a cache line.
#[repr(align(64))]
pub struct Aligned<T>(pub T);

/// A table entry, from the words of its coordinates in Montgomery form.
pub const fn entry<C: Layout>(x: C::Words, y: C::Words) -> Affine<Coordinate<C>> {
    Affine {
        x: Single::from_raw(Int(x)),
        y: Single::from_raw(Int(y)),
    }
}

/// k·G on a kernel.
pub fn mul<C: Tables, K: Kernel>(k: &PlainScalar<C>) -> Point<C> {
    sum_windows::<C, K>(C::COMB_TABLE, k, lookup::in_table)
}

/// k·P on a kernel, from P's comb.
pub fn mul_vartime<C: Layout, K: Kernel>(
    table: &[Affine<Coordinate<C>>],
    k: &PlainScalar<C>,
) -> Point<C> {
    sum_windows::<C, K>(table, k, lookup::in_table_vartime)
}

#[inline(always)]
fn sum_windows<C: Layout, K: Kernel>(
    table: &[Affine<Coordinate<C>>],
    k: &PlainScalar<C>,
    lookup: impl Fn(&[Affine<Coordinate<C>>], i64) -> Multiple<Coordinate<C, K>>,
) -> Point<C> {
    let (windows, comb) = (Windows::<C>::new(k), C::COMB);
    let (subtables, length) = const { (C::COMB.subtables::<C>(), C::COMB.entries_per_subtable()) };
    let digit = |subtable, pass| windows.digit(comb.width, subtable * comb.passes + pass);
    // A small table needs many doublings, which XYZZ coordinates do not suit. Jacobian ones also make
    // a smaller program, as other operations use the same code.
    type Sum<F> = core::cfg_select! {
        feature = "precomputed-tables" => { Xyzz<F> }
        _ => { super::JacobianSum<F, true> }
    };
    let sum = Sum::sum(
        subtables,
        comb,
        #[inline(always)]
        |subtable, pass| lookup(&table[subtable * length..][..length], digit(subtable, pass)),
    );
    Jacobian::from(sum).on()
}

/// k·G in lanes. Requires the generator's lane table. `VARTIME` requires a public scalar.
#[inline(always)]
pub fn mul_in_lanes<C: Tables, K: Kernel, F: MulLanes<C>, const VARTIME: bool>(
    k: &PlainScalar<C>,
) -> Point<C> {
    F::sum_lanes::<K>(&[&partial_sums::<C, F, VARTIME>(F::TABLE, k)])
}

/// A partial sum of k·P in each lane, from P's comb. Window i goes to lane i mod the lane count. All
/// of a lane's windows are then in one pass, and the doublings are left to [`MulLanes::sum_lanes`].
#[inline(never)]
pub fn partial_sums<C: Tables, F: MulLanes<C>, const VARTIME: bool>(
    table: &[F::Stored],
    k: &PlainScalar<C>,
) -> F::PartialSums {
    let windows = Windows::<C>::new(k);
    F::outlined(
        #[inline(always)]
        || {
            F::to_partial_sums(&Xyzz::sum(
                const { F::COMB.groups::<C>(F::LANES) },
                Comb {
                    passes: 1,
                    ..F::COMB
                },
                #[inline(always)]
                |group, _| F::lookup_group::<VARTIME>(table, &windows, group),
            ))
        },
    )
}
