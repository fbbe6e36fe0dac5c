//! Multiplication of a point that has tables: the generator, or a prepared key.

use super::digits::{Windows, digits_in_lanes};
use super::lookup::{self, Multiple};
use super::{Accumulator, Comb, Layout, Multiplier};
use crate::arch::vector::{LANES, Stored};
use crate::arch::{Int, Kernel, Vector};
use crate::field::Single;
use crate::point::packed::{Addends, Packed};
use crate::point::{Affine, Coordinate, Jacobian, Point, Xyzz};

/// The generator's tables, in the shapes that [`Layout`] gives.
pub trait Tables: Layout {
    const COMB_TABLE: &'static [Affine<Coordinate<Self>>];
    /// These two are empty without `precomputed-tables`.
    const LANE_TABLE: &'static [Stored];
    #[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "batches allocate"))]
    const BATCH_TABLE: &'static [Stored] = Self::LANE_TABLE;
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

/// k·G in lanes.
#[inline(always)]
pub fn mul_in_lanes<C: Tables, K: Kernel, V: Vector, const L: usize>(
    k: &Multiplier<C>,
) -> Point<C> {
    if const { C::LANE_TABLE.is_empty() } {
        return mul::<C, K>(k);
    }
    let shares = shares::<C, V, L>(C::LANE_TABLE, k);
    join(&[&shares]).to_point::<K>().on()
}

/// Eight shares of k·P, from P's lane comb. Each lane sums every eighth window, so they are of one
/// pass, and [`join`] does the doublings.
#[inline(never)]
pub fn shares<C: Layout, V: Vector, const L: usize>(
    table: &[Stored],
    k: &Multiplier<C>,
) -> Addends<C, V, L> {
    let windows = Windows::<C>::new(k);
    V::outlined(
        #[inline(always)]
        || {
            Addends::new(&Xyzz::sum(
                const { C::LANE_COMB.octets::<C>() },
                Comb {
                    passes: 1,
                    ..C::LANE_COMB
                },
                #[inline(always)]
                |octet, _| {
                    let Comb { width, passes } = C::LANE_COMB;
                    let bits = V::splat(windows.octet(width, octet));
                    let digits = digits_in_lanes(bits, width, [0, 1, 2, 3, 4, 5, 6, 7]);
                    lookup::in_lane_comb::<C, V, L, false>(table, octet * LANES / passes, digits)
                },
            ))
        },
    )
}

/// The sum of the products whose [`shares`] these are.
#[inline(never)]
pub fn join<C: Layout, V: Vector, const L: usize>(shares: &[&Addends<C, V, L>]) -> Packed<C, V, L> {
    let passes = C::LANE_COMB.passes;
    Packed::sum(shares.len() * LANES / passes, C::LANE_COMB, |row, pass| {
        let index = row * passes + pass;
        shares[index / LANES].get(index % LANES)
    })
}
