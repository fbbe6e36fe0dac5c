//! The lines of a CAVP file: `# comments`, `[headers]` and `name = value` fields.

use crate::vectors::read::{ReadError, Result, fields::Fields};

pub enum Line<'a> {
    Comment(&'a str),
    Header(&'a str),
    Field(Field<'a>),
    Other(&'a str),
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub line: usize,
    pub name: &'a str,
    pub value: &'a str,
}

/// The lines that are not blank, with their numbers.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, Line<'_>)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let trimmed = (1..).zip(lines.map(str::trim));
    trimmed
        .filter(|(_, text)| !text.is_empty())
        .map(|(line, text)| (line, classify(line, text)))
}

fn classify(line: usize, text: &str) -> Line<'_> {
    if let Some(comment) = text.strip_prefix('#') {
        Line::Comment(comment.trim())
    } else if let Some(header) = text.strip_prefix('[').and_then(|rest| {
        rest.strip_suffix(']')
            .or(is_left_open(rest).then_some(rest))
    }) {
        Line::Header(header.trim())
    } else if let Some((name, value)) = text.split_once('=') {
        Line::Field(Field {
            line,
            name: name.trim(),
            value: value.trim(),
        })
    } else {
        Line::Other(text)
    }
}

/// NIST's key agreement files lack the bracket after some lists of hashes.
fn is_left_open(header: &str) -> bool {
    header.starts_with("SHA(s) supported")
}

pub fn damage(line: usize, fault: &str) -> ReadError {
    ReadError::Damaged(format!("line {line}: {fault}"))
}

/// The fields of one case.
pub struct Record<'a>(pub &'a [Field<'a>]);

impl Record<'_> {
    fn find(&self, name: &str) -> Option<&Field<'_>> {
        self.0.iter().find(|field| field.name == name)
    }

    pub fn line(&self) -> usize {
        self.0.first().map_or(0, |field| field.line)
    }
}

impl Fields for Record<'_> {
    fn text(&self, name: &str) -> Result<&str> {
        let field = self
            .find(name)
            .ok_or_else(|| self.damage(name, "is missing"))?;
        Ok(field.value)
    }

    fn place(&self, name: &str) -> String {
        format!(
            "line {}",
            self.find(name).map_or(self.line(), |field| field.line)
        )
    }
}
