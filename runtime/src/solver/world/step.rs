//! One room of a path through a world, and what he is to do there.

use super::room_model::RoomModel;
use super::tour::{Place, Way};
use crate::game::Brief;
use crate::sim::platformer::{self, Carried, State, ThingId};
use crate::solver::search::{Objective, Purpose};
use foothold_shared::{Address, Cell, CellRect};
use std::sync::Arc;

/// What to do in one room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aim {
    Leave(Way),
    Get(Purpose, ThingId),
    /// Any coin or enemy that the goal asks for.
    Work,
    Stand(CellRect),
    /// Anything that hurts.
    Harm,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub room: Arc<RoomModel>,
    /// Where he comes in.
    pub place: Place,
    pub aim: Aim,
}

impl Step {
    pub fn objective(&self, state: &State, brief: &Brief<Carried>) -> Objective {
        let RoomModel { stage, chart, gates, .. } = &*self.room;
        let at = |purpose, cells: Vec<Cell>| Objective { cells, ..Objective::of(purpose, Vec::new()) };
        match self.aim {
            Aim::Leave(Way::Gate(gate)) => at(Purpose::Way, gates[gate].cells.iter().collect()),
            Aim::Leave(Way::Passage(thing)) => Objective::of(Purpose::Way, vec![thing]),
            Aim::Get(purpose, thing) => Objective::of(purpose, vec![thing]),
            Aim::Stand(cells) => at(Purpose::Spot, cells.iter().collect()),
            Aim::Harm => at(Purpose::Harm, chart.harmful_cells(stage).collect()),
            Aim::Work => {
                let mut objective = Objective::new(Purpose::Goal, stage, chart, state, &brief.exits);
                let coins = chart.things.coins.iter().filter(|coins| coins.most > 0).map(|coins| coins.thing);
                objective.things.extend(coins.filter(|coin| !stage.thing(*coin).is_used_up(state)));
                objective.things.sort_unstable();
                objective.things.dedup();
                objective
            }
        }
    }

    /// What it is for, to follow "no way", and where that is.
    pub fn describe(&self) -> (String, Option<Cell>) {
        let room = &self.room;
        let name = room.name();
        match self.aim {
            Aim::Leave(Way::Gate(gate)) => {
                let edge = format!("{:?}", room.gates[gate].edge).to_lowercase();
                (format!("out of {name} by its {edge} edge"), room.gates[gate].cells.iter().last())
            }
            Aim::Leave(Way::Passage(thing)) | Aim::Get(_, thing) => {
                let kind = room.stage.thing(thing).kind.label().to_lowercase();
                (format!("to the {kind} in {name}"), Some(room.cell_of(thing)))
            }
            Aim::Work | Aim::Stand(_) | Aim::Harm => (format!("to the goal in {name}"), None),
        }
    }

    /// Whether `state` is leaving by the way that this step is for.
    pub fn is_left_by(&self, state: &State) -> bool {
        let room = &self.room;
        let Some(leaving) = state.travels.leaving else { return false };
        match (self.aim, leaving.way) {
            (Aim::Leave(Way::Gate(gate)), platformer::Way::Edge(edge, _)) => {
                let gate = room.gates[gate];
                (gate.edge, gate.leads_to) == (edge, leaving.room)
                    && gate.cells.grown(1, 1).contains(state.hero.feet.standing_cell())
            }
            (Aim::Leave(Way::Passage(thing)), platformer::Way::Passage(entity)) => {
                let twin = Address { level: leaving.room, entity };
                room.chart.things.passages.iter().any(|passage| passage.thing == thing && passage.twin == twin)
            }
            _ => false,
        }
    }
}
