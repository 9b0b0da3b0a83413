//! Objects, with what their templates and tiles give them.

use super::reader::{Reader, Unplaced};
use super::tilesets::{Numbering, flip_of};
use super::tree::{Fault, Node};
use super::values::{points, properties};
use crate::import::map::{Object, Reference, Shape, around};
use crate::import::{images, input};
use foothold_runtime::view::{PointF, RectF};
use std::path::Path;

impl Reader {
    /// Lays what `node` says over `base`.
    fn unplaced(&mut self, node: &Node, numbering: &Numbering, base: Unplaced) -> Result<Unplaced, Fault> {
        let Unplaced { mut object, mut anchor } = base;
        if let Some(gid) = node.whole::<u32>("gid")?.filter(|gid| *gid != 0) {
            let (tile, tile_anchor) = self.tile(numbering, gid);
            object.tile = Some((tile, flip_of(gid)));
            anchor = tile_anchor;
        }
        if let Some(name) = node.get("name") {
            object.name = name.into();
        }
        let class = node.class();
        if !class.is_empty() {
            object.class = class.into();
        }
        object.area.size =
            PointF::new(node.number("width", object.area.size.x)?, node.number("height", object.area.size.y)?);
        object.rotation = node.number("rotation", object.rotation)?;
        object.is_hidden = !node.flag("visible", !object.is_hidden);
        object.id = node.word("id").into();
        let own = node.all("properties").flat_map(|list| list.all("property"));
        let pointers = own.filter(|property| property.word("type") == "object");
        object.references =
            pointers.map(|property| Reference { map: None, object: property.word("value").into() }).collect();
        let overrides = properties(node);
        object.properties.retain(|(name, _)| !overrides.iter().take(256).any(|(other, _)| other == name));
        object.properties.extend(overrides);
        for child in &node.children {
            object.shape = match child.tag {
                "point" => Shape::Point,
                "ellipse" | "capsule" => Shape::Ellipse,
                "polygon" => Shape::Polygon(points(child)?),
                "polyline" => Shape::Polyline(points(child)?),
                "text" => Shape::Text(child.text.to_string()),
                _ => continue,
            };
        }
        Ok(Unplaced { object, anchor })
    }

    fn template(&mut self, folder: &Path, reference: &str) -> Unplaced {
        if !self.templates.contains_key(reference) {
            let read = |reader: &mut Self, root: &Node, folder: &Path| {
                let numbering = reader.numbering(root, folder)?;
                reader.unplaced(
                    root.child("object").ok_or_else(|| root.fault("it holds no object"))?,
                    &numbering,
                    Unplaced::default(),
                )
            };
            let mut template = self.other_file(&input::locate(folder, reference), "template", read).unwrap_or_default();
            template.object.other_names.push(images::stem(reference));
            self.templates.insert(reference.into(), template);
        }
        self.templates.get(reference).cloned().unwrap_or_default()
    }

    pub fn object(&mut self, node: &Node, numbering: &Numbering, folder: &Path) -> Result<Object, Fault> {
        let base = node.get("template").map(|reference| self.template(folder, reference)).unwrap_or_default();
        let weight = base.object.properties.len()
            + if let Shape::Polygon(points) | Shape::Polyline(points) = &base.object.shape { points.len() } else { 0 };
        self.spend(weight as u64 * 16, node)?;
        let Unplaced { mut object, anchor } = self.unplaced(node, numbering, base)?;
        let at = PointF::new(node.number("x", 0.0)?, node.number("y", 0.0)?) - self.origin;
        let turn = object.rotation.to_radians();
        let mut shift = PointF::default();
        if let Some((tile, _)) = &object.tile {
            let natural = tile.frames.first().map_or(tile.size, |(cut, _)| cut.area.size().into());
            let size = if object.area.size == PointF::default() { natural } else { object.area.size };
            shift =
                PointF::new(tile.offset.x * size.x / natural.x.max(1.0), tile.offset.y * size.y / natural.y.max(1.0));
            object.area.size = size;
        }
        let size = PointF::new(object.area.size.x.max(0.0), object.area.size.y.max(0.0));
        object.area = match &mut object.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => {
                for point in points.iter_mut() {
                    *point = at + point.turned(turn);
                }
                object.rotation = 0.0;
                around(points)
            }
            _ => RectF::centred(
                at + (PointF::new(size.x * (0.5 - anchor.x), size.y * (0.5 - anchor.y)) + shift).turned(turn),
                size,
            ),
        };
        if size == PointF::default() && object.shape == Shape::Rectangle {
            object.shape = Shape::Point;
        }
        Ok(object)
    }
}
