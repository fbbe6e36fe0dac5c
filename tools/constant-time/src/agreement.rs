//! Compares the rows' results, as a compiler can get an answer wrong as well as leak it.

use anyhow::{Result, ensure};
use std::collections::HashMap;

/// For each operation, the digest of its results in the first row that ran it.
#[derive(Default)]
pub struct Agreement(HashMap<String, String>);

impl Agreement {
    pub fn check(&mut self, results: &[(&str, &str)]) -> Result<()> {
        // A planted leak's result may depend on the target's words.
        for &(operation, digest) in results.iter().filter(|r| !r.0.starts_with("control/")) {
            let first = self.0.entry(operation.into()).or_insert(digest.into());
            ensure!(
                first == digest,
                "{operation} gave other results than in the first row"
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refuses_a_second_answer() {
        let mut agreement = Agreement::default();
        assert!(agreement.check(&[("a", "1"), ("b", "2")]).is_ok());
        assert!(agreement.check(&[("b", "2"), ("c", "3")]).is_ok());
        assert!(agreement.check(&[("a", "2")]).is_err());
    }
}
