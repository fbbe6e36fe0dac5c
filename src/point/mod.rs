//! Points on y² = x³ − 3x + b, and the formulas that add them.

mod affine;
mod curve;
mod equation;
mod jacobian;
mod multiples;
mod normalized;
pub mod packed;
mod xyzz;

pub use affine::Affine;
#[cfg(feature = "alloc")]
pub use affine::Slope;
pub use curve::{Base, Curve, Order};
#[cfg(feature = "alloc")]
pub use equation::has_x_vartime;
pub use equation::{decompress, is_on_curve, map_to_curve};
pub use jacobian::Jacobian;
#[cfg(any(feature = "alloc", test))]
pub use multiples::finish_multiples;
pub use multiples::{Tabulated, multiples, start_multiples};
pub use normalized::Normalized;
pub use xyzz::Xyzz;

use crate::arch::{Kernel, Portable};
use crate::field::Single;

/// A coordinate on kernel `K`.
pub type Coordinate<C, K = Portable> = Single<Base<C>, K>;

/// One point on kernel `K`.
pub type Point<C, K = Portable> = Jacobian<Coordinate<C, K>>;

/// The sum of any two points.
#[inline(never)]
pub fn add<C: Curve, K: Kernel>(p: &Point<C>, q: &Point<C>) -> Point<C> {
    p.on::<K>().add::<false>(&q.on()).on()
}

/// The sum of any number of points.
#[inline]
pub fn total<C: Curve, K: Kernel>(points: impl Iterator<Item = Point<C>>) -> Point<C> {
    (points.reduce(|sum, point| add::<C, K>(&sum, &point))).unwrap_or(Jacobian::identity())
}
