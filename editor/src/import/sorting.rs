//! Sorting a map's tiles and objects into subjects, by layer and by what they say they are.

use super::exported;
use super::map::{Cells, Content, Layer, Map, Object, Properties, Shape, Tile};
use super::role::Role;
use super::subject::{Sort, Subject};
use super::words::{self, Hint};
use foothold_runtime::view::PointF;
use foothold_shared::{Cell, Kind, Terrain};
use rustc_hash::FxHashMap;
use std::iter;

/// For each map and layer, the subject of each legend entry or object; `NONE` for what Foothold itself exported.
pub(super) type Places = Vec<Vec<Vec<u32>>>;

const NONE: u32 = u32::MAX;

/// What a tile's or object's own names and properties say it is.
struct Label {
    what: String,
    hint: Option<Hint>,
    is_marked: bool,
}

#[derive(Default)]
struct Sorter {
    subjects: Vec<Subject>,
    numbers: FxHashMap<(String, String, Sort), u32>,
    hints: FxHashMap<String, Option<Hint>>,
}

impl Sorter {
    fn hint(&mut self, name: &str) -> Option<Hint> {
        if let Some(known) = self.hints.get(name) {
            return *known;
        }
        *self.hints.entry(name.into()).or_insert(words::hint(name))
    }

    /// The first of `names` that is sure of a role, or else what the properties say, or else the first with any hint.
    fn label<'a>(&mut self, names: impl Iterator<Item = &'a String>, properties: &[&Properties]) -> Option<Label> {
        let plain = |name: &str| {
            name.trim_end_matches(|letter: char| letter.is_ascii_digit() || " _-".contains(letter)).to_owned()
        };
        let named: Vec<_> = names.filter_map(|name| Some((name, self.hint(name)?))).collect();
        let marked = properties.iter().find_map(|properties| words::of_properties(properties));
        let is_particular = |hint: &Hint| matches!(hint, Hint::Sure(role) if *role != Role::SOLID);
        match (named.iter().find(|(_, hint)| is_particular(hint)), marked) {
            (None, Some((what, hint))) => Some(Label { what, hint: Some(hint), is_marked: true }),
            (particular, _) => particular.or(named.first()).map(|(name, hint)| Label {
                what: plain(name),
                hint: Some(*hint),
                is_marked: false,
            }),
        }
    }

    fn tile(&mut self, tile: &Tile, sort: Sort) -> Label {
        let label = self.label(tile.names.iter().chain(&tile.file_name), &[&tile.properties]);
        match label {
            _ if sort == Sort::Values => {
                let what = tile.names.first().unwrap_or(&tile.key).clone();
                Label { what, hint: label.and_then(|label| label.hint), is_marked: tile.key == "1" }
            }
            Some(label) if label.is_marked || matches!(label.hint, Some(Hint::Sure(role)) if role != Role::SOLID) => {
                label
            }
            _ if tile.outline.is_some() => {
                Label { what: "collision shape".into(), hint: Some(Hint::Sure(Role::SOLID)), is_marked: true }
            }
            _ => Label { what: "tiles".into(), hint: None, is_marked: false },
        }
    }

    fn object(&mut self, object: &Object) -> Label {
        let tile = object.tile.as_ref().map(|(tile, _)| tile);
        let names = || {
            [&object.class, &object.name]
                .into_iter()
                .chain(&object.other_names)
                .chain(tile.into_iter().flat_map(|tile| &tile.names))
                .filter(|name| !name.is_empty())
        };
        let properties = [&object.properties, tile.map_or(&object.properties, |tile| &tile.properties)];
        let file_name = tile.and_then(|tile| tile.file_name.as_ref());
        // What its picture's file is called is only a hint at what it is: an `exit.png` may hang on any wall.
        let weakened = |label: Label| {
            let hint = match label.hint {
                Some(Hint::Sure(role @ (Role::Ground(Terrain::Solid) | Role::EXIT | Role::START))) => {
                    Some(Hint::Maybe(role))
                }
                Some(Hint::Platform) => Some(Hint::Maybe(Role::SOLID)),
                other => other,
            };
            Label { hint, ..label }
        };
        let label = self.label(names(), &properties).or_else(|| self.label(file_name.into_iter(), &[]).map(weakened));
        label.unwrap_or_else(|| {
            let name = names()
                .chain(file_name)
                .map(|name| name.trim_end_matches(|letter: char| !letter.is_alphabetic()))
                .find(|name| !name.is_empty());
            let what = name.unwrap_or(if tile.is_some() { "tiles" } else { object.shape.name() }).into();
            Label { what, hint: None, is_marked: false }
        })
    }

    fn subject(&mut self, layer: &Layer, sort: Sort, label: Label) -> (u32, &mut Subject) {
        let key = (layer.name.clone(), label.what, sort);
        let fresh = self.subjects.len() as u32;
        let number = self.numbers.get(&key).copied().unwrap_or(fresh);
        if number == fresh {
            // The layer's own name counts before those of its groups.
            let mut names = iter::once(layer.class.as_str()).chain(layer.name.rsplit('/'));
            let layer_hint = words::of_properties(&layer.properties)
                .map(|(_, hint)| hint)
                // What slides against the level cannot be stood on, whatever it is called.
                .or((layer.style.parallax != PointF::new(1.0, 1.0)).then_some(Hint::Scenery))
                .or_else(|| names.find_map(|name| self.hint(name)));
            let is_moving = sort == Sort::Objects
                && layer.name.to_lowercase().contains("moving")
                && label.hint == Some(Hint::Platform);
            let own_hint = if is_moving { Some(Hint::Sure(Role::Entity(Kind::MovingPlatform))) } else { label.hint };
            self.subjects.push(Subject {
                layer: key.0.clone(),
                what: key.1.clone(),
                sort,
                count: 0,
                role: Role::None,
                reason: "nothing says what it is",
                is_doubtful: false,
                own_hint,
                layer_hint,
                is_marked: label.is_marked,
                has_area: sort != Sort::Objects,
                surface: 0,
            });
            self.numbers.insert(key, number);
        }
        (number, &mut self.subjects[number as usize])
    }

    fn cells(&mut self, layer: &Layer, cells: &Cells, sort: Sort) -> Vec<u32> {
        let backdrop = (sort == Sort::Tiles).then(|| backdrop(cells)).flatten();
        let mut places = vec![NONE];
        for (place, entry) in (0..).zip(&cells.legend).skip(1) {
            let Some(tile) =
                entry.pieces.last().map(|piece| &piece.tile).filter(|tile| !exported::is_exported_tile(tile))
            else {
                places.push(NONE);
                continue;
            };
            let mut label = self.tile(tile, sort);
            if backdrop == Some(place) && label.hint.is_none() {
                label = Label { what: tile.key.clone(), hint: Some(Hint::Sure(Role::None)), is_marked: false };
            }
            let (number, subject) = self.subject(layer, sort, label);
            subject.count += entry.count;
            places.push(number);
        }
        // A sample of columns tells ground, which has surfaces, from a backdrop.
        for column in (0..cells.grid.columns()).step_by(cells.grid.columns() as usize / 64 + 1) {
            let at = |row| {
                Some(*cells.grid.get(Cell::new(column, row))).filter(|place| *place != 0 && Some(*place) != backdrop)
            };
            for place in (1..cells.grid.rows()).filter(|row| at(row - 1).is_none()).filter_map(at) {
                if let Some(subject) = self.subjects.get_mut(places[place as usize] as usize) {
                    subject.surface += 1;
                }
            }
        }
        places
    }

    fn objects(&mut self, map: &Map, layer: &Layer, objects: &[Object]) -> Vec<u32> {
        let art: Vec<_> = map.layers.iter().filter_map(Layer::cells).take(8).collect();
        let is_on_tiles = |object: &Object| {
            let centre = object.area.centre();
            art.iter().any(|cells| {
                *cells.grid.get(Cell::new(centre.x as i32 / map.cell.width, centre.y as i32 / map.cell.height)) != 0
            })
        };
        let mut places = Vec::with_capacity(objects.len());
        for object in objects {
            if map.exported.is_some() && exported::kind_of(object).is_some() {
                places.push(NONE);
                continue;
            }
            let label = self.object(object);
            let (number, subject) = self.subject(layer, Sort::Objects, label);
            subject.count += 1;
            subject.has_area |= !matches!(object.shape, Shape::Point | Shape::Text(_));
            subject.surface += u64::from(subject.what == "shapes" && is_on_tiles(object));
            places.push(number);
        }
        places
    }
}

