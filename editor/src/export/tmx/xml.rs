//! Writing XML, in which a designer's text stays text.

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, Event};
use std::fmt::{self, Display, Write};

/// A document in memory. Writing to memory cannot fail, so the writer's results are ignored.
pub struct Xml {
    writer: Writer<Vec<u8>>,
    /// The latest start tag. It and `value` are reused, so that an element allocates nothing.
    start: BytesStart<'static>,
    /// Whether `start` is held back until it is known if its element is empty.
    is_start_pending: bool,
    value: String,
}

pub type Attribute<'a> = (&'a str, &'a dyn Display);

/// Whether XML can hold all of `text`.
pub fn can_hold(text: &str) -> bool {
    !text.contains(is_forbidden)
}

fn is_forbidden(letter: char) -> bool {
    letter < ' ' && !matches!(letter, '\n' | '\r' | '\t') || matches!(letter, '\u{fffe}' | '\u{ffff}')
}

/// Escapes an attribute's value. `quick_xml` lets forbidden characters through, and also newlines, returns and tabs,
/// which a reader turns into spaces.
struct Escaping<'a>(&'a mut String);

impl Write for Escaping<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars() {
            match letter {
                '<' | '>' | '&' | '"' | '\n' | '\r' | '\t' => write!(self.0, "&#{};", u32::from(letter))?,
                _ if is_forbidden(letter) => self.0.push(char::REPLACEMENT_CHARACTER),
                _ => self.0.push(letter),
            }
        }
        Ok(())
    }
}

impl Xml {
    pub fn new() -> Self {
        let mut writer = Writer::new_with_indent(Vec::new(), b' ', 1);
        let _ = writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        Self { writer, start: BytesStart::new(""), is_start_pending: false, value: String::new() }
    }

    pub fn finish(self) -> Vec<u8> {
        let mut bytes = self.writer.into_inner();
        bytes.push(b'\n');
        bytes
    }

    /// The element closes itself if `inside` writes nothing.
    pub fn element(&mut self, tag: &str, attributes: &[Attribute], inside: impl FnOnce(&mut Self)) {
        self.element_with(tag, attributes.iter().copied(), inside);
    }

    /// As [`Self::element`], for attributes of which some are optional.
    pub fn element_with<'a>(
        &mut self,
        tag: &str,
        attributes: impl Iterator<Item = Attribute<'a>>,
        inside: impl FnOnce(&mut Self),
    ) {
        self.begin(tag, attributes);
        inside(self);
        let event =
            if self.is_start_pending { Event::Empty(self.start.borrow()) } else { Event::End(BytesEnd::new(tag)) };
        let _ = self.writer.write_event(event);
        self.is_start_pending = false;
    }

    pub fn leaf(&mut self, tag: &str, attributes: &[Attribute]) {
        self.element(tag, attributes, |_| {});
    }

    /// Lets `write` append text that needs no escaping to the open element. The end tag follows on a new line.
    pub fn raw_text(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        self.write_pending_start();
        write(self.writer.get_mut());
    }

    /// `kind` is one of Tiled's types.
    pub fn property(&mut self, name: &dyn Display, kind: &str, value: &dyn Display) {
        self.leaf("property", &[("name", name), ("type", &kind), ("value", value)]);
    }

    /// Each a name, one of Tiled's types, and a value.
    pub fn properties(&mut self, properties: &[(&str, &str, &dyn Display)]) {
        self.element("properties", &[], |xml| {
            for (name, kind, value) in properties {
                xml.property(name, kind, value);
            }
        });
    }

    fn begin<'a>(&mut self, tag: &str, attributes: impl Iterator<Item = Attribute<'a>>) {
        self.write_pending_start();
        self.start.clear_attributes().set_name(tag.as_bytes());
        for (name, value) in attributes {
            self.value.clear();
            let _ = write!(Escaping(&mut self.value), "{value}");
            // Given as bytes, the value is not escaped a second time.
            self.start.push_attribute((name.as_bytes(), self.value.as_bytes()));
        }
        self.is_start_pending = true;
    }

    fn write_pending_start(&mut self) {
        if self.is_start_pending {
            let _ = self.writer.write_event(Event::Start(self.start.borrow()));
            self.is_start_pending = false;
        }
    }
}
