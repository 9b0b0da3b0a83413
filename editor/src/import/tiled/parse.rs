//! Telling Tiled's JSON from its XML by content, as files of both kinds have many endings.

use super::tree::{Fault, Node};
use super::{json, xml};

pub fn parse(text: &str) -> Result<Node<'_>, Fault> {
    match text.trim_start().chars().next() {
        Some('{') => json::parse(text),
        Some(_) => xml::parse(text),
        None => Err(Fault(0, "this file is empty".into())),
    }
}
