//! The tests of ACVP's KAS-ECC, its CDH component and KAS-ECC-SSC.

use super::Origin;
use crate::{
    terminal::excerpt,
    vectors::{
        case::{Bytes, Task},
        curve::NamedCurve,
        hash::MessageHash,
        read::{
            Result,
            agreement::{Agreement, Fault, Party},
            fields::{Fields, KeyNames},
            json::Object,
        },
    },
};

const COMPONENT_KEYS: [KeyNames; 2] = [
    ["privateIut", "publicIutX", "publicIutY"],
    ["privateServer", "publicServerX", "publicServerY"],
];
const STATIC_KEYS: [KeyNames; 2] = [
    ["staticPrivateIut", "staticPublicIutX", "staticPublicIutY"],
    [
        "staticPrivateServer",
        "staticPublicServerX",
        "staticPublicServerY",
    ],
];
const EPHEMERAL_KEYS: [KeyNames; 2] = [
    [
        "ephemeralPrivateIut",
        "ephemeralPublicIutX",
        "ephemeralPublicIutY",
    ],
    [
        "ephemeralPrivateServer",
        "ephemeralPublicServerX",
        "ephemeralPublicServerY",
    ],
];

pub fn primitive(test: &Object, origin: Origin) -> Result<Task> {
    task(test, origin, test.curve("curve")?, COMPONENT_KEYS, None)
}

pub fn scheme(test: &Object, origin: Origin) -> Result<Task> {
    let [curve, hash, digest] = if test.has("domainParameterGenerationMode") {
        ["domainParameterGenerationMode", "hashFunctionZ", "hashZ"]
    } else {
        ["curve", "hashAlg", "hashZIut"]
    };
    let curve = test.curve(curve)?;
    let keys = match test.text("scheme")? {
        "staticUnified" => STATIC_KEYS,
        "ephemeralUnified" => EPHEMERAL_KEYS,
        scheme => {
            return Ok(Task::unimplemented(&format!(
                "key agreement scheme {}",
                excerpt(scheme)
            )));
        }
    };
    if test.has("kdfConfiguration")
        || origin.gives(test, "kasMode") && test.text("kasMode")? != "noKdfNoKc"
    {
        return Ok(Task::unimplemented("key agreement with key derivation"));
    }
    let hashed = if (origin.gives(test, hash) || test.has(digest)) && test.text(hash)? != "none" {
        Some((test.hash(hash)?, test.bytes(digest)?))
    } else {
        None
    };
    task(test, origin, curve, keys, hashed)
}

fn task(
    test: &Object,
    origin: Origin,
    curve: NamedCurve,
    [iut, server]: [KeyNames; 2],
    hashed: Option<(MessageHash, Bytes)>,
) -> Result<Task> {
    let has_z = origin.gives(test, "z") || hashed.is_none();
    // A validity test cannot be answered without the IUT's secret.
    let has_secret = origin.gives(test, iut[0]) || test.text("testType") == Ok("VAL");
    let agreement = Agreement {
        curve,
        iut: Party::read(test, iut, curve, has_secret)?,
        server: Party::read(test, server, curve, origin.gives(test, server[0]))?,
        z: has_z.then(|| test.number("z", curve.size)).transpose()?,
        hashed,
    };
    let valid = !origin.gives(test, "testPassed") || test.flag("testPassed")?;
    let fault = ["testCaseDisposition", "reason"]
        .into_iter()
        .find_map(|name| Fault::named_in(test.text(name).ok()?));
    Ok(agreement.task(valid, fault))
}
