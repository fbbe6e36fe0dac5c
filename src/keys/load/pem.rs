//! Finds PEM blocks in text, however it is wrapped or indented.

use super::item::{Item, Sink};
use super::text::{self, Bytes, LINE_ENDS, starts_a_line};
use super::{asn1, foreign};
use crate::keys::{Error, Result};

pub const BEGIN: &str = "-----BEGIN";
const END: &str = "-----END";
const DASHES: &str = "-----";

pub fn recognises(text: &str) -> bool {
    split_at_marker(text, BEGIN).is_some()
}

/// Reports each block in `text`.
///
/// A marker in the middle of a line, as in `KEY="-----BEGIN`, opens a block only if no line starts
/// with a marker. Otherwise it is taken for prose, or for a key that was commented out.
pub fn read(text: &str, found: Sink<'_>) -> Result<()> {
    let takes_any_marker = !starts_a_line(text, BEGIN);
    let mut has_prose = !text.starts_with(BEGIN);
    let mut next = split_at_marker(text, BEGIN);
    while let Some((before, rest)) = next {
        next = split_at_marker(rest, BEGIN);
        let lead = before.rsplit(LINE_ENDS).next().unwrap_or_default().trim();
        // Joining files that have no last line end puts one marker straight after another.
        if takes_any_marker || lead.is_empty() || lead.ends_with(DASHES) {
            let block = next.map_or(rest, |(block, _)| block);
            let (label, rest) = split_at_marker(block, DASHES).ok_or(Error::Truncated)?;
            let (body, end) = split_at_marker(rest, END).unzip();
            let after = end.and_then(|end| split_at_marker(end, DASHES));
            has_prose |= after.is_some_and(|(_, after)| !after.trim().is_empty());
            found(item(label.trim(), body.ok_or(Error::Truncated)));
        }
    }
    if has_prose {
        found(Item::Extra);
    }
    Ok(())
}

/// `split_once` for a marker that starts with five dashes.
///
/// A substring search would skip ahead by amounts that depend on the secret, and base64url has
/// single dashes. This compares five bytes at once.
fn split_at_marker<'a>(text: &'a str, marker: &str) -> Option<(&'a str, &'a str)> {
    let mut window = 0u64;
    text.bytes().enumerate().find_map(|(last, byte)| {
        window = window >> 8 | u64::from(byte) << 32;
        let at = (window == u64::from_le_bytes(*b"-----\0\0\0")).then(|| last - 4)?;
        Some((&text[..at], text[at..].strip_prefix(marker)?))
    })
}

/// The label says what a block is for. Its content says which structure it is, as programs often
/// put PKCS#8 under SEC1's label and the reverse.
fn item(label: &str, body: Result<&str>) -> Item<'static> {
    let der = || decode_body(body?);
    let content = || asn1::item(&der()?);
    let other = |name| Item::Other(Error::NoKey(name));
    let refused = |cause| Item::Private(Err(cause));
    match label {
        "OPENSSH PRIVATE KEY" => {
            refused(der().map_or_else(|fault| fault, |it| foreign::openssh_private_key(&it)))
        }
        "ENCRYPTED COSIGN PRIVATE KEY" | "ENCRYPTED SIGSTORE PRIVATE KEY" => {
            refused(Error::Foreign("a private key in cosign's own format"))
        }
        "RSA PRIVATE KEY" => refused(Error::OtherAlgorithm(Some("RSA"))),
        "DSA PRIVATE KEY" => refused(Error::OtherAlgorithm(Some("DSA"))),
        "RSA PUBLIC KEY" => Item::Public(Err(Error::OtherAlgorithm(Some("RSA")))),
        _ if label.ends_with("PRIVATE KEY") && body.is_ok_and(has_encryption_header) => {
            refused(Error::LegacyEncryption)
        }
        "PRIVATE KEY" | "EC PRIVATE KEY" | "ENCRYPTED PRIVATE KEY" => {
            content().unwrap_or_else(refused)
        }
        // Some programs put a standard structure under a label of their own.
        _ if label.ends_with("PRIVATE KEY") => content().unwrap_or_else(|fault| match fault {
            Error::Truncated if body.is_err() => refused(fault),
            _ => refused(Error::Foreign(
                "a private key in another program's own format",
            )),
        }),
        _ if label.ends_with("PUBLIC KEY") => {
            content().unwrap_or_else(|fault| Item::Public(Err(fault)))
        }
        "CERTIFICATE" | "X509 CERTIFICATE" | "TRUSTED CERTIFICATE" => {
            Item::Certificate(der().and_then(|der| asn1::certificate(&der)))
        }
        "EC PARAMETERS" => Item::Parameters,
        "CERTIFICATE REQUEST" | "NEW CERTIFICATE REQUEST" => other("a certificate request"),
        "PKCS12" => Item::Other(Error::Pkcs12),
        _ if label.starts_with("PGP ") => Item::Other(Error::Foreign("OpenPGP")),
        _ => other("a PEM block of another kind"),
    }
}

fn has_encryption_header(body: &str) -> bool {
    body.split_once(':')
        .is_some_and(|(name, _)| name.ends_with("Proc-Type"))
}

/// A key that was kept in JSON or an environment variable may still have its escapes.
fn decode_body(body: &str) -> Result<Bytes> {
    text::decode_base64(&text::unescape(body))
        .ok_or(Error::Malformed("a PEM block is not valid base64"))
}
