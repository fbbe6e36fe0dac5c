//! A private key that has yet to be checked against the rest of its file.

use crate::keys::{Curve, Error, PrivateKey, PublicKey, Result, private::is_short};

pub struct Candidate {
    pub key: PrivateKey,
    /// Whether the secret is long enough, or matches a public half.
    pub confirmed: bool,
    /// Whether it came with PKCS#8 attributes, which nothing here keeps.
    pub has_attributes: bool,
}

impl Candidate {
    pub fn new(curve: Curve, secret: &[u8]) -> Result<Self> {
        Ok(Self {
            key: PrivateKey::from_unpadded(curve, secret)?,
            confirmed: !is_short(curve, secret),
            has_attributes: false,
        })
    }

    /// Fails if the file states a public half that is not this key's. One that matches confirms it.
    pub fn matching(mut self, stated: Option<PublicKey>) -> Result<Self> {
        if stated.is_some_and(|public| public != self.key.public_key()) {
            return Err(Error::PublicHalfMismatch);
        }
        self.confirmed |= stated.is_some();
        Ok(self)
    }

    /// Fails for a short secret that nothing confirmed. Call it once the whole file has been read.
    pub fn accept(self) -> Result<PrivateKey> {
        if !self.confirmed {
            return Err(Error::ShortSecret(self.key.curve()));
        }
        Ok(self.key)
    }
}
