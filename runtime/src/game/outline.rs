//! Which steps of a story lead to which, by their portals alone and without playing.

use super::story::{Sequel, Story};
use super::{Brief, Exits};
use crate::sim::{Carry, Simulation};
use foothold_shared::LevelId;
use foothold_shared::atlas::World;
use foothold_shared::rules::abilities::AbilitySet;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

#[derive(Debug)]
pub struct Outline<'a> {
    pub story: &'a Story,
    /// By entrance.
    sequels: FxHashMap<LevelId, Vec<Sequel>>,
    /// For each entrance, those that lead straight to it.
    before: FxHashMap<LevelId, Vec<LevelId>>,
    /// The entrances of the steps in which the game can end.
    last: Vec<LevelId>,
    /// For each entrance that leads to the ending, how many steps that takes.
    distances: FxHashMap<LevelId, u32>,
    /// Those that portals lead to from the first level.
    entered: FxHashSet<LevelId>,
    has_branches: bool,
    has_upgrades: bool,
}

impl<'a> Outline<'a> {
    pub fn of(story: &'a Story) -> Self {
        let mut sequels = FxHashMap::default();
        let mut before: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut last = Vec::new();
        let mut waiting: Vec<_> = story.steps().map(|world| world.entrance().level.id).collect();
        // A game may end in a level that has nothing to win.
        let toy = story.steps().last().filter(|world| story.has_nothing_to_win(world));
        last.extend(toy.map(|world| world.entrance().level.id));
        while let Some(entrance) = waiting.pop() {
            let Some((world, _)) = story.atlas.find(entrance).filter(|_| !sequels.contains_key(&entrance)) else {
                continue;
            };
            let own = story.sequels(world);
            for sequel in &own {
                sequel.to.map_or(&mut last, |to| before.entry(to).or_default()).push(entrance);
                waiting.extend(sequel.to);
            }
            sequels.insert(entrance, own);
        }
        let has_branches = sequels.values().flatten().any(|sequel| sequel.exit.is_some());
        let has_upgrades = story.steps().any(|world| world.contents().has_upgrades());
        let mut entered = FxHashSet::default();
        let mut waiting: Vec<_> = story.first_from(0).map(|level| level.id).into_iter().collect();
        while let Some(entrance) = waiting.pop() {
            if entered.insert(entrance) {
                waiting.extend(sequels.get(&entrance).into_iter().flatten().filter_map(|sequel| sequel.to));
            }
        }
        let mut outline =
            Self { story, sequels, before, last, distances: FxHashMap::default(), entered, has_branches, has_upgrades };
        outline.distances = outline.leading_to(&outline.last, None);
        outline
    }

    pub fn sequels(&self, entrance: LevelId) -> &[Sequel] {
        self.sequels.get(&entrance).map_or(&[], Vec::as_slice)
    }

    /// The room that a world's own verdict and proof begin in: the first that the story comes into.
    pub fn way_in(&self, world: &World) -> LevelId {
        let first = world.entrance().level.id;
        let mut all = std::iter::once(first).chain(world.rooms().iter().map(|room| room.level.id));
        all.find(|id| self.entered.contains(id)).unwrap_or(first)
    }

    /// The rooms of `world` that play can begin in, its way in first.
    pub fn entrances(&self, world: &World) -> Vec<LevelId> {
        let first = self.way_in(world);
        let others =
            world.rooms().iter().map(|room| room.level.id).filter(|id| *id != first && self.sequels.contains_key(id));
        std::iter::once(first).chain(others).collect()
    }

    /// How many steps lie between `sequel` and the ending; `None` if no portals lead there.
    pub fn distance(&self, sequel: Sequel) -> Option<u32> {
        sequel.to.map_or(Some(0), |to| Some(self.distances.get(&to)? + 1))
    }

    /// The entrances that lead to one of `targets` without passing `shunned`, each with how many steps that takes.
    fn leading_to(&self, targets: &[LevelId], shunned: Option<LevelId>) -> FxHashMap<LevelId, u32> {
        let mut distances = FxHashMap::default();
        let mut waiting: VecDeque<_> = targets.iter().map(|target| (*target, 0)).collect();
        while let Some((entrance, distance)) = waiting.pop_front() {
            if Some(entrance) != shunned && !distances.contains_key(&entrance) {
                distances.insert(entrance, distance);
                waiting.extend(self.before.get(&entrance).into_iter().flatten().map(|from| (*from, distance + 1)));
            }
        }
        distances
    }

    /// The exits that lead to the ending without coming back to this step. Where no portals lead to the ending at all, those
    /// that lead to a later step, so that the blame falls on the step where the story breaks off.
    pub fn onward(&self, entrance: LevelId) -> Exits {
        if !self.has_branches {
            return Exits::All;
        }
        let sequels = self.sequels(entrance);
        let index = |id| self.story.atlas.find(id).map(|(world, _)| world.first().index);
        let ahead = self.leading_to(&self.last, Some(entrance));
        let is_onward = |to: LevelId| match self.distances.contains_key(&entrance) {
            true => ahead.contains_key(&to),
            false => index(to) > index(entrance),
        };
        let onward: Vec<_> =
            sequels.iter().filter(|sequel| sequel.to.is_none_or(is_onward)).map(|sequel| sequel.exit).collect();
        if onward.len() == sequels.len() { Exits::All } else { Exits::Only(onward) }
    }

    /// The exits after which the game is not lost for good, by the portals alone.
    pub fn hopeful(&self, entrance: LevelId) -> Exits {
        let sequels = self.sequels(entrance).iter().filter(|sequel| self.distance(**sequel).is_some());
        if self.distances.contains_key(&entrance) {
            Exits::Only(sequels.map(|sequel| sequel.exit).collect())
        } else {
            Exits::All
        }
    }

    /// The steps that can come before this one, if any step has something that lasts. Its own world counts only if he can come
    /// into that elsewhere too.
    fn worlds_before(&self, entrance: LevelId) -> Vec<&'a World> {
        if !self.has_upgrades {
            return Vec::new();
        }
        let number = |id| self.story.atlas.world_number(self.story.atlas.index_of(id)?);
        let worlds: FxHashSet<_> = self.leading_to(&[entrance], None).into_keys().filter_map(number).collect();
        let has_one_way_in = self.story.atlas.find(entrance).is_none_or(|(world, _)| self.entrances(world).len() == 1);
        let others = worlds.into_iter().filter(|world| Some(*world) != number(entrance) || !has_one_way_in);
        others.map(|world| &*self.story.atlas.worlds()[world]).collect()
    }

    pub fn abilities_before(&self, entrance: LevelId) -> AbilitySet {
        self.worlds_before(entrance).iter().fold(AbilitySet::NONE, |all, world| all | world.contents().abilities)
    }

    /// What a step's own verdict is about: he brings every ability and heart that can come before it, and has to leave it onward.
    pub fn brief<S: Simulation>(&self, entrance: LevelId) -> Brief<S::Carried> {
        let mut before = self.worlds_before(entrance);
        before.retain(|world| world.contents().has_upgrades());
        let own = S::with_abilities(S::Carried::default(), self.abilities_before(entrance));
        let own = before.iter().flat_map(|world| world.rooms()).fold(own, S::with_hearts);
        let carry = (!before.is_empty()).then_some(Carry { score: 0, own });
        Brief { carry, exits: self.onward(entrance), ..Brief::default() }
    }
}
