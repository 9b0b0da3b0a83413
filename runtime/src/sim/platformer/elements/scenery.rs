//! Kinds that play never sees.

use super::{Element, Influence, Stage, Thing, Uses};
use crate::sim::Area;

#[derive(Debug)]
pub struct Scenery;

impl Element for Scenery {
    fn uses(&self) -> Uses {
        Uses::NOTHING
    }

    fn influences(&self, _: &Thing, _: &Stage) -> Vec<Influence> {
        Vec::new()
    }
}

/// Holds all that it may cover, so that the painter finds it.
#[derive(Debug)]
pub struct Picture(pub Area);

impl Element for Picture {
    fn uses(&self) -> Uses {
        Uses::NOTHING
    }

    fn influences(&self, _: &Thing, _: &Stage) -> Vec<Influence> {
        Vec::new()
    }

    fn zone(&self, _: Area) -> Area {
        self.0
    }
}
