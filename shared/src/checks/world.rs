//! What a platformer's world needs as a whole, and what must be so between its rooms. A lone level is a world too.

use crate::atlas::{Atlas, Room, World};
use crate::kinds::{ability, door, key};
use crate::placement::{Side, outermost_floor};
use crate::problem::Fix;
use crate::rules::platformer as rules;
use crate::{Entity, Kind, Level, LevelId, Link, Pack, Problem, limits};
use rustc_hash::FxHashSet;

pub(super) struct RoomCheck<'a> {
    pub pack: &'a Pack,
    pub atlas: &'a Atlas,
    pub world: &'a World,
    pub room: &'a Room,
}

impl RoomCheck<'_> {
    pub fn run(&self, problems: &mut Vec<Problem>) {
        if self.room.index == self.world.first().index {
            self.start_and_goal(problems);
        } else {
            self.rules_of_the_world(problems);
        }
        self.place(problems);
        self.keyless_doors(problems);
        self.pick_ups(problems);
        self.links(problems);
    }

    fn level(&self) -> &Level {
        &self.room.level
    }

    fn name_of(&self, id: LevelId) -> &str {
        self.atlas.find(id).map_or("", |(_, room)| &room.level.name)
    }

    fn each(&self, kind: Kind) -> impl Iterator<Item = &Entity> {
        self.level().entities.of_kind(kind).take(self.room.contents.count(kind) as usize)
    }

    fn start_and_goal(&self, problems: &mut Vec<Problem>) {
        let Self { pack, world, .. } = *self;
        let count = |kind| world.contents().count(kind);
        let add = |kind, side| outermost_floor(self.level(), side).map(|cell| Fix::Add(Entity::new(kind, cell.feet())));
        let each_room = || world.rooms().iter().map(|room| pack.rules_of(&room.level));
        if count(Kind::Start) == 0 && world.is_lone() && self.level().place.is_some() {
            let problem = Problem::error("This room is joined to no other, and has no start of its own");
            return problems.push(problem.fixed_by(add(Kind::Start, Side::Left)));
        }
        if count(Kind::Start) == 0 {
            let message = if world.is_lone() { "The level has no start" } else { "No room of this world has a start" };
            problems.push(Problem::error(message).fixed_by(add(Kind::Start, Side::Left)));
        }
        let ends_without_portal = |set| !rules::needs_portal(set) && rules::has_goal(set);
        if count(Kind::Portal) == 0 && each_room().any(rules::needs_portal) && !each_room().any(ends_without_portal) {
            let problem = Problem::error("The goal is to reach a portal, but there is none");
            problems.push(problem.fixed_by(add(Kind::Portal, Side::Right)));
        }
        if count(Kind::Fragment) == 0 && each_room().any(|set| set.get(&rules::TAKE_FRAGMENTS)) {
            problems.push(Problem::warning("The goal is to take every fragment, but there are none"));
        }
    }

    fn rules_of_the_world(&self, problems: &mut Vec<Problem>) {
        let first = &self.world.first().level;
        for field in rules::OF_A_WORLD {
            if self.level().rules.value(field).is_some_and(|own| *own != self.pack.rules_of(first).value(field)) {
                let message = format!("`{}` is the same in all of a world, and {} sets it", field.key, first.name);
                problems.push(Problem::warning(message));
            }
        }
    }

    fn place(&self, problems: &mut Vec<Problem>) {
        if let Some(other) = self.room.overlaps {
            let message = format!("The level overlaps {} on the map; move one of them", self.name_of(other));
            problems.push(Problem::error(message));
        }
        for (other, cells) in self.room.blind_openings() {
            let message = format!("This opening leads into a wall of {}", self.name_of(other));
            problems.extend(cells.iter().last().map(|cell| Problem::warning(message).at(cell)));
        }
    }

    fn keyless_doors(&self, problems: &mut Vec<Problem>) {
        let from_afar = self.room.worked_from_afar.iter().copied();
        let switched: FxHashSet<_> = self.each(Kind::Switch).flat_map(Entity::links).chain(from_afar).collect();
        for entity in self.each(Kind::Door).filter(|entity| !switched.contains(&entity.id)) {
            let placed = self.pack.place(entity);
            let colour = placed.get(&key::COLOUR);
            if !self.world.contents().has_key[colour] && !placed.get(&door::OPEN) {
                let message = format!("The {0} door has no {0} key and no switch", colour.name());
                problems.push(Problem::warning(message).on(entity));
            }
        }
    }

    fn pick_ups(&self, problems: &mut Vec<Problem>) {
        for entity in self.each(Kind::Ability) {
            let ability = self.pack.place(entity).get(&ability::GIVES);
            if self.pack.readable_levels().all(|level| self.pack.rules_of(level).get(ability.rule())) {
                let message =
                    format!("The rules give him the {} already, so the pick-up gives nothing", ability.noun());
                problems.push(Problem::warning(message).on(entity).fixed_by(Fix::Withhold(ability)));
            }
        }
        let allowed = limits::HEARTS.saturating_sub(self.room.hearts_before) as usize;
        for entity in self.each(Kind::Heart).skip(allowed) {
            let problem = Problem::error(format!("A pack holds at most {} hearts", limits::HEARTS));
            problems.push(problem.on(entity).fixed_by(Fix::Delete(entity.id)));
        }
    }

    /// Those that may lead to another level.
    fn links(&self, problems: &mut Vec<Problem>) {
        let mut broken = |entity: &Entity, link: Link, message: String| {
            problems.push(Problem::error(message).on(entity).fixed_by(Fix::DropLink(entity.id, link)));
        };
        let target = |link: Link| {
            let address = link.address(self.level().id);
            self.atlas.find(address.level)?.1.level.entities.get(address.entity)
        };
        for passage in self.each(Kind::Passage).filter(|passage| !self.room.twins.contains_key(&passage.id)) {
            if let Some(link) = passage.all_links().next() {
                let message = match target(link).filter(|twin| twin.kind == Kind::Passage) {
                    Some(_) => "The passage's twin does not lead back to it",
                    None => "The passage is linked to a twin that is not there",
                };
                broken(passage, link, message.into());
            }
        }
        for switch in self.each(Kind::Switch) {
            for (link, level) in switch.all_links().filter_map(|link| Some((link, link.level?))) {
                if target(link).is_none_or(|target| Kind::Switch.link_field(target.kind).is_none()) {
                    broken(switch, link, "The switch is linked to something that is not there".into());
                } else if self.world.room(level).is_none() {
                    let name = self.name_of(level);
                    broken(switch, link, format!("The switch is linked to {name}, which is not in this world"));
                }
            }
        }
    }
}
