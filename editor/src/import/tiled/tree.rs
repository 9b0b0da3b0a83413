//! A file of Tiled's as a tree of elements. Its JSON is given the shape of its XML, so that one reader serves both.

use foothold_shared::{FileError, limits};
use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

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
    pub fn in_file(self, file: impl Display, text: &str) -> FileError {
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

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>, Fault> {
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

    pub fn append(&mut self, text: Cow<'a, str>) {
        match self.text.is_empty() {
            true => self.text = text,
            false => self.text.to_mut().push_str(&text),
        }
    }
}
