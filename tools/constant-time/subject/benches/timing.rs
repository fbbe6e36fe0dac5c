//! Times each operation on a fixed secret and on random ones, and applies Welch's t-test, after
//! Reparaz, Balasch and Verbauwhede, "Dude, is my code constant time?" (2017).
//!
//! Usage: `cargo bench --bench timing -- [FILTER [SECONDS]]`, with SECONDS for each operation.

use std::time::{Duration, Instant};
use std::{env, hint::black_box, process::ExitCode};
use subject::{Operation, Secrets};

/// The largest |t| that chance could explain, given several tests of every operation.
const LIMIT: f64 = 5.0;
/// Inputs are made a batch ahead, so that making one does not disturb its own timing.
const BATCH: usize = 200;
/// The shares of the fastest samples that are tested. Interruptions fill the slow tail.
const CROPS: [f64; 4] = [0.5, 0.75, 0.95, 1.0];
/// A planted leak. If it is missed, this machine is too noisy for the test.
const CONTROL: &str = "control/branch";

struct Sample {
    nanoseconds: f64,
    fixed: bool,
}

fn main() -> ExitCode {
    let mut arguments = env::args().skip(1).filter(|argument| argument != "--bench");
    let filter = arguments.next().unwrap_or_default();
    let seconds = arguments.next().map_or(Ok(2.0), |text| text.parse());
    let duration = Duration::from_secs_f64(seconds.expect("SECONDS is a number"));

    let mut operations = subject::operations(&[filter]);
    operations.retain(|o| o.name == CONTROL || !o.name.starts_with("control/"));
    assert!(operations.len() > 1, "no operation matches the filter");

    println!("back end: {}", tautochrone::backend());
    println!(
        "{:24}{:>10}{:>12}{:>8}",
        "operation", "samples", "median ns", "|t|"
    );
    let mut passed = true;
    for operation in operations {
        let mut samples = measure(&operation, duration);
        samples.sort_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds));
        let t = CROPS
            .map(|share| welch(crop(&samples, share)))
            .into_iter()
            .fold(0.0, f64::max);
        let (expected, result) = match (operation.name == CONTROL, t > LIMIT) {
            (true, true) => (true, "caught"),
            (true, false) => (false, "MISSED"),
            (false, true) => (false, "DIFFERS"),
            (false, false) => (true, "no difference seen"),
        };
        passed &= expected;
        let (count, median) = (samples.len(), samples[samples.len() / 2].nanoseconds);
        println!(
            "{:24}{count:10}{median:12.0}{t:8.1}  {result}",
            operation.name
        );
    }
    ExitCode::from(u8::from(!passed))
}

fn measure(operation: &Operation, duration: Duration) -> Vec<Sample> {
    let mut rng = fastrand::Rng::with_seed(0);
    let (mut samples, mut result) = (Vec::new(), subject::result_buffer());
    let end = Instant::now() + duration;
    while samples.is_empty() || Instant::now() < end {
        let mut batch: Vec<_> = (0..BATCH)
            .map(|_| {
                let fixed = rng.bool();
                let mut secrets = if fixed {
                    Secrets::ones()
                } else {
                    Secrets::random(rng.u64(..))
                };
                (fixed, (operation.prepare)(&mut secrets))
            })
            .collect();
        for (fixed, job) in &mut batch {
            result.clear();
            let start = Instant::now();
            job(black_box(&mut result));
            let nanoseconds = start.elapsed().as_nanos() as f64;
            samples.push(Sample {
                nanoseconds,
                fixed: *fixed,
            });
        }
    }
    samples
}

/// The fastest `share` of the sorted samples, and any that tie with them.
fn crop(samples: &[Sample], share: f64) -> &[Sample] {
    let slowest = samples[((samples.len() - 1) as f64 * share) as usize].nanoseconds;
    &samples[..samples.partition_point(|sample| sample.nanoseconds <= slowest)]
}

/// |t| between the two classes. Not a number, which `f64::max` skips, if a class is too small.
fn welch(samples: &[Sample]) -> f64 {
    let [(mean_a, error_a), (mean_b, error_b)] = [true, false].map(|class| {
        let times = || {
            samples
                .iter()
                .filter(|s| s.fixed == class)
                .map(|s| s.nanoseconds)
        };
        let count = times().count() as f64;
        let mean = times().sum::<f64>() / count;
        let variance = times().map(|time| (time - mean).powi(2)).sum::<f64>() / (count - 1.0);
        (mean, variance / count)
    });
    (mean_a - mean_b).abs() / (error_a + error_b).sqrt()
}
