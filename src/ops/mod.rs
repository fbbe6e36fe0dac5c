//! Operations on the internal types. Each is a [`Job`](crate::arch::Job): it is dispatched to the CPU's
//! back end, and there takes the fastest method. A public call runs one or a few of them.
//!
//! Each curve implements these traits with functions that are neither generic nor inlined. So the
//! arithmetic is compiled once, in this crate, as `build.rs` configured it, and a program links
//! only the operations that it calls.
//!
//! They wipe what they put on the heap. Whoever passes them a secret must [`scrub`] the stack.

#[cfg(feature = "alloc")]
pub mod batch;
pub mod implement;
#[cfg(feature = "alloc")]
pub mod prepared;
pub mod scrub;
pub mod single;
pub mod strategy;
pub mod sums;

use crate::bigint::{IntFor, Mask, Modulus};
use crate::field::{Plain, Residue};
use crate::point::{Affine, Base, Curve, Normalized, Order, Point};

/// A public type that holds an internal one, so that a slice of them can be read without a copy.
///
/// Below, `E` wraps a residue, `S` one mod n, `P` a [`Point`] and `A` a [`Normalized`] one.
pub trait Wraps<T> {
    fn inner(&self) -> &T;
    fn inner_mut(&mut self) -> &mut T;
}

impl<T> Wraps<T> for T {
    fn inner(&self) -> &T {
        self
    }

    fn inner_mut(&mut self) -> &mut T {
        self
    }
}

/// A scalar in Montgomery form.
pub type MontgomeryScalar<C> = Residue<Order<C>>;

pub trait FieldOps<M: Modulus, E> {
    fn add(a: &Residue<M>, b: &Residue<M>) -> Residue<M>;
    fn sub(a: &Residue<M>, b: &Residue<M>) -> Residue<M>;
    fn mul(a: &Residue<M>, b: &Residue<M>) -> Residue<M>;
    fn square(a: &Residue<M>) -> Residue<M>;
    /// Zero for zero.
    fn invert(a: &Residue<M>) -> Residue<M>;
    /// The same, as a power.
    fn invert_by_chain(a: &Residue<M>) -> Residue<M>;
    /// Requires slices of one length. Returns the inverse of the product of those that are not zero.
    fn invert_each(values: &[E], inverses: &mut [E]) -> Residue<M>;
    fn sqrt(a: &Residue<M>) -> (Residue<M>, Mask);
    fn reduce(int: &IntFor<M>) -> Residue<M>;
    fn to_plain(a: &Residue<M>) -> Plain<M>;
}

pub trait PointOps<P, A, S>: Curve {
    fn double(p: &Point<Self>) -> Point<Self>;
    fn add_points(p: &Point<Self>, q: &Point<Self>) -> Point<Self>;
    fn add_affine(p: &Point<Self>, q: &Normalized<Self>) -> Point<Self>;
    fn equals(p: &Point<Self>, q: &Point<Self>) -> Mask;
    /// Requires slices of one length.
    fn normalize(points: &[P], affine: &mut [A]);

    fn is_on_curve(p: &Affine<Residue<Base<Self>>>) -> Mask;
    fn decompress(x: &Residue<Base<Self>>, odd: Mask) -> (Residue<Base<Self>>, Mask);
    fn map_to_curve(u: &Residue<Base<Self>>) -> Point<Self>;

    fn mul_generator(k: &MontgomeryScalar<Self>) -> Point<Self>;
    fn mul_generator_vartime(k: &MontgomeryScalar<Self>) -> Point<Self>;
    fn mul_point(p: &Point<Self>, k: &MontgomeryScalar<Self>) -> Point<Self>;
    fn mul_point_vartime(p: &Point<Self>, k: &MontgomeryScalar<Self>) -> Point<Self>;
    /// g·G + k·P.
    fn add_generator_multiple_vartime(
        g: &MontgomeryScalar<Self>,
        p: &Point<Self>,
        k: &MontgomeryScalar<Self>,
    ) -> Point<Self>;
    /// Linear combinations of any length.
    fn sum(terms: &[(P, S)]) -> Point<Self>;
    fn sum_vartime(terms: &[(P, S)]) -> Point<Self>;
}

/// Those that take `out` require a place in it for each input.
#[cfg(feature = "alloc")]
pub trait BatchOps<A, S>: Curve {
    fn mul_generator_each(scalars: &[S], out: &mut [A]);
    /// Requires points other than the identity.
    fn mul_each(products: &[(S, A)], out: &mut [A]);
    /// Whether an equation holds for a point, which must not be the identity.
    #[cfg_attr(not(feature = "keys"), allow(dead_code))]
    fn check_vartime(equation: &Equation<Self>, point: &A) -> bool;
    /// Whether each equation holds for its point, which must not be the identity.
    fn check_each_vartime(equations: &[(Equation<Self>, A)], out: &mut [bool]);

    /// Requires a point other than the identity.
    fn prepare(point: &Point<Self>) -> prepared::Prepared<Self>;
    fn check_prepared_vartime(equation: &Equation<Self>, point: &prepared::Prepared<Self>) -> bool;
}

/// ECDSA's verification equation for a key P: g·G + k·P is not the identity, and its x is r mod n.
#[cfg(feature = "alloc")]
pub struct Equation<C: Curve> {
    pub g: MontgomeryScalar<C>,
    pub k: MontgomeryScalar<C>,
    pub r: MontgomeryScalar<C>,
}
