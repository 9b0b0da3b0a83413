//! Tiled's JSON, of any version, as the tree that its XML would give.

use super::tree::{Fault, Node, Tally};
use crate::import::format::json_message;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::BTreeMap;

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(transparent)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// Values are left unread until it is known what they are, so that millions of cells are never a list in memory.
type Fields<'a> = BTreeMap<Text<'a>, &'a RawValue>;

struct Reader<'a> {
    file: &'a str,
    tally: Tally,
}

pub fn parse(file: &str) -> Result<Node<'_>, Fault> {
    let mut reader = Reader { file, tally: Tally::default() };
    let mut root = reader.element("", file, 0)?;
    root.tag = match root.word("type") {
        "tileset" => "tileset",
        "template" => "template",
        _ if root.get("orientation").is_some() || root.word("type") == "map" => "map",
        _ if root.get("tilewidth").is_some() => "tileset",
        _ => "",
    };
    Ok(root)
}

fn leaf<'a>(tag: &'a str, offset: usize, attributes: impl IntoIterator<Item = (&'a str, Cow<'a, str>)>) -> Node<'a> {
    Node {
        tag,
        offset,
        attributes: attributes.into_iter().map(|(name, value)| (name.into(), value)).collect(),
        ..Node::default()
    }
}

impl<'a> Reader<'a> {
    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.file.as_ptr().addr()
    }

    fn read<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T, Fault> {
        serde_json::from_str(part).map_err(|error| {
            let line: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            Fault(self.offset_of(part) + line + error.column().saturating_sub(1), json_message("Tiled", &error))
        })
    }

    fn scalar(&self, part: &'a str) -> Result<Cow<'a, str>, Fault> {
        if part.starts_with('"') { Ok(self.read::<Text>(part)?.0) } else { Ok(part.into()) }
    }

    fn list(&mut self, tag: &'static str, part: &'a str, depth: usize) -> Result<Vec<Node<'a>>, Fault> {
        self.read::<Vec<&RawValue>>(part)?.into_iter().map(|item| self.element(tag, item.get(), depth)).collect()
    }

    /// A list of them, or in old files an object of names and values.
    fn properties(&mut self, part: &'a str, depth: usize) -> Result<Node<'a>, Fault> {
        let mut all = leaf("properties", self.offset_of(part), []);
        self.tally.count(&all, depth)?;
        let named: Vec<(Cow<str>, &str)> = match part.starts_with('[') {
            true => (self.read::<Vec<Fields>>(part)?.into_iter())
                .map(|fields| {
                    let field = |name: &'static str| fields.get(&Text(name.into())).map_or("", |value| value.get());
                    Ok((self.scalar(field("name"))?, field("value")))
                })
                .collect::<Result<_, _>>()?,
            false => self.read::<Fields>(part)?.into_iter().map(|(name, value)| (name.0, value.get())).collect(),
        };
        for (name, value) in named {
            let mut property = leaf("property", all.offset, [("name", name)]);
            match value.starts_with('{') {
                true => property.children.push(self.properties(value, depth + 2)?),
                false => property.attributes.push(("value".into(), self.scalar(value)?)),
            }
            self.tally.count(&property, depth)?;
            all.children.push(property);
        }
        Ok(all)
    }

    fn element(&mut self, tag: &'static str, part: &'a str, depth: usize) -> Result<Node<'a>, Fault> {
        #[derive(Deserialize)]
        struct Corner {
            x: f64,
            y: f64,
        }
        let mut node = leaf(tag, self.offset_of(part), []);
        let depth = depth + 1;
        self.tally.count(&node, depth)?;
        let mut data = None;
        for (Text(name), value) in self.read::<Fields>(part)? {
            let value = value.get();
            let offset = node.offset;
            let children = match (&*name, value.as_bytes().first()) {
                (_, Some(b'n')) => continue,
                ("layers", Some(b'[')) => self.list("layer", value, depth)?,
                ("tilesets", Some(b'[')) => self.list("tileset", value, depth)?,
                ("tiles", Some(b'[')) => self.list("tile", value, depth)?,
                ("objects", Some(b'[')) => self.list("object", value, depth)?,
                ("animation", Some(b'[')) => {
                    vec![Node { children: self.list("frame", value, depth)?, ..leaf("animation", offset, []) }]
                }
                ("properties", Some(b'[' | b'{')) => vec![self.properties(value, depth)?],
                ("tiles" | "tileproperties", Some(b'{')) => self.tiles_by_number(name == "tiles", value, depth)?,
                ("objectgroup", Some(b'{')) => vec![self.element("objectgroup", value, depth)?],
                ("tileoffset", Some(b'{')) => vec![self.element("tileoffset", value, depth)?],
                ("object", Some(b'{')) => vec![self.element("object", value, depth)?],
                ("tileset", Some(b'{')) => vec![self.element("tileset", value, depth)?],
                ("text", Some(b'{')) => {
                    let text = self.element("text", value, depth)?;
                    vec![Node { text: text.word("text").to_owned().into(), ..text }]
                }
                ("polygon" | "polyline", Some(b'[')) => {
                    let points: String =
                        self.read::<Vec<Corner>>(value)?.iter().map(|at| format!("{},{} ", at.x, at.y)).collect();
                    vec![leaf(
                        if name == "polygon" { "polygon" } else { "polyline" },
                        offset,
                        [("points", points.into())],
                    )]
                }
                ("ellipse" | "capsule", Some(b't')) => vec![leaf("ellipse", offset, [])],
                ("point", Some(b't')) => vec![leaf("point", offset, [])],
                ("chunks", Some(b'[')) => {
                    data.get_or_insert_with(|| leaf("data", offset, [])).children = self.list("chunk", value, depth)?;
                    continue;
                }
                ("data", _) => {
                    let text = value
                        .strip_prefix('[')
                        .map_or_else(|| self.scalar(value), |list| Ok(list.trim_end_matches(']').into()))?;
                    match tag {
                        "chunk" => node.text = text,
                        _ => data.get_or_insert_with(|| leaf("data", self.offset_of(value), [])).text = text,
                    }
                    continue;
                }
                (_, Some(b'[' | b'{')) => continue,
                _ => {
                    node.attributes.push((name, self.scalar(value)?));
                    continue;
                }
            };
            node.children.extend(children);
        }
        Ok(reshape(node, data))
    }

    /// Old files keep a tileset's tiles, and apart from them their properties, by number.
    fn tiles_by_number(&mut self, are_tiles: bool, part: &'a str, depth: usize) -> Result<Vec<Node<'a>>, Fault> {
        let mut tiles = Vec::new();
        for (Text(number), value) in self.read::<Fields>(part)? {
            let mut tile = match are_tiles {
                true => self.element("tile", value.get(), depth)?,
                false => Node {
                    children: vec![self.properties(value.get(), depth)?],
                    ..leaf("tile", self.offset_of(part), [])
                },
            };
            tile.attributes.push(("id".into(), number));
            tiles.push(tile);
        }
        Ok(tiles)
    }
}

/// Moves what JSON keeps as plain fields into the elements that XML has for them.
fn reshape<'a>(mut node: Node<'a>, data: Option<Node<'a>>) -> Node<'a> {
    let renamed = |node: &Node, names: &[(&str, &'static str)]| {
        names.iter().filter_map(|(old, new)| Some((Cow::from(*new), Cow::from(node.get(old)?.to_owned())))).collect()
    };
    if node.get("image").is_some() {
        let names =
            [("image", "source"), ("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")];
        node.children.push(Node { attributes: renamed(&node, &names), ..leaf("image", node.offset, []) });
    }
    if let Some(data) = data {
        node.children.push(Node {
            attributes: renamed(&node, &[("encoding", "encoding"), ("compression", "compression")]),
            ..data
        });
    }
    if node.tag == "layer" {
        node.tag =
            ["objectgroup", "imagelayer", "group"].into_iter().find(|tag| *tag == node.word("type")).unwrap_or("layer");
        node.attributes.retain(|(name, _)| name != "type");
    }
    node
}
