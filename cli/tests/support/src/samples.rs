//! A file with one valid P-256 case in each published format.
//!
//! The values come from the library, so these test the readers and that each check can fail.
//! Whether the library is right is for the model's vectors to say.

use hash2curve::{ExpandMsg, ExpandMsgXmd, Expander, GroupDigest, MapToCurve};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tautochrone::{
    elliptic_curve::{
        array::Array, consts::U16, ff::PrimeField, ops::Reduce, point::AffineCoordinates,
    },
    p256::{NistP256, NonZeroScalar, ProjectivePoint, Scalar},
};

pub struct Sample {
    pub name: &'static str,
    pub text: String,
    /// The hex values in the text, none of which can change without making the case false.
    pub values: Vec<String>,
}

/// RFC 6979's nonce for the secret 7, the message "tick" and SHA-256, by the Python model.
const NONCE: &str = "a2785d077b2d7845e52dcb5d772c5697c04d0a18f2eb2183ff18ae5501c9ef59";
const DOMAIN: &str = "tautochrone tests";

fn coordinates(point: ProjectivePoint) -> [String; 2] {
    [point.to_affine().x(), point.to_affine().y()].map(hex::encode)
}

/// The secret, and its public key's x and y.
pub fn key(secret: u64) -> [String; 3] {
    let d = Scalar::from(secret);
    let [x, y] = coordinates(ProjectivePoint::GENERATOR * d);
    [hex::encode(d.to_repr()), x, y]
}

/// r and s for the secret 7 and a fixed nonce.
pub fn signature(digest: &[u8]) -> [String; 2] {
    let d = NonZeroScalar::new(7u64.into()).unwrap();
    let k = NonZeroScalar::try_from(&hex::decode(NONCE).unwrap()[..]).unwrap();
    let (signature, _) = ecdsa::hazmat::sign_prehashed(&d, &k, digest).unwrap();
    <[_; 2]>::from(signature.split_bytes()).map(hex::encode)
}

fn sample(name: &'static str, text: String) -> Sample {
    let words = text.split(|character: char| !character.is_ascii_hexdigit());
    let values: Vec<_> = words
        .filter(|word| word.len() >= 8)
        .map(String::from)
        .collect();
    assert!(values.len() >= 2, "{name} has too few values to edit");
    Sample { name, text, values }
}

fn json_sample(name: &'static str, value: Value) -> Sample {
    sample(name, format!("{value:#}\n"))
}

fn acvp(
    name: &'static str,
    [algorithm, mode]: [&str; 2],
    mut group: Value,
    mut test: Value,
) -> Sample {
    test["tcId"] = 41.into();
    group["tgId"] = 1.into();
    let judges_z = matches!(name, "KAS-ECC" | "KAS-ECC-SSC");
    group["testType"] = if judges_z { "VAL" } else { "AFT" }.into();
    group["tests"] = json!([test]);
    json_sample(
        name,
        json!({"vsId": 0, "algorithm": algorithm, "mode": mode, "testGroups": [group]}),
    )
}

