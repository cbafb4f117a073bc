//! Text as editors save it.

use std::borrow::Cow;

use crate::{Error, Result};

/// UTF-8 without a byte-order mark, from UTF-8 or from UTF-16 with one.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    let (units, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, rest @ ..] => (rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => (rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => return Ok(rest.into()),
    };
    let (pairs, odd_byte) = units.as_chunks();
    match char::decode_utf16(pairs.iter().copied().map(unit))
        .collect::<std::result::Result<String, _>>()
    {
        Ok(text) if odd_byte.is_empty() => Ok(text.into_bytes().into()),
        _ => Err(Error::Format("the text starts as UTF-16 but is cut short or damaged".into())),
    }
}
