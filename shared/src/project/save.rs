//! Saving. Only changed files are written, all are staged before any is replaced, and the designer is asked before
//! anything is lost.

use super::plan::{Step, is_proof, read_if_there};
use super::{Fingerprint, Hazard, Origin, Place, Project, Renamed, SavePlan, open};
use crate::paths::folder_of;
use crate::{FileError, Slot, disk, files};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug)]
pub enum SaveOutcome {
    /// New levels have taken these file names.
    Saved(Renamed),
    /// Nothing was written.
    Hazards(Vec<Hazard>),
    Cancelled,
}

impl Project {
    /// Names the new levels and saves to `place`, unless there is a hazard that is not among those `accepted`.
    /// A project that [is behind](Self::is_behind) has fewer hazards after a reload. If it is not saved, it is unchanged.
    pub fn save_to(
        &mut self,
        place: &Place,
        accepted: &[Hazard],
        is_cancelled: impl Fn() -> bool,
    ) -> Result<SaveOutcome, FileError> {
        let mut named = self.clone();
        let renamed = named.name_new_levels(place);
        let plan = named.plan_save(place, false)?;
        if is_cancelled() {
            return Ok(SaveOutcome::Cancelled);
        }
        if plan.hazards.iter().any(|hazard| !accepted.contains(hazard)) {
            return Ok(SaveOutcome::Hazards(plan.hazards));
        }
        named.save(plan)?;
        *self = named;
        Ok(SaveOutcome::Saved(renamed))
    }

    /// Plans a save to `place`. With `everything`, files that did not change are brought to canonical form too.
    pub fn plan_save(&self, place: &Place, everything: bool) -> Result<SavePlan, FileError> {
        let known = self.origin.as_ref().filter(|origin| origin.place == *place);
        let fingerprints = known.map(|origin| origin.fingerprints.clone()).unwrap_or_default();
        let mut plan = SavePlan::new(Origin::new(place.clone(), self.pack.clone(), fingerprints));
        let saved = known.map(|origin| &origin.pack).filter(|_| !everything);
        match place {
            Place::Archive(path) => plan.step(place.main_file(), Some(self.archive_over(path, everything)?.into()))?,
            Place::LevelFile(path) => {
                let [Slot { content: Ok(level), .. }] = &self.pack.levels[..] else {
                    return Err(FileError::new(path.display(), "a level file holds one level; save this as a pack"));
                };
                self.plan_other_files(&mut plan)?;
                if saved != Some(&self.pack) || place.is_gone() {
                    plan.step(place.main_file(), Some(files::write_lone_level(&self.pack, level).into_bytes().into()))?;
                }
            }
            Place::Folder(_) => {
                self.plan_other_files(&mut plan)?;
                plan.pack_folder(&self.pack, saved, known.map(|origin| &origin.pack))?;
            }
        }
        if let Some(known) = known {
            plan.note_conflicts(known);
            plan.warn_if_pack_is_gone_or_stale(known);
        }
        Ok(plan)
    }

    /// Plans writing the art and proofs that are new, and nothing else. A folder or level file has them beside it.
    pub fn plan_save_of_proofs(&self) -> Result<Option<SavePlan>, FileError> {
        let Some(origin) = &self.origin else { return Ok(None) };
        if let Place::Archive(_) = origin.place {
            return self.plan_save(&origin.place, false).map(Some);
        }
        let mut plan = SavePlan::new(origin.clone());
        self.plan_other_files(&mut plan)?;
        plan.warn_if_pack_is_gone_or_stale(origin);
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
            // A proof that has been removed stays so, as the game does not need it.
            if !plan.origin.knows(path, bytes) || !is_proof(path.as_path()) && plan.is_missing(path) {
                plan.pack_file(path, Some(bytes.clone()))?;
            }
        }
        Ok(())
    }

    /// Carries out `plan`. If that fails, every old file is whole, and saving again is safe.
    pub fn save(&mut self, plan: SavePlan) -> Result<(), FileError> {
        let SavePlan { mut origin, steps, .. } = plan;
        let root = origin.place.root().to_owned();
        let stage =
            |step: &Step| step.bytes.as_ref().map(|bytes| disk::stage(&root.join(&step.path), bytes)).transpose();
        let staged = steps.iter().map(stage).collect::<Result<Vec<_>, _>>()?;
        // Staging can take seconds, in which another program, such as git, may have changed the files.
        for (full, step) in steps.iter().map(|step| (root.join(&step.path), step)) {
            if read_if_there(&full)?.map(|bytes| Fingerprint::of(&bytes)) != step.found {
                return Err(FileError::new(full.display(), "something else wrote this during the save; save again"));
            }
        }
        let settle = |folder: &PathBuf| {
            disk::sync_folder(folder);
            disk::sweep(folder);
        };
        let mut unsynced = None;
        for (Step { path, bytes, .. }, staged) in steps.iter().zip(staged) {
            // Folders are synced in order, so that after a crash pack.ron never lists a level that is not there.
            let folder = folder_of(&root.join(path)).to_owned();
            if let Some(last) = unsynced.replace(folder.clone()).filter(|last| *last != folder) {
                settle(&last);
            }
            staged.map_or_else(|| disk::remove(&root.join(path)), disk::Staged::commit)?;
            match bytes {
                Some(bytes) => origin.fingerprints.insert(path.clone(), Fingerprint::of(bytes)),
                None => origin.fingerprints.remove(path),
            };
        }
        if let Some(last) = unsynced {
            settle(&last);
        }
        origin.unlisted = open::unlisted_levels(&origin.place, &origin.pack);
        self.origin = Some(origin);
        Ok(())
    }
}
