//! Hashing a message, with a hash that is chosen at run time.

use super::{Error, Hash, Result};
use crate::ecdsa::digest::bits2int;
use crate::{NistCurve, Scalar};
use alloc::vec::Vec;
use sha2::{Digest as _, Sha256, Sha384, Sha512};

impl Hash {
    /// Hashes a whole message.
    #[must_use]
    pub fn digest(self, message: &[u8]) -> Digest {
        let mut hasher = self.hasher();
        hasher.update(message);
        hasher.finish()
    }

    /// Starts hashing a message that comes in pieces.
    #[must_use]
    pub fn hasher(self) -> Hasher {
        Hasher(match self {
            Self::Sha256 => State::Sha256(Sha256::new()),
            Self::Sha384 => State::Sha384(Sha384::new()),
            Self::Sha512 => State::Sha512(Sha512::new()),
        })
    }
}

/// A message being hashed. With the `std` feature, it is a writer for `io::copy`.
#[derive(Clone, Debug)]
pub struct Hasher(State);

#[derive(Clone, Debug)]
enum State {
    Sha256(Sha256),
    Sha384(Sha384),
    Sha512(Sha512),
}

impl Hasher {
    /// Adds the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        match &mut self.0 {
            State::Sha256(state) => state.update(piece),
            State::Sha384(state) => state.update(piece),
            State::Sha512(state) => state.update(piece),
        }
    }

    /// Ends the message.
    #[must_use]
    pub fn finish(self) -> Digest {
        let (hash, bytes) = match self.0 {
            State::Sha256(state) => (Hash::Sha256, state.finalize().to_vec()),
            State::Sha384(state) => (Hash::Sha384, state.finalize().to_vec()),
            State::Sha512(state) => (Hash::Sha512, state.finalize().to_vec()),
        };
        Digest { hash, bytes }
    }
}

#[cfg(feature = "std")]
impl std::io::Write for Hasher {
    fn write(&mut self, piece: &[u8]) -> std::io::Result<usize> {
        self.update(piece);
        Ok(piece.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// The output of a [`Hash`](enum@Hash), which is all that a signature covers.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Digest {
    hash: Hash,
    bytes: Vec<u8>,
}

impl Digest {
    /// Takes a digest that was computed elsewhere.
    ///
    /// A verifier must hash the message itself: anyone can make a valid signature for a digest of
    /// their own choosing.
    ///
    /// # Errors
    ///
    /// [`Error::DigestLength`] unless `bytes` has that hash's length.
    pub fn from_bytes(hash: Hash, bytes: &[u8]) -> Result<Self> {
        if bytes.len() != hash.size() {
            return Err(Error::DigestLength(hash));
        }
        let bytes = bytes.to_vec();
        Ok(Self { hash, bytes })
    }

    /// The hash that made it.
    #[must_use]
    pub fn hash(&self) -> Hash {
        self.hash
    }

    /// The digest itself.
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The scalar z that ECDSA signs on the curve `C`.
    pub(super) fn to_scalar<C: NistCurve>(&self) -> Scalar<C> {
        bits2int::<C>(&self.bytes).0
    }
}
