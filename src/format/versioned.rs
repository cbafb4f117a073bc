//! JSON documents that state their `format` and `version`.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::text;
use crate::{Error, Result};

/// Parses a document of any of `versions`, and tells which it is.
pub fn parse_versioned<'a, T: Deserialize<'a>>(
    json: &'a [u8],
    format: &str,
    versions: RangeInclusive<u32>,
) -> Result<(T, u32)> {
    // The version is read first, since another version may differ in anything else.
    let version = stated_version(json, format, versions)?;
    Ok((parse(json, format)?, version))
}

pub fn stated_version(json: &[u8], format: &str, versions: RangeInclusive<u32>) -> Result<u32> {
    #[derive(Deserialize)]
    #[serde(expecting = "a JSON object")]
    struct Label {
        format: String,
        version: u32,
    }
    let Label { format: stated, version } = parse(json, format)?;
    if stated != format {
        let stated = text::quote(&stated);
        return Err(Error::format(format!("\"format\" is {stated}, not {format:?}")));
    }
    if versions.contains(&version) {
        return Ok(version);
    }
    let (oldest, newest) = versions.into_inner();
    let known = if oldest == newest {
        format!("version {newest}")
    } else {
        format!("versions {oldest} to {newest}")
    };
    let advice = if version > newest { "; upgrade minesweeper-rs" } else { "" };
    Err(Error::format(format!("\"version\" is {version}, and this release reads {known}{advice}")))
}

pub fn parse<'a, T: Deserialize<'a>>(json: &'a [u8], format: &str) -> Result<T> {
    serde_json::from_slice(json).map_err(|error| {
        let fault =
            if error.is_eof() { "is cut short" } else { "is damaged, or is something else" };
        Error::format(format!("the {format} data {fault}: {}", one_line(&error)))
    })
}

/// serde repeats the key or the value at fault, whatever is in it and however long it is.
fn one_line(error: &serde_json::Error) -> String {
    let (message, place) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    let cause = message.strip_suffix(&place).unwrap_or(&message);
    let shown =
        cause.chars().take(160).map(|next| if next.is_control() { '\u{fffd}' } else { next });
    let gap = if cause.chars().nth(160).is_some() { "..." } else { "" };
    format!("{}{gap}{place}", String::from_iter(shown))
}
