//! Multiplication of a point that has tables: the generator, or a prepared key.

use super::digits::Windows;
use super::lookup::{self, Multiple};
use super::{Accumulator, Comb, Layout, MulLanes, Multiplier};
use crate::arch::{Int, Kernel, vector32, vector52};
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
        x: Single::from_limbs(Int(x)),
        y: Single::from_limbs(Int(y)),
    }
}

/// k·G on a kernel.
pub fn mul<C: Tables, K: Kernel>(k: &Multiplier<C>) -> Point<C> {
    sum_rows::<C, K>(C::COMB_TABLE, k, lookup::in_words)
}

/// k·P on a kernel, from P's comb.
pub fn mul_vartime<C: Layout, K: Kernel>(
    table: &[Affine<Coordinate<C>>],
    k: &Multiplier<C>,
) -> Point<C> {
    sum_rows::<C, K>(table, k, lookup::in_words_vartime)
}

#[inline(always)]
fn sum_rows<C: Layout, K: Kernel>(
    table: &[Affine<Coordinate<C>>],
    k: &Multiplier<C>,
    lookup: impl Fn(&[Affine<Coordinate<C>>], i64) -> Multiple<Coordinate<C, K>>,
) -> Point<C> {
    let (windows, comb) = (Windows::<C>::new(k), C::COMB);
    let (rows, length) = const { (C::COMB.rows::<C>(), C::COMB.entries_per_row()) };
    let digit = |row, pass| windows.digit(comb.width, row * comb.passes + pass);
    // A small table takes many doublings, and its sum shares code with other operations.
    type Sum<F> = core::cfg_select! {
        feature = "precomputed-tables" => { Xyzz<F> }
        _ => { super::JacobianSum<F, true> }
    };
    let sum = Sum::sum(
        rows,
        comb,
        #[inline(always)]
        |row, pass| lookup(&table[row * length..][..length], digit(row, pass)),
    );
    Jacobian::from(sum).on()
}

/// k·G in lanes. Requires the generator's lane table. `VARTIME` requires a public scalar.
#[inline(always)]
pub fn mul_in_lanes<C: Tables, K: Kernel, F: MulLanes<C>, const VARTIME: bool>(
    k: &Multiplier<C>,
) -> Point<C> {
    F::join::<K>(&[&shares::<C, F, VARTIME>(F::TABLE, k)]).on()
}

/// A share of k·P for each lane, from P's lane comb. The windows are dealt to the lanes in turn, so
/// those of a lane are of one pass, and [`MulLanes::join`] does the doublings.
#[inline(never)]
pub fn shares<C: Tables, F: MulLanes<C>, const VARTIME: bool>(
    table: &[F::Stored],
    k: &Multiplier<C>,
) -> F::Shares {
    let windows = Windows::<C>::new(k);
    F::outlined(
        #[inline(always)]
        || {
            F::to_shares(&Xyzz::sum(
                const { F::COMB.groups::<C>(F::LANES) },
                Comb {
                    passes: 1,
                    ..F::COMB
                },
                #[inline(always)]
                |group, _| F::in_group::<VARTIME>(table, &windows, group),
            ))
        },
    )
}
