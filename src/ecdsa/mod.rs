//! One signer and one verifier, for one item or many. `keys` and `batch` are their public faces.
//!
//! The typed keys are aliases of the `ecdsa` crate's, and give the same results by its code.

pub mod digest;
mod nonce;
mod prepared;
mod sign;
pub mod verify;

pub use prepared::PreparedVerifyingKey;
pub use sign::Signer;
