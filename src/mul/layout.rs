//! The shapes of a point's tables, and where each entry lies in those for lanes.

use crate::arch::vector52;
use crate::bigint::Modulus;
use crate::point::{Curve, Order};

/// The shape of a fixed-base table for signed windows of `width` bits.
///
/// Subtable i holds the multiples 1 to 2^(width − 1) of 2^(width·passes·i)·G, and serves `passes`
/// neighbouring windows. More passes make a smaller table, and each costs `width` doublings.
#[derive(Clone, Copy, PartialEq)]
pub struct Comb {
    pub width: usize,
    pub passes: usize,
}

impl Comb {
    pub const fn entries_per_subtable(self) -> usize {
        1 << (self.width - 1)
    }

    pub const fn subtables<C: Curve>(self) -> usize {
        Order::<C>::BITS.div_ceil(self.width * self.passes)
    }

    /// Groups of windows, with one for each of the `lanes`.
    pub const fn groups<C: Curve>(self, lanes: usize) -> usize {
        Order::<C>::BITS.div_ceil(self.width * lanes)
    }

    /// The subtables that whole groups read.
    #[cfg(any(feature = "alloc", not(library)))]
    pub const fn padded_subtables<C: Curve>(self, lanes: usize) -> usize {
        self.groups::<C>(lanes) * lanes / self.passes
    }
}

/// Sixteen entries of a comb for eight lanes: for x and then y, for each limb, two vectors with an
/// entry in each lane. Such a comb is its blocks end to end.
pub type Block<const L: usize> = [[[vector52::Stored; 2]; L]; 2];

/// Entries in a [`Block`].
pub const BLOCK_ENTRIES: usize = 2 * vector52::LANES;

/// Where a comb for four lanes keeps x (`coordinate` 0) or y (1) of a subtable's entries.
///
/// The comb is a sequence of field elements. Each holds two neighbouring entries of one subtable in
/// lanes 0 and 1, and of another in lanes 2 and 3, as a shuffle cannot cross between those halves.
/// Returns the index of the subtable's first element, and its half. Entry e is then e/2 elements on,
/// in lane e mod 2 of that half.
///
/// Window w of a group of four is for lane w. So with one pass, subtables 0 and 2 share their
/// elements, and so do 1 and 3. With two passes, subtables 0 and 1 do.
#[inline(always)]
pub const fn four_lane_position<C: Layout>(subtable: usize, coordinate: usize) -> (usize, usize) {
    let stride = const { 2 / C::FOUR_LANE_COMB.passes };
    let pair = subtable / (2 * stride) * stride + subtable % stride;
    let elements = const { C::FOUR_LANE_COMB.entries_per_subtable() / 2 };
    ((2 * pair + coordinate) * elements, subtable / stride % 2)
}

/// The width of the generator's odd digits, in a batch of verifications on four lanes.
#[cfg(any(feature = "alloc", test, not(library)))]
pub const ODD_DIGIT_WIDTH: usize = 9;

/// A curve's table shapes.
pub trait Layout: Curve {
    /// For one point on a kernel.
    const LARGE_COMB: Comb;
    /// For four lanes. The width is 6 at most, and there are one or two passes.
    const FOUR_LANE_COMB: Comb;
    /// For one product across eight lanes. The width is 5 or 6, and the passes divide 8.
    const EIGHT_LANE_COMB: Comb;
    /// For a product in each of eight lanes. The width is 5 or 6.
    const EIGHT_LANE_BATCH_COMB: Comb = Self::EIGHT_LANE_COMB;
    /// The width of the generator's non-adjacent form, in verification.
    const LARGE_NAF_WIDTH: usize;

    /// Without `precomputed-tables`, as many subtables of eight entries as fit in 3 KB.
    const COMB: Comb = if cfg!(feature = "precomputed-tables") {
        Self::LARGE_COMB
    } else {
        let subtables = 3072 / (8 * 2 * size_of::<u64>() * Order::<Self>::BITS.div_ceil(64));
        Comb {
            width: 4,
            passes: Order::<Self>::BITS.div_ceil(4 * subtables),
        }
    };
    const NAF_WIDTH: usize = if cfg!(feature = "precomputed-tables") {
        Self::LARGE_NAF_WIDTH
    } else {
        4
    };
}
