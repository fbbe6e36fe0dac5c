//! JSON Web Keys: RFC 7517, and section 6.2 of RFC 7518.

use super::json::{self, Members};
use super::text::{Bytes, decode_base64};
use super::{candidate::Candidate, foreign, item::Item};
use crate::keys::{Curve, Error, JwkParameters, PublicKey, Result};
use alloc::{string::String, vec};
use serde_core::de::DeserializeOwned;
use zeroize::Zeroizing;

pub struct Jwk<'a>(pub &'a Members<'a>);

impl Jwk<'_> {
    pub fn item(&self) -> Item<'static> {
        match self.bytes("d").transpose() {
            Some(secret) => Item::Private(secret.and_then(|secret| self.private_key(&secret))),
            None => Item::Public(self.public_key()),
        }
    }

    pub fn curve(&self) -> Result<Curve> {
        let (key_type, curve) = (self.text("kty")?, self.text("crv")?);
        let curve_name = curve.as_ref().and_then(|name| foreign::known_name(name));
        match key_type.unwrap_or_default().as_str() {
            // Azure adds the suffix for a key that is kept in hardware.
            "EC" | "EC-HSM" => {
                (curve.ok_or(Error::NoCurve)?.parse()).map_err(|_| Error::OtherCurve(curve_name))
            }
            "OKP" | "OKP-HSM" => Err(Error::OtherAlgorithm(curve_name)),
            "oct" | "oct-HSM" => Err(Error::OtherAlgorithm(Some("a symmetric one"))),
            "RSA" | "RSA-HSM" => Err(Error::OtherAlgorithm(Some("RSA"))),
            _ => Err(Error::OtherAlgorithm(Some("an unknown JWK `kty`"))),
        }
    }

    /// A member of the wrong JSON type is left out, and named in `unreadable`.
    pub fn parameters(&self) -> JwkParameters {
        let mut unreadable = None;
        JwkParameters {
            kid: self.parameter("kid", &mut unreadable),
            alg: self.parameter("alg", &mut unreadable),
            key_use: self.parameter("use", &mut unreadable),
            key_ops: self.parameter("key_ops", &mut unreadable),
            unreadable,
        }
    }

    /// Whether it has members besides those of the key and its parameters.
    pub fn has_other_members(&self) -> bool {
        const KNOWN: [&str; 9] = ["kty", "crv", "x", "y", "d", "kid", "alg", "use", "key_ops"];
        (self.0.0.iter()).any(|(name, _)| !KNOWN.contains(&name.as_str()))
    }

    fn private_key(&self, secret: &[u8]) -> Result<Candidate> {
        let curve = self.curve()?;
        Candidate::new(curve, secret)?.matching(self.point(curve)?)
    }

    /// Reads `x` and `y`, and ignores `d`.
    pub fn public_key(&self) -> Result<PublicKey> {
        self.point(self.curve()?)?
            .ok_or(Error::Malformed("the JWK has no `x` or `y`"))
    }

    /// Writers that treat a coordinate as a signed number drop its leading zeros, or add one.
    fn point(&self, curve: Curve) -> Result<Option<PublicKey>> {
        let (x, y) = match (self.bytes("x")?, self.bytes("y")?) {
            (None, None) => return Ok(None),
            (Some(x), Some(y)) => (x, y),
            _ => return Err(Error::Malformed("the JWK has only one of `x` and `y`")),
        };
        let mut point = vec![4];
        for coordinate in [x, y] {
            let too_long = Error::Malformed("the JWK's `x` or `y` is too long for its curve");
            let digits = curve.without_sign_byte(&coordinate).ok_or(too_long)?;
            point.resize(point.len() + curve.size() - digits.len(), 0);
            point.extend(digits);
        }
        PublicKey::from_sec1_bytes(curve, &point).map(Some)
    }

    fn parameter<T: DeserializeOwned>(
        &self,
        name: &'static str,
        unreadable: &mut Option<&'static str>,
    ) -> Option<T> {
        let value = serde_json::from_str(self.0.get(name)?.get());
        value.inspect_err(|_| *unreadable = Some(name)).ok()
    }

    fn text(&self, name: &str) -> Result<Option<Zeroizing<String>>> {
        let not_text = Error::Malformed("the JWK's `kty`, `crv`, `x`, `y` or `d` is not a string");
        let value = self.0.get(name);
        value.map(|it| json::string(it).ok_or(not_text)).transpose()
    }

    fn bytes(&self, name: &str) -> Result<Option<Bytes>> {
        let not_base64 = Error::Malformed("the JWK's `x`, `y` or `d` is not base64url");
        let text = self.text(name)?;
        text.map(|it| decode_base64(&it).ok_or(not_base64))
            .transpose()
    }
}
