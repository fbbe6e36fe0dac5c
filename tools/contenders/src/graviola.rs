//! graviola, which has no P-521 and needs a recent CPU.

use graviola::hashing::{Sha256, Sha384};
use graviola::key_agreement::{p256, p384};
use graviola::signing::ecdsa::{P256, P384, SigningKey, VerifyingKey};

use crate::job::{Call, Contender, Curve, Input};

pub fn contender(curve: Curve) -> Option<Box<dyn Contender>> {
    match curve {
        _ if !graviola::util::is_cpu_supported() => None,
        Curve::P256 => Some(Box::new(P256)),
        Curve::P384 => Some(Box::new(P384)),
        Curve::P521 => None,
    }
}

/// A macro, because no public trait joins graviola's two key agreement modules.
macro_rules! impl_contender {
    ($curve:ty, $keys:ident, $hash:ty) => {
        impl Contender for $curve {
            fn keygen(&self) -> Call<'_> {
                Box::new(|output| {
                    let secret = $keys::PrivateKey::new_random().unwrap();
                    output.extend_from_slice(&secret.public_key_uncompressed());
                })
            }

            fn ecdh<'a>(&'a self, peer: &'a [u8]) -> (Vec<u8>, Call<'a>) {
                let secret = $keys::StaticPrivateKey::new_random().unwrap();
                let public = secret.public_key_uncompressed().to_vec();
                let call = move |output: &mut Vec<u8>| {
                    let peer = $keys::PublicKey::from_x962_uncompressed(peer).unwrap();
                    output.extend_from_slice(&secret.diffie_hellman(&peer).unwrap().0);
                };
                (public, Box::new(call))
            }

            fn sign<'a>(&'a self, input: &'a Input) -> Call<'a> {
                let private_key = $keys::StaticPrivateKey::from_bytes(&input.secret).unwrap();
                let key = SigningKey::<Self> { private_key };
                Box::new(move |output| {
                    output.resize(input.signature.len(), 0);
                    key.sign::<$hash>(&[&input.message], output).unwrap();
                })
            }

            fn verify<'a>(&'a self, input: &'a Input) -> Call<'a> {
                Box::new(|output| {
                    let key = VerifyingKey::<Self>::from_x962_uncompressed(&input.public).unwrap();
                    let verdict = key.verify::<$hash>(&[&input.message], &input.signature);
                    output.push(verdict.is_ok().into());
                })
            }
        }
    };
}

impl_contender!(P256, p256, Sha256);
impl_contender!(P384, p384, Sha384);
