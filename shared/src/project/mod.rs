//! A pack together with its other files, and where it came from.

mod merge;
mod open;
mod reload;
mod renames;
mod save;

pub use renames::Renames;
pub use save::{Hazard, SavePlan};

use crate::files::{self, Files};
use crate::{FileError, Level, Pack, PackPath, Slot, Stem, disk};
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Project {
    pub pack: Pack,
    /// Art and proofs. They are outside undo, so that undoing never brings back an old copy of a designer's file.
    pub files: Files,
    /// `None` until it is saved somewhere.
    pub origin: Option<Origin>,
    /// The level that was asked for, when the path named one level of a pack.
    pub focus: Option<Stem>,
}

/// Where a project is kept.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Place {
    Folder(PathBuf),
    /// One level that stands alone, with its art beside it.
    LevelFile(PathBuf),
    Archive(PathBuf),
}

impl Place {
    pub fn path(&self) -> &Path {
        match self {
            Self::Folder(path) | Self::LevelFile(path) | Self::Archive(path) => path,
        }
    }

    /// The folder that the project's paths start from.
    pub fn root(&self) -> &Path {
        match self {
            Self::Folder(path) => path,
            Self::LevelFile(path) | Self::Archive(path) => disk::folder_of(path),
        }
    }
}

/// Tells whether a file's bytes are still those that were read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self(rustc_hash::FxBuildHasher.hash_one(bytes))
    }
}

/// What was at a project's place when it was last read or saved.
#[derive(Clone, Debug)]
pub struct Origin {
    pub place: Place,
    pub pack: Pack,
    pub fingerprints: BTreeMap<PathBuf, Fingerprint>,
}

impl Project {
    /// A project that is not on disk.
    pub fn new(pack: Pack) -> Self {
        Self { pack, files: Files::new(), origin: None, focus: None }
    }

    pub fn place(&self) -> Option<&Place> {
        self.origin.as_ref().map(|origin| &origin.place)
    }

    /// Adds a level under a file name that neither the pack nor the disk has.
    pub fn add_level(&mut self, level: Level) -> Result<Stem, String> {
        let reserved = |stem: &str| {
            Stem::try_from(stem.to_owned()).is_ok_and(|stem| is_on_disk(self.origin.as_ref(), &PackPath::level(&stem)))
        };
        self.pack.add_level(level, reserved)
    }

    /// Takes in a copy of a designer's file, and says where it is in the pack.
    pub fn add_art(&mut self, name: &str, bytes: Arc<[u8]>) -> PackPath {
        let path = PackPath::art(name, |path| {
            self.files.get(path).map_or_else(|| is_on_disk(self.origin.as_ref(), path), |own| *own != bytes)
        });
        self.files.insert(path.clone(), bytes);
        path
    }

    /// The levels that a command should work on: the one in focus, or all.
    pub fn slots_in_focus(&self) -> impl Iterator<Item = &Slot> {
        self.pack.levels.iter().filter(|slot| self.focus.as_ref().is_none_or(|focus| *focus == slot.stem))
    }

    /// The art and proofs that the pack uses.
    fn used_files(&self) -> impl Iterator<Item = (&PackPath, &Arc<[u8]>)> {
        let proofs = self.pack.levels.iter().map(|slot| PackPath::proof(&slot.stem));
        let paths: std::collections::BTreeSet<_> = self.pack.art.paths().cloned().chain(proofs).collect();
        paths.into_iter().filter_map(|path| self.files.get_key_value(&path))
    }

    /// Every file of the pack, in canonical form.
    pub fn to_files(&self) -> Files {
        let mut all: Files = self.used_files().map(|(path, bytes)| (path.clone(), bytes.clone())).collect();
        all.extend(self.pack.levels.iter().filter_map(|slot| Some((PackPath::level(&slot.stem), slot_bytes(slot)?))));
        all.insert(PackPath::manifest(), files::write_pack(&self.pack).into_bytes().into());
        all
    }

    /// The bytes of a `.foothold` file.
    pub fn to_archive(&self) -> Result<Vec<u8>, FileError> {
        if self.pack.readable_levels().map(|level| level.cell_bytes()).sum::<u64>() > crate::limits::PACK_BYTES {
            return Err(FileError::too_many_cells(&self.pack.title));
        }
        files::archive::zip(&self.to_files())
    }
}

/// Whether something already lies at `path` where the project is kept.
fn is_on_disk(origin: Option<&Origin>, path: &PackPath) -> bool {
    origin.is_some_and(|origin| disk::exists(&origin.place.root().join(path.as_str())))
}

fn slot_bytes(slot: &Slot) -> Option<Arc<[u8]>> {
    match &slot.content {
        Ok(level) => Some(files::write_level(level).into_bytes().into()),
        Err(unreadable) => unreadable.bytes.clone(),
    }
}
