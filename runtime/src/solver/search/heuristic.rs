//! Roughly how far the targets are from any place, given how much of a jump is left there.
//!
//! It spreads backwards from the targets, only as far as it is asked. Each cell keeps a few labels: "with at least this
//! much fuel, the way is this long". It only steers the search, so it need not be right.

use crate::sim::platformer::{Stage, Stance, State, Tuning};
use crate::sim::{Area, Fx, Vec2};
use crate::solver::Budget;
use crate::solver::generous::{Chart, FUEL_PER_TILE, Flags, Reach, ShutDoors};
use foothold_shared::{Cell, TILE, Terrain};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A path length, roughly in pixels.
pub type Distance = i32;

/// How much the heuristic believes the hero can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Optimism {
    /// What any player can do.
    Plain,
    /// Last-pixel jumps, stomps, and dying on purpose.
    Daring,
    /// Anything that the generous model allows.
    Blind,
}

const MOST_LABELS: usize = 12 << 20;
/// The budget is checked after this many labels.
const LABELS_AT_ONCE: u64 = 1_024;
/// The added cost of a jump towards a mover that is somewhere else.
const OUT_OF_REACH: Distance = 400;
const CLIMB: u16 = FUEL_PER_TILE as u16;

#[derive(Clone, Copy, Debug, Default)]
struct Label {
    need: u8,
    distance: Distance,
    /// The next footing on the way is a mover's.
    by_mover: bool,
    /// The cell's label before this one, which is nearer and needs more; 0 for none.
    earlier: u32,
}

#[derive(Debug)]
pub struct Heuristic<'a> {
    stage: &'a Stage,
    chart: &'a Chart,
    /// It spreads nowhere else.
    reach: Option<&'a Reach>,
    shut: ShutDoors,
    optimism: Optimism,
    /// Fuel for one cell sideways in the air.
    glide: u16,
    /// Fuel that a fall leaves: the double jump's.
    air_fuel: u16,
    jump_fuel: u16,
    most_fuel: u16,
    latest: Vec<u32>,
    labels: Vec<Label>,
    waiting: BinaryHeap<Reverse<(Distance, u8, u32, bool)>>,
    /// For each cell where he can be put down, the cells that send him there.
    arrivals: FxHashMap<Cell, Vec<Cell>>,
    /// Labels made since this was last taken.
    pub work: u64,
}

fn fuel_for(height: Fx) -> u16 {
    height.scaled(FUEL_PER_TILE.into(), Fx::TILE.0.into()).0.clamp(0, 255) as u16
}

impl<'a> Heuristic<'a> {
    pub fn new(
        stage: &'a Stage,
        chart: &'a Chart,
        reach: Option<&'a Reach>,
        state: &State,
        optimism: Optimism,
        targets: &[(Cell, Distance)],
    ) -> Self {
        let tuning = &stage.tuning;
        let jump = tuning.jump.unwrap_or_default();
        let double_jump = tuning.double_jump.unwrap_or_default();
        let jump_fuel = fuel_for(tuning.rise_at(jump) + tuning.rise_at(double_jump));
        let flight = (jump + double_jump).0 * 2 / tuning.gravity.0;
        let dash = Tuning::DASH_SPEED * tuning.dash.map_or(0, i32::from);
        let range = (tuning.walk.max(tuning.sprint.unwrap_or_default()).scaled(flight.into(), 1) + dash)
            .line()
            .clamp(1, 250) as u16
            + 1;
        let mut arrivals: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (teleporter, to) in &chart.things.teleporters {
            let cells = chart.clip(stage.thing(*teleporter).home.cells());
            arrivals.entry(to.standing_cell()).or_default().extend(cells.iter());
        }
        if optimism > Optimism::Plain
            && (tuning.respawns || tuning.counts_lives)
            && state.travels.respawn_room == state.travels.room
        {
            let below = stage.level.cells().bottom;
            arrivals
                .entry(state.hero.respawn.standing_cell())
                .or_default()
                .extend((0..chart.bounds.right).map(|column| Cell::new(column, below)));
        }
        let targets = targets.iter().filter(|(cell, _)| chart.bounds.contains(*cell));
        Self {
            stage,
            chart,
            reach,
            shut: chart.shut(|door| stage.thing(door.thing).is_wall(state)),
            optimism,
            glide: if optimism == Optimism::Plain {
                jump_fuel.div_ceil(range).max(1)
            } else {
                (jump_fuel * 2 / (range * 3)).max(1)
            },
            air_fuel: fuel_for(tuning.rise_at(double_jump) + dash / 3),
            jump_fuel,
            most_fuel: chart.most_lift(optimism > Optimism::Plain).into(),
            latest: vec![0; chart.bounds.area() as usize],
            labels: vec![Label::default()],
            waiting: targets
                .map(|(cell, distance)| Reverse((*distance, 0, chart.number_of(*cell) as u32, false)))
                .collect(),
            arrivals,
            work: 0,
        }
    }

