//! A solid rectangle.

use super::{Element, Influence, Opening, Solid, Stage, State, Thing, Uses};

#[derive(Debug)]
pub struct Block;

impl Element for Block {
    fn uses(&self) -> Uses {
        Uses::SOLID
    }

    fn influences(&self, thing: &Thing, _: &Stage) -> Vec<Influence> {
        vec![Influence::Floor(thing.home), Influence::Barrier { area: thing.home, opening: Opening::Never }]
    }

    fn solid(&self, thing: &Thing, _: &State) -> Option<Solid> {
        Some(thing.standing_still(false))
    }
}
