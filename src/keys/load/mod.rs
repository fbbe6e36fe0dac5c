//! Tells the formats apart. Each format's reader reports what it finds to one [`Search`].

mod asn1;
mod candidate;
mod foreign;
mod jwk;
mod parameters;
mod pem;
mod search;

use super::private::making_key;
use super::{Error, PrivateKey, PublicKey, Result};
use crate::ops::scrub::{Coding, Encrypting, scrubbed_on_any_curve};
use alloc::{string::String, vec, vec::Vec};
use search::Search;
use zeroize::Zeroizing;

/// The most bytes that a key file may have.
pub const MAX_FILE_SIZE: usize = 1 << 20;

/// Whichever kind of key a file holds.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Key {
    /// The file has a private key.
    Private(PrivateKey),
    /// The file has only a public key or a certificate.
    Public(PublicKey),
}

impl Key {
    /// Loads the key in a file of any supported format.
    ///
    /// That is its private key, or failing that its public key, or failing that the key of its
    /// first certificate.
    ///
    /// # Errors
    ///
    /// [`Error::PasswordRequired`] for an encrypted key, or another [`Error`] that names the cause.
    pub fn load(file: impl AsRef<[u8]>) -> Result<Self> {
        making_key::<Coding, _>(|| load(file.as_ref(), None))
    }

    /// Loads a key that may be encrypted. The password is ignored if it is not.
    ///
    /// # Errors
    ///
    /// [`Error::WrongPassword`], or another [`Error`] that names the cause.
    pub fn load_with_password(file: impl AsRef<[u8]>, password: impl AsRef<[u8]>) -> Result<Self> {
        making_key::<Encrypting, _>(|| load(file.as_ref(), Some(password.as_ref())))
    }

    /// The public key, or the private key's public half.
    #[must_use]
    pub fn public_key(&self) -> PublicKey {
        match self {
            Self::Private(key) => key.public_key(),
            Self::Public(key) => *key,
        }
    }

    /// The private key.
    ///
    /// # Errors
    ///
    /// [`Error::NotPrivate`] for a public key.
    pub fn into_private_key(self) -> Result<PrivateKey> {
        match self {
            Self::Private(key) => Ok(key),
            Self::Public(_) => Err(Error::NotPrivate),
        }
    }
}

impl PrivateKey {
    /// Loads the private key in a file: PKCS#8 or SEC1, as PEM or DER, or a JWK.
    ///
    /// # Errors
    ///
    /// [`Error::PasswordRequired`] for an encrypted key, or another [`Error`] that names the cause.
    pub fn load(file: impl AsRef<[u8]>) -> Result<Self> {
        making_key::<Coding, _>(|| load(file.as_ref(), None)?.into_private_key())
    }

    /// Loads a private key that may be encrypted. The password is ignored if it is not.
    ///
    /// # Errors
    ///
    /// [`Error::WrongPassword`], or another [`Error`] that names the cause.
    pub fn load_with_password(file: impl AsRef<[u8]>, password: impl AsRef<[u8]>) -> Result<Self> {
        making_key::<Encrypting, _>(|| {
            load(file.as_ref(), Some(password.as_ref()))?.into_private_key()
        })
    }
}

impl PublicKey {
    /// Loads a public key, a certificate's key or a private key's public half, as PEM, DER or JWK.
    ///
    /// A certificate is only a container here: its signature, dates and uses are not checked.
    ///
    /// # Errors
    ///
    /// An [`Error`] that names the cause.
    pub fn load(file: impl AsRef<[u8]>) -> Result<Self> {
        scrubbed_on_any_curve::<Coding, _>(|| Ok(load(file.as_ref(), None)?.public_key()))
    }
}

fn load(file: &[u8], password: Option<&[u8]>) -> Result<Key> {
    if file.len() > MAX_FILE_SIZE {
        return Err(Error::TooLarge);
    }
    let mut search = Search::default();
    // DER comes first, as a certificate can quote text that looks like some other key.
    if asn1::recognises(file) {
        asn1::read(file, &mut search)?;
    } else {
        read_text(decode_text(file).trim(), &mut search)?;
    }
    search.finish(password)
}

fn read_text(text: &str, search: &mut Search) -> Result<()> {
    // A block cannot start a line from inside a JSON string.
    if starts_a_line(text, pem::BEGIN) {
        if starts_a_line(text, "{") && jwk::recognises(text) {
            jwk::read(text, search)?;
        }
        pem::read(text, search)
    } else if text.starts_with('{') || jwk::recognises(text) {
        jwk::read(text, search)
    } else if pem::recognises(text) {
        pem::read(text, search)
    } else if text.is_empty() {
        Err(Error::Empty)
    } else {
        match pem::decode_body(text) {
            Ok(der) if asn1::recognises(&der) => asn1::read(&der, search),
            _ if foreign::is_openssh_public_key(text) => Err(Error::OpenSshPublicKey),
            _ => Err(Error::UnknownFormat),
        }
    }
}

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Whether any line starts with `prefix`, indentation aside.
fn starts_a_line(text: &str, prefix: &str) -> bool {
    text.split(LINE_ENDS)
        .any(|line| line.trim_start().starts_with(prefix))
}

/// Decodes into a buffer that never grows, so that no copy of a secret is left behind.
fn decode_text(file: &[u8]) -> Zeroizing<String> {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let capacity = decoder.max_utf8_buffer_length(file.len());
    let mut text = Zeroizing::new(String::with_capacity(capacity.expect("a file is small")));
    let _ = decoder.decode_to_string(file, &mut text, true);
    // These mean nothing in any format. A C string ends in NUL, unmarked UTF-16 is half NULs, and
    // joining files leaves byte-order marks between them.
    text.retain(|character| !matches!(character, '\0' | '\u{feff}'));
    text
}

/// Unlike the library's `decode_vec`, wipes what it has decoded if it fails.
fn decode_base64<E: base64ct::Encoding>(text: &str) -> Option<Zeroizing<Vec<u8>>> {
    let mut bytes = Zeroizing::new(vec![0; text.len()]);
    let length = E::decode(text, &mut bytes).ok()?.len();
    bytes.truncate(length);
    Some(bytes)
}
