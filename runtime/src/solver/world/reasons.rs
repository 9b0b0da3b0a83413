//! Why a world cannot be beaten, if the generous model can tell, in the designer's terms.

use super::closure::Closure;
use super::goals::Tally;
use super::keys;
use super::model::Model;
use super::room_model::{Feature, RoomModel};
use super::situation::Situation;
use crate::game::Exits;
use crate::sim::platformer::ThingId;
use crate::solver::generous::NoChart;
use crate::solver::{Budget, Failure};
use foothold_shared::kinds::KeyColour;
use foothold_shared::rules::abilities::{Ability, AbilitySet};
use foothold_shared::{Address, Kind};
use std::sync::Arc;

pub struct Inquiry<'a, 'b> {
    pub model: &'a mut Model,
    pub situation: &'a Situation,
    pub exits: &'a Exits,
    pub takes: AbilitySet,
    pub budget: &'a mut Budget<'b>,
}

/// A thing of the world, with its room.
type Found = (Arc<RoomModel>, ThingId);

fn about(reason: String, (room, thing): &Found) -> Failure {
    Failure { reason, room: Some(room.id()), target: Some(room.cell_of(*thing)), ..Failure::default() }
}

fn address((room, thing): &Found) -> Address {
    room.stage.address_of(*thing)
}

impl Inquiry<'_, '_> {
    /// `closure` is the whole of what he might do from the situation.
    pub fn obstacle(&mut self, closure: &Closure) -> Result<Option<Failure>, NoChart> {
        if !closure.might_win(self.exits) {
            return self.why_no_win(closure).map(Some);
        }
        let mut tally = Tally::of(self.model.world(), closure);
        let mut first = None;
        for (room, _) in closure.wins(self.exits) {
            match tally.unmet(room, self.budget)? {
                Some(failure) => first = first.or(Some(failure)),
                None => return Ok(None),
            }
        }
        Ok(first)
    }

    /// It takes many tours, so it is asked only once a search has failed.
    pub fn key_shortage(&mut self, closure: &Closure) -> Result<Option<Failure>, NoChart> {
        if keys::might_win(self.model, self.situation, self.exits, self.takes, self.budget)? {
            return Ok(None);
        }
        let doors = self.find(Kind::Door, |room, thing, _| {
            closure.tour.opened.contains(&room.stage.address_of(thing)) && lock_of(room, thing).is_some()
        })?;
        let count = |colour| doors.iter().filter(|(room, door)| lock_of(room, *door) == Some(colour)).count() as u32;
        let short = doors.iter().rev().filter_map(|door| Some((door, lock_of(&door.0, door.1)?)));
        Ok(Some(match short.max_by_key(|(_, colour)| count(*colour) > closure.keys[*colour]) {
            Some((door, colour)) => {
                about(format!("there are too few {} keys for the doors on the way", colour.name()), door)
            }
            None => Failure { reason: "the keys do not open the way".into(), ..Failure::default() },
        }))
    }

    /// The world's things of one kind that are `wanted`.
    fn find(
        &mut self,
        kind: Kind,
        wanted: impl Fn(&RoomModel, ThingId, &Feature) -> bool,
    ) -> Result<Vec<Found>, NoChart> {
        let mut found = Vec::new();
        for room in self.model.world().clone().rooms().iter().filter(|room| room.contents.count(kind) > 0) {
            let room = self.model.room(room.level.id, self.situation.abilities, self.budget)?;
            let is_own = |thing: ThingId| {
                room.stage.thing(thing).kind == kind && room.stage.address_of(thing).level == room.id()
            };
            let things =
                room.features().into_iter().filter(|(thing, feature)| is_own(*thing) && wanted(&room, *thing, feature));
            found.extend(things.map(|(thing, _)| (room.clone(), thing)));
        }
        Ok(found)
    }

    /// Whether he might win, and what he might find, if he had more than he has.
    fn suppose(&mut self, abilities: AbilitySet, open: &[Address]) -> Result<(bool, Vec<Address>), NoChart> {
        let mut situation = self.situation.clone();
        situation.abilities = situation.abilities | abilities;
        situation.open.extend(open);
        let closure = Closure::whole(self.model, &situation, self.takes, self.budget)?;
        Ok((closure.might_win(self.exits), closure.found.into_iter().collect()))
    }

    fn why_no_win(&mut self, closure: &Closure) -> Result<Failure, NoChart> {
        if let Some(failure) = self.missing_ability(closure)? {
            return Ok(failure);
        }
        if let Some(failure) = self.shut_door(closure)? {
            return Ok(failure);
        }
        let counted = closure.ends.iter().any(|(_, exit)| self.exits.counts(*exit));
        let lost =
            self.find(Kind::Fragment, |room, thing, _| !closure.found.contains(&room.stage.address_of(thing)))?;
        if let Some(fragment) = lost.first().filter(|_| counted) {
            return Ok(about(format!("nothing reaches the fragment in {}", fragment.0.name()), fragment));
        }
        let exits = self.exits;
        let portals =
            self.find(Kind::Portal, |_, _, feature| matches!(feature, Feature::Exit(to) if exits.counts(*to)))?;
        let Some(portal) = portals.iter().max_by_key(|(room, _)| closure.tour.has_entered(room.id())) else {
            let has_portals = self.model.world().contents().count(Kind::Portal) > 0;
            let reason = if has_portals { "no portal leads onward" } else { "nothing leads to a room that can be won" };
            return Ok(Failure { reason: reason.into(), ..Failure::default() });
        };
        let reason = match closure.tour.has_entered(portal.0.id()) {
            true => format!("nothing reaches the portal in {}", portal.0.name()),
            false => format!("nothing leads into {}, where the portal is", portal.0.name()),
        };
        Ok(about(reason, portal))
    }

