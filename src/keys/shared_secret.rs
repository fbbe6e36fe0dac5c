//! The result of ECDH, and keys that are derived from it.

use super::{Error, Hash, Result};
use crate::ops::scrub::{Coding, scrubbed_on_any_curve};
use alloc::vec::Vec;
use core::fmt;
use hkdf::Hkdf;
use hmac::EagerHash;
use sha2::{Sha256, Sha384, Sha512};
use subtle::ConstantTimeEq;
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// ECDH's result. It is wiped when dropped, `==` is constant-time, and `Debug` shows no secret.
pub struct SharedSecret(pub(super) Zeroizing<Vec<u8>>);

impl SharedSecret {
    /// The shared point's x at full width. It is not uniform, so derive keys from it with a KDF.
    #[must_use]
    pub fn raw_secret_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Fills `key` by HKDF (RFC 5869), and leaves no secret on the stack. The salt may be empty.
    ///
    /// # Errors
    ///
    /// [`Error::DerivedLength`] if `key` is longer than 255 digests.
    pub fn derive_key(&self, hash: Hash, salt: &[u8], info: &[u8], key: &mut [u8]) -> Result<()> {
        let salt = Some(salt);
        scrubbed_on_any_curve::<Coding, _>(|| match hash {
            Hash::Sha256 => self.extract::<Sha256>(salt).expand(info, key),
            Hash::Sha384 => self.extract::<Sha384>(salt).expand(info, key),
            Hash::Sha512 => self.extract::<Sha512>(salt).expand(info, key),
        })
        .map_err(|_| Error::DerivedLength(hash))
    }

    /// HKDF-Extract with any hash, as on the typed shared secrets. The result is not wiped.
    #[must_use]
    pub fn extract<D: EagerHash>(&self, salt: Option<&[u8]>) -> Hkdf<D> {
        Hkdf::new(salt, &self.0)
    }
}

impl ZeroizeOnDrop for SharedSecret {}

impl PartialEq for SharedSecret {
    fn eq(&self, other: &Self) -> bool {
        self.0.ct_eq(&other.0).into()
    }
}

impl Eq for SharedSecret {}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedSecret").finish_non_exhaustive()
    }
}
