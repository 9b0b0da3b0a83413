//! Saving: only what changed, all written aside before anything is replaced, and nothing lost unasked.

use super::{Fingerprint, Origin, Place, Project, slot_bytes};
use crate::{FileError, Pack, PackPath, Slot, disk, files};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, sync::Arc};

/// The files that a save would write and delete, in order.
#[derive(Debug)]
pub struct SavePlan {
    /// What the place will hold afterwards.
    origin: Origin,
    /// Paths from the place's root. No bytes means deletion.
    steps: Vec<(PathBuf, Option<Arc<[u8]>>)>,
    /// What the save would destroy. Ask before carrying it out.
    pub hazards: Vec<Hazard>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hazard {
    /// The file is not as it was last read or written here.
    ChangedOnDisk(PathBuf),
    DropsComments(PathBuf),
}

impl fmt::Display for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ChangedOnDisk(path) => {
                write!(f, "{} was written by something else, and would be replaced", path.display())
            }
            Self::DropsComments(path) => write!(f, "{} has comments, which would be dropped", path.display()),
        }
    }
}

impl Project {
    /// Plans a save to `place`. With `everything`, files that did not change are brought to canonical form too.
    pub fn plan_save(&self, place: &Place, everything: bool) -> Result<SavePlan, FileError> {
        let known = self.origin.as_ref().filter(|origin| origin.place == *place);
        let fingerprints = known.map(|origin| origin.fingerprints.clone()).unwrap_or_default();
        let origin = Origin { place: place.clone(), pack: self.pack.clone(), fingerprints };
        let mut plan = SavePlan { origin, steps: Vec::new(), hazards: Vec::new() };
        let saved = known.map(|origin| &origin.pack).filter(|_| !everything);
        let own_name = || PathBuf::from(place.path().file_name().unwrap_or_default());
        match place {
            Place::Archive(path) => plan.step(own_name(), Some(self.archive_over(path, everything)?.into()))?,
            Place::LevelFile(path) => {
                let [Slot { content: Ok(level), .. }] = &self.pack.levels[..] else {
                    return Err(FileError::new(path.display(), "a level file holds one level; save this as a pack"));
                };
                self.plan_other_files(&mut plan)?;
                if saved != Some(&self.pack) || !disk::exists(path) {
                    plan.step(own_name(), Some(files::write_lone_level(&self.pack, level).into_bytes().into()))?;
                }
            }
            Place::Folder(_) => {
                self.plan_other_files(&mut plan)?;
                plan.pack_folder(&self.pack, saved, known.map(|origin| &origin.pack))?;
            }
        }
        Ok(plan)
    }

    /// Plans writing the art and proofs that are new, and nothing else. A folder or level file has them beside it.
    pub fn plan_save_of_proofs(&self) -> Result<Option<SavePlan>, FileError> {
        let Some(origin) = self.origin.clone() else { return Ok(None) };
        if let Place::Archive(_) = origin.place {
            return self.plan_save(&origin.place, false).map(Some);
        }
        let mut plan = SavePlan { origin, steps: Vec::new(), hazards: Vec::new() };
        self.plan_other_files(&mut plan)?;
        Ok(Some(plan))
    }

    /// The archive at `path` with our proofs in it and, with `everything`, its files in canonical form.
    /// Files that we don't know, and those with comments, stay as they are.
    fn archive_over(&self, path: &Path, everything: bool) -> Result<Vec<u8>, FileError> {
        let mut all = files::archive::unzip(&path.display().to_string(), &disk::read(path)?)?;
        let has_comments = |old: &Arc<[u8]>| files::decode("", old).is_ok_and(|text| files::has_comments(&text));
        for (path, bytes) in self.to_files() {
            if self.files.contains_key(&path) || everything && !all.get(&path).is_some_and(has_comments) {
                all.insert(path, bytes);
            }
        }
        files::archive::zip(&all)
    }

    fn plan_other_files(&self, plan: &mut SavePlan) -> Result<(), FileError> {
        for (path, bytes) in self.used_files() {
            let known = plan.origin.fingerprints.get(Path::new(path.as_str())) == Some(&Fingerprint::of(bytes));
            if !known || plan.is_missing(path) {
                plan.pack_file(path, Some(bytes.clone()))?;
            }
        }
        Ok(())
    }

