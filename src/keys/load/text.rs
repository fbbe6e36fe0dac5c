//! Text, and the encodings that wrap a key in it.
//!
//! Buffers never grow, so no copy of a secret is left behind. Characters are compared only with
//! ones that base64 and hex do not use, so the path taken does not depend on a secret.

use alloc::{format, string::String, vec, vec::Vec};
use base64ct::{Base64Unpadded, Encoding};
use subtle::{ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

pub type Bytes = Zeroizing<Vec<u8>>;

pub const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Whether any line starts with `prefix`, indentation aside.
pub fn starts_a_line(text: &str, prefix: &str) -> bool {
    text.split(LINE_ENDS)
        .any(|line| line.trim_start().starts_with(prefix))
}

/// Decodes UTF-8, or UTF-16 if a byte-order mark says so.
pub fn decode(file: &[u8]) -> Zeroizing<String> {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let capacity = decoder.max_utf8_buffer_length(file.len());
    let mut text = Zeroizing::new(String::with_capacity(capacity.expect("a file is small")));
    let _ = decoder.decode_to_string(file, &mut text, true);
    // These mean nothing in any format. A C string ends in NUL, unmarked UTF-16 is half NULs, and
    // joining files leaves byte-order marks between them.
    text.retain(|character| !matches!(character, '\0' | '\u{feff}'));
    text
}

/// Replaces JSON's escapes. One that stands for no character, such as half a surrogate pair, gives `?`.
///
/// `serde_json` gets one escape at a time, as it would copy a whole string to a buffer that it does
/// not wipe.
pub fn unescape(mut text: &str) -> Zeroizing<String> {
    let mut plain = Zeroizing::new(String::with_capacity(text.len()));
    while let Some((before, rest)) = text.split_once('\\') {
        let width = if rest.starts_with('u') { 5 } else { 1 };
        let escape;
        (escape, text) = rest.split_at_checked(width).unwrap_or(("", rest));
        plain.push_str(before);
        plain.push(serde_json::from_str(&format!(r#""\{escape}""#)).unwrap_or('?'));
    }
    plain.push_str(text);
    plain
}

/// Base64 of either alphabet, padded or not, in lines of any width.
pub fn decode_base64(text: &str) -> Option<Bytes> {
    let mut digits = Zeroizing::new(Vec::with_capacity(text.len()));
    digits.extend(text.split_whitespace().flat_map(str::bytes));
    while digits.last() == Some(&b'=') {
        digits.pop();
    }
    // Trying each alphabet in turn would show whether a secret has these digits.
    for digit in digits.iter_mut() {
        for (url_safe, standard) in [(b'-', b'+'), (b'_', b'/')] {
            digit.conditional_assign(&standard, digit.ct_eq(&url_safe));
        }
    }
    decoded(&digits, |digits, bytes| {
        Some(Base64Unpadded::decode(digits, bytes).ok()?.len())
    })
}

/// Hex of either case, perhaps after `0x`, with spaces or colons, or without its leading zero.
pub fn decode_hex(text: &str) -> Option<Bytes> {
    let decode = |text: &str| {
        let groups = text.split_whitespace().flat_map(|it| it.split(':'));
        let mut digits = Zeroizing::new(Vec::with_capacity(1 + text.len()));
        digits.push(b'0');
        digits.extend(groups.flat_map(str::bytes));
        decoded(&digits[digits.len() % 2..], |digits, bytes| {
            Some(base16ct::mixed::decode(digits, bytes).ok()?.len())
        })
    };
    decode(text).or_else(|| {
        // Base64 can start with `0x` too, so the prefix is looked at only once the rest is hex.
        let (prefix, rest) = text.split_at_checked(2)?;
        decode(rest).filter(|_| prefix == "0x")
    })
}

/// Unlike the libraries' `decode_vec`, wipes what was decoded before a failure.
fn decoded(digits: &[u8], decode: fn(&[u8], &mut [u8]) -> Option<usize>) -> Option<Bytes> {
    let mut bytes = Zeroizing::new(vec![0; digits.len()]);
    let length = decode(digits, &mut bytes)?;
    bytes.truncate(length);
    Some(bytes)
}
