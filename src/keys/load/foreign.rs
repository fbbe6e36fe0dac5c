//! Knows other algorithms, curves and containers just well enough to name them in an error.

use super::text::starts_a_line;
use crate::keys::Error;
use pkcs8::ObjectIdentifier;

/// Names and OIDs of common algorithms and curves.
const KNOWN: [(&str, ObjectIdentifier); 23] = {
    const fn oid(dotted: &str) -> ObjectIdentifier {
        ObjectIdentifier::new_unwrap(dotted)
    }
    [
        ("RSA", oid("1.2.840.113549.1.1.1")),
        ("RSA-PSS", oid("1.2.840.113549.1.1.10")),
        ("DSA", oid("1.2.840.10040.4.1")),
        ("DH", oid("1.2.840.113549.1.3.1")),
        ("id-ecDH", oid("1.3.132.1.12")),
        ("id-ecMQV", oid("1.3.132.1.13")),
        ("X25519", oid("1.3.101.110")),
        ("X448", oid("1.3.101.111")),
        ("Ed25519", oid("1.3.101.112")),
        ("Ed448", oid("1.3.101.113")),
        ("ML-DSA-44", oid("2.16.840.1.101.3.4.3.17")),
        ("ML-DSA-65", oid("2.16.840.1.101.3.4.3.18")),
        ("ML-DSA-87", oid("2.16.840.1.101.3.4.3.19")),
        ("P-192", oid("1.2.840.10045.3.1.1")),
        ("P-224", oid("1.3.132.0.33")),
        ("secp256k1", oid("1.3.132.0.10")),
        ("sect283k1", oid("1.3.132.0.16")),
        ("sect409k1", oid("1.3.132.0.36")),
        ("sect571k1", oid("1.3.132.0.38")),
        ("brainpoolP256r1", oid("1.3.36.3.3.2.8.1.1.7")),
        ("brainpoolP384r1", oid("1.3.36.3.3.2.8.1.1.11")),
        ("brainpoolP512r1", oid("1.3.36.3.3.2.8.1.1.13")),
        ("SM2", oid("1.2.156.10197.1.301")),
    ]
};

pub fn oid_name(oid: ObjectIdentifier) -> Option<&'static str> {
    let (name, _) = KNOWN.iter().find(|(_, known)| *known == oid)?;
    Some(name)
}

/// Our own copy of a name from a file, so that an error never quotes the file.
pub fn known_name(name: &str) -> Option<&'static str> {
    let (name, _) = KNOWN.iter().find(|(known, _)| *known == name)?;
    Some(name)
}

/// Looks for version 3 in a SEQUENCE. The `der` crate cannot, as many archives are BER.
pub fn is_pkcs12(file: &[u8]) -> bool {
    let [0x30, length @ 0x80..=0x84, rest @ ..] = file else {
        return false;
    };
    rest.get(usize::from(length & 0x7f)..)
        .is_some_and(|fields| fields.starts_with(&[0x02, 0x01, 0x03, 0x30]))
}

/// The error for each of OpenSSH's key types. Only the first can be converted to a supported key.
fn openssh_types(convertible: Error) -> [(&'static str, Error); 6] {
    let security_key = Error::Foreign("an OpenSSH key for a FIDO security key");
    let algorithm = |name| Error::OtherAlgorithm(Some(name));
    [
        ("ecdsa-sha2-nistp", convertible),
        ("sk-ecdsa-sha2-", security_key),
        ("sk-ssh-ed25519", security_key),
        ("ssh-ed25519", algorithm("Ed25519")),
        ("ssh-rsa", algorithm("RSA")),
        ("ssh-dss", algorithm("DSA")),
    ]
}

/// Names text that is another program's key file, by how its lines start.
pub fn text_format(text: &str) -> Option<Error> {
    let others = [
        ("PuTTY-User-Key-File-", Error::Foreign("a PuTTY key")),
        (
            "---- BEGIN SSH2 ",
            Error::Foreign("an SSH key in the form of RFC 4716"),
        ),
    ];
    // Each of these formats has a space. Text without one may be a secret, so it is not searched.
    let formats = openssh_types(Error::OpenSshPublicKey)
        .into_iter()
        .chain(others);
    let mut formats = formats.filter(|_| text.contains(' '));
    Some(formats.find(|(start, _)| starts_a_line(text, start))?.1)
}

/// Names the content of an `OPENSSH PRIVATE KEY` block, by the type in its public header.
pub fn openssh_private_key(block: &[u8]) -> Error {
    /// Splits off an SSH string: a 32-bit length, and then that many bytes.
    fn split_string(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
        let (length, rest) = bytes.split_first_chunk()?;
        rest.split_at_checked(u32::from_be_bytes(*length).try_into().ok()?)
    }
    let named = || {
        let mut rest = block.strip_prefix(b"openssh-key-v1\0")?;
        for _cipher_and_kdf_and_options in 0..3 {
            rest = split_string(rest)?.1;
        }
        let (_count, keys) = rest.split_first_chunk::<4>()?;
        let (key_type, _) = split_string(split_string(keys)?.0)?;
        let mut types = openssh_types(Error::OpenSshPrivateKey).into_iter();
        Some(
            types
                .find(|(start, _)| key_type.starts_with(start.as_bytes()))?
                .1,
        )
    };
    named().unwrap_or(Error::Foreign("an OpenSSH private key of an unknown type"))
}

/// Replaces an error that suggests a command by [`Error::Wrapped`], if that command could not read
/// `file` as it is.
pub fn without_futile_advice(error: Error, file: &[u8], is_der: bool) -> Error {
    let lines = || file.split(|&byte| byte == b'\n');
    let is_marker = |line: &[u8]| {
        let line = line.trim_ascii_end();
        line.starts_with(b"-----BEGIN") && line.ends_with(b"KEY-----") && line.len() < 64
    };
    let is_plain = || is_der || lines().any(is_marker);
    let (content, is_readable) = match error {
        Error::Pkcs12 => ("a PKCS#12 archive", is_der),
        Error::LegacyEncryption => ("a key with legacy Proc-Type encryption", is_plain()),
        Error::UnsupportedEncryption => ("a key with unsupported encryption", is_plain()),
        Error::LongSalt => ("a key whose password has too long a salt", is_plain()),
        Error::OpenSshPrivateKey => (
            "an OpenSSH private key",
            file.starts_with(b"-----BEGIN OPENSSH PRIVATE KEY-----\n") && file.ends_with(b"\n"),
        ),
        Error::OpenSshPublicKey => (
            "an OpenSSH public key",
            lines().any(|line| line.starts_with(b"ecdsa-")),
        ),
        _ => return error,
    };
    if is_readable {
        error
    } else {
        Error::Wrapped(content)
    }
}
