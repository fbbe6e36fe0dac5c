//! Signing many messages with one key.

use super::nonce::Nonces;
use super::{affine_points, digest, in_chunks};
use crate::{Element, NistCurve, Scalar};
use alloc::{vec, vec::Vec};
use ecdsa::hazmat::sign_prehashed_rfc6979;
use ecdsa::{Error, Signature, SigningKey};
use elliptic_curve::ops::BatchInvert;
use sha2::Digest;
use zeroize::Zeroizing;

/// The deterministic signature of each message, with the curve's own hash, in constant time.
#[must_use]
#[allow(clippy::missing_panics_doc, reason = "no curve's hash is too short")]
pub fn sign<C: NistCurve>(key: &SigningKey<C>, messages: &[&[u8]]) -> Vec<Signature<C>> {
    let one = Scalar::<C>::ONE.to_bytes();
    let blank = Signature::from_scalars(one, one).expect("1 is in range");
    let nonces = Nonces::new(key.as_nonzero_scalar());
    in_chunks(
        messages,
        || blank,
        |messages, signatures| {
            let digests: Vec<_> = messages.iter().map(C::Digest::digest).collect();
            sign_digests(
                key,
                &digests,
                |z| nonces.first(z),
                |i, signature| signatures[i] = signature,
            );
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
    let nonces = Nonces::new(key.as_nonzero_scalar());
    in_chunks(
        digests,
        || Err(Error::new()),
        |digests, signatures| {
            sign_digests(
                key,
                digests,
                |z| nonces.first(z),
                |i, signature| signatures[i] = Ok(signature),
            );
        },
    )
}

/// Calls `output(index, signature)` for each digest that is long enough.
fn sign_digests<C: NistCurve>(
    key: &SigningKey<C>,
    digests: &[impl AsRef<[u8]>],
    first_nonce: impl Fn(&Scalar<C>) -> Scalar<C>,
    mut output: impl FnMut(usize, Signature<C>),
) {
    let secret = key.as_nonzero_scalar();
    let scalar =
        |(i, digest): (usize, _)| Some((i, digest::of_prehash::<C>(AsRef::as_ref(digest)).ok()?));
    let accepted: Vec<_> = digests.iter().enumerate().filter_map(scalar).collect();

    let mut nonces = Zeroizing::new(
        accepted
            .iter()
            .map(|(_, z)| first_nonce(z))
            .collect::<Vec<_>>(),
    );
    let points = affine_points(&nonces, C::mul_generator_each);
    let mut scratch = Zeroizing::new(vec![Scalar::<C>::ZERO; nonces.len()]);
    Scalar::<C>::batch_invert_in_place(&mut nonces, &mut scratch);

    for (((i, z), point), inverse) in accepted.iter().zip(points.iter()).zip(nonces.iter()) {
        let r = Scalar::<C>::from_int(Element(point.0.xy.x).to_plain().limbs()).0;
        let s = inverse * (z + r * **secret);
        // A refused candidate, about one in 2³² on P-256, makes r zero. The single call goes on to
        // the next.
        let signature = Signature::from_scalars(r, s).unwrap_or_else(|_| {
            sign_prehashed_rfc6979::<C, C::Digest>(secret, digests[*i].as_ref(), &[]).0
        });
        output(*i, signature);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::p256::{NistP256, Scalar};
    use ecdsa::signature::hazmat::PrehashSigner;

    #[test]
    fn a_refused_nonce_gets_the_next_and_spoils_no_other() {
        let key = SigningKey::<NistP256>::from_slice(&[7; 32]).unwrap();
        let nonces = Nonces::new(key.as_nonzero_scalar());
        let digests: Vec<_> = (0..9).map(|byte| [byte; 32]).collect();
        let expected: Vec<Signature<_>> = digests
            .iter()
            .map(|z| key.sign_prehash(z).unwrap())
            .collect();
        for refused in &digests {
            let first_nonce = |z: &Scalar| match z.to_bytes() == *refused {
                true => Scalar::ZERO,
                false => nonces.first(z),
            };
            let mut signatures = Vec::new();
            sign_digests(&key, &digests, first_nonce, |_, signature| {
                signatures.push(signature)
            });
            assert_eq!(signatures, expected);
        }
    }

    /// The single call would hide a wrong candidate that was out of range.
    #[test]
    fn the_first_candidate_is_used() {
        fn check<C: NistCurve>() {
            let secret = crate::Scalar::<C>::from_u64(7);
            assert_ne!(
                Nonces::<C>::new(&secret).first(&secret),
                crate::Scalar::<C>::ZERO
            );
        }
        check::<NistP256>();
        check::<crate::p384::NistP384>();
        check::<crate::p521::NistP521>();
    }
}
