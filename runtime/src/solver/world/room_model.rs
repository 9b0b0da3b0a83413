//! One room as the solver sees it, for a hero with one set of abilities.

use crate::sim::Vec2;
use crate::sim::platformer::{Gate, Stage, ThingId};
use crate::solver::Budget;
use crate::solver::generous::{Chart, Flags, NoChart};
use foothold_shared::kinds::KeyColour;
use foothold_shared::rules::abilities::Ability;
use foothold_shared::{Address, Cell, CellRect, LevelId, Terrain};
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

#[derive(Debug)]
pub struct RoomModel {
    /// No two models have the same, so it tells what was learned of this room from what was learned before an edit.
    pub serial: u64,
    pub stage: Arc<Stage>,
    pub chart: Chart,
    pub gates: Vec<Gate>,
    /// For each of the chart's doors, whether it is shut until it is worked.
    pub starts_shut: Vec<bool>,
    features: FxHashMap<ThingId, Feature>,
    floors: OnceLock<Vec<CellRect>>,
}

/// What a thing that an outing touches means for the world.
#[derive(Clone, Debug)]
pub enum Feature {
    Key(KeyColour),
    Switch {
        works: Vec<Address>,
        once: bool,
    },
    Fragment,
    Ability(Ability),
    Exit(Option<LevelId>),
    Passage(Address),
    Checkpoint(Vec2),
    /// By its number among the chart's doors.
    Door(usize),
}

impl RoomModel {
    pub fn new(serial: u64, stage: Arc<Stage>, budget: &mut Budget) -> Result<Self, NoChart> {
        let chart = Chart::new(&stage, budget)?;
        let things = &chart.things;
        let mut features = FxHashMap::default();
        features.extend(things.keys.iter().map(|(key, colour)| (*key, Feature::Key(*colour))));
        features.extend(things.fragments.iter().map(|fragment| (*fragment, Feature::Fragment)));
        features.extend(things.abilities.iter().map(|(thing, ability)| (*thing, Feature::Ability(*ability))));
        features.extend(things.exits.iter().map(|exit| (exit.thing, Feature::Exit(exit.leads_to))));
        features.extend(things.passages.iter().map(|passage| (passage.thing, Feature::Passage(passage.twin))));
        features.extend(things.checkpoints.iter().map(|(thing, feet)| (*thing, Feature::Checkpoint(*feet))));
        features.extend(chart.doors.iter().enumerate().map(|(number, door)| (door.thing, Feature::Door(number))));
        for switch in &things.switches {
            let works = switch.works.iter().map(|thing| stage.address_of(*thing)).chain(switch.afar.iter().copied());
            features.insert(switch.thing, Feature::Switch { works: works.collect(), once: switch.once });
        }
        let fresh = (!chart.doors.is_empty()).then(|| stage.start());
        let is_shut = |thing| fresh.as_ref().is_some_and(|fresh| stage.thing(thing).is_wall(fresh));
        let starts_shut = chart.doors.iter().map(|door| is_shut(door.thing)).collect();
        let gates = stage.plan.borders.gates().collect();
        Ok(Self { serial, stage, chart, gates, starts_shut, features, floors: OnceLock::new() })
    }

    pub fn id(&self) -> LevelId {
        self.stage.level.id
    }

    pub fn name(&self) -> &str {
        &self.stage.level.name
    }

    pub fn feature(&self, thing: ThingId) -> Option<&Feature> {
        self.features.get(&thing)
    }

    /// In order of thing.
    pub fn features(&self) -> Vec<(ThingId, &Feature)> {
        let mut features: Vec<_> = self.features.iter().map(|(thing, feature)| (*thing, feature)).collect();
        features.sort_by_key(|(thing, _)| *thing);
        features
    }

    /// The cell that a thing stands in.
    pub fn cell_of(&self, thing: ThingId) -> Cell {
        self.stage.thing(thing).home.feet().standing_cell()
    }

    /// The number of this room's gate that is the other side of `gate` in the room `from`.
    pub fn gate_behind(&self, from: LevelId, gate: Gate) -> Option<usize> {
        let corner = gate.across(gate.cells.corner());
        let edge = gate.edge.opposite();
        self.gates.iter().position(|own| own.leads_to == from && own.edge == edge && own.cells.corner() == corner)
    }

    /// The stretches of terrain that he can stand on unhurt. A door ends one.
    pub fn floors(&self) -> &[CellRect] {
        self.floors.get_or_init(|| {
            let terrain = |cell| self.stage.terrain(cell);
            let is_floor = |cell: &Cell| {
                let below = terrain(cell.offset(0, 1));
                (below.is_lasting() || below == Terrain::OneWay)
                    && self.chart.flags(*cell) & (Flags::OPEN | Flags::DOOR) == Flags::OPEN
                    && terrain(*cell) != Terrain::Spikes
                    && !terrain(*cell).is_slope()
            };
            let cells: Vec<_> = self.stage.level.cells().iter().filter(is_floor).collect();
            let runs = cells.chunk_by(|one, other| one.offset(1, 0) == *other);
            runs.map(|run| CellRect::spanning(run[0], run[run.len() - 1])).collect()
        })
    }
}

/// Where his feet are in the middle of a floor.
pub fn middle_of(floor: CellRect) -> Vec2 {
    Cell::new(floor.left + floor.columns() / 2, floor.top).feet().into()
}
