//! RFC 6979's appendix A.2 as JSON: a list of keys, each with its signatures.

use super::{Result, fields::Fields, json::Object};
use crate::vectors::{
    case::{Bytes, Case, NonceHash, Task},
    curve::NamedCurve,
    hash::MessageHash,
};

/// The field names, which ACVP shares.
pub const SIGNING_NAMES: [&str; 5] = ["d", "qx", "qy", "r", "s"];

pub fn read(file: &Object) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for key in file.items()? {
        cases.extend(read_key(&key)?);
    }
    Ok(cases)
}

pub fn read_key(key: &Object) -> Result<Vec<Case>> {
    let case = |test: &Object| {
        let (curve, hash) = (test.curve("curve")?, test.hash("hash")?);
        let digest = hash.digest(test.text("message")?.as_bytes());
        Ok(Case {
            label: format!("{} ({})", test.path(), curve.name),
            task: deterministic_signing(test, curve, hash, digest)?,
        })
    };
    key.children("tests")?.iter().map(case).collect()
}

/// A signature whose nonce is derived with the message's hash.
pub fn deterministic_signing(
    test: &Object,
    curve: NamedCurve,
    hash: MessageHash,
    digest: Bytes,
) -> Result<Task> {
    let MessageHash::Fixed(hash) = hash else {
        return Ok(Task::unimplemented("RFC 6979 with SHAKE"));
    };
    let claims = test.signing(SIGNING_NAMES, curve, digest, Some(NonceHash::Named(hash)))?;
    Ok(Task::on(curve, claims, true))
}
