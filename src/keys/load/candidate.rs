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

    /// Passes the key on, unless its file gave some other public half.
    pub fn matching(mut self, stated: Option<PublicKey>) -> Result<Self> {
        if stated.is_some_and(|public| public != self.key.public_key()) {
            return Err(Error::PublicHalfMismatch);
        }
        self.confirmed |= stated.is_some();
        Ok(self)
    }

    /// The key, once the whole file has had the chance to confirm it.
    pub fn accept(self) -> Result<PrivateKey> {
        if !self.confirmed {
            return Err(Error::ShortSecret(self.key.curve()));
        }
        Ok(self.key)
    }
}
