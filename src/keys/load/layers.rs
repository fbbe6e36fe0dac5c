//! Tells the formats apart, and unwraps what is around them.
//!
//! A layer is a file, or what comes out of one wrapping: a JSON string, member or list item, base64,
//! or hex. Every layer is searched in the same way. The layers at one depth do not overlap and the
//! depth is limited, so the time is linear in the size of the file.

use super::item::{Item, NO_JWK, Sink};
use super::json::{self, Members};
use super::text::{self, Bytes, starts_a_line};
use super::{asn1, foreign, pem};
use crate::keys::{Curve, Error, MAX_FILE_SIZE, MAX_WRAPPINGS, Result};
use alloc::collections::VecDeque;
use serde_json::value::RawValue;

/// Calls `found` with each item in `file`.
pub fn search(file: &[u8], found: Sink<'_>) -> Result<()> {
    if file.len() > MAX_FILE_SIZE {
        return Err(Error::TooLarge);
    }
    // A queue in place of recursion keeps the stack within the depth that is erased.
    let mut layers = Layers {
        pending: VecDeque::new(),
        place: Place::default(),
        found,
    };
    layers.read(file)?;
    while let Some((layer, place)) = layers.pending.pop_front() {
        layers.place = place;
        match layers.read(&layer) {
            Ok(()) => {}
            // Most JSON members are not keys, and some look like a damaged one by chance. So a fault
            // in a member never ends the search. One in DER is reported if no key is found.
            Err(fault) if place.in_json && asn1::recognises(&layer) => {
                (layers.found)(Item::Other(fault));
            }
            Err(_) if place.in_json => {}
            Err(Error::Empty) => return Err(Error::UnknownFormat),
            Err(fault) => return Err(fault),
        }
    }
    Ok(())
}

#[derive(Clone, Copy, Default)]
struct Place {
    depth: usize,
    /// Whether it is inside any object or list.
    in_json: bool,
    /// Whether it is itself an item of a list.
    is_listed: bool,
}

struct Layers<'a> {
    pending: VecDeque<(Bytes, Place)>,
    /// The place of the layer being read.
    place: Place,
    found: Sink<'a>,
}

impl Layers<'_> {
    fn read(&mut self, layer: &[u8]) -> Result<()> {
        // DER comes first, as a certificate can quote text that looks like some other key.
        if asn1::recognises(layer) {
            asn1::read(layer, &mut leaf_only(self.found))
        } else {
            self.read_text(text::decode(layer).trim())
        }
    }

    fn read_text(&mut self, text: &str) -> Result<()> {
        let has_pem = pem::recognises(text);
        // A block cannot start a line from inside a JSON string.
        if has_pem && starts_a_line(text, pem::BEGIN) {
            if starts_a_line(text, "{") && has_jwk(text) {
                self.read_objects(text)?;
            }
            pem::read(text, &mut leaf_only(self.found))
        } else if let Some(content) = json::whole_string(text) {
            self.defer(content.as_bytes(), self.place.in_json, false);
            Ok(())
        } else if let Some(items) = json::whole_list(text) {
            self.defer_values(items, true);
            Ok(())
        } else if text.starts_with('{') || has_jwk(text) || !has_pem && starts_a_line(text, "{") {
            self.read_objects(text)
        } else if has_pem {
            pem::read(text, &mut leaf_only(self.found))
        } else if text.is_empty() {
            Err(Error::Empty)
        } else if let Some(foreign) = foreign::text_format(text) {
            Err(foreign)
        } else {
            self.read_encoded(&text::unescape(text))
        }
    }

    /// Reads each object in the text, and passes over whatever is between them.
    fn read_objects(&mut self, mut text: &str) -> Result<()> {
        let mut is_alone = text.starts_with('{');
        while let Some((object, rest)) = Members::first_in(text)? {
            is_alone &= rest.is_empty();
            text = rest;
            if object.get("kty").is_some() {
                (self.found)(Item::Jwk(&object, self.place.is_listed));
            } else if let Some(keys) = object.get("keys").filter(|it| is_set(it.get())) {
                // RFC 7517 has a set's other members ignored. They may list withdrawn keys.
                self.defer_values([keys], false);
            } else {
                self.defer_values(object.0.iter().map(|(_, value)| *value), false);
            }
        }
        if !is_alone {
            (self.found)(Item::Extra);
        }
        Ok(())
    }

    fn read_encoded(&mut self, text: &str) -> Result<()> {
        let bytes = text::decode_hex(text).or_else(|| text::decode_base64(text));
        // Anything this short may be a bare secret, and the text readers would branch on its bytes.
        // No key file in text is so short.
        let is_file =
            |bytes: &Bytes| bytes.len() > Curve::MAX_INTEGER_SIZE || asn1::recognises(bytes);
        let bytes = bytes.filter(is_file).ok_or(Error::UnknownFormat)?;
        self.defer(&bytes, self.place.in_json, false);
        Ok(())
    }

    fn defer_values<'v>(&mut self, values: impl IntoIterator<Item = &'v RawValue>, listed: bool) {
        (self.found)(Item::Other(NO_JWK));
        for value in values {
            if let Some(content) = json::string(value) {
                self.defer(content.as_bytes(), true, listed);
            } else if value.get().starts_with(['{', '[']) {
                self.defer(value.get().as_bytes(), true, listed);
            }
        }
    }

    /// Queues a layer that was found inside the current one.
    fn defer(&mut self, layer: &[u8], in_json: bool, is_listed: bool) {
        let place = Place {
            depth: self.place.depth + 1,
            in_json,
            is_listed,
        };
        if place.depth > MAX_WRAPPINGS {
            (self.found)(Item::Other(Error::TooDeep));
        } else {
            self.pending.push_back((layer.to_vec().into(), place));
        }
    }
}

/// Whether the text has `"kty"`, the one member that every JWK has.
fn has_jwk(text: &str) -> bool {
    text.split('"').any(|piece| piece == "kty")
}

/// Whether this value of a member `keys` makes its object a JWK set.
fn is_set(keys: &str) -> bool {
    json::whole_list(keys).is_some_and(|list| list.is_empty() || has_jwk(keys))
}

/// Drops each certificate after the first. Those in one layer are a chain, which starts with the leaf.
fn leaf_only(found: Sink<'_>) -> impl FnMut(Item<'_>) {
    let mut has_leaf = false;
    move |item| {
        if !matches!(item, Item::Certificate(_)) || !core::mem::replace(&mut has_leaf, true) {
            found(item);
        }
    }
}
