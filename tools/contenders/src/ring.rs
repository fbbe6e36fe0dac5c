//! ring, which has no P-521.

use ring::agreement::{self, EphemeralPrivateKey};
use ring::rand::SystemRandom;
use ring::signature::{self, EcdsaKeyPair, EcdsaSigningAlgorithm, EcdsaVerificationAlgorithm};

use crate::job::{Call, Contender, Curve, Input};

struct Ring {
    agreement: &'static agreement::Algorithm,
    signing: &'static EcdsaSigningAlgorithm,
    verification: &'static EcdsaVerificationAlgorithm,
}

pub fn contender(curve: Curve) -> Option<Box<dyn Contender>> {
    Some(Box::new(match curve {
        Curve::P256 => Ring {
            agreement: &agreement::ECDH_P256,
            signing: &signature::ECDSA_P256_SHA256_FIXED_SIGNING,
            verification: &signature::ECDSA_P256_SHA256_FIXED,
        },
        Curve::P384 => Ring {
            agreement: &agreement::ECDH_P384,
            signing: &signature::ECDSA_P384_SHA384_FIXED_SIGNING,
            verification: &signature::ECDSA_P384_SHA384_FIXED,
        },
        Curve::P521 => return None,
    }))
}

impl Ring {
    fn generate(&self, encoded_public: &mut Vec<u8>) -> EphemeralPrivateKey {
        let secret = EphemeralPrivateKey::generate(self.agreement, &SystemRandom::new()).unwrap();
        encoded_public.extend_from_slice(secret.compute_public_key().unwrap().as_ref());
        secret
    }
}

impl Contender for Ring {
    fn keygen(&self) -> Call<'_> {
        Box::new(|output| {
            self.generate(output);
        })
    }

    fn ecdh<'a>(&'a self, peer: &'a [u8]) -> (Vec<u8>, Call<'a>) {
        let mut public = Vec::new();
        let mut secret = Some(self.generate(&mut public));
        let call = move |output: &mut Vec<u8>| {
            let secret = secret.take().expect("the call runs once");
            let peer = agreement::UnparsedPublicKey::new(self.agreement, peer);
            agreement::agree_ephemeral(secret, &peer, |shared| output.extend_from_slice(shared))
                .unwrap();
        };
        (public, Box::new(call))
    }

    fn sign<'a>(&'a self, input: &'a Input) -> Call<'a> {
        let rng = SystemRandom::new();
        let key = EcdsaKeyPair::from_private_key_and_public_key(
            self.signing,
            &input.secret,
            &input.public,
            &rng,
        )
        .unwrap();
        Box::new(move |output| {
            output.extend_from_slice(key.sign(&rng, &input.message).unwrap().as_ref())
        })
    }

    fn verify<'a>(&'a self, input: &'a Input) -> Call<'a> {
        Box::new(|output| {
            let key = signature::UnparsedPublicKey::new(self.verification, &input.public);
            output.push(key.verify(&input.message, &input.signature).is_ok().into());
        })
    }
}
