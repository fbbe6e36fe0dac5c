//! An invalid key agreement has to be refused by the check that its file names.

use crate::{
    samples::{key, text},
    tool::{run_on_all, tampered},
};
use sha2::{Digest, Sha256};

const CHANGES: [&str; 6] = ["nothing", "server", "iut", "secret", "z", "hash"];

fn hash(z: &str) -> String {
    hex::encode(Sha256::digest(hex::decode(z).unwrap()))
}

fn changed(text: &str, change: &str) -> String {
    let ([d, _, iut_y], [_, server_x, _], [_, z, _]) = (key(7), key(11), key(77));
    let tamper = |value: &str| text.replace(value, &tampered(value));
    match change {
        "server" => tamper(&server_x),
        "iut" => tamper(&iut_y),
        "secret" => tamper(&d),
        "z" => tamper(&z).replace(&hash(&z), &hash(&tampered(&z))),
        "hash" => tamper(&hash(&z)),
        _ => text.into(),
    }
}

/// Each of `faults` passes as the fault of `marked`, and every other change fails.
#[track_caller]
fn passes_only_with(marked: &str, faults: &[&str]) {
    let (run, count) = run_on_all(faults.iter().map(|fault| changed(marked, fault)));
    run.ends(0, [count, 0, 0]);
    let others = CHANGES.iter().filter(|change| !faults.contains(change));
    let (run, count) = run_on_all(others.map(|change| changed(marked, change)));
    run.ends(1, [0, count, 0]);
}

#[test]
fn cavp_names_the_check_in_its_result() {
    for (result, faults) in [
        (
            "F (1 - CAVS's Static public key X fails PKV)",
            &["server"][..],
        ),
        ("F (6 - IUT's Static public key Y fails PKV)", &["iut"]),
        ("F (7 - IUT's Static private key d changed)", &["secret"]),
        ("F (8 - Z changed )", &["z"]),
        ("F", &CHANGES[1..]),
    ] {
        passes_only_with(
            &text("KASValidity").replace("P (0 - Correct)", result),
            faults,
        );
    }
}

#[test]
fn acvp_names_the_check_in_its_disposition() {
    for (name, disposition, faults) in [
        (
            "KAS-ECC",
            "IUT should detect issue in ACVP server static public key.",
            &["server"][..],
        ),
        (
            "KAS-ECC",
            "IUT should detect issue in IUT static public key.",
            &["iut"],
        ),
        ("KAS-ECC", "FailAssuranceIutStaticPrivateKey", &["secret"]),
        (
            "KAS-ECC",
            "different tag due to Z value changed.",
            &["z", "hash"],
        ),
        (
            "KAS-ECC",
            "different tag due to Tag value changed.",
            &["hash"],
        ),
        (
            "KAS-ECC-SSC",
            "FailAssuranceServerEphemeralPublicKey",
            &["server"],
        ),
        ("KAS-ECC-SSC", "failChangedZ", &["z"]),
    ] {
        let verdict = format!("false, \"testCaseDisposition\": \"{disposition}\"");
        passes_only_with(&text(name).replace("true", &verdict), faults);
    }
}
