//! The samples in the other shapes in which NIST and its clients hand them out.

use crate::samples::text;
use serde_json::{Value, json};

pub const ACVP: [&str; 9] = [
    "keyGen",
    "keyVer",
    "sigGen",
    "component sigGen",
    "DetECDSA",
    "sigVer",
    "CDH-Component",
    "KAS-ECC",
    "KAS-ECC-SSC",
];

pub fn set(name: &str, vs_id: u64) -> Value {
    let mut set: Value = serde_json::from_str(text(name)).unwrap();
    set["vsId"] = vs_id.into();
    set
}

pub fn group(set: &mut Value) -> &mut Value {
    &mut set["testGroups"][0]
}

pub fn test(set: &mut Value) -> &mut Value {
    &mut group(set)["tests"][0]
}

/// Moves the members `names`, where there are any, to a new object.
pub fn take(object: &mut Value, names: &[&str]) -> Value {
    let object = object.as_object_mut().unwrap();
    let members = names.iter().filter_map(|&name| object.remove_entry(name));
    Value::Object(members.collect())
}

/// The prompt and the expected results, without what NIST keeps to itself.
pub fn halves(name: &str, vs_id: u64) -> [Value; 2] {
    let (answers, hidden): (&[_], &[_]) = match name {
        "keyGen" => (&["d", "qx", "qy"], &[]),
        "keyVer" | "sigVer" => (&["testPassed"], &["d"]),
        "CDH-Component" => (
            &["publicIutX", "publicIutY", "z"],
            &["privateIut", "privateServer", "testPassed"],
        ),
        "KAS-ECC" => (&["testPassed"], &["staticPrivateServer", "z"]),
        "KAS-ECC-SSC" => (&["testPassed"], &["ephemeralPrivateServer"]),
        _ => (&["r", "s"], &["k"]),
    };
    let mut prompt = set(name, vs_id);
    take(test(&mut prompt), hidden);
    take(group(&mut prompt), &["d"]);
    if name == "KAS-ECC-SSC" {
        take(group(&mut prompt), &["kasMode", "hashFunctionZ"]);
    }
    let mut answer = take(test(&mut prompt), answers);
    answer["tcId"] = 41.into();
    let mut answered = take(group(&mut prompt), &["qx", "qy"]);
    answered["tgId"] = 1.into();
    answered["tests"] = json!([answer]);
    let mut expected = prompt.clone();
    expected["testGroups"] = json!([answered]);
    [prompt, expected]
}

/// The questions and the answers of an algorithm that is not ours.
pub fn foreign_halves(vs_id: u64) -> [Value; 2] {
    let test = json!({"tcId": 7, "msg": "00"});
    [
        json!({"vsId": vs_id, "algorithm": "SHA2-256", "testGroups": [
            {"tgId": 1, "testType": "AFT", "tests": [test]}
        ]}),
        json!({"vsId": vs_id, "testGroups": [{"tgId": 1, "tests": [{"tcId": 7, "md": "00"}]}]}),
    ]
}

/// Two sets in one file, in each way that servers, clients and people put them there.
pub fn sessions([a, b]: [&Value; 2]) -> Vec<String> {
    let version = json!({"acvVersion": "1.0"});
    let head = json!({"url": "/testSessions/5", "vectorSetUrls": ["/1", "/2"], "isSample": true});
    vec![
        json!([a, b]).to_string(),
        json!([version, a, b]).to_string(),
        json!([a, version, b]).to_string(),
        json!([head, a, b]).to_string(),
        json!([[version, a], [version, b]]).to_string(),
        json!({"session": head, "vectorSets": [a, b]}).to_string(),
        format!("{a}\n{b}\n"),
        format!("{:#}{:#}", json!([version, a]), json!([version, b])),
    ]
}

/// A CAVP sample without the fields `names`.
pub fn without(text: &str, names: &[&str]) -> String {
    let is_kept = |line: &&str| !names.contains(&line.split(" = ").next().unwrap());
    text.split_inclusive('\n').filter(is_kept).collect()
}

/// A validity test with key derivation, with the bracket missing that NIST's lack.
pub fn key_derivation() -> String {
    text("KASValidity")
        .replace(
            "SHA256]\n\n[EC -",
            "SHA256\n[MAC algorithm supported:  HMAC]\n[EC -",
        )
        .replace("CAVSHashZZ", "OI = 01\nDKM = 02\nCAVSTag")
}

/// A request of each CAVP layout.
pub fn requests() -> Vec<String> {
    let hidden = ["dsCAVS", "Z", "DKM", "Result"];
    let iut = ["dsIUT", "QsIUTx", "QsIUTy", "CAVSHashZZ"];
    let validity = without(text("KASValidity"), &hidden);
    let signing = ["d", "Qx", "Qy", "k", "R", "S"];
    let verification = without(text("SigVer"), &["Result"]);
    vec![
        without(text("KeyPair"), &signing),
        without(text("PKV"), &["Result"]),
        without(text("SigGen"), &signing),
        without(text("SigGenComponent"), &signing),
        verification.clone() + &verification.replace("Msg = ", "Msg = 00"),
        without(text("CDH"), &["dIUT", "QIUTx", "QIUTy", "ZIUT"]),
        without(&validity, &iut),
        without(&key_derivation(), &hidden),
        validity.replace("Qs", "Qe").replace("ds", "de"),
        validity,
    ]
}
