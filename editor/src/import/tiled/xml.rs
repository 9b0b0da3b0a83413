//! Tiled's XML as a tree.

use super::tree::{DEEPEST, Fault, Node, Tally};
use quick_xml::escape::unescape;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;
use std::fmt::Display;

pub fn parse(text: &str) -> Result<Node<'_>, Fault> {
    let mut reader = quick_xml::Reader::from_str(text);
    let mut open = vec![Node::default()];
    let mut tally = Tally::default();
    loop {
        let offset = reader.buffer_position() as usize;
        let damaged = |error: &dyn Display| Fault(offset, format!("this is not well-formed XML: {error}"));
        let event = reader.read_event().map_err(|error| damaged(&error))?;
        let depth = open.len();
        let Some(parent) = open.last_mut() else { return Err(damaged(&"it closes more than it opens")) };
        let is_closed = matches!(event, Event::Empty(_) | Event::End(_));
        match event {
            Event::Start(tag) | Event::Empty(tag) => {
                // The event's text does not outlive the event, so borrow the same bytes from the file.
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
                parent.append(unescape(&spelled).map_err(|error| damaged(&error))?.into_owned().into());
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
