//! `.foothold` files: a zip of a pack's files, with the same bytes for the same files.

use super::{FileError, Files, PackPath};
use crate::limits;
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;

pub const ENDING: &str = "foothold";
const MOST_FILES: usize = 65_000;

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub fn zip(files: &Files) -> Result<Vec<u8>, FileError> {
    // What could not be opened again is not written.
    if files.len() > MOST_FILES || files.values().map(|bytes| bytes.len() as u64).sum::<u64>() > limits::PACK_BYTES {
        return Err(FileError::new("the archive", format!("this is over the limit of {MOST_FILES} files or 1 GiB")));
    }
    let options = (SimpleFileOptions::default().compression_method(zip::CompressionMethod::Deflated))
        .last_modified_time(zip::DateTime::default())
        .system(zip::System::Unix)
        .unix_permissions(0o644);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive.start_file(path, options).map_err(|error| FileError::new(path, error))?;
        archive.write_all(bytes).map_err(|error| FileError::new(path, error))?;
    }
    archive.finish().map(Cursor::into_inner).map_err(|error| FileError::new("the archive", error))
}

pub fn unzip(file: &str, bytes: &[u8]) -> Result<Files, FileError> {
    let damaged =
        |error: &dyn std::fmt::Display| FileError::new(file, format!("this is not a readable .foothold pack: {error}"));
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    if archive.len() > MOST_FILES {
        return Err(FileError::new(file, format!("this is over the limit of {MOST_FILES} files")));
    }
    let mut stated = 0u64;
    for index in 0..archive.len() {
        stated = stated.saturating_add(archive.by_index_raw(index).map_err(|error| damaged(&error))?.size());
    }
    if stated > limits::PACK_BYTES {
        return Err(FileError::too_large(file));
    }
    let mut files = Files::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        if entry.is_dir() {
            continue;
        }
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let path = PackPath::try_from(name).map_err(|message| FileError::new(file, message))?;
        if entry.is_symlink() {
            return Err(FileError::new(file, format!("{path} is a link, which a pack cannot hold")));
        }
        let size = entry.size();
        let mut content = Vec::new();
        entry.take(size + 1).read_to_end(&mut content).map_err(|error| damaged(&error))?;
        if content.len() as u64 > size {
            return Err(damaged(&format!("{path} is larger than it says")));
        }
        files.insert(path, content.into());
    }
    Ok(files)
}
