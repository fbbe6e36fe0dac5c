//! The operations that aws-lc-rs has. It also encodes the samples.

use aws_lc_rs::agreement::PrivateKey;
use aws_lc_rs::encoding::{
    AsBigEndian, AsDer, EcPrivateKeyRfc5915Der, EcPublicKeyCompressedBin, Pkcs8V1Der,
};
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{EcdsaKeyPair, EcdsaVerificationAlgorithm, ParsedPublicKey};

use super::{Operation, Sample, Turn};
use crate::race::Lap;
use contenders::aws_lc::AwsLc;
use contenders::job::{Curve, Input};

pub fn sample(curve: Curve, input: Input) -> Sample {
    let secret = PrivateKey::from_private_key(AwsLc::new(curve).agreement, &input.secret).unwrap();
    let public = secret.compute_public_key().unwrap();
    let compressed: EcPublicKeyCompressedBin = public.as_be_bytes().unwrap();
    let sec1: EcPrivateKeyRfc5915Der = secret.as_der().unwrap();
    let pkcs8: Pkcs8V1Der = secret.as_der().unwrap();
    Sample {
        input,
        compressed: compressed.as_ref().to_vec(),
        spki: public.as_der().unwrap().as_ref().to_vec(),
        sec1: sec1.as_ref().to_vec(),
        pkcs8: pkcs8.as_ref().to_vec(),
    }
}

/// An encoded point as a SubjectPublicKeyInfo in DER.
pub fn spki(curve: Curve, point: &[u8]) -> Vec<u8> {
    let verification: &'static EcdsaVerificationAlgorithm = AwsLc::new(curve).signing;
    public_bytes(&ParsedPublicKey::new(verification, point).unwrap())
}

fn public_bytes(key: &ParsedPublicKey) -> Vec<u8> {
    key.as_der().unwrap().as_ref().to_vec()
}

pub fn lap(turn: Turn, curve: Curve) -> Option<Lap> {
    let AwsLc { agreement, signing } = AwsLc::new(curve);
    let verification: &'static EcdsaVerificationAlgorithm = signing;
    let public_key = |bytes: fn(&Sample) -> &[u8]| {
        turn.each(bytes, |bytes| {
            ParsedPublicKey::new(verification, bytes).unwrap()
        })
        .encode(public_bytes)
    };
    let from_sec1 = |der: &[u8]| EcdsaKeyPair::from_private_key_der(signing, der).unwrap();
    let secret_bytes =
        |key: &EcdsaKeyPair| key.private_key().as_be_bytes().unwrap().as_ref().to_vec();
    Some(match turn.operation {
        Operation::Decompress => public_key(|s| &s.compressed),
        Operation::PublicFromSec1 => public_key(|s| &s.input.public),
        Operation::PublicFromSpki => public_key(|s| &s.spki),
        Operation::SecretFromBytes => turn
            .each(
                |s| &s.input.secret,
                |bytes| PrivateKey::from_private_key(agreement, bytes).unwrap(),
            )
            .encode(|key| key.compute_public_key().unwrap().as_ref().to_vec()),
        Operation::SecretFromSec1 => turn
            .each(|s| &s.sec1, |der| from_sec1(der))
            .encode(secret_bytes),
        Operation::SecretFromPkcs8 => turn
            .each(
                |s| &s.pkcs8,
                |der| EcdsaKeyPair::from_pkcs8(signing, der).unwrap(),
            )
            .encode(secret_bytes),
        Operation::SignHedged => turn
            .each(
                |s| (from_sec1(&s.sec1), s.input.message),
                |(key, message)| key.sign(&SystemRandom::new(), message).unwrap(),
            )
            .encode(|signature| signature.as_ref().to_vec()),
        _ => return None,
    })
}
