//! Finds how much stack each operation needs, as a dependent of the library.
//!
//! A stack overflow aborts the process, so each trial is a child process running `trial`.

mod operations;
mod trial;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use operations::Operation;
use trial::{Curve, Trial};

/// The precision of the figures, and the smallest stack that common platforms give a thread.
const STEP_KIB: usize = 16;

#[derive(Parser)]
enum Command {
    /// Print the stack that each operation needs, and fail if any needs more than the limit
    Check {
        limit_kib: usize,
        /// Try the limit alone
        #[arg(long)]
        quick: bool,
    },
    /// Run one operation on one stack
    Trial(Trial),
}

/// The smallest multiple of `STEP_KIB` that suffices.
///
/// Searches from below, as a trial that overflows ends early.
fn needed_kib(curve: Curve, operation: Operation) -> usize {
    let overflows = |stack_kib| {
        Trial {
            curve,
            operation,
            stack_kib,
        }
        .overflows()
    };
    let mut enough = STEP_KIB;
    while overflows(enough) {
        enough *= 2;
    }
    let untried: Vec<_> = (enough / 2 + STEP_KIB..enough).step_by(STEP_KIB).collect();
    let overflowing = untried.partition_point(|&stack_kib| overflows(stack_kib));
    untried.get(overflowing).copied().unwrap_or(enough)
}

fn measure() {
    println!("Stack needed, in KiB, rounded up to {STEP_KIB}:");
    print!("{:20}", "");
    for curve in Curve::value_variants() {
        print!("{:>7}", trial::name(curve));
    }
    println!();
    for &operation in Operation::value_variants() {
        print!("{:20}", trial::name(&operation));
        for &curve in Curve::value_variants() {
            print!("{:7}", needed_kib(curve, operation));
        }
        println!();
    }
}

fn check(limit_kib: usize) -> ExitCode {
    let mut passed = true;
    for &operation in Operation::value_variants() {
        for &curve in Curve::value_variants() {
            let trial = Trial {
                curve,
                operation,
                stack_kib: limit_kib,
            };
            let problem = match (operation == Operation::Control, trial.overflows()) {
                (false, true) => "overflows",
                (true, false) => "should overflow, but fits in",
                _ => continue,
            };
            let (curve, operation) = (trial::name(&curve), trial::name(&operation));
            eprintln!("error: {curve} {operation} {problem} {limit_kib} KiB");
            passed = false;
        }
    }
    if !passed {
        return ExitCode::FAILURE;
    }
    println!("Every operation fits in {limit_kib} KiB, and the control overflows it.");
    ExitCode::SUCCESS
}

fn main() -> ExitCode {
    match Command::parse() {
        Command::Check { limit_kib, quick } => {
            println!("Back end: {}.", tautochrone::backend());
            if !quick {
                measure();
            }
            check(limit_kib)
        }
        Command::Trial(trial) => trial.run(),
    }
}
