//! Encrypted PKCS#8.

use crate::files::*;
use tautochrone::keys::{Curve, Error, MAX_PBKDF2_ITERATIONS, MAX_SCRYPT_COST, PrivateKey};
use tautochrone::p256::pkcs8::{EncryptedPrivateKeyInfoRef, der::Decode, pkcs5::EncryptionScheme};

const PASSWORD: &str = "pässword";

fn pbkdf2(iterations: u64) -> Vec<u8> {
    let parameters = sequence(&[&octets(b"saltsalt"), &integer(iterations)]);
    sequence(&[&oid("1.2.840.113549.1.5.12"), &parameters])
}

fn scrypt(n: u64, r: u64, p: u64) -> Vec<u8> {
    let parameters = sequence(&[&octets(b"saltsalt"), &integer(n), &integer(r), &integer(p)]);
    sequence(&[&oid("1.3.6.1.4.1.11591.4.11"), &parameters])
}

fn aes() -> Vec<u8> {
    sequence(&[&oid("2.16.840.1.101.3.4.1.42"), &octets(&[1; 16])])
}

fn triple_des(iv: &[u8]) -> Vec<u8> {
    sequence(&[&oid("1.2.840.113549.3.7"), &octets(iv)])
}

fn pbes2(kdf: &[u8], cipher: &[u8]) -> Vec<u8> {
    sequence(&[&oid("1.2.840.113549.1.5.13"), &sequence(&[kdf, cipher])])
}

fn encrypted(scheme: &[u8], key: &PrivateKey) -> Vec<u8> {
    let cipher = EncryptionScheme::from_der(scheme).unwrap();
    let ciphertext = cipher.encrypt(PASSWORD, &key.to_pkcs8_der()).unwrap();
    sequence(&[scheme, &octets(&ciphertext)])
}

/// A file that never gets as far as being decrypted.
fn header_only(scheme: &[u8]) -> Vec<u8> {
    sequence(&[scheme, &octets(&[0; 32])])
}

fn open(file: impl AsRef<[u8]>) -> Result<PrivateKey, Error> {
    PrivateKey::load_with_password(file, PASSWORD)
}

#[test]
fn the_password_opens_each_scheme() {
    for key in Curve::ALL.map(key) {
        for scheme in [
            pbes2(&pbkdf2(3), &aes()),
            pbes2(&pbkdf2(3), &triple_des(&[1; 8])),
            pbes2(&scrypt(4, 2, 1), &aes()),
        ] {
            let der = encrypted(&scheme, &key);
            let pem = rsa_certificate() + &armored("ENCRYPTED PRIVATE KEY", &der);
            for file in [der, pem.into()] {
                assert_eq!(open(&file).as_ref(), Ok(&key));
                assert_eq!(PrivateKey::load(&file), Err(Error::PasswordRequired));
            }
        }
        assert_eq!(open(key.to_sec1_pem()), Ok(key));
    }
}

#[test]
fn wrong_passwords_are_named_even_when_the_padding_holds() {
    let file = encrypted(&pbes2(&pbkdf2(1), &aes()), &key(Curve::P256));
    let info = EncryptedPrivateKeyInfoRef::from_der(&file).unwrap();
    let padding_holds = |guess: &String| {
        let ciphertext = info.encrypted_data.as_bytes();
        info.encryption_algorithm.decrypt(guess, ciphertext).is_ok()
    };
    for holds in [false, true] {
        let mut guesses = (0..10_000).map(|guess| guess.to_string());
        let guess = guesses.find(|guess| padding_holds(guess) == holds).unwrap();
        let outcome = PrivateKey::load_with_password(&file, &guess);
        assert_eq!(outcome, Err(Error::WrongPassword), "{guess}");
    }
}

#[test]
fn an_encrypted_key_is_compared_with_the_others() {
    let key = key(Curve::P256);
    let file = encrypted(&pbes2(&pbkdf2(1), &aes()), &key);
    let beside = |plain: &PrivateKey| open([&file[..], &plain.to_sec1_der()].concat());
    assert_eq!(
        beside(&other_key(Curve::P256)),
        Err(Error::SeveralPrivateKeys)
    );
    assert_eq!(beside(&key), Ok(key));
}

#[test]
fn the_cost_is_limited_for_the_whole_file_before_a_password_is_needed() {
    for (kdf, copies, error) in [
        (pbkdf2(MAX_PBKDF2_ITERATIONS), 1, Error::PasswordRequired),
        (pbkdf2(MAX_PBKDF2_ITERATIONS + 1), 1, Error::PasswordCost),
        (pbkdf2(MAX_PBKDF2_ITERATIONS), 2, Error::PasswordCost),
        (pbkdf2(1 << 40), 1, Error::PasswordCost),
        (
            scrypt(MAX_SCRYPT_COST / 8, 8, 1),
            1,
            Error::PasswordRequired,
        ),
        (scrypt(MAX_SCRYPT_COST / 8, 9, 1), 1, Error::PasswordCost),
        (scrypt(MAX_SCRYPT_COST / 8, 8, 2), 1, Error::PasswordCost),
        (scrypt(1 << 63, 8, 8), 1, Error::PasswordCost),
        (scrypt(2, 1 << 30, 1), 1, Error::PasswordCost),
    ] {
        let file = header_only(&pbes2(&kdf, &aes())).repeat(copies);
        assert_eq!(PrivateKey::load(file), Err(error), "{kdf:02x?}");
    }
}

#[test]
fn unusable_parameters_are_errors() {
    let pkcs12_cipher = sequence(&[
        &oid("1.2.840.113549.1.12.1.3"),
        &sequence(&[&octets(b"saltsalt"), &integer(1)]),
    ]);
    for scheme in [
        pkcs12_cipher,
        pbes2(&pbkdf2(1), &triple_des(&[1; 7])),
        pbes2(&scrypt(3, 1, 1), &aes()),
    ] {
        assert_eq!(
            open(header_only(&scheme)),
            Err(Error::UnsupportedEncryption)
        );
    }
    for kdf in [pbkdf2(0), scrypt(0, 1, 1), scrypt(2, 0, 1)] {
        let outcome = open(header_only(&pbes2(&kdf, &aes())));
        std::assert_matches!(outcome, Err(Error::Malformed(fault)) if fault.contains("cost of zero"));
    }
}

#[test]
fn a_salt_over_the_limit_is_named() {
    let salted = |length| {
        let parameters = sequence(&[&octets(&vec![1; length]), &integer(1)]);
        pbes2(
            &sequence(&[&oid("1.2.840.113549.1.5.12"), &parameters]),
            &aes(),
        )
    };
    let key = key(Curve::P256);
    assert_eq!(open(encrypted(&salted(32), &key)), Ok(key));
    assert_eq!(open(header_only(&salted(33))), Err(Error::LongSalt));
}
