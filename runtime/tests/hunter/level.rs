//! Makes the level that a plan describes.

use crate::plan::{Piece, Plan, PointF, Side, Thing};
use crate::settings;
use foothold_shared::field::FieldValue;
use foothold_shared::kinds::{block, key, route, switch, teleporter};
use foothold_shared::rules::{fields_of, platformer as rules};
use foothold_shared::{
    Cell, CellRect, Entity, EntityId, Genre, Kind, Level, Milli, Pack, Point, Props, Rect, Shape, Size, TILE, Terrain,
    Typed, Value, Variant,
};
use std::sync::Arc;

struct Builder {
    pack: Pack,
    level: Level,
    start: Cell,
}

pub fn build(plan: &Plan) -> (Pack, Arc<Level>) {
    let start = Cell::new(plan.columns * plan.start.0 / 100, (plan.rows - 1) * plan.start.1 / 100);
    let mut level = Level::new("Hunted", plan.columns, plan.rows);
    level.trim = plan.trim.map_or_else(Point::default, |(x, y)| Point::new(x, y));
    level.rules = rules_of(plan);
    let mut builder = Builder { pack: Pack::new("Hunted", Genre::Platformer), level, start };
    builder.fill(start.offset(-plan.floor.0, 1), start.offset(plan.floor.1, 1), Terrain::Solid);
    for piece in &plan.pieces {
        builder.add(piece);
    }
    let body = rules::least_body(builder.pack.rules_of(&builder.level));
    let room = Rect::standing(start.feet(), body).cells();
    builder.level.terrain.fill(room, &Terrain::Empty.ground());
    builder.put_plain(Kind::Start, start);
    if let Some(spot) = plan.goal.portal {
        builder.put_plain(Kind::Portal, builder.cell(spot));
    }
    (builder.pack, Arc::new(builder.level))
}

fn rules_of(plan: &Plan) -> Props {
    let mut props = Props::default();
    settings::apply(&plan.rules, fields_of(rules::GROUPS), &mut props);
    settings::apply(&plan.movement, fields_of(&[&rules::MOVEMENT, &rules::BODY]), &mut props);
    for (field, is_turned) in rules::ABILITIES.fields.iter().zip(plan.abilities.iter().cycle()) {
        if let (Shape::Flag { default }, true) = (&field.shape, is_turned) {
            props.insert(field, Value::Flag(!default));
        }
    }
    let goal = &plan.goal;
    props.set(&rules::REACH_PORTAL, goal.portal.is_some());
    props.set(&rules::DEFEAT_ENEMIES, goal.foes);
    props.set(&rules::TAKE_FRAGMENTS, goal.fragments);
    props.set(&rules::TAKE_COINS, goal.coins.unwrap_or(0));
    props.set(&rules::TIME_LIMIT, Milli(goal.time_limit.unwrap_or(0) * 100));
    props
}

impl Builder {
    fn cell(&self, spot: PointF) -> Cell {
        let CellRect { right: columns, bottom: rows, .. } = self.level.cells();
        match spot {
            PointF::Along(across) => self.start.offset(across, 0),
            PointF::Near(across, down) => self.start.offset(across, down),
            PointF::Anywhere(across, down) => Cell::new(columns * across / 100, rows * down / 100),
            PointF::Edge(Side::Left, along, beyond) => Cell::new(-beyond, rows * along / 100),
            PointF::Edge(Side::Right, along, beyond) => Cell::new(columns - 1 + beyond, rows * along / 100),
            PointF::Edge(Side::Top, along, beyond) => Cell::new(columns * along / 100, -beyond),
            PointF::Edge(Side::Bottom, along, beyond) => Cell::new(columns * along / 100, rows - 1 + beyond),
        }
    }

    fn fill(&mut self, one: Cell, other: Cell, terrain: Terrain) {
        self.level.terrain.fill(CellRect::spanning(one, other), &terrain.ground());
    }

    /// Ids rise in the order of placing, which is also the order in which things act.
    fn insert(&mut self, entity: Entity) -> EntityId {
        let id = EntityId(self.level.entities.len() as u32 + 1);
        self.level.entities.insert(Entity { id, ..entity });
        id
    }

    fn put_plain(&mut self, kind: Kind, cell: Cell) -> EntityId {
        self.insert(Entity::new(kind, cell.feet()))
    }

    fn entity(&mut self, thing: &Thing, feet: Point) -> Entity {
        let mut entity = Entity::new(thing.kind, feet + thing.shift.unwrap_or_default());
        settings::apply(&thing.settings, thing.kind.fields(), &mut entity.props);
        if thing.kind.fields().any(|field| matches!(field.shape, Shape::Path { .. })) {
            entity.props.set(&route::PATH, thing.path.as_slice().into());
        }
        entity.variant = thing.size.map(|size| self.variant(thing.kind, size));
        entity
    }

    fn variant(&mut self, kind: Kind, size: Size) -> Arc<str> {
        let name: Arc<str> = format!("Variant {}", self.pack.variants.len()).into();
        let variant =
            Variant { name: name.clone(), kind, sprite: String::new(), size: Some(size), props: Props::default() };
        Arc::make_mut(&mut self.pack.variants).push(variant);
        name
    }

    fn put(&mut self, thing: &Thing, cell: Cell) -> EntityId {
        let entity = self.entity(thing, cell.feet());
        self.insert(entity)
    }

    fn set<T: FieldValue>(&mut self, id: EntityId, field: &'static Typed<T>, value: T) {
        self.level.entities.get_mut(id).unwrap().props.set(field, value);
    }

