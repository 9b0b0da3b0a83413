//! The influences of a stage's things, sorted by what they do. This is the only place that reads an [`Influence`].

use super::NoChart;
use crate::sim::platformer::{Gait, Influence, Opening, Stage, ThingId};
use crate::sim::{Area, Fx, Vec2};
use crate::solver::Budget;
use foothold_shared::kinds::KeyColour;
use foothold_shared::rules::abilities::Ability;
use foothold_shared::{Address, LevelId};

/// An influence is about 40 bytes, and a long path has thousands.
const MOST_INFLUENCES: usize = 4_000_000;

/// What is drawn into the chart's cells.
#[derive(Debug, Default)]
pub struct Layout {
    pub floors: Vec<Area>,
    pub movers: Vec<Mover>,
    pub barriers: Vec<Barrier>,
    pub springs: Vec<Spring>,
    pub dangers: Vec<Area>,
    pub flying_foes: Vec<(ThingId, Area)>,
    pub ground_foes: Vec<(ThingId, Gait)>,
}

/// What does something when he touches it. Each list is in order of thing.
#[derive(Debug, Default)]
pub struct Things {
    pub teleporters: Vec<(ThingId, Vec2)>,
    pub checkpoints: Vec<(ThingId, Vec2)>,
    pub keys: Vec<(ThingId, KeyColour)>,
    pub switches: Vec<Switch>,
    pub items: Vec<ThingId>,
    pub fragments: Vec<ThingId>,
    pub coins: Vec<Coins>,
    pub exits: Vec<Exit>,
    pub passages: Vec<Passage>,
    pub abilities: Vec<(ThingId, Ability)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub thing: ThingId,
    pub leads_to: Option<LevelId>,
}

/// One that leads to another room.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub thing: ThingId,
    pub twin: Address,
    /// Where he comes out of it.
    pub feet: Option<Vec2>,
}

#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub thing: ThingId,
    pub area: Area,
    pub speed: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    pub thing: ThingId,
    pub area: Area,
    pub opening: Opening,
}

#[derive(Clone, Copy, Debug)]
pub struct Spring {
    pub area: Area,
    pub speed: Fx,
    pub on_purpose: bool,
}

#[derive(Clone, Debug)]
pub struct Switch {
    pub thing: ThingId,
    pub works: Vec<ThingId>,
    pub afar: Vec<Address>,
    pub once: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Coins {
    pub thing: ThingId,
    pub area: Area,
    pub most: u32,
    pub by_shot: bool,
}

pub fn take(stage: &Stage, budget: &mut Budget) -> Result<(Layout, Things), NoChart> {
    let mut layout = Layout::default();
    let mut things = Things::default();
    let mut count = 0;
    for (thing, influences) in stage.things().iter().map(|thing| (thing.id, thing.influences(stage))) {
        budget.spend_cells(1 + influences.len() as u64)?;
        count += influences.len();
        if count > MOST_INFLUENCES {
            return Err(NoChart::TooIntricate);
        }
        for influence in influences {
            match influence {
                Influence::Floor(area) => layout.floors.push(area),
                Influence::Mover { area, speed } => layout.movers.push(Mover { thing, area, speed }),
                Influence::Barrier { area, opening } => layout.barriers.push(Barrier { thing, area, opening }),
                Influence::Spring { area, speed, on_purpose } => {
                    layout.springs.push(Spring { area, speed, on_purpose })
                }
                Influence::Danger(area) => layout.dangers.push(area),
                Influence::Foe(area) => layout.flying_foes.push((thing, area)),
                Influence::GroundFoe(gait) => layout.ground_foes.push((thing, gait)),
                Influence::Teleporter(to) => things.teleporters.push((thing, to)),
                Influence::Checkpoint(to) => things.checkpoints.push((thing, to)),
                Influence::Key(colour) => things.keys.push((thing, colour)),
                Influence::Switch { works, afar, once } => things.switches.push(Switch { thing, works, afar, once }),
                Influence::Item => things.items.push(thing),
                Influence::Fragment => things.fragments.push(thing),
                Influence::Coins { area, most, by_shot } => things.coins.push(Coins { thing, area, most, by_shot }),
                Influence::Exit(leads_to) => things.exits.push(Exit { thing, leads_to }),
                Influence::Passage { twin, feet } => things.passages.push(Passage { thing, twin, feet }),
                Influence::Ability(ability) => things.abilities.push((thing, ability)),
            }
        }
    }
    Ok((layout, things))
}

impl Things {
    /// Everywhere that he can be put down, other than the start.
    pub fn arrivals(&self) -> impl Iterator<Item = Vec2> {
        let Self {
            teleporters,
            checkpoints,
            passages,
            keys: _,
            switches: _,
            items: _,
            fragments: _,
            coins: _,
            exits: _,
            abilities: _,
        } = self;
        teleporters
            .iter()
            .chain(checkpoints)
            .map(|(_, to)| *to)
            .chain(passages.iter().filter_map(|passage| passage.feet))
    }

    /// Those whose touch may take him out of where he is, alive.
    pub fn ways_out(&self) -> impl Iterator<Item = ThingId> {
        let Self {
            teleporters,
            exits,
            passages,
            checkpoints: _,
            keys: _,
            switches: _,
            items: _,
            fragments: _,
            coins: _,
            abilities: _,
        } = self;
        teleporters
            .iter()
            .map(|(thing, _)| *thing)
            .chain(exits.iter().map(|exit| exit.thing))
            .chain(passages.iter().map(|passage| passage.thing))
    }
}
