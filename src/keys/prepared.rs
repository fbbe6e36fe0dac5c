//! A public key on any of the curves, with a table of its multiples.

use super::{Curve, Digest, Error, PublicKey, Result, Signature};
use crate::ecdsa::{PreparedVerifyingKey, digest::bits2int};
use crate::{NistCurve, p256, p384, p521};
use ecdsa::signature::{self, Verifier};

/// A public key that verifies several times faster, for a table of 100 to 230 KB.
///
/// Making one costs as much as several verifications, so keep it, and share it between threads.
#[derive(Clone, Debug)]
pub enum PreparedPublicKey {
    /// A key on P-256.
    P256(p256::ecdsa::PreparedVerifyingKey),
    /// A key on P-384.
    P384(p384::ecdsa::PreparedVerifyingKey),
    /// A key on P-521.
    P521(p521::ecdsa::PreparedVerifyingKey),
}

impl PublicKey {
    /// Builds the key's table.
    #[must_use]
    pub fn prepare(&self) -> PreparedPublicKey {
        match self {
            Self::P256(key) => PreparedPublicKey::P256(PreparedVerifyingKey::new(&key.into())),
            Self::P384(key) => PreparedPublicKey::P384(PreparedVerifyingKey::new(&key.into())),
            Self::P521(key) => PreparedPublicKey::P521(PreparedVerifyingKey::new(&key.into())),
        }
    }
}

impl PreparedPublicKey {
    /// The key itself.
    #[must_use]
    pub fn public_key(&self) -> PublicKey {
        with_typed!(self, key => (*key.verifying_key()).into())
    }

    /// The key's curve.
    #[must_use]
    pub fn curve(&self) -> Curve {
        self.public_key().curve()
    }

    /// As [`PublicKey::verify`].
    ///
    /// # Errors
    ///
    /// As for [`verify_digest`](Self::verify_digest).
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<()> {
        self.verify_digest(&self.curve().default_hash().digest(message), signature)
    }

    /// As [`PublicKey::verify_digest`].
    ///
    /// # Errors
    ///
    /// [`Error::WrongSignature`], or [`Error::CurveMismatch`] for a signature on another curve.
    pub fn verify_digest(&self, digest: &Digest, signature: &Signature) -> Result<()> {
        with_typed!(self, key => verify_vartime(key, digest, signature))
    }
}

fn verify_vartime<C: NistCurve>(
    key: &PreparedVerifyingKey<C>,
    digest: &Digest,
    signature: &Signature,
) -> Result<()> {
    key.verify_vartime(&bits2int::<C>(digest.as_bytes()).0, &signature.try_into()?)
        .map_err(|_| Error::WrongSignature(digest.hash()))
}

impl Verifier<Signature> for PreparedPublicKey {
    fn verify(&self, message: &[u8], signature: &Signature) -> signature::Result<()> {
        Self::verify(self, message, signature).map_err(signature::Error::from_source)
    }
}
