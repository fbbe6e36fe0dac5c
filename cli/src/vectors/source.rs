//! Finds vector files and loads them.

use super::{
    case::Case,
    read::{self, Batch, ReadError},
};
use include_dir::{Dir, include_dir};
use std::{
    collections::HashSet,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};
use walkdir::{DirEntry, WalkDir};

static BUILT_IN: Dir = include_dir!("$BUILT_IN_VECTORS");

const MEBIBYTE: u64 = 1 << 20;
/// Far above NIST's files, which run to a few mebibytes.
const SIZE_LIMIT: u64 = 64 * MEBIBYTE;
/// Opening a file takes time in proportion to its depth, so a deeper tree would take quadratic time.
const DEPTH_LIMIT: usize = 256;
const REPEAT: &str = "already visited";

pub struct Found {
    pub path: PathBuf,
    pub content: Content,
}

pub enum Content {
    Cases(Vec<Case>),
    /// Harmless, for this reason.
    PassedOver(String),
    /// Should have been checked and cannot be, for this reason.
    Error(String),
}

impl Content {
    /// A file that was `asked_for` by name has to be a vector file.
    fn new(cases: Result<Vec<Case>, ReadError>, asked_for: bool) -> Self {
        match cases {
            Ok(cases) => Self::Cases(cases),
            Err(ReadError::Foreign(reason)) if !asked_for => Self::PassedOver(reason.into()),
            Err(note @ ReadError::CountedWith(_)) => Self::PassedOver(note.to_string()),
            Err(error) => Self::Error(error.to_string()),
        }
    }
}

pub fn built_in() -> impl Iterator<Item = Found> {
    BUILT_IN.entries().iter().map(|entry| {
        let bytes = entry.as_file().map(|file| file.contents());
        Found {
            path: Path::new("vectors").join(entry.path()),
            content: Content::new(read::cases(bytes.unwrap_or_default()), true),
        }
    })
}

/// Visits everything under `paths` in order of name, following links, and nothing twice. The
/// files that hold half of an ACVP set come last.
pub fn search(paths: &[PathBuf], mut visit: impl FnMut(Found) -> io::Result<()>) -> io::Result<()> {
    let (mut visited, mut batch) = (Visited::default(), Batch::default());
    for root in paths {
        let mut walk = WalkDir::new(root)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        while let Some(step) = walk.next() {
            let entry = match step {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(root).into();
                    // The only error with no cause in the system is a link to an ancestor.
                    let content = error
                        .io_error()
                        .map_or(Content::PassedOver(REPEAT.into()), unreadable);
                    visit(Found { path, content })?;
                    continue;
                }
            };
            let content = match (entry.file_type().is_dir(), visited.is_repeat(&entry)) {
                (true, false) if entry.depth() <= DEPTH_LIMIT => None,
                (true, is_repeat) => {
                    walk.skip_current_dir();
                    Some(if is_repeat {
                        Content::PassedOver(REPEAT.into())
                    } else {
                        Content::Error(format!("deeper than the limit of {DEPTH_LIMIT} folders"))
                    })
                }
                (false, is_repeat) => load(&entry, is_repeat, &mut batch)
                    .unwrap_or_else(|error| Some(unreadable(&error))),
            };
            if let Some(content) = content {
                let path = entry.into_path();
                visit(Found { path, content })?;
            }
        }
    }
    let asked_for: HashSet<_> = paths.iter().collect();
    batch.finish().into_iter().try_for_each(|(path, cases)| {
        let content = Content::new(cases, asked_for.contains(&path));
        visit(Found { path, content })
    })
}

#[derive(Default)]
struct Visited {
    real_paths: HashSet<PathBuf>,
    /// The real path of the latest entry at each depth, down to the current one.
    ancestors: Vec<PathBuf>,
}

impl Visited {
    /// Resolving a path takes time quadratic in its depth, so only roots and links are resolved.
    fn is_repeat(&mut self, entry: &DirEntry) -> bool {
        self.ancestors.truncate(entry.depth());
        let real = match self.ancestors.last() {
            Some(parent) if !entry.path_is_symlink() => parent.join(entry.file_name()),
            _ => (entry.path().canonicalize()).unwrap_or_else(|_| entry.path().into()),
        };
        self.ancestors.push(real.clone());
        !self.real_paths.insert(real)
    }
}

fn unreadable(error: &io::Error) -> Content {
    Content::Error(format!("cannot be read: {error}"))
}

/// Gives `None` for a file that waits in `batch`.
fn load(entry: &DirEntry, is_repeat: bool, batch: &mut Batch) -> io::Result<Option<Content>> {
    let asked_for = entry.depth() == 0;
    let content = |cases| Content::new(cases, asked_for);
    // Opening a pipe or a device can block for ever.
    if !entry.file_type().is_file() {
        return Ok(Some(content(Err(ReadError::Foreign("not a regular file")))));
    }
    let file = File::open(entry.path())?;
    // The start of an oversized file is enough to tell whether it holds vectors.
    let oversized = file.metadata()?.len() > SIZE_LIMIT;
    let mut bytes = Vec::new();
    file.take(if oversized { MEBIBYTE } else { SIZE_LIMIT })
        .read_to_end(&mut bytes)?;
    if !(oversized || is_repeat) {
        return Ok(batch.add(entry.path(), &bytes).map(content));
    }
    Ok(Some(match read::cases(&bytes) {
        foreign @ Err(ReadError::Foreign(_)) if !asked_for => content(foreign),
        _ if oversized => {
            let limit = SIZE_LIMIT / MEBIBYTE;
            Content::Error(format!("larger than the limit of {limit} MiB"))
        }
        Ok(_) | Err(ReadError::Incomplete(_)) => Content::PassedOver(REPEAT.into()),
        error => content(error),
    }))
}
