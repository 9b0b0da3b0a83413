//! The canonical text of levels and packs: a row, an entity or a setting to a line, in a fixed order.

use super::{FORMAT, rows, to_ron};
use crate::art::Art;
use crate::layer::Layer;
use crate::{Colour, Entity, Field, Kind, Level, Milli, Pack, Point, Props, Shape, Value, Variant};
use std::collections::BTreeMap;
use std::fmt::{Arguments, Display, Write};

/// The first that has places, and links between levels.
const FORMAT_OF_WORLDS: u32 = 2;

pub fn write_level(level: &Level) -> String {
    document(|out| out.level(level, None))
}

/// A level with its pack's genre, rules and art manifest in it, so that it opens and plays alone.
pub fn write_lone_level(pack: &Pack, level: &Level) -> String {
    document(|out| out.level(level, Some(pack)))
}

pub fn write_pack(pack: &Pack) -> String {
    document(|out| {
        out.pack(pack);
        out.block("levels: [", "],", |out| {
            for slot in &pack.levels {
                out.field("", to_ron(&slot.stem));
            }
        });
    })
}

fn document(body: impl FnOnce(&mut Writer)) -> String {
    let mut out = Writer::default();
    out.block("(", ")", |out| {
        out.field("format: ", FORMAT);
        body(out);
    });
    if out.format > FORMAT {
        return out.text.replacen(&FORMAT.to_string(), &out.format.to_string(), 1);
    }
    out.text
}

#[derive(Default)]
struct Writer {
    text: String,
    depth: usize,
    /// The latest format of anything written so far.
    format: u32,
}

impl Writer {
    fn put(&mut self, piece: Arguments) {
        // Writing to a string cannot fail.
        let _ = self.text.write_fmt(piece);
    }

    fn line(&mut self, content: impl FnOnce(&mut Self)) {
        for _ in 0..self.depth {
            self.text.push_str("    ");
        }
        content(self);
        self.text.push('\n');
    }

    fn field(&mut self, key: &str, value: impl Display) {
        self.line(|out| out.put(format_args!("{key}{value},")));
    }

    fn block(&mut self, open: &str, close: &str, body: impl FnOnce(&mut Self)) {
        self.line(|out| out.text.push_str(open));
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line(|out| out.text.push_str(close));
    }

    /// A list with a line or block for each item; nothing at all if it is empty.
    fn list<T>(&mut self, key: &str, items: &[T], item: impl Fn(&mut Self, &T)) {
        if !items.is_empty() {
            self.block(&format!("{key}: ["), "],", |out| {
                for each in items {
                    item(out, each);
                }
            });
        }
    }

    fn pack(&mut self, pack: &Pack) {
        self.field("id: ", pack.id);
        self.field("title: ", to_ron(&pack.title));
        self.field("author: ", to_ron(&pack.author));
        self.field("genre: ", pack.genre.declaration().name);
        self.settings("rules: (", &pack.rules);
        self.settings("presentation: (", &pack.presentation);
        self.art(&pack.art);
        self.list("variants", &pack.variants, Self::variant);
        self.list("stamps", &pack.stamps, |out, stamp| out.block("(", "),", |out| out.level(stamp, None)));
    }

    fn art(&mut self, art: &Art) {
        if *art != Art::default() {
            self.block("art: (", "),", |out| {
                out.table("sprites", &art.sprites);
                out.table("materials", &art.materials);
                out.table("tilesets", &art.tilesets);
                out.table("backgrounds", &art.backgrounds);
                out.table("sounds", &art.sounds);
                out.table("music", &art.music);
                out.table("fonts", &art.fonts);
            });
        }
    }

    fn table<T: serde::Serialize>(&mut self, key: &str, entries: &BTreeMap<String, T>) {
        if !entries.is_empty() {
            self.block(&format!("{key}: {{"), "},", |out| {
                for (name, entry) in entries {
                    out.field(&format!("{}: ", to_ron(name)), to_ron(entry));
                }
            });
        }
    }

    fn level(&mut self, level: &Level, pack: Option<&Pack>) {
        self.field("id: ", level.id);
        self.field("name: ", to_ron(&level.name));
        if let Some(place) = level.place {
            self.field("place: ", to_ron(&(place.column, place.row)));
            self.format = self.format.max(FORMAT_OF_WORLDS);
        }
        if let Some(pack) = pack {
            self.block("pack: (", "),", |out| out.pack(pack));
        }
        if level.trim != Point::default() {
            self.field("pixels: ", to_ron(&level.size()));
        }
        self.settings("rules: (", &level.rules);
        let mut cells = Vec::new();
        self.rows("terrain: [", level, |out, row| {
            cells.clear();
            level.terrain.read_row(row, &mut cells);
            // Raw strings keep the columns in line where a row has a `\`.
            out.push_str("r\"");
            let symbols: Vec<u8> = cells.iter().map(|ground| ground.symbol() as u8).collect();
            out.push_str(&String::from_utf8_lossy(&symbols));
        });
        self.list("layers", &level.layers, |out, layer| out.block("(", "),", |out| out.layer(layer, level)));
        self.block("entities: [", "],", |out| {
            for entity in level.entities.iter() {
                out.entity(entity);
            }
        });
    }

