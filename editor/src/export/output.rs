//! Writes an export's files to disk.

use foothold_shared::project::Inputs;
use foothold_shared::{FileError, disk};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use disk::{read, write, write_program};

pub fn holds_other_bytes(path: &Path, bytes: &[u8]) -> bool {
    disk::exists(path) && disk::read(path).is_ok_and(|old| old != bytes)
}

/// Writes `out` and the files that go with it. Only with `replace` may one of those destroy another file. All are staged
/// first, so that a refusal leaves every file as it was.
pub fn write_with_others(
    out: &Path,
    bytes: &[u8],
    others: BTreeMap<PathBuf, Arc<[u8]>>,
    inputs: &Inputs,
    replace: bool,
) -> Result<(), FileError> {
    let mut staged = Vec::new();
    for (path, bytes) in others {
        match disk::exists(&path).then(|| disk::read(&path)).transpose()? {
            Some(old) if *old == *bytes => {}
            Some(_) if !replace => return Err(FileError::new(path.display(), "this already exists")),
            _ => {
                inputs.protect([path.clone()])?;
                staged.push(disk::stage(&path, &bytes)?);
            }
        }
    }
    staged.push(disk::stage(out, bytes)?);
    for file in staged {
        file.commit()?;
    }
    Ok(())
}
