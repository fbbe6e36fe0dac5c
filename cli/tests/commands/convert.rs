//! `convert` loses nothing, and exposes nothing.

use crate::{folder, key, locked};
use serde_json::{Value, json};
use tautochrone::keys::{Error, PrivateKey};

#[test]
fn an_encrypted_key_stays_so_unless_told_otherwise() {
    let folder = folder();
    folder.write("locked", locked("message"));
    let convert = "tautochrone convert locked --password-file message";
    let output = folder.succeeds(convert);
    assert_eq!(PrivateKey::load(&output), Err(Error::PasswordRequired));
    assert_eq!(PrivateKey::load_with_password(output, "message"), Ok(key()));

    for format in ["jwk", "sec1", "sec1-der", "hex"] {
        folder.fails(&format!("{convert} --format {format}"), 2, "add --decrypt");
    }
    assert_eq!(
        folder.succeeds(&format!("{convert} --decrypt")),
        folder.read("key.pem")
    );
    folder.fails(
        &format!("{convert} --decrypt --encrypt"),
        2,
        "cannot be used with",
    );

    let needless = folder.succeeds("tautochrone convert key.pem --password-file message");
    assert_eq!(needless, folder.read("key.pem"));
}

#[test]
fn a_file_is_not_replaced_by_less_than_it_holds() {
    let folder = folder();
    let pem = key().to_pkcs8_pem().to_string();
    let certificate = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
    for content in [
        pem.clone() + certificate,
        json!({"id": 1, "key": pem}).to_string(),
        key().to_jwk().replace('}', r#","kid":"a"}"#),
    ] {
        folder.write("file", &content);
        folder.fails(
            "tautochrone convert file --out ./file --force",
            2,
            "would lose",
        );
        assert_eq!(folder.read("file"), content.as_bytes());
        folder.succeeds("tautochrone convert file --out other --force");
        assert_eq!(folder.read("other"), pem.as_bytes());
    }
    folder.succeeds("tautochrone convert file --format jwk --out file --force");
}

#[test]
fn a_jwk_keeps_what_applies_of_its_parameters() {
    let folder = folder();
    let members = r#","kid":"a","alg":"ES384","use":"sig","key_ops":["sign","verify"]}"#;
    let jwk = key().to_jwk().replace('}', members);
    let run = |command| -> Value {
        let line = format!("tautochrone {command} - --format jwk");
        serde_json::from_slice(&folder.succeeds_on(&line, jwk.as_bytes())).unwrap()
    };
    let mut expected: Value = jwk.parse().unwrap();
    assert_eq!(run("convert"), expected);
    expected.as_object_mut().unwrap().remove("d");
    expected["key_ops"] = json!(["verify"]);
    assert_eq!(run("pubkey"), expected);
}
