//! Single files that a designer names, in the window or on the command line.

use foothold_shared::{FileError, disk};
use std::path::Path;
use std::sync::Arc;

pub use disk::{absolute, write};

#[derive(Debug)]
pub struct File {
    /// As messages give it.
    pub path: String,
    /// Without its folder.
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl File {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { path: path.display().to_string(), name, bytes: disk::read(path)?.into() })
    }
}

/// Whether writing to `path` would replace something.
pub fn is_taken(path: &Path) -> bool {
    disk::exists(&disk::real(path))
}

pub fn is_empty_folder(path: &Path) -> bool {
    disk::is_folder(path) && disk::list(path).is_empty()
}

/// However each is spelled, and through any links.
pub fn is_same(one: &Path, other: &Path) -> bool {
    disk::real(one) == disk::real(other)
}
