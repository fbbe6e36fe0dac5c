//! Checks a case's claims against the library, through every public call that should give the answer.

mod encoding;
mod group;
mod hashing;
mod keys;
mod mismatch;
mod signatures;
mod tested_curve;
mod values;

use super::{
    case::{Claim, Expected, Task},
    curve::Curve,
};
use ecdsa::der;
use mismatch::{Checked, Mismatch};
use std::ops::Add;
use tautochrone::{
    elliptic_curve::array::ArraySize, p256::NistP256, p384::NistP384, p521::NistP521,
};
use tested_curve::TestedCurve;

pub enum Verdict<'a> {
    Passed,
    Failed(Mismatch),
    Skipped(&'a str),
    /// The file gives no verdict, and the case is not valid.
    Unanswered,
}

pub fn run(task: &Task) -> Verdict<'_> {
    let checked = match task {
        Task::Skip(reason) => return Verdict::Skipped(reason),
        Task::Expansion(expansion) => hashing::expansion(expansion),
        Task::Claims {
            curve,
            claims,
            expected,
        } => {
            let check = match curve {
                Curve::P256 => check::<NistP256>,
                Curve::P384 => check::<NistP384>,
                Curve::P521 => check::<NistP521>,
            };
            let all = |claims: &[Claim]| claims.iter().try_for_each(check);
            match (all(claims), expected) {
                (Ok(()), Expected::Invalid) => {
                    Err("accepted, but the file says that it is invalid".into())
                }
                (Err(_), Expected::Invalid) => Ok(()),
                (Ok(()), Expected::Fault { what, checks }) if all(checks).is_ok() => Err(format!(
                    "{what} is accepted, but the file names it as the fault"
                )),
                (Err(mismatch), Expected::Fault { what, .. }) => Err(format!(
                    "the file names {what} as the fault, but another check fails: {mismatch}"
                )),
                (Err(_), Expected::Presumed) => return Verdict::Unanswered,
                (Ok(()), Expected::Partial(reason)) => return Verdict::Skipped(reason),
                (checked, _) => checked,
            }
        }
    };
    checked.map_or_else(Verdict::Failed, |()| Verdict::Passed)
}

fn check<C: TestedCurve>(claim: &Claim) -> Checked
where
    der::MaxSize<C>: ArraySize,
    <C::FieldBytesSize as Add>::Output: Add<der::MaxOverhead> + ArraySize,
{
    match claim {
        Claim::KeyPair { secret, public } => keys::key_pair::<C>(secret, public.as_deref()),
        Claim::PublicKey(public) => values::public_key::<C>(public).map(drop),
        Claim::SharedSecret {
            secret,
            peer,
            hash,
            shared,
        } => keys::shared_secret::<C>(secret, peer, *hash, shared),
        Claim::Digest {
            hash,
            message,
            digest,
        } => values::same("hash of the shared secret", hash.digest(message), digest),
        Claim::Signing(signing) => signatures::signing::<C>(signing),
        Claim::Verification(verification) => signatures::verification::<C>(verification),
        Claim::Sum { p, q, sum } => group::sum::<C>(p, q, sum),
        Claim::BaseProduct { k, product } => group::base_product::<C>(k, product),
        Claim::Product { k, point, product } => group::product::<C>(k, point, product),
        Claim::DoubleProduct { a, b, point, sum } => group::double_product::<C>(a, b, point, sum),
        Claim::Scalars(scalars) => group::scalars::<C>(scalars),
        Claim::Sec1 { encoding, point } => encoding::sec1::<C>(encoding, point.as_deref()),
        Claim::Der { der, signature } => encoding::der::<C>(der, signature.as_deref()),
        Claim::HashToCurve(claim) => hashing::hash_to_curve::<C>(claim),
    }
}
