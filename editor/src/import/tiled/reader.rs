//! What is kept while one map or world is read, so that each tileset, template and image is read once.

use super::parse::parse;
use super::tilesets::{Numbering, Tileset, number_of};
use super::tree::{Fault, Node};
use crate::import::images::{self, Images};
use crate::import::input;
use crate::import::map::{Object, Tile};
use foothold_runtime::view::PointF;
use foothold_shared::{FileError, Size, files, limits};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub struct Reader {
    pub cell: Size,
    /// Where the level's top left lies in the map.
    pub origin: PointF,
    pub images: Images,
    tilesets: Vec<Tileset>,
    tileset_files: FxHashMap<PathBuf, usize>,
    pub templates: FxHashMap<String, Unplaced>,
    /// Memory used so far, counted in cells. Templates and repeated images count too, as they multiply a small file.
    spent: u64,
    pub notes: Vec<String>,
    pub has_exported_art: bool,
}

/// An object before it is placed in the level. Its shape's points are relative to its position.
#[derive(Clone, Default)]
pub struct Unplaced {
    pub object: Object,
    /// From 0 to 1 across and down: the point of its box that its position gives.
    pub anchor: PointF,
}

impl Reader {
    /// Forgets what held only for the last map: a tile's size depends on the cell's, and a template's path on the folder.
    pub fn begin_map(&mut self, cell: Size) {
        if cell != self.cell {
            self.tileset_files.clear();
        }
        self.templates.clear();
        self.cell = cell;
    }

    pub fn spend(&mut self, cells: u64, at: &Node) -> Result<(), Fault> {
        self.spent += cells;
        // The chunks of an infinite map reach a little beyond its cells.
        if self.spent > limits::CELLS * 5 / 4 {
            Err(at.fault("the map is over the limit of 64 million cells"))
        } else {
            Ok(())
        }
    }

    /// Reads a tileset or template. One that cannot be read becomes a note, as the rest of the map is still useful.
    pub fn other_file<T>(
        &mut self,
        path: &Path,
        what: &str,
        read: impl FnOnce(&mut Self, &Node, &Path) -> Result<T, Fault>,
    ) -> Option<T> {
        let file = path.file_name().unwrap_or_default().display().to_string();
        let result =
            input::read_document(path).map_err(|error| FileError::new(&file, error.message)).and_then(|bytes| {
                let text = files::decode(&file, &bytes)?;
                let root = parse(&text).ok().filter(|root| root.tag == what);
                let root = root.ok_or_else(|| FileError::new(&file, format!("this is not a {what} of Tiled's")))?;
                read(self, &root, input::folder_of(path)).map_err(|fault| fault.in_file(&file, &text))
            });
        if let Err(error) = &result {
            self.notes.push(format!("A {what} is missing or unreadable: {error}"));
        }
        result.ok()
    }

    /// The tilesets of a map or template that lies in `folder`.
    pub fn numbering(&mut self, owner: &Node, folder: &Path) -> Result<Numbering, Fault> {
        let mut numbering = Numbering::new();
        for node in owner.all("tileset") {
            let path = node.get("source").map(|source| input::locate(folder, source));
            let known = path.as_ref().and_then(|path| self.tileset_files.get(path)).copied();
            numbering.push((node.whole("firstgid")?.unwrap_or(1), known.unwrap_or(self.tilesets.len())));
            let tileset = match &path {
                _ if known.is_some() => continue,
                None => Tileset::read(node, folder)?,
                Some(path) => {
                    self.tileset_files.insert(path.clone(), self.tilesets.len());
                    let name = images::stem(node.word("source"));
                    let missing = Tileset::missing(name, folder, self.cell);
                    self.other_file(path, "tileset", |_, root, folder| Tileset::read(root, folder)).unwrap_or(missing)
                }
            };
            self.tilesets.push(tileset);
        }
        numbering.sort_unstable();
        Ok(numbering)
    }

    /// The tile that a number stands for, and its tileset's anchor.
    /// One that no tileset has is a tile without a picture.
    pub fn tile(&mut self, numbering: &Numbering, gid: u32) -> (Arc<Tile>, PointF) {
        let number = number_of(gid);
        match numbering[..numbering.partition_point(|(first, _)| *first <= number)].last() {
            Some((first, place)) => {
                let tileset = &mut self.tilesets[*place];
                (tileset.tile(number - first, &mut self.images, self.cell), tileset.anchor)
            }
            None => (Arc::new(Tile { key: format!("#{number}"), ..Tile::default() }), PointF::new(0.0, 1.0)),
        }
    }
}
