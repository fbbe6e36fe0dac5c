//! Races tautochrone against other libraries. Each suite is a module, and [`race`] times them.

mod batch;
mod chart;
mod cold;
mod libraries;
mod lincomb;
mod options;
mod race;
mod report;
mod single;
mod wide;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// Race tautochrone against aws-lc-rs, graviola, ring, verified-garbage and RustCrypto.
///
/// It prints Markdown tables. With no suite named, it times key generation, ECDH, signing and
/// verification.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
#[command(subcommand_value_name = "SUITE", subcommand_help_heading = "Suites")]
struct Arguments {
    #[command(subcommand)]
    suite: Option<Suite>,

    #[command(flatten)]
    single: single::Options,

    /// Also draw the results as an SVG chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Suite {
    /// Every other public operation, beside RustCrypto, aws-lc-rs and verified-garbage
    Wide(wide::Options),
    /// Batches and prepared keys, beside the fastest peer's single call
    Batch(batch::peers::Options),
    /// Short batches beside loops, long batches with their memory, and two threads beside one
    Lengths(batch::lengths::Options),
    /// Variable-time sums of 2 to 2²⁰ products, beside RustCrypto
    Lincomb(lincomb::Options),
    /// The first call in a new process, and signing with cold caches
    Cold(cold::Options),
    #[command(hide = true)]
    FirstCall(cold::FirstCall),
}

fn cpu_model() -> Option<String> {
    let only_cpus = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system = System::new_with_specifics(only_cpus).ok()?;
    Some(system.cpus().first()?.brand().to_owned())
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    if let Some(Suite::FirstCall(call)) = &arguments.suite {
        // Before anything else has touched a library.
        call.run();
        return ExitCode::SUCCESS;
    }
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build; pass --release for figures that mean something");
    }
    let machine = format!(
        "CPU: {}. Back end: {}.",
        cpu_model().as_deref().unwrap_or("unknown"),
        tautochrone::backend()
    );
    println!("{machine}");
    match &arguments.suite {
        None => {
            let rows = single::run(&arguments.single);
            let per_curve = arguments.single.operations().len();
            if let Some(path) = &arguments.chart
                && let Err(error) = fs::write(path, chart::svg(&machine, &rows, per_curve))
            {
                eprintln!("error: cannot write {}: {error}", path.display());
                return ExitCode::FAILURE;
            }
        }
        Some(Suite::Wide(options)) => wide::run(options),
        Some(Suite::Batch(options)) => race::threads(1).install(|| batch::peers::run(options)),
        Some(Suite::Lengths(options)) => batch::lengths::run(options),
        Some(Suite::Lincomb(options)) => race::threads(1).install(|| lincomb::run(options)),
        Some(Suite::Cold(options)) => cold::run(options),
        Some(Suite::FirstCall(_)) => unreachable!("it has returned"),
    }
    ExitCode::SUCCESS
}
