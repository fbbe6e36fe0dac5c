//! The shapes of the generator's tables. `build.rs` fills them.

use crate::arch::Modulus;
use crate::point::{Curve, Order};

/// A table for adding signed windows of `width` bits.
///
/// Row r holds the multiples 1 to 2^(width − 1) of 2^(width·passes·r)·G, and serves `passes`
/// neighbouring windows. Each further pass divides the size, and costs `width` doublings.
#[derive(Clone, Copy, PartialEq)]
pub struct Comb {
    pub width: usize,
    pub passes: usize,
}

impl Comb {
    pub const fn entries_per_row(self) -> usize {
        1 << (self.width - 1)
    }

    pub const fn rows<C: Curve>(self) -> usize {
        Order::<C>::BITS.div_ceil(self.width * self.passes)
    }

    /// Groups of windows, with one for each of the `lanes`.
    pub const fn groups<C: Curve>(self, lanes: usize) -> usize {
        Order::<C>::BITS.div_ceil(self.width * lanes)
    }

    /// The rows that whole groups read.
    #[cfg_attr(
        not(feature = "alloc"),
        allow(dead_code, reason = "`build.rs` uses it")
    )]
    pub const fn padded_rows<C: Curve>(self, lanes: usize) -> usize {
        self.groups::<C>(lanes) * lanes / self.passes
    }
}

/// The width of the generator's odd digits, in a batch of verifications on four lanes.
#[cfg_attr(
    not(feature = "alloc"),
    allow(dead_code, reason = "`build.rs` uses it")
)]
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

    /// Without `precomputed-tables`, as many rows of eight entries as fit in 3 KB.
    const COMB: Comb = if cfg!(feature = "precomputed-tables") {
        Self::LARGE_COMB
    } else {
        let rows = 3072 / (8 * 2 * size_of::<u64>() * Order::<Self>::BITS.div_ceil(64));
        Comb {
            width: 4,
            passes: Order::<Self>::BITS.div_ceil(4 * rows),
        }
    };
    const NAF_WIDTH: usize = if cfg!(feature = "precomputed-tables") {
        Self::LARGE_NAF_WIDTH
    } else {
        4
    };
}
