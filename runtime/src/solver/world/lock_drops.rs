//! Floors that he can get to but not back from: the one-way drop before an ability or a key, and the pit with no way out.

use super::closure::{Closure, Locks};
use super::errands::{Destination, Needs};
use super::room_model::{Feature, middle_of};
use super::situation::{Position, Situation};
use super::soft_locks::{Detour, Finder};
use super::tour::{Place, Tour};
use crate::solver::generous::{NoChart, Origin};
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{CellRect, LevelId, Severity};
use rustc_hash::{FxHashMap, FxHashSet};

/// Plays into this many of the floors behind one drop before it gives that drop up.
const TRIES: usize = 3;

/// Which visits of a tour lead to which.
#[derive(Default)]
struct Links(Vec<(usize, usize)>);

impl Links {
    fn lists(&self, count: usize, forwards: bool) -> Vec<Vec<usize>> {
        let mut lists = vec![Vec::new(); count];
        for &(from, to) in &self.0 {
            let (from, to) = if forwards { (from, to) } else { (to, from) };
            lists[from].push(to);
        }
        lists
    }
}

/// Marks `first`, and all that `lists` lead to from there. Returns those that were not marked before.
fn mark(marks: &mut [bool], lists: &[Vec<usize>], first: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut marked: Vec<_> = first.into_iter().filter(|visit| !std::mem::replace(&mut marks[*visit], true)).collect();
    let mut next = 0;
    while let Some(&visit) = marked.get(next) {
        next += 1;
        marked.extend(lists[visit].iter().filter(|other| !std::mem::replace(&mut marks[**other], true)));
    }
    marked
}

fn all_floors_lead_to(tour: &Tour, backwards: &[Vec<usize>], position: &Position) -> bool {
    let cell = position.state.hero.feet.standing_cell();
    let gets_there =
        |visit: &usize| tour.visits[*visit].outing.as_ref().is_some_and(|outing| outing.cells.contains(cell));
    let mut leads_there = vec![false; tour.visits.len()];
    let visits = tour.rooms.get(&position.room()).into_iter().flat_map(|room| room.visits.iter().copied());
    mark(&mut leads_there, backwards, visits.filter(gets_there));
    tour.visits.iter().zip(leads_there).all(|(visit, leads_there)| leads_there || visit.floor.is_none())
}

impl Finder<'_, '_> {
    pub(super) async fn drops(&mut self) -> Result<(), NoChart> {
        let route = self.route;
        let mut reported = FxHashSet::default();
        let needs = Needs::of(&self.model.rooms);
        let mut stretches =
            route.milestones.chunk_by(|one, other| one.stage.abilities == other.stage.abilities).peekable();
        while let Some(stretch) = stretches.next() {
            let parts = stretch.chunk_by(|one, other| needs.done_in(&one.state) == needs.done_in(&other.state));
            let parts: Vec<_> = parts.collect();
            // Where every floor leads back to a part of the route, no drop can cut him off from what he takes there.
            let are_safe = self.drops_along(stretch, &parts, stretches.peek().is_none(), &mut reported).await?;
            for (part, _) in parts.iter().zip(are_safe).rev().skip(1).filter(|(_, is_safe)| !is_safe).rev() {
                self.drops_along(part, &[], false, &mut reported).await?;
            }
        }
        Ok(())
    }

