//! What a case states, whatever format it came in.
//!
//! Values are the bytes that the library takes and gives: scalars at full width, points in SEC1
//! form, signatures as r ‖ s. A value that is too large stays too long, so that it is the library
//! that refuses it. An answer of `None` means that the library must refuse.

use super::{
    curve::{Curve, NamedCurve},
    hash::{Hash, MessageHash},
};
use std::num::NonZeroU16;

pub type Bytes = Vec<u8>;

#[derive(Debug)]
pub struct Case {
    /// The case's number, and whatever else finds it in its file.
    pub label: String,
    pub task: Task,
}

impl Case {
    /// Adds to the label the part of the file that the case is in, unless that is empty.
    pub fn within(mut self, part: &str) -> Self {
        if !part.is_empty() {
            self.label = format!("{part}, {}", self.label);
        }
        self
    }
}

#[derive(Debug)]
pub enum Task {
    Claims {
        curve: Curve,
        claims: Vec<Claim>,
        expected: Expected,
    },
    Expansion(Expansion),
    /// Not run, for this reason.
    Skip(String),
}

impl Task {
    /// Skips the claims if the library lacks the curve.
    pub fn on(curve: NamedCurve, claims: Vec<Claim>, expected: impl Into<Expected>) -> Self {
        match curve.implemented() {
            Some(curve) => Self::Claims {
                curve,
                claims,
                expected: expected.into(),
            },
            None => Self::unimplemented(&format!("curve {}", curve.name)),
        }
    }

    pub fn unimplemented(what: &str) -> Self {
        Self::Skip(format!("{what} is not implemented"))
    }
}

/// What a file says of a case's claims.
#[derive(Debug)]
pub enum Expected {
    /// All hold.
    Valid,
    /// At least one does not hold.
    Invalid,
    /// All hold, but the file names `what` as the fault, so at least one of `checks` must fail.
    Fault {
        what: &'static str,
        checks: Vec<Claim>,
    },
    /// The file gives no verdict. If any claim fails, the file is taken for a request.
    Presumed,
    /// All hold, but the case's main claim cannot be checked, for this reason.
    Partial(&'static str),
}

impl From<bool> for Expected {
    fn from(valid: bool) -> Self {
        if valid { Self::Valid } else { Self::Invalid }
    }
}

#[derive(Debug)]
pub enum Claim {
    KeyPair {
        secret: Bytes,
        public: Option<Bytes>,
    },
    PublicKey(Bytes),
    Signing(Signing),
    Verification(Verification),
    SharedSecret {
        secret: Bytes,
        peer: Bytes,
        /// If there is one, `shared` is the secret's digest.
        hash: Option<MessageHash>,
        shared: Bytes,
    },
    /// The hash that NIST's key agreement files give of a shared secret.
    Digest {
        hash: MessageHash,
        message: Bytes,
        digest: Bytes,
    },
    Sum {
        p: Bytes,
        q: Bytes,
        sum: Bytes,
    },
    BaseProduct {
        k: Bytes,
        product: Bytes,
    },
    Product {
        k: Bytes,
        point: Bytes,
        product: Bytes,
    },
    /// aG + b·point.
    DoubleProduct {
        a: Bytes,
        b: Bytes,
        point: Bytes,
        sum: Bytes,
    },
    Scalars(Scalars),
    Sec1 {
        encoding: Bytes,
        point: Option<Bytes>,
    },
    Der {
        der: Bytes,
        signature: Option<Bytes>,
    },
    HashToCurve(HashToCurve),
}

#[derive(Debug)]
pub struct Signing {
    pub secret: Bytes,
    pub nonce: Bytes,
    /// The hash with which RFC 6979 derives the nonce, if it does.
    pub derived_with: Option<NonceHash>,
    pub digest: Bytes,
    pub signature: Option<Bytes>,
}

#[derive(Clone, Copy, Debug)]
pub enum NonceHash {
    /// The one that `SigningKey` uses.
    OfCurve,
    Named(Hash),
}

#[derive(Debug)]
pub struct Verification {
    pub public: Bytes,
    pub digest: Bytes,
    pub signature: Bytes,
    pub recovery_id: Option<u8>,
}

/// Arithmetic mod n.
#[derive(Debug)]
pub struct Scalars {
    pub a: Bytes,
    pub b: Bytes,
    pub sum: Bytes,
    pub difference: Bytes,
    pub product: Bytes,
    /// Of `a`.
    pub inverse: Option<Bytes>,
}

#[derive(Debug)]
pub struct HashToCurve {
    pub message: Bytes,
    pub domain: Bytes,
    /// Two for `hash_to_curve`, one for `encode_to_curve`.
    pub mappings: Vec<Mapping>,
    pub point: Bytes,
}

/// A field element that the message hashes to, and its image on the curve.
#[derive(Debug)]
pub struct Mapping {
    pub u: Bytes,
    pub point: Bytes,
}

/// RFC 9380's `expand_message_xmd`.
#[derive(Debug)]
pub struct Expansion {
    pub hash: ExpansionHash,
    pub message: Bytes,
    pub domain: Bytes,
    pub length: NonZeroU16,
    pub domain_prime: Bytes,
    pub message_prime: Bytes,
    pub output: Bytes,
}

/// The hashes of the three curves' suites.
#[derive(Clone, Copy, Debug)]
pub enum ExpansionHash {
    Sha256,
    Sha384,
    Sha512,
}
