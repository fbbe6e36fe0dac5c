//! Where a result goes. Nothing is replaced unasked.

use super::save::{self, Access};
use super::{Input, path::folder};
use crate::problem::{Problem, Result};
use clap::ValueHint::FilePath;
use std::{
    fs::{self, File, Metadata},
    io::{self, ErrorKind, IsTerminal, Write},
    iter,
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

/// A destination that has been checked, and not yet touched.
#[derive(Debug)]
pub enum Destination {
    StandardOutput,
    StandardError,
    /// A pipe, a character device or an open descriptor, which is added to.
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
        let destination = match self.out.as_deref().filter(|path| *path != "-") {
            None => Destination::StandardOutput,
            Some(path) => match descriptor(path) {
                Some(1) => Destination::StandardOutput,
                Some(2) => Destination::StandardError,
                other => self.examine(path, other.is_some(), inputs)?,
            },
        };
        let is_shown = match destination {
            Destination::StandardOutput => io::stdout().is_terminal(),
            Destination::StandardError => io::stderr().is_terminal(),
            _ => false,
        };
        if is_shown && encoding == Encoding::Binary {
            return Err(Problem::new(
                "the output is binary; give --out FILE, or redirect it",
            ));
        }
        Ok(destination)
    }

    fn examine<'a>(
        &self,
        path: &Path,
        is_descriptor: bool,
        inputs: impl IntoIterator<Item = &'a Input>,
    ) -> Result<Destination> {
        let refuse = |cause| Err(Problem::at(path.display(), cause));
        let unwritable = |error| Problem::writing(path.display(), &error);
        match fs::metadata(path) {
            Ok(metadata) if is_stream(&metadata) => Ok(Destination::Stream(path.into())),
            Ok(metadata) if !metadata.is_file() => refuse("is not a regular file"),
            Ok(_) => {
                if inputs.into_iter().any(|input| input.is_at(path)) {
                    refuse("is also an input, which would be lost")
                } else if is_descriptor {
                    Ok(Destination::Stream(path.into()))
                } else if self.force {
                    (path.canonicalize().map(Destination::Existing)).map_err(unwritable)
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
    /// Whether writing would change the file of `input`.
    pub fn overwrites(&self, input: &Input) -> bool {
        matches!(self, Self::Existing(path) if input.is_at(path))
    }

    pub fn write(self, content: &[u8], access: Access) -> Result<()> {
        let send = |stream: &mut dyn Write| stream.write_all(content).and_then(|()| stream.flush());
        let (path, outcome) = match &self {
            Self::StandardOutput => return Ok(send(&mut io::stdout())?),
            Self::StandardError => return Ok(send(&mut io::stderr())?),
            Self::Stream(path) => {
                let stream = File::options().append(true).open(path);
                (path, stream.and_then(|mut it| send(&mut it)))
            }
            Self::New(path) => (path, save::create(path, content, access)),
            Self::Existing(path) => (path, save::replace(path, content, access)),
        };
        outcome.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Problem::at(path.display(), EXISTS),
            _ => Problem::writing(path.display(), &error),
        })
    }
}

/// The descriptor of this process that `path` names, as `/dev/stderr` names 2.
fn descriptor(path: &Path) -> Option<u32> {
    /// Linux's limit.
    const MAX_LINKS: usize = 40;
    let descriptors = Path::new("/dev/fd").canonicalize().ok()?;
    let follow = |link: &PathBuf| Some(folder(link).join(link.read_link().ok()?));
    iter::successors(Some(path.to_owned()), follow)
        .take(MAX_LINKS)
        .find(|step| {
            folder(step)
                .canonicalize()
                .is_ok_and(|it| it == descriptors)
        })?
        .file_name()?
        .to_str()?
        .parse()
        .ok()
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
