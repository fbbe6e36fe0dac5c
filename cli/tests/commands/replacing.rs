//! Who can read a file after it is replaced, and what an interrupt leaves.

use crate::folder;
use nix::sys::signal::Signal::SIGXFSZ;
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::ExitStatusExt;

const KEYGEN: &str = "tautochrone keygen --out key.pem --force";

/// Says what could not be tested here. The harness would hide `eprintln!` in a test that passes.
fn skip(what: &str) {
    let _ = writeln!(io::stderr(), "skipped: {what}");
}

#[test]
fn the_mode_is_kept_unless_it_opens_a_secret_to_everyone() {
    let folder = folder();
    let public = "tautochrone pubkey public.pem --out key.pem --force";
    for (command, old, new) in [
        (KEYGEN, 0o640, 0o640),
        (KEYGEN, 0o400, 0o400),
        (KEYGEN, 0o664, 0o600),
        (public, 0o604, 0o604),
        (public, 0o600, 0o600),
    ] {
        folder.set_mode("key.pem", old);
        let output = folder.run(command, &[]);
        assert_eq!(
            (output.status.code(), folder.mode("key.pem")),
            (Some(0), new)
        );
        assert_eq!(output.stderr.starts_with(b"note: "), old != new);
    }
}

#[test]
fn the_owner_is_kept_unless_anyone_could_have_made_the_file() {
    let folder = folder();
    if chown(folder.path("key.pem"), Some(4321), Some(8765)).is_err() {
        return skip("keeping a file's owner, as only root can give a file away");
    }
    folder.succeeds(KEYGEN);
    let metadata = folder.path("key.pem").metadata().unwrap();
    assert_eq!((metadata.uid(), metadata.gid()), (4321, 8765));
    folder.set_mode("", 0o1777);
    folder.fails(KEYGEN, 2, "would get the secret");
}

#[cfg(target_os = "linux")]
#[test]
fn the_access_control_list_is_the_old_files_and_not_the_folders() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};
    use rustix::io::Errno;
    const LIST: &str = "system.posix_acl_access";
    // Version 2, then a tag, permissions and an ID for the owner, a user, the group, the mask and others.
    let entries = [
        (1, 6, !0),
        (2, 4, 4321),
        (4, 0, !0),
        (16, 4, !0),
        (32, 0, !0),
    ];
    let words = entries
        .into_iter()
        .flat_map(|(tag, bits, id)| [tag | bits << 16, id]);
    let list: Vec<_> = [2]
        .into_iter()
        .chain(words)
        .flat_map(u32::to_le_bytes)
        .collect();

    let folder = folder();
    let set = |name, attribute| setxattr(folder.path(name), attribute, &list, XattrFlags::empty());
    let get = |name| {
        let mut value = [0; 100];
        getxattr(folder.path(name), LIST, &mut value[..]).map(|length| value[..length].to_vec())
    };
    match set("key.pem", LIST) {
        Err(Errno::NOTSUP | Errno::INVAL) => {
            return skip("access control lists, as this folder cannot have one");
        }
        outcome => outcome.unwrap(),
    }
    folder.succeeds(KEYGEN);
    assert_eq!(get("key.pem"), Ok(list.clone()));

    set("", "system.posix_acl_default").unwrap();
    folder.set_mode("message", 0o640);
    folder.succeeds("tautochrone keygen --out message --force");
    assert_eq!(get("message"), Err(Errno::NODATA));
    assert_eq!(folder.mode("message"), 0o640);
}

#[test]
fn a_signal_while_writing_leaves_the_old_file_and_no_other() {
    let folder = folder();
    let state = || {
        (
            folder.read("key.pem"),
            folder.path("").read_dir().unwrap().count(),
        )
    };
    let before = state();
    for command in [KEYGEN, "tautochrone keygen --out new"] {
        // The first write to a file raises SIGXFSZ.
        let output = folder.in_shell(r#"ulimit -c 0; ulimit -f 0; exec "$@""#, command);
        // A caller that ignores the signal passes that on, and then the write fails instead.
        let write_failed = output.stderr.starts_with(b"error: cannot write");
        assert!(
            output.status.signal() == Some(SIGXFSZ as i32) || write_failed,
            "{output:?}"
        );
        assert_eq!(state(), before);
    }
}
