//! Help, completions, messages and `speed`.

use crate::{Folder, PROGRAM, folder};

const COMMANDS: [&str; 8] = [
    "keygen", "pubkey", "convert", "sign", "verify", "derive", "speed", "vectors",
];

fn printed(arguments: &str) -> String {
    String::from_utf8(folder().succeeds(&format!("tautochrone {arguments}"))).unwrap()
}

#[test]
fn each_command_has_an_example_and_completions() {
    let scripts = ["bash", "zsh", "fish"].map(|shell| printed(&format!("completions {shell}")));
    for command in COMMANDS {
        let help = printed(&format!("{command} --help"));
        assert!(
            help.contains(&format!("\n  tautochrone {command}")),
            "{help}"
        );
        assert!(scripts.iter().all(|script| script.contains(command)));
    }
}

#[test]
fn the_examples_in_the_help_work_in_order() {
    let (folder, help) = (Folder::new(PROGRAM), printed("--help"));
    folder.write("file", "content");
    let (_, examples) = help.split_once("Examples:\n").unwrap();
    let last = examples
        .lines()
        .map(|line| folder.succeeds(line))
        .collect::<Vec<_>>()
        .pop();
    assert_eq!(last.unwrap(), b"verified: P-256 with SHA-256\n");
}

#[test]
fn arguments_reach_the_terminal_as_text() {
    let (folder, name) = (folder(), "a\x1b[2J\u{202e}\rb");
    for arguments in ["pubkey", "pubkey key.pem", "keygen --curve"] {
        let message = folder.fails(&format!("tautochrone {arguments} {name}"), 2, r"\u{202e}");
        assert!(!message.contains(['\x1b', '\r', '\u{202e}']), "{message:?}");
    }
}

#[test]
fn speed_shows_the_back_end_and_a_rate_for_each_operation() {
    let report = printed("speed --curve p256 --seconds 0");
    assert!(report.starts_with(&format!("back end: {}\n", tautochrone::backend())));
    let rows: Vec<_> = report.lines().skip(2).collect();
    assert_eq!(rows.len(), 4, "{report}");
    for (row, operation) in rows.iter().zip(["public key", "ECDH", "sign", "verify"]) {
        let (_, rates) = row.split_once(&format!("P-256  {operation} ")).unwrap();
        let rates: Vec<u32> = rates.split_whitespace().flat_map(str::parse).collect();
        assert!(rates.len() == 2 && !rates.contains(&0), "{row}");
    }
    folder().fails("tautochrone speed --seconds=-1", 2, "number of seconds");
}
