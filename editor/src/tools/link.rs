//! Dragging from one entity to another to link them, for any kinds that declare a link.

use super::{Declaration, Gesture, Pointer, Sketch, Workbench, WorksWith};
use crate::document::Selection;
use foothold_shared::{Entity, EntityId, Field, Kind, Level, Point, Props, Shape, Value};

pub const TOOL: Declaration = Declaration {
    label: "Link",
    help: "Links switches to doors and movers, and teleporters to each other.",
    hint: "Drag from a switch or teleporter to what it should work; again to unlink",
    icon: "link",
    keys: "K",
    tiled_keys: None,
    works_with: WorksWith::WhatIsPointedAt,
    has_size: false,
    press,
};

struct Linking {
    source: Entity,
    from: Point,
    to: Point,
    target: Option<EntityId>,
}

fn press(bench: &mut Workbench, pointer: Pointer) -> Option<Box<dyn Gesture>> {
    let source = bench.entity_at(pointer.at)?.clone();
    Some(from(bench, source))
}

pub(super) fn from(bench: &Workbench, source: Entity) -> Box<dyn Gesture> {
    let from = bench.document.pack().place(&source).bounds().centre();
    Box::new(Linking { source, from, to: from, target: None })
}

fn set_links(level: &mut Level, id: EntityId, field: &'static Field, links: impl IntoIterator<Item = EntityId>) {
    if let Some(entity) = level.entities.get_mut(id) {
        entity.props.set_over(Props::NONE, field, Value::Links(links.into_iter().collect()));
    }
}

/// Links the two, whichever of them holds the link, or unlinks them if they are linked.
fn toggle(level: &mut Level, one: &Entity, other: &Entity) {
    let (source, target) = if one.kind.link_field(other.kind).is_some() { (one, other) } else { (other, one) };
    let Some(field) = source.kind.link_field(target.kind) else { return };
    let was_linked = source.links().any(|id| id == target.id);
    if matches!(field.shape, Shape::Links { mutual: true, .. }) {
        for id in source.links().chain(target.links()).chain([source.id, target.id]) {
            set_links(level, id, field, []);
        }
        for (from, to) in [(source.id, target.id), (target.id, source.id)].into_iter().filter(|_| !was_linked) {
            set_links(level, from, field, [to]);
        }
    } else {
        set_links(
            level,
            source.id,
            field,
            source.links().filter(|id| *id != target.id).chain((!was_linked).then_some(target.id)),
        );
    }
}

impl Gesture for Linking {
    fn drag(&mut self, bench: &mut Workbench, pointer: Pointer) {
        let fits = |other: &&Entity| {
            other.id != self.source.id
                && self.source.kind.link_field(other.kind).or(other.kind.link_field(self.source.kind)).is_some()
        };
        let target = bench.entity_at(pointer.at).filter(fits);
        self.target = target.map(|target| target.id);
        self.to = target.map_or(pointer.at, |target| bench.document.pack().place(target).bounds().centre());
    }

    fn finish(&mut self, bench: &mut Workbench) {
        if let Some(target) = self.target.and_then(|id| bench.document.level()?.entities.get(id).cloned()) {
            bench.document.edit_level(|level, _| toggle(level, &self.source, &target));
        }
        bench.document.selection = Selection::of_entities([self.source.id]);
    }

    fn hint(&self) -> String {
        let kinds = Kind::ALL
            .iter()
            .filter(|kind| self.source.kind.link_field(**kind).or(kind.link_field(self.source.kind)).is_some());
        match kinds.map(|kind| kind.label().to_lowercase()).collect::<Vec<_>>().join(" or ") {
            names if names.is_empty() => format!("A {} cannot be linked", self.source.kind.label().to_lowercase()),
            names => format!("Let go on a {names}"),
        }
    }

    fn sketch(&self) -> Option<Sketch> {
        Some(Sketch::Arrow { from: self.from, to: self.to, is_valid: self.target.is_some() })
    }
}
