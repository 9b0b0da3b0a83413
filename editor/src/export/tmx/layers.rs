//! Writing a map's layers of tiles and of objects.

use super::tiles::PendingGid;
use super::xml::{self, Xml};
use crate::import::own;
use foothold_runtime::view::{PointF, RectF};
use foothold_shared::kinds::picture;
use foothold_shared::layer::Layer;
use foothold_shared::{Entity, Grid, Kind, Level, Milli, Placed, TILE, Value, files};
use rustc_hash::FxHashMap;
use std::fmt::Display;

/// An entity, with its box in the map's terms and its tile.
pub struct Object<'a>(pub Placed<'a>, pub RectF, pub Option<PendingGid>);

pub enum MapLayer<'a> {
    Terrain(&'a Layer, &'a Grid<PendingGid>),
    Art(&'a Layer, &'a Grid<PendingGid>),
    Objects(String, &'a [Object<'a>]),
}

/// Writes the layers in order, and gives them and their objects ids from 1.
pub struct Writer {
    /// The map's pixels to one of the level's.
    scale: f32,
    /// Each pending tile's number in the map.
    numbers: Vec<u32>,
    rows: i32,
    layers: u32,
    objects: u32,
}

impl Writer {
    pub fn new(level: &Level, side: i32, numbers: Vec<u32>) -> Self {
        Self { scale: side as f32 / TILE as f32, numbers, rows: level.terrain.rows(), layers: 0, objects: 0 }
    }

    pub fn layer(&mut self, xml: &mut Xml, layer: &MapLayer) {
        self.layers += 1;
        match layer {
            MapLayer::Terrain(layer, cells) => self.tiles(xml, layer, cells, (own::TERRAIN, true)),
            MapLayer::Art(layer, cells) => self.tiles(xml, layer, cells, (own::FRONT, layer.front)),
            MapLayer::Objects(name, objects) => self.objects(xml, name, objects),
        }
    }

    fn gid(&self, tile: PendingGid) -> u32 {
        self.numbers[(tile & 0x1fff_ffff) as usize] | tile & !0x1fff_ffff
    }

    fn tiles(&self, xml: &mut Xml, layer: &Layer, cells: &Grid<PendingGid>, (flag, is_on): (&str, bool)) {
        let offset = PointF::from(layer.offset) * self.scale;
        let down = layer.parallax_down.unwrap_or(layer.parallax);
        xml.element(
            "layer",
            &[
                ("id", &self.layers),
                ("name", &layer.name),
                ("width", &cells.columns()),
                ("height", &cells.rows()),
                ("visible", &u8::from(!layer.hidden)),
                ("locked", &u8::from(layer.locked)),
                ("opacity", &(f32::from(layer.opacity) / 100.0)),
                ("tintcolor", &layer.tint),
                ("offsetx", &offset.x),
                ("offsety", &offset.y),
                ("parallaxx", &layer.parallax),
                ("parallaxy", &down),
            ],
            |xml| {
                xml.properties(&[(flag, "bool", &is_on)]);
                xml.element("data", &[("encoding", &"csv")], |xml| xml.raw_text(|text| self.csv(text, cells)));
            },
        );
    }

    /// Each row begins a line.
    fn csv(&self, text: &mut Vec<u8>, cells: &Grid<PendingGid>) {
        let mut spelled = FxHashMap::default();
        for row in 0..self.rows {
            text.push(b'\n');
            for (tile, count) in cells.repeats(row) {
                let word = spelled.entry(tile).or_insert_with(|| format!("{},", self.gid(*tile)));
                for _ in 0..count {
                    text.extend_from_slice(word.as_bytes());
                }
            }
        }
        text.pop_if(|last| *last == b',');
    }

    fn objects(&mut self, xml: &mut Xml, name: &str, objects: &[Object]) {
        let id = self.layers;
        xml.element("objectgroup", &[("id", &id), ("name", &name), ("draworder", &"index")], |xml| {
            for object in objects {
                self.object(xml, object);
            }
        });
    }

    fn object(&mut self, xml: &mut Xml, Object(placed, area, tile): &Object) {
        self.objects += 1;
        let entity = placed.entity;
        let size = area.size * self.scale;
        let scale = f64::from(self.scale);
        let turn = if entity.kind == Kind::Picture { placed.get(&picture::ROTATION) } else { Milli(0) };
        // A tile object is placed, and turned, by its bottom left corner.
        let to_corner = PointF::new(-area.size.x / 2.0, if tile.is_some() { area.size.y } else { -area.size.y } / 2.0);
        let corner = area.centre() + to_corner.turned(turn.to_f64().to_radians() as f32);
        let x = f64::from(corner.x) * scale;
        let y = f64::from(corner.y) * scale;
        let gid = tile.map(|tile| self.gid(tile));
        let kind = entity.kind.name();
        let always: [xml::Attribute; 6] =
            [("id", &self.objects), ("type", &kind), ("x", &x), ("y", &y), ("width", &size.x), ("height", &size.y)];
        let gid = gid.as_ref().map(|gid| ("gid", gid as &dyn Display));
        let rotation = (turn != Milli(0)).then_some(("rotation", &turn as &dyn Display));
        xml.element_with("object", always.into_iter().chain(gid).chain(rotation), |xml| {
            xml.element("properties", &[], |xml| properties(xml, entity));
            if placed.is_round() && tile.is_none() {
                xml.leaf("ellipse", &[]);
            }
        });
    }
}

fn properties(xml: &mut Xml, entity: &Entity) {
    xml.property(&own::ID, "string", &entity.id);
    if let Some(name) = &entity.variant {
        xml.property(&own::VARIANT, "string", &files::to_ron(name));
    }
    for (field, value) in entity.props.iter() {
        let spelled = || files::spell(field, value);
        match value {
            Value::Text(text) if own::is_plain_text(field) && xml::can_hold(text) => {
                xml.property(&field.key, "string", text)
            }
            Value::Text(_) => xml.property(&format_args!("{}{}", own::PREFIX, field.key), "string", &spelled()),
            Value::Flag(_) => xml.property(&field.key, "bool", &spelled()),
            Value::Number(_) => xml.property(&field.key, "float", &spelled()),
            _ => xml.property(&field.key, "string", &spelled()),
        }
    }
}
