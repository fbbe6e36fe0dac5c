//! The batch operations, and the single ones that they must agree with.

use ecdsa::signature::{Signer, Verifier};
use ecdsa::{DigestAlgorithm, EcdsaCurve, Signature, SigningKey, VerifyingKey};
use tautochrone::elliptic_curve::ecdh::{self, SharedSecret};
use tautochrone::elliptic_curve::{CurveArithmetic, NonZeroScalar, PublicKey};
use tautochrone::{NistCurve, batch};

pub trait Curve: EcdsaCurve + CurveArithmetic + DigestAlgorithm {}

impl<C: EcdsaCurve + CurveArithmetic + DigestAlgorithm> Curve for C {}

type Signed<'a, C> = (&'a VerifyingKey<C>, &'a [u8], &'a Signature<C>);

/// The provided methods take one item at a time.
pub trait Batches<C: Curve> {
    fn public_keys(secrets: &[NonZeroScalar<C>]) -> Vec<PublicKey<C>> {
        secrets.iter().map(PublicKey::from_secret_scalar).collect()
    }

    fn diffie_hellman(pairs: &[(&NonZeroScalar<C>, &PublicKey<C>)]) -> Vec<SharedSecret<C>> {
        let pairs = pairs.iter();
        pairs
            .map(|&(secret, peer)| ecdh::diffie_hellman(secret, peer.as_affine()))
            .collect()
    }

    fn sign(key: &SigningKey<C>, messages: &[&[u8]]) -> Vec<Signature<C>> {
        messages.iter().map(|message| key.sign(message)).collect()
    }

    fn verify(items: &[Signed<C>]) -> Vec<ecdsa::Result<()>> {
        let items = items.iter();
        items
            .map(|&(key, message, signature)| key.verify(message, signature))
            .collect()
    }

    fn prepare(key: &VerifyingKey<C>) -> Box<dyn Verifier<Signature<C>>> {
        Box::new(*key)
    }
}

pub struct Singly;

impl<C: Curve> Batches<C> for Singly {}

pub struct Batched;

impl<C: Curve + NistCurve> Batches<C> for Batched {
    fn public_keys(secrets: &[NonZeroScalar<C>]) -> Vec<PublicKey<C>> {
        batch::public_keys(secrets)
    }

    fn diffie_hellman(pairs: &[(&NonZeroScalar<C>, &PublicKey<C>)]) -> Vec<SharedSecret<C>> {
        batch::diffie_hellman(pairs)
    }

    fn sign(key: &SigningKey<C>, messages: &[&[u8]]) -> Vec<Signature<C>> {
        batch::sign(key, messages)
    }

    fn verify(items: &[Signed<C>]) -> Vec<ecdsa::Result<()>> {
        batch::verify(items)
    }

    fn prepare(key: &VerifyingKey<C>) -> Box<dyn Verifier<Signature<C>>> {
        Box::new(batch::PreparedVerifyingKey::new(key))
    }
}
