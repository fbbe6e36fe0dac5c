//! ECDSA's types for any [`NistCurve`](crate::NistCurve): those of the `ecdsa` crate, and a prepared key.
//!
//! A curve's own module, such as [`p256::ecdsa`](crate::p256::ecdsa), has aliases of them.

// The private modules are one signer and one verifier, for one item or many. `keys` and `batch` are
// their public faces. The `ecdsa` crate's keys give the same results by its own code.
#[cfg(feature = "alloc")]
pub(crate) mod digest;
#[cfg(feature = "alloc")]
mod nonce;
#[cfg(feature = "alloc")]
mod prepared;
#[cfg(feature = "alloc")]
pub(crate) mod sign;
#[cfg(feature = "alloc")]
pub(crate) mod verify;

#[doc(inline)]
pub use ::ecdsa::{Error, RecoveryId, Signature, SigningKey, VerifyingKey};
pub use ::ecdsa::{der, signature};
#[cfg(feature = "alloc")]
pub use prepared::PreparedVerifyingKey;
