//! Verifying many signatures, under keys of any kind.

use super::{in_chunks, overwrite};
use crate::ecdsa::verify::{verify_each_prepared_vartime, verify_each_vartime};
use crate::ecdsa::{PreparedVerifyingKey, digest};
use crate::{NistCurve, Scalar};
use alloc::vec::Vec;
use core::borrow::Borrow;
use ecdsa::{Error, Signature, VerifyingKey};

/// Verifies each signature of a message, with the curve's own hash.
///
/// Each verdict is exact: items share arithmetic, but nothing is sampled or combined, and a bad item
/// costs what a good one does. The time depends on the inputs, which are public.
#[must_use]
pub fn verify<C: NistCurve>(
    items: &[(&VerifyingKey<C>, &[u8], &Signature<C>)],
) -> Vec<Result<(), Error>> {
    verify_each(items)
}

/// As [`verify`], for any [`BatchKey`], and for messages and signatures that are owned or borrowed.
#[must_use]
pub fn verify_each<K: BatchKey>(
    items: &[(
        &K,
        impl AsRef<[u8]> + Sync,
        impl Borrow<K::Signature> + Sync,
    )],
) -> Vec<Result<(), K::Error>> {
    verdicts(items, Input::Message)
}

/// As [`verify`], from digests. A digest under 20 bytes gets an error.
///
/// Prefer [`verify`]: a signature on a digest that the sender chose proves nothing.
#[must_use]
pub fn verify_prehash<C: NistCurve>(
    items: &[(&VerifyingKey<C>, &[u8], &Signature<C>)],
) -> Vec<Result<(), Error>> {
    verify_each_prehash(items)
}

/// As [`verify_each`], from digests, for typed keys. See [`verify_prehash`].
#[must_use]
pub fn verify_each_prehash<K: BatchKey<Error = Error>>(
    items: &[(
        &K,
        impl AsRef<[u8]> + Sync,
        impl Borrow<K::Signature> + Sync,
    )],
) -> Vec<Result<(), Error>> {
    verdicts(items, Input::Digest)
}

fn verdicts<K: BatchKey>(
    items: &[(
        &K,
        impl AsRef<[u8]> + Sync,
        impl Borrow<K::Signature> + Sync,
    )],
    input: Input,
) -> Vec<Result<(), K::Error>> {
    in_chunks(
        items,
        || Err(K::refusal()),
        |items, verdicts| {
            let items = items
                .iter()
                .map(|(key, bytes, signature)| (*key, bytes.as_ref(), signature.borrow()));
            K::verify_chunk(&items.collect::<Vec<_>>(), input, verdicts);
        },
    )
}

/// What an item's bytes are. Other crates cannot name it, which seals [`BatchKey`].
#[derive(Clone, Copy)]
pub enum Input {
    Message,
    Digest,
}

impl Input {
    fn to_scalar<C: NistCurve>(self, bytes: &[u8]) -> Option<Scalar<C>> {
        match self {
            Self::Message => Some(digest::of_message::<C>(bytes)),
            Self::Digest => digest::of_prehash::<C>(bytes).ok(),
        }
    }
}

pub type Item<'a, K> = (&'a K, &'a [u8], &'a <K as BatchKey>::Signature);

/// A key that [`verify_each`] takes: typed or from `keys`, and prepared or not.
///
/// The keys of `keys` may be on different curves. Other crates cannot implement this.
pub trait BatchKey: Sync {
    /// The signature that it verifies.
    type Signature;
    /// The error of its single calls.
    type Error: Send;

    /// The verdict on an item until it has been checked.
    #[doc(hidden)]
    fn refusal() -> Self::Error;

    #[doc(hidden)]
    fn verify_chunk(
        items: &[Item<'_, Self>],
        input: Input,
        verdicts: &mut [Result<(), Self::Error>],
    );
}

macro_rules! batch_key {
    ($type:ident, $operand:path, $verify:ident) => {
        impl<C: NistCurve> BatchKey for $type<C> {
            type Signature = Signature<C>;
            type Error = Error;

            fn refusal() -> Error {
                Error::new()
            }

            fn verify_chunk(
                items: &[Item<'_, Self>],
                input: Input,
                verdicts: &mut [Result<(), Error>],
            ) {
                let accepted = items.iter().map(|&(key, bytes, signature)| {
                    Some(($operand(key), input.to_scalar::<C>(bytes)?, signature))
                });
                overwrite(verdicts, accepted, $verify::<C>);
            }
        }
    };
}

batch_key!(VerifyingKey, VerifyingKey::as_affine, verify_each_vartime);
batch_key!(
    PreparedVerifyingKey,
    core::convert::identity,
    verify_each_prepared_vartime
);
