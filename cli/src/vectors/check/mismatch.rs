//! The outcome of a check.

/// How the library disagrees with a claim.
pub type Mismatch = String;

pub type Checked<T = ()> = Result<T, Mismatch>;
