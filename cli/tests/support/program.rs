//! Starts the program under test.

use std::{env, process::Command};

/// A cross-compiled program starts only through its emulator, which `tools/cross` names.
pub fn tautochrone() -> Command {
    let runner = env::var("TAUTOCHRONE_RUNNER").unwrap_or_default();
    let mut words = runner
        .split_whitespace()
        .chain([env!("CARGO_BIN_EXE_tautochrone")]);
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command
}
