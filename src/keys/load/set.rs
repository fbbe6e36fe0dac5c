//! Reads every JWK of a set. Each key that it gives will be trusted, so unlike a key file, a set is
//! not searched for keys in other members or in wrappings.

use super::json::{self, Members};
use super::{jwk::Jwk, text};
use crate::keys::{Curve, Error, MAX_FILE_SIZE, PublicKey, Result};
use crate::ops::scrub::{Coding, scrubbed_on_any_curve};
use alloc::{string::String, vec::Vec};

/// A JWK's `kid`, its curve, and its public key or the reason that it may not verify signatures.
pub type Found = (Option<String>, Option<Curve>, Result<PublicKey>);

pub fn verifying_jwks(file: &[u8]) -> Result<Vec<Found>> {
    (file.len() <= MAX_FILE_SIZE).ok_or(Error::TooLarge)?;
    // No `d` is decoded, but its text passes through the stack.
    scrubbed_on_any_curve::<Coding, _>(|| {
        let text = text::decode(file);
        let text = text.trim();
        text.starts_with('{').ok_or(Error::NotKeySet)?;
        let Some((set, "")) = Members::first_in(text)? else {
            return Err(Error::Malformed("other text follows its JSON"));
        };
        if set.get("kty").is_some() {
            return Ok([found(&set)].into());
        }
        let keys = set.get("keys").and_then(|it| json::whole_list(it.get()));
        let objects = keys.ok_or(Error::NotKeySet)?.into_iter();
        let objects = objects.filter_map(|it| serde_json::from_str(it.get()).ok());
        Ok(objects.map(|members| found(&members)).collect())
    })
}

fn found(members: &Members<'_>) -> Found {
    let jwk = Jwk(members);
    let parameters = match members.get("d") {
        Some(_) => jwk.parameters().for_public_half(),
        None => jwk.parameters(),
    };
    let key = jwk.curve().and_then(|curve| {
        parameters.permit_verifying(curve, curve.default_hash())?;
        jwk.public_key()
    });
    (parameters.kid, jwk.curve().ok(), key)
}
