//! Decides whether a run was clean.

use crate::binary::Binary;
use crate::matrix::{Backend, Checker, Row};
use crate::transcript::Transcript;
use crate::{Unavailable, public};
use anyhow::{Result, bail, ensure};
use events::Kind;
use std::collections::{BTreeSet, HashSet};
use std::fmt::{self, Write};

const LEAKS_SHOWN: usize = 20;
const FRAMES_SHOWN: usize = 10;

#[derive(Default)]
pub struct Verdict {
    operations: usize,
    caught: usize,
    missed: Vec<Kind>,
    /// One description for each place in the source.
    leaks: Vec<String>,
    public: BTreeSet<String>,
}

/// The planted leaks that a row's checker must catch.
fn controls(row: &Row) -> &'static [Kind] {
    match (row.checker, row.backend) {
        (Checker::Taint, _) => &[Kind::Branch, Kind::Address],
        (Checker::Trace, Backend::Avx2 | Backend::Ifma) => &Kind::ALL,
        (Checker::Trace, _) => &[Kind::Branch, Kind::Address, Kind::Division],
    }
}

impl Verdict {
    pub fn new(row: &Row, runs: &[Transcript], binary: &Binary) -> Result<Self> {
        if let Some(run) = runs
            .iter()
            .find(|run| run.backend != row.backend.displayed())
        {
            bail!(Unavailable(format!("the library chose {}", run.backend)));
        }
        let mut verdict = Self {
            missed: controls(row).into(),
            ..Self::default()
        };
        let mut seen = HashSet::new();
        for (operation, findings) in runs.iter().flat_map(|run| &run.operations) {
            let control = operation.strip_prefix("control/");
            verdict.operations += usize::from(control.is_none());
            for finding in findings {
                let (kind, frames) = (finding.kind, binary.frames(&finding.stack)?);
                // A control passes through the same list as a real finding, so it also shows that
                // the list does not excuse everything.
                if let Some(place) = public::place(row.checker, kind, &frames) {
                    verdict.public.insert(place.to_string());
                } else if let Some(control) = control {
                    let planted = frames
                        .iter()
                        .any(|frame| frame.file.contains("subject/src/"));
                    verdict
                        .missed
                        .retain(|&k| !(planted && k == kind && k.name() == control));
                } else {
                    let frames = frames.iter().take(FRAMES_SHOWN);
                    let source: String = frames.map(|frame| format!("    {frame}\n")).collect();
                    let innermost: String = source.lines().take(4).collect();
                    if seen.insert((kind, innermost)) {
                        let (kind, site) = (kind.name(), finding.stack.first().unwrap_or(&0));
                        verdict
                            .leaks
                            .push(format!("{kind} at {site:#x} in {operation}\n{source}"));
                    }
                }
            }
        }
        ensure!(verdict.operations > 0, "no operation matches the filter");
        verdict.caught = controls(row).len() - verdict.missed.len();
        Ok(verdict)
    }

    pub fn is_clean(&self) -> bool {
        self.missed.is_empty() && self.leaks.is_empty()
    }

    pub fn details(&self, verbose: bool) -> String {
        let shown = if verbose { usize::MAX } else { LEAKS_SHOWN };
        let mut text: String = self.leaks.iter().take(shown).map(String::as_str).collect();
        for place in self.public.iter().filter(|_| verbose) {
            writeln!(text, "public: {place}").expect("a string takes any text");
        }
        text
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(kind) = self.missed.first() {
            write!(f, "FAILED: missed the planted {}", kind.name())
        } else if self.leaks.is_empty() {
            write!(
                f,
                "clean: {} operations, {} controls caught",
                self.operations, self.caught
            )
        } else {
            write!(f, "FAILED: leaks in {} places", self.leaks.len())
        }
    }
}
