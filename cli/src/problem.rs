//! Why a command stopped.

use crate::{Status, terminal};
use std::{fmt::Display, io};

pub type Result<T> = std::result::Result<T, Problem>;

#[derive(Debug)]
pub enum Problem {
    /// The signature does not verify, for this reason.
    Rejected(String),
    /// The command cannot go on, for this reason.
    Error(String),
    /// The output's reader has closed its pipe, which needs no message.
    ClosedPipe,
}

impl Problem {
    pub fn new(cause: impl Display) -> Self {
        Self::Error(cause.to_string())
    }

    /// A problem with one file.
    pub fn at(file: impl Display, cause: impl Display) -> Self {
        Self::Error(format!("{file}: {cause}"))
    }

    pub fn writing(file: impl Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Error(format!("cannot write {file}: {error}")),
        }
    }

    /// Says what happened, on standard error.
    pub fn report(self) -> Status {
        let (status, cause) = match self {
            Self::Rejected(cause) => (Status::Failure, cause),
            Self::Error(cause) => (Status::Error, cause),
            Self::ClosedPipe => return Status::Error,
        };
        terminal::tell(&format!("error: {cause}"));
        status
    }
}

/// For writes to the standard streams. Any other error of the system should name its file.
impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::writing("the output", &error)
    }
}
