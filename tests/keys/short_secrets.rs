//! Secrets too short to have lost only their leading zeros.

use crate::files::*;
use tautochrone::keys::{Curve, Error, PrivateKey, PublicKey};

/// The secret in each structure, with no public half.
fn files_without_a_point(curve: Curve, secret: &[u8]) -> [Vec<u8>; 4] {
    let der = sec1(secret, Some(&name(curve)), None);
    let jwk = jwk(&key(curve), |it| {
        it.retain(|name, _| name != "x" && name != "y");
        it["d"] = base64url(secret);
    });
    [
        armored("EC PRIVATE KEY", &der).into(),
        der,
        pkcs8(&ec_algorithm(&name(curve)), &sec1(secret, None, None)),
        jwk.into(),
    ]
}

/// The secret with the public half of `owner`, in each place that a file can have one.
fn files_with_a_point(owner: &PrivateKey, secret: &[u8]) -> [Vec<u8>; 6] {
    let (name, point) = (name(owner.curve()), point(owner));
    let (algorithm, alone) = (ec_algorithm(&name), sec1(secret, Some(&name), None));
    let outer_point = value(0x81, &[&[0], &point[..]].concat());
    let public = owner.public_key();
    [
        sec1(secret, Some(&name), Some(&point)),
        pkcs8(&algorithm, &sec1(secret, None, Some(&point))),
        sequence(&[&integer(1), &algorithm, &octets(&alone), &outer_point]),
        jwk(owner, |it| it["d"] = base64url(secret)).into(),
        (armored("EC PRIVATE KEY", &alone) + &public.to_pem()).into(),
        [public.to_der(), alone].concat(),
    ]
}

#[test]
fn a_bare_secret_may_be_five_bytes_short_and_no_more() {
    for curve in Curve::ALL {
        for length in 0..=curve.size() {
            let secret = vec![1; length];
            let expected = match curve.size() - length {
                0..=5 => Ok(small_key(curve, &secret)),
                _ => Err(Error::ShortSecret(curve)),
            };
            assert_eq!(PrivateKey::from_secret_bytes(curve, &secret), expected);
        }
    }
}

#[test]
fn a_file_with_no_public_half_has_the_same_limit() {
    for curve in Curve::ALL {
        let secret = vec![1; curve.size() - 5];
        for file in files_without_a_point(curve, &secret) {
            assert_eq!(PrivateKey::load(file), Ok(small_key(curve, &secret)));
        }
        for secret in [&secret[1..], &[1]] {
            for file in files_without_a_point(curve, secret) {
                assert_eq!(PrivateKey::load(&file), Err(Error::ShortSecret(curve)));
                assert_eq!(PublicKey::load(&file), Err(Error::ShortSecret(curve)));
            }
        }
    }
}

#[test]
fn only_its_own_public_half_confirms_a_short_secret() {
    for curve in Curve::ALL {
        let owner = small_key(curve, &[9; 16]);
        for file in files_with_a_point(&owner, &[9; 16]) {
            assert_eq!(PrivateKey::load(file).as_ref(), Ok(&owner));
        }
        for file in files_with_a_point(&owner, &[9; 15]) {
            assert_eq!(PrivateKey::load(file), Err(Error::PublicHalfMismatch));
        }
    }
}

#[test]
fn a_second_copy_of_the_key_confirms_it() {
    let key = small_key(Curve::P256, &[9; 16]);
    let short = sec1(&[9; 16], Some(&name(Curve::P256)), None);
    let whole = key.to_sec1_der().to_vec();
    for file in [[&short[..], &whole], [&whole, &short]] {
        assert_eq!(PrivateKey::load(file.concat()).as_ref(), Ok(&key));
    }
    let outcome = PrivateKey::load(short.repeat(2));
    assert_eq!(outcome, Err(Error::ShortSecret(Curve::P256)));
}

/// The limit is on a secret's length and not its value, and we write at full width.
#[test]
fn a_small_key_that_we_wrote_opens() {
    for curve in Curve::ALL {
        let key = small_key(curve, &[1]);
        for reopened in [
            PrivateKey::from_secret_bytes(curve, &key.to_secret_bytes()),
            PrivateKey::load(key.to_pkcs8_pem()),
            PrivateKey::load(key.to_sec1_der()),
            PrivateKey::load(key.to_jwk()),
        ] {
            assert_eq!(reopened.as_ref(), Ok(&key));
        }
    }
}
