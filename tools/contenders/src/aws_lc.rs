//! aws-lc-rs.

use aws_lc_rs::agreement::{self, PrivateKey};
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{self, EcdsaKeyPair, EcdsaSigningAlgorithm, EcdsaVerificationAlgorithm};

use crate::job::{Call, Contender, Curve, Input};

pub struct AwsLc {
    pub agreement: &'static agreement::Algorithm,
    pub signing: &'static EcdsaSigningAlgorithm,
}

impl AwsLc {
    pub fn new(curve: Curve) -> Self {
        let (agreement, signing) = match curve {
            Curve::P256 => (
                &agreement::ECDH_P256,
                &signature::ECDSA_P256_SHA256_FIXED_SIGNING,
            ),
            Curve::P384 => (
                &agreement::ECDH_P384,
                &signature::ECDSA_P384_SHA384_FIXED_SIGNING,
            ),
            Curve::P521 => (
                &agreement::ECDH_P521,
                &signature::ECDSA_P521_SHA512_FIXED_SIGNING,
            ),
        };
        Self { agreement, signing }
    }
}

impl Contender for AwsLc {
    fn keygen(&self) -> Call<'_> {
        Box::new(|output| {
            let secret = PrivateKey::generate(self.agreement).unwrap();
            output.extend_from_slice(secret.compute_public_key().unwrap().as_ref());
        })
    }

    fn ecdh<'a>(&'a self, peer: &'a [u8]) -> (Vec<u8>, Call<'a>) {
        let secret = PrivateKey::generate(self.agreement).unwrap();
        let public = secret.compute_public_key().unwrap().as_ref().to_vec();
        let call = move |output: &mut Vec<u8>| {
            let peer = agreement::UnparsedPublicKey::new(self.agreement, peer);
            let keep = |shared: &[u8]| {
                output.extend_from_slice(shared);
                Ok(())
            };
            agreement::agree(&secret, peer, (), keep).unwrap();
        };
        (public, Box::new(call))
    }

    fn sign<'a>(&'a self, input: &'a Input) -> Call<'a> {
        let key = EcdsaKeyPair::from_private_key_and_public_key(
            self.signing,
            &input.secret,
            &input.public,
        )
        .unwrap();
        Box::new(move |output| {
            let signature = key.sign(&SystemRandom::new(), &input.message).unwrap();
            output.extend_from_slice(signature.as_ref());
        })
    }

    fn verify<'a>(&'a self, input: &'a Input) -> Call<'a> {
        let algorithm: &'static EcdsaVerificationAlgorithm = self.signing;
        Box::new(move |output| {
            let key = signature::UnparsedPublicKey::new(algorithm, &input.public);
            output.push(key.verify(&input.message, &input.signature).is_ok().into());
        })
    }
}