fn signatures() -> Vec<Sample> {
    let [d, x, y] = key(7);
    let (message, digest) = (hex::encode("tick"), Sha256::digest("tick"));
    let [r, s] = signature(&digest);
    let digest = hex::encode(digest);
    let (public, signed) = (
        format!("Qx = {x}\nQy = {y}\n"),
        format!("R = {r}\nS = {s}\n"),
    );
    let signing = format!("d = {d}\n{public}k = {NONCE}\n{signed}");
    let head = "# CAVS 11.0\n# Curves selected: P-256\n\n[P-256,SHA-256]\n\n";
    let group = json!({"curve": "P-256", "hashAlg": "SHA2-256"});
    let keyed = json!({"curve": "P-256", "hashAlg": "SHA2-256", "d": d, "qx": x, "qy": y});
    let mut component = keyed.clone();
    component["componentTest"] = true.into();
    let test = |message: &str| json!({"message": message, "k": NONCE, "r": r, "s": s});
    let key_test = json!({"testPassed": true, "d": d, "qx": x, "qy": y});
    vec![
        sample(
            "KeyPair",
            format!("[P-256]\n\n[B.4.2 Testing Candidates]\nN = 1\n\nd = {d}\n{public}"),
        ),
        sample("PKV", format!("[P-256]\n\n{public}Result = P (0 )\n")),
        sample("SigGen", format!("{head}Msg = {message}\n{signing}")),
        sample(
            "SigGen.rsp",
            format!("# \"SigGen\"\n{head}Msg = {message}\n{public}{signed}"),
        ),
        sample(
            "SigGenComponent",
            format!("# \"SigGenComponent\"\n{head}Msg = {digest}\n{signing}"),
        ),
        sample(
            "SigVer",
            format!("{head}Msg = {message}\n{public}{signed}Result = P (0 )\n"),
        ),
        acvp(
            "keyGen",
            ["ECDSA", "keyGen"],
            group.clone(),
            json!({"d": d, "qx": x, "qy": y}),
        ),
        acvp("keyVer", ["ECDSA", "keyVer"], group.clone(), key_test),
        acvp("sigGen", ["ECDSA", "sigGen"], keyed.clone(), test(&message)),
        acvp(
            "component sigGen",
            ["ECDSA", "sigGen"],
            component,
            test(&digest),
        ),
        acvp("DetECDSA", ["DetECDSA", "sigGen"], keyed, test(&message)),
        acvp(
            "sigVer",
            ["ECDSA", "sigVer"],
            group,
            json!({"testPassed": true, "message": message, "d": d, "qx": x, "qy": y, "r": r, "s": s}),
        ),
        json_sample(
            "RFC 6979",
            json!([{"curve": "P-256", "d": d, "qx": x, "qy": y, "tests": [
                {"hash": "SHA-256", "message": "tick", "k": NONCE, "r": r, "s": s}
            ]}]),
        ),
    ]
}

fn agreements() -> Vec<Sample> {
    let ([a, ax, ay], [b, bx, by], [_, z, _]) = (key(7), key(11), key(77));
    let hashed = hex::encode(Sha256::digest(hex::decode(&z).unwrap()));
    let test = |[private, public]: [&str; 2], hash_name: Option<&str>| {
        let mut test = json!({"testPassed": true, "z": z});
        for (party, [d, x, y]) in [("Iut", [&a, &ax, &ay]), ("Server", [&b, &bx, &by])] {
            test[format!("{private}{party}")] = json!(d);
            test[format!("{public}{party}X")] = json!(x);
            test[format!("{public}{party}Y")] = json!(y);
        }
        if let Some(name) = hash_name {
            test[name] = json!(hashed);
        }
        test
    };
    vec![
        sample(
            "CDH",
            format!(
                "[P-256]\n\nCOUNT = 0\nQCAVSx = {bx}\nQCAVSy = {by}\n\
                 dIUT = {a}\nQIUTx = {ax}\nQIUTy = {ay}\nZIUT = {z}\n"
            ),
        ),
        sample(
            "KASValidity",
            format!(
                "[EC]\n[Curve selected:  P-256]\n[SHA(s) supported:  SHA256]\n\n[EC - SHA256]\n\n\
                 COUNT = 0\ndsCAVS = {b}\nQsCAVSx = {bx}\nQsCAVSy = {by}\n\
                 dsIUT = {a}\nQsIUTx = {ax}\nQsIUTy = {ay}\n\
                 Z = {z}\nCAVSHashZZ = {hashed}\nResult = P (0 - Correct)\n"
            ),
        ),
        acvp(
            "CDH-Component",
            ["KAS-ECC", "CDH-Component"],
            json!({"curve": "P-256"}),
            test(["private", "public"], None),
        ),
        acvp(
            "KAS-ECC",
            ["KAS-ECC", ""],
            json!({"curve": "P-256", "scheme": "staticUnified", "kasMode": "noKdfNoKc", "hashAlg": "SHA2-256"}),
            test(["staticPrivate", "staticPublic"], Some("hashZIut")),
        ),
        acvp(
            "KAS-ECC-SSC",
            ["KAS-ECC-SSC", ""],
            json!({
                "domainParameterGenerationMode": "P-256", "scheme": "ephemeralUnified",
                "kasMode": "noKdfNoKc", "hashFunctionZ": "none"
            }),
            test(["ephemeralPrivate", "ephemeralPublic"], None),
        ),
    ]
}

