//! The program's exit status.

use std::process::ExitCode;

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Everything that was checked holds.
    Success = 0,
    /// Something was checked and does not hold.
    Failure = 1,
    /// The command could not do all that it was asked to.
    Error = 2,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}
