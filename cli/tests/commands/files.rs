//! Nothing is lost or exposed, whatever the paths.

use crate::{folder, key};
use std::io;

#[test]
fn only_force_replaces_a_file() {
    let folder = folder();
    for command in [
        "keygen",
        "convert key.pem",
        "pubkey key.pem",
        "sign --key key.pem message",
    ] {
        folder.write("old", "precious");
        folder.fails(
            &format!("tautochrone {command} --out old"),
            2,
            "add --force",
        );
        assert_eq!(folder.read("old"), b"precious");
        folder.succeeds(&format!("tautochrone {command} --out old --force"));
        assert!(folder.read("old").len() > 64);
    }
}

#[test]
fn a_failed_command_leaves_the_old_file_and_no_other() {
    let folder = folder();
    let count = || folder.path("").read_dir().unwrap().count();
    let before = count();
    folder.fails(
        "tautochrone sign --key key.pem --out good.sig --force missing",
        2,
        "missing",
    );
    folder.fails(
        "tautochrone keygen --out absent/key",
        2,
        "cannot write absent/key",
    );
    folder.fails(
        "tautochrone keygen --out absent/",
        2,
        "cannot write absent/",
    );
    folder.fails(
        "tautochrone keygen --out . --force",
        2,
        "not a regular file",
    );
    assert_eq!(folder.read("good.sig"), key().sign(b"message").to_der());
    assert_eq!(count(), before);
}

#[test]
fn only_convert_may_replace_its_input() {
    let folder = folder();
    for command in [
        "pubkey key.pem --out ./key.pem",
        "sign --key key.pem --out key.pem message",
        "sign --key key.pem --out message message",
        "derive --key key.pem --peer public.pem --out public.pem",
        "convert key.pem --password-file message --out message",
        "keygen --new-password-file message --out message",
    ] {
        folder.fails(
            &format!("tautochrone {command} --force"),
            2,
            "is also an input",
        );
    }
    folder.succeeds("tautochrone convert key.pem --format der --out key.pem --force");
    assert_eq!(folder.read("key.pem"), *key().to_pkcs8_der());
}

#[test]
fn standard_input_serves_any_one_argument() {
    let folder = folder();
    let verify = "tautochrone verify --key public.pem --signature good.sig message";
    for name in ["public.pem", "good.sig", "message"] {
        folder.succeeds_on(&verify.replace(name, "-"), &folder.read(name));
    }
    for command in [
        "sign --key - -",
        "sign --key /dev/stdin -",
        "verify --key public.pem --signature - -",
        "derive --key - --peer -",
        "pubkey - --password-file -",
        "convert - --new-password-file -",
    ] {
        folder.fails(
            &format!("tautochrone {command}"),
            2,
            "only one argument can be `-`",
        );
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = folder();
    for command in [
        "keygen",
        "sign --key key.pem message",
        "speed",
        "vectors",
        "completions bash",
        "--help",
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(&format!("tautochrone {command}"));
        let output = command.stdout(writer).output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(2), &b""[..])
        );
    }
}

#[cfg(unix)]
mod unix {
    use super::{folder, key};
    use std::fs::File;
    use std::os::unix::fs::symlink;

    #[test]
    fn secrets_are_for_their_owner_alone() {
        let folder = folder();
        for command in [
            "keygen",
            "convert key.pem --format jwk",
            "derive --key key.pem --peer public.pem",
        ] {
            folder.succeeds(&format!("tautochrone {command} --out secret --force"));
            assert_eq!(folder.mode("secret"), 0o600);
            folder.set_mode("secret", 0o644);
        }
        folder.succeeds("tautochrone pubkey key.pem --out shared");
        assert_eq!(folder.mode("shared"), folder.mode("message"));
    }

    #[test]
    fn a_link_is_followed_only_by_force() {
        let folder = folder();
        symlink("message", folder.path("link")).unwrap();
        symlink("nowhere", folder.path("broken")).unwrap();
        folder.fails("tautochrone keygen --out broken --force", 2, "broken link");
        folder.fails("tautochrone keygen --out link", 2, "add --force");
        folder.fails(
            "tautochrone sign --key key.pem --out link --force message",
            2,
            "also an input",
        );
        folder.succeeds("tautochrone pubkey key.pem --out link --force");
        assert!(folder.path("link").is_symlink());
        assert_eq!(folder.read("message"), folder.read("public.pem"));
    }

    #[test]
    fn a_file_on_standard_input_is_an_input_too() {
        let folder = folder();
        let with_key = |line| {
            let key = File::open(folder.path("key.pem")).unwrap();
            let output = folder.command(line).stdin(key).output().unwrap();
            (
                output.status.code(),
                String::from_utf8(output.stderr).unwrap(),
            )
        };
        let (status, message) = with_key("tautochrone pubkey - --out key.pem --force");
        assert!(
            status == Some(2) && message.contains("also an input"),
            "{message}"
        );
        for line in [
            "tautochrone pubkey - --out message --force",
            "tautochrone convert - --format der --out key.pem --force",
        ] {
            let (status, message) = with_key(line);
            assert_eq!(status, Some(0), "{message}");
        }
        assert_eq!(folder.read("key.pem"), *key().to_pkcs8_der());
    }

    #[test]
    fn an_open_descriptor_is_added_to_under_any_name() {
        let folder = folder();
        symlink("/dev/stderr", folder.path("link")).unwrap();
        for (name, descriptor) in [
            ("-", 1),
            ("/dev/stdout", 1),
            ("/dev/stderr", 2),
            ("/dev/../dev/fd/2", 2),
            ("link", 2),
            ("/dev/fd/3", 3),
        ] {
            folder.write("log", "start\n");
            let script = format!(r#""$@" {descriptor}>>log"#);
            let command = format!("tautochrone pubkey key.pem --force --out {name}");
            assert!(folder.in_shell(&script, &command).status.success());
            let expected = format!("start\n{}", key().public_key().to_pem());
            assert_eq!(folder.read("log"), expected.as_bytes(), "{name}");
        }
    }

    #[test]
    fn a_named_pipe_is_written_in_place() {
        let folder = folder();
        folder.succeeds("mkfifo pipe");
        let mut writer = folder
            .command("tautochrone pubkey key.pem --out pipe")
            .spawn()
            .unwrap();
        assert_eq!(
            folder.succeeds("timeout 60 cat pipe"),
            folder.read("public.pem")
        );
        assert!(writer.wait().unwrap().success());
    }

    #[test]
    fn an_endless_key_is_cut_off() {
        folder().fails("tautochrone pubkey /dev/zero", 2, "limit of 1 MiB");
    }
}
