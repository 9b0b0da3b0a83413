//! The names of levels' files. A new level gets its own when it is first saved, and follows a rename on disk.

use super::{Conflict, Place, Project};
use crate::{Pack, PackPath, Stem};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Levels' old file names, and their new ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Renamed(BTreeMap<Stem, Stem>);

impl Renamed {
    /// A level that has a name which another takes, as in an earlier state of the pack, is given a provisional one.
    pub(super) fn new(pairs: impl IntoIterator<Item = (Stem, Stem)>) -> Self {
        let mut pairs: BTreeMap<_, _> = pairs.into_iter().filter(|(old, new)| old != new).collect();
        for taken in pairs.clone().into_values() {
            pairs.entry(taken).or_insert_with(Stem::provisional);
        }
        Self(pairs)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn follow(&self, stem: &mut Stem) {
        if let Some(new) = self.0.get(stem) {
            *stem = new.clone();
        }
    }

    pub fn follow_in_pack(&self, pack: &mut Pack) {
        for slot in &mut pack.levels {
            self.follow(&mut slot.stem);
        }
    }

    pub fn follow_in_keys<T>(&self, map: &mut BTreeMap<Stem, T>) {
        self.move_entries(map, Stem::clone);
    }

    /// Moves what `map` has under the `key` of each old name.
    pub(super) fn move_entries<K: Ord, T>(&self, map: &mut BTreeMap<K, T>, key: impl Fn(&Stem) -> K) {
        let moved: Vec<_> = self.0.iter().filter_map(|(old, new)| Some((key(new), map.remove(&key(old))?))).collect();
        map.extend(moved);
    }
}

/// The name under which the level in the file at `path` is known.
pub(super) fn stem_of_file(path: &Path) -> Stem {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    Stem::try_from(stem.to_string()).unwrap_or_else(|_| Stem::for_name(&stem, |_| false))
}

impl Project {
    pub fn rename_levels(&mut self, renamed: &Renamed) {
        renamed.follow_in_pack(&mut self.pack);
        renamed.move_entries(&mut self.files, PackPath::proof);
        if let Some(origin) = &mut self.origin {
            let follow = |mut conflict| {
                if let Conflict::Level(stem) = &mut conflict {
                    renamed.follow(stem);
                }
                conflict
            };
            origin.conflicts = std::mem::take(&mut origin.conflicts).into_iter().map(follow).collect();
        }
        if let Some(focus) = &mut self.focus {
            renamed.follow(focus);
        }
    }

    /// Names each level that has no file yet after what it is called now. In a pack that is already at `place`, part of the
    /// level's random id follows, as another branch or window may be adding a level of the same name.
    pub(super) fn name_new_levels(&mut self, place: &Place) -> Renamed {
        let renamed = match (place, &self.pack.levels[..]) {
            (Place::LevelFile(path), [only]) => Renamed::new([(only.stem.clone(), stem_of_file(path))]),
            _ => self.names_in_folder(self.place() == Some(place)),
        };
        self.rename_levels(&renamed);
        renamed
    }

    fn names_in_folder(&self, is_shared: bool) -> Renamed {
        let saved: BTreeSet<_> =
            self.origin.iter().flat_map(|origin| &origin.pack.levels).map(|slot| &slot.stem).collect();
        let is_new = |stem: &Stem| self.origin.is_none() || stem.is_provisional() && !saved.contains(stem);
        let (new, named): (Vec<_>, Vec<_>) =
            self.pack.levels.iter().partition(|slot| slot.level().is_some() && is_new(&slot.stem));
        let kept = named.iter().map(|slot| &slot.stem).chain(saved.iter().copied());
        let mut taken: BTreeSet<_> = kept.map(|stem| stem.as_str().to_lowercase()).collect();
        let mut pairs = Vec::new();
        for (slot, level) in new.iter().filter_map(|slot| Some((slot, slot.level()?))) {
            let stem = Stem::for_level(&level.name, is_shared.then_some(level.id), |stem| taken.contains(stem));
            taken.insert(stem.to_string());
            pairs.push((slot.stem.clone(), stem));
        }
        Renamed::new(pairs)
    }
}
