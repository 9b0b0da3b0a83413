//! Colours, properties and points, as Tiled spells them.

use super::tree::{Fault, Node};
use crate::import::map::Properties;
use foothold_runtime::view::PointF;
use foothold_shared::Colour;

/// `#rrggbb` or `#aarrggbb`, with its opacity.
pub fn colour(text: &str) -> Option<(Colour, f32)> {
    let digits = text.trim_start_matches('#');
    let value = u32::from_str_radix(digits, 16).ok()?;
    Some((Colour::hex(value), if digits.len() == 8 { (value >> 24) as f32 / 255.0 } else { 1.0 }))
}

/// The members of a property that is itself a class are named `property.member`.
pub fn properties(owner: &Node) -> Properties {
    let mut all = Properties::new();
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        let name = property.word("name");
        let members = properties(property);
        match members.is_empty() {
            true => all.push((
                name.into(),
                property.get("value").map_or_else(|| property.text.replace("\r\n", "\n"), Into::into),
            )),
            false => all.extend(members.into_iter().map(|(member, value)| (format!("{name}.{member}"), value))),
        }
    }
    all
}

pub fn points(shape: &Node) -> Result<Vec<PointF>, Fault> {
    let number = |text: &str| text.parse().ok().filter(|number: &f32| number.abs() < 1e9);
    let point = |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(PointF::new(number(x)?, number(y)?)));
    let pairs = shape.word("points").split_whitespace();
    pairs.map(|pair| point(pair).ok_or_else(|| shape.fault(format!("\"{pair}\" is not a point")))).collect()
}
