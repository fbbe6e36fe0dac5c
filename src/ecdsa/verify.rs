//! Verification: FIPS 186-5, section 6.4.2. The sum's x is compared with r as a fraction, which
//! saves the inversion that would make it affine.

use crate::ops::{Claim, FieldOps};
use crate::point::Order;
use crate::{AffinePoint, Element, NistCurve, Scalar};
use alloc::{vec, vec::Vec};
use ecdsa::{Error, Signature};

/// A key other than the identity, a digest, and a signature.
pub type Item<'a, C> = (&'a AffinePoint<C>, Scalar<C>, &'a Signature<C>);

#[cfg(feature = "keys")]
pub fn verify_vartime<C: NistCurve>((key, z, signature): Item<'_, C>) -> Result<(), Error> {
    verdict(C::check_vartime(&claim(&z, signature), key))
}

/// The verdict on each item, with the inversions shared.
pub fn verify_each_vartime<C: NistCurve>(items: &[Item<'_, C>]) -> Vec<Result<(), Error>> {
    let s: Vec<_> = items.iter().map(|item| *item.2.s()).collect();
    let mut inverses = vec![Scalar::<C>::ZERO; items.len()];
    <C as FieldOps<Order<C>, _>>::invert_each(&s, &mut inverses);
    let claims = items.iter().zip(&inverses);
    let claims: Vec<_> = claims
        .map(|((key, z, signature), inverse)| (claim_given(z, signature, inverse), **key))
        .collect();
    let mut holds = vec![false; items.len()];
    C::check_each_vartime(&claims, &mut holds);
    holds.into_iter().map(verdict).collect()
}

/// What a signature on the digest `z` claims of its key.
pub(super) fn claim<C: NistCurve>(z: &Scalar<C>, signature: &Signature<C>) -> Claim<C> {
    let inverse = <C as FieldOps<Order<C>, _>>::invert(&signature.s().0);
    claim_given(z, signature, &Element(inverse))
}

/// The same, given the inverse of its s.
fn claim_given<C: NistCurve>(
    z: &Scalar<C>,
    signature: &Signature<C>,
    inverse: &Scalar<C>,
) -> Claim<C> {
    let r = *signature.r();
    Claim {
        g: (z * inverse).0,
        k: (r * inverse).0,
        r: r.0,
    }
}

pub(super) fn verdict(holds: bool) -> Result<(), Error> {
    holds.ok_or_else(Error::new)
}
