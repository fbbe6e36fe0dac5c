//! Writes a result whole or not at all, and replaces nothing unasked.

use super::Input;
use crate::problem::{Problem, Result};
use clap::ValueHint::FilePath;
use std::{
    fs::{self, File, Metadata},
    io::{self, ErrorKind, IsTerminal, Write},
    path::{Path, PathBuf},
};

const EXISTS: &str = "already exists; add --force to replace it";

#[derive(Debug, clap::Args)]
pub struct Output {
    /// Where to write [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = FilePath)]
    out: Option<PathBuf>,
    /// Replace the output file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Text,
    Binary,
}

/// Who may read a new file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Mode 0600.
    Owner,
    /// Whoever the umask allows.
    Anyone,
}

/// A destination that has been checked, and not yet touched.
#[derive(Debug)]
pub enum Destination {
    Standard,
    /// A pipe or a character device, which has no content to lose.
    Stream(PathBuf),
    New(PathBuf),
    /// The real path of a file to replace, so that links to it stay links.
    Existing(PathBuf),
}

impl Output {
    /// Call this before any slow work or prompt. Not even `--force` replaces one of `inputs`.
    pub fn prepare<'a>(
        &self,
        encoding: Encoding,
        inputs: impl IntoIterator<Item = &'a Input>,
    ) -> Result<Destination> {
        let is_standard =
            |path: &&Path| matches!(path.to_str(), Some("-" | "/dev/stdout" | "/dev/fd/1"));
        match self.out.as_deref().filter(|path| !is_standard(path)) {
            Some(path) => self.examine(path, inputs),
            None if encoding == Encoding::Binary && io::stdout().is_terminal() => Err(
                Problem::new("the output is binary; give --out FILE, or redirect it"),
            ),
            None => Ok(Destination::Standard),
        }
    }

    fn examine<'a>(
        &self,
        path: &Path,
        inputs: impl IntoIterator<Item = &'a Input>,
    ) -> Result<Destination> {
        let refuse = |cause| Err(Problem::at(path.display(), cause));
        let unwritable = |error| Problem::writing(path.display(), &error);
        match fs::metadata(path) {
            Ok(metadata) if is_stream(&metadata) => Ok(Destination::Stream(path.into())),
            Ok(metadata) if !metadata.is_file() => refuse("is not a regular file"),
            Ok(metadata) => {
                let real = path.canonicalize().map_err(unwritable)?;
                let is_output = |input: &Input| match input {
                    Input::Standard => is_standard_input(&metadata),
                    Input::File(path) => path.canonicalize().is_ok_and(|it| it == real),
                };
                if inputs.into_iter().any(is_output) {
                    refuse("is also an input, which would be lost")
                } else if self.force {
                    Ok(Destination::Existing(real))
                } else {
                    refuse(EXISTS)
                }
            }
            Err(_) if path.is_symlink() => refuse("is a broken link"),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                fs::metadata(folder(path)).map_err(unwritable)?;
                Ok(Destination::New(path.into()))
            }
            Err(error) => Err(unwritable(error)),
        }
    }
}

impl Destination {
    pub fn write(self, content: &[u8], access: Access) -> Result<()> {
        let (path, outcome) = match &self {
            Self::Standard => {
                let mut stdout = io::stdout();
                return Ok(stdout.write_all(content).and_then(|()| stdout.flush())?);
            }
            Self::Stream(path) => {
                let stream = File::options().write(true).open(path);
                (path, stream.and_then(|mut it| it.write_all(content)))
            }
            Self::New(path) | Self::Existing(path) => (path, self.save(path, content, access)),
        };
        outcome.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Problem::at(path.display(), EXISTS),
            _ => Problem::writing(path.display(), &error),
        })
    }

    /// Fills a temporary file beside `path`, and renames it once it is on the disk.
    fn save(&self, path: &Path, content: &[u8], access: Access) -> io::Result<()> {
        let mut file = tempfile::Builder::new()
            .prefix(".tautochrone-")
            .make_in(folder(path), |temporary| create(temporary, access))?;
        file.as_file_mut().write_all(content)?;
        file.as_file().sync_all()?;
        match self {
            Self::Existing(_) => file.persist(path)?,
            _ => file.persist_noclobber(path)?,
        };
        Ok(())
    }
}

fn folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|it| !it.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

#[cfg(unix)]
fn create(path: &Path, access: Access) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    let mode = match access {
        Access::Owner => 0o600,
        Access::Anyone => 0o666,
    };
    let mut options = File::options();
    options.write(true).create_new(true).mode(mode).open(path)
}

/// There are no modes here: a file takes its folder's permissions.
#[cfg(not(unix))]
fn create(path: &Path, _: Access) -> io::Result<File> {
    File::create_new(path)
}

#[cfg(unix)]
fn is_stream(metadata: &Metadata) -> bool {
    use std::os::unix::fs::FileTypeExt;
    metadata.file_type().is_fifo() || metadata.file_type().is_char_device()
}

#[cfg(not(unix))]
fn is_stream(_: &Metadata) -> bool {
    false
}

/// Whether the shell has redirected standard input from this file.
#[cfg(unix)]
fn is_standard_input(file: &Metadata) -> bool {
    use std::os::{fd::AsFd, unix::fs::MetadataExt};
    let input = io::stdin().as_fd().try_clone_to_owned();
    input
        .and_then(|input| File::from(input).metadata())
        .is_ok_and(|input| (input.dev(), input.ino()) == (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn is_standard_input(_: &Metadata) -> bool {
    false
}
