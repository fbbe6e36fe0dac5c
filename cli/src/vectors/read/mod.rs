//! Recognises a vector file by its content and reads its cases. No curve arithmetic runs here.

mod acvp;
mod agreement;
mod batch;
mod cavp;
mod fields;
mod json;
mod own;
mod parts;
mod resemblance;
mod rfc6979;
mod rfc9380;

pub use batch::Batch;

use super::case::Case;
use std::{
    fmt,
    path::{Path, PathBuf},
};

/// Why a file gave no cases.
#[derive(Debug, PartialEq, Eq)]
pub enum ReadError {
    /// It is something else, as this says.
    Foreign(&'static str),
    /// It is a vector file, with this fault at this place.
    Damaged(String),
    /// It lacks answers or questions, as this says.
    Incomplete(String),
    /// It is half of an ACVP set, whose cases are among this file's.
    CountedWith(PathBuf),
}

impl ReadError {
    /// Puts `place` before the fault, unless that is empty.
    fn within(mut self, place: &str) -> Self {
        if let Self::Damaged(fault) | Self::Incomplete(fault) = &mut self
            && !place.is_empty()
        {
            *fault = format!("{place}: {fault}");
        }
        self
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Foreign(reason) => f.write_str(reason),
            Self::Damaged(fault) => write!(f, "damaged: {fault}"),
            Self::Incomplete(lack) => f.write_str(lack),
            Self::CountedWith(path) => write!(f, "counted with {}", path.display()),
        }
    }
}

impl std::error::Error for ReadError {}

type Result<T> = std::result::Result<T, ReadError>;

const UNKNOWN_FORMAT: ReadError = ReadError::Foreign("not a vector file in a known format");

/// A file before pairing.
#[derive(Default)]
struct Contents {
    /// Those that need no other file. There is one at least, or a set that is not whole.
    cases: Vec<Case>,
    /// Each with its place in the file, which is empty if it is alone there.
    sets: Vec<(String, acvp::Set)>,
}

/// Reads all the cases of a file on its own, of which there is at least one.
pub fn cases(bytes: &[u8]) -> Result<Vec<Case>> {
    let mut batch = Batch::default();
    (batch.add(Path::new("the file"), bytes)).unwrap_or_else(|| batch.finish().remove(0).1)
}

fn contents(bytes: &[u8]) -> Result<Contents> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    let is_cavp = |text: &str| cavp::recognises(text) || resemblance::cavp(text);
    if text.chars().take(2).any(|character| character == '\0') {
        let text = text.replace('\0', "");
        if is_cavp(&text) || resemblance::json(&text) {
            let fault = "it has zero bytes, as UTF-16 without a byte-order mark does";
            return Err(ReadError::Damaged(fault.into()));
        }
    }
    if !is_cavp(&text) {
        return parts::read(&text);
    }
    let cases = cavp::read(&text)?;
    if cases.is_empty() {
        return Err(ReadError::Damaged("it has no cases".into()));
    }
    Ok(Contents {
        cases,
        sets: Vec::new(),
    })
}
