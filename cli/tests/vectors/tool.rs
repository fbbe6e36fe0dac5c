//! Runs the program.

use cli_test_support::Program;
use std::{fs, path::Path};
use tempfile::TempDir;

const PROGRAM: Program = Program(env!("CARGO_BIN_EXE_tautochrone"));

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Asserts the exit status and the last line.
    #[track_caller]
    pub fn ends(&self, status: i32, [passed, failed, skipped]: [usize; 3]) -> &Self {
        let summary = format!("{passed} passed, {failed} failed, {skipped} skipped");
        let end = (self.status, self.stdout.lines().last());
        assert_eq!(end, (Some(status), Some(summary.as_str())), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text), "no {text:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn complains(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "no {text:?} in {self:#?}");
        self
    }
}

pub fn run(paths: &[&Path]) -> Run {
    let output = PROGRAM
        .command()
        .arg("vectors")
        .args(paths)
        .output()
        .unwrap();
    Run {
        status: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// A new folder with these paths in it.
pub fn folder_of(files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, content) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

/// Runs on a folder with one file, whose name says nothing of its format.
pub fn run_on(content: impl AsRef<[u8]>) -> Run {
    run(&[folder_of([("sample", content)]).path()])
}

/// Runs once on a folder of such files, as starting an emulated program takes long. Also gives
/// their number.
pub fn run_on_all(contents: impl IntoIterator<Item: AsRef<[u8]>>) -> (Run, usize) {
    let named = |(index, content)| (format!("sample-{index}"), content);
    let files: Vec<_> = contents.into_iter().enumerate().map(named).collect();
    let count = files.len();
    (run(&[folder_of(files).path()]), count)
}

/// Another hex value of the same length.
pub fn tampered(value: &str) -> String {
    let (start, last) = value.split_at(value.len() - 1);
    format!("{start}{}", if last == "1" { "2" } else { "1" })
}
