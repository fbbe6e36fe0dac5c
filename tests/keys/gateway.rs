//! Key sets, prepared keys and batches, on keys whose curve is known only at run time.

use crate::files::*;
use serde_json::{Value, json};
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use tautochrone::ecdsa::signature::{Keypair, Signer, Verifier};
use tautochrone::keys::{Curve, Error, Hash, KeySet, MAX_PREPARED_KEYS, PublicKey, Signature};
use tautochrone::{batch, p384};

fn public(curve: Curve) -> PublicKey {
    key(curve).public_key()
}

fn entry(key: PublicKey, members: Value) -> Value {
    let mut jwk: Members = serde_json::from_str(&key.to_jwk()).unwrap();
    jwk.extend(members.as_object().unwrap().clone());
    jwk.into()
}

fn set(keys: &[Value]) -> KeySet {
    KeySet::load(json!({"keys": keys}).to_string()).unwrap()
}

#[test]
fn a_set_gives_each_signing_key_by_its_kid() {
    let mut keys = vec![
        json!({"kty": "RSA", "kid": "rsa"}),
        json!({"kty": "OKP", "kid": "P-256"}),
        json!(5),
    ];
    keys.extend(Curve::ALL.map(|curve| {
        let members = json!({"kid": curve.to_string(), "use": "sig", "alg": curve.jws_algorithm()});
        entry(public(curve), members)
    }));
    let set = set(&keys);
    let prepared = set.prepare().unwrap();
    assert_eq!(set.iter().count(), 3);
    for curve in Curve::ALL {
        let (kid, alg) = (curve.to_string(), curve.jws_algorithm());
        assert_eq!(set.get(&kid), Ok(&public(curve)));
        assert_eq!(set.select(None, alg), Ok(&public(curve)));
        assert_eq!(
            prepared.select(Some(&kid), alg).unwrap().public_key(),
            public(curve)
        );
    }
    assert_eq!(set.get("p-256"), Err(Error::UnknownKid));
    assert_eq!(set.get("rsa"), Err(Error::OtherAlgorithm(Some("RSA"))));
    let (expected, found) = (Curve::P256, Curve::P384);
    assert_eq!(
        set.select(Some("P-384"), "ES256"),
        Err(Error::CurveMismatch { expected, found })
    );
    for alg in ["none", "HS256", "es256"] {
        assert_eq!(set.select(Some("P-256"), alg), Err(Error::UnknownAlgorithm));
    }
    assert!(
        Error::UnknownAlgorithm
            .to_string()
            .ends_with("be ES256, ES384 or ES512")
    );
}

#[test]
fn a_key_that_is_marked_for_something_else_is_not_given() {
    for (name, value) in [
        ("use", json!("enc")),
        ("alg", json!("ES384")),
        ("key_ops", json!(["sign"])),
    ] {
        let set = set(&[entry(public(Curve::P256), json!({"kid": "a", name: value}))]);
        assert_eq!(set.get("a"), Err(Error::OtherUse(name)));
        assert_eq!(set.select(None, "ES256"), Err(Error::OtherUse(name)));
        assert_eq!(set.iter().count(), 0);
    }
}

#[test]
fn a_repeated_kid_is_never_resolved_by_guessing() {
    let (first, second) = (public(Curve::P256), other_key(Curve::P256).public_key());
    let named = |key| entry(key, json!({"kid": "a"}));
    for (rival, expected) in [
        (named(second), Err(Error::RepeatedKid)),
        (
            entry(second, json!({"kid": "a", "x": "AQAB"})),
            Err(Error::RepeatedKid),
        ),
        (named(first), Ok(&first)),
        (entry(second, json!({"kid": "a", "use": "enc"})), Ok(&first)),
    ] {
        for keys in [[named(first), rival.clone()], [rival, named(first)]] {
            assert_eq!(set(&keys).get("a"), expected);
            assert_eq!(set(&keys).select(None, "ES256"), expected);
        }
    }
    let two_curves = set(&[named(first), named(public(Curve::P521))]);
    assert_eq!(two_curves.get("a"), Err(Error::RepeatedKid));
    assert_eq!(two_curves.select(Some("a"), "ES256"), Ok(&first));
}

