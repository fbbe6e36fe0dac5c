//! The `load` method of each kind of key: a [`Loader`] that keeps only the key.

use super::{Key, Loader};
#[cfg(doc)]
use crate::keys::Error;
use crate::keys::{PrivateKey, PublicKey, Result};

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