    fn rows(&mut self, open: &str, level: &Level, mut opened_row: impl FnMut(&mut String, i32)) {
        self.block(open, "],", |out| {
            for row in 0..level.terrain.rows() {
                out.line(|out| {
                    opened_row(&mut out.text, row);
                    out.text.push_str("\",");
                });
            }
        });
    }

    fn layer(&mut self, layer: &Layer, level: &Level) {
        self.field("name: ", to_ron(&layer.name));
        if layer.parallax != Milli::ONE {
            self.field("parallax: ", layer.parallax);
        }
        if let Some(parallax) = layer.parallax_down {
            self.field("parallax_down: ", parallax);
        }
        if layer.offset != Point::default() {
            self.field("offset: ", to_ron(&(layer.offset.x, layer.offset.y)));
        }
        if layer.opacity != 100 {
            self.field("opacity: ", layer.opacity);
        }
        if layer.tint != Colour::WHITE {
            self.field("tint: ", to_ron(&layer.tint));
        }
        for (key, on) in [("front: ", layer.front), ("hidden: ", layer.hidden), ("locked: ", layer.locked)] {
            if on {
                self.field(key, on);
            }
        }
        let mut writer = rows::ArtWriter::default();
        self.rows("rows: [", level, |out, row| {
            out.push('"');
            writer.write(out, &layer.cells, row);
        });
    }

    fn entity(&mut self, entity: &Entity) {
        self.line(|out| {
            out.put(format_args!("{}(id: {}, at: ({}, {})", entity.kind.name(), entity.id, entity.at.x, entity.at.y));
            if let Some(variant) = &entity.variant {
                out.put(format_args!(", variant: {}", to_ron(variant)));
            }
            out.rest_of_record(entity.kind, &entity.props);
        });
    }

    fn variant(&mut self, variant: &Variant) {
        self.line(|out| {
            out.put(format_args!("{}(name: {}", variant.kind.name(), to_ron(&variant.name)));
            if !variant.sprite.is_empty() {
                out.put(format_args!(", sprite: {}", to_ron(&variant.sprite)));
            }
            if let Some(size) = variant.size {
                out.put(format_args!(", size: {}", to_ron(&size)));
            }
            out.rest_of_record(variant.kind, &variant.props);
        });
    }

    fn rest_of_record(&mut self, kind: Kind, props: &Props) {
        self.format = self.format.max(kind.declaration().traits.since);
        self.allow_for(props);
        for (field, value) in props.iter() {
            self.put(format_args!(", {}: {}", field.key, spell(field, value)));
        }
        self.text.push_str("),");
    }

    /// A file states the oldest format that can read all of it.
    fn allow_for(&mut self, props: &Props) {
        let since = |(field, value): &(&Field, Value)| match value {
            Value::Links(links) if links.iter().any(|link| link.level.is_some()) => FORMAT_OF_WORLDS,
            _ => field.since,
        };
        self.format = props.iter().map(since).fold(self.format, Ord::max);
    }

    fn settings(&mut self, open: &str, props: &Props) {
        self.allow_for(props);
        if !props.is_empty() {
            self.block(open, "),", |out| {
                for (field, value) in props.iter() {
                    out.field(&format!("{}: ", field.key), spell(field, value));
                }
            });
        }
    }
}

/// A value as files spell it.
pub fn spell(field: &Field, value: &Value) -> String {
    let options = match field.shape {
        Shape::Choice { options, .. } | Shape::Set { options, .. } => options,
        _ => &[],
    };
    let list = |items: Vec<String>| format!("[{}]", items.join(", "));
    match value {
        Value::Flag(on) => on.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Choice(index) => options.get(usize::from(*index)).copied().unwrap_or_default().to_owned(),
        Value::Set(bits) => {
            list((0..).zip(options).filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, name)| name.to_string()).collect())
        }
        Value::Text(text) => to_ron(text),
        Value::Colour(colour) => format!("\"{colour}\""),
        Value::Path(points) => list(points.iter().map(|point| format!("({}, {})", point.x, point.y)).collect()),
        Value::Links(ids) => list(ids.iter().map(ToString::to_string).collect()),
        Value::Level(id) => id.map_or("None".into(), |id| id.to_string()),
    }
}
