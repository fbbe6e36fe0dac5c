//! Keys whose curve is known only at run time, loaded from the files that people have.
//!
//! [`PrivateKey::load`] and [`PublicKey::load`] take the bytes of a file and work out the rest:
//! PKCS#8, SEC1, SubjectPublicKeyInfo or a certificate, as PEM or DER, or a JWK, even inside JSON,
//! base64 or hex. What they cannot use gets an [`Error`] that names the cause.
//!
//! ```
//! use tautochrone::keys::{PrivateKey, PublicKey, Signature};
//! # use tautochrone::keys::Curve;
//! # let key = PrivateKey::from_secret_bytes(Curve::P384, &[7; 48])?;
//! # let (key_file, public_file) = (key.to_sec1_pem(), key.public_key().to_jwk());
//!
//! let key = PrivateKey::load(&key_file)?;
//! let der = key.sign(b"message").to_der();
//!
//! let public = PublicKey::load(&public_file)?;
//! public.verify(b"message", &Signature::from_der(public.curve(), &der)?)?;
//!
//! // For the rest of the curve's interface:
//! let typed = tautochrone::p384::ecdsa::SigningKey::try_from(&key)?;
//! # Ok::<(), tautochrone::keys::Error>(())
//! ```

#[macro_use]
mod curve;

mod batch;
mod digest;
mod encryption;
mod error;
mod export;
mod hash;
mod jwk;
mod limits;
mod load;
mod parse;
mod prepared;
mod private;
mod public;
mod set;
mod shared_secret;
mod signature;
mod typed;

pub use curve::Curve;
pub(crate) use curve::Facts;
pub use digest::{Digest, Hasher};
pub use error::Error;
pub use hash::Hash;
pub use jwk::JwkParameters;
pub use limits::{
    MAX_FILE_SIZE, MAX_PBKDF2_ITERATIONS, MAX_PREPARED_KEYS, MAX_SCRYPT_COST, MAX_WRAPPINGS,
};
pub use load::{Key, KeyFile, Loader};
pub use prepared::PreparedPublicKey;
pub use private::PrivateKey;
pub use public::PublicKey;
pub use set::KeySet;
pub use shared_secret::SharedSecret;
pub use signature::Signature;
pub(crate) use typed::TypedCurve;
pub use zeroize::Zeroizing;

use error::Result;
