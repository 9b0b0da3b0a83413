//! A pack together with its other files, and where it came from.

mod adding;
mod hazard;
mod inputs;
mod merge;
mod naming;
mod open;
mod plan;
mod reload;
mod renames;
mod save;

pub use hazard::{Hazard, HazardKind};
pub use inputs::Inputs;
pub use merge::Conflict;
pub use naming::Renamed;
pub use plan::SavePlan;
pub use renames::Renames;
pub use save::SaveOutcome;

use crate::files::{self, Files};
use crate::paths::folder_of;
use crate::{FileError, Level, Pack, PackId, PackPath, Slot, Stem, disk};
use std::collections::{BTreeMap, BTreeSet};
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
    pub inputs: Inputs,
    /// `Some` where the file states no id, so that the pack's comes from what the file holds. This is the one that comes from
    /// its name alone, under which Foothold 0.1.0 kept its saves.
    pub former_id: Option<PackId>,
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
            Self::LevelFile(path) | Self::Archive(path) => folder_of(path),
        }
    }

    /// From the root, the file that holds what the levels share.
    pub fn main_file(&self) -> PathBuf {
        match self {
            Self::Folder(_) => PackPath::manifest().as_path().to_owned(),
            Self::LevelFile(path) | Self::Archive(path) => path.file_name().unwrap_or_default().into(),
        }
    }

    fn is_gone(&self) -> bool {
        !disk::exists(&self.root().join(self.main_file()))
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
    /// What has changed there as well as here. The project has its own version, so a save asks first.
    pub conflicts: BTreeSet<Conflict>,
    /// The level files there that the pack does not list.
    pub unlisted: Vec<Stem>,
}

impl Origin {
    pub fn new(place: Place, pack: Pack, fingerprints: BTreeMap<PathBuf, Fingerprint>) -> Self {
        Self { place, pack, fingerprints, conflicts: BTreeSet::new(), unlisted: Vec::new() }
    }
}

impl Project {
    /// A project that is not on disk.
    pub fn new(pack: Pack) -> Self {
        Self { pack, files: Files::new(), origin: None, focus: None, inputs: Inputs::default(), former_id: None }
    }

    /// For a file that states no id: two files of one name must not share their players' saves.
    pub fn identified_by(mut self, text: &str) -> Self {
        let former = self.pack.id;
        self.pack.id = PackId::of_text(former, text);
        Self { former_id: Some(former), ..self }
    }

    pub fn place(&self) -> Option<&Place> {
        self.origin.as_ref().map(|origin| &origin.place)
    }

    /// Adds a level at the end. Where the project is on disk, its file name is provisional until [`Self::save_to`].
    pub fn add_level(&mut self, level: Level) -> Result<Stem, String> {
        let stem = self.pack.add_level(level)?;
        match self.pack.levels.last_mut().filter(|_| self.origin.is_some()) {
            Some(slot) => {
                slot.stem = Stem::provisional();
                Ok(slot.stem.clone())
            }
            None => Ok(stem),
        }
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
        let paths: BTreeSet<_> = self.pack.art.paths().cloned().chain(proofs).collect();
        paths.into_iter().filter_map(|path| self.files.get_key_value(&path))
    }

    /// Every file of the pack, in canonical form.
    pub fn to_files(&self) -> Files {
        let mut all: Files = self.used_files().map(|(path, bytes)| (path.clone(), bytes.clone())).collect();
        all.extend(self.pack.levels.iter().filter_map(|slot| Some((PackPath::level(&slot.stem), slot.to_bytes()?))));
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
