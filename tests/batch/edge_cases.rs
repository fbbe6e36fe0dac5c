//! Each case of `vectors/` that a batch can hold, in each lane, between honest items.

use super::{THOROUGH, secrets};
use ecdsa::signature::hazmat::{PrehashSigner, PrehashVerifier};
use ecdsa::{Signature, SigningKey, VerifyingKey};
use serde_json::Value;
use std::fmt::Debug;
use tautochrone::batch::{self, PreparedVerifyingKey};
use tautochrone::elliptic_curve::ff::PrimeField;
use tautochrone::elliptic_curve::{NonZeroScalar, PublicKey, ecdh};
use tautochrone::{NistCurve, Scalar};

test_support::test_each_curve!(public_keys, shared_secrets, signing, verification);

fn cases<C: NistCurve>(kind: &str) -> Vec<Value> {
    let bits = Scalar::<C>::NUM_BITS;
    let path = format!("{}/vectors/p{bits}-{kind}.json", env!("CARGO_MANIFEST_DIR"));
    let file: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let cases = file["cases"].as_array().unwrap();
    assert!(!cases.is_empty(), "{kind}");
    cases
        .iter()
        .step_by(if THOROUGH { 1 } else { 8 })
        .cloned()
        .collect()
}

fn bytes(field: &Value) -> Option<Vec<u8>> {
    Some(hex::decode(field.as_str()?).unwrap())
}

/// None for a value that the types refuse, as no batch can hold one.
fn secret<C: NistCurve>(field: &Value) -> Option<NonZeroScalar<C>> {
    bytes(field)?[..].try_into().ok()
}

fn key<C: NistCurve>(field: &Value) -> Option<PublicKey<C>> {
    PublicKey::from_sec1_bytes(&bytes(field)?).ok()
}

/// Runs the cases, as pairs of an input and its result, with `honest` between them and from each
/// starting lane.
fn in_every_lane<T, R: Debug + PartialEq>(
    cases: &[(T, R)],
    honest: &(T, R),
    run: impl Fn(&[&T]) -> Vec<R>,
) {
    assert!(!cases.is_empty());
    for lane in 0..if THOROUGH { 8 } else { 1 } {
        let mut items = vec![honest; lane];
        items.extend(cases.iter().flat_map(|case| [case, honest]));
        items.resize(items.len().next_multiple_of(8), honest);
        let (inputs, expected): (Vec<_>, Vec<_>) =
            items.iter().map(|(input, result)| (input, result)).unzip();
        assert_eq!(run(&inputs).iter().collect::<Vec<_>>(), expected);
    }
}

fn public_keys<C: NistCurve>() {
    let mut all = Vec::new();
    for (kind, scalar, point) in [("base-mul", "k", "product"), ("key-pair", "d", "public")] {
        let pair = |case: &Value| Some((secret::<C>(&case[scalar])?, key::<C>(&case[point])?));
        all.extend(cases::<C>(kind).iter().filter_map(pair));
    }
    let honest = secrets::<C>(5, 1)[0];
    in_every_lane(
        &all,
        &(honest, PublicKey::from_secret_scalar(&honest)),
        |secrets| batch::public_keys(&secrets.iter().map(|&&secret| secret).collect::<Vec<_>>()),
    );
}

fn shared_secrets<C: NistCurve>() {
    let pair = |case: &Value| {
        let product = bytes(&case["product"])?;
        let x = product[1..=product.len() / 2].to_vec();
        Some(((secret::<C>(&case["k"])?, key::<C>(&case["point"])?), x))
    };
    let all: Vec<_> = cases::<C>("mul").iter().filter_map(pair).collect();
    let own = secrets::<C>(6, 1)[0];
    let peer = PublicKey::from_secret_scalar(&own);
    let shared = ecdh::diffie_hellman::<C>(own, peer.as_affine());
    in_every_lane(
        &all,
        &((own, peer), shared.raw_secret_bytes().to_vec()),
        |pairs| {
            let pairs: Vec<_> = pairs.iter().map(|(secret, peer)| (secret, peer)).collect();
            let shared = batch::diffie_hellman(&pairs);
            shared
                .iter()
                .map(|shared| shared.raw_secret_bytes().to_vec())
                .collect()
        },
    );
}

/// A batch has one key, so each case gets a batch of its own. Many cases state a nonce, which a batch
/// cannot take, so the answers come from the single call. `tautochrone vectors` checks that.
fn signing<C: NistCurve>() {
    let honest = &[7; 32][..];
    for case in cases::<C>("sign") {
        let key = SigningKey::from(secret::<C>(&case["d"]).unwrap());
        let digest = bytes(&case["digest"]).unwrap();
        let single = |digest| -> Signature<C> { key.sign_prehash(digest).unwrap() };
        let (edge, plain) = (single(&digest), single(honest));
        // Lanes 0, 2, 4 and 6, then 1, 3, 5 and 7.
        let is_edge = |i: usize| (i + i / 8).is_multiple_of(2);
        let digests: Vec<_> = (0..16)
            .map(|i| if is_edge(i) { &digest } else { honest })
            .collect();
        for (i, signature) in batch::sign_prehash(&key, &digests).into_iter().enumerate() {
            assert_eq!(signature.unwrap(), if is_edge(i) { edge } else { plain });
        }
    }
}