    /// `stretch` is a part of the route in which he has the same abilities. With `is_last`, he needs nothing more to win.
    /// Says for each of its `parts` whether every floor leads back to the end of that.
    async fn drops_along(
        &mut self,
        stretch: &[Position],
        parts: &[&[Position]],
        is_last: bool,
        reported: &mut FxHashSet<(LevelId, CellRect)>,
    ) -> Result<Vec<bool>, NoChart> {
        let Some(last) = stretch.last() else { return Ok(Vec::new()) };
        // The latest milestone in each room, as it has the most doors open.
        let mut latest: FxHashMap<LevelId, &Position> = stretch.iter().map(|own| (own.room(), own)).collect();
        let starts: Vec<_> = stretch.iter().rev().filter_map(|own| latest.remove(&own.room())).collect();
        let mut situation = Situation::of(last);
        situation.origins =
            starts.iter().map(|start| (start.room(), Origin::standing(start.state.hero.feet))).collect();
        let (tour, links) = self.tour_of_floors(&situation).await?;

        let on_route: FxHashMap<LevelId, Vec<_>> = stretch.iter().fold(FxHashMap::default(), |mut cells, own| {
            cells.entry(own.room()).or_insert_with(Vec::new).push(own.state.hero.feet.standing_cell());
            cells
        });
        let leads_on = |visit: &usize| {
            let visit = &tour.visits[*visit];
            let Some(outing) = &visit.outing else { return false };
            let is_exit =
                |thing| matches!(visit.room.feature(thing), Some(Feature::Exit(to)) if self.exits.counts(*to));
            on_route.get(&visit.room.id()).is_some_and(|cells| cells.iter().any(|cell| outing.cells.contains(*cell)))
                || is_last && outing.touched.iter().any(|thing| is_exit(*thing))
        };
        let count = tour.visits.len();
        let (onwards, backwards) = (links.lists(count, true), links.lists(count, false));
        let mut is_settled = vec![false; count];
        mark(&mut is_settled, &backwards, (0..count).filter(leads_on));

        for number in 0..count {
            let visit = &tour.visits[number];
            let Some(floor) = visit.floor.filter(|_| !is_settled[number] && !self.is_full()) else { continue };
            self.budget.allow_pause().await;
            let supposed = situation.moved(visit.room.id(), middle_of(floor));
            if !reported.contains(&(visit.room.id(), floor)) && self.might_win(&supposed)? {
                mark(&mut is_settled, &backwards, [number]);
                continue;
            }
            let behind = mark(&mut is_settled, &onwards, [number]);
            let floors = behind.iter().filter_map(|own| Some((tour.visits[*own].room.id(), tour.visits[*own].floor?)));
            let floors: Vec<_> = floors.collect();
            if floors.iter().any(|floor| reported.contains(floor)) {
                continue;
            }
            let root = &tour.visits[tour.path_to(number)[0]];
            let is_root =
                |start: &&&Position| start.room() == root.room.id() && root.place == Place::Feet(start.state.hero.feet);
            let from = Detour::from_milestone(starts.iter().find(is_root).copied().unwrap_or(last));
            for &(room, floor) in floors.iter().take(TRIES) {
                if let Some(detour) = self.go(&from, Destination::Floor(room, floor), true).await
                    && self.report_drop(detour).await?
                {
                    reported.extend(&floors);
                    break;
                }
            }
        }
        Ok(parts.iter().map(|part| part.last().is_some_and(|end| all_floors_lead_to(&tour, &backwards, end))).collect())
    }

    async fn tour_of_floors<'s>(&mut self, situation: &'s Situation) -> Result<(Tour<'s>, Links), NoChart> {
        let mut tour = Tour::new(self.model, situation, situation.abilities, FxHashSet::default(), self.budget)?;
        let mut links = Links::default();
        while let Some((number, _)) = tour.next(self.model, self.budget)? {
            // Floors that share an outing lead to the same places, so only the first of them is followed.
            match tour.first_alike(number) {
                Some(first) => links.0.push((number, first)),
                None => {
                    tour.leave(self.model, number, |_| true, |next| links.0.push((number, next)), self.budget)?;
                    tour.stand_on_floors(number, |next| links.0.push((number, next)));
                }
            }
            self.budget.allow_pause().await;
        }
        Ok((tour, links))
    }

    /// True if it is a soft-lock.
    async fn report_drop(&mut self, mut detour: Detour) -> Result<bool, NoChart> {
        let Some(mut severity) = self.judge(&detour.end)? else { return Ok(false) };
        let place = (detour.end.room(), detour.end.state.hero.feet.standing_cell());
        let mut situation = Situation::of(&detour.end);
        if severity == Severity::Warning
            && let Some(checkpoint) = self.place_to_respawn(&situation)?
            && let Some(further) = self.go(&detour, checkpoint, false).await
            && self.judge(&further.end)? == Some(Severity::Error)
        {
            (detour, severity) = (further, Severity::Error);
        }
        let had = situation.abilities;
        let mut reason = "he can get here, but neither on nor back".to_owned();
        let mut later = Situation::of(&self.route.end).moved(place.0, detour.end.state.hero.feet);
        later.abilities = had;
        if self.might_win(&later)? {
            reason = "he can get here too early, and cannot go back for what he still needs".into();
        }
        for ability in (self.model.world().contents().abilities - had).iter() {
            situation.abilities = had | ability.into();
            if self.might_win(&situation)? {
                reason = format!("he can get here before he has the {}, and cannot leave without it", ability.noun());
                break;
            }
        }
        self.report(&detour, place, reason, severity, false);
        Ok(true)
    }

    /// A checkpoint that he might get to from `situation`. Once he has touched it, Restart no longer gets him out.
    fn place_to_respawn(&mut self, situation: &Situation) -> Result<Option<Destination>, NoChart> {
        let mut closure = Closure::new(self.model, situation, Locks::Counted, AbilitySet::NONE, self.budget)?;
        closure.spread(self.model, self.budget, |_| false)?;
        Ok(closure.tour.visits.iter().find_map(|visit| {
            visit.outing.as_ref()?.touched.iter().find_map(|thing| match visit.room.feature(*thing)? {
                Feature::Checkpoint(feet) => {
                    Some(Destination::Floor(visit.room.id(), feet.standing_cell().rect().cells()))
                }
                _ => None,
            })
        }))
    }
}
