//! Batch verification under keys of mixed curves: each curve's items go through its typed batch.

use super::{Curve, Error, Hash, PreparedPublicKey, PublicKey, Result, Signature, TypedCurve};
use crate::NistCurve;
use crate::batch::verification::{BatchKey, Input, Item};
use crate::ecdsa::PreparedVerifyingKey;
use alloc::vec::Vec;
use core::borrow::Borrow;
use ecdsa::VerifyingKey;

/// `$as_typed` gives a key as a `$typed<C>`, or None if it is not on the curve `C`.
macro_rules! batch_key {
    ($type:ident, $typed:ident, $as_typed:expr) => {
        impl BatchKey for $type {
            type Signature = Signature;
            type Error = Error;

            fn refusal() -> Error {
                Error::WrongSignature(Hash::Sha256)
            }

            fn verify_chunk(items: &[Item<'_, Self>], input: Input, verdicts: &mut [Result<()>]) {
                for curve in Curve::ALL {
                    with_curve!(curve, C => {
                        verify_on::<C, $typed<C>, _, _>(items, input, verdicts, $as_typed)
                    });
                }
            }
        }
    };
}

batch_key!(PublicKey, VerifyingKey, |key| C::as_public(key)
    .map(VerifyingKey::from));
batch_key!(PreparedPublicKey, PreparedVerifyingKey, C::as_prepared);

/// Gives a verdict on each item whose key `as_typed` finds to be on the curve `C`.
fn verify_on<'a, C, Typed, Found, K>(
    items: &[(&'a K, &[u8], &Signature)],
    input: Input,
    verdicts: &mut [Result<()>],
    as_typed: impl Fn(&'a K) -> Option<Found>,
) where
    C: NistCurve,
    Typed: BatchKey<Signature = ecdsa::Signature<C>>,
    Found: Borrow<Typed>,
{
    let (mut places, mut typed) = (Vec::new(), Vec::new());
    for (verdict, &(key, bytes, signature)) in verdicts.iter_mut().zip(items) {
        let Some(key) = as_typed(key) else { continue };
        match ecdsa::Signature::<C>::try_from(signature) {
            Ok(signature) => {
                places.push(verdict);
                typed.push((key, bytes, signature));
            }
            Err(mismatch) => *verdict = Err(mismatch),
        }
    }
    let items: Vec<_> = (typed.iter())
        .map(|(key, bytes, signature)| (key.borrow(), *bytes, signature))
        .collect();
    let mut found: Vec<_> = items.iter().map(|_| Err(Typed::refusal())).collect();
    Typed::verify_chunk(&items, input, &mut found);
    let wrong = Error::WrongSignature(Curve::of::<C>().default_hash());
    for (place, verdict) in places.into_iter().zip(found) {
        *place = verdict.map_err(|_| wrong);
    }
}
