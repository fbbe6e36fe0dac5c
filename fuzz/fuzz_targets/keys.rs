//! The key loader never panics, and a key that it gives survives being written and read again.

#![no_main]

use tautochrone::keys::{Curve, Error, Key, KeySet, Loader};

/// The password of the files from `fuzz/seed-keys`.
const PASSWORD: &str = "fuzz";

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let outcome = match Key::load(file) {
        Err(Error::PasswordRequired) => Key::load_with_password(file, PASSWORD),
        outcome => outcome,
    };
    check_hints(file, &outcome);
    match outcome {
        Ok(key) => check_round_trip(&key, file.len()),
        Err(error) => assert_ne!(error, Error::PasswordRequired),
    }
});

/// Naming the curve changes no key that was found without it, and the other entrances never panic.
fn check_hints(file: &[u8], outcome: &Result<Key, Error>) {
    let guess = Curve::ALL[file.len() % 3];
    let curve = outcome.as_ref().map_or(guess, Key::curve);
    if let (Ok(plain), Ok(hinted)) = (outcome, Loader::new().curve(curve).load(file)) {
        assert_eq!(*plain, hinted.key);
    }
    let _ = Loader::new().kid("a").load(file);
    let _ = KeySet::load(file).map(|set| set.get("a").is_ok());
}

/// Tries one format, as each costs a scalar multiplication or two.
fn check_round_trip(key: &Key, choice: usize) {
    let reloaded = match (key, choice % 3) {
        (Key::Private(key), 0) => Key::load(key.to_pkcs8_pem()),
        (Key::Private(key), 1) => Key::load(key.to_sec1_der()),
        (Key::Private(key), _) => Key::load(key.to_jwk()),
        (Key::Public(key), 0) => Key::load(key.to_pem()),
        (Key::Public(key), 1) => Key::load(key.to_der()),
        (Key::Public(key), _) => Key::load(key.to_jwk()),
    };
    assert_eq!(reloaded.as_ref(), Ok(key));
}
