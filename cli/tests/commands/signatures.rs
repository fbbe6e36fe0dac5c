//! `sign` and `verify`.

use crate::{folder, key};

const VERIFY: &str = "tautochrone verify --key public.pem --signature";

#[test]
fn a_message_of_any_length_is_read_to_its_end() {
    let folder = folder();
    // Through a pipe, the longer one takes enough reads to use each buffer again.
    for length in [0, (1 << 20) + 1] {
        let message: Vec<u8> = (0..=250).cycle().take(length).collect();
        folder.write("long", &message);
        let expected = key().sign(&message).to_der();
        assert_eq!(
            folder.succeeds("tautochrone sign --key key.pem long"),
            expected
        );
        assert_eq!(
            folder.succeeds_on("tautochrone sign --key key.pem -", &message),
            expected
        );
    }
}

#[test]
fn either_form_verifies_unless_one_is_named() {
    let folder = folder();
    folder.succeeds("tautochrone sign --key key.pem --format raw --out raw.sig message");
    assert_eq!(folder.read("raw.sig"), key().sign(b"message").as_raw());
    for arguments in [
        "good.sig",
        "raw.sig",
        "good.sig --format der",
        "raw.sig --format raw",
    ] {
        let printed = folder.succeeds(&format!("{VERIFY} {arguments} message"));
        assert_eq!(printed, b"verified: P-384 with SHA-384\n");
    }
    folder.fails(
        &format!("{VERIFY} raw.sig --format der message"),
        1,
        "strict DER",
    );
    folder.fails(
        &format!("{VERIFY} good.sig --format raw message"),
        1,
        "96 raw bytes",
    );
}

#[test]
fn a_failure_names_the_hash() {
    let folder = folder();
    folder.succeeds("tautochrone sign --key key.pem --hash sha256 --out other.sig message");
    folder.succeeds(&format!("{VERIFY} other.sig --hash SHA-256 message"));
    let advice = "with SHA-384, the default on P-384; if OpenSSL made it, try --hash sha256";
    folder.fails(&format!("{VERIFY} other.sig message"), 1, advice);
    folder.fails(
        &format!("{VERIFY} other.sig --hash sha512 message"),
        1,
        "with SHA-512\n",
    );
}

#[test]
fn status_one_is_only_for_the_signature() {
    let folder = folder();
    folder.fails(&format!("{VERIFY} good.sig key.pem"), 1, "does not verify");
    let good = folder.read("good.sig");
    for content in [vec![], [&good[..], b"\n"].concat(), good.repeat(50)] {
        folder.write("bad.sig", content);
        folder.fails(
            &format!("{VERIFY} bad.sig message"),
            1,
            "not a P-384 signature",
        );
    }
    folder.fails(
        &format!("{VERIFY} bad.sig missing"),
        2,
        "cannot read missing",
    );
    folder.fails(&format!("{VERIFY} good.sig ."), 2, "cannot read .");
    folder.fails(
        &format!("{VERIFY} missing message"),
        2,
        "cannot read missing",
    );
    let no_key = "tautochrone verify --key message --signature good.sig message";
    folder.fails(no_key, 2, "message: the file is not a key");
}

#[test]
fn a_signature_is_text_only_when_that_is_asked_for() {
    use base64ct::{Base64, Base64UrlUnpadded, Encoding};
    let (folder, signature) = (folder(), key().sign(b"message"));
    let (der, raw) = (signature.to_der(), signature.as_raw());
    for (format, looks, expected) in [
        ("hex", "hex", hex::encode(&der)),
        ("base64", "base64", Base64::encode_string(&der)),
        (
            "base64url",
            "base64",
            Base64UrlUnpadded::encode_string(&der),
        ),
        ("raw-hex", "hex", hex::encode(raw)),
        ("raw-base64", "base64", Base64::encode_string(raw)),
        (
            "raw-base64url",
            "base64",
            Base64UrlUnpadded::encode_string(raw),
        ),
    ] {
        let sign = format!("tautochrone sign --key key.pem --format {format} message");
        assert_eq!(folder.succeeds(&sign), format!("{expected}\n").as_bytes());

        let (first, second) = expected.split_at(76);
        folder.write("text", format!("\u{feff}{first}\r\n{second}\r\n"));
        for format in [format, looks] {
            folder.succeeds(&format!("{VERIFY} text --format {format} message"));
            folder.fails(
                &format!("{VERIFY} text --format {format} key.pem"),
                1,
                "does not verify",
            );
        }
        let advice = format!("it looks like {looks}; give --format {looks}");
        folder.fails(&format!("{VERIFY} text message"), 1, &advice);
    }
    folder.write("text", hex::encode(der) + "00");
    folder.fails(
        &format!("{VERIFY} text --format hex message"),
        1,
        "strict DER",
    );
}
