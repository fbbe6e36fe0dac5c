//! What loading gives.

use crate::keys::{Curve, Error, JwkParameters, PrivateKey, PublicKey, Result};

/// Whichever kind of key a file holds.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Key {
    /// The file has a private key.
    Private(PrivateKey),
    /// The file has only a public key or a certificate.
    Public(PublicKey),
}

impl Key {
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

/// A file's key, and what else the file holds, which a program that rewrites it could lose.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct KeyFile {
    /// The key.
    pub key: Key,
    /// The JWK's optional members. All are `None` for any other format.
    pub parameters: JwkParameters,
    /// Whether it was a bare secret or point. A point's x alone is read as a secret.
    pub is_bare: bool,
    /// Whether the file has more than the key and `parameters`: a certificate, text, or other JSON.
    pub holds_more: bool,
}

impl KeyFile {
    /// The public key, and the parameters that apply to it.
    #[must_use]
    pub fn public_half(&self) -> (PublicKey, JwkParameters) {
        match &self.key {
            Key::Private(key) => (key.public_key(), self.parameters.for_public_half()),
            Key::Public(key) => (*key, self.parameters.clone()),
        }
    }
}
