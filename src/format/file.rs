//! Reading a file, up to the longest that is accepted.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Error, Result, memory};

/// The most bytes that are read or written as one game or position.
pub const MAX_BYTES: usize = 1 << 30;

pub fn check_length(bytes: u64) -> Result<()> {
    if bytes > MAX_BYTES as u64 {
        return Err(Error::format(format!("a file may be at most {MAX_BYTES} bytes long")));
    }
    Ok(())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    check_length(length)?;
    let mut bytes = memory::with_capacity(length as usize + 1)?;
    // A pipe or a device gives no length in advance.
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
