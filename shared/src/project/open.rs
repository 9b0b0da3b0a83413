//! Opening a pack folder, a level file or a `.foothold` archive. One bad level never stops the others.

use super::naming::stem_of_file;
use super::{Fingerprint, Origin, Place, Project};
use crate::files::{self, Files, LevelFile, archive};
use crate::pack::Unreadable;
use crate::paths::folder_of;
use crate::{FileError, Genre, Pack, PackId, PackPath, Slot, Stem, disk, limits};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where a pack's files are read from.
trait FileSource {
    fn read(&mut self, path: &PackPath) -> Result<Arc<[u8]>, FileError>;
    /// What errors call the file.
    fn name(&self, path: &PackPath) -> String;
    /// How much memory its levels' cells may take. A short file can describe millions of cells.
    fn room(&self) -> u64 {
        u64::MAX
    }
}

struct Folder<'a> {
    root: &'a Path,
    bytes_left: u64,
    fingerprints: BTreeMap<PathBuf, Fingerprint>,
}

impl<'a> Folder<'a> {
    fn new(root: &'a Path) -> Self {
        Self { root, bytes_left: limits::PACK_BYTES, fingerprints: BTreeMap::new() }
    }
}

impl FileSource for Folder<'_> {
    fn read(&mut self, path: &PackPath) -> Result<Arc<[u8]>, FileError> {
        let bytes = disk::read_at_most(&disk::inside(self.root, path)?, self.bytes_left)?;
        self.bytes_left -= bytes.len() as u64;
        self.fingerprints.insert(path.as_str().into(), Fingerprint::of(&bytes));
        Ok(bytes.into())
    }

    fn name(&self, path: &PackPath) -> String {
        self.root.join(path.as_str()).display().to_string()
    }
}

struct InMemory<'a> {
    name: &'a str,
    files: &'a Files,
}

impl FileSource for InMemory<'_> {
    fn read(&mut self, path: &PackPath) -> Result<Arc<[u8]>, FileError> {
        self.files.get(path).cloned().ok_or_else(|| FileError::new(self.name(path), "the pack has no such file"))
    }

    fn name(&self, path: &PackPath) -> String {
        format!("{}/{path}", self.name)
    }

    fn room(&self) -> u64 {
        limits::PACK_BYTES
    }
}

impl Project {
    /// `path` is a pack folder, its `pack.ron`, a level file or a `.foothold` file.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        if disk::is_folder(path) {
            return Self::open_folder(path, None);
        }
        let folder = folder_of(path);
        if path.file_name().is_some_and(|name| name == "pack.ron") && disk::exists(path) {
            return Self::open_folder(folder, None);
        }
        let name = path.display().to_string();
        let bytes = disk::read(path)?;
        if archive::is_archive(&bytes)
            || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(archive::ENDING))
        {
            let project = Self::from_archive(&name, &bytes)?;
            let fingerprints = [(path.file_name().unwrap_or_default().into(), Fingerprint::of(&bytes))].into();
            return Ok(project.with_origin(Place::Archive(path.to_owned()), fingerprints));
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let file = files::read_level(&name, &stem, &bytes)?;
        let stem = stem_of_file(path);
        match pack_around(path) {
            Some(root) if file.pack.is_none() => Self::open_folder(&root, Some((stem, file))),
            _ => Ok(Self::open_lone_level(path, stem, file, &bytes)),
        }
    }

    pub fn from_archive(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        Self::from_files(name, &archive::unzip(name, bytes)?)
    }

    /// Reads a pack that is already in memory. `name` is what errors call it.
    pub fn from_files(name: &str, files: &Files) -> Result<Self, FileError> {
        Self::from_source(&mut InMemory { name, files }, None)
    }

    fn open_folder(root: &Path, focus: Option<(Stem, LevelFile)>) -> Result<Self, FileError> {
        if !disk::exists(&root.join(PackPath::manifest().as_str())) {
            return Err(FileError::new(root.display(), "this folder has no pack.ron, so it is not a pack"));
        }
        let mut source = Folder::new(root);
        let known = focus.map(|(stem, file)| Slot { stem, content: Ok(Arc::new(file.level)) });
        let mut project = Self::from_source(&mut source, known.as_ref())?;
        if let Some(slot) = &known {
            source.read(&PackPath::level(&slot.stem))?;
        }
        project = project.with_origin(Place::Folder(root.to_owned()), source.fingerprints);
        if let Some(slot) = known {
            project.focus = Some(slot.stem.clone());
            if project.pack.index_of(&slot.stem).is_none() {
                project.pack.levels.push(slot);
            }
        }
        Ok(project)
    }

    fn open_lone_level(path: &Path, stem: Stem, file: LevelFile, bytes: &[u8]) -> Self {
        let plain = || Pack { id: PackId(file.level.id.0.into()), ..Pack::new(&file.level.name, Genre::default()) };
        let states_no_id = file.pack.is_none() && file.level.id.0 == crate::ids::digest(stem.as_str()) as u32;
        let mut project = Self::new(file.pack.unwrap_or_else(plain));
        if states_no_id {
            project = project.identified_by(&files::decode("", bytes).unwrap_or_default());
        }
        project.pack.levels.push(Slot { stem, content: Ok(Arc::new(file.level)) });
        let mut source = Folder::new(folder_of(path));
        project.read_art_and_proofs(&mut source);
        source.fingerprints.insert(path.file_name().unwrap_or_default().into(), Fingerprint::of(bytes));
        project.with_origin(Place::LevelFile(path.to_owned()), source.fingerprints)
    }

    fn from_source(source: &mut dyn FileSource, known: Option<&Slot>) -> Result<Self, FileError> {
        let manifest = PackPath::manifest();
        let file = files::read_pack(&source.name(&manifest), &source.read(&manifest)?)?;
        let mut project = Self::new(file.pack);
        let mut room = source.room();
        for stem in file.order {
            let slot = known.filter(|slot| slot.stem == stem).cloned().unwrap_or_else(|| read_slot(source, stem));
            room = (room.checked_sub(slot.level().map_or(0, |level| level.cell_bytes())))
                .ok_or_else(|| FileError::too_many_cells(source.name(&PackPath::level(&slot.stem))))?;
            project.pack.levels.push(slot);
        }
        project.read_art_and_proofs(source);
        Ok(project)
    }

    /// Missing files are no error: the checks report missing art, and the solver searches a level that has no proof.
    fn read_art_and_proofs(&mut self, source: &mut dyn FileSource) {
        let proofs = self.pack.levels.iter().map(|slot| PackPath::proof(&slot.stem));
        for path in self.pack.art.paths().cloned().chain(proofs) {
            if !self.files.contains_key(&path)
                && let Ok(bytes) = source.read(&path)
            {
                self.files.insert(path, bytes);
            }
        }
    }

    fn with_origin(self, place: Place, fingerprints: BTreeMap<PathBuf, Fingerprint>) -> Self {
        let unlisted = unlisted_levels(&place, &self.pack);
        Self { origin: Some(Origin { unlisted, ..Origin::new(place, self.pack.clone(), fingerprints) }), ..self }
    }
}

