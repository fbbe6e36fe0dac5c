//! The shapes of the generator's tables. `build.rs` fills them.

use crate::arch::{Modulus, vector::LANES};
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

    /// Groups of eight windows.
    pub const fn octets<C: Curve>(self) -> usize {
        Order::<C>::BITS.div_ceil(self.width * LANES)
    }

    /// The rows that whole octets read.
    #[cfg_attr(
        not(feature = "alloc"),
        allow(dead_code, reason = "`build.rs` uses it")
    )]
    pub const fn padded_rows<C: Curve>(self) -> usize {
        self.octets::<C>() * LANES / self.passes
    }
}

/// A curve's table shapes.
pub trait Layout: Curve {
    /// For one point on a kernel.
    const LARGE_COMB: Comb;
    /// For one product across the lanes. The width is 5 or 6, and the passes divide 8.
    const LANE_COMB: Comb;
    /// For a product in each lane. The width is 5 or 6.
    const BATCH_COMB: Comb = Self::LANE_COMB;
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
