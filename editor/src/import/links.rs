//! What the objects of a file's maps say of one another: which two are twins, and which level an exit names.

use super::images::stem;
use super::map::{Content, Map, Object};
use foothold_shared::kinds::portal;
use foothold_shared::{Address, EntityId, LevelId, Pack, Stem, ids};
use rustc_hash::{FxHashMap, FxHashSet};

const MAP_ENDINGS: [&str; 3] = [".tmx", ".tmj", ".json"];

#[derive(Debug, Default)]
pub struct Links {
    /// For each map, the id that its level gets. No two are the same.
    levels: Vec<LevelId>,
    /// The maps' numbers by their ids, and by their names as [`plain`] gives them.
    numbers: FxHashMap<String, usize>,
    /// From each object that refers to another, to that one.
    pointers: FxHashSet<(Address, Address)>,
    /// The objects of one level that name another.
    namers: FxHashMap<(LevelId, LevelId), Vec<Address>>,
}

/// Where an exit says that it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    Level(LevelId),
    /// The name of a map that is in another file, and may be imported along with this one.
    Elsewhere(String),
}

/// The exits that name a map in another file, each with its level and that name.
pub type LooseExits = Vec<(Stem, EntityId, String)>;

/// Without folders, a map's ending or letter case.
fn plain(name: &str) -> String {
    let name = name.trim().to_lowercase();
    if names_a_map_file(&name) { stem(&name) } else { name }
}

fn names_a_map_file(text: &str) -> bool {
    MAP_ENDINGS.iter().any(|ending| text.trim().to_lowercase().ends_with(ending))
}

impl Links {
    pub fn of(maps: &[Map]) -> Self {
        let mut links = Self::default();
        let mut taken = FxHashSet::default();
        for (number, map) in maps.iter().enumerate() {
            let mut id = map.template().map_or(LevelId(ids::digest(&map.identity) as u32), |level| level.id);
            while !taken.insert(id) {
                id.0 = id.0.wrapping_add(1);
            }
            links.levels.push(id);
            for name in [&map.id, &map.name].into_iter().filter(|name| !name.is_empty()) {
                links.numbers.entry(plain(name)).or_insert(number);
            }
        }
        for (number, map) in maps.iter().enumerate() {
            for layer in &map.layers {
                let Content::Objects(objects) = &layer.content else { continue };
                for object in objects
                    .iter()
                    .filter(|object| maps.len() > 1 && !object.properties.is_empty() || !object.references.is_empty())
                {
                    let own = links.address(number, &object.id);
                    let pointers: Vec<_> = links.targets(number, object).map(|target| (own, target)).collect();
                    links.pointers.extend(pointers);
                    if let Some(Destination::Level(named)) = links.destination(number, object) {
                        links.namers.entry((own.level, named)).or_default().push(own);
                    }
                }
            }
        }
        links
    }

    pub fn level(&self, map: usize) -> LevelId {
        self.levels[map]
    }

    /// Where an object of the map will be, if it becomes an entity that is linked.
    pub fn address(&self, map: usize, object: &str) -> Address {
        let level = self.levels[map];
        Address { level, entity: EntityId((ids::digest(&format!("{level} {object}")) as u32).max(1)) }
    }

    fn targets(&self, map: usize, object: &Object) -> impl Iterator<Item = Address> {
        object.references.iter().filter_map(move |reference| {
            let map = reference.map.as_ref().map_or(Some(&map), |id| self.numbers.get(&plain(id)))?;
            Some(self.address(*map, &reference.object))
        })
    }

    /// The object that this one refers to, and that refers back.
    pub fn twin(&self, map: usize, object: &Object) -> Option<Address> {
        let own = self.address(map, &object.id);
        self.targets(map, object).find(|target| *target != own && self.pointers.contains(&(*target, own)))
    }

    /// The one object that names this one's level, in the level that only this one names.
    pub fn twin_by_name(&self, map: usize, object: &Object) -> Option<Address> {
        let Destination::Level(named) = self.destination(map, object)? else { return None };
        let own = self.levels[map];
        match (&self.namers.get(&(own, named))?[..], &self.namers.get(&(named, own))?[..]) {
            ([_], [twin]) => Some(*twin),
            _ => None,
        }
    }

    /// The other level that it refers to an object in, or that one of its properties names.
    pub fn destination(&self, map: usize, object: &Object) -> Option<Destination> {
        // A number is more likely a count than the name of a map called `2.tmx`, unless its property says so.
        let may_name = |(key, value): &&(String, String)| {
            value.parse::<f64>().is_err()
                || ["level", "map", "room"].iter().any(|word| key.to_lowercase().contains(word))
        };
        let values = || object.properties.iter().filter(may_name).map(|(_, value)| value);
        let named = values().filter_map(|value| Some(self.levels[*self.numbers.get(&plain(value))?]));
        let level =
            self.targets(map, object).map(|target| target.level).chain(named).find(|id| *id != self.levels[map]);
        let elsewhere =
            || values().find(|value| names_a_map_file(value)).map(|value| Destination::Elsewhere(plain(value)));
        level.map(Destination::Level).or_else(elsewhere)
    }
}

/// Leads each exit to the level of its name, if the pack now has one.
pub fn tie(exits: LooseExits, pack: &mut Pack) {
    let levels: FxHashMap<_, _> = pack.readable_levels().map(|level| (plain(&level.name), level.id)).collect();
    for (stem, exit, name) in exits {
        if let Some(to) = levels.get(&name)
            && let Some(exit) = pack.level_mut(&stem).and_then(|level| level.entities.get_mut(exit))
        {
            exit.props.set(&portal::LEADS_TO, Some(*to));
        }
    }
}
