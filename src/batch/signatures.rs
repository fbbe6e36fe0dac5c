//! Signing many messages with one key, and verifying many signatures.

use super::in_chunks;
use crate::ecdsa::verify::verify_each_vartime;
use crate::ecdsa::{Signer, digest};
use crate::ops::scrub::{FixedBaseBatch, scrubbed};
use crate::{NistCurve, Scalar};
use alloc::vec::Vec;
use ecdsa::{Error, Signature, SigningKey, VerifyingKey};

/// The deterministic signature of each message, with the curve's own hash, in constant time.
#[must_use]
#[allow(clippy::missing_panics_doc, reason = "1 is in range")]
pub fn sign<C: NistCurve>(key: &SigningKey<C>, messages: &[&[u8]]) -> Vec<Signature<C>> {
    let one = Scalar::<C>::ONE.to_bytes();
    let blank = Signature::from_scalars(one, one).expect("1 is in range");
    in_chunks(
        messages,
        || blank,
        |messages, signatures| {
            let digests = messages.iter().copied().map(digest::of_message::<C>);
            signatures.copy_from_slice(&sign_each(key, &digests.collect::<Vec<_>>()));
        },
    )
}

/// As [`sign`], from digests. A digest under 20 bytes gets an error.
///
/// Prefer [`sign`]: a digest that another party chose can stand for a message that you never saw.
#[must_use]
pub fn sign_prehash<C: NistCurve>(
    key: &SigningKey<C>,
    digests: &[&[u8]],
) -> Vec<Result<Signature<C>, Error>> {
    with_accepted(
        digests,
        |digest| digest::of_prehash::<C>(digest),
        |digests| sign_each(key, digests).into_iter().map(Ok).collect(),
    )
}

fn sign_each<C: NistCurve>(key: &SigningKey<C>, digests: &[Scalar<C>]) -> Vec<Signature<C>> {
    scrubbed::<C, FixedBaseBatch, _>(|| {
        Signer::<C, C::Digest>::new(key.as_nonzero_scalar()).sign_each(digests)
    })
}

/// Verifies each signature of a message, with the curve's own hash.
///
/// Each verdict is exact: items share arithmetic, but nothing is sampled or combined, and a bad item
/// costs what a good one does. The time depends on the inputs, which are public.
#[must_use]
pub fn verify<C: NistCurve>(
    items: &[(&VerifyingKey<C>, &[u8], &Signature<C>)],
) -> Vec<Result<(), Error>> {
    verify_vartime(items, |message| Ok(digest::of_message::<C>(message)))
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
    items: &[(&VerifyingKey<C>, &[u8], &Signature<C>)],
    digest: fn(&[u8]) -> Result<Scalar<C>, Error>,
) -> Vec<Result<(), Error>> {
    with_accepted(
        items,
        |&(key, message, signature)| Ok((key.as_affine(), digest(message)?, signature)),
        verify_each_vartime::<C>,
    )
}

/// Has `work` give a result for each input that `accept` takes. The others get an error.
fn with_accepted<T: Sync, A, R: Send>(
    inputs: &[T],
    accept: impl Fn(&T) -> Result<A, Error> + Sync,
    work: impl Fn(&[A]) -> Vec<Result<R, Error>> + Sync,
) -> Vec<Result<R, Error>> {
    in_chunks(
        inputs,
        || Err(Error::new()),
        |inputs, results| {
            let (places, accepted): (Vec<_>, Vec<_>) = (results.iter_mut().zip(inputs))
                .filter_map(|(place, input)| Some((place, accept(input).ok()?)))
                .unzip();
            for (place, result) in places.into_iter().zip(work(&accepted)) {
                *place = result;
            }
        },
    )
}
