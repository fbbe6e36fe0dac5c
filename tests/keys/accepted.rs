//! Files that must give the same key as a clean one.

use crate::files::*;
use serde_json::json;
use tautochrone::keys::{Curve, Key, MAX_FILE_SIZE, PrivateKey, PublicKey};
use test_support::saving;

#[track_caller]
fn gives(key: &PrivateKey, file: impl AsRef<[u8]>) {
    assert_eq!(PrivateKey::load(&file).as_ref(), Ok(key));
    assert_eq!(PublicKey::load(&file), Ok(key.public_key()));
}

#[track_caller]
fn gives_public(key: &PrivateKey, file: impl AsRef<[u8]>) {
    assert_eq!(Key::load(file), Ok(Key::Public(key.public_key())));
}

#[test]
fn keys_are_written_at_full_width_and_read_back() {
    for curve in Curve::ALL {
        let (key, secret, name) = (key(curve), secret(curve), name(curve));
        let (point, algorithm) = (point(&key), ec_algorithm(&name));
        assert_eq!(*key.to_secret_bytes(), secret);

        let der = sec1(&secret, Some(&name), Some(&point));
        assert_eq!(*key.to_sec1_der(), der);
        assert_eq!(*key.to_sec1_pem(), armored("EC PRIVATE KEY", &der));
        gives(&key, der);

        let der = pkcs8(&algorithm, &sec1(&secret, None, Some(&point)));
        assert_eq!(*key.to_pkcs8_der(), der);
        assert_eq!(*key.to_pkcs8_pem(), armored("PRIVATE KEY", &der));
        gives(&key, der);

        let der = spki(&algorithm, &point);
        assert_eq!(key.public_key().to_der(), der);
        assert_eq!(key.public_key().to_pem(), armored("PUBLIC KEY", &der));
        gives_public(&key, der);

        let (x, y) = point[1..].split_at(curve.size());
        let mut members =
            json!({"crv": curve.to_string(), "kty": "EC", "x": base64url(x), "y": base64url(y)});
        assert_eq!(key.public_key().to_jwk(), members.to_string());
        members["d"] = base64url(&secret);
        assert_eq!(key.to_jwk().parse::<serde_json::Value>().unwrap(), members);
    }
}

#[test]
fn the_way_that_text_was_saved_makes_no_difference() {
    for key in Curve::ALL.map(key) {
        let private = [
            saving::pem(&key.to_pkcs8_pem()),
            saving::pem(&key.to_sec1_pem()),
            saving::any_text(&jwk(&key, |_| ())),
        ];
        for (how, file) in private.concat() {
            assert_eq!(PrivateKey::load(file).as_ref(), Ok(&key), "{how}");
        }
        let public = key.public_key();
        for (how, file) in saving::pem(&public.to_pem()) {
            assert_eq!(Key::load(file), Ok(Key::Public(public)), "{how}");
        }
    }
}

#[test]
fn a_secret_may_have_fewer_zeros_or_one_more() {
    for curve in Curve::ALL {
        let (key, longer) = (key(curve), [vec![0], secret(curve)].concat());
        for secret in (0..=3).map(|dropped| &longer[dropped..]) {
            gives(&key, sec1(secret, Some(&name(curve)), None));
            gives(&key, jwk(&key, |it| it["d"] = base64url(secret)));
        }
    }
}

#[test]
fn the_public_half_may_be_compressed_or_missing() {
    for curve in Curve::ALL {
        let (key, name) = (key(curve), name(curve));
        let compressed = key.public_key().to_sec1_bytes(true);
        assert_eq!(compressed.len(), 1 + curve.size());
        gives(&key, sec1(&secret(curve), Some(&name), Some(&compressed)));
        gives(&key, pkcs8_v2(curve, &compressed));
        gives(
            &key,
            jwk(&key, |it| it.retain(|name, _| name != "x" && name != "y")),
        );
        gives_public(&key, spki(&ec_algorithm(&name), &compressed));
    }
}

#[test]
fn pkcs8_may_name_the_curve_inside() {
    let curve = Curve::P384;
    let inner = sec1(&secret(curve), Some(&name(curve)), None);
    for outer in [&name(curve), NULL, &[]] {
        gives(&key(curve), pkcs8(&ec_algorithm(outer), &inner));
    }
}

#[test]
fn a_label_may_name_the_wrong_structure() {
    let key = key(Curve::P256);
    gives(&key, armored("EC PRIVATE KEY", &key.to_pkcs8_der()));
    gives(&key, armored("PRIVATE KEY", &key.to_sec1_der()));
}

#[test]
fn a_private_key_comes_before_all_else_in_its_file() {
    let (key, other) = (key(Curve::P256), other_key(Curve::P521));
    let pem = key.to_sec1_pem().to_string();
    for beside in [
        armored("EC PARAMETERS", &name(Curve::P256)),
        armored(
            "CERTIFICATE",
            &certificate(&other.public_key().to_der(), None),
        ),
        armored("X509 CRL", b"anything"),
        "Copy from -----BEGIN PRIVATE KEY----- on.\n".into(),
        other
            .to_sec1_pem()
            .lines()
            .flat_map(|line| ["# ", line, "\n"])
            .collect(),
        format!("Subject: {}\n", other.public_key().to_jwk()),
        rsa_certificate(),
        key.public_key().to_pem(),
        key.to_pkcs8_pem().to_string(),
    ] {
        gives(&key, format!("{beside}{pem}"));
        gives(&key, format!("{pem}{beside}"));
    }
    gives(
        &key,
        [&name(Curve::P256), &key.to_sec1_der()[..], b"\r\n"].concat(),
    );
}

#[test]
fn a_chain_gives_its_first_certificate() {
    for key in Curve::ALL.map(key) {
        for extension in [None, Some(&b"extension"[..])] {
            let der = certificate(&key.public_key().to_der(), extension);
            gives_public(&key, armored("CERTIFICATE", &der) + &rsa_certificate());
            gives_public(&key, der);
        }
        gives_public(&key, rsa_certificate() + &key.public_key().to_pem());
    }
}

#[test]
fn pem_quoted_inside_der_or_json_is_not_the_key() {
    let key = key(Curve::P256);
    let quoted = format!("\n{}", *other_key(Curve::P256).to_pkcs8_pem());
    gives_public(
        &key,
        certificate(&key.public_key().to_der(), Some(quoted.as_bytes())),
    );
    gives(
        &key,
        jwk(&key, |it| _ = it.insert("note".into(), quoted.into())),
    );
}

#[test]
fn a_jwk_may_have_extra_members_or_padding_or_be_in_a_set() {
    let key = key(Curve::P256);
    let extras = json!({"kid": 5, "key_ops": ["sign"], "ext": true, "keys": {"d": [1e9, null]}});
    let extended = jwk(&key, |it| it.extend(extras.as_object().unwrap().clone()));
    gives(&key, &extended);
    gives(&key, format!(r#"{{"keys": [{extended}]}}"#));
    gives(&key, key.to_jwk().replace(r#""}"#, r#"\u003d"}"#));
    gives_public(&key, jwk(&key, |it| it["d"] = json!(null)));
}

#[test]
fn a_file_may_be_as_large_as_the_limit() {
    let key = key(Curve::P256);
    for filler in *b"-\nx" {
        let mut file = key.to_pkcs8_pem().as_bytes().to_vec();
        file.resize(MAX_FILE_SIZE, filler);
        assert_eq!(PrivateKey::load(file).as_ref(), Ok(&key));
    }
}
