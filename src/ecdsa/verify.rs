//! Verification: FIPS 186-5, section 6.4.2. The sum's x is compared with r as a fraction, which
//! saves the inversion that would make it affine.

use super::PreparedVerifyingKey;
use crate::ops::{Equation, FieldOps};
use crate::point::Order;
use crate::{AffinePoint, Element, NistCurve, Scalar};
use alloc::{vec, vec::Vec};
use ecdsa::{Error, Signature};

/// A key, a digest, and a signature.
pub type Item<'a, K, C> = (&'a K, Scalar<C>, &'a Signature<C>);

/// Requires a key other than the identity.
#[cfg(feature = "keys")]
pub fn verify_vartime<C: NistCurve>(
    (key, z, signature): Item<'_, AffinePoint<C>, C>,
) -> Result<(), Error> {
    verdict(C::check_vartime(&equation(&z, signature), key))
}

/// The verdict on each item, with the inversions shared. Requires keys other than the identity.
pub fn verify_each_vartime<C: NistCurve>(
    items: &[Item<'_, AffinePoint<C>, C>],
) -> Vec<Result<(), Error>> {
    let equations: Vec<_> = equations(items)
        .map(|(equation, key)| (equation, *key))
        .collect();
    let mut holds = vec![false; items.len()];
    C::check_each_vartime(&equations, &mut holds);
    holds.into_iter().map(verdict).collect()
}

/// The same for keys that have tables.
pub fn verify_each_prepared_vartime<C: NistCurve>(
    items: &[Item<'_, PreparedVerifyingKey<C>, C>],
) -> Vec<Result<(), Error>> {
    let check = |(equation, key)| PreparedVerifyingKey::check_vartime(key, &equation);
    equations(items).map(check).map(verdict).collect()
}

/// Each item's equation and key, for one inversion in all.
fn equations<'a, K, C: NistCurve>(
    items: &[Item<'a, K, C>],
) -> impl Iterator<Item = (Equation<C>, &'a K)> {
    let s: Vec<_> = items.iter().map(|item| *item.2.s()).collect();
    let mut inverses = vec![Scalar::<C>::ZERO; items.len()];
    <C as FieldOps<Order<C>, _>>::invert_each(&s, &mut inverses);
    let with_inverses = items.iter().zip(inverses);
    with_inverses
        .map(|((key, z, signature), inverse)| (equation_given(z, signature, &inverse), *key))
}

/// The equation that a signature on the digest `z` must satisfy.
pub(super) fn equation<C: NistCurve>(z: &Scalar<C>, signature: &Signature<C>) -> Equation<C> {
    let inverse = <C as FieldOps<Order<C>, _>>::invert(&signature.s().0);
    equation_given(z, signature, &Element(inverse))
}

/// The same, given the inverse of its s.
fn equation_given<C: NistCurve>(
    z: &Scalar<C>,
    signature: &Signature<C>,
    inverse: &Scalar<C>,
) -> Equation<C> {
    let r = *signature.r();
    Equation {
        g: (z * inverse).0,
        k: (r * inverse).0,
        r: r.0,
    }
}

pub(super) fn verdict(holds: bool) -> Result<(), Error> {
    holds.ok_or_else(Error::new)
}
