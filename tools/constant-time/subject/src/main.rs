//! Runs each operation for a checker to watch. Usage: `subject taint|trace CASES [FILTER...]`.
//!
//! The output names the back end, then each operation as it begins, with findings in between.
//! A trace ends with a digest of its results.

use crabgrind::memcheck::Memcheck;
use crabgrind::valgrind::{disable_error_reporting, enable_error_reporting};
use events::Comparison;
use std::hash::{DefaultHasher, Hasher};
use std::{env, hint::black_box};
use subject::arch::{Arena, Log, trace_reset};
use subject::{Operation, Secrets, result_buffer};

#[global_allocator]
static ALLOCATOR: Arena = Arena;

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [mode, cases, filters @ ..] = &arguments[..] else {
        panic!("usage: subject taint|trace CASES [FILTER...]");
    };
    let cases = cases.parse().expect("a number of cases");
    let (mut log, mut comparison) = (Log::default(), Comparison::default());

    println!("backend {}", tautochrone::backend());
    for operation in subject::operations(filters) {
        if mode == "taint" && !operation.follows_taint {
            continue;
        }
        println!("operation {}", operation.name);
        let used_secrets = match mode.as_str() {
            "taint" => taint(&operation),
            "trace" => trace(&operation, cases, &mut log, &mut comparison),
            _ => panic!("unknown mode {mode}"),
        };
        assert!(
            used_secrets,
            "the result of {} does not depend on its secrets",
            operation.name
        );
    }
    println!("done");
}

/// Runs once under memcheck, and says whether the taint reached the result.
fn taint(operation: &Operation) -> bool {
    let mut result = result_buffer();
    Arena::scope(|| {
        let mut job = (operation.prepare)(&mut Secrets::random(0));
        // Only the job is watched: preparing it may branch on its secrets.
        enable_error_reporting();
        black_box(&mut job)(&mut result);
        disable_error_reporting();
    });
    let mut taint = vec![0; result.len()];
    result.vbits(&mut taint).expect("memcheck is watching");
    black_box(taint).iter().any(|&bits| bits != 0)
}

/// Runs on up to `cases` sets of secrets, and says whether the results differed.
fn trace(operation: &Operation, cases: usize, log: &mut Log, comparison: &mut Comparison) -> bool {
    let (mut result, mut results) = (result_buffer(), Vec::new());
    // The first call of a hash function detects the CPU, which later ones skip.
    (operation.prepare)(&mut Secrets::ones())(&mut result);

    trace_reset();
    comparison.reset();
    for mut secrets in Secrets::cases().take(cases) {
        result.clear();
        let events = Arena::scope(|| {
            let mut job = (operation.prepare)(&mut secrets);
            log.record(&mut || job(&mut result))
        });
        events.iter().for_each(|&event| comparison.push(event));
        for finding in comparison.finish() {
            println!("{finding}");
        }
        results.push(result.clone());
    }
    let mut digest = DefaultHasher::new();
    digest.write(&results.concat());
    println!("results {:x}", digest.finish());
    results.iter().any(|other| *other != results[0])
}