    /// How far the hero is from the nearest target; `None` if that is more than `limit`, or there is no way.
    pub fn distance(&mut self, state: &State, limit: Distance, budget: &mut Budget) -> Option<Distance> {
        let hero = &state.hero;
        let tuning = &self.stage.tuning;
        let cell = self.chart.nearest(hero.feet.standing_cell());
        let fuel = if hero.is_grounded() || hero.grace > 0 || hero.stance == Stance::Climbing {
            self.jump_fuel.max(self.glide)
        } else {
            let above_floor = Fx::TILE * (cell.row + 1) - hero.feet.y;
            fuel_for(above_floor + tuning.rise_at((-hero.velocity.y).max(Fx::ZERO)))
                + if hero.has_air_jump { self.air_fuel } else { 0 }
        };
        let own = loop {
            let known = self.known(cell, fuel);
            if known.is_some() || !self.spread(limit) {
                break known;
            }
            if self.work >= LABELS_AT_ONCE && !budget.spend(std::mem::take(&mut self.work)) {
                return None;
            }
        };
        // Looking at the cells on either side gives a slope within the cell.
        let off_centre = hero.feet.x.whole_pixels() - cell.feet().x;
        let beside = |side: i32| {
            let fuel = if hero.is_grounded() { Some(fuel) } else { fuel.checked_sub(self.glide) }?;
            Some(self.known(cell.offset(side, 0), fuel)?.distance + TILE - side * off_centre)
        };
        let nearest = [own.map(|own| own.distance + TILE / 2 + off_centre.abs() / 2), beside(-1), beside(1)]
            .into_iter()
            .flatten()
            .min()?;
        let needs_mover = own.is_some_and(|own| own.by_mover) && !hero.is_grounded() && hero.stance != Stance::Climbing;
        Some(if needs_mover { self.by_way_of_a_mover(state, fuel, nearest) } else { nearest })
    }

    /// The labels take a mover to be everywhere on its path. For a hero in the air, where it really is matters.
    fn by_way_of_a_mover(&self, state: &State, fuel: u16, labelled: Distance) -> Distance {
        let feet = state.hero.feet;
        let near = Area::around(feet, Fx::TILE * 16);
        let movers = self.chart.movers.iter().map(|id| self.stage.thing(*id)).filter(|mover| mover.zone.overlaps(near));
        let ways = movers.filter_map(|mover| {
            let deck = mover.pose(self.stage, state)?.area;
            let across = (feet.x.clamp(deck.left, deck.right) - feet.x).abs().whole_pixels();
            let down = (deck.top - feet.y).whole_pixels();
            let height_left = i32::from(fuel) * TILE / FUEL_PER_TILE + down;
            let onward = self
                .known(Vec2::new(deck.centre().x, deck.top).standing_cell(), self.jump_fuel.max(self.glide))?
                .distance;
            let miss = if height_left < 0 || across > height_left * 3 / 2 + TILE * 2 { OUT_OF_REACH } else { 0 };
            Some(onward + across + down.abs() / 2 + miss)
        });
        ways.min().map_or(labelled + OUT_OF_REACH, |way| way.max(labelled))
    }

