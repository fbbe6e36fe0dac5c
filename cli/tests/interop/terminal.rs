//! What happens only on a terminal, which util-linux's `script` provides.

use crate::{Folder, PROGRAM, folder};
use std::io::{Read, Write};
use std::{thread::sleep, time::Duration};

/// Runs a shell line in which `$TOOL` is the program, and types each answer after its prompt.
/// Gives the exit status and all that the terminal showed.
fn session(folder: &Folder, line: &str, dialogue: &[(&str, &[u8])]) -> (Option<i32>, String) {
    let mut command = folder.command("timeout 60 script --quiet --return typescript --command");
    command.arg(line).env("TOOL", PROGRAM.0);
    let mut child = command
        .envs([("TERM", "xterm"), ("SHELL", "/bin/sh")])
        .spawn()
        .unwrap();
    let (mut keyboard, mut screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut shown = Vec::new();
    for (prompt, answer) in dialogue {
        while !shown.ends_with(prompt.as_bytes()) {
            let mut byte = [0];
            screen.read_exact(&mut byte).expect(prompt);
            shown.extend(byte);
        }
        sleep(Duration::from_millis(100));
        keyboard.write_all(&[answer, &b"\n"[..]].concat()).unwrap();
    }
    screen.read_to_end(&mut shown).unwrap();
    (
        child.wait().unwrap().code(),
        String::from_utf8_lossy(&shown).into(),
    )
}

#[test]
fn passwords_are_asked_for() {
    let (folder, password) = (folder("P-256"), "open sésame".as_bytes());
    let encrypt = r#""$TOOL" convert key.pem --encrypt --out locked"#;
    let (status, shown) = session(
        &folder,
        encrypt,
        &[("password: ", password), ("again: ", b"typo")],
    );
    assert!(status == Some(2) && shown.contains("differ"), "{shown}");
    let (status, shown) = session(
        &folder,
        encrypt,
        &[("password: ", password), ("again: ", password)],
    );
    assert_eq!(status, Some(0), "{shown}");
    assert_eq!(
        folder.succeeds("openssl pkcs8 -in locked -passin file:password"),
        folder.read("key.pem")
    );

    let decrypt = r#""$TOOL" pubkey - < locked > opened"#;
    let (_, shown) = session(
        &folder,
        decrypt,
        &[("Password for standard input: ", password)],
    );
    assert_eq!(folder.read("opened"), folder.read("public.pem"), "{shown}");
}

/// `пароль12` and `привет12` in CP1251.
const NOT_UTF8: [&[u8]; 2] = [b"\xef\xe0\xf0\xee\xeb\xfc12", b"\xef\xf0\xe8\xe2\xe5\xf212"];

#[test]
fn the_prompt_keeps_every_byte() {
    let folder = folder("P-256");
    for [password, other] in [NOT_UTF8, [b"a\tb", b"ab"]] {
        let encrypt = r#""$TOOL" convert key.pem --encrypt --out locked --force"#;
        session(
            &folder,
            encrypt,
            &[("password: ", password), ("again: ", password)],
        );
        folder.write("password", password);
        let opened = folder.succeeds("openssl pkcs8 -in locked -passin file:password");
        assert_eq!(opened, folder.read("key.pem"));

        let open = |typed| session(&folder, r#""$TOOL" pubkey locked"#, &[("locked: ", typed)]);
        assert_eq!([open(password).0, open(other).0], [Some(0), Some(2)]);
    }
}

#[test]
fn a_key_under_a_garbled_password_opens_and_can_be_mended() {
    let folder = folder("P-256");
    for (typed, stored) in [(NOT_UTF8[0], "\u{fffd}\u{fffd}12"), (b"a\tb", "ab")] {
        folder.write("password", stored);
        folder.make("locked", "pkcs8 -topk8 -in key.pem -passout file:password");
        let mend = r#""$TOOL" convert locked --out locked --force"#;
        let (status, shown) = session(&folder, mend, &[("locked: ", typed)]);
        assert!(status == Some(0) && shown.contains("warning"), "{shown}");
        folder.write("password", typed);
        folder.holds_the_key(&folder.read("locked"), stored);
    }
}

#[test]
fn an_interrupt_at_the_prompt_turns_the_echo_on_again() {
    let line = r#""$TOOL" keygen --encrypt; echo "status $?"; stty -a"#;
    let (_, shown) = session(&folder("P-256"), line, &[("password: ", b"hidden\x03")]);
    let is_restored =
        shown.contains(" echo ") && shown.contains("isig") && !shown.contains("-isig");
    assert!(
        is_restored && shown.contains("status 130") && !shown.contains("hidden"),
        "{shown}"
    );
}

#[test]
fn binary_is_not_shown() {
    let (status, shown) = session(
        &folder("P-256"),
        r#""$TOOL" sign --key key.pem message"#,
        &[],
    );
    assert!(status == Some(2) && shown.contains("give --out"), "{shown}");
}

#[test]
fn a_slow_message_shows_progress_only_on_a_terminal() {
    let folder = folder("P-256");
    // The message outgrows a pipe, so the pause starts only once the tool is reading.
    let sign = r#"(cat message; sleep 1; cat message) | "$TOOL" sign --key key.pem - > signature"#;
    let (status, shown) = session(&folder, sign, &[]);
    assert!(status == Some(0) && shown.contains("hashing"), "{shown}");
    assert_eq!(
        session(&folder, &format!("{sign} 2> log"), &[]),
        (Some(0), String::new())
    );
    assert_eq!(folder.read("log"), b"");
}
