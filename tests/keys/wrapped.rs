//! Keys inside JSON, base64 and hex, as services hand them out.

use crate::files::*;
use base64ct::{Base64, Base64Unpadded, Base64Url, Base64UrlUnpadded, Encoding};
use serde_json::json;
use tautochrone::keys::{Curve, Error, Key, MAX_FILE_SIZE, MAX_WRAPPINGS, PrivateKey};
use test_support::saving;

type Wrapping = (&'static str, fn(&[u8]) -> String);

const ENCODINGS: [Wrapping; 8] = [
    ("base64", Base64::encode_string),
    ("unpadded", Base64Unpadded::encode_string),
    ("base64url", Base64Url::encode_string),
    ("unpadded base64url", Base64UrlUnpadded::encode_string),
    ("base64 in lines", |it| {
        let lines: Vec<_> = it.chunks(57).map(Base64::encode_string).collect();
        lines.join("\r\n")
    }),
    ("hex", |it| hex::encode(it)),
    ("prefixed hex", |it| format!("0x{}", hex::encode_upper(it))),
    ("hex with colons", |it| {
        let bytes: Vec<_> = it.chunks(1).map(hex::encode).collect();
        bytes.join(":")
    }),
];

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

const JSON: [Wrapping; 5] = [
    ("string", |it| json!(text(it)).to_string()),
    ("escaped string", |it| {
        let string = json!(text(it)).to_string();
        string.replace('/', r"\/").replace('+', r"\u002B")
    }),
    ("member", |it| {
        json!({"id": "\u{1f511}", "digest": "BgUrgQQ", "size": 1, "key": text(it)}).to_string()
    }),
    ("list", |it| json!([null, "{name}", text(it)]).to_string()),
    ("member named keys", |it| {
        format!("{:#}", json!({"data": {"keys": {"1": text(it)}}}))
    }),
];

#[test]
fn any_wrapping_of_any_form_gives_the_key() {
    for key in Curve::ALL.map(key) {
        let public = key.public_key();
        let (private, public_half) = (Key::Private(key.clone()), Key::Public(public));
        for (expected, file) in [
            (&private, key.to_pkcs8_der().to_vec()),
            (&private, key.to_sec1_pem().as_bytes().into()),
            (&private, key.to_jwk().as_bytes().into()),
            (&public_half, public.to_der()),
            (&public_half, public.to_pem().into()),
            (&public_half, certificate(&public.to_der(), None)),
        ] {
            let encoded = ENCODINGS.map(|(name, wrap)| (name, wrap(&file)));
            let plain = String::from_utf8(file).ok().map(|it| ("plain", it));
            for (inner, layer) in encoded.into_iter().chain(plain) {
                assert_eq!(Key::load(&layer).as_ref(), Ok(expected), "{inner}");
                for (outer, wrap) in JSON.iter().chain(&ENCODINGS[..1]) {
                    let loaded = Key::load(wrap(layer.as_bytes()));
                    assert_eq!(loaded.as_ref(), Ok(expected), "{inner} in {outer}");
                }
            }
        }
    }
}

#[test]
fn the_way_that_each_layer_was_saved_makes_no_difference() {
    let key = key(Curve::P384);
    let member = format!(
        "{:#}",
        json!({"key": Base64::encode_string(&key.to_sec1_der())})
    );
    let inside = saving::pem(&key.to_pkcs8_pem())
        .into_iter()
        .map(|(how, file)| (how, Base64::encode_string(&file).into()));
    let outside = saving::any_text(&member).into_iter();
    for (how, file) in inside.chain(outside) {
        assert_eq!(PrivateKey::load(file).as_ref(), Ok(&key), "{how}");
    }
}

#[test]
fn escapes_may_outlive_their_quotes() {
    let key = key(Curve::P521);
    let string = JSON[1].1(key.to_pkcs8_pem().as_bytes());
    assert!(string.contains(r"\/") && string.contains(r"\u002B"));
    for file in [string.trim_matches('"').into(), format!("KEY={string}")] {
        assert_eq!(PrivateKey::load(file).as_ref(), Ok(&key));
    }
}

#[test]
fn two_different_keys_are_an_error_wherever_they_are() {
    let (key, other) = (key(Curve::P256), other_key(Curve::P256));
    let (a, b) = (
        json!(*key.to_pkcs8_pem()),
        json!(hex::encode(other.to_sec1_der())),
    );
    for file in [
        format!(r#"{{"old": {a}, "new": {{"key": {b}}}}}"#),
        format!(r#"{{"key": {a}, "key": {b}}}"#),
        format!("[{a}, {}]", *other.to_jwk()),
    ] {
        assert_eq!(Key::load(file), Err(Error::SeveralPrivateKeys));
    }

    // Members have no order that would make one certificate the leaf.
    let [leaf, issuer] = [&key, &other]
        .map(|it| armored("CERTIFICATE", &certificate(&it.public_key().to_der(), None)));
    let apart = json!({"ca.crt": issuer, "tls.crt": leaf});
    assert_eq!(Key::load(apart.to_string()), Err(Error::SeveralPublicKeys));
    let chain = json!({"tls.crt": leaf + &issuer});
    assert_eq!(
        Key::load(chain.to_string()),
        Ok(Key::Public(key.public_key()))
    );
    let with_key = json!({"certificates": apart, "tls.key": a});
    assert_eq!(PrivateKey::load(with_key.to_string()), Ok(key));
}

#[test]
fn damage_inside_a_wrapping_is_named() {
    let der = key(Curve::P256).to_pkcs8_der();
    let cut = Base64::encode_string(&der[..99]);
    assert_eq!(Key::load(&cut), Err(Error::Truncated));
    assert_eq!(
        Key::load(json!({"key": cut}).to_string()),
        Err(Error::Truncated)
    );
    let second_is_cut = Base64::encode_string(&[&der[..], &der[..99]].concat());
    assert_eq!(Key::load(second_is_cut), Err(Error::Truncated));
}

#[test]
fn a_jwk_may_be_written_as_azure_and_keycloak_do() {
    for curve in Curve::ALL {
        // Its x starts with a zero byte.
        let mut keys = (1..=u16::MAX).map(|it| small_key(curve, &it.to_be_bytes()));
        let key = keys.find(|key| point(key)[1] == 0).unwrap();
        let point = point(&key);
        let (x, y) = point[1..].split_at(curve.size());
        let jwk = json!({
            "kty": "EC-HSM",
            "crv": curve.to_string(),
            "x": base64url(&x[1..]),
            "y": Base64::encode_string(&[&[0], y].concat()),
        });
        let file = json!({"attributes": {"enabled": true}, "key": jwk}).to_string();
        assert_eq!(Key::load(file), Ok(Key::Public(key.public_key())));
    }
}

#[test]
fn a_set_may_have_keys_of_other_types() {
    let key = key(Curve::P256).public_key();
    let others = r#"{"kty": "RSA", "n": "AQAB", "e": "AQAB", "d": "AQAB"}, {"kty": "new"},
        {"kty": "EC", "crv": "secp256k1", "x": "AQAB", "y": "AQAB"}"#;
    let with = |more: &str| Key::load(format!(r#"{{"keys": [{others}{more}]}}"#));
    assert_eq!(with(&format!(",{}", key.to_jwk())), Ok(Key::Public(key)));
    let withdrawn = format!(r#"{{"keys": [], "revoked": [{}]}}"#, key.to_jwk());
    std::assert_matches!(Key::load(withdrawn), Err(Error::NoKey(content)) if content.contains("JSON"));
    assert_eq!(with(""), Err(Error::OtherAlgorithm(Some("RSA"))));
}

#[test]
fn wrappings_are_searched_to_a_fixed_depth() {
    let key = key(Curve::P256);
    let mut file = key.to_sec1_der().to_vec();
    for _ in 0..MAX_WRAPPINGS {
        file = Base64::encode_string(&file).into();
    }
    assert_eq!(PrivateKey::load(&file), Ok(key));
    while file.len() < MAX_FILE_SIZE / 2 {
        file = Base64::encode_string(&file).into();
        assert_eq!(Key::load(&file), Err(Error::TooDeep));
    }
    let brackets = "[".repeat(MAX_FILE_SIZE / 2) + &"]".repeat(MAX_FILE_SIZE / 2);
    assert_eq!(Key::load(brackets), Err(Error::TooDeep));
}