    fn known(&self, cell: Cell, fuel: u16) -> Option<Label> {
        let mut index = if self.chart.bounds.contains(cell) { self.latest[self.chart.number_of(cell)] } else { 0 };
        let mut nearest = None;
        while let Some(label) =
            self.labels.get(index as usize).filter(|label| index > 0 && u16::from(label.need) <= fuel)
        {
            nearest = Some(*label);
            index = label.earlier;
        }
        nearest
    }

    fn least_need(&self, number: usize) -> u16 {
        if self.latest[number] == 0 { u16::MAX } else { self.labels[self.latest[number] as usize].need.into() }
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.chart.is_open(cell, &self.shut) && self.reach.is_none_or(|reach| reach.has(self.chart, cell))
    }

    /// Settles one more label. False if there is none within `limit`.
    fn spread(&mut self, limit: Distance) -> bool {
        let Some(&Reverse((distance, need, number, by_mover))) =
            self.waiting.peek().filter(|next| next.0.0 <= limit && self.labels.len() < MOST_LABELS)
        else {
            return false;
        };
        self.waiting.pop();
        let cell = self.chart.cell_of(number as usize);
        if self.least_need(number as usize) <= need.into() || !self.is_open(cell) {
            return true;
        }
        self.labels.push(Label { need, distance, by_mover, earlier: self.latest[number as usize] });
        self.latest[number as usize] = self.labels.len() as u32 - 1;
        self.work += 1;

        let need = u16::from(need);
        let distance = distance + self.extra_cost(cell);
        let [left, right, up, down] = cell.sides();
        let [left_open, right_open, up_open, down_open] = cell.sides().map(|side| self.is_open(side));
        let can_fall_in = need <= self.air_fuel;
        if down_open {
            self.offer(down, need + CLIMB, distance + 16, by_mover);
        }
        if up_open && can_fall_in {
            self.offer(up, need, distance + 12, by_mover);
        }
        for (side, is_open) in [(left, left_open), (right, right_open)] {
            if is_open {
                let walks = need == 0 && self.lift(side) > 0;
                self.offer(side, if walks { 0 } else { need + self.glide }, distance + 16, by_mover);
            }
            if (is_open || down_open) && self.is_open(side.offset(0, 1)) {
                self.offer(side.offset(0, 1), need + CLIMB, distance + 22, by_mover);
            }
            if (is_open || up_open) && can_fall_in && self.is_open(side.offset(0, -1)) {
                self.offer(side.offset(0, -1), need, distance + 22, by_mover);
            }
        }
        if !self.arrivals.is_empty() && need <= self.air_fuel {
            for from in self.arrivals.remove(&cell).unwrap_or_default() {
                self.offer(from, 0, distance + 32, by_mover);
            }
        }
        true
    }

    fn lift(&self, cell: Cell) -> u16 {
        self.chart.lift(self.chart.number_of(cell), self.optimism > Optimism::Plain).into()
    }

    fn offer(&mut self, cell: Cell, need: u16, distance: Distance, by_mover: bool) {
        let lift = self.lift(cell);
        let by_mover =
            if lift > 0 && lift >= need { self.chart.flags(cell).contains(Flags::MOVER_FOOTING) } else { by_mover };
        let need = if self.optimism == Optimism::Blind || lift >= need { 0 } else { need };
        let number = self.chart.number_of(cell);
        if need <= self.most_fuel && need < self.least_need(number) {
            self.waiting.push(Reverse((distance, need as u8, number as u32, by_mover)));
        }
    }

    /// What a cell costs beyond its width.
    fn extra_cost(&self, cell: Cell) -> Distance {
        match self.stage.terrain(cell) {
            Terrain::Spikes => 160,
            Terrain::Tar | Terrain::Breakable => 80,
            _ if self.chart.flags(cell.offset(0, -1)).contains(Flags::OPAQUE) => 20,
            _ => 0,
        }
    }
}
