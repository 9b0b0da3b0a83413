//! All access to the file system. Nothing here ever leaves a file half written.

use crate::paths::folder_of;
use crate::{FileError, PackPath, ids, limits};
use std::cell::RefCell;
use std::fs;
use std::io::{self, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

/// How the name of a file that is written aside begins.
const ASIDE: &str = ".saving-";

/// Windows refuses to replace or delete a file that another program has open, with one of these codes: access denied,
/// sharing violation, lock violation. A virus scanner or an indexer lets go again in a moment.
const IN_USE: &[i32] = if cfg!(windows) { &[5, 32, 33] } else { &[] };
/// How long to wait before each further try, in milliseconds.
const WAITS: [u64; 7] = [10, 20, 40, 80, 160, 320, 640];

thread_local! {
    static READS: RefCell<Option<Vec<PathBuf>>> = const { RefCell::new(None) };
}

/// Does `work`, and returns the files that it read on this thread too.
pub fn noting_reads<T>(work: impl FnOnce() -> T) -> (T, Vec<PathBuf>) {
    let outer = READS.replace(Some(Vec::new()));
    let result = work();
    let paths = READS.take().unwrap_or_default();
    READS.set(outer.map(|outer| [outer, paths.clone()].concat()));
    (result, paths)
}

/// Tries `change` again for about a second, for as long as it fails with one of the codes `in_use`.
fn retry_while_in_use(in_use: &[i32], mut change: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    let mut waits = WAITS.into_iter();
    loop {
        match change() {
            Err(error) if error.raw_os_error().is_some_and(|code| in_use.contains(&code)) => match waits.next() {
                Some(wait) => std::thread::sleep(Duration::from_millis(wait)),
                None => return Err(io::Error::other(format!("another program may have this file open: {error}"))),
            },
            result => return result,
        }
    }
}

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

/// The one spelling of `path`, without links or `..`, as far as it exists.
pub fn real(path: &Path) -> PathBuf {
    let full = absolute(path);
    let mut real = PathBuf::new();
    for part in full.components() {
        match part {
            // A write makes the folders that are missing, and then `..` leads back out of them.
            Component::ParentDir => {
                real.pop();
            }
            _ => real.push(part),
        }
        if real.has_root() {
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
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
    READS.with_borrow_mut(|reads| {
        if let Some(reads) = reads {
            reads.push(absolute(path));
        }
    });
    let mut bytes = Vec::with_capacity(about.len() as usize);
    fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)).map_err(failed(path))?;
    Ok(bytes)
}

/// The last `length` bytes of a file.
pub fn read_end(path: &Path, length: u64) -> Result<Vec<u8>, FileError> {
    let length = Some(length)
        .filter(|length| *length <= limits::PACK_BYTES)
        .ok_or_else(|| FileError::too_large(path.display()))?;
    let mut file = fs::File::open(path).map_err(failed(path))?;
    let mut bytes = Vec::new();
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
    pub fn commit(mut self) -> Result<(), FileError> {
        // On Windows, this rename takes long paths and replaces a file that is open for sharing, as tempfile's own does not.
        retry_while_in_use(IN_USE, || fs::rename(&self.aside, &self.target)).map_err(failed(&self.target))?;
        self.aside.disable_cleanup(true);
        Ok(())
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
    for entry in left.filter(is_old) {
        // A file that cannot be removed now is tried again by the next sweep.
        let _ = fs::remove_file(entry.path());
    }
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
    match retry_while_in_use(IN_USE, || fs::remove_file(path)) {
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
    let aside = path.with_added_extension(ids::unique("damaged", "-", |end| exists(&path.with_added_extension(end))));
    retry_while_in_use(IN_USE, || fs::rename(path, &aside)).map_err(failed(path))?;
    Ok(aside)
}

/// Held for as long as a program uses a file; the system lets go when the program ends, however it ends.
#[derive(Debug)]
pub struct Lock {
    file: fs::File,
}

impl Drop for Lock {
    /// Closing is not enough: a program that another thread is starting shares every open file for a moment.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

/// `None` if a running program holds it.
pub fn lock(path: &Path) -> Result<Option<Lock>, FileError> {
    let file = open_to_lock(path).map_err(failed(path))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(Lock { file })),
        Err(fs::TryLockError::WouldBlock) => Ok(None),
        Err(fs::TryLockError::Error(error)) => Err(failed(path)(error)),
    }
}

/// As [`lock`], but it waits about a second for another program to let go.
pub fn lock_soon(path: &Path) -> Result<Option<Lock>, FileError> {
    for wait in WAITS {
        if let Some(lock) = lock(path)? {
            return Ok(Some(lock));
        }
        std::thread::sleep(Duration::from_millis(wait));
    }
    lock(path)
}

/// Windows does not lock a file that is open only for appending.
fn open_to_lock(path: &Path) -> io::Result<fs::File> {
    fs::create_dir_all(folder_of(path))?;
    fs::File::options().read(true).write(true).create(true).truncate(false).open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_in_use_for_a_moment_is_tried_again_and_other_failures_are_not() {
        let tries = |code: i32, failures: u32| {
            let mut tries = 0;
            let result = retry_while_in_use(&[32], || {
                tries += 1;
                if tries <= failures { Err(io::Error::from_raw_os_error(code)) } else { Ok(()) }
            });
            (tries, result.map_err(|error| error.to_string().contains("another program")))
        };
        assert_eq!(tries(32, 3), (4, Ok(())));
        assert_eq!(tries(32, 99), (8, Err(true)));
        assert_eq!(tries(2, 3), (1, Err(false)));
    }

    #[test]
    fn a_lock_has_one_holder_at_a_time_and_its_file_is_open_as_windows_needs() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/lock");
        let mut held = lock(&path).unwrap().unwrap();
        assert!(held.file.read(&mut [0]).is_ok(), "it is open for reading");
        assert!(lock(&path).unwrap().is_none());
        drop(held);
        assert!(lock(&path).unwrap().is_some());
    }
}
