//! What to say of binary data that is no whole MBF board.

use super::mbf;
use super::text::ENCODINGS;
use crate::{Error, Result};

/// Refuses `bytes` unless they are text, as `decoded` shows. `not_mbf` is the error of reading them as
/// MBF, if that was tried.
pub fn refuse(bytes: &[u8], decoded: &str, not_mbf: Option<Error>) -> Result<()> {
    // Text has no such controls, and binary formats have one in their header.
    let is_text = decoded.bytes().take(32).all(|byte| byte >= b'\t');
    let mbf_length = mbf::stated_length(bytes).unwrap_or(bytes.len());
    let is_timestamp = |window: &[u8]| matches!(window, [b'[', b'0'..=b'3', b'|']);
    let replay = |name| format!("this looks like an {name} replay, which is not yet supported");
    let convertible = |name| replay(name) + "; convert it to RAWVF";
    let cause = match (bytes, not_mbf) {
        ([b'*', b'r', b'm', b'v', ..], _) => convertible("RMV"),
        ([0x11, b'M', ..], _) => convertible("MVF"),
        ([0x93, b'N', b'U', b'M', b'P', b'Y', ..], _) => "this is numpy's own file; open it with \
            np.load, and give the array to Minefield.from_mines or to Position"
            .into(),
        _ if is_text => return Ok(()),
        ([b'\t'..=b'~', 0, _, 0, ..] | [0, b'\t'..=b'~', 0, ..], _) | (_, None) => {
            format!("this is binary, or text in an encoding that is not read; {ENCODINGS}")
        }
        (_, Some(error)) if bytes.len() == mbf_length => return Err(error),
        ([b'P', b'K', 3, 4, ..], _) => {
            "this is a zip archive; unpack it, or if it is a spreadsheet, save it as CSV".into()
        }
        // AVF has a level, the mines, and then a timestamp in brackets.
        ([_, _, _, _, _, 3..=6, rest @ ..], _)
            if rest.windows(3).take(1 << 17).any(is_timestamp) =>
        {
            convertible("AVF")
        }
        // Early MVF has no signature: it is a standard level's MBF, and then the events.
        ([8, 8, 0, 10, ..] | [16, 16, 0, 40, ..] | [30, 16, 0, 99, ..], _)
            if bytes.len() > mbf_length + 64 =>
        {
            convertible("MVF")
        }
        // EVF has a version, and a byte of flags that is filled from the top. It has no converter.
        ([0..=4, flags, ..], _) if flags % 8 == 0 && bytes.len() > 64 => replay("EVF"),
        (_, Some(error)) => {
            return Err(Error::format(format!(
                "{error}; MBF is the one binary format that is read, and if this is text, {ENCODINGS}"
            )));
        }
    };
    Err(Error::format(format!("byte 0: {cause}")))
}
