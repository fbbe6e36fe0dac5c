//! Points on y² = x³ − 3x + b, and the formulas that add them.

mod affine;
mod curve;
mod equation;
mod jacobian;
mod normalized;
pub mod packed;
mod progression;
mod xyzz;

pub use affine::Affine;
pub use curve::{Base, Curve, Order};
#[cfg(feature = "alloc")]
pub use equation::has_x_vartime;
pub use equation::{decompress, is_on_curve, map_to_curve};
pub use jacobian::Jacobian;
pub use normalized::Normalized;
#[cfg(any(feature = "alloc", test))]
pub use progression::finish_multiples;
pub use progression::{Tabulated, multiples, start_multiples};
pub use xyzz::Xyzz;

use crate::arch::Portable;
use crate::field::Single;

/// A coordinate on kernel `K`.
pub type Coordinate<C, K = Portable> = Single<Base<C>, K>;

/// One point on kernel `K`.
pub type Point<C, K = Portable> = Jacobian<Coordinate<C, K>>;
