//! Joins two versions of a pack that both came from one base. Whatever only one side changed is taken from that side.
//! Where both changed the same thing, ours is kept and the conflict is noted, so that a save can ask first.

use super::Renamed;
use crate::art::Art;
use crate::pack::Unreadable;
use crate::{Level, LevelId, Pack, Props, Slot, Stem};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Something that was changed both here and on disk.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Conflict {
    Level(Stem),
    /// Of the pack itself, in words, such as "the title".
    Setting(String),
}

/// The base, ours and theirs.
type Versions<T> = [T; 3];

/// The levels of `ours` and `base` must already have the file names that they have in `theirs`: see [`renamed_levels`].
pub fn merge(packs: Versions<&Pack>) -> (Pack, Vec<Conflict>) {
    let mut merger = Merger::default();
    let variants =
        packs.map(|pack| pack.variants.iter().map(|own| ((own.name.clone(), own.kind), own.clone())).collect());
    let stamps = packs.map(|pack| pack.stamps.iter().map(|stamp| (stamp.name.clone(), stamp.clone())).collect());
    let levels = packs.map(|pack| pack.levels.iter().map(|slot| (slot.stem.clone(), Content::of(slot))).collect());
    let mut pack = Pack {
        id: merger.value("the pack's id", packs.map(|pack| &pack.id)),
        title: merger.value("the title", packs.map(|pack| &pack.title)),
        author: merger.value("the author", packs.map(|pack| &pack.author)),
        genre: merger.value("the genre", packs.map(|pack| &pack.genre)),
        rules: merger.props(packs.map(|pack| &pack.rules)),
        presentation: merger.props(packs.map(|pack| &pack.presentation)),
        art: Arc::new(merger.art(packs.map(|pack| &*pack.art))),
        variants: Arc::new(values(merger.list("variants", variants, |(name, _)| setting("the variant", name)))),
        stamps: Arc::new(values(merger.list("stamps", stamps, |name| setting("the stamp", name)))),
        levels: (merger.list("levels", levels, |stem| Conflict::Level(stem.clone())).into_iter())
            .map(|(stem, Content(content))| Slot { stem, content })
            .collect(),
    };
    merger.conflicts.extend(keep_variants_in_use(&mut pack, packs));
    (pack, merger.conflicts)
}

/// Puts back each variant that one side has removed or renamed, while the other has made or changed a level that uses it.
fn keep_variants_in_use(merged: &mut Pack, [base, ours, theirs]: Versions<&Pack>) -> Vec<Conflict> {
    let mut conflicts = Vec::new();
    for variant in base.variants.iter() {
        let lacks =
            |pack: &Pack| pack.variants.iter().all(|own| (&own.name, own.kind) != (&variant.name, variant.kind));
        let uses = |level: &Level| {
            level.entities.of_kind(variant.kind).any(|entity| entity.variant.as_ref() == Some(&variant.name))
        };
        let remover = if lacks(ours) { ours } else { theirs };
        let is_unseen_use = |slot: &Slot| {
            slot.level().is_some_and(|level| uses(level)) && !remover.level(&slot.stem).is_some_and(|level| uses(level))
        };
        if lacks(merged) && merged.levels.iter().any(is_unseen_use) {
            Arc::make_mut(&mut merged.variants).push(variant.clone());
            conflicts.push(setting("the variant", &variant.name));
        }
    }
    conflicts
}

/// The file names that `theirs` has given to levels of the other two, which are known by their ids.
pub fn renamed_levels([base, ours, theirs]: Versions<&Pack>) -> Renamed {
    let in_base = stems_by_id(base);
    let in_theirs = stems_by_id(theirs);
    let only_ours =
        stems_by_id(ours).into_iter().filter(|(id, stem)| !in_base.contains_key(id) && base.index_of(stem).is_none());
    let known = in_base.clone().into_iter().chain(only_ours);
    Renamed::new(known.filter_map(|(id, old)| Some((old.clone(), (*in_theirs.get(&id)?).clone()))))
}

/// Only the ids that just one level has.
fn stems_by_id(pack: &Pack) -> BTreeMap<LevelId, &Stem> {
    let mut stems = BTreeMap::new();
    for (slot, level) in pack.levels.iter().filter_map(|slot| Some((slot, slot.level()?))) {
        stems.entry(level.id).and_modify(|stem| *stem = None).or_insert(Some(&slot.stem));
    }
    stems.into_iter().filter_map(|(id, stem)| Some((id, stem?))).collect()
}

/// What a level's file holds, wherever that file lies.
#[derive(Clone)]
pub(super) struct Content(Result<Arc<Level>, Arc<Unreadable>>);

impl Content {
    pub fn of(slot: &Slot) -> Self {
        Self(slot.content.clone())
    }
}

impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Err(one), Err(other)) => one.bytes == other.bytes,
            (one, other) => one == other,
        }
    }
}

fn setting(sort: &str, name: &str) -> Conflict {
    Conflict::Setting(format!("{sort} \"{name}\""))
}

fn values<K, V>(entries: Vec<(K, V)>) -> Vec<V> {
    entries.into_iter().map(|(_, value)| value).collect()
}

/// `None` if both sides changed it, each in its own way.
fn agreed<T: PartialEq>([base, ours, theirs]: Versions<T>) -> Option<T> {
    if theirs == base || ours == theirs { Some(ours) } else { (ours == base).then_some(theirs) }
}

#[derive(Default)]
struct Merger {
    conflicts: Vec<Conflict>,
}

impl Merger {
    fn value<T: PartialEq + Clone>(&mut self, what: &str, versions: Versions<&T>) -> T {
        let agreed = agreed(versions);
        self.conflicts.extend(agreed.is_none().then(|| Conflict::Setting(what.into())));
        agreed.unwrap_or(versions[1]).clone()
    }

    fn props(&mut self, versions: Versions<&Props>) -> Props {
        let entries = versions.map(|props| props.iter().map(|entry| (entry.0.key, entry.clone())).collect());
        values(self.list("settings", entries, |key| setting("the setting", key))).into_iter().collect()
    }

    fn art(&mut self, versions: Versions<&Art>) -> Art {
        Art {
            sprites: self.map("the sprite", versions.map(|art| &art.sprites)),
            // Two new materials would claim the same symbol, so they are not joined one by one.
            materials: self.value("the list of materials", versions.map(|art| &art.materials)),
            tilesets: self.map("the tileset", versions.map(|art| &art.tilesets)),
            backgrounds: self.map("the background", versions.map(|art| &art.backgrounds)),
            sounds: self.map("the sound", versions.map(|art| &art.sounds)),
            music: self.map("the music", versions.map(|art| &art.music)),
            fonts: self.map("the font", versions.map(|art| &art.fonts)),
        }
    }

    fn map<T: PartialEq + Clone>(
        &mut self,
        sort: &str,
        versions: Versions<&BTreeMap<String, T>>,
    ) -> BTreeMap<String, T> {
        let entries = versions.map(|map| map.clone().into_iter().collect());
        self.list("art", entries, |name| setting(sort, name)).into_iter().collect()
    }

    /// Joins entries by their keys, in the order of the side that has changed the order.
    fn list<K: Ord + Clone, V: PartialEq + Clone>(
        &mut self,
        plural: &str,
        lists: Versions<Vec<(K, V)>>,
        conflict: impl Fn(&K) -> Conflict,
    ) -> Vec<(K, V)> {
        let keys = lists.each_ref().map(|list| numbered(list));
        let maps: Versions<BTreeMap<_, _>> =
            std::array::from_fn(|side| keys[side].iter().zip(lists[side].iter().map(|(_, value)| value)).collect());
        let mut kept = BTreeMap::new();
        for key in keys.iter().flatten().collect::<BTreeSet<_>>() {
            let versions = maps.each_ref().map(|map| map.get(key).copied());
            let agreed = agreed(versions);
            self.conflicts.extend(agreed.is_none().then(|| conflict(&key.0)));
            kept.extend(agreed.unwrap_or(versions[1]).map(|value| (key, value)));
        }

        let is_in_all = |key: &&(K, usize)| maps.iter().all(|map| map.contains_key(key));
        let orders = keys.each_ref().map(|keys| keys.iter().filter(is_in_all).collect::<Vec<_>>());
        self.value(&format!("the order of the {plural}"), orders.each_ref());
        let (leader, follower) = if orders[1] == orders[0] { (&keys[2], &keys[1]) } else { (&keys[1], &keys[2]) };
        let mut order: Vec<_> = leader.iter().filter(|key| kept.contains_key(key)).collect();
        let (led, mut before): (BTreeSet<_>, _) = (order.iter().copied().collect(), None);
        for key in follower.iter().filter(|key| kept.contains_key(key)) {
            if !led.contains(key) {
                let place = before.and_then(|before| order.iter().rposition(|own| *own == before));
                order.insert(place.map_or(0, |place| place + 1), key);
            }
            before = Some(key);
        }
        order.into_iter().map(|key| (key.0.clone(), kept[key].clone())).collect()
    }
}

/// Each key with the number of times that it has come before, which tells apart entries of one name.
fn numbered<K: Ord + Clone, V>(list: &[(K, V)]) -> Vec<(K, usize)> {
    let mut counts = BTreeMap::new();
    let number =
        |(key, _): &(K, V)| (key.clone(), *counts.entry(key.clone()).and_modify(|count| *count += 1).or_insert(0));
    list.iter().map(number).collect()
}
