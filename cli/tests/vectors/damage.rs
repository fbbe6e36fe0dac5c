//! A damaged vector file is an error that says where.

use crate::{
    samples::{self, text},
    tool::run_on,
};
use tautochrone_cli::vectors::{ReadError, cases};

fn is_damaged(text: &str) -> bool {
    matches!(cases(text.as_bytes()), Err(ReadError::Damaged(_)))
}

#[test]
fn each_fault_is_named_with_its_place() {
    for (name, from, to, message) in [
        (
            "SigVer",
            "Qy = ",
            "Qy = g",
            "line 8: `Qy` is not a hex number: `g",
        ),
        (
            "SigVer",
            "Msg = ",
            "Msg = 0",
            "line 6: `Msg` is not whole bytes of hex",
        ),
        (
            "SigVer",
            "= P (",
            "= Pass (",
            "line 11: `Result` is not P or F",
        ),
        (
            "SigVer",
            "Qy =",
            "Qz =",
            "line 8: expected `Qy`, found `Qz`",
        ),
        ("SigVer", "Qy =", "Qy", "line 8: `Qy "),
        (
            "SigVer",
            "[P-256,",
            "[P-265,",
            "line 4: unknown curve or hash",
        ),
        (
            "SigVer",
            "SHA-256]",
            "MD5]",
            "line 4: unknown curve or hash",
        ),
        (
            "SigVer",
            "P-256\n\n[P-256,SHA-256]",
            "P-256,SHA-256\n\n[P-256]",
            "line 4: the header names no hash",
        ),
        (
            "SigVer",
            "[P-256,SHA-256]",
            "",
            "line 6: a field comes before any curve's header",
        ),
        (
            "SigVer",
            "(0 )\n",
            "(0 )\n[P-384,SHA-1]\n",
            "line 12: the section has no cases",
        ),
        (
            "SigVer",
            "(0 )\n",
            "(0 )\nMsg = 00\n",
            "line 12: the case ends before its `Qx`",
        ),
        (
            "SigVer",
            "(0 )\n",
            "(0",
            "line 11: the file ends within `Result`",
        ),
        (
            "KeyPair",
            "N = 1",
            "N = 2",
            "line 1: the section has 1 cases, but says N = 2",
        ),
        ("KeyPair", "N = 1", "N = one", "line 4: `N` is not a number"),
        ("sigVer", "\"qx\"", "\"xq\"", "tcId 41: `qx` is missing"),
        (
            "sigVer",
            "true",
            "\"yes\"",
            "tcId 41: `testPassed` is not true or false",
        ),
        (
            "sigVer",
            "P-256",
            "P256!",
            "tcId 41: `curve` is not a NIST curve",
        ),
        (
            "sigVer",
            "sigVer",
            "sigver",
            "top level: `mode` is missing or unknown",
        ),
        ("sigVer", "true,", "true,,", "broken JSON: "),
        (
            "sigVer",
            "\"tests\": [",
            "\"tests\": [], \"rest\": [",
            "testGroups[0].tests: is empty",
        ),
        (
            "KAS-ECC",
            "hashZIut",
            "hash",
            "tcId 41: `hashZIut` is missing",
        ),
        ("RFC 6979", "\"k\"", "\"K\"", "[0].tests[0]: `k` is missing"),
        (
            "P256_XMD:SHA-256_SSWU_RO_",
            "\"Q1\"",
            "\"Q2\"",
            "vectors[0]: `Q1` is missing",
        ),
        (
            "P256_XMD:SHA-256_SSWU_RO_",
            "_RO_",
            "_NU_",
            "vectors[0]: `u` is not one hex number for",
        ),
        (
            "expand_message",
            "0x20",
            "0x10000",
            "tests[0]: `len_in_bytes` is not",
        ),
    ] {
        // The samples' keys are sorted, so `testPassed` is not always followed by a comma.
        let damaged = text(name)
            .replace("true\n", "true,\"end\": 0\n")
            .replace(from, to);
        run_on(damaged)
            .ends(2, [0, 0, 0])
            .complains(&format!("sample: damaged: {message}"));
    }
}

#[test]
fn bad_hex_is_found_in_any_value_even_of_a_skipped_curve() {
    for sample in samples::all() {
        for text in sample.edits(|value| format!("{value}zz")) {
            assert!(is_damaged(&text), "{text}");
            assert!(is_damaged(&text.replace("P-256", "K-283")), "{text}");
        }
    }
}

#[test]
fn a_cut_anywhere_in_a_later_case_is_found() {
    for name in ["PKV", "SigGen", "SigVer", "CDH", "KASValidity"] {
        let (whole, twice) = (text(name), text(name).repeat(2));
        let start = whole.len() + whole.rfind("\n\n").unwrap() + 2;
        // Once it has its verdict, a case is complete.
        let end = whole.len() + whole.rfind("P (").unwrap_or(whole.len() - 2);
        for length in start..=end {
            assert!(is_damaged(&twice[..length]), "{}", &twice[..length]);
        }
    }
}

#[test]
fn cut_json_is_found_once_its_first_fields_are_there() {
    for sample in samples::all()
        .iter()
        .filter(|sample| sample.text.contains('{'))
    {
        let start = sample.text.find("\"tgId\"").map_or(100, |at| at + 6);
        for length in start..sample.text.trim_end().len() {
            assert!(
                is_damaged(&sample.text[..length]),
                "{}",
                &sample.text[..length]
            );
        }
    }
}

#[test]
fn a_file_cut_in_its_opening_comments_is_damaged() {
    let (comments, _) = text("SigVer").split_once('[').unwrap();
    run_on(comments)
        .ends(2, [0, 0, 0])
        .complains("damaged: it has no cases");
}

#[test]
fn a_missing_line_is_found() {
    for name in ["PKV", "SigGen", "SigVer", "CDH", "KASValidity"] {
        for line in text(name).lines().filter(|line| line.contains(" = ")) {
            let damaged = text(name).replace(line, "") + text(name);
            assert!(is_damaged(&damaged), "{name} without {line}");
        }
    }
}
