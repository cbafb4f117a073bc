//! Reading with a bound, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{MAX_BYTES, check_length};
use crate::{Result, memory};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    check_length(length)?;
    let mut bytes = memory::with_capacity(length as usize + 1)?;
    // A pipe or a device gives no length in advance.
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes beside `path` and renames, so that a crash leaves the old file or the new one, whole.
/// As with a plain write, a link is followed, and a file must be writable and keeps its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        metadata => Some(metadata?),
    };
    if let Some(metadata) = &existing {
        if !metadata.is_file() && !metadata.is_dir() {
            return Err(io::Error::other("only a regular file can be replaced").into());
        }
        // A rename needs leave of the folder alone, so the file is asked here.
        File::options().write(true).open(path)?;
    }
    let target = end_of_links(path)?;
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

/// Where a write to `path` would land. Unlike `fs::canonicalize`, that need not exist yet.
fn end_of_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 64;
    let mut end = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&end) else { return Ok(end) };
        end.pop();
        end.push(next);
    }
    Err(io::Error::other("too many links lead from one to another"))
}
