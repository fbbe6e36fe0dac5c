//! A private key on any of the curves, and what it does.

use super::{Curve, Digest, Error, Hash, PublicKey, Result, SharedSecret, Signature};
use crate::ecdsa::sign::Signer;
use crate::erase::in_new_frame;
use crate::ops::scrub::{
    Cloning, Converting, Derivation, Signing, VariableBase, Work, scrubbed, scrubbed_on_any_curve,
};
use crate::{AffinePoint, NistCurve, Scalar};
use alloc::vec::Vec;
use ecdsa::signature;
use elliptic_curve::point::AffineCoordinates;
use elliptic_curve::{FieldBytes, Generate, PublicKey as TypedKey, SecretKey};
use rand_core::CryptoRng;
use sha2::{Sha256, Sha384, Sha512};
use zeroize::{ZeroizeOnDrop, Zeroizing};

key_enum! {
    /// A private key. It is wiped when dropped, `==` is constant-time, and `Debug` shows no secret.
    ///
    /// Its methods leave no secret on the stack or in freed memory. Moving or cloning a key may: see
    /// [`scrub_after`](crate::scrub_after).
    #[derive(Debug, Eq, PartialEq)]
    pub enum PrivateKey(SecretKey);
}

impl ZeroizeOnDrop for PrivateKey {}

/// Clones each variant out of line. Otherwise the optimiser merges the arms into one copy of the
/// whole enum, whose unused bytes may hold an old secret.
impl Clone for PrivateKey {
    fn clone(&self) -> Self {
        with_typed!(self, key => in_new_frame(|| key.clone()).into())
    }
}

impl PrivateKey {
    /// Makes a new key from the operating system's randomness.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`] if the system has none to give.
    #[cfg(feature = "getrandom")]
    pub fn generate(curve: Curve) -> Result<Self> {
        making_key::<Converting, _>(|| {
            with_curve!(curve, C => SecretKey::<C>::try_generate().map(Self::from))
                .map_err(|_| Error::Randomness)
        })
    }

    /// Makes a new key from `rng`.
    pub fn generate_from_rng<R: CryptoRng + ?Sized>(curve: Curve, rng: &mut R) -> Self {
        making_key::<Converting, _>(
            || with_curve!(curve, C => SecretKey::<C>::generate_from_rng(rng).into()),
        )
    }

    /// Takes a bare big-endian secret, which may lack up to five leading zeros or have one added.
    ///
    /// # Errors
    ///
    /// [`Error::ShortSecret`] if it is shorter than that. [`Error::InvalidSecret`] if it is longer,
    /// zero, or not below the curve's order.
    pub fn from_secret_bytes(curve: Curve, secret: &[u8]) -> Result<Self> {
        if is_short(curve, secret) {
            return Err(Error::ShortSecret(curve));
        }
        making_key::<Converting, _>(|| Self::from_unpadded(curve, secret))
    }

    /// As [`from_secret_bytes`](Self::from_secret_bytes), but with no minimum length, and without
    /// erasing the stack.
    pub(super) fn from_unpadded(curve: Curve, secret: &[u8]) -> Result<Self> {
        let invalid = Error::InvalidSecret(curve);
        let digits = curve.without_sign_byte(secret).ok_or(invalid)?;
        with_curve!(curve, C => {
            let mut padded = Zeroizing::new(FieldBytes::<C>::default());
            padded[curve.size() - digits.len()..].copy_from_slice(digits);
            SecretKey::<C>::from_bytes(&padded).map(Self::from).map_err(|_| invalid)
        })
    }

    /// Computes the public half.
    #[must_use]
    pub fn public_key(&self) -> PublicKey {
        with_typed!(self, key => public_key(key).into())
    }

    /// Signs a message under the curve's [default hash](Curve::default_hash).
    #[must_use]
    pub fn sign(&self, message: &[u8]) -> Signature {
        self.sign_digest(&self.curve().default_hash().digest(message))
    }

    /// Signs a message that was streamed, or hashed with another hash.
    ///
    /// The nonce follows RFC 6979, with the digest's own hash.
    ///
    /// ```
    /// use tautochrone::keys::{Curve, Hash, PrivateKey};
    /// # let key = PrivateKey::from_secret_bytes(Curve::P384, &[7; 48])?;
    ///
    /// let mut hasher = Hash::Sha256.hasher();
    /// hasher.update(b"mess");
    /// hasher.update(b"age");
    /// let signature = key.sign_digest(&hasher.finish());
    /// key.public_key().verify_digest(&Hash::Sha256.digest(b"message"), &signature)?;
    /// # Ok::<(), tautochrone::keys::Error>(())
    /// ```
    #[must_use]
    pub fn sign_digest(&self, digest: &Digest) -> Signature {
        Signature {
            curve: self.curve(),
            raw: with_typed!(self, key => sign(key, digest).to_vec()),
        }
    }

    /// Agrees on a secret with a peer, by ECDH.
    ///
    /// # Errors
    ///
    /// [`Error::CurveMismatch`] if the peer is on another curve.
    pub fn diffie_hellman(&self, peer: &PublicKey) -> Result<SharedSecret> {
        let bytes = with_typed!(self, key => diffie_hellman(key, &peer.try_into()?));
        Ok(SharedSecret(Zeroizing::new(bytes)))
    }
}

/// Whether a secret is too short to have lost only its leading zeros.
///
/// A random secret starts with six zero bytes once in 2⁴⁸, or once in 2⁴¹ on P-521.
pub(super) fn is_short(curve: Curve, secret: &[u8]) -> bool {
    const MAX_DROPPED_ZEROS: usize = 5;
    secret.len() < curve.size() - MAX_DROPPED_ZEROS
}

/// Runs `make`, whose result holds a key, and erases the stack that it used.
///
/// A key on a smaller curve does not fill its enum. The unused bytes keep whatever the stack held,
/// which may be a copy of the key. So the result is cloned once the stack is clean.
#[inline(always)]
pub(super) fn making_key<W: Work, R: Clone>(make: impl FnOnce() -> R) -> R {
    scrubbed_on_any_curve::<Cloning, _>(|| {
        let made = scrubbed_on_any_curve::<W, _>(make);
        in_new_frame(|| made.clone())
    })
}

fn public_key<C: NistCurve>(key: &SecretKey<C>) -> TypedKey<C> {
    let point =
        scrubbed::<C, Derivation, _>(|| AffinePoint::unscrubbed_mul_by_generator(&key.into()));
    TypedKey::from_affine(point).expect("the secret is not zero")
}

fn diffie_hellman<C: NistCurve>(key: &SecretKey<C>, peer: &TypedKey<C>) -> Vec<u8> {
    scrubbed::<C, VariableBase, _>(|| peer.as_affine().unscrubbed_mul(&key.into()).x().to_vec())
}

fn sign<C: NistCurve>(key: &SecretKey<C>, digest: &Digest) -> ecdsa::Signature<C> {
    let z = digest.to_scalar::<C>();
    scrubbed::<C, Signing, _>(|| {
        let secret = Scalar::<C>::from(key);
        match digest.hash() {
            Hash::Sha256 => Signer::<C, Sha256>::new(&secret).sign(&z),
            Hash::Sha384 => Signer::<C, Sha384>::new(&secret).sign(&z),
            Hash::Sha512 => Signer::<C, Sha512>::new(&secret).sign(&z),
        }
    })
}

impl signature::Signer<Signature> for PrivateKey {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature> {
        Ok(self.sign(message))
    }
}

impl signature::Keypair for PrivateKey {
    type VerifyingKey = PublicKey;

    fn verifying_key(&self) -> PublicKey {
        self.public_key()
    }
}
