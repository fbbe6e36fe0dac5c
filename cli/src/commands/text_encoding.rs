//! Bare secrets, points and signatures as a line of text.

use base64ct::{Base64, Base64Unpadded, Base64UrlUnpadded, Encoding};
use tautochrone::keys::Zeroizing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextEncoding {
    Hex,
    Base64,
    Base64Url,
}

impl TextEncoding {
    /// Takes constant time, and leaves no copy of a secret.
    pub fn line(self, bytes: &[u8]) -> Zeroizing<Vec<u8>> {
        line(&Zeroizing::new(match self {
            Self::Hex => base16ct::lower::encode_string(bytes),
            Self::Base64 => Base64::encode_string(bytes),
            Self::Base64Url => Base64UrlUnpadded::encode_string(bytes),
        }))
    }

    /// Reads a signature's text, however it was saved. Base64 may be in either alphabet.
    ///
    /// Stricter than the key loader's decoders, which mend an odd number of hex digits.
    pub fn decode_vartime(self, file: &[u8]) -> Option<Vec<u8>> {
        let digits: String = encoding_rs::UTF_8
            .decode(file)
            .0
            .split_whitespace()
            .collect();
        let unpadded = digits.trim_end_matches('=');
        match self {
            Self::Hex => hex::decode(digits.trim_start_matches("0x").replace(':', "")).ok(),
            Self::Base64 | Self::Base64Url => Base64Unpadded::decode_vec(unpadded)
                .or_else(|_| Base64UrlUnpadded::decode_vec(unpadded))
                .ok(),
        }
    }
}

/// Adds a line end. Allocates once, so that it leaves no copy of a secret.
pub fn line(text: &str) -> Zeroizing<Vec<u8>> {
    [text.as_bytes(), b"\n"].concat().into()
}
