//! A public key on any of the curves, with a table of its multiples.

use super::{Digest, Error, PublicKey, Result, Signature};
use crate::NistCurve;
use crate::ecdsa::PreparedVerifyingKey;
use ecdsa::signature::{self, Verifier};
use elliptic_curve::PublicKey as TypedKey;

key_enum! {
    /// A public key that verifies several times faster, for a table of up to 230 KB.
    ///
    /// Making one costs as much as several verifications, so keep it, and share it between threads.
    #[derive(Clone, Debug)]
    pub enum PreparedPublicKey(PreparedVerifyingKey);
}

impl PublicKey {
    /// Builds the key's table.
    #[must_use]
    pub fn prepare(&self) -> PreparedPublicKey {
        with_typed!(self, key => prepare(key))
    }
}

impl PreparedPublicKey {
    /// The key itself.
    #[must_use]
    pub fn public_key(&self) -> PublicKey {
        with_typed!(self, key => (*key.verifying_key()).into())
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

fn prepare<C: NistCurve>(key: &TypedKey<C>) -> PreparedPublicKey {
    C::wrap_prepared(PreparedVerifyingKey::new(&key.into()))
}

fn verify_vartime<C: NistCurve>(
    key: &PreparedVerifyingKey<C>,
    digest: &Digest,
    signature: &Signature,
) -> Result<()> {
    key.verify_vartime(&digest.to_scalar::<C>(), &signature.try_into()?)
        .map_err(|_| Error::WrongSignature(digest.hash()))
}

impl Verifier<Signature> for PreparedPublicKey {
    fn verify(&self, message: &[u8], signature: &Signature) -> signature::Result<()> {
        Self::verify(self, message, signature).map_err(signature::Error::from_source)
    }
}
