//! What the readers of each format find.

use super::{candidate::Candidate, json::Members};
use crate::keys::{Error, PublicKey, Result, encryption::Encrypted};

/// One thing in a file. A fault in it matters only if it is the kind of thing that gets picked, so
/// that an RSA certificate beside an EC key does no harm.
pub enum Item<'a> {
    Private(Result<Candidate>),
    Encrypted(Encrypted),
    Public(Result<PublicKey>),
    Certificate(Result<PublicKey>),
    /// An object with a `kty`, and whether it is in a list, as those of a set are.
    Jwk(&'a Members<'a>, bool),
    /// A curve's parameters, which a key repeats.
    Parameters,
    /// No key, for this reason.
    Other(Error),
    /// Something that is not a key and needs no mention, such as prose.
    Extra,
}

/// Takes each item as it is found.
pub type Sink<'a> = &'a mut dyn FnMut(Item<'_>);
