//! Key generation, ECDH, ECDSA and hashing to the curve, on keys that are already loaded.

use std::iter::zip;

use ecdsa::signature::{RandomizedSigner, Signer, Verifier};
use ecdsa::{Signature, SigningKey, VerifyingKey};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tautochrone::elliptic_curve::{Generate, SecretKey};

use crate::harness::{Layer, TimedCurve};

pub fn time<C: TimedCurve>(mut layer: Layer) {
    let secrets = layer.random::<SecretKey<C>>();
    let peers = layer.draw(|rng| SecretKey::<C>::generate_from_rng(rng).public_key());
    let messages = layer.draw(|rng| rng.random::<[u8; 32]>());
    let signers: Vec<_> = secrets.iter().map(SigningKey::from).collect();
    let signed: Vec<_> = zip(&signers, &messages)
        .map(|(key, message)| (key.verifying_key(), message, key.sign_recoverable(message)))
        .collect();

    layer.time("keygen", [()], |()| SecretKey::<C>::generate().public_key());
    layer.time("ecdh", zip(&secrets, &peers), |(secret, peer)| {
        secret.diffie_hellman(peer)
    });
    layer.time(
        "sign",
        zip(&signers, &messages),
        |(key, message)| -> Signature<C> { key.sign(message) },
    );
    let mut rng = StdRng::seed_from_u64(1);
    layer.time(
        "sign_hedged",
        zip(&signers, &messages),
        |(key, message)| -> Signature<C> { key.sign_with_rng(&mut rng, message) },
    );
    layer.time("verify", &signed, |(key, message, (signature, _))| {
        key.verify(*message, signature)
            .expect("the signature is valid");
    });
    layer.time("recover", &signed, |(_, message, (signature, id))| {
        VerifyingKey::recover_from_msg(*message, signature, *id).expect("the signature is valid")
    });
    layer.time("hash_to_curve", &messages, |message| {
        C::hash_from_bytes(&[message], &[b"tautochrone benchmark"]).expect("the tag is not empty")
    });
}
