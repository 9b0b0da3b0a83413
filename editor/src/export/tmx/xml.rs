//! Writing XML, in which a designer's text stays text.

use std::fmt::{Display, Write};

pub struct Xml {
    pub text: String,
    depth: usize,
}

pub type Attributes<'a> = &'a [(&'a str, &'a dyn Display)];

/// Whether XML can hold all of `text`.
pub fn can_hold(text: &str) -> bool {
    !text.contains(is_forbidden)
}

fn is_forbidden(letter: char) -> bool {
    letter < ' ' && !matches!(letter, '\n' | '\r' | '\t') || matches!(letter, '\u{fffe}' | '\u{ffff}')
}

struct Escaping<'a>(&'a mut String);

impl Write for Escaping<'_> {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        text.chars().try_for_each(|letter| match letter {
            '<' | '>' | '&' | '"' | '\n' | '\r' | '\t' => write!(self.0, "&#{};", u32::from(letter)),
            _ => self.0.write_char(if is_forbidden(letter) { char::REPLACEMENT_CHARACTER } else { letter }),
        })
    }
}

impl Xml {
    pub fn document() -> Self {
        Self { text: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".into(), depth: 0 }
    }

    /// For what goes inside the root.
    pub fn part() -> Self {
        Self { text: String::new(), depth: 1 }
    }

    pub fn element(&mut self, tag: &str, attributes: Attributes, inside: impl FnOnce(&mut Self)) {
        self.text.extend(std::iter::repeat_n(" ", self.depth).chain(["<", tag]));
        for (name, value) in attributes {
            self.text.extend([" ", name, "=\""]);
            // Writing to a string cannot fail.
            let _ = write!(Escaping(&mut self.text), "{value}");
            self.text.push('"');
        }
        self.text.push_str(">\n");
        let opened = self.text.len();
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        match self.text.len() == opened {
            true => self.text.replace_range(opened - 2.., "/>\n"),
            false => self.text.extend(std::iter::repeat_n(" ", self.depth).chain(["</", tag, ">\n"])),
        }
    }

    pub fn leaf(&mut self, tag: &str, attributes: Attributes) {
        self.element(tag, attributes, |_| {});
    }

    /// Each a name, one of Tiled's types, and a value.
    pub fn properties(&mut self, properties: &[(&str, &str, &dyn Display)]) {
        self.element("properties", &[], |xml| {
            properties.iter().for_each(|(name, kind, value)| {
                xml.leaf("property", &[("name", name), ("type", kind), ("value", value)])
            })
        });
    }
}
