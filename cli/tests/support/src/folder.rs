//! Runs programs in a folder of their own.

use crate::Program;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::{
    fs,
    io::Write,
    path::PathBuf,
    process::{Command, Output, Stdio},
};
use tempfile::TempDir;

pub struct Folder {
    folder: TempDir,
    program: Program,
}

impl Folder {
    pub fn new(program: Program) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { folder, program }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// Splits `line` at spaces. `tautochrone` is the program under test.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ').filter(|word| !word.is_empty());
        let mut command = match words.next().unwrap() {
            "tautochrone" => self.program.command(),
            other => Command::new(other),
        };
        command.args(words).current_dir(self.folder.path());
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Requires that `input` fits in a pipe, or that the program reads it before writing much.
    pub fn run(&self, line: &str, input: &[u8]) -> Output {
        let mut child =
            (self.command(line).spawn()).unwrap_or_else(|error| panic!("{line}: {error}"));
        // A program may rightly exit without reading.
        let _ = child.stdin.take().unwrap().write_all(input);
        child.wait_with_output().unwrap()
    }

    /// Asserts success, and gives the standard output.
    #[track_caller]
    pub fn succeeds(&self, line: &str) -> Vec<u8> {
        self.succeeds_on(line, &[])
    }

    #[track_caller]
    pub fn succeeds_on(&self, line: &str, input: &[u8]) -> Vec<u8> {
        let output = self.run(line, input);
        assert!(output.status.success(), "{line}: {output:?}");
        output.stdout
    }

    /// Asserts the exit status, a part of the message and no other output. Gives the message.
    #[track_caller]
    pub fn fails(&self, line: &str, status: i32, cause: &str) -> String {
        let output = self.run(line, &[]);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status)
                && message.contains(cause)
                && output.stdout.is_empty(),
            "{line}: expected status {status} and {cause:?}, got {output:?}"
        );
        message.into()
    }
}

#[cfg(unix)]
impl Folder {
    /// Runs a script in which `"$@"` is the command `line`.
    pub fn in_shell(&self, script: &str, line: &str) -> Output {
        let (inner, mut shell) = (self.command(line), self.command("sh -c"));
        shell.args([script, "sh"]).arg(inner.get_program());
        shell.args(inner.get_args()).output().unwrap()
    }

    pub fn mode(&self, name: &str) -> u32 {
        self.path(name).metadata().unwrap().permissions().mode() & 0o7777
    }

    pub fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.path(name), PermissionsExt::from_mode(mode)).unwrap();
    }
}
