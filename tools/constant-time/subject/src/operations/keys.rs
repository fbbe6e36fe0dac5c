//! Making, importing and exporting secret keys.

use crate::secrets::mark;
use crate::{Job, Secrets, job};
use std::{fmt::Debug, ops::Range};
use tautochrone::NistCurve;
use tautochrone::elliptic_curve::pkcs8::{
    AssociatedOid, DecodePrivateKey, EncodePrivateKey, LineEnding,
};
use tautochrone::elliptic_curve::subtle::ConstantTimeEq;
use tautochrone::elliptic_curve::{Generate, NonZeroScalar, SecretKey, point::AffineCoordinates};

pub fn generate_key<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let mut rng = secrets.rng::<C>();
    job(move || {
        let key = SecretKey::<C>::generate_from_rng(&mut rng);
        key.public_key().as_affine().x()
    })
}

/// What `SigningKey` and `EphemeralSecret` are generated with.
pub fn generate_scalar<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let mut rng = secrets.rng::<C>();
    job(move || NonZeroScalar::<C>::generate_from_rng(&mut rng).to_bytes())
}

pub fn key_bytes<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let bytes = secrets.key_bytes::<C>();
    job(move || {
        let key = accepted(SecretKey::<C>::from_slice(&bytes));
        SecretKey::from(key.to_nonzero_scalar()).to_bytes()
    })
}

pub fn key_equality<C: NistCurve>(secrets: &mut Secrets) -> Job {
    let (a, b) = (secrets.key::<C>(), secrets.key::<C>());
    job(move || [a.ct_eq(&b).unwrap_u8()])
}

pub fn export_der<C: NistCurve + AssociatedOid>(secrets: &mut Secrets) -> Job {
    let key = secrets.key::<C>();
    job(move || key.to_pkcs8_der().unwrap().to_bytes())
}

pub fn import_der<C: NistCurve + AssociatedOid>(secrets: &mut Secrets) -> Job {
    let (mut der, span) = pkcs8(&secrets.unmarked_nonzero::<C>().into());
    mark(&mut der[span]);
    job(move || accepted(SecretKey::<C>::from_pkcs8_der(&der)).to_bytes())
}

pub fn export_pem<C: NistCurve + AssociatedOid>(secrets: &mut Secrets) -> Job {
    let key = secrets.key::<C>();
    job(move || key.to_pkcs8_pem(LineEnding::LF).unwrap())
}

pub fn import_pem<C: NistCurve + AssociatedOid>(secrets: &mut Secrets) -> Job {
    let key = SecretKey::from(secrets.unmarked_nonzero::<C>());
    let (mut pem, span) = (key.to_pkcs8_pem(LineEnding::LF).unwrap(), pkcs8(&key).1);
    // Four characters encode three bytes. A group that also encodes DER framing is not marked.
    let body = pem.find('\n').unwrap() + 1;
    for i in 4 * span.start.div_ceil(3)..4 * (span.end / 3) {
        let at = body + i + i / 64;
        mark(&mut pem[at..=at]);
    }
    job(move || accepted(SecretKey::<C>::from_pkcs8_pem(&pem)).to_bytes())
}

/// Branches on whether an imported key is valid. The checker allows that by this function's name.
fn accepted<T>(key: Result<T, impl Debug>) -> T {
    key.expect("the key is valid")
}

/// The key's encoding, and where in it the secret is.
fn pkcs8<C: NistCurve + AssociatedOid>(key: &SecretKey<C>) -> (Vec<u8>, Range<usize>) {
    let (der, secret) = (key.to_pkcs8_der().unwrap().to_bytes(), key.to_bytes());
    let mut windows = der.windows(secret.len());
    let start = windows.position(|window| window == &secret[..]).unwrap();
    (der.to_vec(), start..start + secret.len())
}
