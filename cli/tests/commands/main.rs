//! The commands for keys and signatures, run as a user runs them.

mod convert;
mod files;
mod keys;
#[cfg(unix)]
mod replacing;
mod signatures;
mod usage;

use cli_test_support::{Folder, Program};
use tautochrone::keys::{Curve, PrivateKey};

const PROGRAM: Program = Program(env!("CARGO_BIN_EXE_tautochrone"));

fn key() -> PrivateKey {
    PrivateKey::from_secret_bytes(Curve::P384, &[7; 48]).unwrap()
}

/// The key as DER, under a password that is quick to try.
fn locked(password: impl AsRef<[u8]>) -> Vec<u8> {
    use tautochrone::p256::pkcs8::{PrivateKeyInfoRef, der::Decode, pkcs5::pbes2};
    let cheap = pbes2::Parameters::generate_pbkdf2_sha256_aes256cbc(1, b"saltsalt", [0; 16]);
    let plain = key().to_pkcs8_der();
    let info = PrivateKeyInfoRef::from_der(&plain).unwrap();
    let locked = info.encrypt_with_params(cheap.unwrap(), password).unwrap();
    locked.as_bytes().to_vec()
}

/// Holds `key.pem`, `public.pem`, `message`, and its signature `good.sig`.
fn folder() -> Folder {
    let folder = Folder::new(PROGRAM);
    folder.write("key.pem", key().to_pkcs8_pem());
    folder.write("public.pem", key().public_key().to_pem());
    folder.write("message", "message");
    folder.write("good.sig", key().sign(b"message").to_der());
    folder
}