    fn missing_ability(&mut self, closure: &Closure) -> Result<Option<Failure>, NoChart> {
        let missing = (self.model.world().contents().abilities & self.takes) - closure.tour.abilities;
        if missing.is_empty() || !self.suppose(missing, &[])?.0 {
            return Ok(None);
        }
        // Only those that the win needs are to blame.
        let mut needed = missing;
        for ability in missing.iter() {
            if self.suppose(needed - ability.into(), &[])?.0 {
                needed = needed - ability.into();
            }
        }
        needed.iter().next().map_or(Ok(None), |ability| self.why_out_of_reach(ability, missing))
    }

    /// `missing` are all the abilities that he cannot get.
    pub fn why_out_of_reach(&mut self, ability: Ability, missing: AbilitySet) -> Result<Option<Failure>, NoChart> {
        let gives_it =
            |_: &RoomModel, _, feature: &Feature| matches!(feature, Feature::Ability(own) if *own == ability);
        let pick_ups = self.find(Kind::Ability, gives_it)?;
        let Some(first) = pick_ups.first() else { return Ok(None) };
        let noun = ability.noun();
        for key in std::iter::once(ability).chain((missing - ability.into()).iter()) {
            let found = self.suppose(key.into(), &[])?.1;
            if let Some(pick_up) = pick_ups.iter().find(|pick_up| found.contains(&address(pick_up))) {
                let what = if key == ability { "it".into() } else { format!("the {}", key.noun()) };
                let reason = format!("the {noun} is in {}, behind {} that needs {what}", pick_up.0.name(), hurdle(key));
                return Ok(Some(about(reason, pick_up)));
            }
        }
        Ok(Some(about(format!("the way needs the {noun}, and nothing reaches it in {}", first.0.name()), first)))
    }

    fn shut_door(&mut self, closure: &Closure) -> Result<Option<Failure>, NoChart> {
        let shut: Vec<_> = closure.doors.iter().filter(|(door, _)| closure.tour.is_shut(*door)).collect();
        let every_door = self.find(Kind::Door, |_, _, _| true)?;
        let all: Vec<_> = every_door.iter().map(address).collect();
        if shut.is_empty() || !self.suppose(AbilitySet::NONE, &all)?.0 {
            return Ok(None);
        }
        // The door to blame is one without which he still cannot win, if there is such a one among the first few.
        let mut blamed = *shut[0];
        for &&(door, lock) in shut.iter().take(8) {
            if !self.suppose(AbilitySet::NONE, &all.iter().copied().filter(|own| *own != door).collect::<Vec<_>>())?.0 {
                blamed = (door, lock);
                break;
            }
        }
        let (door, lock) = blamed;
        let Some(found) = every_door.iter().find(|own| address(own) == door) else { return Ok(None) };
        let opens_it = |_: &RoomModel, _, feature: &Feature| match feature {
            Feature::Key(colour) => lock == Some(*colour),
            Feature::Switch { works, .. } => works.contains(&door),
            _ => false,
        };
        let openers = self.find(if lock.is_some() { Kind::Key } else { Kind::Switch }, opens_it)?;
        let name = lock.map_or("switch".into(), |colour| format!("{} key", colour.name()));
        let Some(first) = openers.first() else {
            return Ok(Some(about(format!("there is no {name} for the door in {}", found.0.name()), found)));
        };
        for (open, place) in [(&[door][..], "behind its own door"), (&all, "behind a door that cannot be opened")] {
            let found = self.suppose(AbilitySet::NONE, open)?.1;
            if let Some(opener) = openers.iter().find(|opener| found.contains(&address(opener))) {
                return Ok(Some(about(format!("the {name} is in {}, {place}", opener.0.name()), opener)));
            }
        }
        Ok(Some(about(format!("nothing reaches the {name} in {}", first.0.name()), first)))
    }
}

fn lock_of(room: &RoomModel, door: ThingId) -> Option<KeyColour> {
    room.chart.doors[room.chart.door_of(door)?].lock
}

/// What an ability gets him past.
fn hurdle(ability: Ability) -> &'static str {
    match ability {
        Ability::Jump | Ability::DoubleJump | Ability::WallJump => "a wall",
        Ability::Dash | Ability::Sprint => "a gap",
        Ability::Crouch => "a low gap",
        Ability::Stomp | Ability::Guns => "a place",
    }
}
