//! Counts the instructions of each operation, for tautochrone and its peers. `tools/count` runs it.

mod limits;
mod meter;
#[cfg(feature = "table")]
mod table;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use contenders::job::{Curve, Operation};

use meter::Meter;

/// A count can depend on the input, and a library's first call does extra work. So each figure is
/// the median of this many calls.
const CALLS: usize = 9;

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

    /// A file through which the plugin gives its counts
    #[arg(long, hide = true)]
    scratch: PathBuf,
}

fn median(count_one_call: impl FnMut(usize) -> Result<u64>) -> Result<u64> {
    let mut counts: Vec<_> = (0..CALLS).map(count_one_call).collect::<Result<_>>()?;
    counts.sort_unstable();
    Ok(counts[CALLS / 2])
}

/// Prints the counts, and says whether each is within its limit.
fn report(arguments: &Arguments) -> Result<bool> {
    let meter = Meter::new(&arguments.scratch)?;
    println!("Back end: {}.\n", tautochrone::backend());
    #[cfg(feature = "table")]
    table::print(&meter, arguments)?;

    let mut within_limits = true;
    for (curve, &limit) in Curve::value_variants().iter().zip(&arguments.ecdh_limits) {
        if arguments.curve.contains(curve) && arguments.operation.contains(&Operation::Ecdh) {
            within_limits &= limits::check_ecdh(&meter, *curve, limit)?;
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
