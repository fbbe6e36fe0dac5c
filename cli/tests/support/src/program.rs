//! Starts the program under test.

use std::{env, process::Command};

/// The program's path. Cargo gives it only to a test's own crate, as `CARGO_BIN_EXE_tautochrone`.
#[derive(Clone, Copy)]
pub struct Program(pub &'static str);

impl Program {
    /// A cross-compiled program starts only through its emulator, which `tools/cross` names.
    pub fn command(self) -> Command {
        let runner = env::var("TAUTOCHRONE_RUNNER").unwrap_or_default();
        let mut words = runner.split_whitespace().chain([self.0]);
        let mut command = Command::new(words.next().unwrap());
        command.args(words);
        command
    }
}
