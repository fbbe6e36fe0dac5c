//! `tautochrone vectors`: `read` turns a file of any format into `case`s, and `check` runs each on
//! the library.
//!
//! ```
//! use tautochrone_cli::vectors::{ReadError, cases};
//!
//! let file = b"[P-256]\nQx = 1\nQy = 2\nResult = F\n";
//! assert_eq!(cases(file)?.len(), 1);
//! assert!(matches!(cases(&file[..15]), Err(ReadError::Damaged(_))));
//! # Ok::<(), ReadError>(())
//! ```

mod case;
mod check;
mod curve;
mod hash;
mod read;
mod report;
mod source;

pub use read::{Batch, ReadError, cases};

use crate::Status;
use report::Report;
use std::{io, path::PathBuf};

const AFTER_HELP: &str = "\
Reads NIST's CAVP files, ACVP vector sets and sessions, and the JSON of RFC 9380 and RFC 6979, of
up to 64 MiB each. Formats are told apart by content. An ACVP prompt or request needs its expected
results or response among the paths. Folders are searched to a depth of 256.

Exit status: 0 if every case that ran passed; 1 if a case failed; 2 if a file was damaged or
unreadable, or lacked its answers or its questions, or nothing was checked.

Examples:
  tautochrone vectors
  tautochrone vectors SigVer.rsp acvp
  tautochrone vectors prompt.json expectedResults.json";

#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Arguments {
    /// Vector files, or folders to search [default: the built-in vectors]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

/// Fails only when the report cannot be written.
pub(crate) fn run(arguments: &Arguments) -> io::Result<Status> {
    let mut report = Report::start()?;
    if arguments.paths.is_empty() {
        source::built_in().try_for_each(|file| report.add(file))?;
    } else {
        source::search(&arguments.paths, |file| report.add(file))?;
    }
    report.finish()
}
