//! Where doors may lock him out: a key spent on the wrong one, a switch that shuts one, and a door met without its key.

use super::closure::{Closure, Locks};
use super::errands::Destination;
use super::goals::{Tally, spread_to_win};
use super::room_model::Feature;
use super::situation::{Position, Situation};
use super::soft_locks::{Detour, Finder, MOST_LOCKS};
use crate::sim::platformer::{self, Stage};
use crate::sim::{Input, TICKS_PER_SECOND};
use crate::solver::generous::NoChart;
use foothold_shared::kinds::{KeyColour, door, key};
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{Address, Cell, Kind, LevelId};
use rustc_hash::{FxHashMap, FxHashSet};

/// How long he waits to die, once he has been hurt.
const LONGEST_WAIT: i32 = 90 * TICKS_PER_SECOND;

/// The things of one kind that differ between two milestones, which are in the room of one or the other.
pub(super) fn changed(kind: Kind, before: &Position, after: &Position) -> Vec<Address> {
    if before.progress() == after.progress() {
        return Vec::new();
    }
    let (earlier, later) = (Situation::of(before), Situation::of(after));
    let things = |stage: &Stage| -> Vec<_> {
        stage.things().iter().filter(|thing| thing.kind == kind).map(|thing| stage.address_of(thing.id)).collect()
    };
    let mut changed = [things(&before.stage), things(&after.stage)].concat();
    changed.retain(|thing| earlier.is_spent(*thing) != later.is_spent(*thing));
    changed.sort_unstable();
    changed.dedup();
    changed
}

impl Finder<'_, '_> {
    /// For each thing of `kind` that the route changes, the number of the milestone after it first does.
    fn first_changes(&self, kind: Kind) -> Vec<(Address, usize)> {
        let mut seen = FxHashSet::default();
        let pairs = self.route.milestones.array_windows().enumerate();
        let changes = pairs.flat_map(|(number, [before, after])| {
            changed(kind, before, after).into_iter().map(move |thing| (thing, number + 1))
        });
        changes.filter(|(thing, _)| seen.insert(*thing)).collect()
    }

    fn place_of(&self, thing: Address) -> (LevelId, Cell) {
        let entity = self.model.world().room(thing.level).and_then(|room| room.level.entities.get(thing.entity));
        (thing.level, entity.map_or(Cell::default(), |entity| entity.at.standing_cell()))
    }

    fn colour_of(&self, thing: Address) -> Option<KeyColour> {
        let entity = self.model.world().room(thing.level)?.level.entities.get(thing.entity)?;
        Some(self.model.rooms.pack().place(entity).get(&key::COLOUR))
    }

    /// Spends each key as badly as it can: on a door that the route does without, or else on the one that it opens last.
    pub(super) async fn wasted_keys(&mut self) -> Result<(), NoChart> {
        let contents = self.model.world().contents();
        if contents.count(Kind::Key) == 0 || contents.count(Kind::Door) < 2 {
            return Ok(());
        }
        let order: FxHashMap<_, _> = self.first_changes(Kind::Door).into_iter().collect();
        let start = Situation::of(&self.route.milestones[0]);
        let mut spared = FxHashSet::default();
        // The last point at which he had spent no key out of the route's order. Each try goes on from there.
        let mut careful = Closure::new(self.model, &start, Locks::Counted, AbilitySet::ALL, self.budget)?;
        careful.spread(self.model, self.budget, |_| false)?;
        while spared.len() < MOST_LOCKS && !self.is_full() {
            let mut wasteful = careful.clone();
            let mut first_waste = None;
            let mut might_win = Tally::of(self.model.world(), &wasteful).might_win(self.exits, self.budget)?;
            while !might_win {
                let lateness = |(door, _): &(Address, KeyColour)| order.get(door).copied().unwrap_or(usize::MAX);
                let choices: Vec<_> = wasteful
                    .unlockable()
                    .filter(|(door, _)| !spared.contains(door) || order.contains_key(door))
                    .collect();
                let worst = choices.iter().filter(|(door, _)| !spared.contains(door)).max_by_key(|door| lateness(door));
                let best = choices.iter().min_by_key(|door| lateness(door));
                let Some(door) = worst.or(best) else { break };
                if first_waste.is_none() && (Some(door) != best || !order.contains_key(&door.0)) {
                    first_waste = Some(wasteful.unlocked.len());
                    careful = wasteful.clone();
                }
                wasteful.unlock(*door);
                might_win = spread_to_win(self.model, &mut wasteful, self.exits, self.budget)?;
                self.budget.allow_pause().await;
            }
            let Some(first_waste) = first_waste.filter(|_| !might_win) else { return Ok(()) };
            let fatal = self.spend_keys(&wasteful.unlocked, first_waste, &order).await?;
            if !spared.insert(fatal.unwrap_or(wasteful.unlocked[first_waste])) {
                return Ok(());
            }
        }
        Ok(())
    }

