//! `Loader`: bare keys, choosing by `kid`, and what else a file has.

use crate::files::*;
use base64ct::{Base64, Base64UrlUnpadded, Encoding};
use serde_json::{Value, json};
use tautochrone::keys::{Curve, Error, Hash, Key, KeyFile, Loader};
use test_support::saving;

fn bare(curve: Curve, file: impl AsRef<[u8]>) -> Result<Key, Error> {
    Ok(Loader::new().curve(curve).load(file)?.key)
}

fn load(file: impl AsRef<[u8]>) -> KeyFile {
    Loader::new().load(file).unwrap()
}

fn with_members(members: Value) -> String {
    jwk(&key(Curve::P256), |it| {
        it.extend(members.as_object().unwrap().clone())
    })
}

#[test]
fn a_curve_lets_a_key_be_bare() {
    for curve in Curve::ALL {
        let key = key(curve);
        let (private, public) = (Key::Private(key.clone()), Key::Public(key.public_key()));
        for (expected, bytes) in [
            (&private, secret(curve)),
            (&private, secret(curve)[2..].into()),
            (&private, [vec![0], secret(curve)].concat()),
            (&public, point(&key)),
            (&public, point(&key)[1..].into()),
            (&public, key.public_key().to_sec1_bytes(true)),
        ] {
            let hex = hex::encode(&bytes);
            for text in [
                format!("0x{}", hex.to_uppercase()),
                format!("\"{}\"", Base64::encode_string(&bytes)),
                Base64UrlUnpadded::encode_string(&bytes),
                hex,
            ] {
                let saved = saving::any_text(&format!("{text}\n")).into_iter();
                for (how, file) in saved.filter(|(how, _)| *how != "fenced") {
                    assert_eq!(bare(curve, file).as_ref(), Ok(expected), "{how}: {text}");
                }
                assert_eq!(Key::load(text), Err(Error::UnknownFormat));
            }
        }
        assert_eq!(bare(curve, hex::encode(key.to_sec1_der())), Ok(private));
    }
    let odd = format!("1{}", "07".repeat(65));
    let expected = small_key(Curve::P521, &[&[1][..], &[7; 65]].concat());
    assert_eq!(bare(Curve::P521, odd), Ok(Key::Private(expected)));
}

#[test]
fn nothing_else_is_taken_for_a_bare_key() {
    let key = key(Curve::P256);
    let mismatch = |expected| {
        Err(Error::CurveMismatch {
            expected,
            found: Curve::P256,
        })
    };
    // This point has the length of a secret on P-521, and this hex that of one on P-384 in base64.
    assert_eq!(
        bare(Curve::P521, hex::encode(point(&key))),
        mismatch(Curve::P521)
    );
    let secret = hex::encode(secret(Curve::P256));
    assert_eq!(bare(Curve::P384, &secret), Err(Error::NotBare(Curve::P384)));
    assert_eq!(bare(Curve::P384, key.to_jwk()), mismatch(Curve::P384));

    let words = "This text has forty letters and is not any key AAA";
    assert_eq!(bare(Curve::P256, words), Err(Error::NotBare(Curve::P256)));
    let digest = json!({"sha256": secret, "key": key.public_key().to_pem()});
    assert_eq!(
        bare(Curve::P256, digest.to_string()),
        Ok(Key::Public(key.public_key()))
    );

    let off_curve = format!("04{secret}{secret}");
    assert_eq!(
        bare(Curve::P256, off_curve),
        Err(Error::InvalidPoint(Curve::P256))
    );
    assert_eq!(
        bare(Curve::P256, "ff".repeat(32)),
        Err(Error::InvalidSecret(Curve::P256))
    );
}

