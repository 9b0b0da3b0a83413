//! Makes what is pointed at the paint. Alt does this with any tool.

use super::{Declaration, Gesture, Paint, Pointer, Workbench, WorksWith};
use foothold_shared::Ground;

pub const TOOL: Declaration = Declaration {
    label: "Picker",
    help: "Takes up what is under the pointer, with its fields.",
    hint: "Click anything to paint with it, fields and all",
    icon: "picker",
    keys: "I",
    tiled_keys: None,
    works_with: WorksWith::WhatIsPointedAt,
    has_size: false,
    press: pick,
};

/// Takes up whatever is under the pointer, topmost first.
pub(super) fn pick(bench: &mut Workbench, pointer: Pointer) -> Option<Box<dyn Gesture>> {
    let level = bench.document.level()?.clone();
    let cell = pointer.cell();
    let entity = bench.entity_at(pointer.at).cloned().map(|mut entity| {
        entity.relink(|_| None);
        Paint::Entity(entity)
    });
    let ground = Some(*level.terrain.get(cell)).filter(|ground| *ground != Ground::EMPTY).map(Paint::Ground);
    let art = level
        .layers
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, layer)| !layer.hidden)
        .find_map(|(index, layer)| Some((index, layer.front, layer.cells.get(cell).clone()?)));
    let paint = match (entity, art) {
        (None, Some((index, front, stack))) if front || ground.is_none() => {
            bench.layer = index;
            Paint::Art(stack)
        }
        (entity, _) => entity.or(ground)?,
    };
    bench.choose(paint);
    None
}
