//! A public key on any of the curves, and what it does.

use super::{Curve, Digest, Error, Result, Signature};
use crate::ecdsa::{digest::bits2int, verify::verify_vartime};
use crate::{p256, p384, p521};
use core::hash;
use ecdsa::signature::{self, Verifier};
use elliptic_curve::{PublicKey as TypedKey, sec1::ToSec1Point};

/// A public key: a point on its curve, other than the identity.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum PublicKey {
    /// A key on P-256.
    P256(p256::PublicKey),
    /// A key on P-384.
    P384(p384::PublicKey),
    /// A key on P-521.
    P521(p521::PublicKey),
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

    /// The key's curve.
    #[must_use]
    pub fn curve(&self) -> Curve {
        match self {
            Self::P256(_) => Curve::P256,
            Self::P384(_) => Curve::P384,
            Self::P521(_) => Curve::P521,
        }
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
            let z = bits2int::<C>(digest.as_bytes()).0;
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
