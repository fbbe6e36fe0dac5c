//! Reads files together, as one may have the answers to another's questions.

use super::{
    Contents, ReadError, Result,
    acvp::{self, Outcome, Placed},
    format,
};
use crate::vectors::case::Case;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Batch {
    /// The files with ACVP sets.
    files: Vec<(PathBuf, Contents)>,
}

impl Batch {
    /// Gives the file's cases, of which there is at least one, or `None` if it has to wait for
    /// [`Self::finish`].
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Option<Result<Vec<Case>>> {
        let mut file = match format::read(bytes) {
            Ok(file) => file,
            Err(error) => return Some(Err(error)),
        };
        let cases = (!file.waits()).then(|| Ok(std::mem::take(&mut file.cases)));
        if !file.sets.is_empty() {
            self.files.push((path.into(), file));
        }
        cases
    }

    /// The files that had to wait, in their order.
    pub fn finish(mut self) -> Vec<(PathBuf, Result<Vec<Case>>)> {
        let own_cases: Vec<_> = (self.files.iter_mut())
            .map(|(_, file)| std::mem::take(&mut file.cases))
            .collect();
        let sets: Vec<Placed> = (self.files.iter())
            .flat_map(|(path, file)| file.sets.iter().map(move |(_, set)| (path.as_path(), set)))
            .collect();
        let mut outcomes = acvp::pair(&sets).into_iter();
        let mut results = Vec::new();
        for ((path, file), cases) in self.files.iter().zip(own_cases) {
            let parts = file.sets.iter().map(|(part, _)| part.as_str());
            let outcomes: Vec<_> = parts.zip(&mut outcomes).collect();
            if file.waits() {
                results.push((path.clone(), gather(cases, outcomes)));
            }
        }
        results
    }
}

/// Reads all the cases of a file on its own, of which there is at least one.
pub fn cases(bytes: &[u8]) -> Result<Vec<Case>> {
    let mut batch = Batch::default();
    (batch.add(Path::new("the file"), bytes)).unwrap_or_else(|| batch.finish().remove(0).1)
}

/// Adds to a file's own `cases` those that pairing gave each of its parts.
fn gather(mut cases: Vec<Case>, outcomes: Vec<(&str, Result<Outcome>)>) -> Result<Vec<Case>> {
    let (mut skips, mut counted_with) = (Vec::new(), None);
    for (part, outcome) in outcomes {
        match outcome.map_err(|error| error.within(part))? {
            Outcome::Cases(more) => cases.extend(more.into_iter().map(|case| case.within(part))),
            Outcome::Foreign(more) => skips.extend(more),
            Outcome::CountedWith(path) => counted_with = Some(path),
        }
    }
    match counted_with {
        None if cases.is_empty() => Err(ReadError::Foreign("ACVP vectors for another algorithm")),
        Some(path) if cases.is_empty() && skips.is_empty() => {
            Err(ReadError::CountedWith(path.into()))
        }
        _ => {
            cases.extend(skips);
            Ok(cases)
        }
    }
}