    /// Really opens `doors` in order, and returns the first after which he cannot win.
    async fn spend_keys(
        &mut self,
        doors: &[Address],
        first_waste: usize,
        order: &FxHashMap<Address, usize>,
    ) -> Result<Option<Address>, NoChart> {
        // The route serves for as long as it has opened none but the doors before the first waste.
        let careful = &doors[..first_waste];
        let parting = order.iter().filter(|(door, _)| !careful.contains(door)).map(|(_, after)| *after).min();
        let milestones = &self.route.milestones;
        let mut detour = Detour::from_milestone(&milestones[parting.unwrap_or(milestones.len()) - 1]);
        for door in doors {
            if Situation::of(&detour.end).is_spent(*door) {
                continue;
            }
            let Some(further) = self.go_for(&detour, *door).await else { return Ok(None) };
            detour = further;
            if let Some(severity) = self.judge(&detour.end)? {
                let colour = self.colour_of(*door).unwrap_or_default();
                let world = self.model.world();
                let keys = world.rooms().iter().flat_map(|room| {
                    let own = room.level.entities.of_kind(Kind::Key).take(room.contents.count(Kind::Key) as usize);
                    own.map(|key| Address { level: room.level.id, entity: key.id })
                });
                let which =
                    if keys.filter(|key| self.colour_of(*key) == Some(colour)).count() == 1 { "only" } else { "last" };
                let reason = format!("the {which} {} key can be spent here", colour.name());
                self.report(&detour, self.place_of(*door), reason, severity, false);
                return Ok(Some(*door));
            }
        }
        Ok(None)
    }

    /// Throws each switch that works a door, and then has him respawn.
    pub(super) async fn shut_doors(&mut self) -> Result<(), NoChart> {
        let thrown: FxHashMap<_, _> = self.first_changes(Kind::Switch).into_iter().collect();
        for room in self.model.world().clone().rooms().iter().filter(|room| room.contents.count(Kind::Switch) > 0) {
            let milestones = &self.route.milestones;
            let model = self.model.room(room.level.id, milestones[0].stage.abilities, self.budget)?;
            for (switch, feature) in model.features() {
                let Feature::Switch { works, once } = feature else { continue };
                let switch = model.stage.address_of(switch);
                if self.is_full() || !works.iter().any(|door| self.may_shut(*door, *once)) {
                    continue;
                }
                let first = match thrown.get(&switch) {
                    Some(after) => Some(Detour::from_milestone(&milestones[*after])),
                    None => {
                        let near = milestones.iter().find(|milestone| milestone.room() == switch.level);
                        self.go_for(&Detour::from_milestone(near.unwrap_or(&milestones[0])), switch).await
                    }
                };
                let Some(first) = first else { continue };
                if !self.judge_switch(&first, switch).await?
                    && !once
                    && let Some(second) = self.go(&first, Destination::Use(switch), false).await
                {
                    self.judge_switch(&second, switch).await?;
                }
            }
        }
        Ok(())
    }