    /// A wall from the top of the level to its bottom, with `door` at the height of the start.
    fn gate(&mut self, along: i32, door: &Thing) -> EntityId {
        let cell = self.start.offset(along, 0);
        self.fill(Cell::new(cell.column, 0), Cell::new(cell.column, self.level.cells().bottom), Terrain::Solid);
        self.fill(cell.offset(0, -2), cell, Terrain::Empty);
        self.put(door, cell)
    }

    /// Walls round `inside`, and `content` along its floor.
    fn enclose(&mut self, inside: CellRect, content: &[Thing]) {
        self.level.terrain.fill(inside.grown(1, 1), &Terrain::Solid.ground());
        self.level.terrain.fill(inside, &Terrain::Empty.ground());
        for (column, thing) in (inside.left..inside.right).rev().cycle().zip(content) {
            self.put(thing, Cell::new(column, inside.bottom - 1));
        }
    }

    fn add(&mut self, piece: &Piece) {
        match *piece {
            Piece::Thing(spot, ref thing) => {
                self.put(thing, self.cell(spot));
            }
            Piece::Terrain { spot, terrain, columns, rows } => {
                let corner = self.cell(spot);
                self.fill(corner, corner.offset(columns - 1, 1 - rows), terrain);
            }
            Piece::Ramp { spot, direction, length, wall } => {
                let foot = self.cell(spot);
                let slope = if direction > 0 { Terrain::SlopeRight } else { Terrain::SlopeLeft };
                for step in 0..length {
                    let cell = foot.offset(step * direction, -step);
                    self.fill(cell, Cell::new(cell.column, foot.row + 1), Terrain::Solid);
                    self.fill(cell, cell, slope);
                }
                let back = foot.offset(length * direction, 1);
                self.fill(back, back.offset(direction, -length - wall), Terrain::Solid);
            }
            Piece::Stairs { spot, ref launcher, count, step } => {
                let cell = self.cell(spot);
                self.put(launcher, cell);
                let tread = self.variant(Kind::Block, Size::new(4, 2));
                let mut feet = cell.feet() + Point::new(TILE * step.x.signum(), -TILE);
                for _ in 0..count {
                    feet = feet + step;
                    let block = Entity { variant: Some(tread.clone()), ..Entity::new(Kind::Block, feet) };
                    let block = block.with(&block::WIDTH, 4);
                    self.insert(block.with(&block::HEIGHT, 2));
                }
            }
            Piece::Room { spot, columns, rows, gap, ref content } => {
                let corner = self.cell(spot);
                let inside = CellRect::spanning(corner, corner.offset(1 - columns, 1 - rows));
                self.enclose(inside, content);
                if let Some((side, terrain)) = gap {
                    let wall = match side {
                        Side::Left => CellRect { left: inside.left - 1, right: inside.left, ..inside },
                        Side::Right => CellRect { left: inside.right, right: inside.right + 1, ..inside },
                        Side::Top => CellRect { top: inside.top - 1, bottom: inside.top, ..inside },
                        Side::Bottom => CellRect { top: inside.bottom, bottom: inside.bottom + 1, ..inside },
                    };
                    self.level.terrain.fill(wall, &terrain.ground());
                }
            }
            Piece::Den { side, along, ref foe, beyond } => {
                let cell = self.cell(PointF::Edge(side, along, -1));
                self.enclose(cell.rect().cells().grown(1, 1), &[]);
                let way_out = match side {
                    Side::Left => Point::new(-beyond, 0),
                    Side::Right => Point::new(beyond, 0),
                    Side::Top => Point::new(0, -beyond),
                    Side::Bottom => Point::new(0, beyond),
                };
                self.put(&Thing { path: vec![way_out], ..foe.clone() }, cell);
            }
            Piece::Pit { along, columns, rows, ref content } => {
                let rim = self.start.offset(along, 1);
                let depth = rows.min(self.level.cells().bottom - rim.row - 2).max(1);
                self.enclose(CellRect::spanning(rim.offset(0, 1), rim.offset(columns - 1, depth)), content);
                self.fill(rim, rim.offset(columns - 1, 0), Terrain::Empty);
            }
            Piece::Lock { along, ref door, key, colours } => {
                let locked =
                    [(self.gate(along, door), colours.0), (self.put_plain(Kind::Key, self.cell(key)), colours.1)];
                for (id, colour) in locked {
                    self.level.entities.get_mut(id).unwrap().props.insert(&key::COLOUR.field, Value::Choice(colour));
                }
            }
            Piece::Wired { spot, ref switch, ref door, ref mover } => {
                let door = door.as_ref().map(|(along, door)| self.gate(*along, door));
                let mover = mover.as_ref().map(|(spot, mover)| self.put(mover, self.cell(*spot)));
                let id = self.put(switch, self.cell(spot));
                self.set(id, &switch::WORKS, door.into_iter().chain(mover).map(Into::into).collect());
            }
            Piece::Twins(one, other) => {
                let [one, other] = [one, other].map(|spot| self.put_plain(Kind::Teleporter, self.cell(spot)));
                self.set(one, &teleporter::TWIN, [other.into()].into());
                self.set(other, &teleporter::TWIN, [one.into()].into());
            }
            Piece::Rider { spot, ref platform, ref rider } => {
                let platform = self.entity(platform, self.cell(spot).feet());
                let top = Point::new(platform.at.x, self.pack.place(&platform).bounds().top());
                let rider = self.entity(rider, top);
                self.insert(platform);
                self.insert(rider);
            }
            Piece::Crowd { spot, ref thing, count } => {
                let entity = self.entity(thing, self.cell(spot).feet());
                for _ in 0..count {
                    self.insert(entity.clone());
                }
            }
        }
    }
}
