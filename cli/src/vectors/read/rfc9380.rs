//! The JSON files published with RFC 9380, "Hashing to Elliptic Curves".

use super::{
    Result,
    fields::{self, Fields},
    json::Object,
};
use crate::{
    terminal::excerpt,
    vectors::{
        case::{Case, Claim, Expansion, ExpansionHash, HashToCurve, Mapping, Task},
        curve::NamedCurve,
        hash::{Hash, MessageHash},
    },
};
use std::num::NonZeroU16;

pub fn read_suite(file: &Object) -> Result<Vec<Case>> {
    let suite = file.text("ciphersuite")?;
    read_list(file, "vectors", |vector| match implemented_suite(suite) {
        Some((curve, images)) => Ok(Task::on(
            curve,
            vec![hash_to_curve(vector, curve, images)?],
            true,
        )),
        None => Ok(Task::unimplemented(&format!("suite {}", excerpt(suite)))),
    })
}

pub fn read_expansions(file: &Object) -> Result<Vec<Case>> {
    let (name, hash) = (file.text("name")?, file.hash("hash")?);
    read_list(file, "tests", |test| match (name, hash) {
        ("expand_message_xmd", MessageHash::Fixed(Hash::Sha256)) => {
            expansion(test, ExpansionHash::Sha256)
        }
        ("expand_message_xmd", MessageHash::Fixed(Hash::Sha384)) => {
            expansion(test, ExpansionHash::Sha384)
        }
        ("expand_message_xmd", MessageHash::Fixed(Hash::Sha512)) => {
            expansion(test, ExpansionHash::Sha512)
        }
        _ => Ok(Task::Skip(format!(
            "no suite of the three curves uses {} with {}",
            excerpt(name),
            excerpt(file.text("hash")?)
        ))),
    })
}

fn read_list(
    file: &Object,
    name: &str,
    task: impl Fn(&Object) -> Result<Task>,
) -> Result<Vec<Case>> {
    let case = |item: &Object| {
        Ok(Case {
            label: item.path().into(),
            task: task(item)?,
        })
    };
    file.children(name)?.iter().map(case).collect()
}

/// The curve, and the names of the points that each vector's field elements map to.
fn implemented_suite(suite: &str) -> Option<(NamedCurve, &'static [&'static str])> {
    let (map, encoding) = suite.split_once("_SSWU_")?;
    let curve = NamedCurve::from_name(match map {
        "P256_XMD:SHA-256" => "P-256",
        "P384_XMD:SHA-384" => "P-384",
        "P521_XMD:SHA-512" => "P-521",
        _ => return None,
    })?;
    match encoding {
        "RO_" => Some((curve, &["Q0", "Q1"])),
        "NU_" => Some((curve, &["Q"])),
        _ => None,
    }
}

fn hash_to_curve(vector: &Object, curve: NamedCurve, images: &[&str]) -> Result<Claim> {
    let point = |name| vector.child(name)?.point(["x", "y"], curve);
    let elements: Vec<_> = vector.field("u", "one hex number for each Q", |list| {
        let list = list.as_array().filter(|list| list.len() == images.len())?;
        list.iter()
            .map(|u| fields::number(u.as_str()?, curve.size))
            .collect()
    })?;
    let mapping = |(u, &image)| {
        Ok(Mapping {
            u,
            point: point(image)?,
        })
    };
    Ok(Claim::HashToCurve(HashToCurve {
        message: vector.text("msg")?.into(),
        domain: vector.text("dst")?.into(),
        mappings: elements
            .into_iter()
            .zip(images)
            .map(mapping)
            .collect::<Result<_>>()?,
        point: point("P")?,
    }))
}

fn expansion(test: &Object, hash: ExpansionHash) -> Result<Task> {
    let length = test.parsed("len_in_bytes", "a hex number from 0x1 to 0xffff", |text| {
        NonZeroU16::new(u16::from_be_bytes(
            fields::number(text, 2)?.try_into().ok()?,
        ))
    })?;
    Ok(Task::Expansion(Expansion {
        hash,
        message: test.text("msg")?.into(),
        domain: test.text("DST")?.into(),
        length,
        domain_prime: test.bytes("DST_prime")?,
        message_prime: test.bytes("msg_prime")?,
        output: test.bytes("uniform_bytes")?,
    }))
}
