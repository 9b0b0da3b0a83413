//! Taking in what something else has changed on disk, without losing anything of ours.

use super::merge::{self, Content};
use super::{Conflict, Fingerprint, Origin, Place, Project, Renamed, open};
use crate::problem::Fix;
use crate::{FileError, Pack, PackPath, Problem, Slot, Stem, disk, files, limits};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl Origin {
    /// Whether the file at `path` has changed, come or gone since it was last read or written.
    pub(super) fn is_stale(&self, path: &Path) -> bool {
        let now = disk::read(&self.place.root().join(path)).ok().map(|bytes| Fingerprint::of(&bytes));
        self.fingerprints.get(path) != now.as_ref()
    }

    /// Whether `bytes` are what the file at `path` held when it was last read or written.
    pub(super) fn knows(&self, path: &PackPath, bytes: &[u8]) -> bool {
        self.fingerprints.get(path.as_path()) == Some(&Fingerprint::of(bytes))
    }
}

fn by_stem(slots: &[Slot]) -> BTreeMap<&Stem, &Slot> {
    slots.iter().map(|slot| (&slot.stem, slot)).collect()
}

impl Project {
    /// Every file that the project reads, or would if it were there, from its place's root.
    pub fn watched_paths(&self) -> BTreeSet<PathBuf> {
        let Some(origin) = &self.origin else { return BTreeSet::new() };
        if let Place::Archive(_) = origin.place {
            return origin.fingerprints.keys().cloned().collect();
        }
        let levels = origin.pack.levels.iter().map(|slot| PackPath::level(&slot.stem));
        let wanted = self.pack.art.paths().cloned().chain(levels).map(|path| path.as_path().to_owned());
        origin.fingerprints.keys().cloned().chain(wanted).collect()
    }

    /// Whether the file at `path` is there, and is not as it was last read or written.
    pub fn differs_on_disk(&self, path: &Path) -> bool {
        self.origin
            .as_ref()
            .is_some_and(|origin| disk::exists(&origin.place.root().join(path)) && origin.is_stale(path))
    }

