//! Many operations in one call, on any of the curves.
//!
//! Results come in the order of the inputs, and equal those of the single calls byte for byte. A
//! batch shares its inversions and, with AVX2 or AVX-512 IFMA, runs an item in each lane. It may
//! have any length, and needs the same working memory however long it is. With the `rayon` feature,
//! a long batch is spread over rayon's current thread pool.
//!
#![cfg_attr(all(feature = "ecdsa", feature = "getrandom"), doc = "```")]
#![cfg_attr(not(all(feature = "ecdsa", feature = "getrandom")), doc = "```ignore")]
//! use tautochrone::batch;
//! use tautochrone::p256::{ecdsa::SigningKey, elliptic_curve::Generate};
//!
//! let key = SigningKey::generate();
//! let signatures = batch::sign(&key, &[b"first", b"second"]);
//!
//! let verdicts = batch::verify(&[
//!     (key.verifying_key(), b"first", &signatures[0]),
//!     (key.verifying_key(), b"forged", &signatures[1]),
//! ]);
//! assert!(verdicts[0].is_ok() && verdicts[1].is_err());
//! ```

#[cfg(feature = "ecdsa")]
mod signing;
#[cfg(feature = "ecdsa")]
pub(crate) mod verification;

#[cfg(feature = "ecdsa")]
pub use {
    crate::ecdsa::PreparedVerifyingKey,
    signing::{sign, sign_each, sign_each_prehash, sign_prehash},
    verification::{BatchKey, verify, verify_each, verify_each_prehash, verify_prehash},
};

use crate::ops::scrub::{self, scrubbed};
use crate::{AffinePoint, NistCurve};
use alloc::{vec, vec::Vec};
#[cfg(feature = "ecdh")]
use elliptic_curve::{FieldBytes, ecdh::SharedSecret, point::AffineCoordinates};
use elliptic_curve::{NonZeroScalar, PublicKey};
use zeroize::Zeroizing;

/// Items that share an inversion, and a thread's unit of work.
const CHUNK: usize = 128;

/// The public key of each secret, in constant time.
#[must_use]
#[allow(clippy::missing_panics_doc, reason = "the group has prime order")]
pub fn public_keys<C: NistCurve>(secrets: &[NonZeroScalar<C>]) -> Vec<PublicKey<C>> {
    let key = |point| PublicKey::from_affine(point).expect("the scalar is not zero");
    let blank = key(AffinePoint::GENERATOR);
    in_chunks(
        secrets,
        || blank,
        |secrets, keys| {
            scrubbed::<C, scrub::FixedBaseBatch, _>(|| {
                let scalars =
                    Zeroizing::new(secrets.iter().map(|secret| **secret).collect::<Vec<_>>());
                let points = affine_points(&scalars, C::mul_generator_each);
                for (out, point) in keys.iter_mut().zip(points.iter()) {
                    *out = key(*point);
                }
            })
        },
    )
}

/// The shared secret of each pair, in constant time.
#[cfg(feature = "ecdh")]
#[must_use]
pub fn diffie_hellman<C: NistCurve>(
    pairs: &[(&NonZeroScalar<C>, &PublicKey<C>)],
) -> Vec<SharedSecret<C>> {
    let blank = || FieldBytes::<C>::default().into();
    in_chunks(pairs, blank, |pairs, secrets| {
        scrubbed::<C, scrub::VariableBaseBatch, _>(|| {
            let products = pairs
                .iter()
                .map(|(secret, peer)| (***secret, *peer.as_affine()));
            let points = affine_points(&Zeroizing::new(products.collect::<Vec<_>>()), C::mul_each);
            for (out, point) in secrets.iter_mut().zip(points.iter()) {
                *out = point.x().into();
            }
        })
    })
}

/// The point that `multiply` computes for each input, in a buffer that is wiped when dropped.
fn affine_points<C: NistCurve, T>(
    inputs: &[T],
    multiply: fn(&[T], &mut [AffinePoint<C>]),
) -> Zeroizing<Vec<AffinePoint<C>>> {
    let mut affine = Zeroizing::new(vec![AffinePoint::IDENTITY; inputs.len()]);
    multiply(inputs, &mut affine);
    affine
}

/// Makes `blank` results, and calls `work` on each chunk of the inputs to overwrite them. Results are
/// written in place, so a secret one leaves no copy behind.
fn in_chunks<T: Sync, R: Send>(
    inputs: &[T],
    blank: impl FnMut() -> R,
    work: impl Fn(&[T], &mut [R]) + Sync,
) -> Vec<R> {
    let mut results: Vec<R> = core::iter::repeat_with(blank).take(inputs.len()).collect();
    #[cfg(feature = "rayon")]
    if inputs.len() > CHUNK {
        use rayon::prelude::*;
        let chunks = inputs.par_chunks(CHUNK).zip(results.par_chunks_mut(CHUNK));
        chunks.for_each(|(inputs, results)| work(inputs, results));
        return results;
    }
    for (inputs, results) in inputs.chunks(CHUNK).zip(results.chunks_mut(CHUNK)) {
        work(inputs, results);
    }
    results
}

/// Runs `work` on the inputs that are `Some`, and stores its results in their places.
#[cfg(feature = "ecdsa")]
fn overwrite<T, R>(
    results: &mut [R],
    inputs: impl Iterator<Item = Option<T>>,
    work: impl FnOnce(&[T]) -> Vec<R>,
) {
    let present = results.iter_mut().zip(inputs);
    let (places, inputs): (Vec<_>, Vec<_>) = present
        .filter_map(|(place, input)| Some((place, input?)))
        .unzip();
    if !inputs.is_empty() {
        for (place, result) in places.into_iter().zip(work(&inputs)) {
            *place = result;
        }
    }
}
