//! Where each lane type is faster than the kernel, and than its own other methods.

use crate::arch::{Vector32, Vector52};
use crate::field::{Lanes4, Lanes8};
use crate::mul::MulLanes;
use crate::mul::fixed_base::Tables;
use crate::point::Base;
use core::ops::Range;
#[cfg(feature = "alloc")]
use {
    crate::mul::per_lane::{self, Digits, Table},
    crate::mul::{ODD_DIGIT_WIDTH, PlainScalar},
    crate::point::Jacobian,
    core::slice::from_ref,
};

/// From this many terms, Pippenger's method beats Straus's on a kernel.
#[cfg(feature = "alloc")]
pub const PIPPENGER_FROM: usize = 28;

/// How to sum a few secret terms.
pub enum ShortSum {
    /// With shared doublings, on one packed point. Its formulas must add equal points.
    Packed,
    /// As separate products up to this many terms, and beyond that on the kernel.
    Separately(usize),
}

#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "batches allocate"))]
pub trait Strategy<C: Tables>: MulLanes<C> {
    /// The fewest items that are worth a group of lanes, which costs the same however full it is:
    /// for multiples of the generator, and of other points. Fewer are computed one at a time.
    const FEWEST_GENERATORS: usize;
    const FEWEST_POINTS: usize;

    const SHORT_SUM: ShortSum;
    /// From this many terms, a linear combination takes one a lane.
    const PER_LANE_SUM_FROM: usize;
    /// The same for public terms. More go to Pippenger's method, which runs on the kernel.
    const PER_LANE_SUM_VARTIME: Range<usize>;
    /// Whether fewer are summed on one packed point, or else on the kernel.
    const PACKS_VARTIME_SUMS: bool = true;

    /// In each lane, g·G + k·P. Requires the generator's tables.
    #[cfg(feature = "alloc")]
    fn add_generator_multiples_vartime(
        g: impl Iterator<Item = PlainScalar<C>>,
        table: &Table<Self>,
        digits: &Digits,
    ) -> Jacobian<Self> {
        let products = per_lane::sum::<C, Self, true>(from_ref(table), from_ref(digits));
        per_lane::mul_generator::<C, Self>(g).add::<false>(&products)
    }
}

/// Timed on Zen 3. The lanes gain more over the kernel as `H` grows.
impl<C: Tables, V: Vector32, const H: usize> Strategy<C> for Lanes4<Base<C>, V, H> {
    const FEWEST_GENERATORS: usize = 4;
    const FEWEST_POINTS: usize = 3;

    const SHORT_SUM: ShortSum = ShortSum::Separately(if H <= 5 { 1 } else { 2 });
    const PER_LANE_SUM_FROM: usize = match H {
        ..=5 => 7,
        6..=7 => 6,
        _ => 3,
    };
    const PER_LANE_SUM_VARTIME: Range<usize> = match H {
        ..=5 => 15..112,
        6..=7 => 9..448,
        _ => 9..1280,
    };
    const PACKS_VARTIME_SUMS: bool = H > 5;

    #[cfg(feature = "alloc")]
    fn add_generator_multiples_vartime(
        g: impl Iterator<Item = PlainScalar<C>>,
        table: &Table<Self>,
        digits: &Digits,
    ) -> Jacobian<Self> {
        per_lane::add_generator_multiples_vartime::<C, Self>(
            ODD_DIGIT_WIDTH,
            #[inline(always)]
            |digits| {
                Self::lookup_odd_multiples_vartime(
                    #[inline(always)]
                    |lane| digits[lane],
                )
            },
            g,
            (table, digits),
        )
    }
}

/// Timed on Zen 5.
impl<C: Tables, V: Vector52, const L: usize> Strategy<C> for Lanes8<Base<C>, V, L> {
    const FEWEST_GENERATORS: usize = if L <= 5 { 4 } else { 6 };
    const FEWEST_POINTS: usize = if L <= 5 { 3 } else { 4 };

    const SHORT_SUM: ShortSum = ShortSum::Packed;
    const PER_LANE_SUM_FROM: usize = if L <= 8 { 10 } else { 7 };
    // Pippenger's method is still the slower at 2²⁰ terms.
    const PER_LANE_SUM_VARTIME: Range<usize> = 13..usize::MAX;
}