    /// Whether a level file that the pack does not list has come or gone.
    pub fn has_other_unlisted_levels(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| open::unlisted_levels(&origin.place, &origin.pack) != origin.unlisted)
    }

    /// Whether anything that a save depends on has changed on disk, so that [`Self::reload`] should come first.
    pub fn is_behind(&self) -> bool {
        let Some(origin) = &self.origin else { return false };
        let ours = by_stem(&self.pack.levels);
        let saved = by_stem(&origin.pack.levels);
        let changed = ours.keys().chain(saved.keys()).filter(|stem| ours.get(*stem) != saved.get(*stem));
        let levels = changed.flat_map(|stem| [PackPath::level(stem), PackPath::proof(stem)]);
        let others = self.used_files().filter(|(path, bytes)| !origin.knows(path, bytes)).map(|(path, _)| path.clone());
        origin.is_stale(&origin.place.main_file()) || levels.chain(others).any(|path| origin.is_stale(path.as_path()))
    }

    /// If the pack's folder has gone and the same pack is at `place`, that is taken as where it has been moved to. It may be
    /// an older copy, so what differs there is treated as a conflict: a reload keeps ours, and a save asks first.
    pub fn follow_move(&mut self, place: &Place) {
        let Some(origin) = self.origin.as_mut().filter(|origin| origin.place.is_gone()) else { return };
        let (Place::Folder(_), Place::Folder(folder)) = (&origin.place, place) else { return };
        let there = disk::read(&folder.join(place.main_file())).and_then(|bytes| files::read_pack("", &bytes));
        let Some(there) = there.ok().filter(|file| file.pack.id == origin.pack.id) else { return };
        origin.place = place.clone();
        let is_common = |slot: &Slot| {
            let is_same = there.order.contains(&slot.stem) && !origin.is_stale(PackPath::level(&slot.stem).as_path());
            is_same || self.pack.index_of(&slot.stem).is_none()
        };
        let (common, disputed): (Vec<_>, Vec<_>) = origin.pack.levels.iter().cloned().partition(is_common);
        origin.pack.levels = common;
        origin.conflicts.extend(disputed.into_iter().map(|slot| Conflict::Level(slot.stem)));
        for path in origin.pack.art.clone().paths() {
            if origin.is_stale(path.as_path()) {
                origin.fingerprints.remove(path.as_path());
            }
        }
        if there.pack.without_levels() != origin.pack.without_levels() {
            let levels = std::mem::take(&mut origin.pack.levels);
            origin.pack = Pack { id: origin.pack.id, levels, ..Pack::new("", origin.pack.genre) };
        }
    }

    /// Reads the place again, and joins what has changed there with what has changed here. Where both changed the same
    /// thing ours is kept, and the origin's conflicts make a save ask. On an error nothing has changed.
    pub fn reload(&mut self) -> Result<Renamed, FileError> {
        let Some(mut old) = self.origin.clone() else { return Ok(Renamed::default()) };
        let theirs = Self::open(old.place.path())?;
        let fail = |message: &str| FileError::new(old.place.path().display(), message);
        let mut new = (theirs.origin.clone().filter(|new| new.place == old.place))
            .ok_or_else(|| fail("this is no longer the same sort of file"))?;

        let mut ours = self.clone();
        let renamed = merge::renamed_levels([&old.pack, &ours.pack, &new.pack]);
        ours.rename_levels(&renamed);
        renamed.follow_in_pack(&mut old.pack);
        ours.make_way_for_art(&old);
        let saved = by_stem(&old.pack.levels);
        let own = by_stem(&ours.pack.levels);
        for slot in &mut new.pack.levels {
            let has_vanished = slot.content.as_ref().is_err_and(|unreadable| unreadable.bytes.is_none());
            // A level whose file has vanished is kept, and a save asks before it writes that again.
            let twin = own.get(&slot.stem).filter(|own| own.content.is_ok() && *own == &slot);
            if let Some(same) = twin.or(saved.get(&slot.stem).filter(|saved| has_vanished || *saved == &slot)) {
                slot.content = same.content.clone();
            }
        }
        let (pack, conflicts) = merge::merge([&old.pack, &ours.pack, &new.pack]);
        if pack.levels.len() > limits::LEVELS || pack.variants.len().max(pack.stamps.len()) > limits::VARIANTS_OR_STAMPS
        {
            return Err(fail("together with your changes, the pack would be over its limits"));
        }
        ours.pack = pack;
        ours.take_files(theirs.files, &old, &new);

        let earlier = ours.origin.take().filter(|_| ours.pack != new.pack).map(|origin| origin.conflicts);
        new.conflicts = earlier.into_iter().flatten().chain(conflicts).collect();
        // Files that we still use but are gone from disk stay on record, so that a save can tell that they were removed.
        let levels = ours.pack.levels.iter().map(|slot| PackPath::level(&slot.stem));
        for path in levels.chain(ours.pack.art.paths().cloned()) {
            if let Some((path, print)) = old.fingerprints.remove_entry(path.as_path()) {
                new.fingerprints.entry(path).or_insert(print);
            }
        }
        *self = Self { origin: Some(new), ..ours };
        Ok(renamed)
    }

    /// Moves unsaved art to a free path, where a different file has come to lie at its own.
    fn make_way_for_art(&mut self, old: &Origin) {
        for path in self.pack.art.clone().paths() {
            let Some(bytes) = self.files.get(path).filter(|bytes| !old.knows(path, bytes)).cloned() else { continue };
            if disk::read(&old.place.root().join(path.as_path())).is_ok_and(|there| *there != *bytes) {
                self.files.remove(path);
                let free = self.add_art(path.file_name(), bytes);
                Arc::make_mut(&mut self.pack.art).replace_paths(&[(path.clone(), free)].into());
            }
        }
    }

    /// Takes their art, and their proofs except where ours is newer and is for our own version of its level.
    fn take_files(&mut self, mut theirs: files::Files, old: &Origin, new: &Origin) {
        let saved = by_stem(&new.pack.levels);
        for slot in self.pack.levels.iter().filter(|slot| saved.contains_key(&slot.stem)) {
            let path = PackPath::proof(&slot.stem);
            let Some(ours) = self.files.get(&path) else { continue };
            let is_theirs_new = old.fingerprints.get(path.as_path()) != new.fingerprints.get(path.as_path());
            if old.knows(&path, ours) {
                self.files.remove(&path);
            } else if !is_theirs_new || Content::of(saved[&slot.stem]) != Content::of(slot) {
                theirs.remove(&path);
            }
        }
        self.files.extend(theirs);
    }

    /// A problem for each level file that the pack does not list.
    pub fn unlisted_problems(&self) -> impl Iterator<Item = Problem> {
        let unlisted = self.origin.iter().flat_map(|origin| &origin.unlisted);
        unlisted.filter(|stem| self.pack.index_of(stem).is_none()).map(|stem| {
            let message = format!("{} is not listed in pack.ron, so it is no part of the game", PackPath::level(stem));
            Problem::warning(message).fixed_by(Fix::List(stem.clone()))
        })
    }

    /// Adds an unlisted level file at the end of the pack, with its proof.
    pub fn list_level(&mut self, stem: &Stem) -> Result<(), String> {
        let Some(origin) = self.origin.as_mut().filter(|_| self.pack.index_of(stem).is_none()) else { return Ok(()) };
        limits::check_levels(self.pack.levels.len() + 1)?;
        let (mut slot, proof) = open::read_unlisted(origin, stem).map_err(|error| error.to_string())?;
        self.files.extend(proof);
        // The file is often a copy of another level's.
        if let Ok(level) = &mut slot.content
            && self.pack.index_of_id(level.id).is_some()
        {
            Arc::make_mut(level).id = crate::LevelId::random();
        }
        self.pack.levels.push(slot);
        Ok(())
    }
}
