//! The project's own format, which `docs/vectors.md` describes.

use super::{Result, fields::Fields, json::Object};
use crate::{
    terminal::excerpt,
    vectors::case::{Case, Claim, NonceHash, Scalars, Signing, Task, Verification},
};

pub const FORMAT: &str = "tautochrone-vectors-1";

pub fn read(file: &Object) -> Result<Vec<Case>> {
    file.parsed("format", FORMAT, |format| (format == FORMAT).then_some(()))?;
    let (curve, kind) = (file.curve("curve")?, file.text("kind")?);
    let read_case = |case: &Object| {
        let valid = kind != "verify" || case.flag("valid")?;
        Ok(Case {
            label: format!("id {} ({})", case.integer("id")?, case.text("comment")?),
            task: Task::on(curve, claims(kind, case)?, valid),
        })
    };
    file.children("cases")?.iter().map(read_case).collect()
}

fn claims(kind: &str, case: &Object) -> Result<Vec<Claim>> {
    let bytes = |name| case.bytes(name);
    let answer = |name| case.nullable_bytes(name);
    Ok(vec![match kind {
        "add" => Claim::Sum {
            p: bytes("p")?,
            q: bytes("q")?,
            sum: bytes("sum")?,
        },
        "base-mul" => Claim::BaseProduct {
            k: bytes("k")?,
            product: bytes("product")?,
        },
        "der" => Claim::Der {
            der: bytes("der")?,
            signature: answer("signature")?,
        },
        "key-pair" => Claim::KeyPair {
            secret: bytes("d")?,
            public: answer("public")?,
        },
        "mul" => Claim::Product {
            k: bytes("k")?,
            point: bytes("point")?,
            product: bytes("product")?,
        },
        "mul-add" => Claim::DoubleProduct {
            a: bytes("a")?,
            b: bytes("b")?,
            point: bytes("point")?,
            sum: bytes("sum")?,
        },
        "scalar" => Claim::Scalars(Scalars {
            a: bytes("a")?,
            b: bytes("b")?,
            sum: bytes("sum")?,
            difference: bytes("difference")?,
            product: bytes("product")?,
            inverse: answer("inverse")?,
        }),
        "sec1" => Claim::Sec1 {
            encoding: bytes("encoding")?,
            point: answer("point")?,
        },
        "sign" => return signing(case),
        "verify" => verification(case, recovery_id(case)?)?,
        _ => return Err(case.damage("kind", &format!("is unknown: {}", excerpt(kind)))),
    }])
}

fn signing(case: &Object) -> Result<Vec<Claim>> {
    let signature = case.nullable_bytes("signature")?;
    let verified = signature
        .is_some()
        .then(|| verification(case, None))
        .transpose()?;
    let key_pair = Claim::KeyPair {
        secret: case.bytes("d")?,
        public: Some(case.bytes("public")?),
    };
    let signed = Claim::Signing(Signing {
        secret: case.bytes("d")?,
        nonce: case.bytes("k")?,
        derived_with: case.flag("rfc6979")?.then_some(NonceHash::OfCurve),
        digest: case.bytes("digest")?,
        signature,
    });
    Ok([key_pair, signed].into_iter().chain(verified).collect())
}

fn verification(case: &Object, recovery_id: Option<u8>) -> Result<Claim> {
    Ok(Claim::Verification(Verification {
        public: case.bytes("public")?,
        digest: case.bytes("digest")?,
        signature: case.bytes("signature")?,
        recovery_id,
    }))
}

/// An invalid signature must have none. Otherwise a failed recovery would pass the case, even if the
/// library had accepted the signature.
fn recovery_id(case: &Object) -> Result<Option<u8>> {
    if case.flag("valid")? {
        case.field("recovery_id", "a byte", |id| {
            u8::try_from(id.as_u64()?).ok()
        })
        .map(Some)
    } else {
        case.field("recovery_id", "null", |id| id.as_null())
            .map(|()| None)
    }
}
