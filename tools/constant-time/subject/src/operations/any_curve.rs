//! The `keys` module, whose keys learn their curve at run time.

use crate::{Job, Secrets, job};
use base64ct::{Base64UrlUnpadded, Encoding};
use tautochrone::elliptic_curve::SecretKey;
use tautochrone::keys::{Loader, PrivateKey};
use tautochrone::{NistCurve, p256::NistP256, p384::NistP384, p521::NistP521};

pub trait Curve: NistCurve {
    const WRAP: fn(SecretKey<Self>) -> PrivateKey;
}

impl Curve for NistP256 {
    const WRAP: fn(SecretKey<Self>) -> PrivateKey = PrivateKey::P256;
}

impl Curve for NistP384 {
    const WRAP: fn(SecretKey<Self>) -> PrivateKey = PrivateKey::P384;
}

impl Curve for NistP521 {
    const WRAP: fn(SecretKey<Self>) -> PrivateKey = PrivateKey::P521;
}

pub fn keys_sign<C: Curve>(secrets: &mut Secrets) -> Job {
    let key = C::WRAP(secrets.key());
    job(move || key.sign(b"message").as_raw().to_vec())
}

pub fn keys_ecdh<C: Curve>(secrets: &mut Secrets) -> Job {
    let key = C::WRAP(secrets.key());
    let peer = C::WRAP(Secrets::random(0).unmarked_nonzero::<C>().into()).public_key();
    job(move || {
        key.diffie_hellman(&peer)
            .unwrap()
            .raw_secret_bytes()
            .to_vec()
    })
}

pub fn keys_export<C: Curve>(secrets: &mut Secrets) -> Job {
    let key = C::WRAP(secrets.key());
    job(move || [key.to_sec1_pem().as_str(), &key.to_jwk()].concat())
}

pub fn keys_load_pem<C: Curve>(secrets: &mut Secrets) -> Job {
    load(C::WRAP(secrets.key()).to_pkcs8_pem())
}

pub fn keys_load_jwk<C: Curve>(secrets: &mut Secrets) -> Job {
    load(C::WRAP(secrets.key()).to_jwk())
}

/// A JWK in base64url, in a JSON member, in hex.
pub fn keys_load_wrapped<C: Curve>(secrets: &mut Secrets) -> Job {
    let jwk = Base64UrlUnpadded::encode_string(C::WRAP(secrets.key()).to_jwk().as_bytes());
    let member = format!(r#"{{"key": "{jwk}"}}"#);
    load(base16ct::lower::encode_string(member.as_bytes()))
}

pub fn keys_load_bare<C: Curve>(secrets: &mut Secrets) -> Job {
    // The loader refuses the base64 of a tiny secret, which has only hex digits. A random factor
    // makes the secret large.
    let factor = Secrets::random(1).unmarked_nonzero::<C>();
    let key = C::WRAP((secrets.key::<C>().to_nonzero_scalar() * factor).into());
    let (loader, secret) = (Loader::new().curve(key.curve()), key.to_secret_bytes());
    let hex = base16ct::lower::encode_string(&secret);
    let base64 = Base64UrlUnpadded::encode_string(&secret);
    job(move || {
        let load = |file| loader.load(file).unwrap().key.into_private_key().unwrap();
        [&hex, &base64]
            .map(|file| load(file).to_secret_bytes().to_vec())
            .concat()
    })
}

fn load(file: impl AsRef<[u8]> + 'static) -> Job {
    job(move || PrivateKey::load(&file).unwrap().to_secret_bytes())
}
