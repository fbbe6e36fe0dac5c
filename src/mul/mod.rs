//! Multiplying points by scalars.
//!
//! The algorithms are written once, over an [`Accumulator`]: one point on a kernel, one in each
//! lane, or one packed across the lanes.

mod accumulator;
pub mod fixed_base;
mod lanes;
pub mod layout;
mod lookup;
#[cfg(feature = "alloc")]
pub mod per_lane;
#[cfg(feature = "alloc")]
pub mod pippenger;
pub mod recoding;
pub mod straus;
#[cfg(any(feature = "alloc", not(library)))]
pub mod tables;
pub mod variable_base;

pub use accumulator::{Accumulator, JacobianSum, VariableBase};
pub use lanes::MulLanes;
#[cfg(any(feature = "alloc", not(library)))]
pub use layout::ODD_DIGIT_WIDTH;
pub use layout::{Comb, Layout};

use crate::field::Plain;
use crate::point::{Order, Point};

/// A scalar as an integer, to be cut into digits.
pub type PlainScalar<C> = Plain<Order<C>>;

/// One term of a linear combination.
pub type Term<C> = (Point<C>, PlainScalar<C>);

/// Terms that share their doublings. Their tables are on the stack, 2.3 KB each at most.
pub const MAX_TERMS: usize = if cfg!(target_pointer_width = "64") {
    16
} else {
    8
};
/// The same in lanes, where a table takes up to 11 KB.
pub const MAX_PACKED_TERMS: usize = 8;
