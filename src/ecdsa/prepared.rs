//! A verifying key with a table of its multiples.

use super::{digest, verify};
use crate::ops::{Equation, prepared::Prepared};
use crate::{NistCurve, Scalar};
use core::fmt;
use ecdsa::signature::hazmat::PrehashVerifier;
use ecdsa::signature::{DigestVerifier, MultipartVerifier, Verifier};
use ecdsa::{Error, Signature, VerifyingKey, der};
use sha2::digest::{Digest, Update};

/// A key that verifies several times faster, for a table of up to 230 KB.
///
/// Making one costs as much as several verifications, so keep it, and share it between threads. Its
/// verdicts are those of the [`VerifyingKey`], except that it refuses a digest under 20 bytes.
///
#[cfg_attr(feature = "getrandom", doc = "```")]
#[cfg_attr(not(feature = "getrandom"), doc = "```ignore")]
/// use tautochrone::p256::ecdsa::signature::{Signer, Verifier};
/// use tautochrone::p256::ecdsa::{PreparedVerifyingKey, Signature, SigningKey};
/// use tautochrone::p256::elliptic_curve::Generate;
///
/// let key = SigningKey::generate();
/// let prepared = PreparedVerifyingKey::new(key.verifying_key());
///
/// let signature: Signature = key.sign(b"message");
/// assert!(prepared.verify(b"message", &signature).is_ok());
/// ```
#[derive(Clone)]
pub struct PreparedVerifyingKey<C: NistCurve> {
    key: VerifyingKey<C>,
    table: Prepared<C>,
}

impl<C: NistCurve> PreparedVerifyingKey<C> {
    /// Builds the key's table.
    #[must_use]
    pub fn new(key: &VerifyingKey<C>) -> Self {
        Self {
            key: *key,
            table: C::prepare(&key.as_affine().0.to_point()),
        }
    }

    /// The key itself.
    #[must_use]
    pub fn verifying_key(&self) -> &VerifyingKey<C> {
        &self.key
    }

    pub(crate) fn verify_vartime(
        &self,
        z: &Scalar<C>,
        signature: &Signature<C>,
    ) -> Result<(), Error> {
        verify::verdict(self.check_vartime(&verify::equation(z, signature)))
    }

    pub(super) fn check_vartime(&self, equation: &Equation<C>) -> bool {
        C::check_prepared_vartime(equation, &self.table)
    }
}

impl<C: NistCurve> From<&VerifyingKey<C>> for PreparedVerifyingKey<C> {
    fn from(key: &VerifyingKey<C>) -> Self {
        Self::new(key)
    }
}

impl<C: NistCurve> AsRef<VerifyingKey<C>> for PreparedVerifyingKey<C> {
    fn as_ref(&self) -> &VerifyingKey<C> {
        &self.key
    }
}

impl<C: NistCurve> fmt::Debug for PreparedVerifyingKey<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PreparedVerifyingKey")
            .field(&self.key)
            .finish()
    }
}

/// Implements the verifier traits for a type of signature, given how to read one.
macro_rules! verifiers {
    ($type:ty, |$signature:ident| $fixed:expr) => {
        impl<C: NistCurve> PrehashVerifier<$type> for PreparedVerifyingKey<C> {
            fn verify_prehash(&self, digest: &[u8], $signature: &$type) -> Result<(), Error> {
                self.verify_vartime(&digest::of_prehash::<C>(digest)?, $fixed)
            }
        }

        impl<C: NistCurve, D: Digest + Update> DigestVerifier<D, $type>
            for PreparedVerifyingKey<C>
        {
            fn verify_digest<F: Fn(&mut D) -> Result<(), Error>>(
                &self,
                feed: F,
                signature: &$type,
            ) -> Result<(), Error> {
                let mut hash = D::new();
                feed(&mut hash)?;
                self.verify_prehash(&hash.finalize(), signature)
            }
        }

        impl<C: NistCurve> MultipartVerifier<$type> for PreparedVerifyingKey<C> {
            fn multipart_verify(&self, parts: &[&[u8]], signature: &$type) -> Result<(), Error> {
                let hash = parts.iter().fold(C::Digest::new(), Digest::chain_update);
                self.verify_prehash(&hash.finalize(), signature)
            }
        }

        impl<C: NistCurve> Verifier<$type> for PreparedVerifyingKey<C> {
            fn verify(&self, message: &[u8], signature: &$type) -> Result<(), Error> {
                self.multipart_verify(&[message], signature)
            }
        }
    };
}

verifiers!(Signature<C>, |signature| signature);
verifiers!(der::Signature<C>, |signature| &signature
    .clone()
    .try_into()?);
