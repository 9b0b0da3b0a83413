//! All of a file's maps as levels, laid out and finished world by world.

use super::artwork::Artwork;
use super::builder::Draft;
use super::{finish, level};
use crate::import::converted::{Converted, Notes};
use crate::import::guess::Guess;
use crate::import::layout;
use crate::import::links::{Links, LooseExits};
use crate::import::map::Map;
use crate::import::roles::Roles;
use foothold_shared::atlas::{Atlas, World};
use foothold_shared::pack::Slot;
use foothold_shared::{Address, Entities, Entity, EntityId, Kind, Level, Pack, Point, Problem, Project, Stem};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Puts the levels in place of those of `project`.
pub fn pack(mut project: Project, maps: &[Map], guess: &Guess, roles: &Roles) -> Result<Converted, String> {
    project.pack.levels.clear();
    let mut artwork = Artwork::new(project);
    let links = Links::of(maps);
    let mut drafts = Vec::new();
    for (number, (map, place)) in maps.iter().zip(layout::places(maps)).enumerate() {
        let mut draft = level::draft(number, map, &links, guess, roles, &mut artwork)?;
        match place {
            Ok(place) => draft.level.place = place.or(draft.level.place),
            Err(note) => {
                draft.level.place = None;
                draft.notes.push(Problem::warning(note));
            }
        }
        drafts.push(draft);
    }
    let mut project = artwork.project;
    drop_links_to_nothing(&mut drafts);
    take_off_the_map(&mut drafts, maps, &project.pack);

    let atlas = atlas_of(&drafts, &project.pack);
    let mut unfinished: Vec<_> = drafts.iter_mut().map(Some).collect();
    for world in atlas.worlds() {
        let mut rooms: Vec<_> = world.rooms().iter().filter_map(|room| unfinished[room.index].take()).collect();
        for room in rooms.iter_mut().filter(|room| !world.is_lone() && !room.is_exported) {
            // Rooms meet at the edges of whole cells.
            room.level.trim = Point::default();
        }
        finish::world(&mut rooms, &project.pack, |from| farthest_first(world, from));
    }

    let mut notes = Notes::new();
    let mut exits = LooseExits::new();
    for draft in drafts {
        let stem = project.add_level(Level { entities: numbered(draft.entities)?, ..draft.level })?;
        exits.extend(draft.loose_exits.into_iter().map(|(exit, name)| (stem.clone(), exit, name)));
        notes.insert(stem, draft.notes);
    }
    Ok(Converted { project, notes, exits })
}

/// One of two twins may have been given another role.
fn drop_links_to_nothing(drafts: &mut [Draft]) {
    let linked = |draft: &Draft| {
        let ends = draft.entities.iter().filter(|entity| entity.all_links().next().is_some());
        ends.map(|entity| Address { level: draft.level.id, entity: entity.id }).collect::<Vec<_>>()
    };
    let ends: FxHashSet<_> = drafts.iter().flat_map(linked).collect();
    for draft in drafts.iter_mut().filter(|draft| !draft.is_exported) {
        let level = draft.level.id;
        for entity in &mut draft.entities {
            entity.change_links(|link| ends.contains(&link.address(level)).then_some(link));
        }
    }
}

/// Levels that each have a start and an exit are stages that their author only keeps side by side, so they must not join.
/// And an exported room that had no place gets none from where the export had to put it.
fn take_off_the_map(drafts: &mut [Draft], maps: &[Map], pack: &Pack) {
    for world in atlas_of(drafts, pack).worlds() {
        let is_stage = |draft: &Draft| {
            !draft.is_exported && draft.has_sure_start() && (draft.has_exit() || !draft.doors.is_empty())
        };
        let are_stages = !world.is_lone() && world.rooms().iter().all(|room| is_stage(&drafts[room.index]));
        for room in world.rooms() {
            let draft = &mut drafts[room.index];
            if are_stages && draft.level.place.take().is_some() {
                let note =
                    "The level was left off the map, as it and those that it touches each have a start and an exit";
                draft.notes.push(Problem::warning(note));
            }
            if room.borders.is_empty() && maps[room.index].template().is_some_and(|level| level.place.is_none()) {
                draft.level.place = None;
            }
        }
    }
}

/// Only terrain, places and passages decide what is joined.
fn atlas_of(drafts: &[Draft], pack: &Pack) -> Atlas {
    let slot = |draft: &Draft| {
        let mut level = draft.level.clone();
        for passage in draft.entities.iter().filter(|entity| entity.kind == Kind::Passage) {
            level.entities.insert(passage.clone());
        }
        Slot { stem: Stem::provisional(), content: Ok(Arc::new(level)) }
    };
    Atlas::of(&Pack { levels: drafts.iter().map(slot).collect(), ..pack.without_levels() })
}

/// The numbers of a world's rooms, by how many edges and passages lie between each and the room `from`.
fn farthest_first(world: &World, from: usize) -> Vec<usize> {
    let mut order = vec![from];
    let mut seen = FxHashSet::from_iter([from]);
    let mut next = 0;
    while let Some(room) = order.get(next).map(|number| &world.rooms()[*number]) {
        let others = room.joins().map(|(other, _)| *other).chain(room.twins.values().map(|twin| twin.level));
        order.extend(others.filter_map(|other| world.number_of(other)).filter(|other| seen.insert(*other)));
        next += 1;
    }
    order.reverse();
    order
}

/// Gives ids to those without one of their own. They rise in drawing order, as pictures are drawn in order of id, and
/// spread over the whole range, as the store of entities needs.
fn numbered(mut entities: Vec<Entity>) -> Result<Entities, String> {
    let mut taken = FxHashSet::default();
    for entity in &mut entities {
        if entity.id.0 != 0 && !taken.insert(entity.id) {
            entity.id = EntityId::default();
        }
    }
    let stride = u32::MAX / (entities.len() as u32 + 1);
    let mut dice = fastrand::Rng::with_seed(entities.len() as u64);
    for (place, entity) in (0..).zip(&mut entities).filter(|(_, entity)| entity.id.0 == 0) {
        let wanted = place * stride + dice.u32(1..stride);
        entity.id =
            (wanted..=u32::MAX).chain(1..wanted).map(EntityId).find(|id| !taken.contains(id)).unwrap_or_default();
    }
    Entities::try_from(entities).map_err(|id| format!("two objects have the id {id}"))
}
