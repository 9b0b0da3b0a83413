//! Making an imported level playable: one start, an exit, a hero of the author's size, and the author's look.

use super::builder::Builder;
use super::coverage;
use crate::import::rounding::rounded;
use foothold_shared::placement::{Side, is_in_wall, nearest_room, outermost_floor};
use foothold_shared::rules::{look, platformer as rules};
use foothold_shared::{
    Colour, Entities, Entity, EntityId, Kind, Level, Milli, Point, Problem, Props, Rect, Settings, TILE, Value,
};
use rustc_hash::FxHashSet;
use std::mem;

/// The background for maps that give no colour.
const SKY: Colour = Colour::hex(0x8f_c7ea);

/// A level that Foothold exported is complete, so nothing is added to it.
pub fn level(mut builder: Builder, is_exported: bool) -> Result<(Level, Vec<Problem>), String> {
    let start =
        choose_start(&mut builder).or_else(|| (!is_exported).then(|| add(&mut builder, Kind::Start, Side::Left))?);
    choose_exit(&mut builder, start.as_ref().map_or(Point::default(), |start| start.at));
    if !is_exported {
        if builder.entities.iter().all(|entity| entity.kind != Kind::Portal) {
            let portal = add(&mut builder, Kind::Portal, Side::Right);
            builder.entities.extend(portal);
        }
        set_look(&mut builder);
    }
    if let Some(start) = start {
        let start = fit_hero(&mut builder, start);
        builder.entities.push(start);
    }
    if builder.stripped > 0 {
        builder.notes.push(Problem::warning(format!(
            "The properties of {} objects that have a role were left out",
            builder.stripped
        )));
    }
    builder.level.entities = numbered(builder.entities)?;
    Ok((builder.level, builder.notes))
}

fn choose_start(builder: &mut Builder) -> Option<Entity> {
    let mut starts = mem::take(&mut builder.starts);
    let (start, ..) = starts.remove((0..starts.len()).min_by_key(|index| starts[*index].1)?);
    if !starts.is_empty() {
        builder.notes.push(
            Problem::warning(format!("A level has one start, so {} more were left without a role", starts.len()))
                .on(&start),
        );
    }
    builder.entities.extend(starts.into_iter().map(|(.., otherwise)| otherwise));
    Some(start)
}

/// Doors are often decoration, so one becomes the exit only if the map has no other: the farthest from the start.
fn choose_exit(builder: &mut Builder, start: Point) {
    let mut doors = mem::take(&mut builder.doors);
    let has_exit = builder.entities.iter().any(|entity| entity.kind == Kind::Portal);
    let farthest = (0..doors.len())
        .max_by_key(|index| (doors[*index].0.at.x - start.x).abs() + (doors[*index].0.at.y - start.y).abs());
    if !has_exit && let Some(index) = farthest {
        builder.entities.push(doors.remove(index).0);
    }
    if !doors.is_empty() {
        builder
            .notes
            .push(Problem::warning(format!("{} other doors or flags were not taken for the exit", doors.len())));
    }
    builder.entities.extend(doors.into_iter().map(|(_, otherwise)| otherwise));
}

fn add(builder: &mut Builder, kind: Kind, side: Side) -> Option<Entity> {
    let entity = Entity::new(kind, outermost_floor(&builder.level, side)?.feet());
    builder.notes.push(Problem::warning(format!("The map has no {}, so one was added", kind.name())).on(&entity));
    Some(entity)
}

/// The author's own figure becomes the hero, and a large one gets movement to match.
fn fit_hero(builder: &mut Builder, mut start: Entity) -> Entity {
    let level = &mut builder.level;
    let placed = builder.artwork.project.pack.place(&start);
    if let Some(variant) = placed.variant {
        let size = placed.size();
        let mut set = |field, value| level.rules.set_over(Props::NONE, field, value);
        set(&rules::HERO.field, Value::Text(variant.sprite.as_str().into()));
        let body = [
            (&rules::BODY_WIDTH, (size.width * 3 / 4).min(size.height * 3 / 4)),
            (&rules::BODY_HEIGHT, size.height * 9 / 10),
            (&rules::CROUCH_HEIGHT, size.height / 2),
        ];
        for (side, pixels) in body {
            set(&side.field, side.field.nearest(Milli::from_whole(pixels)));
        }
        let growth = f64::from(size.height) / f64::from(TILE * 2);
        let is_large = growth > 1.25;
        if is_large {
            for rule in [
                &rules::WALK_SPEED,
                &rules::SPRINT_SPEED,
                &rules::FALL_SPEED,
                &rules::JUMP_HEIGHT,
                &rules::DOUBLE_JUMP_HEIGHT,
            ] {
                let grown = (Settings::of(Props::NONE).get(rule).to_f64() * growth * 10.0).round() / 10.0;
                set(&rule.field, rule.field.nearest(Milli::of(grown)));
            }
        }
        let scaled = if is_large { ", with speeds and jumps to match" } else { "" };
        builder
            .notes
            .push(Problem::warning(format!("The start's picture became the hero, at its own size{scaled}")).on(&start));
    }
    let body = rules::least_body(Settings::of(&level.rules));
    if let Some(room) =
        is_in_wall(level, Rect::standing(start.at, body)).then(|| nearest_room(level, start.at, body)).flatten()
    {
        let moved = room - start.at;
        start.at = room;
        builder.notes.push(
            Problem::warning(format!("The start was moved by {}, {} pixels, out of a wall", moved.x, moved.y))
                .on(&start),
        );
    }
    start
}

/// Where the author's art shows the ground, Foothold's own must not cover it.
fn set_look(builder: &mut Builder) {
    let map = builder.map;
    let has_tiles = builder.level.layers.iter().any(|layer| !layer.hidden && layer.cells.filled().next().is_some());
    let has_art = has_tiles || builder.entities.iter().any(|entity| entity.kind == Kind::Picture);
    if has_art {
        coverage::choose_what_is_drawn(builder);
    }
    if let Some(sky) = map.sky.or(has_art.then_some(SKY)) {
        builder.level.rules.set(&look::BACKGROUND, builder.artwork.sky(sky));
    }
    if let Some(size) = map.pixels.map(|pixels| rounded(builder.to_level(pixels))) {
        builder.level.trim =
            Point::new((map.columns * TILE - size.x).clamp(0, TILE - 1), (map.rows * TILE - size.y).clamp(0, TILE - 1));
    }
    if map.cell.width != map.cell.height {
        builder.notes.push(Problem::warning(format!(
            "Tiles of {} by {} pixels were stretched to square cells",
            map.cell.width, map.cell.height
        )));
    }
}

/// Gives ids to those without one of their own. They rise in drawing order, as pictures are drawn in order of id, and
/// spread over the whole range, as the store of entities needs.
fn numbered(mut entities: Vec<Entity>) -> Result<Entities, String> {
    let mut taken = FxHashSet::default();
    for entity in &mut entities {
        if entity.id.0 != 0 && !taken.insert(entity.id) {
            entity.id = EntityId::default();
        }
    }
    let stride = u32::MAX / (entities.len() as u32 + 1);
    let mut dice = fastrand::Rng::with_seed(entities.len() as u64);
    for (place, entity) in (0..).zip(&mut entities).filter(|(_, entity)| entity.id.0 == 0) {
        let wanted = place * stride + dice.u32(1..stride);
        entity.id =
            (wanted..=u32::MAX).chain(1..wanted).map(EntityId).find(|id| !taken.contains(id)).unwrap_or_default();
    }
    Entities::try_from(entities).map_err(|id| format!("two objects have the id {id}"))
}