#[test]
fn a_kid_picks_one_key_of_a_set() {
    let (key, other) = (key(Curve::P256), other_key(Curve::P384));
    let named = |key, kid: &str| jwk(key, |it| _ = it.insert("kid".into(), kid.into()));
    let set = [
        named(&key, "a"),
        named(&other, "b"),
        named(&key, "twice"),
        named(&other, "twice"),
        r#"{"kty": "RSA", "kid": "a"}, {"kty": "RSA", "kid": "rsa"}"#.into(),
    ];
    let set = format!(r#"{{"keys": [{}]}}"#, set.join(","));
    let pick = |kid| Ok(Loader::new().kid(kid).load(&set)?.key);
    assert_eq!(pick("a"), Ok(Key::Private(key.clone())));
    assert_eq!(pick("b"), Ok(Key::Private(other)));
    assert_eq!(pick("B"), Err(Error::UnknownKid));
    assert_eq!(pick("twice"), Err(Error::RepeatedKid));
    assert_eq!(pick("rsa"), Err(Error::OtherAlgorithm(Some("RSA"))));
    assert_eq!(
        Loader::new().kid("a").load(key.to_sec1_pem()),
        Err(Error::UnknownKid)
    );
}

#[test]
fn a_file_tells_whether_it_holds_more_than_its_key() {
    let key = key(Curve::P256);
    let (pem, public) = (key.to_sec1_pem().to_string(), key.public_key());
    for file in [
        format!("\u{feff}\r\n{pem}\n\n"),
        armored("EC PARAMETERS", &name(Curve::P256)) + &pem + &public.to_pem(),
        Base64::encode_string(pem.as_bytes()),
        with_members(json!({"kid": "a", "key_ops": []})),
    ] {
        assert!(!load(&file).holds_more, "{file}");
    }
    for file in [
        rsa_certificate() + &pem,
        armored("CERTIFICATE", &certificate(&public.to_der(), None)),
        pem.clone() + &armored("X509 CRL", b"anything"),
        format!("# Expires in May\n{pem}"),
        format!("{pem}# Expires in May"),
        armored("PRIVATE KEY", &pkcs8_v2(Curve::P256, &point(&key))),
        json!({"key": pem}).to_string(),
        with_members(json!({"x5c": []})),
        with_members(json!({"kid": 5})),
        format!("{} // Ours", *key.to_jwk()),
    ] {
        assert!(load(&file).holds_more, "{file}");
    }
}

#[test]
fn a_jwk_keeps_its_parameters() {
    let members = json!({"kid": "\"}\u{1b}é", "alg": "ES256", "use": "sig", "key_ops": ["sign"]});
    let written = with_members(members);
    let (file, key) = (load(&written), key(Curve::P256));
    let mut expected: Value = written.parse().unwrap();
    assert_eq!(
        key.to_jwk_with(&file.parameters).parse::<Value>().unwrap(),
        expected
    );

    let (public, parameters) = file.public_half();
    expected.as_object_mut().unwrap().remove("d");
    expected["key_ops"] = json!(["verify"]);
    assert_eq!(
        public.to_jwk_with(&parameters).parse::<Value>().unwrap(),
        expected
    );

    let agreeing = load(with_members(
        json!({"key_ops": ["deriveKey", "deriveBits"]}),
    ));
    assert_eq!(agreeing.public_half().1.key_ops, Some(vec![]));
}

#[test]
fn parameters_may_rule_out_verifying() {
    let permit = |members, hash| {
        let (_, parameters) = load(with_members(members)).public_half();
        parameters.permit_verifying(Curve::P256, hash)
    };
    let fitting = json!({"kid": 5, "alg": "ES256", "use": "sig", "key_ops": ["verify"]});
    assert_eq!(permit(fitting.clone(), Hash::Sha256), Ok(()));
    assert_eq!(permit(fitting, Hash::Sha384), Err(Error::OtherUse("alg")));
    assert_eq!(permit(json!({}), Hash::Sha384), Ok(()));
    for (name, value) in [
        ("alg", json!("ES384")),
        ("alg", json!("ECDH-ES")),
        ("use", json!("enc")),
        ("use", json!(["sig"])),
        ("key_ops", json!(["deriveBits"])),
        ("key_ops", json!("verify")),
    ] {
        assert_eq!(
            permit(json!({name: value}), Hash::Sha256),
            Err(Error::OtherUse(name))
        );
    }
}
