//! The only door to the file system. Nothing here ever leaves a file half written.

use crate::{FileError, PackPath, limits};
use std::fs;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

/// How the name of a file that is written aside begins.
const ASIDE: &str = ".saving-";

fn failed(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |error| match error.kind() {
        io::ErrorKind::NotFound => FileError::new(path.display(), "there is no such file or folder"),
        _ => FileError::new(path.display(), error),
    }
}

pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// The folder that `path` is in, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The one spelling of `path`, without links or `..`, as far as it exists.
pub fn real(path: &Path) -> PathBuf {
    let in_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| absolute(path))
}

pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// The paths in a folder, sorted; none if it cannot be read.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    read_at_most(path, limits::PACK_BYTES)
}

pub fn read_at_most(path: &Path, most: u64) -> Result<Vec<u8>, FileError> {
    let about = fs::metadata(path).map_err(failed(path))?;
    if !about.is_file() {
        return Err(FileError::new(path.display(), "this is not a file"));
    }
    if about.len() > most {
        return Err(FileError::too_large(path.display()));
    }
    let mut bytes = Vec::with_capacity(about.len() as usize);
    fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)).map_err(failed(path))?;
    Ok(bytes)
}

/// The last `length` bytes of a file.
pub fn read_end(path: &Path, length: u64) -> Result<Vec<u8>, FileError> {
    let length = Some(length)
        .filter(|length| *length <= limits::PACK_BYTES)
        .ok_or_else(|| FileError::too_large(path.display()))?;
    let (mut file, mut bytes) = (fs::File::open(path).map_err(failed(path))?, Vec::new());
    file.seek(io::SeekFrom::End(-length.cast_signed()))
        .and_then(|_| file.read_to_end(&mut bytes))
        .map_err(failed(path))?;
    Ok(bytes)
}

/// Where `path` lies under `root`, unless a link on the way leads out of `root`.
pub fn inside(root: &Path, path: &PackPath) -> Result<PathBuf, FileError> {
    let full = root.join(path.as_str());
    let Ok(real_root) = root.canonicalize() else { return Ok(full) };
    match full.ancestors().find_map(|part| part.canonicalize().ok()) {
        Some(real) if !real.starts_with(real_root) => {
            Err(FileError::new(full.display(), "this is a link that leads outside the pack"))
        }
        _ => Ok(full),
    }
}

/// A file written aside and synced, but not yet in its place. Dropping it removes it.
#[derive(Debug)]
pub struct Staged {
    aside: tempfile::TempPath,
    target: PathBuf,
}

pub fn stage(target: &Path, bytes: &[u8]) -> Result<Staged, FileError> {
    let write = || {
        // Renaming over a link would cut it; the file that it names is the one to replace.
        let target = target.canonicalize().unwrap_or_else(|_| target.to_owned());
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| old.is_dir()) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("the file is read-only"));
        }
        fs::create_dir_all(folder_of(&target))?;
        let mut file = (tempfile::Builder::new().prefix(ASIDE))
            .make_in(folder_of(&target), |path| fs::File::options().write(true).create_new(true).open(path))?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(Staged { aside: file.into_temp_path(), target })
    };
    write().map_err(failed(target))
}

impl Staged {
    pub fn commit(self) -> Result<(), FileError> {
        self.aside.persist(&self.target).map_err(|failure| failed(&self.target)(failure.error))
    }
}

/// Removes what saves that were cut short have left in `folder`. A new file may belong to a save that is still going on.
pub fn sweep(folder: &Path) {
    let is_old = |entry: &fs::DirEntry| {
        entry
            .metadata()
            .and_then(|about| about.modified())
            .is_ok_and(|time| time.elapsed().is_ok_and(|age| age.as_secs() > 3_600))
    };
    let left = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(ASIDE));
    left.filter(is_old).for_each(|entry| drop(fs::remove_file(entry.path())));
}

/// Makes the renames in `folder` outlast a power cut, on systems that can.
pub fn sync_folder(folder: &Path) {
    let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
}

/// Replaces `path` with `bytes` in one step.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    stage(path, bytes)?.commit()
}

/// As [`write`], for a file that can be run.
pub fn write_program(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let staged = stage(path, bytes)?;
    #[cfg(unix)]
    fs::set_permissions(&staged.aside, std::os::unix::fs::PermissionsExt::from_mode(0o755)).map_err(failed(path))?;
    staged.commit()
}

pub fn remove(path: &Path) -> Result<(), FileError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(failed(path)(error)),
        _ => Ok(()),
    }
}

/// Only for a folder that Foothold made for itself.
pub fn remove_folder(path: &Path) -> Result<(), FileError> {
    fs::remove_dir_all(path).map_err(failed(path))
}

/// Renames a damaged file to a free name beside it, so that nothing overwrites it.
pub fn set_aside(path: &Path) -> Result<PathBuf, FileError> {
    let aside =
        path.with_added_extension(crate::ids::unique("damaged", "-", |end| exists(&path.with_added_extension(end))));
    fs::rename(path, &aside).map_err(failed(path))?;
    Ok(aside)
}

/// Held for as long as a program uses a file; the system lets go when the program ends, however it ends.
#[derive(Debug)]
pub struct Lock {
    _file: fs::File,
}

/// `None` if a running program holds it.
pub fn lock(path: &Path) -> Option<Lock> {
    fs::create_dir_all(folder_of(path)).ok()?;
    let file = fs::File::options().append(true).create(true).open(path).ok()?;
    file.try_lock().ok().map(|()| Lock { _file: file })
}
