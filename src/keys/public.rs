//! A public key on any of the curves, and what it does.

use super::{Curve, Digest, Error, Result, Signature};
use crate::ecdsa::verify::verify_vartime;
use core::hash;
use ecdsa::signature::{self, Verifier};
use elliptic_curve::{PublicKey as TypedKey, sec1::ToSec1Point};

key_enum! {
    /// A public key: a point on its curve, other than the identity.
    #[derive(Clone, Copy, Debug, Eq, PartialEq)]
    pub enum PublicKey(TypedKey);
}

impl PublicKey {
    /// Takes a bare point, compressed or uncompressed.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidPoint`] for any other form, the identity, or a point off the curve.
    pub fn from_sec1_bytes(curve: Curve, point: &[u8]) -> Result<Self> {
        with_curve!(curve, C => TypedKey::<C>::from_sec1_bytes(point).map(Self::from))
            .map_err(|_| Error::InvalidPoint(curve))
    }

    /// Verifies a signature on a message, under the curve's [default hash](Curve::default_hash).
    ///
    /// # Errors
    ///
    /// As for [`verify_digest`](Self::verify_digest).
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<()> {
        self.verify_digest(&self.curve().default_hash().digest(message), signature)
    }

    /// Verifies a signature on a message that was streamed, or hashed with another hash.
    ///
    /// # Errors
    ///
    /// [`Error::WrongSignature`], or [`Error::CurveMismatch`] for a signature on another curve.
    pub fn verify_digest(&self, digest: &Digest, signature: &Signature) -> Result<()> {
        with_curve!(self.curve(), C => {
            let key = TypedKey::<C>::try_from(self)?;
            let z = digest.to_scalar::<C>();
            verify_vartime::<C>((key.as_affine(), z, &signature.try_into()?))
        })
        .map_err(|_| Error::WrongSignature(digest.hash()))
    }
}

impl hash::Hash for PublicKey {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        with_typed!(self, key => key.to_sec1_point(true).as_bytes().hash(state));
    }
}

impl Verifier<Signature> for PublicKey {
    fn verify(&self, message: &[u8], signature: &Signature) -> signature::Result<()> {
        Self::verify(self, message, signature).map_err(signature::Error::from_source)
    }
}
