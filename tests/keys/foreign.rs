//! Valid files in formats that are not read. `cli/tests/interop` runs the commands that
//! their errors suggest.

use crate::files::*;
use base64ct::{Base64, Encoding};
use tautochrone::keys::{Curve, Error, Key};

#[track_caller]
fn says(words: &str, file: impl AsRef<[u8]>) -> Error {
    let error = Key::load(file).unwrap_err();
    let message = error.to_string();
    assert!(
        message.contains(words) && !message.contains("damaged"),
        "{message}"
    );
    error
}

#[track_caller]
fn suggests_nothing(words: &str, file: impl AsRef<[u8]>) {
    let message = says(words, file).to_string();
    assert!(!message.contains('`'), "{message}");
}

/// The start of an OpenSSH private key of this type.
fn openssh(key_type: &str) -> String {
    let string = |it: &[u8]| [&u32::try_from(it.len()).unwrap().to_be_bytes(), it].concat();
    let header = [b"none", b"none", &b""[..]].map(string).concat();
    let public = string(&string(key_type.as_bytes()));
    let block = [&b"openssh-key-v1\0"[..], &header, &[0, 0, 0, 1], &public].concat();
    armored("OPENSSH PRIVATE KEY", &block)
}

#[test]
fn a_command_is_suggested_only_for_a_file_that_it_can_read() {
    let header = "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\n";
    let legacy = key(Curve::P256).to_sec1_pem().replacen('\n', header, 1);
    let pkcs12 = sequence(&[&integer(3), &sequence(&[&[0; 300]])]);
    let public = format!("ecdsa-sha2-nistp256 {} me", "A".repeat(140));
    for (error, command, file) in [
        (
            Error::LegacyEncryption,
            "openssl pkcs8",
            legacy.into_bytes(),
        ),
        (
            Error::OpenSshPrivateKey,
            "ssh-keygen -p",
            openssh("ecdsa-sha2-nistp384").into(),
        ),
        (Error::OpenSshPublicKey, "ssh-keygen -e", public.into()),
        (Error::Pkcs12, "openssl pkcs12", pkcs12.clone()),
        (
            Error::Pkcs12,
            "openssl pkcs12",
            vec![0x30, 0x80, 2, 1, 3, 0x30, 0x80],
        ),
    ] {
        assert_eq!(says(command, &file), error);
        suggests_nothing(
            "encoded or saved in another way",
            Base64::encode_string(&file),
        );
    }
    suggests_nothing("PKCS#12", armored("PKCS12", &pkcs12));
    suggests_nothing(
        "OpenSSH",
        openssh("ecdsa-sha2-nistp256").replace('\n', "\r\n"),
    );
}

#[test]
fn other_openssh_keys_are_named() {
    for (key_type, name) in [
        ("sk-ecdsa-sha2-nistp256@openssh.com", "security key"),
        ("sk-ssh-ed25519@openssh.com", "security key"),
        ("ssh-ed25519", "Ed25519"),
        ("ssh-rsa", "RSA"),
    ] {
        suggests_nothing(name, openssh(key_type));
        suggests_nothing(name, format!("{key_type} AAAA me"));
    }
}

#[test]
fn other_programs_formats_are_named() {
    for label in [
        "ENCRYPTED COSIGN PRIVATE KEY",
        "ENCRYPTED SIGSTORE PRIVATE KEY",
    ] {
        suggests_nothing("cosign", armored(label, br#"{"kdf": {}}"#));
    }
    suggests_nothing(
        "another program's",
        armored("UNHEARD OF PRIVATE KEY", b"content"),
    );
    suggests_nothing("OpenPGP", armored("PGP PUBLIC KEY BLOCK", b"content"));
    suggests_nothing("PuTTY", "PuTTY-User-Key-File-3: ecdsa-sha2-nistp256\n");
    suggests_nothing("RFC 4716", "---- BEGIN SSH2 PUBLIC KEY ----\nAAAA\n");
}

#[test]
fn restricted_algorithms_are_named() {
    let key = key(Curve::P256);
    for (dotted, algorithm) in [("1.3.132.1.12", "id-ecDH"), ("1.3.132.1.13", "id-ecMQV")] {
        let identifier = sequence(&[&oid(dotted), &name(Curve::P256)]);
        suggests_nothing(algorithm, spki(&identifier, &point(&key)));
        suggests_nothing(algorithm, pkcs8(&identifier, &key.to_sec1_der()));
    }
}

#[test]
fn ber_is_named() {
    let (algorithm, key) = (ec_algorithm(&name(Curve::P256)), key(Curve::P256));
    let open = |der: &[u8]| [&[0x30, 0x80], &der[2..], &[0, 0]].concat();
    let long = |der: &[u8]| [&[0x30, 0x82, 0], &der[1..]].concat();
    for der in [key.to_sec1_der().to_vec(), key.public_key().to_der()] {
        suggests_nothing("BER", open(&der));
        suggests_nothing("BER", long(&der));
        suggests_nothing("BER", armored("PRIVATE KEY", &open(&der)));
    }
    suggests_nothing("BER", pkcs8(&algorithm, &open(&key.to_sec1_der())));
    suggests_nothing("BER", pkcs8(&long(&algorithm), &key.to_sec1_der()));
}
