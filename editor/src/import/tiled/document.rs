//! A map's file as a whole.

use super::data;
use super::layers::{Decoded, Leaf, flatten, parts};
use super::parse::parse;
use super::reader::Reader;
use super::tree::{Fault, Node};
use super::values::{colour, properties};
use crate::import::format::{Contents, Format};
use crate::import::map::{Content, Layer, Map, Style};
use crate::import::{exported, input, own};
use foothold_runtime::view::PointF;
use foothold_shared::{CellRect, FileError, Size, limits};
use std::mem;
use std::path::Path;

pub const FORMAT: Format = Format { recognises, read };

fn recognises(ending: &str, text: &str) -> bool {
    // A text grid may begin with `<` too, but not with a tag.
    ["tmx", "tmj", "json", "xml"].contains(&ending)
        || ["<?xml", "<map", "{"].iter().any(|start| text.trim_start().starts_with(start))
}

fn read(path: &Path, name: &str, text: &str) -> Result<Contents, FileError> {
    let map = Reader::default().map_file(path, name, text)?;
    Ok(Contents { maps: vec![map], id: None })
}

impl Reader {
    pub fn map_file(&mut self, path: &Path, name: &str, text: &str) -> Result<Map, FileError> {
        let in_file = |fault: Fault| fault.in_file(path.display(), text);
        let root = parse(text).map_err(in_file)?;
        let map = self.map(&root, name, input::folder_of(path)).map_err(in_file)?;
        // The maps of one exported world share their art, so it is read once.
        let exported = exported::project(path, &properties(&root), !self.has_exported_art)?;
        self.has_exported_art |= exported.is_some();
        Ok(Map { exported, ..map })
    }

    fn map(&mut self, root: &Node, name: &str, folder: &Path) -> Result<Map, Fault> {
        match (root.tag, root.get("orientation").unwrap_or("orthogonal")) {
            ("map", "orthogonal") => {}
            ("map", "staggered") => {
                return Err(root.fault("this map is staggered isometric; only orthogonal maps can be imported"));
            }
            ("map", other) => {
                return Err(root.fault(format!("this map is {other}; only orthogonal maps can be imported")));
            }
            (other @ ("tileset" | "template"), _) => {
                return Err(root.fault(format!("this is a {other}; import a map that uses it")));
            }
            _ => return Err(root.fault("this is neither a Tiled map nor an LDtk project")),
        }
        let side = |name| {
            root.whole::<u16>(name)?
                .filter(|side| *side > 0)
                .ok_or_else(|| root.fault(format!("the map has no `{name}`")))
        };
        self.begin_map(Size::from((side("tilewidth")?, side("tileheight")?)));
        let whole = (root.whole("width")?.unwrap_or(0), root.whole("height")?.unwrap_or(0));
        let is_infinite = root.flag("infinite", false);
        let mut leaves = Vec::new();
        flatten(root, "", Style::default(), &mut leaves)?;
        let is_art = |leaf: &&Leaf| leaf.node.tag == "layer" && !exported::is_terrain(&properties(leaf.node));
        let check = |columns: u64, rows: u64| {
            limits::check_size(columns, rows, leaves.iter().filter(is_art).count())
                .map_err(|message| root.fault(message))
        };
        if !is_infinite {
            check(u64::from(whole.0), u64::from(whole.1))?;
        }
        let mut decoded: Vec<Decoded> = Vec::new();
        let all_parts = leaves.iter().map(|leaf| parts(leaf.node, whole)).collect::<Result<Vec<_>, _>>()?;
        self.spend(all_parts.iter().flatten().map(|(.., area)| area.area()).sum(), root)?;
        for parts in all_parts {
            decoded.push(
                parts
                    .into_iter()
                    .map(|(data, part, area)| Ok((area, data::gids(data, part, area.area() as usize)?)))
                    .collect::<Result<_, _>>()?,
            );
        }
        let bounds =
            if is_infinite { self.extent(&decoded, &leaves)? } else { CellRect::sized(whole.0 as i32, whole.1 as i32) };
        let span = |from: i32, to: i32| u64::from(to.abs_diff(from));
        check(span(bounds.left, bounds.right), span(bounds.top, bounds.bottom))?;
        self.origin =
            PointF::new(bounds.left as f32 * self.cell.width as f32, bounds.top as f32 * self.cell.height as f32);

        let numbering = self.numbering(root, folder)?;
        let mut layers = Vec::new();
        for (Leaf { node, name, style }, decoded) in leaves.into_iter().zip(decoded) {
            let content = match node.tag {
                "layer" => Content::Tiles(
                    self.cells(decoded, bounds, &numbering)
                        .ok_or_else(|| node.fault("the layer has over 262,144 different tiles"))?,
                ),
                "imagelayer" => Content::Image(self.image_layer(node, folder, bounds, style.offset)?),
                _ => {
                    let mut objects = node
                        .all("object")
                        .map(|object| Ok((object.number("y", 0.0)?, self.object(object, &numbering, folder)?)))
                        .collect::<Result<Vec<_>, _>>()?;
                    if node.word("draworder") != "index" && objects.iter().any(|(_, object)| object.tile.is_some()) {
                        objects.sort_by(|(a, _), (b, _)| a.total_cmp(b));
                    }
                    Content::Objects(objects.into_iter().map(|(_, object)| object).collect())
                }
            };
            layers.push(Layer { name, class: node.class().into(), properties: properties(node), style, content });
        }
        self.notes.append(&mut self.images.notes);
        let names: Vec<_> = properties(root)
            .into_iter()
            .map(|(name, _)| name)
            .filter(|name| !name.starts_with(own::PREFIX))
            .take(20)
            .collect();
        if !names.is_empty() {
            self.notes.push(format!("The map's own properties were left out: {}", names.join(", ")));
        }
        if ["parallaxoriginx", "parallaxoriginy"]
            .iter()
            .any(|name| root.word(name).parse().is_ok_and(|at: f32| at != 0.0))
        {
            self.notes.push("The map's parallax origin was left out, so layers with parallax may lie elsewhere".into());
        }

        Ok(Map {
            name: name.into(),
            identity: name.into(),
            id: String::new(),
            position: None,
            columns: bounds.columns(),
            rows: bounds.rows(),
            pixels: None,
            cell: self.cell,
            sky: colour(root.word("backgroundcolor")).map(|(sky, _)| sky),
            layers,
            notes: mem::take(&mut self.notes),
            exported: None,
        })
    }
}
