//! Real files that must be refused, with advice that works.

use crate::{CURVES, Folder, folder, oid_name};
use tautochrone::keys::{Error, Key, PublicKey};

impl Folder {
    #[track_caller]
    fn refuses_made(&self, cause: &str) -> String {
        self.fails("tautochrone pubkey made --password-file password", 2, cause)
    }
}

/// The command that a message quotes.
fn advice(message: &str) -> &str {
    message.split('`').nth(1).unwrap()
}

#[test]
fn other_algorithms_and_curves() {
    let folder = folder("P-256");
    for algorithm in ["RSA", "Ed25519", "Ed448", "X25519", "X448"] {
        folder.make("made", &format!("genpkey -algorithm {algorithm}"));
        folder.refuses_made(&format!("algorithm is {algorithm},"));
    }
    folder.make("rsa", "genrsa");
    for form in [
        "pkey -traditional",
        "pkey -outform DER",
        "pkey -pubout",
        "rsa -RSAPublicKey_out",
        "rsa -RSAPublicKey_out -outform DER",
    ] {
        folder.make("made", &format!("{form} -in rsa"));
        folder.refuses_made("algorithm is RSA");
    }
    for curve in [
        "P-192",
        "P-224",
        "secp256k1",
        "sect283k1",
        "sect409k1",
        "sect571k1",
        "brainpoolP256r1",
        "brainpoolP384r1",
        "brainpoolP512r1",
        "SM2",
    ] {
        folder.make("made", &format!("ecparam -genkey -name {curve}"));
        folder.refuses_made(&format!("curve is {curve},"));
        folder.make(
            "made",
            &format!("ecparam -genkey -name {curve} -param_enc explicit"),
        );
        folder.refuses_made("explicit curve parameters are not");
    }
}

#[test]
fn any_changed_byte_of_explicit_parameters() {
    for curve in CURVES {
        let folder = folder(curve);
        let explicit = "-param_enc explicit -outform DER";
        let parameters = folder.succeeds(&format!("openssl ecparam -name {curve} {explicit}"));
        let file = folder.succeeds(&format!("openssl ec -in key.pem -pubout {explicit}"));
        let start = file
            .windows(parameters.len())
            .position(|it| it == parameters)
            .unwrap();
        let mut fields = Vec::new();
        for at in start..start + parameters.len() {
            let mut changed = file.clone();
            changed[at] ^= 1;
            if let Error::ExplicitParameters(field) = Key::load(changed).unwrap_err() {
                fields.push(field);
            }
        }
        fields.dedup();
        let expected = "version, field type, prime, coefficient a, coefficient b, \
                        seed, generator, order, cofactor";
        assert_eq!(fields.join(", "), expected);
    }
}

#[test]
fn keys_that_contradict_themselves_or_name_no_curve() {
    for curve in CURVES {
        let folder = folder(curve);
        let point = PublicKey::load(folder.read("public.pem"))
            .unwrap()
            .to_sec1_bytes(false);
        let name = format!("curve=EXPLICIT:0,OID:{}", oid_name(curve));
        let public = format!("public=EXPLICIT:1,FORMAT:HEX,BITSTR:{}", hex::encode(point));
        folder.make_sec1("1234", &format!("{name}\n{public}"));
        folder.refuses_made("does not match");
        folder.make_sec1("1234", "");
        folder.refuses_made("names no curve");

        let second = folder.succeeds(&format!("openssl ecparam -genkey -name {curve}"));
        folder.write("made", [folder.read("key.pem"), second].concat());
        folder.refuses_made("two different private keys");
        folder.write("made", &folder.read("key.pem")[..100]);
        folder.refuses_made("truncated");
        folder.make("made", "ec -in key.pem -conv_form hybrid");
        folder.refuses_made("not a compressed or uncompressed point");
        for encoding in ["PEM", "DER"] {
            folder.make(
                "made",
                &format!("req -new -key key.pem -subj /CN=test -outform {encoding}"),
            );
            folder.refuses_made("a certificate request");
        }
    }
}

