//! Files that must give an error, and the one that names the cause.

use crate::files::*;
use serde_json::json;
use tautochrone::keys::{Curve, Error, Key, MAX_FILE_SIZE, PrivateKey};

#[track_caller]
fn fails(error: Error, file: impl AsRef<[u8]>) {
    assert_eq!(Key::load(file), Err(error));
}

#[track_caller]
fn is_malformed(fault: &str, file: impl AsRef<[u8]>) {
    let outcome = Key::load(file);
    let is_named = matches!(outcome, Err(Error::Malformed(text)) if text.contains(fault));
    assert!(is_named, "{outcome:?}");
}

#[test]
fn files_without_a_key() {
    fails(Error::Empty, "");
    fails(Error::Empty, "\u{feff} \r\n");
    fails(Error::TooLarge, vec![b' '; MAX_FILE_SIZE + 1]);
    fails(Error::UnknownFormat, "some notes");
    fails(Error::UnknownFormat, secret(Curve::P256));
    fails(Error::UnknownFormat, hex::encode(secret(Curve::P256)));
    fails(
        Error::NoKey("a signature"),
        key(Curve::P521).sign(b"").to_der(),
    );
    for json in ["{}", r#"{"keys": []}"#, r#"["a", {"b": "{c}"}]"#] {
        fails(Error::NoKey("JSON without a JWK's `kty` member"), json);
    }
    fails(
        Error::NoKey("curve parameters"),
        armored("EC PARAMETERS", &name(Curve::P256)),
    );
    fails(
        Error::NoKey("a PEM block of another kind"),
        "-----BEGIN \x1b[2J-----\n-----END X-----",
    );
    let public = key(Curve::P256).public_key().to_pem();
    assert_eq!(PrivateKey::load(public), Err(Error::NotPrivate));
}

