//! The published formats: true cases pass, false ones fail, and the rest are skipped.

use crate::{
    samples::{self, signature, text},
    shapes::{key_derivation, requests, without},
    tool::{run_on, run_on_all, tampered},
};
use sha2::{Digest, Sha256};

/// Every sample, or on a slow CPU one in every `TAUTOCHRONE_TEST_DIVISOR`.
fn share_of_samples() -> impl Iterator<Item = &'static samples::Sample> {
    (samples::all().iter()).step_by(test_support::divisor() as usize)
}

fn signed_with_sha1(text: &str) -> String {
    let ([_, old_s], [_, new_s]) = (
        signature(&Sha256::digest("tick")),
        signature(&sha1::Sha1::digest("tick")),
    );
    text.replace(&old_s, &new_s)
}

#[test]
fn every_format_passes_however_it_was_saved() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    for sample in share_of_samples() {
        let text = &sample.text;
        let untidy = format!("\u{feff}\n{}", text.replace('\n', " \t\r\n\r\n"));
        let dense = text.replace("\n\n", "\n").trim_end().to_owned();
        let (run, count) = run_on_all([
            text.clone().into_bytes(),
            dense.into(),
            text.replace('\n', "\r").into(),
            utf16(&untidy[3..], u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            untidy.into(),
        ]);
        run.ends(0, [count, 0, 0]);
    }
}

#[test]
fn changing_any_value_fails_the_case() {
    for sample in share_of_samples() {
        let (run, count) = run_on_all(sample.edits(tampered));
        run.ends(1, [0, count, 0]).prints("FAILED ");
    }
}

#[test]
fn a_failure_names_its_file_and_case() {
    for (name, label) in [
        ("SigGen", "sample: line 6, [P-256,SHA-256] case 1: "),
        ("CDH", "sample: line 3, [P-256] COUNT 0: "),
        ("sigGen", "sample: tcId 41: "),
        ("RFC 6979", "sample: [0].tests[0] (P-256): "),
    ] {
        run_on(text(name).replace("0007", "0008"))
            .ends(1, [0, 1, 0])
            .prints(label)
            .prints("public key: got 04");
    }
}

#[test]
fn a_case_marked_invalid_has_to_be_refused() {
    for name in [
        "PKV",
        "SigVer",
        "KASValidity",
        "keyVer",
        "sigVer",
        "CDH-Component",
        "KAS-ECC",
        "KAS-ECC-SSC",
    ] {
        let marked = text(name)
            .replace("= P (", "= F (")
            .replace("true", "false");
        run_on(&marked).ends(1, [0, 1, 0]).prints("accepted, but");
        // This starts the x of the public key whose secret is 7.
        run_on(marked.replace("8e533b6f", "8e533b60")).ends(0, [1, 0, 0]);
    }
}

#[test]
fn numbers_may_have_any_length_but_are_never_cut_down() {
    run_on(text("KeyPair").replace(&"0".repeat(63), "")).ends(0, [1, 0, 0]);
    run_on(text("PKV").replace("Qx = ", "Qx = 000")).ends(0, [1, 0, 0]);
    run_on(text("PKV").replace("Qx = ", "Qx = 1")).ends(1, [0, 1, 0]);
    run_on(text("SigVer").replace("S = ", "S = 1")).ends(1, [0, 1, 0]);
}

#[test]
fn a_deterministic_nonce_has_to_follow_from_the_named_hash() {
    let with_sha1 = |name| signed_with_sha1(&text(name).replace("SHA2-256", "SHA-1"));
    run_on(with_sha1("sigGen")).ends(0, [1, 0, 0]);
    run_on(with_sha1("DetECDSA"))
        .ends(1, [0, 1, 0])
        .prints("RFC 6979 signature");
}

#[test]
fn skips_give_their_reason_and_are_no_success() {
    let randomized = "\"conformance\": \"SP800-106\", \"curve\"";
    for (name, from, to, reason) in [
        ("SigVer", "P-256", "K-283", "curve K-283"),
        ("keyGen", "P-256", "P-224", "curve P-224"),
        ("sigGen", "\"curve\"", randomized, "randomized hashing"),
        ("sigVer", "\"curve\"", randomized, "randomized hashing"),
        ("DetECDSA", "SHA2-256", "SHAKE-128", "RFC 6979 with SHAKE"),
        (
            "KAS-ECC",
            "staticUnified",
            "fullMqv",
            "key agreement scheme `fullMqv`",
        ),
        (
            "KAS-ECC",
            "noKdfNoKc",
            "kdfKc",
            "key agreement with key derivation",
        ),
        (
            "KASValidity",
            "dsIUT",
            "deIUT",
            "CAVP key agreement with ephemeral keys",
        ),
        (
            "P256_XMD:SHA-256_SSWU_RO_",
            "P256",
            "secp256k1",
            "suite `secp256k1_XMD",
        ),
        (
            "expand_message",
            "xmd",
            "xof",
            "no suite of the three curves",
        ),
    ] {
        run_on(text(name).replace(from, to))
            .ends(2, [0, 0, 1])
            .prints(&format!("1 skipped: {reason}"))
            .complains("nothing was checked");
    }
}

#[test]
fn skips_are_counted_by_reason() {
    let other = text("PKV").replace("P-256", "B-233");
    run_on([&other, text("PKV"), &other].concat())
        .ends(0, [1, 0, 2])
        .prints("2 skipped: curve B-233");
}

#[test]
fn a_request_says_that_it_has_no_answers() {
    for request in requests() {
        run_on(request)
            .ends(2, [0, 0, 0])
            .complains("sample: it has questions but no answers");
    }
}

#[test]
fn signatures_that_all_verify_need_no_comment() {
    run_on(text("SigGen.rsp").replace("SigGen", "SigVer")).ends(0, [1, 0, 0]);
}

#[test]
fn a_header_without_a_hash_means_sha1() {
    for name in ["SigGen", "SigGen.rsp", "SigVer"] {
        let bare = text(name).replace(",SHA-256]", "]");
        run_on(&bare).ends(1, [0, 1, 0]);
        let old = signed_with_sha1(&bare);
        run_on(format!("{old}{}", text(name))).ends(0, [2, 0, 0]);
        // Among headers that name theirs, it has lost its own.
        run_on(format!("{}{}", text(name), &old[old.find('[').unwrap()..]))
            .ends(2, [0, 0, 0])
            .complains("the header names no hash");
    }
}

#[test]
fn key_derivation_is_skipped_case_by_case() {
    let file = key_derivation();
    run_on(file.repeat(2))
        .ends(2, [0, 0, 2])
        .prints("2 skipped: key agreement with key derivation");
    for (lost, message) in [
        ("COUNT", "not of the file's kind"),
        ("Result", "has no answer"),
    ] {
        run_on(without(&file, &[lost]) + &file)
            .ends(2, [0, 0, 0])
            .complains(message);
    }
}
