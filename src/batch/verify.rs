//! Verifying many signatures, each with its own verdict.

use super::{digest, in_chunks};
use crate::ops::Claim;
use crate::{NistCurve, Scalar};
use alloc::{vec, vec::Vec};
use ecdsa::{Error, Signature, VerifyingKey};
use elliptic_curve::ops::BatchInvert;

/// A key, a message or its digest, and a signature.
type Item<'a, C> = (&'a VerifyingKey<C>, &'a [u8], &'a Signature<C>);

/// Verifies each signature of a message, with the curve's own hash.
///
/// Each verdict is exact: items share arithmetic, but nothing is sampled or combined, and a bad item
/// costs what a good one does. The time depends on the inputs, which are public.
#[must_use]
pub fn verify<C: NistCurve>(
    items: &[(&VerifyingKey<C>, &[u8], &Signature<C>)],
) -> Vec<Result<(), Error>> {
    verify_vartime(items, digest::of_message::<C>)
}

/// As [`verify`], from digests. A digest under 20 bytes gets an error.
///
/// Prefer [`verify`]: a signature on a digest that the sender chose proves nothing.
#[must_use]
pub fn verify_prehash<C: NistCurve>(
    items: &[(&VerifyingKey<C>, &[u8], &Signature<C>)],
) -> Vec<Result<(), Error>> {
    verify_vartime(items, digest::of_prehash::<C>)
}

fn verify_vartime<C: NistCurve>(
    items: &[Item<'_, C>],
    digest: fn(&[u8]) -> Result<Scalar<C>, Error>,
) -> Vec<Result<(), Error>> {
    in_chunks(
        items,
        || Ok(()),
        |items, verdicts| {
            let (r, mut inverses): (Vec<_>, Vec<_>) =
                items.iter().map(|item| scalars(item.2)).unzip();
            Scalar::<C>::batch_invert_in_place(
                &mut inverses,
                &mut vec![Scalar::<C>::ZERO; items.len()],
            );

            let mut claims = Vec::with_capacity(items.len());
            for (i, (key, message, _)) in items.iter().enumerate() {
                let z = digest(message).unwrap_or_else(|error| {
                    verdicts[i] = Err(error);
                    Scalar::<C>::ZERO
                });
                claims.push((claim::<C>(&z, &r[i], &inverses[i]), *key.as_affine()));
            }
            let mut holds = vec![false; items.len()];
            C::check_each_vartime(&claims, &mut holds);

            for (verdict, holds) in verdicts.iter_mut().zip(holds) {
                if !holds {
                    *verdict = Err(Error::new());
                }
            }
        },
    )
}

/// r and s.
pub(super) fn scalars<C: NistCurve>(signature: &Signature<C>) -> (Scalar<C>, Scalar<C>) {
    let (r, s) = signature.split_scalars();
    (*r, *s)
}

/// What a signature on the digest `z` claims, given the inverse of its s.
pub(super) fn claim<C: NistCurve>(z: &Scalar<C>, r: &Scalar<C>, inverse: &Scalar<C>) -> Claim<C> {
    Claim {
        g: (z * inverse).0,
        k: (r * inverse).0,
        r: r.0,
    }
}
