//! What the readers of each format find.

use super::{candidate::Candidate, json::Members};
use crate::keys::{Error, PublicKey, Result, encryption::Encrypted};

/// Why JSON gave no key, unless something in it gives a more exact reason.
pub const NO_JWK: Error = Error::NoKey("JSON without a JWK's `kty` member");

/// One thing in a file. Its error is reported only if the file's key would come from this kind of
/// item, so an RSA certificate beside an EC private key does no harm.
pub enum Item<'a> {
    Private(Result<Candidate>),
    Encrypted(Encrypted),
    Public(Result<PublicKey>),
    Certificate(Result<PublicKey>),
    /// An object with a `kty`, and whether it is an item of a list, as the keys of a JWK set are.
    Jwk(&'a Members<'a>, bool),
    /// A curve's parameters. They are ignored, as a key states its own curve.
    Parameters,
    /// Not a key. This is the error to give if the file has no key elsewhere.
    Other(Error),
    /// Something that is not a key and needs no mention, such as prose.
    Extra,
}

/// Takes each item as it is found.
pub type Sink<'a> = &'a mut dyn FnMut(Item<'_>);