fn expanded(length: u16) -> Vec<u8> {
    let (mut bytes, domain) = (vec![0; length.into()], [DOMAIN.as_bytes()]);
    let expand = <ExpandMsgXmd<Sha256> as ExpandMsg<U16>>::expand_message;
    let mut expander = expand(&[b"tick"], &domain, length.try_into().unwrap()).unwrap();
    expander.fill_bytes(&mut bytes).unwrap();
    bytes
}

fn suite(name: &'static str, point: ProjectivePoint, images: &[&str]) -> Sample {
    let point_json = |point| {
        let [x, y] = coordinates(point);
        json!({"x": format!("0x{x}"), "y": format!("0x{y}")})
    };
    let mut vector = json!({"msg": "tick", "P": point_json(point)});
    let mut elements = Vec::new();
    for (image, chunk) in images
        .iter()
        .zip(expanded(48 * images.len() as u16).chunks(48))
    {
        let wide: Array<u8, <NistP256 as MapToCurve>::Length> = chunk.try_into().unwrap();
        let u = <NistP256 as MapToCurve>::FieldElement::reduce(&wide);
        elements.push(format!("0x{}", hex::encode(u.to_repr())));
        vector[*image] = point_json(NistP256::map_to_curve(u));
    }
    vector["u"] = elements.into();
    json_sample(
        name,
        json!({"L": "0x30", "Z": "0x0", "ciphersuite": name, "dst": DOMAIN, "vectors": [vector]}),
    )
}

fn hashing() -> Vec<Sample> {
    let (message, domain) = ([&b"tick"[..]], [DOMAIN.as_bytes()]);
    let domain_prime = format!("{}11", hex::encode(DOMAIN));
    let message_prime = format!(
        "{}{}002000{domain_prime}",
        "00".repeat(64),
        hex::encode("tick")
    );
    vec![
        suite(
            "P256_XMD:SHA-256_SSWU_RO_",
            NistP256::hash_from_bytes(&message, &domain).unwrap(),
            &["Q0", "Q1"],
        ),
        suite(
            "P256_XMD:SHA-256_SSWU_NU_",
            NistP256::encode_from_bytes(&message, &domain).unwrap(),
            &["Q"],
        ),
        json_sample(
            "expand_message",
            json!({"DST": DOMAIN, "hash": "SHA256", "name": "expand_message_xmd", "tests": [{
                "DST_prime": domain_prime, "len_in_bytes": "0x20", "msg": "tick",
                "msg_prime": message_prime, "uniform_bytes": hex::encode(expanded(32))
            }]}),
        ),
    ]
}

pub fn all() -> &'static [Sample] {
    static ALL: std::sync::LazyLock<Vec<Sample>> = std::sync::LazyLock::new(|| {
        [signatures(), agreements(), hashing()]
            .into_iter()
            .flatten()
            .collect()
    });
    &ALL
}

pub fn text(name: &str) -> &'static str {
    &all()
        .iter()
        .find(|sample| sample.name == name)
        .unwrap()
        .text
}

impl Sample {
    /// The text with each occurrence of each value replaced in turn.
    pub fn edits(&self, edit: fn(&str) -> String) -> impl Iterator<Item = String> {
        self.values.iter().flat_map(move |value| {
            self.text.match_indices(value.as_str()).map(move |(at, _)| {
                format!(
                    "{}{}{}",
                    &self.text[..at],
                    edit(value),
                    &self.text[at + value.len()..]
                )
            })
        })
    }
}
