//! Kinds that play never sees.

use super::{Element, Role, Stage, Thing, Uses};

#[derive(Debug)]
pub struct Scenery;

impl Element for Scenery {
    fn uses(&self) -> Uses {
        Uses::NOTHING
    }

    fn roles(&self, _: &Thing, _: &Stage) -> Vec<Role> {
        Vec::new()
    }
}
