//! Checks the library's machine code for constant time. `docs/security.md` describes how.

mod agreement;
mod binary;
mod compile;
mod launch;
mod matrix;
mod public;
mod transcript;
mod verdict;
mod x86;

use agreement::Agreement;
use anyhow::Result;
use binary::Binary;
use clap::Parser;
use matrix::{Backend, Checker, Level, Row, Target, name};
use std::{fmt, process::ExitCode};
use verdict::Verdict;

/// Checks that no branch, address or load mask in the compiled library depends on a secret.
///
/// Exits with 0 if every row is clean, 1 if any failed, and 3 if the rest could not be checked on
/// this machine. Each filter takes a list, separated by commas.
#[derive(Parser)]
#[command(name = "check", bin_name = "check")]
struct Options {
    /// Check every back end, but at level 3 alone, on fewer secrets, and with taint on x86-64 alone
    #[arg(long)]
    quick: bool,
    #[arg(long, value_delimiter = ',')]
    backend: Vec<Backend>,
    #[arg(long, value_delimiter = ',')]
    target: Vec<Target>,
    /// Optimisation level
    #[arg(long, value_delimiter = ',')]
    level: Vec<Level>,
    #[arg(long, value_delimiter = ',')]
    checker: Vec<Checker>,
    /// Check only operations whose name contains this, such as "p384/" or "sign"
    #[arg(long, default_value = "", hide_default_value = true)]
    operation: String,
    /// Trace IFMA under the emulator even if this CPU has it
    #[arg(long)]
    emulate: bool,
    /// Also show each place where a value turned public
    #[arg(long)]
    verbose: bool,
}

impl Options {
    fn selects(&self, row: &Row) -> bool {
        fn allows<T: PartialEq>(filter: &[T], value: T) -> bool {
            filter.is_empty() || filter.contains(&value)
        }
        (!self.quick || row.is_quick())
            && allows(&self.backend, row.backend)
            && allows(&self.target, row.build.target)
            && allows(&self.level, row.build.level)
            && allows(&self.checker, row.checker)
    }
}

/// The error of a row that this machine cannot run.
#[derive(Debug)]
struct Unavailable(String);

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unavailable {}

fn main() -> ExitCode {
    let options = Options::parse();
    let mut rows = matrix::rows();
    rows.retain(|row| options.selects(row));
    if rows.is_empty() {
        eprintln!("check: no row matches the filters");
        return ExitCode::from(2);
    }

    print_row([
        "back end", "target", "level", "checker", "runs on", "result",
    ]);
    let (mut failed, mut unchecked, mut details) = (0, 0, String::new());
    let mut agreement = Agreement::default();
    for rows in rows.chunk_by(|a, b| a.build == b.build) {
        let binary = compile::subject(rows[0].build);
        for row in rows {
            let machine = launch::Machine::for_row(row, options.emulate);
            let checked = binary
                .as_ref()
                .map(|binary| check(row, machine, binary, &options, &mut agreement));
            let result = match checked.as_ref().map_err(|e| *e).and_then(Result::as_ref) {
                Ok(verdict) => {
                    failed += usize::from(!verdict.is_clean());
                    details += &section(row, &verdict.details(options.verbose));
                    verdict.to_string()
                }
                Err(error) if error.is::<Unavailable>() => {
                    unchecked += 1;
                    format!("not checked: {error}")
                }
                Err(error) => {
                    failed += 1;
                    details += &section(row, &format!("{error:#}\n"));
                    "FAILED: see below".into()
                }
            };
            let [backend, target, level, checker] = names(row);
            print_row([&backend, &target, &level, &checker, machine.name(), &result]);
        }
    }

    let clean = rows.len() - failed - unchecked;
    println!("{details}\n{clean} clean, {failed} failed, {unchecked} not checked");
    ExitCode::from(match (failed, unchecked) {
        (0, 0) => 0,
        (0, _) => 3,
        _ => 1,
    })
}

fn check(
    row: &Row,
    machine: launch::Machine,
    binary: &Binary,
    options: &Options,
    agreement: &mut Agreement,
) -> Result<Verdict> {
    let outputs = launch::run(row, machine, binary, options)?;
    let transcripts = outputs.iter().map(|output| transcript::parse(output));
    let transcripts = transcripts.collect::<Result<Vec<_>>>()?;
    for transcript in &transcripts {
        agreement.check(&transcript.results)?;
    }
    Verdict::new(row, &transcripts, binary)
}

fn names(row: &Row) -> [String; 4] {
    [
        name(&row.backend),
        name(&row.build.target),
        name(&row.build.level),
        name(&row.checker),
    ]
}

fn print_row([backend, target, level, checker, machine, result]: [&str; 6]) {
    println!("{backend:14}{target:11}{level:7}{checker:9}{machine:10}{result}");
}

fn section(row: &Row, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    format!("\n== {}\n{text}", names(row).join(" "))
}
