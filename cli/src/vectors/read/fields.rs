//! Named values, as the text and the JSON formats both have them, and the claims that they make.

use super::{ReadError, Result};
use crate::{
    terminal::excerpt,
    vectors::{
        case::{Bytes, Claim, NonceHash, Signing, Verification},
        curve::NamedCurve,
        hash::MessageHash,
    },
};

/// The names of a secret and of its public key's x and y.
pub type KeyNames = [&'static str; 3];

pub trait Fields {
    fn text(&self, name: &str) -> Result<&str>;

    /// Where the field is, or should be.
    fn place(&self, name: &str) -> String;

    fn damage(&self, name: &str, fault: &str) -> ReadError {
        ReadError::Damaged(format!("{}: `{name}` {fault}", self.place(name)))
    }

    /// Interprets a field's text, which should be `what`.
    fn parsed<T>(&self, name: &str, what: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
        let text = self.text(name)?;
        parse(text).ok_or_else(|| self.damage(name, &format!("is not {what}: {}", excerpt(text))))
    }

    fn bytes(&self, name: &str) -> Result<Bytes> {
        self.parsed(name, "whole bytes of hex", |text| hex::decode(text).ok())
    }

    /// A hex number of any length, as `size` bytes, or more if it needs them.
    fn number(&self, name: &str, size: usize) -> Result<Bytes> {
        self.parsed(name, "a hex number", |text| number(text, size))
    }

    fn curve(&self, name: &str) -> Result<NamedCurve> {
        self.parsed(name, "a NIST curve", NamedCurve::from_name)
    }

    fn hash(&self, name: &str) -> Result<MessageHash> {
        self.parsed(name, "a known hash", MessageHash::from_name)
    }

    /// Two numbers, one after the other.
    fn pair(&self, [first, second]: [&str; 2], curve: NamedCurve) -> Result<Bytes> {
        Ok([
            self.number(first, curve.size)?,
            self.number(second, curve.size)?,
        ]
        .concat())
    }

    fn point(&self, coordinates: [&str; 2], curve: NamedCurve) -> Result<Bytes> {
        const UNCOMPRESSED: u8 = 4;
        Ok([vec![UNCOMPRESSED], self.pair(coordinates, curve)?].concat())
    }

    fn key_pair(&self, [d, x, y]: KeyNames, curve: NamedCurve) -> Result<Claim> {
        Ok(Claim::KeyPair {
            secret: self.number(d, curve.size)?,
            public: Some(self.point([x, y], curve)?),
        })
    }

    fn verification(
        &self,
        [x, y, r, s]: [&str; 4],
        curve: NamedCurve,
        digest: Bytes,
    ) -> Result<Claim> {
        Ok(Claim::Verification(Verification {
            public: self.point([x, y], curve)?,
            digest,
            signature: self.pair([r, s], curve)?,
            recovery_id: None,
        }))
    }

    /// The key pair matches, the nonce `k` gives the signature, and the signature verifies.
    fn signing(
        &self,
        [d, x, y, r, s]: [&'static str; 5],
        curve: NamedCurve,
        digest: Bytes,
        derived_with: Option<NonceHash>,
    ) -> Result<Vec<Claim>> {
        Ok(vec![
            self.key_pair([d, x, y], curve)?,
            Claim::Signing(Signing {
                secret: self.number(d, curve.size)?,
                nonce: self.number("k", curve.size)?,
                derived_with,
                digest: digest.clone(),
                signature: Some(self.pair([r, s], curve)?),
            }),
            self.verification([x, y, r, s], curve, digest)?,
        ])
    }
}

/// See [`Fields::number`].
pub fn number(text: &str, size: usize) -> Option<Bytes> {
    let digits = text.strip_prefix("0x").unwrap_or(text);
    if digits.is_empty() {
        return None;
    }
    let digits = digits.trim_start_matches('0');
    let width = digits.len().next_multiple_of(2).max(2 * size);
    hex::decode("0".repeat(width - digits.len()) + digits).ok()
}
