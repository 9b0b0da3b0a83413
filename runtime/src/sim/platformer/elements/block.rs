//! A solid rectangle.

use super::{Element, Opening, Role, Solid, Stage, State, Thing, Uses};

#[derive(Debug)]
pub struct Block;

impl Element for Block {
    fn uses(&self) -> Uses {
        Uses::SOLID
    }

    fn roles(&self, thing: &Thing, _: &Stage) -> Vec<Role> {
        vec![Role::Floor(thing.home), Role::Barrier { area: thing.home, opening: Opening::Never }]
    }

    fn solid(&self, thing: &Thing, _: &State) -> Option<Solid> {
        Some(thing.standing_still(false))
    }
}
