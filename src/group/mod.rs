//! The public scalars and points, with the ecosystem's traits, written once for every curve.
//!
//! This code is generic, so it is compiled in the dependent crate, at that crate's optimisation
//! level. It reaches the arithmetic only through [`ops`](crate::ops), which are compiled here.

#[macro_use]
mod operators;

mod affine;
mod element;
mod element_traits;
mod encoding;
mod multiply;
mod nist_curve;
mod projective;
mod scalar;
#[cfg(feature = "serde")]
mod serde;

pub use affine::AffinePoint;
pub use element::Element;
pub use nist_curve::NistCurve;
pub use projective::ProjectivePoint;

use crate::bigint::{Mask, Modulus};
use crate::field::{Prime, Residue};
use crate::ops::{FieldOps, Wraps};
use crate::point::{Base, Curve, Normalized, Order, Point};
use elliptic_curve::bigint::{Odd, Uint};
use subtle::Choice;

/// An integer modulo the order of the curve `C`.
pub type Scalar<C> = Element<Order<C>>;

/// An element of the field that holds the coordinates of the curve `C`.
pub type FieldElement<C> = Element<Base<C>>;

/// Either of a curve's two moduli.
pub trait CurveModulus: Prime {
    type Curve: NistCurve + FieldOps<Self, Element<Self>>;
    /// For `Debug`.
    const ELEMENT_NAME: &'static str;
}

impl<C: NistCurve> CurveModulus for Base<C> {
    type Curve = C;
    const ELEMENT_NAME: &'static str = "FieldElement";
}

impl<C: NistCurve> CurveModulus for Order<C> {
    type Curve = C;
    const ELEMENT_NAME: &'static str = "Scalar";
}

macro_rules! wraps {
    ($([$($generics:tt)*] $public:ty => $inner:ty;)*) => {$(
        impl<$($generics)*> Wraps<$inner> for $public {
            fn inner(&self) -> &$inner {
                &self.0
            }

            fn inner_mut(&mut self) -> &mut $inner {
                &mut self.0
            }
        }
    )*};
}
wraps! {
    [M: Modulus] Element<M> => Residue<M>;
    [C: Curve] ProjectivePoint<C> => Point<C>;
    [C: Curve] AffinePoint<C> => Normalized<C>;
}

#[inline]
fn to_choice(mask: Mask) -> Choice {
    Choice::from(mask.word() as u8 & 1)
}

#[inline]
fn to_mask(choice: Choice) -> Mask {
    Mask::from_bit(choice.unwrap_u8().into())
}

/// The curve's order, in the ecosystem's integer type.
pub const fn order<C: Curve, const N: usize>() -> Odd<Uint<N>> {
    let order = element::int_to_uint::<Order<C>, N>(&Order::<C>::VALUE);
    order.to_odd().expect_copied("the order is prime")
}
