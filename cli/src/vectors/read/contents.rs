//! What one file holds, before its ACVP sets are paired with those of other files.

use super::acvp::{Role, Set};
use crate::vectors::case::Case;

/// Has at least one case, or else a set that is not whole.
#[derive(Default)]
pub struct Contents {
    /// The cases that need no other file.
    pub cases: Vec<Case>,
    /// Each ACVP set, with a label for its place in the file. The label of a lone set is empty.
    pub sets: Vec<(String, Set)>,
}

impl Contents {
    /// Whether it has half of a set, and so must wait until every file has been read.
    pub fn waits(&self) -> bool {
        self.sets.iter().any(|(_, set)| set.role != Role::Whole)
    }
}
