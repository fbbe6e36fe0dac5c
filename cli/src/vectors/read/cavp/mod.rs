//! NIST's CAVP text files (`.rsp`, `.txt`, `.fax`) for ECDSA and key agreement.
//!
//! Cases are delimited by the order of their fields, so blank lines mean nothing.

mod layout;
mod sections;
mod syntax;
mod unimplemented;

use super::{ReadError, Result};
use crate::{
    terminal::excerpt,
    vectors::{case::Case, curve::NamedCurve},
};
use layout::{AGREEMENT_ANSWERS, Layout};
use sections::{CURVE_CHOICE, Section};
use std::collections::HashSet;
use syntax::{Field, Line, Record, damage};

/// A file counts if it opens with a header or NIST's banner, and names a curve in a header or,
/// in case it was cut short, in the comments under that banner.
pub fn recognises(text: &str) -> bool {
    let names_curve = |text: &str| {
        text.split([' ', ',', ':'])
            .any(|word| NamedCurve::from_name(word).is_some())
    };
    let banner = || opening_comments(text).any(|comment| comment.starts_with("CAVS"));
    let mut body = syntax::lines(text)
        .filter(|(_, line)| !matches!(line, Line::Comment(_)))
        .peekable();
    if !(matches!(body.peek(), Some((_, Line::Header(_)))) || banner()) {
        return false;
    }
    banner() && opening_comments(text).any(names_curve)
        || body.any(|(_, line)| match line {
            Line::Header(title) => {
                let title = title.trim_start_matches(CURVE_CHOICE).trim();
                title
                    .split(',')
                    .next()
                    .is_some_and(|name| NamedCurve::from_name(name.trim()).is_some())
            }
            _ => false,
        })
}

fn opening_comments(text: &str) -> impl Iterator<Item = &str> {
    syntax::lines(text).map_while(|(_, line)| match line {
        Line::Comment(comment) => Some(comment),
        _ => None,
    })
}

pub fn read(text: &str) -> Result<Vec<Case>> {
    let sections = sections::split(text)?;
    let fields = || sections.iter().flat_map(|section| &section.fields);
    let names: HashSet<_> = fields().map(|field| field.name).collect();
    if is_request(&names, &sections) {
        return Err(ReadError::Incomplete(
            "it has questions but no answers".into(),
        ));
    }
    if unimplemented::feature(&names).is_some() {
        return unimplemented::skips(&sections);
    }

    let layout = Layout::nearest(&names);
    let mut cases = Vec::new();
    for section in &sections {
        for (index, record) in records(section, layout.names())?.enumerate() {
            let number = match record.0 {
                [
                    Field {
                        name: "COUNT",
                        value,
                        ..
                    },
                    ..,
                ] => format!("COUNT {value}"),
                _ => format!("case {}", index + 1),
            };
            cases.push(Case {
                label: format!("line {}, [{}] {number}", record.line(), section.title),
                task: layout.task(&record, section)?,
            });
        }
    }
    if let Some(section) = sections.last() {
        check_last_value(text, &section.fields)?;
    }
    Ok(cases)
}

/// SigVer's requests are not found here, as they have the fields of [`Layout::Signatures`].
fn is_request(names: &HashSet<&str>, sections: &[Section]) -> bool {
    let lacks = |answers: &[&str]| !answers.iter().any(|name| names.contains(name));
    if names.contains("COUNT") {
        lacks(&AGREEMENT_ANSWERS)
    } else if names.contains("Msg") {
        lacks(&["R", "S", "Result"])
    } else if names.is_empty() {
        // KeyPair's only say how many keys to make.
        sections.iter().any(|section| section.promised.is_some())
    } else {
        *names == HashSet::from(["Qx", "Qy"])
    }
}

/// The section's cases, each with exactly the fields `names`.
fn records<'a>(section: &'a Section, names: &[&str]) -> Result<impl Iterator<Item = Record<'a>>> {
    let fields = &section.fields;
    for (field, &name) in fields.iter().zip(names.iter().cycle()) {
        if field.name != name {
            return Err(damage(
                field.line,
                &format!("expected `{name}`, found {}", excerpt(field.name)),
            ));
        }
    }
    let (count, left_over) = (fields.len() / names.len(), fields.len() % names.len());
    match (fields.last(), section.promised) {
        (None, _) => Err(damage(section.line, "the section has no cases")),
        (Some(last), _) if left_over > 0 => Err(damage(
            last.line,
            &format!("the case ends before its `{}`", names[left_over]),
        )),
        (_, Some(promised)) if promised != count => Err(damage(
            section.line,
            &format!("the section has {count} cases, but says N = {promised}"),
        )),
        _ => Ok(fields.chunks(names.len()).map(Record)),
    }
}

/// A file that was cut within its last value lacks the last line end, but so may a whole one.
/// The cut shows as an open bracket, or as a number shorter than its partner just before it.
fn check_last_value(text: &str, fields: &[Field]) -> Result<()> {
    let [.., partner, last] = fields else {
        return Ok(());
    };
    let looks_cut = match last.name {
        "Result" => last.value.contains('(') && !last.value.contains(')'),
        _ => last.value.len() < partner.value.len(),
    };
    if looks_cut && text.matches('\n').count() < last.line {
        let fault = format!(
            "the file ends within `{}`; if that is whole, end the line",
            last.name
        );
        return Err(damage(last.line, &fault));
    }
    Ok(())
}
