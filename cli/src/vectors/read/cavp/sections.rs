//! Splits a CAVP file at the headers that choose a curve.

use super::syntax::{self, Field, Line, damage};
use crate::{
    terminal::excerpt,
    vectors::{
        curve::NamedCurve,
        hash::{Hash, MessageHash},
        read::Result,
    },
};
use std::collections::HashMap;

pub const CURVE_CHOICE: &str = "Curve selected:";

pub struct Section<'a> {
    pub line: usize,
    pub title: &'a str,
    pub curve: NamedCurve,
    pub hash: Option<MessageHash>,
    pub preamble: Preamble,
    /// How many cases its `N` fields promise.
    pub promised: Option<usize>,
    pub fields: Vec<Field<'a>>,
}

impl Section<'_> {
    pub fn hash(&self) -> Result<MessageHash> {
        self.hash
            .ok_or_else(|| damage(self.line, "the header names no hash"))
    }

    /// FIPS 186-2 has only SHA-1, so its files name no hash.
    pub fn signature_hash(&self) -> Result<MessageHash> {
        match self.hash {
            None if !self.preamble.has_other_hashes => Ok(MessageHash::Fixed(Hash::Sha1)),
            _ => self.hash(),
        }
    }
}

/// What the comments that open a file say. Files joined end to end each have their own.
#[derive(Clone, Copy, Default)]
pub struct Preamble {
    line: usize,
    has_banner: bool,
    pub says_signing: bool,
    /// `Msg` is the digest.
    pub says_prehashed: bool,
    /// It names a hash later than SHA-1, or a header under it names any.
    has_other_hashes: bool,
}

impl Preamble {
    fn add(&mut self, comment: &str) {
        self.has_banner |= comment.starts_with("CAVS ");
        self.says_signing |= comment.contains("SigGen");
        self.says_prehashed |= comment.contains("SigGenComponent");
        self.has_other_hashes |= (comment.split([' ', ',']))
            .filter_map(MessageHash::from_name)
            .any(|hash| hash != MessageHash::Fixed(Hash::Sha1));
    }
}

/// Key agreement files begin by giving each parameter set, such as `[EC]`, a curve.
#[derive(Default)]
struct ParameterSets<'a> {
    latest: &'a str,
    curves: HashMap<&'a str, NamedCurve>,
}

pub fn split(text: &str) -> Result<Vec<Section<'_>>> {
    let mut sets = ParameterSets::default();
    let mut sections = Vec::new();
    let (mut preamble, mut comments) = (None, None);
    for (line, content) in syntax::lines(text) {
        if !matches!(content, Line::Comment(_)) {
            let latest: Preamble = comments.take().unwrap_or_default();
            if preamble.is_none() || latest.has_banner {
                preamble = Some(Preamble { line, ..latest });
            }
        }
        match (content, sections.last_mut()) {
            (Line::Comment(comment), _) => comments.get_or_insert_default().add(comment),
            (Line::Header(title), _) => {
                sections.extend(header(
                    line,
                    title,
                    preamble.unwrap_or_default(),
                    &mut sets,
                )?);
            }
            (
                Line::Field(Field {
                    name: "N", value, ..
                }),
                Some(Section { promised, .. }),
            ) => {
                let count: usize = value
                    .parse()
                    .map_err(|_| damage(line, "`N` is not a number"))?;
                *promised = Some(count.saturating_add(promised.unwrap_or(0)));
            }
            (Line::Field(field), Some(section)) => section.fields.push(field),
            (Line::Field(_), None) => {
                return Err(damage(line, "a field comes before any curve's header"));
            }
            (Line::Other(text), _) => {
                let fault = format!("{} is not a field, a header or a comment", excerpt(text));
                return Err(damage(line, &fault));
            }
        }
    }
    for file in sections.chunk_by_mut(|a, b| a.preamble.line == b.preamble.line) {
        let names_hash = file.iter().any(|section| section.hash.is_some());
        for section in file {
            section.preamble.has_other_hashes |= names_hash;
        }
    }
    Ok(sections)
}

/// The section that a header starts, if it starts one.
fn header<'a>(
    line: usize,
    title: &'a str,
    preamble: Preamble,
    sets: &mut ParameterSets<'a>,
) -> Result<Option<Section<'a>>> {
    let unknown = || {
        damage(
            line,
            &format!("unknown curve or hash in the header {}", excerpt(title)),
        )
    };
    if matches!(title, "EA" | "EB" | "EC" | "ED" | "EE") {
        sets.latest = title;
        return Ok(None);
    }
    if let Some(name) = title.strip_prefix(CURVE_CHOICE) {
        sets.curves.insert(
            sets.latest,
            NamedCurve::from_name(name.trim()).ok_or_else(unknown)?,
        );
        return Ok(None);
    }
    // A way to generate keys, or another property of a parameter set.
    let is_property = |(name, _): (&str, _)| NamedCurve::from_name(name.trim()).is_none();
    if title.starts_with("B.4.") || title.split_once(':').is_some_and(is_property) {
        return Ok(None);
    }
    let (name, hash) = match title.split_once(',').or_else(|| title.split_once(" - ")) {
        Some((name, hash)) => (
            name.trim(),
            Some(MessageHash::from_name(hash.trim()).ok_or_else(unknown)?),
        ),
        None => (title, None),
    };
    let curve = NamedCurve::from_name(name)
        .or(sets.curves.get(name).copied())
        .ok_or_else(unknown)?;
    Ok(Some(Section {
        line,
        title,
        curve,
        hash,
        preamble,
        promised: None,
        fields: Vec::new(),
    }))
}
