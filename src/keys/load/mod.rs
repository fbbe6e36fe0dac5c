//! Loading: `layers` finds every item in a file, through each format's reader, and `search` picks
//! the key from among them.

mod asn1;
mod bare;
mod candidate;
mod foreign;
mod item;
mod json;
mod jwk;
mod layers;
mod loader;
mod parameters;
mod pem;
mod search;
mod set;
mod text;

pub use loader::{KeyFile, Loader};
pub use set::verifying_jwks;

use super::{Curve, Error, PrivateKey, PublicKey, Result};

/// The most bytes that a key file may have.
pub const MAX_FILE_SIZE: usize = 1 << 20;

/// How many layers of JSON, base64 and hex are searched for a key.
pub const MAX_WRAPPINGS: usize = 8;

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
        Loader::new().key(file.as_ref(), Ok)
    }

    /// Loads a key that may be encrypted. The password is ignored if it is not.
    ///
    /// # Errors
    ///
    /// [`Error::WrongPassword`], or another [`Error`] that names the cause.
    pub fn load_with_password(file: impl AsRef<[u8]>, password: impl AsRef<[u8]>) -> Result<Self> {
        Loader::new().password(&password).key(file.as_ref(), Ok)
    }

    /// The key's curve.
    #[must_use]
    pub fn curve(&self) -> Curve {
        match self {
            Self::Private(key) => key.curve(),
            Self::Public(key) => key.curve(),
        }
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
        Loader::new().key(file.as_ref(), Key::into_private_key)
    }

    /// Loads a private key that may be encrypted. The password is ignored if it is not.
    ///
    /// # Errors
    ///
    /// [`Error::WrongPassword`], or another [`Error`] that names the cause.
    pub fn load_with_password(file: impl AsRef<[u8]>, password: impl AsRef<[u8]>) -> Result<Self> {
        Loader::new()
            .password(&password)
            .key(file.as_ref(), Key::into_private_key)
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
        Loader::new().key(file.as_ref(), |key| Ok(key.public_key()))
    }
}
