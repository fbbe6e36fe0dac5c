//! Builds key files field by field, without the library's encoders.

use tautochrone::keys::{Curve, PrivateKey};
use tautochrone::p256::pkcs8::{LineEnding, ObjectIdentifier, der::pem};

pub const NULL: &[u8] = &[5, 0];

/// A fixed key, whose secret starts with two zero bytes.
pub fn key(curve: Curve) -> PrivateKey {
    PrivateKey::from_secret_bytes(curve, &secret(curve)).unwrap()
}

pub fn secret(curve: Curve) -> Vec<u8> {
    [0, 0]
        .into_iter()
        .chain(0x90..)
        .take(curve.size())
        .collect()
}

pub fn other_key(curve: Curve) -> PrivateKey {
    small_key(curve, &[7; 20])
}

/// The key whose secret is `digits`, padded to full width.
pub fn small_key(curve: Curve, digits: &[u8]) -> PrivateKey {
    let zeros = vec![0; curve.size() - digits.len()];
    PrivateKey::from_secret_bytes(curve, &[&zeros, digits].concat()).unwrap()
}

pub fn point(key: &PrivateKey) -> Vec<u8> {
    key.public_key().to_sec1_bytes(false)
}

pub fn value(tag: u8, content: &[u8]) -> Vec<u8> {
    let header = match u16::try_from(content.len()).unwrap().to_be_bytes() {
        [0, short @ ..0x80] => vec![tag, short],
        [0, low] => vec![tag, 0x81, low],
        [high, low] => vec![tag, 0x82, high, low],
    };
    [&header, content].concat()
}

pub fn sequence(fields: &[&[u8]]) -> Vec<u8> {
    value(0x30, &fields.concat())
}

pub fn integer(number: u64) -> Vec<u8> {
    value(2, &num_bigint::BigInt::from(number).to_signed_bytes_be())
}

pub fn octets(content: &[u8]) -> Vec<u8> {
    value(4, content)
}

pub fn bits(content: &[u8]) -> Vec<u8> {
    value(3, &[&[0], content].concat())
}

pub fn oid(dotted: &str) -> Vec<u8> {
    value(6, ObjectIdentifier::new(dotted).unwrap().as_bytes())
}

pub fn name(curve: Curve) -> Vec<u8> {
    oid(match curve {
        Curve::P256 => "1.2.840.10045.3.1.7",
        Curve::P384 => "1.3.132.0.34",
        Curve::P521 => "1.3.132.0.35",
    })
}

pub fn ec_algorithm(parameters: &[u8]) -> Vec<u8> {
    sequence(&[&oid("1.2.840.10045.2.1"), parameters])
}

pub fn rsa_algorithm() -> Vec<u8> {
    sequence(&[&oid("1.2.840.113549.1.1.1"), NULL])
}

pub fn sec1(secret: &[u8], parameters: Option<&[u8]>, point: Option<&[u8]>) -> Vec<u8> {
    let parameters = parameters.map_or(vec![], |it| value(0xa0, it));
    let point = point.map_or(vec![], |it| value(0xa1, &bits(it)));
    sequence(&[&integer(1), &octets(secret), &parameters, &point])
}

pub fn pkcs8(algorithm: &[u8], key: &[u8]) -> Vec<u8> {
    sequence(&[&integer(0), algorithm, &octets(key)])
}

/// RFC 5958's second version, with an attribute and a public key.
pub fn pkcs8_v2(curve: Curve, point: &[u8]) -> Vec<u8> {
    let key_usage = sequence(&[&oid("2.5.29.15"), &value(0x31, &bits(&[0x80]))]);
    sequence(&[
        &integer(1),
        &ec_algorithm(&name(curve)),
        &octets(&sec1(&secret(curve), None, None)),
        &value(0xa0, &key_usage),
        &value(0x81, &[&[0], point].concat()),
    ])
}

pub fn spki(algorithm: &[u8], point: &[u8]) -> Vec<u8> {
    sequence(&[algorithm, &bits(point)])
}

/// Of version 3 if it has an extension, and otherwise of version 1.
pub fn certificate(spki: &[u8], extension: Option<&[u8]>) -> Vec<u8> {
    let (version, extension) = extension.map_or_else(Default::default, |content| {
        (value(0xa0, &integer(2)), value(0xa3, &octets(content)))
    });
    let (algorithm, empty) = (rsa_algorithm(), sequence(&[]));
    let signed = sequence(&[
        &version,
        &integer(9),
        &algorithm,
        &empty,
        &empty,
        &empty,
        spki,
        &extension,
    ]);
    sequence(&[&signed, &algorithm, &bits(&[1; 64])])
}

pub fn armored(label: &str, der: &[u8]) -> String {
    pem::encode_string(label, LineEnding::LF, der).unwrap()
}

pub fn rsa_certificate() -> String {
    let der = certificate(&spki(&rsa_algorithm(), &[1; 200]), None);
    armored("CERTIFICATE", &der)
}

/// The key's JWK, after `change`.
pub fn jwk(key: &PrivateKey, change: impl FnOnce(&mut Members)) -> String {
    let mut members = serde_json::from_str(&key.to_jwk()).unwrap();
    change(&mut members);
    serde_json::to_string_pretty(&members).unwrap()
}

pub type Members = serde_json::Map<String, serde_json::Value>;

pub fn base64url(bytes: &[u8]) -> serde_json::Value {
    use base64ct::{Base64UrlUnpadded, Encoding};
    Base64UrlUnpadded::encode_string(bytes).into()
}
