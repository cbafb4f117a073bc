//! Reading JSON of any length, so that running out of memory is an error. serde would abort.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};

use crate::{Error, Result, memory};

/// Far more than any string, number or nesting of ours, even if every character is escaped.
const LONGEST: usize = 1 << 16;

/// serde copies the value that it is reading, and keeps a byte for each level of nesting. Both are
/// limited here, since serde aborts if it has no room for them.
pub fn check_values_are_short(json: &[u8]) -> Result<()> {
    let (mut length, mut depth) = (0, 0_usize);
    let (mut in_string, mut is_escaped) = (false, false);
    for (offset, &byte) in json.iter().enumerate() {
        length += 1;
        match byte {
            _ if is_escaped => is_escaped = false,
            b'"' => (in_string, length) = (!in_string, 0),
            _ if in_string => is_escaped = byte == b'\\',
            b'[' | b'{' => (depth, length) = (depth + 1, 0),
            b']' | b'}' => (depth, length) = (depth.saturating_sub(1), 0),
            b',' | ..=b' ' => length = 0,
            _ => {}
        }
        if length.max(depth) > LONGEST {
            let line = 1 + memchr::memchr_iter(b'\n', &json[..offset]).count();
            return Err(Error::format(format!(
                "line {line}: a value is longer than any in a saved game, so the data is damaged, \
                or is something else"
            )));
        }
    }
    Ok(())
}

/// A JSON array's items, unless there was no room for them.
pub struct JsonList<T>(pub Result<Vec<T>>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for JsonList<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> std::result::Result<Self, D::Error> {
        json.deserialize_seq(ListVisitor(PhantomData))
    }
}

struct ListVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ListVisitor<T> {
    type Value = JsonList<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(
        self,
        mut items: A,
    ) -> std::result::Result<Self::Value, A::Error> {
        let mut list = Ok(Vec::new());
        while let Some(item) = items.next_element()? {
            list = list.and_then(|mut list| memory::push(&mut list, item).map(|()| list));
        }
        Ok(JsonList(list))
    }
}
