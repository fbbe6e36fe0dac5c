//! Signing, verifying, agreeing and converting.

use crate::files::*;
use ecdsa::hazmat::sign_prehashed_rfc6979;
use rand::{SeedableRng, rngs::StdRng};
use sha2::{Digest as _, Sha256, Sha384, Sha512};
use tautochrone::keys::{Curve, Digest, Error, Hash, PrivateKey, PublicKey, Signature};
use tautochrone::p384::ecdsa::{self as typed, signature::Signer};

const HASHES: [Hash; 3] = [Hash::Sha256, Hash::Sha384, Hash::Sha512];

#[test]
fn a_signature_holds_only_for_its_key_message_and_hash() {
    for curve in Curve::ALL {
        let (key, other) = (key(curve), other_key(curve).public_key());
        let public = key.public_key();
        for hash in HASHES {
            let digest = hash.digest(b"message");
            let signature = key.sign_digest(&digest);
            let wrong = Err(Error::WrongSignature(hash));
            assert_eq!(public.verify_digest(&digest, &signature), Ok(()));
            assert_eq!(other.verify_digest(&digest, &signature), wrong);
            assert_eq!(
                public.verify_digest(&hash.digest(b"other"), &signature),
                wrong
            );
            let by_default = public.verify(b"message", &signature);
            let own = curve.default_hash();
            assert_eq!(by_default, (hash == own).ok_or(Error::WrongSignature(own)));
        }
    }
}

#[test]
fn the_nonce_comes_from_the_digests_own_hash() {
    use tautochrone::p384::NistP384 as C;
    let key = key(Curve::P384);
    let secret = *typed::SigningKey::try_from(&key)
        .unwrap()
        .as_nonzero_scalar();
    let expected = [
        sign_prehashed_rfc6979::<C, Sha256>(&secret, &Sha256::digest(b"message"), &[]),
        sign_prehashed_rfc6979::<C, Sha384>(&secret, &Sha384::digest(b"message"), &[]),
        sign_prehashed_rfc6979::<C, Sha512>(&secret, &Sha512::digest(b"message"), &[]),
    ];
    for (hash, (signature, _)) in HASHES.into_iter().zip(expected) {
        assert_eq!(key.sign_digest(&hash.digest(b"message")), signature.into());
    }
}

#[test]
fn signatures_are_read_strictly() {
    for curve in Curve::ALL {
        let signature = key(curve).sign(b"message");
        let (der, raw) = (signature.to_der(), signature.as_raw());
        assert_eq!(Signature::from_der(curve, &der).as_ref(), Ok(&signature));
        assert_eq!(Signature::from_raw(curve, raw).as_ref(), Ok(&signature));

        let malformed = Err(Error::MalformedSignature(curve));
        for der in [
            [&der[..], &[0]].concat(),
            sequence(&[&value(2, &[0, 1]), &integer(1)]),
            sequence(&[&integer(0), &integer(1)]),
        ] {
            assert_eq!(Signature::from_der(curve, &der), malformed);
        }
        for raw in [&raw[2..], &vec![0; raw.len()], &vec![0xff; raw.len()]] {
            assert_eq!(Signature::from_raw(curve, raw), malformed);
        }
    }
}

#[test]
fn a_digest_may_be_streamed_or_given() {
    for hash in HASHES {
        let (mut hasher, whole) = (hash.hasher(), hash.digest(b"message"));
        std::io::copy(&mut &b"mess"[..], &mut hasher).unwrap();
        hasher.update(b"age");
        assert_eq!(hasher.finish(), whole);
        let short = Digest::from_bytes(hash, &whole.as_bytes()[1..]);
        assert_eq!(short, Err(Error::DigestLength(hash)));
        assert_eq!(Digest::from_bytes(hash, whole.as_bytes()), Ok(whole));
    }
}

#[test]
fn both_sides_agree_on_the_shared_points_x() {
    for curve in Curve::ALL {
        let [six, seven, product] = [6, 7, 42].map(|it| small_key(curve, &[it]));
        let shared = six.diffie_hellman(&seven.public_key()).unwrap();
        assert_eq!(
            shared.raw_secret_bytes(),
            &point(&product)[1..=curve.size()]
        );
        assert_ne!(six.diffie_hellman(&six.public_key()).unwrap(), shared);
        assert_eq!(seven.diffie_hellman(&six.public_key()), Ok(shared));
    }
}

#[test]
fn typed_keys_convert_both_ways_on_their_own_curve() {
    let (key, stranger) = (key(Curve::P384), key(Curve::P256));
    let signing = typed::SigningKey::try_from(&key).unwrap();
    let signature: typed::Signature = signing.sign(b"message");
    assert_eq!((&key.sign(b"message")).try_into(), Ok(signature));
    assert_eq!((&key.public_key()).try_into(), Ok(*signing.verifying_key()));
    assert_eq!(PublicKey::from(*signing.verifying_key()), key.public_key());
    assert_eq!(PrivateKey::from(signing), key);

    let mismatch = Some(Error::CurveMismatch {
        expected: Curve::P384,
        found: Curve::P256,
    });
    assert_eq!(typed::SigningKey::try_from(&stranger).err(), mismatch);
    assert_eq!(key.diffie_hellman(&stranger.public_key()).err(), mismatch);
    assert_eq!(
        key.public_key().verify(b"", &stranger.sign(b"")).err(),
        mismatch
    );
}

#[test]
fn new_keys_differ_unless_the_generator_repeats() {
    for curve in Curve::ALL {
        let fresh = PrivateKey::generate(curve).unwrap();
        assert_eq!(fresh.curve(), curve);
        assert_ne!(fresh, PrivateKey::generate(curve).unwrap());
        let seeded = |seed| PrivateKey::generate_from_rng(curve, &mut StdRng::seed_from_u64(seed));
        assert_eq!(seeded(1), seeded(1));
        assert_ne!(seeded(1), seeded(2));
    }
}

#[test]
fn debug_output_does_not_depend_on_a_secret() {
    let show = |key: PrivateKey| format!("{key:#?} {:#?}", key.diffie_hellman(&key.public_key()));
    assert_eq!(show(key(Curve::P256)), show(other_key(Curve::P256)));
}

#[test]
fn names_parse_in_any_case() {
    for (curve, bits) in Curve::ALL.into_iter().zip([256, 384, 521]) {
        assert_eq!(curve.to_string(), format!("P-{bits}"));
        for name in ["P#", "p-#", "SECP#R1", "NistP#"] {
            assert_eq!(name.replace('#', &bits.to_string()).parse(), Ok(curve));
        }
    }
    assert_eq!("Prime256v1".parse(), Ok(Curve::P256));
    for (hash, bits) in HASHES.into_iter().zip([256, 384, 512]) {
        assert_eq!(hash.to_string(), format!("SHA-{bits}"));
        for name in ["Sha", "sha-", "SHA-", "SHA2-"] {
            assert_eq!(format!("{name}{bits}").parse(), Ok(hash));
        }
    }
    assert_eq!("secp256k1".parse::<Curve>(), Err(Error::UnknownCurveName));
    assert_eq!("sha1".parse::<Hash>(), Err(Error::UnknownHashName));
}
