//! Tracks the files that a project was read from, so that no export or save of it overwrites them.

use super::{Place, Project};
use crate::files::Files;
use crate::{FileError, PackPath, disk};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Inputs(Arc<Vec<PathBuf>>);

impl Inputs {
    /// Does `work`, and adds every file that it reads: a map's tilesets and images as well as the map.
    pub fn note<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (result, paths) = disk::noting_reads(work);
        Arc::make_mut(&mut self.0).extend(paths);
        result
    }

    pub fn extend(&mut self, other: &Self) {
        Arc::make_mut(&mut self.0).extend(other.0.iter().cloned());
    }

    /// Fails if writing any of `outputs` would replace an input, under whatever name.
    pub fn protect(&self, outputs: impl IntoIterator<Item = PathBuf>) -> Result<(), FileError> {
        let mut existing = outputs.into_iter().filter(|output| disk::exists(&disk::real(output))).peekable();
        if existing.peek().is_none() {
            return Ok(());
        }
        let inputs: std::collections::BTreeSet<_> = self.0.iter().map(|input| disk::real(input)).collect();
        match existing.find(|output| inputs.contains(&disk::real(output))) {
            Some(output) => {
                Err(FileError::new(output.display(), "this is one of the inputs, so it cannot be the output too"))
            }
            None => Ok(()),
        }
    }
}

impl Place {
    /// Fails if `output` is, or lies among, the files of a project that is kept here and has these art `files`.
    pub fn protect(&self, files: &Files, output: &Path) -> Result<(), FileError> {
        let real = disk::real(output);
        let root = disk::real(self.root());
        let main_file = self.main_file();
        let folders = if let Self::Folder(_) = self { &["levels", "proofs"][..] } else { &[] };
        let others = files.keys().filter(|_| !matches!(self, Self::Archive(_))).map(PackPath::as_path);
        let mut own = others.chain(folders.iter().map(Path::new)).chain([&*main_file]);
        if own.any(|part| real.starts_with(root.join(part))) {
            return Err(FileError::new(output.display(), "this cannot take the place of one of a pack's own files"));
        }
        Ok(())
    }
}

impl Project {
    /// Fails if writing `output` would replace a file that the project was made from or is kept in.
    pub fn protect(&self, output: &Path) -> Result<(), FileError> {
        self.place().map_or(Ok(()), |place| place.protect(&self.files, output))?;
        self.inputs.protect([output.to_owned()])
    }
}