fn verification<C: NistCurve>() {
    let item = |case: &Value| {
        let signature = Signature::<C>::from_slice(&bytes(&case["signature"])?).ok()?;
        let key = VerifyingKey::from(key::<C>(&case["public"])?);
        // A signing case has no verdict, and is valid.
        Some((
            (key, bytes(&case["digest"])?, signature),
            case["valid"] != false,
        ))
    };
    let all: Vec<_> = [cases::<C>("verify"), cases::<C>("sign")]
        .concat()
        .iter()
        .filter_map(item)
        .collect();
    assert!(all.iter().any(|(_, valid)| *valid));
    assert!(!THOROUGH || all.iter().any(|(_, valid)| !valid));
    let key = SigningKey::from(secrets::<C>(7, 1)[0]);
    let honest = (
        *key.verifying_key(),
        vec![7; 32],
        key.sign_prehash(&[7; 32]).unwrap(),
    );
    in_every_lane(&all, &(honest, true), |items| {
        let items: Vec<_> = items
            .iter()
            .map(|(key, digest, signature)| (key, &digest[..], signature))
            .collect();
        batch::verify_prehash(&items)
            .iter()
            .map(Result::is_ok)
            .collect()
    });

    for ((key, digest, signature), valid) in &all {
        let verdict = PreparedVerifyingKey::new(key).verify_prehash(digest, signature);
        assert_eq!(verdict.is_ok(), *valid);
    }
}

#[cfg(feature = "keys")]
test_support::test_each_curve!(run_time_keys);

/// `keys` runs the batch's signer and verifier on one item. It takes only digests of SHA-2's lengths,
/// so each case is adapted to one.
#[cfg(feature = "keys")]
fn run_time_keys<C: NistCurve>() {
    use ecdsa::hazmat::sign_prehashed_rfc6979;
    use num_bigint::BigUint;
    use sha2::{Sha256, Sha384, Sha512};
    use tautochrone::elliptic_curve::{ops::Reduce, sec1::ToSec1Point};
    use tautochrone::keys::{self, Digest, Hash};

    let bits = Scalar::<C>::NUM_BITS as usize;
    let curve = keys::Curve::of::<C>();
    let scalar_of = |digest: &[u8]| {
        let z = BigUint::from_bytes_be(digest) >> (8 * digest.len()).saturating_sub(bits);
        let z = z.to_bytes_be();
        let padded = [&vec![0; curve.size() - z.len()][..], &z].concat();
        Scalar::<C>::reduce(
            &tautochrone::elliptic_curve::FieldBytes::<C>::try_from(&padded[..]).unwrap(),
        )
    };

    // Multiplying z, s and the key by one factor keeps u₁·G and u₂·Q, and so the edge case.
    let verdict = |case: &Value| {
        let (r, s) = Signature::<C>::from_slice(&bytes(&case["signature"])?)
            .ok()?
            .split_scalars();
        let inverse = scalar_of(&bytes(&case["digest"])?).invert().into_option();
        let digest = [inverse.is_some().into(); 32];
        let factor = inverse.map_or(Scalar::<C>::ONE, |inverse| inverse * scalar_of(&digest));
        let point = key::<C>(&case["public"])?.to_projective() * factor;
        let key = keys::PublicKey::from_sec1_bytes(curve, point.to_sec1_point(false).as_bytes());
        let raw = [r.to_bytes(), (*s * factor).to_bytes()].concat();
        let signature = keys::Signature::from_raw(curve, &raw).unwrap();
        let digest = Digest::from_bytes(Hash::Sha256, &digest).unwrap();
        Some(key.unwrap().verify_digest(&digest, &signature).is_ok())
    };
    let mut verified = 0;
    for case in cases::<C>("verify") {
        if let Some(verdict) = verdict(&case) {
            assert_eq!(verdict, case["valid"] == true, "{case}");
            verified += 1;
        }
    }
    assert!(verified > 0);

    for (case, hash) in cases::<C>("sign").iter().zip(
        [Hash::Sha256, Hash::Sha384, Hash::Sha512]
            .into_iter()
            .cycle(),
    ) {
        let typed = match hash {
            Hash::Sha256 => sign_prehashed_rfc6979::<C, Sha256>,
            Hash::Sha384 => sign_prehashed_rfc6979::<C, Sha384>,
            _ => sign_prehashed_rfc6979::<C, Sha512>,
        };
        let (secret, mut digest) = (
            secret::<C>(&case["d"]).unwrap(),
            bytes(&case["digest"]).unwrap(),
        );
        digest.resize(hash.size(), 0xff);
        let key = keys::PrivateKey::from_secret_bytes(curve, &secret.to_bytes()).unwrap();
        let signature = key.sign_digest(&Digest::from_bytes(hash, &digest).unwrap());
        assert_eq!(
            signature.as_raw(),
            &typed(&secret, &digest, &[]).0.to_bytes()[..],
            "{case}"
        );
    }
}
