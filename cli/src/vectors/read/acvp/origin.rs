//! Whole sets and pairs, which differ in the fields that they must have.

use crate::vectors::read::json::Object;

/// Where the tests that are being read came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    WholeSet,
    Pair,
}

impl Origin {
    /// Whether to read a field that a whole set has to have, and that a pair may lack.
    pub fn gives(self, test: &Object, name: &str) -> bool {
        self == Self::WholeSet || test.has(name)
    }
}
