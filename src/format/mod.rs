//! Stored forms of games and batches. Whatever a release has written, every later one must read.

pub mod batch;
mod file;
pub mod json;
mod text;

use std::path::Path;

use serde::Deserialize;

use crate::error::choice;
use crate::game::{FirstClick, Minefield, Rules, Shape};
use crate::{Error, Result};

pub use file::{read, write_atomically};

/// The most bytes that are read or written as one game.
pub const MAX_BYTES: usize = 1 << 30;

choice! {
    "format" => Format {
        Json = "json",
    }
}

impl Format {
    pub fn from_suffix(path: &Path) -> Result<Self> {
        match path.extension() {
            Some(suffix) if suffix.eq_ignore_ascii_case("json") => Ok(Self::Json),
            _ => Err(Error::Invalid(format!(
                "cannot tell a format from the name {:?}; end it in .json or pass format=\"json\"",
                path.file_name().unwrap_or_default()
            ))),
        }
    }
}

pub fn dump(field: &Minefield, format: Format) -> Result<Vec<u8>> {
    let bytes = match format {
        Format::Json => json::write(field)?,
    };
    check_length(bytes.len() as u64)?;
    Ok(bytes)
}

pub fn parse(bytes: &[u8]) -> Result<Minefield> {
    check_length(bytes.len() as u64)?;
    json::read(&text::decode(bytes)?)
}

fn check_length(bytes: u64) -> Result<()> {
    if bytes > MAX_BYTES as u64 {
        return Err(Error::Format(format!("a stored game may be at most {MAX_BYTES} bytes long")));
    }
    Ok(())
}

/// Reports a fault in stored data as one, saying where it is. Failures of the machine pass through.
pub fn at(place: impl std::fmt::Display) -> impl FnOnce(Error) -> Error {
    move |error| match error {
        Error::OutOfMemory { .. } | Error::Io(_) => error,
        _ => Error::Format(format!("{place}: {error}")),
    }
}

/// Parses a JSON document once its `format` and `version` are known to be ones that we read. They
/// are looked at first, since another version may differ in anything else.
fn parse_versioned<'a, T: Deserialize<'a>>(
    json: &'a [u8],
    format: &str,
    version: u32,
) -> Result<T> {
    #[derive(Deserialize)]
    #[serde(expecting = "a JSON object")]
    struct Label {
        format: String,
        version: u32,
    }
    let unreadable = |error: serde_json::Error| {
        let fault =
            if error.is_eof() { "is cut short" } else { "is damaged, or is something else" };
        Error::Format(format!("the {format} data {fault}: {error}"))
    };
    let label: Label = serde_json::from_slice(json).map_err(unreadable)?;
    if label.format != format {
        return Err(Error::Format(format!("\"format\" is {:?}, not {format:?}", label.format)));
    }
    if label.version != version {
        let advice = if label.version > version { "; upgrade minesweeper-rs" } else { "" };
        return Err(Error::Format(format!(
            "\"version\" is {}, and this release reads version {version}{advice}",
            label.version
        )));
    }
    serde_json::from_slice(json).map_err(unreadable)
}

#[derive(serde::Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRules {
    rows: i64,
    cols: i64,
    mines: i64,
    first_click: FirstClick,
    flood: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    no_guess: bool,
}

impl StoredRules {
    fn of(rules: &Rules) -> Self {
        Self {
            rows: rules.shape().rows() as i64,
            cols: rules.shape().cols() as i64,
            mines: rules.mines() as i64,
            first_click: rules.first_click(),
            flood: rules.flood(),
            no_guess: rules.no_guess(),
        }
    }

    fn check(&self) -> Result<Rules> {
        Shape::new(self.rows, self.cols)
            .and_then(|shape| Rules::new(shape, self.mines, self.first_click, self.flood))
            .and_then(|rules| rules.with_no_guess(self.no_guess))
            .map_err(at("\"rules\""))
    }
}
