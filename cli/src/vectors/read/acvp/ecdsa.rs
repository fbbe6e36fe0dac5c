//! The tests of ACVP's ECDSA and DetECDSA.

use super::Origin;
use crate::vectors::{
    case::{Bytes, Claim, Task},
    curve::NamedCurve,
    read::{
        Result,
        fields::{Fields, KeyNames},
        json::Object,
        rfc6979::{SIGNING_NAMES, deterministic_signing},
    },
};

const KEY: KeyNames = ["d", "qx", "qy"];
const SIGNATURE: [&str; 4] = ["qx", "qy", "r", "s"];

pub fn key_generation(test: &Object, _: Origin) -> Result<Task> {
    let curve = test.curve("curve")?;
    Ok(Task::on(curve, vec![test.key_pair(KEY, curve)?], true))
}

pub fn key_validation(test: &Object, _: Origin) -> Result<Task> {
    let curve = test.curve("curve")?;
    validation(
        test,
        curve,
        Claim::PublicKey(test.point(["qx", "qy"], curve)?),
    )
}

fn validation(test: &Object, curve: NamedCurve, claim: Claim) -> Result<Task> {
    with_key_pair(test, curve, claim, test.flag("testPassed")?)
}

/// Also checks the key pair, if the test has `d` and is valid. In an invalid test, a mismatched key
/// pair would pass the case even if the library had accepted `claim`.
fn with_key_pair(test: &Object, curve: NamedCurve, claim: Claim, valid: bool) -> Result<Task> {
    let key_pair = test.optional("d", |test, _| test.key_pair(KEY, curve))?;
    let claims = [claim]
        .into_iter()
        .chain(key_pair.filter(|_| valid))
        .collect();
    Ok(Task::on(curve, claims, valid))
}

pub fn signing(test: &Object, origin: Origin) -> Result<Task> {
    let (curve, digest) = (test.curve("curve")?, digest(test)?);
    let task = if !origin.gives(test, "k") {
        let claim = test.verification(SIGNATURE, curve, digest)?;
        with_key_pair(test, curve, claim, true)?
    } else if test.text("algorithm")? == "DetECDSA" {
        deterministic_signing(test, curve, test.hash("hashAlg")?, digest)?
    } else {
        Task::on(
            curve,
            test.signing(SIGNING_NAMES, curve, digest, None)?,
            true,
        )
    };
    Ok(unless_randomized(test, task))
}

pub fn verification(test: &Object, _: Origin) -> Result<Task> {
    let curve = test.curve("curve")?;
    let claim = test.verification(SIGNATURE, curve, digest(test)?)?;
    Ok(unless_randomized(test, validation(test, curve, claim)?))
}

fn digest(test: &Object) -> Result<Bytes> {
    let (hash, message) = (test.hash("hashAlg")?, test.bytes("message")?);
    let is_digest = test.optional("componentTest", Object::flag)? == Some(true);
    Ok(if is_digest {
        message
    } else {
        hash.digest(&message)
    })
}

fn unless_randomized(test: &Object, task: Task) -> Task {
    if test.text("conformance") == Ok("SP800-106") {
        Task::Skip("randomized hashing (SP 800-106) hashes part of a byte".into())
    } else {
        task
    }
}
