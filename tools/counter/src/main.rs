//! Counts the instructions of each operation, for tautochrone and its peers. `tools/count` runs it.
//!
//! The operations, the libraries' adapters and the checks on their outputs are those of the race.

#[path = "../../../benches/peers/src/job.rs"]
mod job;
#[path = "../../../benches/peers/src/libraries"]
#[allow(dead_code, reason = "RustCrypto's crates are not counted")]
mod libraries {
    pub mod aws_lc;
    pub mod rustcrypto;
    #[cfg(not(target_arch = "s390x"))]
    pub mod verified_garbage;
}
mod meter;
#[path = "../../../benches/peers/src/referee.rs"]
#[allow(dead_code, reason = "no forgeries are counted")]
mod referee;

use std::error::Error;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use job::{Contender, Curve, Input, OUTPUT_CAPACITY, Operation};
use libraries::{aws_lc::AwsLc, rustcrypto};
use meter::Meter;
use referee::Referee;

/// Verification's count depends on its input, so the median of this many is reported.
const INPUTS: usize = 9;

/// A library's name, and its adapter for a curve.
type Peer = (&'static str, fn(Curve) -> Box<dyn Contender>);

const PEERS: &[Peer] = &[
    ("aws-lc-rs", |curve| Box::new(AwsLc::new(curve))),
    #[cfg(not(target_arch = "s390x"))]
    ("verified-garbage", libraries::verified_garbage::contender),
];

/// Count executed instructions and print a Markdown table.
#[derive(Parser)]
#[command(bin_name = "tools/count MACHINE")]
struct Arguments {
    /// Leave out the peers
    #[arg(long)]
    ours: bool,

    /// Count only these curves
    #[arg(short, long, value_enum, value_delimiter = ',')]
    #[arg(default_values_t = Curve::value_variants().to_vec())]
    curve: Vec<Curve>,

    /// Count only these operations
    #[arg(short, long, value_enum, value_delimiter = ',')]
    #[arg(default_values_t = Operation::value_variants().to_vec())]
    operation: Vec<Operation>,

    /// The most that our ECDH may take on P-256, P-384 and P-521
    #[arg(long, hide = true, value_delimiter = ',')]
    ecdh_limits: Vec<u64>,
}

fn median_count(
    meter: &Meter,
    referee: &Referee,
    contender: &dyn Contender,
    operation: Operation,
    inputs: &[Input],
) -> Result<u64, Box<dyn Error>> {
    // The median also leaves out whatever a library sets up on its first call.
    let mut counts = Vec::new();
    for input in inputs {
        let (mut call, is_right) = referee.prepare(contender, operation, input);
        let mut output = Vec::with_capacity(OUTPUT_CAPACITY);
        counts.push(meter.count(&mut || call(&mut output))?);
        if !is_right(&output) {
            return Err(format!("a wrong answer in {operation}").into());
        }
    }
    counts.sort_unstable();
    Ok(counts[counts.len() / 2])
}

/// Prints the table, and says whether every count is within its limit.
fn report(arguments: &Arguments) -> Result<bool, Box<dyn Error>> {
    let meter = Meter::new()?;
    println!("Back end: {}.\n", tautochrone::backend());
    let peers = if arguments.ours { &[] } else { PEERS };
    print!("| Operation | tautochrone |");
    for (name, _) in peers {
        print!(" {name} | Ratio |");
    }
    println!("\n|---|--:|{}", "--:|--:|".repeat(peers.len()));

    let mut within_limits = true;
    for &curve in &arguments.curve {
        let referee = Referee::new(curve);
        let inputs = [(); INPUTS].map(|()| referee.draw_input());
        for &operation in &arguments.operation {
            let count = |contender: Box<dyn Contender>| {
                median_count(&meter, &referee, contender.as_ref(), operation, &inputs)
            };
            let ours = count(rustcrypto::tautochrone(curve))?;
            print!("| {curve} {operation} | {ours} |");
            for (_, contender) in peers {
                let theirs = count(contender(curve))?;
                print!(" {theirs} | {:.2}× |", theirs as f64 / ours as f64);
            }
            println!();

            if let Some(&limit) = arguments.ecdh_limits.get(curve as usize)
                && operation == Operation::Ecdh
                && ours > limit
            {
                eprintln!("count: {curve} ECDH is over its limit of {limit}");
                within_limits = false;
            }
        }
    }
    Ok(within_limits)
}

fn main() -> ExitCode {
    match report(&Arguments::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("count: {error}");
            ExitCode::from(2)
        }
    }
}
