//! `keygen`, `pubkey`, `convert` and `derive`.

use crate::{folder, key, locked};
use tautochrone::keys::{Curve, PrivateKey};

#[test]
fn keygen_takes_any_name_of_a_curve() {
    let folder = folder();
    for (option, curve) in [
        ("", Curve::P256),
        ("--curve Prime256v1", Curve::P256),
        ("--curve p-384 --format JWK", Curve::P384),
        ("--curve SECP521R1 --format sec1-der", Curve::P521),
    ] {
        let file = folder.succeeds(&format!("tautochrone keygen {option}"));
        assert_eq!(PrivateKey::load(file).unwrap().curve(), curve);
    }
    folder.fails(
        "tautochrone keygen --curve secp256k1",
        2,
        "P-256, P-384 or P-521",
    );
}

#[test]
fn each_format_is_the_one_named() {
    let (folder, key, public) = (folder(), key(), key().public_key());
    let line = |text: &str| format!("{text}\n").into_bytes();
    for (arguments, expected) in [
        ("pubkey key.pem", public.to_pem().into()),
        ("pubkey key.pem --format der", public.to_der()),
        ("pubkey public.pem --format jwk", line(&public.to_jwk())),
        (
            "pubkey key.pem --format thumbprint",
            line(&public.thumbprint()),
        ),
        ("convert public.pem --format der", public.to_der()),
        ("convert key.pem", key.to_pkcs8_pem().as_bytes().into()),
        ("convert key.pem --format der", key.to_pkcs8_der().to_vec()),
        (
            "convert key.pem --format sec1",
            key.to_sec1_pem().as_bytes().into(),
        ),
        (
            "convert key.pem --format sec1-der",
            key.to_sec1_der().to_vec(),
        ),
        ("convert key.pem --format jwk", line(&key.to_jwk())),
    ] {
        assert_eq!(
            folder.succeeds(&format!("tautochrone {arguments}")),
            expected,
            "{arguments}"
        );
    }
}

#[test]
fn a_request_that_cannot_be_met_is_not_met_halfway() {
    let folder = folder();
    folder.write("empty", "\n");
    for (arguments, cause) in [
        (
            "convert public.pem --format sec1",
            "SEC1 is for private keys",
        ),
        ("convert public.pem --encrypt", "cannot have a password"),
        (
            "convert key.pem --format jwk --encrypt",
            "only --format pem or der",
        ),
        ("keygen --format sec1 --encrypt", "only --format pem or der"),
        ("keygen --encrypt", "give --new-password-file"),
        ("keygen --password-file empty", "the new password must have"),
        (
            "derive --key public.pem --peer key.pem",
            "public.pem: the file holds only a public key",
        ),
    ] {
        folder.fails(&format!("tautochrone {arguments} --out new"), 2, cause);
        assert!(!folder.path("new").exists());
    }
}

#[test]
fn a_password_is_the_first_line_of_its_file() {
    let (folder, plain) = (folder(), key().to_pkcs8_der());
    folder.write("locked", locked(" sésame "));

    let convert = "tautochrone convert locked --decrypt --format der --password-file -";
    let utf16 = "\u{feff} sésame \r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    for file in [
        " sésame ".into(),
        " sésame \nmore\n".into(),
        "\u{feff} sésame \r\n".into(),
        utf16.collect::<Vec<_>>(),
    ] {
        let output = folder.run(convert, &file);
        assert_eq!(output.stdout, *plain, "{output:?}");
    }
    folder.fails(
        "tautochrone pubkey locked --password-file message",
        2,
        "locked: wrong password",
    );
    folder.fails(
        "tautochrone pubkey locked",
        2,
        "needs a password; give --password-file",
    );
    folder.fails(
        "tautochrone pubkey locked --password sesame",
        2,
        "unexpected argument",
    );
}

#[test]
fn what_openssl_would_keep_of_a_password_file_is_named() {
    let folder = folder();
    for (line, cause) in [("sesame\r", "CRLF"), ("\u{feff}sesame", "byte-order mark")] {
        folder.write("locked", locked(line));
        folder.write("password", format!("{line}\n"));
        folder.fails(
            "tautochrone pubkey locked --password-file password",
            2,
            cause,
        );
    }
    let plain = folder.fails(
        "tautochrone pubkey locked --password-file message",
        2,
        "wrong",
    );
    assert!(!plain.contains("likely"), "{plain}");
}

