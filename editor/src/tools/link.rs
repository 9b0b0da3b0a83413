//! Linking one entity to another, for any kinds that declare a link, and a portal to a level. A drag reaches into the rooms
//! round this one. A click begins a link that a click in any other level ends.

use super::{Declaration, Gesture, Pointer, Sketch, Workbench, WorksWith};
use crate::document::Selection;
use foothold_shared::{Address, Entity, Kind, LevelId, Point};

pub const TOOL: Declaration = Declaration {
    label: "Link",
    help: "Links switches to doors and movers, teleporters and passages to their twins, and portals to levels.",
    hint: "Drag from one thing to another; again to unlink. For another level, click one, go there, and click the other",
    icon: "link",
    keys: "K",
    tiled_keys: None,
    works_with: WorksWith::WhatIsPointedAt,
    has_size: false,
    press,
};

#[derive(Clone, Copy)]
enum Target {
    Entity(Address),
    Level(LevelId),
}

struct Linking {
    source: Address,
    kind: Kind,
    from: Point,
    to: Point,
    target: Option<Target>,
    /// The pointer has left the source.
    has_moved: bool,
}

impl Workbench {
    /// Whether a click at `at` would end the link that is begun.
    pub fn can_end_link_at(&self, at: Point) -> bool {
        self.pending_link.is_some_and(|source| target_at(self, source, at).is_some())
    }
}

fn press(bench: &mut Workbench, pointer: Pointer) -> Option<Box<dyn Gesture>> {
    if let Some(source) = bench.pending_link.take()
        && let Some((target, _)) = target_at(bench, source, pointer.at)
    {
        link(bench, source, target);
        return None;
    }
    let source = bench.entity_at(pointer.at)?.clone();
    Some(from(bench, source))
}

pub(super) fn from(bench: &Workbench, source: Entity) -> Box<dyn Gesture> {
    let from = bench.document.pack().place(&source).bounds().centre();
    let level = bench.document.level().map(|level| level.id).unwrap_or_default();
    let (source, kind) = (Address { level, entity: source.id }, source.kind);
    Box::new(Linking { source, kind, from, to: from, target: None, has_moved: false })
}

/// What `source` could be linked to at `at`, in this level or one round it, and the middle of that.
fn target_at(bench: &Workbench, source: Address, at: Point) -> Option<(Target, Point)> {
    let document = &bench.document;
    let (level, corner) = match document.neighbour_at(at) {
        Some((slot, corner)) => (slot.level()?, corner),
        None => (document.level()?, Point::default()),
    };
    if document.entity(source)?.kind == Kind::Portal {
        return (level.id != source.level).then_some((Target::Level(level.id), at));
    }
    let entity = bench.entity_in(level, at - corner)?;
    let target = Address { level: level.id, entity: entity.id };
    document
        .can_link(source, target)
        .then(|| (Target::Entity(target), document.pack().place(entity).bounds().centre() + corner))
}

fn link(bench: &mut Workbench, source: Address, target: Target) {
    match target {
        Target::Entity(target) => bench.document.toggle_link(source, target),
        Target::Level(level) => bench.document.lead_portal(source, level),
    }
}

fn partners_of(kind: Kind) -> impl Iterator<Item = Kind> {
    Kind::ALL.iter().copied().filter(move |other| kind.link_field(*other).or(other.link_field(kind)).is_some())
}

/// What a link from `kind` can end on; empty if there is nothing.
pub(super) fn ends_for(kind: Kind) -> String {
    let names: Vec<_> = partners_of(kind).map(|kind| kind.label().to_lowercase()).collect();
    if kind == Kind::Portal { "spot in the level that it should lead to".into() } else { names.join(" or ") }
}

impl Gesture for Linking {
    fn drag(&mut self, bench: &mut Workbench, pointer: Pointer) {
        let found = target_at(bench, self.source, pointer.at);
        self.target = found.map(|(target, _)| target);
        self.to = found.map_or(pointer.at, |(_, middle)| middle);
        self.has_moved |= bench.entity_at(pointer.at).is_none_or(|entity| entity.id != self.source.entity);
    }

    fn finish(&mut self, bench: &mut Workbench) {
        let travels =
            self.kind == Kind::Portal || self.kind.links_travel() || partners_of(self.kind).any(Kind::links_travel);
        match self.target {
            Some(target) => link(bench, self.source, target),
            None => {
                bench.pending_link =
                    (travels && !self.has_moved && bench.tool == super::Tool::Link).then_some(self.source)
            }
        }
        bench.document.selection = Selection::of_entities([self.source.entity]);
    }

    fn hint(&self) -> String {
        match ends_for(self.kind) {
            names if names.is_empty() => format!("A {} cannot be linked", self.kind.label().to_lowercase()),
            names => format!("Let go on a {names}"),
        }
    }

    fn sketch(&self) -> Option<Sketch> {
        Some(Sketch::Arrow { from: self.from, to: self.to, is_valid: self.target.is_some() })
    }
}