    /// Carries out `plan`. If that fails, every old file is whole, and saving again is safe.
    pub fn save(&mut self, plan: SavePlan) -> Result<(), FileError> {
        let SavePlan { mut origin, steps, .. } = plan;
        let root = origin.place.root().to_owned();
        let stage = |(path, bytes): &(PathBuf, Option<Arc<[u8]>>)| {
            bytes.as_ref().map(|bytes| disk::stage(&root.join(path), bytes)).transpose()
        };
        let staged = steps.iter().map(stage).collect::<Result<Vec<_>, _>>()?;
        let settle = |folder: &PathBuf| {
            disk::sync_folder(folder);
            disk::sweep(folder);
        };
        let mut unsynced = None;
        for ((path, bytes), staged) in steps.iter().zip(staged) {
            // Each folder's renames must be on disk before the next folder's, or pack.ron could outrun its levels.
            let folder = disk::folder_of(&root.join(path)).to_owned();
            unsynced.replace(folder.clone()).filter(|last| *last != folder).inspect(settle);
            staged.map_or_else(|| disk::remove(&root.join(path)), disk::Staged::commit)?;
            match bytes {
                Some(bytes) => origin.fingerprints.insert(path.clone(), Fingerprint::of(bytes)),
                None => origin.fingerprints.remove(path),
            };
        }
        unsynced.inspect(settle);
        self.origin = Some(origin);
        Ok(())
    }
}

impl SavePlan {
    /// The paths that it writes or deletes, from the place's root.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.steps.iter().map(|(path, _)| path.as_path())
    }

    pub fn keep_only(&mut self, path: &PackPath) {
        self.steps.retain(|(own, _)| own == Path::new(path.as_str()));
        self.hazards.retain(|(Hazard::DropsComments(own) | Hazard::ChangedOnDisk(own))| own.ends_with(path.as_str()));
    }

    /// Leaves alone each file that has comments, and returns their paths.
    pub fn spare_comments(&mut self) -> Vec<PathBuf> {
        let commented = self.hazards.extract_if(.., |hazard| matches!(hazard, Hazard::DropsComments(_)));
        let spared: Vec<_> =
            commented.map(|(Hazard::DropsComments(path) | Hazard::ChangedOnDisk(path))| path).collect();
        self.steps.retain(|(path, _)| !spared.contains(&self.origin.place.root().join(path)));
        spared
    }

    fn is_missing(&self, path: &PackPath) -> bool {
        !disk::exists(&self.origin.place.root().join(path.as_str()))
    }

    /// Levels first, then `pack.ron`, then deletions: whenever it is cut short, the pack lists only levels that exist.
    fn pack_folder(&mut self, pack: &Pack, saved: Option<&Pack>, on_disk: Option<&Pack>) -> Result<(), FileError> {
        let saved_slots: BTreeMap<_, _> =
            saved.iter().flat_map(|saved| &saved.levels).map(|slot| (&slot.stem, slot)).collect();
        for slot in &pack.levels {
            let path = PackPath::level(&slot.stem);
            let unchanged = saved_slots.get(&slot.stem) == Some(&slot) || slot.content.is_err() && on_disk.is_some();
            if (!unchanged || self.is_missing(&path))
                && let Some(bytes) = slot_bytes(slot)
            {
                self.pack_file(&path, Some(bytes))?;
            }
        }
        let manifest = files::write_pack(pack);
        if saved.is_none_or(|saved| files::write_pack(saved) != manifest) || self.is_missing(&PackPath::manifest()) {
            self.pack_file(&PackPath::manifest(), Some(manifest.into_bytes().into()))?;
        }
        let kept: std::collections::BTreeSet<_> = pack.levels.iter().map(|slot| &slot.stem).collect();
        for slot in on_disk.iter().flat_map(|old| &old.levels).filter(|slot| !kept.contains(&slot.stem)) {
            self.pack_file(&PackPath::level(&slot.stem), None)?;
            self.pack_file(&PackPath::proof(&slot.stem), None)?;
        }
        Ok(())
    }

    fn pack_file(&mut self, path: &PackPath, bytes: Option<Arc<[u8]>>) -> Result<(), FileError> {
        disk::inside(self.origin.place.root(), path)?;
        self.step(path.as_str().into(), bytes)
    }

    fn step(&mut self, path: PathBuf, bytes: Option<Arc<[u8]>>) -> Result<(), FileError> {
        let full = self.origin.place.root().join(&path);
        let old = disk::exists(&full).then(|| disk::read(&full)).transpose()?;
        if old.as_deref() == bytes.as_deref() {
            self.origin.fingerprints.extend(old.map(|old| (path, Fingerprint::of(&old))));
            return Ok(());
        }
        if let Some(old) = old {
            let is_ron = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
            if self.origin.fingerprints.get(&path) != Some(&Fingerprint::of(&old)) {
                self.hazards.push(Hazard::ChangedOnDisk(full));
            } else if is_ron && bytes.is_some() && files::decode("", &old).is_ok_and(|text| files::has_comments(&text))
            {
                self.hazards.push(Hazard::DropsComments(full));
            }
        }
        self.steps.push((path, bytes));
        Ok(())
    }
}
