//! Tells CAVP text from JSON, and hands a file to the reader of its format.

use super::{Contents, ReadError, Result, cavp, parts, resemblance};

pub fn read(bytes: &[u8]) -> Result<Contents> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    let is_cavp = |text: &str| cavp::recognises(text) || resemblance::cavp(text);
    if text.chars().take(2).any(|character| character == '\0') {
        let text = text.replace('\0', "");
        if is_cavp(&text) || resemblance::json(&text) {
            let fault = "it has zero bytes, as UTF-16 without a byte-order mark does";
            return Err(ReadError::Damaged(fault.into()));
        }
    }
    if !is_cavp(&text) {
        return parts::read(&text);
    }
    let cases = cavp::read(&text)?;
    if cases.is_empty() {
        return Err(ReadError::Damaged("it has no cases".into()));
    }
    Ok(Contents {
        cases,
        sets: Vec::new(),
    })
}
