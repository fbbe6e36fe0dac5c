//! A secret or a point alone, in hex or base64. Its length tells which it is.

use super::{candidate::Candidate, item::Item, text};
use crate::keys::{Curve, Error, PublicKey, private::is_short};
use zeroize::Zeroizing;

/// Far more than a point takes, in UTF-16 and with separators.
const MAX_SIZE: usize = 4096;

/// The key, if the file has the form and the length of a bare one.
pub fn item(file: &[u8], curve: Curve) -> Option<Item<'static>> {
    let text = text::decode((file.len() <= MAX_SIZE).then_some(file)?);
    let text = text.trim().trim_matches(['"', '\'']);
    // Hex is also valid base64, so it is tried first. Prose is valid base64 once its spaces are
    // removed, so a line with spaces is refused.
    let has_words = || text.lines().any(|line| line.trim().contains(' '));
    let bytes =
        text::decode_hex(text).or_else(|| text::decode_base64(text).filter(|_| !has_words()))?;

    if let Some(point) = Curve::ALL
        .into_iter()
        .find_map(|it| coordinates(&bytes, it))
    {
        return Some(Item::Public(Ok(point)));
    }
    let size = curve.size();
    match bytes.len().checked_sub(size) {
        // One byte over is a compressed point, or a secret after a zero. No point has the tag zero.
        Some(1) if bytes[0] != 0 => Some(Item::Public(PublicKey::from_sec1_bytes(curve, &bytes))),
        Some(0 | 1) | None if !is_short(curve, &bytes) => {
            Some(Item::Private(Candidate::new(curve, &bytes)))
        }
        Some(more) if more == size || more == size + 1 => {
            Some(Item::Public(Err(Error::InvalidPoint(curve))))
        }
        _ => None,
    }
}

/// The point whose x and y these are, with or without SEC1's tag before them.
///
/// Every curve is tried, as a point on P-256 has the length of a secret on P-521 that lost a zero.
fn coordinates(bytes: &[u8], curve: Curve) -> Option<PublicKey> {
    const UNCOMPRESSED: u8 = 4;
    let (tag, both) = bytes.split_at(bytes.len().checked_sub(2 * curve.size())?);
    let point = Zeroizing::new([&[UNCOMPRESSED], both].concat());
    // The first byte may belong to a secret, so it is compared only once the rest is a valid point.
    let key = (tag.len() <= 1).then(|| PublicKey::from_sec1_bytes(curve, &point).ok())??;
    matches!(tag, [] | [UNCOMPRESSED]).then_some(key)
}
