//! tautochrone's typed keys and RustCrypto, which share an interface and so run the same calls.

use std::marker::PhantomData;

use ecdsa::signature::{Signer, Verifier};
use ecdsa::{DigestAlgorithm, EcdsaCurve, Signature, SigningKey, VerifyingKey};
use tautochrone::elliptic_curve::sec1::{FromSec1Point, ModulusSize, ToSec1Point};
use tautochrone::elliptic_curve::{CurveArithmetic, Generate, PublicKey, SecretKey};

use crate::job::{Call, Contender, Curve, Input};

struct Generic<C>(PhantomData<C>);

#[cfg(feature = "rustcrypto")]
pub fn rustcrypto(curve: Curve) -> Box<dyn Contender> {
    match curve {
        Curve::P256 => Box::new(Generic(PhantomData::<p256::NistP256>)),
        Curve::P384 => Box::new(Generic(PhantomData::<p384::NistP384>)),
        Curve::P521 => Box::new(Generic(PhantomData::<p521::NistP521>)),
    }
}

pub fn tautochrone(curve: Curve) -> Box<dyn Contender> {
    match curve {
        Curve::P256 => Box::new(Generic(PhantomData::<tautochrone::p256::NistP256>)),
        Curve::P384 => Box::new(Generic(PhantomData::<tautochrone::p384::NistP384>)),
        Curve::P521 => Box::new(Generic(PhantomData::<tautochrone::p521::NistP521>)),
    }
}

impl<C> Contender for Generic<C>
where
    C: EcdsaCurve + CurveArithmetic + DigestAlgorithm,
    C::AffinePoint: FromSec1Point<C> + ToSec1Point<C>,
    C::FieldBytesSize: ModulusSize,
{
    fn keygen(&self) -> Call<'_> {
        Box::new(|output| {
            let public = SecretKey::<C>::generate().public_key();
            output.extend_from_slice(public.to_sec1_point(false).as_bytes());
        })
    }

    fn ecdh<'a>(&'a self, peer: &'a [u8]) -> (Vec<u8>, Call<'a>) {
        let secret = SecretKey::<C>::generate();
        let public = secret.public_key().to_sec1_point(false).as_bytes().to_vec();
        let call = move |output: &mut Vec<u8>| {
            let peer = PublicKey::from_sec1_bytes(peer).unwrap();
            output.extend_from_slice(secret.diffie_hellman(&peer).raw_secret_bytes());
        };
        (public, Box::new(call))
    }

    fn sign<'a>(&'a self, input: &'a Input) -> Call<'a> {
        let key = SigningKey::<C>::from_slice(&input.secret).unwrap();
        Box::new(move |output| {
            let signature: Signature<C> = key.sign(&input.message);
            output.extend_from_slice(&signature.to_bytes());
        })
    }

    fn verify<'a>(&'a self, input: &'a Input) -> Call<'a> {
        Box::new(|output| {
            let key = VerifyingKey::<C>::from_sec1_bytes(&input.public).unwrap();
            let signature = Signature::<C>::from_slice(&input.signature).unwrap();
            output.push(key.verify(&input.message, &signature).is_ok().into());
        })
    }
}
