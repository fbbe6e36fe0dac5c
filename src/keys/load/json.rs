//! JSON whose values borrow from the file's text, so that parsing copies no secret.

use super::text;
use crate::keys::{Error, Result};
use alloc::{string::String, vec::Vec};
use core::fmt;
use serde_core::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use zeroize::Zeroizing;

/// An object's members. Unlike a map, it keeps both of two with one name.
#[derive(Default)]
pub struct Members<'a>(pub Vec<(String, &'a RawValue)>);

impl<'a> Members<'a> {
    /// The first object in `text`, if there is one, and the text after it.
    pub fn first_in(text: &'a str) -> Result<Option<(Self, &'a str)>> {
        let Some(start) = text.find('{') else {
            return Ok(None);
        };
        let mut objects = serde_json::Deserializer::from_str(&text[start..]).into_iter();
        // The library's error can quote a value, so nothing of it is kept.
        match objects.next() {
            Some(Ok(object)) => Ok(Some((object, &text[start + objects.byte_offset()..]))),
            Some(Err(error)) if !error.is_eof() => Err(Error::Malformed("its JSON is invalid")),
            _ => Err(Error::Truncated),
        }
    }

    /// The last member with this name, as RFC 7517 allows. `null` counts as absent.
    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        let (_, value) = self.0.iter().rfind(|(it, _)| it == name)?;
        Some(*value).filter(|value| value.get() != "null")
    }
}

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> core::result::Result<Self, D::Error> {
        json.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> core::result::Result<Self, M::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// The content of `value`, if it is a string.
pub fn string(value: &RawValue) -> Option<Zeroizing<String>> {
    let content = value.get().strip_prefix('"')?.strip_suffix('"')?;
    Some(text::unescape(content))
}

/// The content of `text`, if all of it is one string.
pub fn whole_string(text: &str) -> Option<Zeroizing<String>> {
    string(serde_json::from_str(text.starts_with('"').then_some(text)?).ok()?)
}

/// The items of `text`, if all of it is one list.
pub fn whole_list(text: &str) -> Option<Vec<&RawValue>> {
    serde_json::from_str(text.starts_with('[').then_some(text)?).ok()
}