    /// Whether `door` is one, and can be open when a switch that works it is thrown.
    fn may_shut(&self, door: Address, once: bool) -> bool {
        let Some(room) = self.model.world().room(door.level) else { return false };
        let Some(entity) = room.level.entities.get(door.entity).filter(|entity| entity.kind == Kind::Door) else {
            return false;
        };
        let near = room.level.entities.of_kind(Kind::Switch).flat_map(|switch| switch.links());
        let switches = near.chain(room.worked_from_afar.iter().copied()).filter(|id| *id == door.entity).count();
        !once || switches > 1 || self.model.rooms.pack().place(entity).get(&door::OPEN)
    }

    /// True if it has found a soft-lock.
    async fn judge_switch(&mut self, thrown: &Detour, switch: Address) -> Result<bool, NoChart> {
        let place = self.place_of(switch);
        if let Some(severity) = self.judge(&thrown.end)? {
            self.report(thrown, place, "this switch shuts a door that he cannot open again".into(), severity, false);
            return Ok(true);
        }
        let Position { stage, state } = &thrown.end;
        let respawn = state.travels.respawn_room.unwrap_or(stage.level.id);
        if self.might_win(&Situation::of(&thrown.end).moved(respawn, state.hero.respawn))? {
            return Ok(false);
        }
        let mut back = thrown.clone();
        let restarts = back.end.stage.clone().go_back(&mut back.end.state, &mut Vec::new());
        self.model.rooms.follow(&mut back.end.stage, &mut back.end.state, &mut Vec::new());
        let back = if restarts { Some(back) } else { self.die(back).await };
        let Some(back) = back else { return Ok(false) };
        let Some(severity) = self.judge(&back.end)? else { return Ok(false) };
        let reason = "this switch shuts a door behind him, which stays shut after he respawns outside it";
        self.report(&back, place, reason.into(), severity, restarts);
        Ok(true)
    }

    /// Walks into harm, and waits there until he has respawned.
    async fn die(&mut self, mut detour: Detour) -> Option<Detour> {
        let deaths = detour.end.state.deaths;
        for _ in 0..12 {
            detour = self.go(&detour, Destination::Harm(detour.end.room()), false).await?;
            let Position { stage, state } = &mut detour.end;
            let mut unhurt_for = 0;
            for _ in 0..LONGEST_WAIT {
                let health = state.hero.health;
                platformer::step(stage, state, Input::default().alone(), &mut Vec::new());
                detour.inputs.push(Input::default().alone(), 1);
                if state.deaths > deaths && state.hero.is_alive() {
                    return Some(detour);
                }
                unhurt_for = if state.hero.health == health && state.hero.safety == 0 { unhurt_for + 1 } else { 0 };
                if unhurt_for > TICKS_PER_SECOND {
                    break;
                }
            }
        }
        None
    }

    /// Goes to each door that the route opens, without what opens it.
    pub(super) async fn doors_without_keys(&mut self) -> Result<(), NoChart> {
        let milestones = &self.route.milestones;
        let openers = [self.first_changes(Kind::Key), self.first_changes(Kind::Switch)].concat();
        for (door, after) in self.first_changes(Kind::Door) {
            let last_opener = openers.iter().filter(|(_, taken)| *taken < after).max_by_key(|(_, taken)| *taken);
            let Some(&(opener, taken)) = last_opener.filter(|_| !self.is_full()) else { continue };
            let (without, before_door) = (&milestones[taken - 1], &milestones[after - 1]);
            let feet = before_door.state.hero.feet;
            let supposed = Situation::of(without).moved(before_door.room(), feet);
            let mut closure = Closure::new(self.model, &supposed, Locks::AsEarned, AbilitySet::ALL, self.budget)?;
            let gets_on = |closure: &Closure| closure.found.contains(&opener) || closure.might_win(self.exits);
            if closure.spread(self.model, self.budget, gets_on)? {
                continue;
            }
            let floor = Destination::Floor(before_door.room(), feet.standing_cell().rect().cells().grown(1, 0));
            if let Some(detour) = self.go(&Detour::from_milestone(without), floor, false).await
                && let Some(severity) = self.judge(&detour.end)?
            {
                let reason = "he can come to this door without what opens it, and cannot go back";
                self.report(&detour, self.place_of(door), reason.into(), severity, false);
            }
        }
        Ok(())
    }
}
