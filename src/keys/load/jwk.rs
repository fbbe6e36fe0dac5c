//! JSON Web Keys and key sets: RFC 7517, and section 6.2 of RFC 7518.

use super::candidate::Candidate;
use super::search::{Item, Search};
use super::{decode_base64, foreign};
use crate::keys::{Curve, Error, PublicKey, Result};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use base64ct::Base64UrlUnpadded;
use serde_json::{Deserializer, value::RawValue};
use zeroize::Zeroizing;

/// Values borrow from the file's text, so that parsing copies no secret. Of two members with one
/// name the last counts, as RFC 7517 allows.
type Members<'a> = BTreeMap<String, &'a RawValue>;

/// Whether the text has the name that every JWK has.
pub fn recognises(text: &str) -> bool {
    text.split('"').any(|piece| piece == "kty")
}

/// Reads each object in the text, and passes over whatever is between them.
pub fn read(mut text: &str, search: &mut Search) -> Result<()> {
    while let Some(start) = text.find('{') {
        let mut objects = Deserializer::from_str(&text[start..]).into_iter();
        let object: Members<'_> = objects.next().ok_or(Error::Truncated)?.map_err(broken)?;
        text = &text[start + objects.byte_offset()..];
        match object.get("keys") {
            Some(set) if !object.contains_key("kty") => {
                search.add(Item::Other(Error::NoKey("an empty JWK set")));
                for key in serde_json::from_str::<Vec<&RawValue>>(set.get()).map_err(broken)? {
                    search.add(Jwk(serde_json::from_str(key.get()).map_err(broken)?).item());
                }
            }
            _ => search.add(Jwk(object).item()),
        }
    }
    Ok(())
}

/// Keeps nothing of the library's error, which can quote a value.
fn broken(error: serde_json::Error) -> Error {
    if error.is_eof() {
        Error::Truncated
    } else {
        Error::Malformed("its JSON is invalid")
    }
}

struct Jwk<'a>(Members<'a>);

impl Jwk<'_> {
    fn item(&self) -> Item {
        match self.bytes("d").transpose() {
            _ if !self.0.contains_key("kty") => {
                Item::Other(Error::NoKey("JSON without a JWK's `kty` member"))
            }
            Some(secret) => Item::Private(secret.and_then(|secret| self.private_key(&secret))),
            None => Item::Public(self.public_key()),
        }
    }

    fn private_key(&self, secret: &[u8]) -> Result<Candidate> {
        let curve = self.curve()?;
        Candidate::new(curve, secret)?.matching(self.point(curve)?)
    }

    fn public_key(&self) -> Result<PublicKey> {
        self.point(self.curve()?)?
            .ok_or(Error::Malformed("the JWK has no `x`, `y` or `d`"))
    }

    fn curve(&self) -> Result<Curve> {
        let (key_type, curve) = (self.text("kty")?, self.text("crv")?);
        let curve_name = curve.as_ref().and_then(|name| foreign::known_name(name));
        match key_type.unwrap_or_default().as_str() {
            "EC" => {
                (curve.ok_or(Error::NoCurve)?.parse()).map_err(|_| Error::OtherCurve(curve_name))
            }
            "OKP" => Err(Error::OtherAlgorithm(curve_name)),
            "oct" => Err(Error::OtherAlgorithm(Some("a symmetric one"))),
            "RSA" => Err(Error::OtherAlgorithm(Some("RSA"))),
            _ => Err(Error::OtherAlgorithm(Some("an unknown JWK `kty`"))),
        }
    }

    fn point(&self, curve: Curve) -> Result<Option<PublicKey>> {
        match (self.bytes("x")?, self.bytes("y")?) {
            (None, None) => Ok(None),
            (Some(x), Some(y)) if [x.len(), y.len()] == [curve.size(); 2] => {
                PublicKey::from_sec1_bytes(curve, &[&[4], &x[..], &y[..]].concat()).map(Some)
            }
            _ => Err(Error::Malformed(
                "the JWK's `x` and `y` are not both present at the curve's full width",
            )),
        }
    }

    /// A string member. `null` counts as absent.
    fn text(&self, name: &str) -> Result<Option<Zeroizing<String>>> {
        let json = self.0.get(name).map_or("null", |value| value.get());
        let text: Option<String> = serde_json::from_str(json).map_err(|_| {
            Error::Malformed("the JWK's `kty`, `crv`, `x`, `y` or `d` is not a string")
        })?;
        Ok(text.map(Zeroizing::new))
    }

    /// A base64url member, with or without padding.
    fn bytes(&self, name: &str) -> Result<Option<Zeroizing<Vec<u8>>>> {
        let decode = |text: Zeroizing<String>| {
            decode_base64::<Base64UrlUnpadded>(text.trim_end_matches('=')).ok_or(Error::Malformed(
                "the JWK's `x`, `y` or `d` is not base64url",
            ))
        };
        self.text(name)?.map(decode).transpose()
    }
}