#[test]
fn bare_keys_are_written_and_read() {
    let folder = folder();
    let secret = folder.succeeds("tautochrone convert key.pem --format hex");
    assert_eq!(secret, ("07".repeat(48) + "\n").as_bytes());
    for format in ["hex", "base64", "base64url"] {
        for (command, original) in [("convert", "key.pem"), ("pubkey", "public.pem")] {
            let write = format!("tautochrone {command} key.pem --format {format}");
            folder.write("bare", folder.succeeds(&write));
            folder.fails("tautochrone convert bare", 2, "give --curve");
            let read = folder.succeeds("tautochrone convert bare --curve p384");
            assert_eq!(read, folder.read(original));
        }
    }
    folder.succeeds("tautochrone verify --key bare --curve p384 --signature good.sig message");
    folder.fails(
        "tautochrone pubkey key.pem --curve p256",
        2,
        "curves differ",
    );

    let derive = "tautochrone derive --key key.pem --curve p384 --peer bare";
    assert_eq!(
        folder.succeeds(derive),
        folder.succeeds(&derive.replace("bare", "public.pem"))
    );
    folder.write(
        "bare",
        hex::encode(&key().public_key().to_sec1_bytes(true)[1..]),
    );
    folder.fails(derive, 2, "a whole point is needed");

    // RFC 8292's lengths, and a line end.
    let vapid = folder.succeeds("tautochrone keygen --format base64url");
    let public = folder.succeeds_on(
        "tautochrone pubkey - --curve p256 --format base64url",
        &vapid,
    );
    assert_eq!([vapid.len(), public.len()], [44, 88]);
}

#[test]
fn a_kid_picks_a_key_that_has_to_be_for_signatures() {
    let folder = folder();
    let other = PrivateKey::from_secret_bytes(Curve::P384, &[9; 48]).unwrap();
    let set = [
        (key(), r#""kid":"-a""#),
        (key(), r#""kid":"enc","use":"enc""#),
        (other.clone(), r#""kid":"b""#),
        (key(), r#""kid":"twice""#),
        (other.clone(), r#""kid":"twice""#),
    ]
    .map(|(key, members)| key.to_jwk().replace('}', &format!(",{members}}}")));
    folder.write("set", format!(r#"{{"keys":[{}]}}"#, set.join(",")));

    let verify = "tautochrone verify --key set --signature good.sig message";
    folder.succeeds(&format!("{verify} --kid -a"));
    folder.fails(verify, 2, "choose one with --kid");
    folder.fails(&format!("{verify} --kid b"), 1, "does not verify");
    folder.fails(&format!("{verify} --kid c"), 2, "no JWK has that `kid`");
    folder.fails(&format!("{verify} --kid twice"), 2, "two different keys");
    folder.fails(&format!("{verify} --kid enc"), 2, "`use`");

    let derive = "tautochrone derive --key set --peer set";
    folder.fails(
        &format!("{derive} --peer-kid b"),
        2,
        "choose one with --kid",
    );
    folder.fails(
        &format!("{derive} --kid b"),
        2,
        "choose one with --peer-kid",
    );

    let shared = key().diffie_hellman(&other.public_key()).unwrap();
    let printed = folder.succeeds("tautochrone derive --key set --kid enc --peer set --peer-kid b");
    assert_eq!(
        printed.trim_ascii(),
        hex::encode(shared.raw_secret_bytes()).as_bytes()
    );
}

#[test]
fn derive_prints_lower_case_hex() {
    let folder = folder();
    let shared = key().diffie_hellman(&key().public_key()).unwrap();
    let printed = folder.succeeds("tautochrone derive --key key.pem --peer public.pem");
    assert_eq!(
        printed,
        (hex::encode(shared.raw_secret_bytes()) + "\n").as_bytes()
    );

    folder.succeeds("tautochrone keygen --curve p256 --out other");
    let mismatch = "other: the curves differ: expected P-384, found P-256";
    folder.fails("tautochrone derive --key key.pem --peer other", 2, mismatch);
}
