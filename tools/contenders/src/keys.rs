//! `tautochrone::keys`, which has its own signer and verifier, and learns the curve at run time.

use tautochrone::keys::{self, PrivateKey, PublicKey, Signature};

use crate::job::{Call, Contender, Curve, Input};

pub struct Keys(keys::Curve);

impl Keys {
    pub fn new(curve: Curve) -> Self {
        Self(match curve {
            Curve::P256 => keys::Curve::P256,
            Curve::P384 => keys::Curve::P384,
            Curve::P521 => keys::Curve::P521,
        })
    }
}

impl Contender for Keys {
    fn keygen(&self) -> Call<'_> {
        Box::new(|output| {
            let public = PrivateKey::generate(self.0).unwrap().public_key();
            output.extend_from_slice(&public.to_sec1_bytes(false));
        })
    }

    fn ecdh<'a>(&'a self, peer: &'a [u8]) -> (Vec<u8>, Call<'a>) {
        let secret = PrivateKey::generate(self.0).unwrap();
        let public = secret.public_key().to_sec1_bytes(false);
        let call = move |output: &mut Vec<u8>| {
            let peer = PublicKey::from_sec1_bytes(self.0, peer).unwrap();
            output.extend_from_slice(secret.diffie_hellman(&peer).unwrap().raw_secret_bytes());
        };
        (public, Box::new(call))
    }

    fn sign<'a>(&'a self, input: &'a Input) -> Call<'a> {
        let key = PrivateKey::from_secret_bytes(self.0, &input.secret).unwrap();
        Box::new(move |output| output.extend_from_slice(key.sign(&input.message).as_raw()))
    }

    fn verify<'a>(&'a self, input: &'a Input) -> Call<'a> {
        Box::new(|output| {
            let key = PublicKey::from_sec1_bytes(self.0, &input.public).unwrap();
            let signature = Signature::from_raw(self.0, &input.signature).unwrap();
            output.push(key.verify(&input.message, &signature).is_ok().into());
        })
    }
}
