//! The kinds of CAVP file, which differ in their fields. Their opening comments are no guide:
//! NIST's signing files call themselves "SigVer".

use super::{sections::Section, syntax::Record};
use crate::vectors::{
    case::{Claim, Expected, Task},
    read::{
        Result,
        agreement::{Agreement, Fault, Party},
        fields::Fields,
    },
};
use std::collections::HashSet;

/// An answered key agreement case has one of these.
pub const AGREEMENT_ANSWERS: [&str; 5] = ["Result", "ZIUT", "HashZZ", "IUTHashZZ", "IUTTag"];

#[derive(Clone, Copy)]
pub enum Layout {
    KeyPair,
    KeyValidation,
    Signing,
    /// A signing file's public half: signatures that are all valid. A request to verify
    /// signatures, of which most are not, has the same fields.
    Signatures,
    Verification,
    Primitive,
    StaticAgreement,
}

impl Layout {
    /// The layout that differs least from `names`, so that a misspelt or missing field is
    /// reported against the right one.
    pub fn nearest(names: &HashSet<&str>) -> Self {
        let distance = |layout: &Self| {
            let shared = layout
                .names()
                .iter()
                .filter(|name| names.contains(*name))
                .count();
            layout.names().len() + names.len() - 2 * shared
        };
        let others = [
            Self::KeyValidation,
            Self::Signing,
            Self::Verification,
            Self::Signatures,
            Self::Primitive,
            Self::StaticAgreement,
        ];
        others.into_iter().fold(Self::KeyPair, |best, next| {
            std::cmp::min_by_key(best, next, distance)
        })
    }

    /// The fields of a case, in their order.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::KeyPair => &["d", "Qx", "Qy"],
            Self::KeyValidation => &["Qx", "Qy", "Result"],
            Self::Signing => &["Msg", "d", "Qx", "Qy", "k", "R", "S"],
            Self::Signatures => &["Msg", "Qx", "Qy", "R", "S"],
            Self::Verification => &["Msg", "Qx", "Qy", "R", "S", "Result"],
            Self::Primitive => &[
                "COUNT", "QCAVSx", "QCAVSy", "dIUT", "QIUTx", "QIUTy", "ZIUT",
            ],
            Self::StaticAgreement => &[
                "COUNT",
                "dsCAVS",
                "QsCAVSx",
                "QsCAVSy",
                "dsIUT",
                "QsIUTx",
                "QsIUTy",
                "Z",
                "CAVSHashZZ",
                "Result",
            ],
        }
    }

    pub fn task(self, record: &Record, section: &Section) -> Result<Task> {
        let (curve, preamble) = (section.curve, section.preamble);
        let digest = || {
            let message = record.bytes("Msg")?;
            Ok(if preamble.says_prehashed {
                message
            } else {
                section.signature_hash()?.digest(&message)
            })
        };
        let valid =
            || Ok(!self.names().contains(&"Result") || record.parsed("Result", "P or F", verdict)?);
        let claims = match self {
            Self::KeyPair => vec![record.key_pair(["d", "Qx", "Qy"], curve)?],
            Self::KeyValidation => vec![Claim::PublicKey(record.point(["Qx", "Qy"], curve)?)],
            Self::Signing => record.signing(["d", "Qx", "Qy", "R", "S"], curve, digest()?, None)?,
            Self::Signatures | Self::Verification => {
                vec![record.verification(["Qx", "Qy", "R", "S"], curve, digest()?)?]
            }
            Self::Primitive => {
                let agreement = Agreement {
                    curve,
                    server: Party::read(record, ["dCAVS", "QCAVSx", "QCAVSy"], curve, false)?,
                    iut: Party::read(record, ["dIUT", "QIUTx", "QIUTy"], curve, true)?,
                    z: Some(record.number("ZIUT", curve.size)?),
                    hashed: None,
                };
                return Ok(agreement.task(true, None));
            }
            Self::StaticAgreement => {
                let agreement = Agreement {
                    curve,
                    server: Party::read(record, ["dsCAVS", "QsCAVSx", "QsCAVSy"], curve, true)?,
                    iut: Party::read(record, ["dsIUT", "QsIUTx", "QsIUTy"], curve, true)?,
                    z: Some(record.number("Z", curve.size)?),
                    hashed: Some((section.hash()?, record.bytes("CAVSHashZZ")?)),
                };
                return Ok(agreement.task(valid()?, Fault::named_in(record.text("Result")?)));
            }
        };
        let expected = match self {
            Self::Signatures if !preamble.says_signing => Expected::Presumed,
            _ => valid()?.into(),
        };
        Ok(Task::on(curve, claims, expected))
    }
}

/// `P` or `F`, and perhaps a remark.
fn verdict(text: &str) -> Option<bool> {
    // A header that has lost its line end must not pass for a remark.
    if text.ends_with(']') {
        return None;
    }
    match text.split([' ', '\t', '(']).next()? {
        "P" => Some(true),
        "F" => Some(false),
        _ => None,
    }
}
