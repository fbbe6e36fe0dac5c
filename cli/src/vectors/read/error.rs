//! Why a file could not be read.

use std::{fmt, path::PathBuf};

/// Why a file gave no cases.
#[derive(Debug, PartialEq, Eq)]
pub enum ReadError {
    /// It is not a vector file. The text says what it is.
    Foreign(&'static str),
    /// It is a vector file, with this fault at this place.
    Damaged(String),
    /// It lacks answers or questions. The text says which.
    Incomplete(String),
    /// It is half of an ACVP set, whose cases are among this file's.
    CountedWith(PathBuf),
}

impl ReadError {
    /// Puts `place` before the message, unless `place` is empty.
    pub(super) fn within(mut self, place: &str) -> Self {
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

pub type Result<T> = std::result::Result<T, ReadError>;