#[test]
fn other_algorithms_and_curves() {
    let (key, rsa) = (key(Curve::P256), Error::OtherAlgorithm(Some("RSA")));
    fails(rsa, pkcs8(&rsa_algorithm(), &[1; 40]));
    fails(rsa, rsa_certificate());
    fails(rsa, armored("RSA PRIVATE KEY", &[1; 40]));
    fails(rsa, r#"{"kty": "RSA", "n": "AQAB", "e": "AQAB"}"#);
    fails(
        Error::OtherAlgorithm(Some("Ed25519")),
        r#"{"kty": "OKP", "crv": "Ed25519", "x": "AQAB"}"#,
    );
    fails(
        Error::OtherAlgorithm(None),
        spki(&sequence(&[&oid("1.2.3.4")]), &point(&key)),
    );

    let k1 = Error::OtherCurve(Some("secp256k1"));
    fails(k1, sec1(&[1; 32], Some(&oid("1.3.132.0.10")), None));
    fails(k1, jwk(&key, |it| it["crv"] = json!("secp256k1")));
    fails(
        Error::OtherCurve(None),
        jwk(&key, |it| it["crv"] = json!("\x1b[2J")),
    );
}

#[test]
fn a_curve_is_never_guessed() {
    for curve in Curve::ALL {
        let key = key(curve);
        let nameless = sec1(&secret(curve), None, Some(&point(&key)));
        fails(Error::NoCurve, &nameless);
        fails(Error::NoCurve, pkcs8(&ec_algorithm(NULL), &nameless));
        fails(Error::NoCurve, spki(&ec_algorithm(&[]), &point(&key)));
        fails(Error::NoCurve, jwk(&key, |it| _ = it.remove("crv")));
    }
    let inner = sec1(&[1; 32], Some(&name(Curve::P256)), None);
    is_malformed(
        "two different curves",
        pkcs8(&ec_algorithm(&name(Curve::P384)), &inner),
    );
}

#[test]
fn explicit_parameters_must_match_in_every_field() {
    let number = |hex: &str| hex::decode(hex).unwrap();
    let generator = small_key(Curve::P256, &[1]);
    let fields = [
        ("version", integer(1)),
        ("field type", oid("1.2.840.10045.1.1")),
        (
            "prime",
            value(
                2,
                &number("00ffffffff00000001000000000000000000000000ffffffffffffffffffffffff"),
            ),
        ),
        (
            "coefficient a",
            octets(&number(
                "ffffffff00000001000000000000000000000000fffffffffffffffffffffffc",
            )),
        ),
        (
            "coefficient b",
            octets(&number(
                "5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b",
            )),
        ),
        (
            "seed",
            bits(&number("c49d360886e704936a6678e1139d26b7819f7e90")),
        ),
        // Changing this one's tag gives −G, which is on the curve.
        (
            "generator",
            octets(&generator.public_key().to_sec1_bytes(true)),
        ),
        (
            "order",
            value(
                2,
                &number("00ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551"),
            ),
        ),
        ("cofactor", integer(1)),
    ];
    let file = |target: &str, change: &dyn Fn(&mut Vec<u8>)| {
        let [version, kind, p, a, b, seed, g, n, h] = fields.clone().map(|(name, mut field)| {
            if name == target {
                change(&mut field);
            }
            field
        });
        let (field, equation) = (sequence(&[&kind, &p]), sequence(&[&a, &b, &seed]));
        let parameters = sequence(&[&version, &field, &equation, &g, &n, &h]);
        sec1(&secret(Curve::P256), Some(&parameters), None)
    };
    for optional in ["seed", "cofactor"] {
        let without = file(optional, &Vec::clear);
        assert_eq!(PrivateKey::load(without), Ok(key(Curve::P256)));
    }
    for (name, field) in &fields {
        let at = if *name == "generator" {
            2
        } else {
            field.len() - 1
        };
        fails(
            Error::ExplicitParameters(name),
            file(name, &|field| field[at] ^= 1),
        );
    }
}

#[test]
fn secrets_out_of_range() {
    for curve in Curve::ALL {
        let size = curve.size();
        let overlong = [vec![1], secret(curve)].concat();
        for secret in [vec![], vec![0; size], vec![0xff; size], overlong] {
            fails(
                Error::InvalidSecret(curve),
                sec1(&secret, Some(&name(curve)), None),
            );
        }
    }
}

#[test]
fn points_are_strict() {
    for curve in Curve::ALL {
        let (key, size) = (key(curve), curve.size());
        let good = point(&key);
        let retagged = |tag: u8, length: usize| [&[tag], &good[1..=length]].concat();
        let off_curve = [&good[..=size], &good[1..=size]].concat();
        for point in [
            vec![0],
            off_curve,
            retagged(4, 2 * size - 1),
            retagged(5, size),
            retagged(6, 2 * size),
            retagged(7, 2 * size),
        ] {
            fails(
                Error::InvalidPoint(curve),
                spki(&ec_algorithm(&name(curve)), &point),
            );
        }
        let shifted = jwk(&key, |it| {
            it["x"] = base64url(&good[1..size]);
            it["y"] = base64url(&good[size..]);
        });
        is_malformed("too long", shifted);
        is_malformed("only one", jwk(&key, |it| _ = it.remove("y")));
    }
}

#[test]
fn a_public_half_must_match() {
    for curve in Curve::ALL {
        let (key, other) = (key(curve), other_key(curve));
        let mut negated = key.public_key().to_sec1_bytes(true);
        negated[0] ^= 1;
        for point in [point(&other), negated] {
            fails(
                Error::PublicHalfMismatch,
                sec1(&secret(curve), Some(&name(curve)), Some(&point)),
            );
            fails(Error::PublicHalfMismatch, pkcs8_v2(curve, &point));
        }
        fails(
            Error::PublicHalfMismatch,
            jwk(&other, |it| it["d"] = base64url(&secret(curve))),
        );
        fails(
            Error::PublicHalfMismatch,
            other.public_key().to_pem() + &key.to_sec1_pem(),
        );
    }
}

#[test]
fn two_different_keys() {
    let (key, other) = (key(Curve::P256), other_key(Curve::P256));
    let (pem, rsa) = (key.to_pkcs8_pem(), armored("RSA PRIVATE KEY", &[1; 40]));
    for file in [
        [pem.as_str(), &other.to_sec1_pem(), &pem].concat().into(),
        [pem.as_str(), &rsa].concat().into(),
        [rsa.as_str(), &pem].concat().into(),
        [pem.trim_end(), &other.to_sec1_pem()].concat().into(),
        ["\u{feff}", &pem, "\u{feff}", &other.to_sec1_pem()]
            .concat()
            .into(),
        [pem.as_str(), &other.to_jwk()].concat().into(),
        [&key.to_sec1_der()[..], &other.to_pkcs8_der()].concat(),
        format!("{}\n{}", *key.to_jwk(), *other.to_jwk()).into(),
        format!(r#"{{"keys": [{}, {}]}}"#, *key.to_jwk(), *other.to_jwk()).into(),
    ] {
        fails(Error::SeveralPrivateKeys, file);
    }
    fails(
        Error::SeveralPublicKeys,
        key.public_key().to_pem() + &other.public_key().to_pem(),
    );
}

#[test]
fn every_cut_is_reported_as_one() {
    let key = key(Curve::P521);
    let bundle = rsa_certificate() + &key.to_sec1_pem();
    let last_marker = bundle.rfind("-----END").unwrap();
    let key_marker = rsa_certificate().len() + "-----BEGIN".len();
    let (der, jwk) = (key.to_pkcs8_der(), key.to_jwk());
    for (file, cuts) in [
        (
            bundle.as_bytes(),
            key_marker..last_marker + "-----END".len(),
        ),
        (&der, 2..der.len()),
        (jwk.as_bytes(), 1..jwk.len()),
    ] {
        cuts.for_each(|length| fails(Error::Truncated, &file[..length]));
    }
}

#[test]
fn damage_is_named() {
    let key = key(Curve::P256);
    is_malformed("base64", key.to_sec1_pem().replacen('\n', "\n*", 1));
    is_malformed("other bytes", [&key.to_sec1_der()[..], b"more"].concat());
    is_malformed("JSON", key.to_jwk().replace(',', ";"));
    is_malformed("not a string", jwk(&key, |it| it["d"] = json!(5)));
    is_malformed("base64url", jwk(&key, |it| it["d"] = json!("*/*/")));
}

#[test]
fn no_changed_bit_gives_another_key() {
    let key = key(Curve::P256);
    for file in [key.to_pkcs8_der(), key.to_sec1_der()] {
        assert_eq!(PrivateKey::load(&file).as_ref(), Ok(&key));
        for bit in 0..8 * file.len() {
            let mut changed = file.to_vec();
            changed[bit / 8] ^= 1 << (bit % 8);
            if let Ok(loaded) = PrivateKey::load(changed) {
                assert_eq!(loaded, key, "bit {bit}");
            }
        }
    }
}
