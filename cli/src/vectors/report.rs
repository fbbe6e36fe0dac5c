//! Runs each file's cases and prints the outcome.

use super::{
    case::Case,
    check::{self, Verdict},
    source::{Content, Found},
};
use crate::{Status, terminal::escaped};
use std::{
    collections::BTreeMap,
    fmt::Display,
    io::{self, Write},
};

#[derive(Default)]
pub struct Report {
    passed: usize,
    failed: usize,
    skipped: BTreeMap<String, usize>,
    unchecked_files: usize,
}

impl Report {
    pub fn start() -> io::Result<Self> {
        print(&format!("back end: {}", tautochrone::backend()))?;
        print_row(["passed", "failed", "skipped"], "file")?;
        Ok(Self::default())
    }

    pub fn add(&mut self, file: Found) -> io::Result<()> {
        let path = file.path.display().to_string();
        match file.content {
            Content::Cases(cases) => self.run(&path, &cases),
            Content::PassedOver(reason) => {
                print_row(["-"; 3], &format!("{path} (passed over: {reason})"))
            }
            Content::Error(cause) => self.refuse(&path, &cause),
        }
    }

    fn refuse(&mut self, path: &str, cause: &str) -> io::Result<()> {
        self.unchecked_files += 1;
        print_row(["-"; 3], &format!("{path} (error)"))?;
        print_error(&format!("{path}: {cause}"))
    }

    fn run(&mut self, path: &str, cases: &[Case]) -> io::Result<()> {
        let (mut passed, mut skipped, mut failures) = (0, Vec::new(), Vec::new());
        for case in cases {
            match check::run(&case.task) {
                Verdict::Passed => passed += 1,
                Verdict::Failed(cause) => {
                    failures.push(format!("FAILED {path}: {}: {cause}", case.label));
                }
                Verdict::Skipped(reason) => skipped.push(reason),
                Verdict::Unanswered => {
                    let cause = format!(
                        "it has questions but no answers: {} has no `Result`, and does not verify; \
                         if all its signatures should, add the opening comment `# SigGen`",
                        case.label
                    );
                    return self.refuse(path, &cause);
                }
            }
        }
        for &reason in &skipped {
            *self.skipped.entry(reason.into()).or_default() += 1;
        }
        self.passed += passed;
        self.failed += failures.len();
        print_row([passed, failures.len(), skipped.len()], path)?;
        failures.iter().try_for_each(|failure| print(failure))
    }

    pub fn finish(self) -> io::Result<Status> {
        let Self {
            passed,
            failed,
            skipped,
            unchecked_files,
        } = self;
        print("")?;
        for (reason, count) in &skipped {
            print(&format!("{count:>7} skipped: {reason}"))?;
        }
        let status = if unchecked_files > 0 {
            print_error(&format!(
                "{unchecked_files} of the files could not be checked"
            ))?;
            Status::Error
        } else if passed + failed == 0 {
            print_error("nothing was checked: found no case that this tool can run")?;
            Status::Error
        } else if failed > 0 {
            Status::Failure
        } else {
            Status::Success
        };
        let skipped: usize = skipped.values().sum();
        print(&format!(
            "{passed} passed, {failed} failed, {skipped} skipped"
        ))?;
        Ok(status)
    }
}

fn print_row([passed, failed, skipped]: [impl Display; 3], file: &str) -> io::Result<()> {
    print(&format!("{passed:>7} {failed:>7} {skipped:>7}  {file}"))
}

fn print(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", escaped(line))
}

fn print_error(line: &str) -> io::Result<()> {
    writeln!(io::stderr(), "error: {}", escaped(line))
}
