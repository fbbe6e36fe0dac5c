//! JSON objects that know their place in the file.

use super::{ReadError, Result, fields::Fields};
use crate::{terminal::excerpt, vectors::case::Bytes};
use serde_json::{Deserializer, Value};
use std::collections::HashSet;

/// The parser keeps only the last member of a name, which would lose the others' cases.
/// Requires that `text` parses.
pub fn refuse_repeated_members(text: &str) -> Result<()> {
    let (mut rest, mut open_objects) = (text, Vec::new());
    while let Some(at) = rest.find(['{', '}', '"']) {
        rest = &rest[at..];
        let mut length = 1;
        if rest.starts_with('{') {
            open_objects.push(HashSet::new());
        } else if rest.starts_with('}') {
            open_objects.pop();
        } else {
            let mut strings = Deserializer::from_str(rest).into_iter::<String>();
            let name = strings
                .next()
                .and_then(|name| name.ok())
                .unwrap_or_default();
            length = length.max(strings.byte_offset());
            if rest[length..].trim_start().starts_with(':')
                && let Some(name) = open_objects
                    .last_mut()
                    .and_then(|names| names.replace(name))
            {
                let line = 1 + text[..text.len() - rest.len()].matches('\n').count();
                let fault = format!("line {line}: {} comes twice in an object", excerpt(&name));
                return Err(ReadError::Damaged(fault));
            }
        }
        rest = &rest[length..];
    }
    Ok(())
}

pub struct Object<'a> {
    value: &'a Value,
    /// Such as `testGroups[2].tests[0]`; empty at the root.
    path: String,
    /// Supplies the fields that this object lacks, as a group does for its tests.
    parent: Option<&'a Object<'a>>,
}

impl<'a> Object<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self {
            value,
            path: String::new(),
            parent: None,
        }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    fn find(&self, name: &str) -> Option<&'a Value> {
        self.value.get(name).or_else(|| self.parent?.find(name))
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Like [`Self::has`], but without looking in the parent.
    pub fn has_own(&self, name: &str) -> bool {
        self.value.get(name).is_some()
    }

    /// A field that has to be there, and should be `what`.
    pub fn field<T>(
        &self,
        name: &str,
        what: &str,
        convert: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<T> {
        let value = self
            .find(name)
            .ok_or_else(|| self.damage(name, "is missing"))?;
        convert(value).ok_or_else(|| self.damage(name, &format!("is not {what}")))
    }

    pub fn flag(&self, name: &str) -> Result<bool> {
        self.field(name, "true or false", Value::as_bool)
    }

    pub fn integer(&self, name: &str) -> Result<u64> {
        self.field(name, "a whole number", Value::as_u64)
    }

    /// Reads a field that may be left out.
    pub fn optional<T>(
        &self,
        name: &str,
        read: impl Fn(&Self, &str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.has(name).then(|| read(self, name)).transpose()
    }

    /// Hex, or `null`; the field has to be there.
    pub fn nullable_bytes(&self, name: &str) -> Result<Option<Bytes>> {
        match self.find(name) {
            Some(Value::Null) => Ok(None),
            _ => self.bytes(name).map(Some),
        }
    }

    pub fn child(&self, name: &str) -> Result<Object<'_>> {
        let value = (self.value.get(name)).ok_or_else(|| self.damage(name, "is missing"))?;
        let path = format!("{}.{name}", self.path)
            .trim_start_matches('.')
            .into();
        Ok(Object {
            value,
            path,
            parent: None,
        })
    }

    /// The objects in the list `name`, of which there has to be at least one.
    pub fn children(&self, name: &str) -> Result<Vec<Object<'_>>> {
        let list = self.child(name)?;
        self.members(list.value, &list.path)
    }

    /// Like [`Self::children`], for a file that is itself a list.
    pub fn items(&self) -> Result<Vec<Object<'_>>> {
        self.members(self.value, &self.path)
    }

    fn members<'b>(&'b self, list: &'b Value, path: &str) -> Result<Vec<Object<'b>>> {
        let list = list.as_array().filter(|list| !list.is_empty());
        let list =
            list.ok_or_else(|| ReadError::Damaged(format!("{path}: is empty or not a list")))?;
        let member = |(index, value)| Object {
            value,
            path: format!("{path}[{index}]"),
            parent: Some(self),
        };
        Ok(list.iter().enumerate().map(member).collect())
    }
}

impl Fields for Object<'_> {
    fn text(&self, name: &str) -> Result<&str> {
        self.field(name, "a string", Value::as_str)
    }

    fn place(&self, _: &str) -> String {
        let number = ["tcId", "id"]
            .into_iter()
            .find_map(|key| Some((key, self.value[key].as_u64()?)));
        match number {
            Some((key, number)) => format!("{key} {number}"),
            None if self.path.is_empty() => "top level".into(),
            None => self.path.clone(),
        }
    }
}
