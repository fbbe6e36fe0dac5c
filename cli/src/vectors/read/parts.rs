//! Finds the vectors in a JSON text, however they are listed, wrapped or joined end to end.

use super::{
    Contents, ReadError, Result,
    acvp::{Role, Set},
    json::{self, Object},
    own, resemblance, rfc6979, rfc9380,
};
use crate::vectors::case::Case;
use serde_json::{Deserializer, Value};

const UNKNOWN_FORMAT: ReadError = ReadError::Foreign("not a vector file in a known format");

/// What would be a file of its own, if it were not wrapped or joined to others.
enum Part {
    Acvp(Value),
    Other(Value, Reader),
}

type Reader = fn(&Object) -> Result<Vec<Case>>;

pub fn read(text: &str) -> Result<Contents> {
    let mut parts = Vec::new();
    for value in Deserializer::from_str(text).into_iter() {
        match value {
            Ok(value) => search(value, false, &mut parts)?,
            Err(_) if parts.is_empty() && !resemblance::json(text) => return Err(UNKNOWN_FORMAT),
            Err(error) => return Err(ReadError::Damaged(format!("broken JSON: {error}"))),
        }
    }
    // A repeated member may be what hides the vectors.
    if !parts.is_empty() || resemblance::json(text) {
        json::refuse_repeated_members(text)?;
    }
    if parts.is_empty() {
        return Err(UNKNOWN_FORMAT);
    }

    let (mut file, several) = (Contents::default(), parts.len() > 1);
    for (number, part) in (1..).zip(parts) {
        let (Part::Acvp(value) | Part::Other(value, _)) = &part;
        let place = match value["vsId"].as_u64() {
            _ if !several => String::new(),
            Some(id) => format!("part {number} (vsId {id})"),
            None => format!("part {number}"),
        };
        let cases = match part {
            Part::Other(value, read) => read(&Object::root(&value)),
            Part::Acvp(value) => Set::new(value).and_then(|set| {
                let cases = (set.role == Role::Whole).then(|| set.cases());
                file.sets.push((place.clone(), set));
                cases.unwrap_or(Ok(Vec::new()))
            }),
        };
        let cases = cases.map_err(|error| error.within(&place))?;
        file.cases
            .extend(cases.into_iter().map(|case| case.within(&place)));
    }
    Ok(file)
}

/// `in_set` says that an enclosing object has a `vsId`. The parser limits the depth.
fn search(value: Value, in_set: bool, parts: &mut Vec<Part>) -> Result<()> {
    let has = |name| value.get(name).is_some();
    let in_set = in_set || has("vsId");
    if Set::recognises(&value) {
        parts.push(Part::Acvp(value));
    } else if has("tgId") && has("tests") || in_set && has("tcId") && !has("result") {
        let fault = "ACVP tests stand outside any set's `testGroups`";
        return Err(ReadError::Damaged(fault.into()));
    } else if let Some(read) = reader(&value) {
        parts.push(Part::Other(value, read));
    } else if has("testGroups") || has("tcId") || has("vsId") && Set::is_foreign(&value) {
        // Wycheproof's tests, the server's verdict on a test, or another algorithm's business.
    } else if let Value::Array(items) = value {
        for item in items {
            search(item, in_set, parts)?;
        }
    } else if let Value::Object(members) = value {
        for member in members.into_values() {
            search(member, in_set, parts)?;
        }
    }
    Ok(())
}

fn reader(value: &Value) -> Option<Reader> {
    let has = |name| value.get(name).is_some();
    let is_key = |key: &Value| {
        let has = |name| key.get(name).is_some();
        has("tests") && !has("tgId") && (has("qx") || has("curve") && has("d"))
    };
    if has("kind") && has("curve") && has("cases") || value["format"] == own::FORMAT {
        Some(own::read)
    } else if has("ciphersuite") && has("dst") || has("randomOracle") {
        Some(rfc9380::read_suite)
    } else if has("DST") && (has("tests") || value["name"] == "expand_message_xmd") {
        Some(rfc9380::read_expansions)
    } else if value.as_array().is_some_and(|keys| keys.iter().any(is_key)) {
        Some(rfc6979::read)
    } else if is_key(value) {
        Some(rfc6979::read_key)
    } else {
        None
    }
}
