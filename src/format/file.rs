//! Reading with a bound, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use super::{MAX_BYTES, check_length};
use crate::Result;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    check_length(file.metadata()?.len())?;
    let mut bytes = Vec::new();
    // A pipe or a device gives no length in advance.
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes beside `path` and renames, so that a crash leaves the old file or the new one, whole.
/// As with a plain write, a link is followed and a file keeps its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let existing = fs::metadata(&target).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file() && !metadata.is_dir()) {
        return Err(io::Error::other("only a regular file can be replaced").into());
    }
    // Created here rather than by tempfile, for the usual permissions and the system's own errors.
    let mut file = tempfile::Builder::new()
        .prefix(".minesweeper-")
        .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&target).map_err(|failure| failure.error)?;
    Ok(())
}
