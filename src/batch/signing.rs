//! Signing many messages with one key.

use super::{in_chunks, overwrite};
use crate::ecdsa::{digest, sign::Signer};
use crate::ops::scrub::{FixedBaseBatch, scrubbed};
use crate::{NistCurve, Scalar};
use alloc::vec::Vec;
use ecdsa::{Error, Signature, SigningKey};

/// The deterministic signature of each message, with the curve's own hash, in constant time.
#[must_use]
pub fn sign<C: NistCurve>(key: &SigningKey<C>, messages: &[&[u8]]) -> Vec<Signature<C>> {
    sign_each(key, messages)
}

/// As [`sign`], for messages of any type, such as `String` or `Vec<u8>`.
#[must_use]
#[allow(clippy::missing_panics_doc, reason = "1 is in range")]
pub fn sign_each<C: NistCurve>(
    key: &SigningKey<C>,
    messages: &[impl AsRef<[u8]> + Sync],
) -> Vec<Signature<C>> {
    let one = Scalar::<C>::ONE.to_bytes();
    let blank = Signature::from_scalars(one, one).expect("1 is in range");
    in_chunks(
        messages,
        || blank,
        |messages, signatures| {
            let digests = messages
                .iter()
                .map(|it| digest::of_message::<C>(it.as_ref()));
            signatures.copy_from_slice(&sign_scalars(key, &digests.collect::<Vec<_>>()));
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
    sign_each_prehash(key, digests)
}

/// As [`sign_prehash`], for digests of any type.
#[must_use]
pub fn sign_each_prehash<C: NistCurve>(
    key: &SigningKey<C>,
    digests: &[impl AsRef<[u8]> + Sync],
) -> Vec<Result<Signature<C>, Error>> {
    in_chunks(
        digests,
        || Err(Error::new()),
        |digests, results| {
            let accepted = digests
                .iter()
                .map(|it| digest::of_prehash::<C>(it.as_ref()).ok());
            overwrite(results, accepted, |digests| {
                sign_scalars(key, digests).into_iter().map(Ok).collect()
            });
        },
    )
}

fn sign_scalars<C: NistCurve>(key: &SigningKey<C>, digests: &[Scalar<C>]) -> Vec<Signature<C>> {
    scrubbed::<C, FixedBaseBatch, _>(|| {
        Signer::<C, C::Digest>::new(key.as_nonzero_scalar()).sign_each(digests)
    })
}
