//! Random worlds: a random level cut into rooms, so that edges run through all that interacts in it.

use crate::level;
use crate::plan::{self, Piece, Plan, PointF, Thing};
use crate::settings::{self, Setting, settings};
use foothold_shared::kinds::{ability, passage};
use foothold_shared::rules::{fields_of, platformer as rules};
use foothold_shared::{Address, Cell, CellRect, Entity, Kind, Level, LevelId, Link, Pack, Props};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::Index;
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct WorldPlan {
    pub whole: Plan,
    /// Where it is cut, in cells from the start.
    columns: Vec<i32>,
    rows: Vec<i32>,
    /// A room that is left out, unless the start is in it.
    hole: Option<Index>,
    /// Rules that some rooms have of their own.
    own_rules: Vec<(Index, Vec<Setting>, Vec<Setting>)>,
    /// Otherwise each room has the level's rules for itself, and enemies count room by room.
    has_pack_rules: bool,
    needs_up: bool,
}

fn pick_up() -> impl Strategy<Value = Piece> {
    (plan::spot(), settings(2)).prop_map(|(spot, settings)| {
        Piece::Thing(spot, Thing { kind: Kind::Ability, shift: None, size: None, path: Vec::new(), settings })
    })
}

pub fn plan() -> impl Strategy<Value = WorldPlan> {
    let twins = (plan::spot(), plan::spot()).prop_map(|(one, other)| Piece::Twins(one, other));
    let cuts = (vec(-9..=10, 0..4), vec(-7..=5, 0..3));
    let own_rules = vec((any::<Index>(), settings(3), settings(3)), 0..2);
    // Soft-locks are looked for only in a world that can be won, so the goal is often made easy.
    let portal = weighted(0.5, (-14..=14).prop_map(PointF::Along));
    let more = (vec(prop_oneof![3 => pick_up(), 1 => twins], 0..3), portal);
    (
        prop_oneof![2 => plan::plan(), 1 => plan::course()],
        more,
        cuts,
        weighted(0.2, any::<Index>()),
        own_rules,
        any::<[bool; 2]>(),
    )
        .prop_map(|(mut whole, (pieces, portal), (columns, rows), hole, own_rules, [has_pack_rules, needs_up])| {
            whole.pieces.extend(pieces);
            if portal.is_some() {
                whole.goal = plan::Goal { portal, foes: false, fragments: false, coins: None, time_limit: None };
            }
            WorldPlan { whole, columns, rows, hole, own_rules, has_pack_rules, needs_up }
        })
}

/// The stretches between `cuts`, which count from `start`.
fn spans(cuts: &[i32], start: i32, end: i32) -> Vec<(i32, i32)> {
    let lines: BTreeSet<_> = cuts.iter().map(|cut| (start + cut).clamp(0, end)).chain([0, end]).collect();
    lines.iter().copied().zip(lines.iter().copied().skip(1)).collect()
}

pub fn build(plan: &WorldPlan) -> Pack {
    let (mut pack, whole) = level::build(&plan.whole);
    let start = whole.entities.of_kind(Kind::Start).next().unwrap().at.standing_cell();
    let mut areas = Vec::new();
    for (top, bottom) in spans(&plan.rows, start.row, whole.cells().bottom) {
        let columns = spans(&plan.columns, start.column, whole.cells().right);
        areas.extend(columns.into_iter().map(|(left, right)| CellRect { left, top, right, bottom }));
    }
    areas.sort_by_key(|area| !area.contains(start));
    if let Some(hole) = plan.hole.map(|hole| hole.index(areas.len())).filter(|hole| *hole > 0) {
        areas.remove(hole);
    }
    let id_of = |number: usize| LevelId(number as u32 + 1);
    let home_of = |entity: &Entity| {
        let Cell { column, row } = entity.at.standing_cell();
        let cell = Cell::new(column.clamp(0, whole.cells().right - 1), row.clamp(0, whole.cells().bottom - 1));
        areas.iter().position(|area| area.contains(cell)).map(id_of)
    };

    if plan.has_pack_rules {
        pack.rules = whole.rules.clone();
    }
    for (number, area) in areas.iter().enumerate() {
        let mut room = Level::new(format!("Room {number}"), area.columns(), area.rows());
        room.id = id_of(number);
        room.place = Some(area.corner());
        room.rules = if plan.has_pack_rules { Props::default() } else { whole.rules.clone() };
        for (_, movement, others) in plan.own_rules.iter().filter(|(which, ..)| which.index(areas.len()) == number) {
            settings::apply(movement, fields_of(&[&rules::MOVEMENT]), &mut room.rules);
            settings::apply(others, fields_of(rules::GROUPS), &mut room.rules);
        }
        for cell in room.cells().iter() {
            room.terrain.fill(cell.rect().cells(), whole.terrain.get(cell.offset(area.left, area.top)));
        }
        for entity in whole.entities.iter().filter(|entity| home_of(entity) == Some(room.id)) {
            let mut entity = Entity { at: entity.at - area.corner().corner(), ..entity.clone() };
            entity.change_links(|link| {
                let level = home_of(whole.entities.get(link.entity)?)?;
                Some(Link::to(Address { level, entity: link.entity }, room.id))
            });
            room.entities.insert(as_passage(entity, plan.needs_up));
        }
        pack.add_level(room).unwrap();
    }
    let pick_ups: Vec<_> =
        whole.entities.of_kind(Kind::Ability).map(|entity| pack.place(entity).get(&ability::GIVES)).collect();
    for ability in pick_ups {
        pack.withhold(ability);
    }
    pack
}

/// A teleporter whose twin is now in another room becomes a passage.
fn as_passage(entity: Entity, needs_up: bool) -> Entity {
    let twin = entity.all_links().find(|link| link.level.is_some()).filter(|_| entity.kind == Kind::Teleporter);
    let Some(twin) = twin else { return entity };
    let passage = Entity { id: entity.id, ..Entity::new(Kind::Passage, entity.at) };
    passage.with(&passage::TWIN, [twin].into()).with(&passage::NEEDS_UP, needs_up)
}
