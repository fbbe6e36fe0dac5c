//! Chooses the reader for a set's algorithm and mode, and applies it to each test.

use super::{Origin, agreement, ecdsa};
use crate::vectors::case::{Case, Task};
use crate::vectors::read::{Result, fields::Fields, json::Object};

pub struct Mode {
    task: fn(&Object, Origin) -> Result<Task>,
    /// An answer that is not a verdict has at least one of these fields.
    answers: &'static [&'static str],
}

impl Mode {
    pub fn of(set: &Object) -> Result<Self> {
        const AGREED: &[&str] = &["z", "hashZ", "hashZIut", "dkm", "tag", "tagIut"];
        let mode = set.text("mode").unwrap_or_default();
        let (task, answers): (fn(&Object, Origin) -> _, &[_]) = match (set.text("algorithm")?, mode)
        {
            ("ECDSA", "keyGen") => (ecdsa::key_generation, &["d", "qx", "qy"]),
            ("ECDSA", "keyVer") => (ecdsa::key_validation, &[]),
            ("ECDSA" | "DetECDSA", "sigGen") => (ecdsa::signing, &["r", "s"]),
            ("ECDSA", "sigVer") => (ecdsa::verification, &[]),
            ("KAS-ECC", "CDH-Component") => (agreement::primitive, AGREED),
            ("KAS-ECC" | "KAS-ECC-SSC", _) => (agreement::scheme, AGREED),
            ("ECDSA" | "DetECDSA", _) => {
                return Err(set.damage("mode", "is missing or unknown"));
            }
            _ => return Err(set.damage("algorithm", "is misspelt")),
        };
        Ok(Self { task, answers })
    }

    pub fn is_answered(&self, test: &Object) -> bool {
        // The question of a validity test holds the value that is to be judged.
        test.has("testPassed")
            || test.text("testType") != Ok("VAL") && self.answers.iter().any(|name| test.has(name))
    }
}

/// Applies `read` to each test of a set, in order.
pub fn map_tests<T>(set: &Object, mut read: impl FnMut(&Object) -> Result<T>) -> Result<Vec<T>> {
    let mut results = Vec::new();
    for group in set.children("testGroups")? {
        for test in group.children("tests")? {
            results.push(read(&test)?);
        }
    }
    Ok(results)
}

pub fn cases(set: &Object, origin: Origin) -> Result<Vec<Case>> {
    let mode = Mode::of(set)?;
    map_tests(set, |test| {
        let label = format!("tcId {}", test.integer("tcId")?);
        if !mode.is_answered(test) {
            return Err(test.damage("tcId", "names a question with no answer"));
        }
        let task = (mode.task)(test, origin)?;
        Ok(Case { label, task })
    })
}