/// The level files at `place` that `pack` does not list. Hidden files, such as other programs' copies, do not count.
pub(super) fn unlisted_levels(place: &Place, pack: &Pack) -> Vec<Stem> {
    let Place::Folder(root) = place else { return Vec::new() };
    // Some systems find a file under any letter case.
    let listed: BTreeSet<_> = pack.levels.iter().map(|slot| slot.stem.as_str().to_lowercase()).collect();
    let files =
        disk::list(&root.join("levels")).into_iter().filter(|path| path.extension().is_some_and(|own| own == "ron"));
    let stems = files.filter_map(|path| Stem::try_from(path.file_stem()?.to_str()?.to_owned()).ok());
    stems.filter(|stem| !stem.as_str().starts_with('.') && !listed.contains(&stem.as_str().to_lowercase())).collect()
}

/// A level of the pack at `origin` that it does not list, and its proof if it has one.
pub(super) fn read_unlisted(origin: &mut Origin, stem: &Stem) -> Result<(Slot, Files), FileError> {
    let mut source = Folder::new(origin.place.root());
    let slot = read_slot(&mut source, stem.clone());
    let path = PackPath::proof(stem);
    let proof = source.read(&path).into_iter().map(|bytes| (path.clone(), bytes)).collect();
    if let Err(unreadable) = &slot.content {
        return Err(unreadable.error.clone());
    }
    origin.fingerprints.extend(source.fingerprints);
    Ok((slot, proof))
}

/// The pack whose `levels` folder holds this file.
fn pack_around(level_file: &Path) -> Option<PathBuf> {
    let folder = folder_of(level_file);
    let (folder, root) = match folder.file_name() {
        Some(_) => (folder.to_owned(), folder_of(folder).to_owned()),
        None => (disk::absolute(folder), folder.join("..")),
    };
    let is_ron = level_file.extension().is_some_and(|ending| ending == "ron");
    (is_ron && folder.file_name()? == "levels" && disk::exists(&root.join("pack.ron"))).then_some(root)
}

fn read_slot(source: &mut dyn FileSource, stem: Stem) -> Slot {
    let path = PackPath::level(&stem);
    let content = match source.read(&path) {
        Err(error) => Err(Unreadable { error, bytes: None }),
        Ok(bytes) => match files::read_level(&source.name(&path), stem.as_str(), &bytes) {
            Ok(LevelFile { level, pack: None }) => Ok(level),
            Ok(_) => {
                let message = "this level carries a pack of its own; add it with File > Import or add levels, or remove its `pack` section";
                Err(Unreadable { error: FileError::new(source.name(&path), message), bytes: Some(bytes) })
            }
            Err(error) => Err(Unreadable { error, bytes: Some(bytes) }),
        },
    };
    Slot { stem, content: content.map(Arc::new).map_err(Arc::new) }
}