/// In a layer without gaps, the tile that stands for the sky: the commonest, if it also fills some of the upper half.
fn backdrop(cells: &Cells) -> Option<u32> {
    let (place, entry) = (0..).zip(&cells.legend).skip(1).max_by_key(|(_, entry)| entry.count)?;
    let area = cells.grid.bounds().area();
    let upper = || (0..cells.grid.columns()).map(|column| Cell::new(column, cells.grid.rows() / 4));
    let is_up_there = || upper().filter(|cell| *cells.grid.get(*cell) == place).count() * 3 > upper().count();
    (cells.count() * 100 >= area * 98 && entry.count * 4 > area && cells.legend.len() > 2 && is_up_there())
        .then_some(place)
}

/// The subjects of `maps`, none with a role yet, and the places of their parts among them.
pub(super) fn sort(maps: &[Map]) -> (Vec<Subject>, Places) {
    let mut sorter = Sorter::default();
    let places = maps.iter().map(|map| {
        let places = map.layers.iter().map(|layer| match &layer.content {
            Content::Tiles(cells) => sorter.cells(layer, cells, Sort::Tiles),
            Content::Values(cells) => sorter.cells(layer, cells, Sort::Values),
            Content::Objects(objects) => sorter.objects(map, layer, objects),
            Content::Image(objects) => vec![NONE; objects.len()],
        });
        places.collect()
    });
    let places = places.collect();
    (sorter.subjects, places)
}
