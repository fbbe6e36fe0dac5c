//! The commands of the `tautochrone` program. This is a library so that tests and fuzzers can
//! reach the file readers; its interface is not stable.
//!
//! ```no_run
//! let code: std::process::ExitCode = tautochrone_cli::run().into();
//! ```

#![forbid(unsafe_code)]

mod commands;
mod files;
mod problem;
mod status;
mod terminal;
pub mod vectors;

pub use status::Status;

use clap::{CommandFactory, Parser, Subcommand};
use commands::{convert, derive, keygen, pubkey, sign, speed, verify};
use problem::{Problem, Result};
use std::io::{self, Write};

const AFTER_HELP: &str = "\
A key may be PKCS#8, SEC1, SubjectPublicKeyInfo or a certificate, as PEM or DER, or a JWK;
any of those inside JSON, base64 or hex; or, with --curve, a bare secret or point.
In place of a file, `-` is standard input.

Exit status: 0 for success; 1 for a signature or test vector that fails; 2 for anything else.

Examples:
  tautochrone keygen --curve p256 --out key.pem
  tautochrone pubkey key.pem --out public.pem
  tautochrone sign --key key.pem --out file.sig file
  tautochrone verify --key public.pem --signature file.sig file";

const COMPLETIONS_HELP: &str = "\
Examples:
  source <(tautochrone completions bash)
  tautochrone completions fish > ~/.config/fish/completions/tautochrone.fish";

/// Keys, signatures and key agreement on P-256, P-384 and P-521, in constant time
#[derive(Debug, Parser)]
#[command(name = "tautochrone", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Make a private key
    Keygen(keygen::Arguments),
    /// Write the public key of a key or a certificate
    Pubkey(pubkey::Arguments),
    /// Write a key in another format, or change its password
    Convert(convert::Arguments),
    /// Sign a file with ECDSA
    Sign(sign::Arguments),
    /// Check a file's signature
    Verify(verify::Arguments),
    /// Agree on a secret with ECDH
    Derive(derive::Arguments),
    /// Show this CPU's back end and rates
    Speed(speed::Arguments),
    /// Check the library against test vectors
    Vectors(vectors::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = COMPLETIONS_HELP)]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the command in the program's arguments, printing to the standard streams.
pub fn run() -> Status {
    let outcome = match Cli::try_parse() {
        Ok(cli) => cli.command.run(),
        Err(help) if !help.use_stderr() => help
            .print()
            .map(|()| Status::Success)
            .map_err(Problem::from),
        // The message quotes arguments, which may be anyone's file names.
        Err(misuse) => {
            misuse.to_string().lines().for_each(terminal::tell);
            Ok(Status::Error)
        }
    };
    outcome.unwrap_or_else(Problem::report)
}

impl Command {
    fn run(self) -> Result<Status> {
        match self {
            Self::Keygen(arguments) => arguments.run()?,
            Self::Pubkey(arguments) => arguments.run()?,
            Self::Convert(arguments) => arguments.run()?,
            Self::Sign(arguments) => arguments.run()?,
            Self::Verify(arguments) => arguments.run()?,
            Self::Derive(arguments) => arguments.run()?,
            Self::Speed(arguments) => arguments.run()?,
            Self::Vectors(arguments) => return Ok(vectors::run(&arguments)?),
            Self::Completions { shell } => print_completions(shell)?,
        }
        Ok(Status::Success)
    }
}

fn print_completions(shell: clap_complete::Shell) -> io::Result<()> {
    // The generator panics if its writer fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "tautochrone", &mut script);
    io::stdout().write_all(&script)
}
