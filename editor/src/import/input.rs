//! Everything that an import asks of the file system.

pub use foothold_shared::paths::folder_of;
use foothold_shared::{FileError, PackPath, disk, limits};
use std::path::{Component, Path, PathBuf};

const ART_ENDINGS: [&str; 7] = ["png", "jpg", "jpeg", "wav", "ogg", "ttf", "otf"];

/// A folder can only be a pack, never a map.
pub fn is_pack_folder(path: &Path) -> bool {
    disk::is_folder(path)
}

/// A map, a tileset or a template.
pub fn read_document(path: &Path) -> Result<Vec<u8>, FileError> {
    disk::read(path)
}

/// In order.
pub fn file_names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        disk::list(folder).iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect();
    names.sort_unstable();
    names
}

/// One of many files, such as images or levels, that together may be as large as a pack. `spent` bytes have been read.
pub fn read_within_budget(path: &Path, spent: u64) -> Result<Vec<u8>, FileError> {
    disk::read_at_most(path, limits::PACK_BYTES.saturating_sub(spent))
}

/// A file of the pack that was exported to `folder`. A map may name any folder, so nothing but art is taken from there.
pub fn read_exported_art(folder: &Path, path: &PackPath) -> Option<Vec<u8>> {
    let file = disk::inside(folder, path).ok()?;
    let ending = file.extension()?;
    if !ART_ENDINGS.iter().any(|art| ending.eq_ignore_ascii_case(art)) {
        return None;
    }
    disk::read(&file).ok()
}

/// Where `reference` leads from `folder`. Maps made on Windows spell it with backslashes, and in any letter case.
pub fn locate(folder: &Path, reference: &str) -> PathBuf {
    let reference = PathBuf::from(reference.replace('\\', "/"));
    reference.components().fold(folder.to_owned(), |path, part| {
        let exact = path.join(part);
        let lower = part.as_os_str().to_string_lossy().to_lowercase();
        let is_alike =
            |other: &PathBuf| other.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase() == lower);
        let is_elsewhere = matches!(part, Component::Normal(_)) && !disk::exists(&exact);
        is_elsewhere.then(|| disk::list(&path).into_iter().find(is_alike)).flatten().unwrap_or(exact)
    })
}
