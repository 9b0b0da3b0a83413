//! Objects, with what their templates and tiles give them.

use super::tilesets::{Numbering, flip_of};
use super::tree::{Fault, Node};
use super::{Reader, points, properties};
use crate::import::images;
use crate::import::map::{Object, Shape, around};
use foothold_runtime::view::{PointF, RectF};
use std::path::Path;

/// An object as it is written: its shape's points are from its position, which is the place of `anchor` in its box.
#[derive(Clone, Default)]
pub struct Written {
    object: Object,
    anchor: PointF,
}

impl Reader {
    /// Lays what `node` says over `base`.
    fn written(&mut self, node: &Node, numbering: &Numbering, base: Written) -> Result<Written, Fault> {
        let Written { mut object, mut anchor } = base;
        if let Some(gid) = node.whole::<u32>("gid")?.filter(|gid| *gid != 0) {
            let (tile, own_anchor) = self.tile(numbering, gid);
            (object.tile, anchor) = (Some((tile, flip_of(gid))), own_anchor);
        }
        node.get("name").into_iter().for_each(|name| object.name = name.into());
        Some(node.class()).filter(|class| !class.is_empty()).into_iter().for_each(|class| object.class = class.into());
        object.area.size =
            PointF::new(node.number("width", object.area.size.x)?, node.number("height", object.area.size.y)?);
        (object.rotation, object.is_hidden) =
            (node.number("rotation", object.rotation)?, !node.flag("visible", !object.is_hidden));
        let own = properties(node);
        object.properties.retain(|(name, _)| !own.iter().take(256).any(|(other, _)| other == name));
        object.properties.extend(own);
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
        Ok(Written { object, anchor })
    }

    fn template(&mut self, folder: &Path, reference: &str) -> Written {
        if !self.templates.contains_key(reference) {
            let read = |reader: &mut Self, root: &Node, folder: &Path| {
                let numbering = reader.numbering(root, folder)?;
                reader.written(
                    root.child("object").ok_or_else(|| root.fault("it holds no object"))?,
                    &numbering,
                    Written::default(),
                )
            };
            let mut template =
                self.other_file(&images::locate(folder, reference), "template", read).unwrap_or_default();
            template.object.other_names.push(images::stem(reference));
            self.templates.insert(reference.into(), template);
        }
        self.templates.get(reference).cloned().unwrap_or_default()
    }

    pub(super) fn object(&mut self, node: &Node, numbering: &Numbering, folder: &Path) -> Result<Object, Fault> {
        let base = node.get("template").map(|reference| self.template(folder, reference)).unwrap_or_default();
        let weight = base.object.properties.len()
            + if let Shape::Polygon(points) | Shape::Polyline(points) = &base.object.shape { points.len() } else { 0 };
        self.spend(weight as u64 * 16, node)?;
        let Written { mut object, anchor } = self.written(node, numbering, base)?;
        let (at, turn) =
            (PointF::new(node.number("x", 0.0)?, node.number("y", 0.0)?) - self.origin, object.rotation.to_radians());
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
                points.iter_mut().for_each(|point| *point = at + point.turned(turn));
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