#[test]
fn only_what_a_set_lists_is_trusted() {
    let jwk = entry(public(Curve::P256), json!({"kid": "a"}));
    let count = |file: Value| KeySet::load(file.to_string()).map(|set| set.iter().count());
    assert_eq!(count(json!({"keys": [], "revoked": [jwk]})), Ok(0));
    assert_eq!(count(json!({"error": jwk})), Err(Error::NotKeySet));
    assert_eq!(count(jwk), Ok(1));
    assert_eq!(KeySet::load("<html>").unwrap_err(), Error::NotKeySet);
    assert_eq!(KeySet::load(r#"{"keys": ["#).unwrap_err(), Error::Truncated);

    let many = (0..=MAX_PREPARED_KEYS)
        .map(|it| entry(public(Curve::P256), json!({"kid": it.to_string()})));
    assert_eq!(
        set(&many.collect::<Vec<_>>()).prepare().unwrap_err(),
        Error::TooManyKeys
    );
}

#[test]
fn batches_of_mixed_curves_give_the_verdicts_of_single_calls() {
    let keys = Curve::ALL.map(key);
    let public = Curve::ALL.map(public);
    let prepared = public.map(|key| key.prepare());
    // Over one chunk, with forged messages and signatures from other curves.
    let cases = (0..140).map(|index: usize| {
        let (owner, message) = (index * index % 7 % 3, format!("message {index}"));
        let signer = (owner + usize::from(index % 11 == 3)) % 3;
        let signed = if index % 5 == 1 { "another" } else { &message };
        (owner, message.clone(), keys[signer].sign(signed.as_bytes()))
    });
    let cases: Vec<_> = cases.collect();
    let mut expected = Vec::new();
    for (owner, message, signature) in &cases {
        expected.push(public[*owner].verify(message.as_bytes(), signature));
        assert_eq!(
            Some(&prepared[*owner].verify(message.as_bytes(), signature)),
            expected.last()
        );
    }
    let kinds: HashSet<_> = expected
        .iter()
        .map(|it| it.map_err(|error| error.to_string()))
        .collect();
    assert_eq!(kinds.len(), 1 + 3 + 3);

    let borrowed: Vec<_> = cases
        .iter()
        .map(|(owner, message, signature)| (&public[*owner], message, signature))
        .collect();
    assert_eq!(batch::verify_each(&borrowed), expected);
    let owned = cases
        .into_iter()
        .map(|(owner, message, signature)| (&prepared[owner], message, signature));
    assert_eq!(batch::verify_each(&owned.collect::<Vec<_>>()), expected);
}

#[test]
fn typed_prepared_keys_take_owned_digests_in_batches() {
    let key = p384::ecdsa::SigningKey::try_from(&key(Curve::P384)).unwrap();
    let prepared = p384::ecdsa::PreparedVerifyingKey::new(key.verifying_key());
    let signatures = batch::sign_each_prehash(&key, &[vec![1; 48], vec![2; 19]]);
    let [Ok(signature), Err(_)] = signatures[..] else {
        panic!("{signatures:?}");
    };
    let items = [vec![2; 19], vec![1; 48], vec![2; 48]].map(|it| (&prepared, it, signature));
    let verdicts = batch::verify_each_prehash(&items);
    assert_eq!(
        verdicts.iter().map(Result::is_ok).collect::<Vec<_>>(),
        [false, true, false]
    );
}

#[test]
fn the_signature_traits_are_there() {
    fn check(verifier: &impl Verifier<Signature>, signer: &impl Signer<Signature>) {
        let signature = signer.sign(b"message");
        assert!(verifier.verify(b"message", &signature).is_ok());
        assert!(verifier.verify(b"massage", &signature).is_err());
    }
    for key in Curve::ALL.map(key) {
        check(&key.verifying_key(), &key);
        check(&key.public_key().prepare(), &key);
    }
}

#[test]
fn s_is_normalised_as_the_typed_signature_does_it() {
    let (key, mut changed) = (key(Curve::P384), 0);
    for message in 0..8 {
        let signature = key.sign(&[message]);
        let typed = p384::ecdsa::Signature::try_from(&signature).unwrap();
        assert_eq!(signature.normalize_s(), typed.normalize_s().into());
        changed += usize::from(signature.normalize_s() != signature);
    }
    assert!(changed > 0);
}

#[test]
fn a_public_key_can_be_a_map_key() {
    let keys = [
        public(Curve::P256),
        public(Curve::P521),
        other_key(Curve::P256).public_key(),
    ];
    let reloaded = keys.map(|key| PublicKey::load(key.to_jwk()).unwrap());
    let hash = |key| BuildHasherDefault::<DefaultHasher>::new().hash_one(key);
    assert_eq!(reloaded, keys);
    assert_eq!(reloaded.map(hash), keys.map(hash));
    assert_eq!(HashSet::from(keys.map(hash)).len(), keys.len());
}

#[test]
fn derived_keys_follow_rfc_5869() {
    use hmac::{Hmac, KeyInit, Mac};
    use sha2::{Sha256, Sha384, Sha512};
    fn first_block<M: Mac + KeyInit>(secret: &[u8]) -> Vec<u8> {
        let mac = |key: &[u8], data: &[u8]| {
            M::new_from_slice(key)
                .unwrap()
                .chain_update(data)
                .finalize()
        };
        mac(&mac(b"salt", secret).into_bytes(), b"info\x01")
            .into_bytes()
            .to_vec()
    }
    let shared = key(Curve::P384)
        .diffie_hellman(&public(Curve::P384))
        .unwrap();
    let secret = shared.raw_secret_bytes();
    for (hash, expected) in [
        (Hash::Sha256, first_block::<Hmac<Sha256>>(secret)),
        (Hash::Sha384, first_block::<Hmac<Sha384>>(secret)),
        (Hash::Sha512, first_block::<Hmac<Sha512>>(secret)),
    ] {
        let mut key = vec![0; 255 * hash.size() + 1];
        assert_eq!(
            shared.derive_key(hash, b"salt", b"info", &mut key),
            Err(Error::DerivedLength(hash))
        );
        assert_eq!(
            shared.derive_key(hash, b"salt", b"info", &mut key[1..]),
            Ok(())
        );
        assert!(key[1..].starts_with(&expected));
    }
}
