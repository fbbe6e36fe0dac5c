//! Exchanges keys, signatures and secrets with OpenSSL 3 and Node. `.ci/native` runs these.

mod exchange;
mod forms;
mod refusals;
#[cfg(target_os = "linux")]
mod terminal;
mod webcrypto;

use cli_test_support::Program;
use std::ops::Deref;
use test_support::saving;

const PROGRAM: Program = Program(env!("CARGO_BIN_EXE_tautochrone"));
const CURVES: [&str; 3] = ["P-256", "P-384", "P-521"];
const HASHES: [&str; 3] = ["sha256", "sha384", "sha512"];

/// Holds a fresh `key.pem` from OpenSSL, its `public.pem`, a `password` and a `message`.
fn folder(curve: &str) -> Folder {
    let folder = Folder(cli_test_support::Folder::new(PROGRAM));
    folder.succeeds(&format!(
        "openssl genpkey -algorithm EC -pkeyopt group:{curve} -out key.pem"
    ));
    folder.succeeds("openssl pkey -in key.pem -pubout -out public.pem");
    folder.write("password", "open sésame\n");
    folder.write("message", "a message\r\n\0".repeat(20_000));
    folder
}

/// The shared folder, with methods for OpenSSL.
struct Folder(cli_test_support::Folder);

impl Deref for Folder {
    type Target = cli_test_support::Folder;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Folder {
    /// Has OpenSSL write `name`.
    #[track_caller]
    fn make(&self, name: &str, arguments: &str) {
        self.succeeds(&format!("openssl {arguments} -out {name}"));
    }

    /// Has OpenSSL encode a SEC1 key as `made`, from these fields in `asn1parse`'s notation.
    #[track_caller]
    fn make_sec1(&self, secret: &str, more_fields: &str) {
        let start = "asn1=SEQUENCE:key\n[key]\nversion=INT:1\nsecret=FORMAT:HEX,OCT";
        self.write("fields", format!("{start}:{secret}\n{more_fields}\n"));
        self.make("made", "asn1parse -genconf fields");
    }

    /// Asserts that the tool reads `file` as the key in `key.pem`.
    #[track_caller]
    fn holds_the_key(&self, file: &[u8], what: &str) {
        let output = self.run(
            "tautochrone convert - --decrypt --password-file password",
            file,
        );
        assert!(output.stdout == self.read("key.pem"), "{what}: {output:?}");
    }

    /// Asserts that the tool reads `file` as the key in `public.pem`, and no more.
    #[track_caller]
    fn holds_the_public_key(&self, file: &[u8], what: &str) {
        let output = self.run("tautochrone convert -", file);
        assert!(
            output.stdout == self.read("public.pem"),
            "{what}: {output:?}"
        );
    }
}

/// The curve's name among OpenSSL's OIDs.
fn oid_name(curve: &str) -> String {
    match curve {
        "P-256" => "prime256v1".into(),
        _ => format!("secp{}r1", &curve[2..]),
    }
}
