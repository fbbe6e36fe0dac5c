//! Paths, folders and the output streams.

use crate::{
    samples::text,
    tool::{folder_of, run, run_on},
};
use std::fs;
use tempfile::TempDir;

/// A folder with one passing case, a level down.
fn folder() -> TempDir {
    folder_of([("inner/keys", text("PKV"))])
}

#[test]
fn other_files_are_passed_over_unless_asked_for() {
    let quoting = format!("Files look like this:\n\n```\n{}```\n", text("PKV"));
    let other_algorithm = text("sigVer").replace("ECDSA", "EDDSA");
    let folder = folder();
    let path = folder.path().join("other");
    for content in [
        &b""[..],
        b"\xff\x00\x89PNG",
        b"{\"name\": \"a package\"}",
        b"{\"cut\": [",
        b"[section]\nkey = value\n",
        b"# CAVS 11.1\n[ENCRYPT]\nCOUNT = 0\n",
        quoting.as_bytes(),
        other_algorithm.as_bytes(),
    ] {
        fs::write(&path, content).unwrap();
        run(&[folder.path()])
            .ends(0, [1, 0, 0])
            .prints("other (passed over: ");
        run(&[folder.path(), &path])
            .ends(2, [1, 0, 0])
            .complains("other: ");
    }
}

#[test]
fn a_missing_path_or_a_damaged_file_does_not_stop_the_rest() {
    let folder = folder();
    let path = folder.path().join("another");
    run(&[&path, folder.path()])
        .ends(2, [1, 0, 0])
        .complains("another: cannot be read");
    fs::write(&path, "[P-256]\nQx = 1\n").unwrap();
    run(&[folder.path()])
        .ends(2, [1, 0, 0])
        .complains("another: damaged: line 2");
}

#[test]
fn an_empty_folder_is_no_success() {
    run(&[tempfile::tempdir().unwrap().path()])
        .ends(2, [0, 0, 0])
        .complains("nothing was checked");
}

#[test]
fn a_file_reached_twice_counts_once() {
    let folder = folder();
    let file = folder.path().join("inner/keys");
    run(&[&file, folder.path(), folder.path()])
        .ends(0, [1, 0, 0])
        .prints("already visited");
}

#[test]
fn a_folder_past_the_depth_limit_is_an_error() {
    let deep = |depth| ("d/".repeat(depth) + "keys", text("PKV"));
    run(&[folder_of([deep(256)]).path()]).ends(0, [1, 0, 0]);
    run(&[folder_of([deep(256), deep(257)]).path()])
        .ends(2, [1, 0, 0])
        .complains("deeper than the limit of 256 folders");
}

#[test]
fn an_oversized_file_is_an_error_if_it_holds_vectors() {
    let folder = folder();
    let path = folder.path().join("large");
    let write = |start: &str| {
        fs::write(&path, start).unwrap();
        fs::File::options()
            .write(true)
            .open(&path)
            .unwrap()
            .set_len((64 << 20) + 1)
            .unwrap();
    };
    write("a film");
    run(&[folder.path()])
        .ends(0, [1, 0, 0])
        .prints("large (passed over");
    write(text("PKV"));
    run(&[folder.path()])
        .ends(2, [1, 0, 0])
        .complains("large: larger than the limit of 64 MiB");
}

#[test]
fn text_from_a_file_is_escaped_and_kept_short() {
    let run = run_on(format!("[P-256]\n\x1b[2J\u{202e}{}\n", "x".repeat(5000)));
    run.complains(r"line 2: `\u{1b}[2J\u{202e}xxx");
    assert!(run.stderr.len() < 500);
}

#[cfg(unix)]
mod unix {
    use super::{folder, fs, run};
    use std::{os::unix::fs::symlink, process::Command};

    #[test]
    fn links_are_followed_but_not_in_circles() {
        let (folder, outer) = (folder(), tempfile::tempdir().unwrap());
        symlink("..", folder.path().join("inner/up")).unwrap();
        symlink(folder.path(), outer.path().join("link")).unwrap();
        run(&[outer.path()])
            .ends(0, [1, 0, 0])
            .prints("up (passed over: already visited)");
        symlink("itself", outer.path().join("itself")).unwrap();
        run(&[outer.path()])
            .ends(2, [1, 0, 0])
            .complains("itself: cannot be read");
    }

    #[test]
    fn a_named_pipe_is_never_opened() {
        let folder = folder();
        let pipe = folder.path().join("pipe");
        assert!(
            Command::new("mkfifo")
                .arg(&pipe)
                .status()
                .unwrap()
                .success()
        );
        run(&[folder.path()])
            .ends(0, [1, 0, 0])
            .prints("pipe (passed over: not a regular file)");
        run(&[&pipe])
            .ends(2, [0, 0, 0])
            .complains("pipe: not a regular file");
    }

    #[test]
    fn file_names_are_escaped() {
        let folder = folder();
        fs::write(folder.path().join("a\n\x1b[31m"), "").unwrap();
        run(&[folder.path()])
            .ends(0, [1, 0, 0])
            .prints(r"a\n\u{1b}[31m");
    }
}
