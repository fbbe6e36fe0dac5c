//! CAVP's other key agreement schemes, and key derivation. Their cases are counted, not read.

use super::{
    layout::AGREEMENT_ANSWERS,
    sections::Section,
    syntax::{Field, damage},
};
use crate::{
    terminal::excerpt,
    vectors::{
        case::{Case, Task},
        read::Result,
    },
};
use std::collections::HashSet;

const DERIVATION: [&str; 4] = ["DKM", "OI", "CAVSTag", "IUTTag"];
const EPHEMERAL: [&str; 4] = ["deCAVS", "QeCAVSx", "deIUT", "QeIUTx"];

/// What the library lacks for a file or a case with the fields `names`.
pub fn feature(names: &HashSet<&str>) -> Option<&'static str> {
    let has_any = |marks: [&str; 4]| marks.iter().any(|name| names.contains(name));
    if !names.contains("COUNT") {
        None
    } else if has_any(DERIVATION) {
        Some("key agreement with key derivation")
    } else {
        has_any(EPHEMERAL).then_some("CAVP key agreement with ephemeral keys")
    }
}

pub fn skips(sections: &[Section]) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for section in sections {
        if section.fields.is_empty() {
            return Err(damage(section.line, "the section has no cases"));
        }
        for record in section.fields.chunk_by(|_, next| next.name != "COUNT") {
            cases.push(skip(record)?);
        }
    }
    Ok(cases)
}

/// Makes sure that `record` is one whole case of this kind, so that no other hides in it.
fn skip(record: &[Field]) -> Result<Case> {
    let (line, mut names) = (record[0].line, HashSet::new());
    if let Some(field) = record.iter().find(|field| !names.insert(field.name)) {
        let fault = format!("{} comes twice in a case", excerpt(field.name));
        return Err(damage(field.line, &fault));
    }
    let feature =
        feature(&names).ok_or_else(|| damage(line, "the case is not of the file's kind"))?;
    if !AGREEMENT_ANSWERS.iter().any(|name| names.contains(name)) {
        return Err(damage(line, "the case has no answer"));
    }
    Ok(Case {
        label: format!("line {line}"),
        task: Task::unimplemented(feature),
    })
}
