//! A file of Tiled's as a tree of elements. Its JSON is given the shape of its XML, so that one reader serves both.

use foothold_shared::{FileError, limits};
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;
use std::borrow::Cow;

pub const DEEPEST: usize = 64;
/// Objects with a few properties each, up to the limit on entities.
const MOST_NODES: usize = 5 * limits::ENTITIES;

#[derive(Clone, Debug, Default)]
pub struct Node<'a> {
    pub tag: &'a str,
    pub attributes: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub children: Vec<Node<'a>>,
    pub text: Cow<'a, str>,
    /// Where it begins in its file, in bytes.
    pub offset: usize,
}

/// What is wrong, and at which byte.
#[derive(Debug)]
pub struct Fault(pub usize, pub String);

impl Fault {
    pub fn in_file(self, file: impl std::fmt::Display, text: &str) -> FileError {
        FileError::new(file, self.1).at(text, self.0)
    }
}

/// Keeps a tree within the limits while it grows.
#[derive(Default)]
pub struct Tally {
    nodes: usize,
    objects: usize,
}

impl Tally {
    pub fn count(&mut self, node: &Node, depth: usize) -> Result<(), Fault> {
        self.nodes += 1;
        self.objects += usize::from(node.tag == "object");
        match () {
            _ if depth > DEEPEST => Err(node.fault(format!("this is nested more than {DEEPEST} deep"))),
            _ if self.objects > limits::ENTITIES => Err(node.fault("the map is over the limit of 1 million objects")),
            _ if self.nodes > MOST_NODES => Err(node.fault("the file is over the limit of 5 million elements")),
            _ => Ok(()),
        }
    }
}

impl<'a> Node<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        match text.trim_start().chars().next() {
            Some('{') => super::json::parse(text),
            Some(_) => xml(text),
            None => Err(Fault(0, "this file is empty".into())),
        }
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault(self.offset, message.into())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| &**value)
    }

    pub fn word(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    /// Tiled 1.9 called it `class`, and the versions before and after it `type`.
    pub fn class(&self) -> &str {
        self.get("class").or(self.get("type")).unwrap_or_default()
    }

    pub fn number(&self, name: &str, default: f32) -> Result<f32, Fault> {
        let Some(text) = self.get(name) else { return Ok(default) };
        let number = text.trim().parse().ok().filter(|number: &f32| number.abs() < 1e9);
        number.ok_or_else(|| self.fault(format!("`{name}` is \"{text}\", which is not a number that a map can hold")))
    }

    pub fn whole<T: std::str::FromStr>(&self, name: &str) -> Result<Option<T>, Fault> {
        let whole = |text: &str| text.trim().trim_end_matches(".0").parse().ok();
        let fault = |text| self.fault(format!("`{name}` is \"{text}\", which is not a whole number that it can be"));
        self.get(name).map(|text| whole(text).ok_or_else(|| fault(text))).transpose()
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.get(name).map_or(default, |text| !matches!(text.trim(), "0" | "false"))
    }

    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &'static str) -> Option<&Self> {
        self.all(tag).next()
    }

    fn append(&mut self, text: Cow<'a, str>) {
        match self.text.is_empty() {
            true => self.text = text,
            false => self.text.to_mut().push_str(&text),
        }
    }
}

fn xml(text: &str) -> Result<Node<'_>, Fault> {
    let mut reader = quick_xml::Reader::from_str(text);
    let mut open = vec![Node::default()];
    let mut tally = Tally::default();
    loop {
        let offset = reader.buffer_position() as usize;
        let damaged = |error: &dyn std::fmt::Display| Fault(offset, format!("this is not well-formed XML: {error}"));
        let event = reader.read_event().map_err(|error| damaged(&error))?;
        let depth = open.len();
        let Some(parent) = open.last_mut() else { return Err(damaged(&"it closes more than it opens")) };
        let is_closed = matches!(event, Event::Empty(_) | Event::End(_));
        match event {
            Event::Start(tag) | Event::Empty(tag) => {
                // The event lends its text only for its own life, so the same bytes are taken from the file.
                let inside = text.get(offset + 1..offset + 1 + tag.len()).unwrap_or_default();
                let name = inside.get(..tag.name().as_ref().len()).unwrap_or_default();
                let mut node = Node { tag: name, offset, ..Node::default() };
                for attribute in Attributes::new(inside, name.len()).with_checks(false) {
                    let attribute = attribute.map_err(|error| damaged(&error))?;
                    let value = attribute
                        .normalized_value(quick_xml::XmlVersion::Implicit1_0)
                        .map_err(|error| damaged(&error))?;
                    node.attributes.push((String::from_utf8_lossy(attribute.key.into_inner()), value));
                }
                open.push(node);
            }
            Event::Text(part) if matches!(parent.tag, "data" | "chunk" | "property" | "text") => {
                parent.append(part.decode().map_err(|error| damaged(&error))?)
            }
            Event::CData(part) => parent.append(part.decode().map_err(|error| damaged(&error))?),
            Event::GeneralRef(name) => {
                let spelled = format!("&{};", name.decode().map_err(|error| damaged(&error))?);
                parent.append(
                    quick_xml::escape::unescape(&spelled).map_err(|error| damaged(&error))?.into_owned().into(),
                );
            }
            Event::Eof if depth > 1 => return Err(damaged(&format!("it ends inside <{}>", parent.tag))),
            Event::Eof => return parent.children.pop().ok_or_else(|| Fault(0, "this is neither XML nor JSON".into())),
            _ => {}
        }
        if open.len() > DEEPEST + 1 {
            return Err(Fault(offset, format!("this is nested more than {DEEPEST} deep")));
        }
        if let Some((node, parent)) = open.pop_if(|_| is_closed).zip(open.last_mut()) {
            // The oldest encoding has an element for each cell, which is kept as one more number of a list.
            if node.tag == "tile" && matches!(parent.tag, "data" | "chunk") {
                parent.text.to_mut().extend([node.get("gid").unwrap_or("0"), ","]);
            } else {
                tally.count(&node, depth)?;
                parent.children.push(node);
            }
        }
    }
}
