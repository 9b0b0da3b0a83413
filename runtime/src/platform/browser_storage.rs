//! The browser's local storage, in the place of the disk. Where it is blocked, records last until the page closes.

use foothold_shared::{FileError, ids};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

thread_local! {
    static MEMORY: RefCell<BTreeMap<PathBuf, String>> = RefCell::default();
}

fn storage() -> Option<web_sys::Storage> {
    web_sys::window()?.local_storage().ok()?
}

pub fn is_lasting() -> bool {
    storage().is_some()
}

fn get(path: &Path) -> Option<String> {
    MEMORY
        .with_borrow(|memory| memory.get(path).cloned())
        .or_else(|| storage()?.get_item(&path.to_string_lossy()).ok()?)
}

pub fn exists(path: &Path) -> bool {
    get(path).is_some()
}

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    get(path).map(String::into_bytes).ok_or_else(|| FileError::new(path.display(), "the browser has no such record"))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let text = String::from_utf8_lossy(bytes);
    match storage() {
        Some(storage) => storage
            .set_item(&path.to_string_lossy(), &text)
            .map_err(|_| FileError::new(path.display(), "the browser's storage is full")),
        None => {
            MEMORY.with_borrow_mut(|memory| memory.insert(path.into(), text.into()));
            Ok(())
        }
    }
}

pub fn set_aside(path: &Path) -> Result<PathBuf, FileError> {
    let aside = path.with_added_extension(ids::unique("damaged", "-", |end| exists(&path.with_added_extension(end))));
    write(&aside, &read(path)?)?;
    if let Some(storage) = storage() {
        // The copy is already safe, so a failure here loses nothing.
        let _ = storage.remove_item(&path.to_string_lossy());
    }
    Ok(aside)
}

/// A browser's storage has no locks.
pub fn lock_soon(_: &Path) -> Result<Option<()>, FileError> {
    Ok(None)
}
