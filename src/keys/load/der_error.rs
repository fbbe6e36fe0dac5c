//! Turns the `der` crate's errors into ours.

use crate::keys::Error;
use pkcs8::der::{self, ErrorKind, Tag};

/// Tells BER from damage. Copies nothing from `error`, whose tags and lengths may really be bytes
/// of a secret.
pub fn malformed(error: der::Error) -> Error {
    // BER allows a length to be left open, or to take more bytes than it needs.
    let is_ber = match error.kind() {
        ErrorKind::IndefiniteLength => true,
        // On these two tags, the same error also means a value that is too long for its type.
        ErrorKind::Length { tag } => !matches!(tag, Tag::Integer | Tag::ObjectIdentifier),
        _ => false,
    };
    if is_ber {
        Error::Foreign("in BER, where only DER is read")
    } else {
        Error::Malformed("its DER structure is invalid")
    }
}