#[test]
fn passwords() {
    for folder in CURVES.map(folder) {
        folder.make("made", "pkcs8 -topk8 -in key.pem -passout pass:another");
        folder.refuses_made("wrong password");
        folder.fails("tautochrone pubkey made", 2, "needs a password");
    }
    // Raising the count afterwards spares OpenSSL the work.
    let folder = folder("P-256");
    let der =
        folder.succeeds("openssl pkcs8 -topk8 -in key.pem -passout pass:x -scrypt -outform DER");
    let costly = hex::encode(der).replace("02024000020108020101", "02024000020108020111");
    folder.write("made", hex::decode(costly).unwrap());
    folder.refuses_made("cost is over the limit");
}

#[test]
fn openssl_converts_what_is_not_read() {
    for folder in CURVES.map(folder) {
        folder.write("same", folder.read("password"));
        folder.make("certificate", "req -x509 -key key.pem -subj /CN=test");
        for (command, cause) in [
            ("ec -aes256 -in key.pem", "Proc-Type"),
            ("pkcs8 -topk8 -v1 PBE-SHA1-3DES -in key.pem", "unsupported"),
            ("pkcs8 -topk8 -v2 camellia256 -in key.pem", "unsupported"),
            ("pkcs12 -export -inkey key.pem -in certificate", "PKCS#12"),
            ("ec -des -in key.pem", "Proc-Type"),
            (
                "pkcs8 -topk8 -v1 PBE-MD5-DES -in key.pem -outform DER",
                "unsupported",
            ),
            (
                "pkcs12 -export -legacy -inkey key.pem -in certificate",
                "PKCS#12",
            ),
        ] {
            let providers = "-provider default -provider legacy";
            folder.make(
                "made",
                &format!("{command} {providers} -passout file:password"),
            );
            let convert = advice(&folder.refuses_made(cause)).replace("FILE", "made");
            folder.succeeds(&format!(
                "{convert} -passin file:password -passout file:same"
            ));
            folder.holds_the_key(&folder.read("NEW"), command);
        }
    }
}

#[test]
fn openssl_converts_a_key_with_a_long_salt() {
    let folder = folder("P-256");
    let (salt, iv) = ("5a".repeat(64), "01".repeat(16));
    let derive =
        format!("-kdfopt digest:SHA1 -kdfopt pass:word -kdfopt hexsalt:{salt} -kdfopt iter:9");
    let key =
        hex::encode(folder.succeeds(&format!("openssl kdf -binary -keylen 16 {derive} PBKDF2")));
    folder.make("plain", "pkcs8 -topk8 -nocrypt -in key.pem -outform DER");
    let encrypt = format!("openssl enc -aes-128-cbc -K {key} -iv {iv} -in plain");
    let ciphertext = hex::encode(folder.succeeds(&encrypt));
    let fields = format!(
        "asn1=SEQUENCE:file\n[file]\na=SEQUENCE:scheme\nb=FORMAT:HEX,OCT:{ciphertext}\n\
         [scheme]\na=OID:PBES2\nb=SEQUENCE:both\n[both]\na=SEQUENCE:kdf\nb=SEQUENCE:cipher\n\
         [kdf]\na=OID:PBKDF2\nb=SEQUENCE:cost\n[cost]\na=FORMAT:HEX,OCT:{salt}\nb=INT:9\n\
         [cipher]\na=OID:aes-128-cbc\nb=FORMAT:HEX,OCT:{iv}\n"
    );
    folder.write("fields", fields);
    folder.make("made", "asn1parse -genconf fields");
    let convert = advice(&folder.refuses_made("salt is over the limit")).replace("FILE", "made");
    folder.succeeds(&format!(
        "{convert} -passin pass:word -passout file:password"
    ));
    folder.holds_the_key(&folder.read("NEW"), "a long salt");
}

#[test]
fn ssh_keygen_converts_its_own_keys() {
    for curve in CURVES {
        let folder = folder(curve);
        let without_passphrase = |line: &str| {
            let output = folder.command(line).args(["-N", ""]).output().unwrap();
            assert!(output.status.success(), "{line}: {output:?}");
        };
        without_passphrase(&format!("ssh-keygen -t ecdsa -b {} -f made", &curve[2..]));
        let message = folder.fails("tautochrone pubkey made.pub", 2, "OpenSSH public key");
        let public = folder.succeeds(&advice(&message).replace("FILE > NEW", "made.pub"));
        without_passphrase(
            &advice(&folder.refuses_made("OpenSSH private key")).replace("COPY", "made"),
        );
        assert_eq!(
            folder.succeeds("tautochrone pubkey made"),
            folder.succeeds_on("tautochrone pubkey -", &public)
        );
    }
}
