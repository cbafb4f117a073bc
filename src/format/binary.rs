//! What to say of binary data that is no whole MBF board.

use super::mbf;
use crate::Error;

/// Text has no such controls, and binary formats have one in their header.
pub fn is_binary(decoded: &str) -> bool {
    decoded.bytes().take(32).any(|byte| byte < b'\t')
}

fn unsupported(name: &str) -> Error {
    // The others have converters.
    let advice = if name == "EVF" { "" } else { "; convert it to RAWVF" };
    Error::format(format!(
        "byte 0: this looks like an {name} replay, which is not yet supported{advice}"
    ))
}

/// The error for a file that starts with another format's signature.
pub fn by_signature(bytes: &[u8]) -> Option<Error> {
    match bytes {
        [b'*', b'r', b'm', b'v', ..] => Some(unsupported("RMV")),
        [0x11, b'M', ..] => Some(unsupported("MVF")),
        _ if bytes.starts_with(b"\x93NUMPY") => Some(Error::format(
            "byte 0: this is numpy's own file; open it with np.load, and give the array to \
            Minefield.from_mines or to Position",
        )),
        _ => None,
    }
}

/// Says what else `bytes` are, or may be, given the error of reading them as MBF.
pub fn explain(bytes: &[u8], as_mbf: Error) -> Error {
    let (Error::Format(cause), Some(mbf_length)) = (&as_mbf, mbf::stated_length(bytes)) else {
        return as_mbf;
    };
    let is_timestamp = |window: &[u8]| matches!(window, [b'[', b'0'..=b'3', b'|']);
    match bytes {
        _ if bytes.len() == mbf_length => as_mbf,
        [b'P', b'K', 3, 4, ..] => Error::format(
            "byte 0: this is a zip archive; unpack it, or if it is a spreadsheet, save it as CSV",
        ),
        // A level, the mines, and then a timestamp in brackets.
        [_, _, _, _, _, 3..=6, rest @ ..] if rest.windows(3).take(1 << 17).any(is_timestamp) => {
            unsupported("AVF")
        }
        // An early one has no signature: it is a standard level's MBF, and then the events.
        [8, 8, 0, 10, ..] | [16, 16, 0, 40, ..] | [30, 16, 0, 99, ..]
            if bytes.len() > mbf_length + 64 =>
        {
            unsupported("MVF")
        }
        // A version, and a byte of flags that is filled from the top.
        [0..=4, flags, ..] if flags % 8 == 0 && bytes.len() > 64 => unsupported("EVF"),
        _ => Error::format(format!(
            "{cause}; MBF is the one binary format that is read, and binary replays \
            (AVF, RMV, MVF, EVF) are not yet supported"
        )),
    }
}
