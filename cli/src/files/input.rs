//! A file argument, or standard input.

use crate::problem::{Problem, Result};
use std::{
    ffi::OsString,
    fmt,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};
use tautochrone::keys::Zeroizing;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Standard,
    File(PathBuf),
}

impl From<OsString> for Input {
    fn from(argument: OsString) -> Self {
        match argument.to_str() {
            Some("-" | "/dev/stdin" | "/dev/fd/0") => Self::Standard,
            _ => Self::File(argument.into()),
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

impl Input {
    pub fn open(&self) -> Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::Standard => Box::new(io::stdin()),
            Self::File(path) => Box::new(File::open(path).map_err(|e| self.unreadable(&e))?),
        })
    }

    /// Reads at most `limit + 1` bytes, so that the caller can tell an oversized file. The buffer
    /// never grows, so it leaves no copy of a secret.
    pub fn read(&self, limit: usize) -> Result<Zeroizing<Vec<u8>>> {
        let mut bytes = Zeroizing::new(Vec::with_capacity(limit + 2));
        let mut reader = self.open()?.take(limit as u64 + 1);
        reader
            .read_to_end(&mut bytes)
            .map_err(|error| self.unreadable(&error))?;
        Ok(bytes)
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Standard => None,
            Self::File(path) => Some(path),
        }
    }

    /// Whether this is the file at `path`, by any link or by the shell's redirection.
    pub fn is_at(&self, path: &Path) -> bool {
        match self {
            Self::Standard => is_standard_input(path).unwrap_or(false),
            Self::File(own) => {
                matches!((own.canonicalize(), path.canonicalize()), (Ok(a), Ok(b)) if a == b)
            }
        }
    }

    pub fn unreadable(&self, error: &io::Error) -> Problem {
        Problem::new(format!("cannot read {self}: {error}"))
    }
}

#[cfg(unix)]
fn is_standard_input(path: &Path) -> io::Result<bool> {
    let (input, file) = (rustix::fs::fstat(io::stdin())?, rustix::fs::stat(path)?);
    Ok((input.st_dev, input.st_ino) == (file.st_dev, file.st_ino))
}

#[cfg(not(unix))]
fn is_standard_input(_: &Path) -> io::Result<bool> {
    Ok(false)
}
