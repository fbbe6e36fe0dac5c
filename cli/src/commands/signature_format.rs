//! The forms in which `sign` writes a signature, and `verify` reads one.

use super::text_encoding::TextEncoding;
use crate::files::Encoding;
use tautochrone::keys::{Curve, Signature};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum SignatureFormat {
    /// ASN.1, as OpenSSL has it
    Der,
    /// r then s at full width, as WebCrypto has it
    Raw,
    /// DER in hex; `verify` also takes raw
    Hex,
    /// DER in base64; `verify` also takes raw
    Base64,
    /// DER in unpadded base64url; `verify` also takes raw
    Base64url,
    /// Raw in hex
    RawHex,
    /// Raw in base64
    RawBase64,
    /// Raw in unpadded base64url, as JWS has it
    RawBase64url,
}

impl SignatureFormat {
    fn text(self) -> Option<TextEncoding> {
        match self {
            Self::Der | Self::Raw => None,
            Self::Hex | Self::RawHex => Some(TextEncoding::Hex),
            Self::Base64 | Self::RawBase64 => Some(TextEncoding::Base64),
            Self::Base64url | Self::RawBase64url => Some(TextEncoding::Base64Url),
        }
    }

    fn is_raw(self) -> bool {
        matches!(
            self,
            Self::Raw | Self::RawHex | Self::RawBase64 | Self::RawBase64url
        )
    }

    pub fn encoding(self) -> Encoding {
        self.text().map_or(Encoding::Binary, |_| Encoding::Text)
    }

    pub fn write(self, signature: &Signature) -> Vec<u8> {
        let bytes = if self.is_raw() {
            signature.as_raw().to_vec()
        } else {
            signature.to_der()
        };
        match self.text() {
            Some(text) => text.line(&bytes).to_vec(),
            None => bytes,
        }
    }

    /// Every way to read `file` in this format. Rarely, DER has the length of a raw signature.
    pub fn read(self, curve: Curve, file: &[u8]) -> Vec<Signature> {
        let bytes = match self.text() {
            Some(text) => text.decode_vartime(file).unwrap_or_default(),
            None => file.to_vec(),
        };
        let der = Signature::from_der(curve, &bytes)
            .ok()
            .filter(|_| !self.is_raw());
        let raw = Signature::from_raw(curve, &bytes)
            .ok()
            .filter(|_| self != Self::Der);
        der.into_iter().chain(raw).collect()
    }

    /// What [`read`](Self::read) takes, for a message.
    pub fn describe(self, curve: Curve) -> String {
        let raw = format!("{} raw bytes", 2 * curve.size());
        let content = match self {
            Self::Der => "strict DER".into(),
            _ if self.is_raw() => raw,
            _ => format!("strict DER or {raw}"),
        };
        match self.text() {
            None => content,
            Some(TextEncoding::Hex) => format!("{content}, as hex"),
            Some(_) => format!("{content}, as base64"),
        }
    }
}
