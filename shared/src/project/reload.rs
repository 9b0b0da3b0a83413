//! Taking in what another program has changed on disk, wherever that loses nothing of ours.

use super::{Fingerprint, Place, Project};
use crate::{FileError, PackPath, disk, files};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

impl Project {
    /// Every file that the project reads, or would if it were there, from its place's root.
    pub fn watched_paths(&self) -> BTreeSet<PathBuf> {
        let Some(origin) = &self.origin else { return BTreeSet::new() };
        if let Place::Archive(_) = origin.place {
            return origin.fingerprints.keys().cloned().collect();
        }
        let levels = origin.pack.levels.iter().map(|slot| PackPath::level(&slot.stem));
        let wanted = self.pack.art.paths().cloned().chain(levels).map(|path| PathBuf::from(path.as_str()));
        origin.fingerprints.keys().cloned().chain(wanted).collect()
    }

    /// Whether the file at `path` is there, and is not as it was last read or written.
    pub fn differs_on_disk(&self, path: &Path) -> bool {
        self.origin.as_ref().is_some_and(|origin| {
            disk::read(&origin.place.root().join(path))
                .is_ok_and(|bytes| origin.fingerprints.get(path) != Some(&Fingerprint::of(&bytes)))
        })
    }

    /// Reads the place again. Art and proofs are always taken; a level or `pack.ron` only if it has no unsaved changes here.
    /// Returns the files that changed on both sides, which saving will ask about.
    pub fn reload(&mut self) -> Result<Vec<String>, FileError> {
        let Some(mut origin) = self.origin.clone() else { return Ok(Vec::new()) };
        let Self { pack: theirs, files: their_files, origin: their_origin, .. } = Self::open(origin.place.path())?;
        let prints = their_origin.map(|origin| origin.fingerprints).unwrap_or_default();
        let mut adopt =
            |path: &Path| origin.fingerprints.extend(prints.get(path).map(|print| (path.to_owned(), *print)));
        their_files.keys().for_each(|path| adopt(path.as_str().as_ref()));
        self.files.extend(their_files);

        let (old, mut clashes) = (origin.pack.clone(), Vec::new());
        if !matches!(origin.place, Place::Folder(_)) {
            if self.pack == old || self.pack == theirs {
                (self.pack, origin.pack, origin.fingerprints) = (theirs.clone(), theirs, prints);
            } else if theirs != old {
                clashes.push(origin.place.path().display().to_string());
            }
            self.origin = Some(origin);
            return Ok(clashes);
        }
        let slot_in =
            |pack: &crate::Pack, stem: &crate::Stem| pack.index_of(stem).map(|index| pack.levels[index].clone());
        let mut ours = self.pack.clone();
        let (old_manifest, their_manifest) = (files::write_pack(&old), files::write_pack(&theirs));
        let drops_edits = ours
            .levels
            .iter()
            .any(|slot| theirs.index_of(&slot.stem).is_none() && slot_in(&old, &slot.stem).as_ref() != Some(slot));
        if their_manifest == old_manifest {
            adopt(PackPath::manifest().as_str().as_ref());
        } else if files::write_pack(&ours) == old_manifest && !drops_edits {
            let in_their_order = |pack: &crate::Pack| {
                theirs.levels.iter().map(|slot| slot_in(pack, &slot.stem).unwrap_or_else(|| slot.clone())).collect()
            };
            ours = crate::Pack { levels: in_their_order(&ours), ..theirs.without_levels() };
            origin.pack = crate::Pack { levels: in_their_order(&old), ..theirs.without_levels() };
            adopt(PackPath::manifest().as_str().as_ref());
        } else {
            clashes.push(PackPath::manifest().to_string());
        }
        // A level whose file has vanished is kept, and the next save writes it again.
        for slot in theirs
            .levels
            .iter()
            .filter(|slot| slot.content.as_ref().err().is_none_or(|unreadable| unreadable.bytes.is_some()))
        {
            let (Some(own), Some(saved)) = (ours.index_of(&slot.stem), origin.pack.index_of(&slot.stem)) else {
                continue;
            };
            let path = PackPath::level(&slot.stem);
            if origin.pack.levels[saved] == *slot {
                adopt(path.as_str().as_ref());
            } else if ours.levels[own] == origin.pack.levels[saved] || ours.levels[own] == *slot {
                (ours.levels[own], origin.pack.levels[saved]) = (slot.clone(), slot.clone());
                adopt(path.as_str().as_ref());
            } else {
                clashes.push(path.to_string());
            }
        }
        (self.pack, self.origin) = (ours, Some(origin));
        Ok(clashes)
    }
}
