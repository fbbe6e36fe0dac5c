//! No case is lost in a file that is slightly off, or that holds more than one.

use crate::{
    samples::{self, text},
    shapes::{key_derivation, set},
    tool::{run_on, run_on_all},
};
use tautochrone_cli::vectors::{ReadError, cases};

#[track_caller]
fn assert_damaged(text: &str) {
    let result = cases(text.as_bytes());
    assert!(
        matches!(result, Err(ReadError::Damaged(_))),
        "{result:?} for {text}"
    );
}

#[test]
fn a_stray_line_before_or_after_is_an_error() {
    for sample in samples::all() {
        let text = &sample.text;
        for line in [
            "// from the lab",
            "/*\n * From the lab.\n */",
            "Vectors for the lab:",
            "HTTP/1.1 200 OK\nContent-Type: text/plain\n",
        ] {
            assert_damaged(&format!("{line}\n{text}"));
            assert_damaged(&format!("{text}{line}\n"));
            assert_damaged(&format!("{line}\n{text}{line}\n"));
        }
        assert_damaged(&format!("```text\n{text}```\n"));
        assert_damaged(&text.replace("", "\0"));
    }
    let line = set("sigVer", 1);
    for start in [
        "# from the lab\n",
        "/* lab */ ",
        "\u{feff}\u{feff}",
        "[\n// lab\n",
    ] {
        assert_damaged(&format!("{start}{line}"));
    }
    let (run, _) = run_on_all([format!("# lab\n{line}"), text("PKV").into()]);
    run.ends(2, [1, 0, 0])
        .complains("sample-0: damaged: broken JSON: expected value at line 1");
}

#[test]
fn a_slip_in_what_marks_the_format_is_an_error() {
    for (name, from, to) in [
        ("PKV", "[P-256]", "[P256]"),
        ("PKV", "[P-256]", "[P-256"),
        ("PKV", "[P-256]", ""),
        ("CDH", "[P-256]", "[secp256r1]"),
        ("sigVer", "ECDSA", "ecdsa"),
        ("sigVer", "testGroups", "testgroups"),
        ("sigVer", "\"algorithm\"", "\"algo\""),
    ] {
        assert_damaged(&text(name).replace(from, to));
    }
    let second = text("PKV").replace("[P-256]", "[P-384:SHA-256]");
    assert_damaged(&format!("{}{second}", text("PKV")));
    assert_damaged(&format!("{}{}", text("PKV").trim_end(), text("PKV")));
}

#[test]
fn prose_and_programs_that_quote_vectors_are_harmless() {
    for sample in samples::all() {
        let text = &sample.text;
        let prose = "Each file holds cases that the lab sent us.\n".repeat(50);
        for quoting in [
            format!("# Vectors\n\n[A link](x)\n\n```\n{text}```\n"),
            format!(
                "Files look like this:\n\n    {}",
                text.replace('\n', "\n    ")
            ),
            format!("{prose}{text}"),
            format!("const FILE: &str = r#\"\n{text}\"#;\n"),
            format!("FILE = \"\"\"\n{text}\"\"\"\n"),
            format!("#!/bin/sh\ncat <<END\n{text}END\n"),
        ] {
            let result = cases(quoting.as_bytes());
            assert!(
                matches!(result, Err(ReadError::Foreign(_))),
                "{result:?} for {quoting}"
            );
        }
    }
}

#[test]
fn a_repeated_member_is_an_error() {
    for (name, member) in [
        ("sigVer", "testGroups"),
        ("sigVer", "tests"),
        ("sigVer", "testPassed"),
        ("RFC 6979", "tests"),
        ("expand_message", "msg"),
    ] {
        let quoted = format!("\"{member}\"");
        let escaped = member.replace('s', "\\u0073");
        run_on(text(name).replace(&quoted, &format!("\"{escaped}\" : [], {quoted}")))
            .ends(2, [0, 0, 0])
            .complains(&format!("`{member}` comes twice in an object"));
    }
    assert_damaged(&format!("{{\"set\": {}, \"set\": 0}}", text("sigVer")));
    let remark = r#""note": "}\"mode\": {", "other": {"mode": "mode"}, "mode""#;
    run_on(text("sigVer").replace("\"mode\"", remark)).ends(0, [1, 0, 0]);
}

#[test]
fn joined_files_are_read_whole_or_refused() {
    let derivation = key_derivation();
    let texts = || {
        samples::all()
            .iter()
            .map(|sample| &sample.text)
            .chain([&derivation])
    };
    for first in texts() {
        for second in texts() {
            let joined = format!("{first}{second}");
            match cases(joined.as_bytes()) {
                Ok(cases) => assert_eq!(cases.len(), 2, "{joined}"),
                Err(_) => {
                    assert!(!(first.contains('{') && second.contains('{')), "{joined}");
                    assert_damaged(&joined);
                }
            }
        }
    }
    run_on([text("SigGen"), text("SigGenComponent"), text("SigGen")].concat()).ends(0, [3, 0, 0]);
}
