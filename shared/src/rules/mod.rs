//! Settings of a pack or level, declared once. A level's rules lie over its pack's; presentation is the pack's alone.

pub mod abilities;
pub mod arena;
pub mod look;
pub mod platformer;
pub mod presentation;
pub mod shooter;

use crate::{Field, Props};

/// A heading in the inspector and on the reference page.
#[derive(Debug)]
pub struct Group {
    pub label: &'static str,
    pub fields: &'static [&'static Field],
}

/// A named feel for one or more groups: choosing it resets their fields and then sets these values.
#[derive(Debug)]
pub struct Preset {
    pub label: &'static str,
    pub help: &'static str,
    pub groups: &'static [&'static Group],
    pub values: fn() -> Props,
}

impl Preset {
    pub fn apply(&self, props: &mut Props, inherited: &Props) {
        let values = (self.values)();
        for field in fields_of(self.groups) {
            props.set_over(inherited, field, crate::Settings::of(&values).value(field));
        }
    }
}

pub fn fields_of(groups: &'static [&'static Group]) -> impl Iterator<Item = &'static Field> + Clone {
    groups.iter().flat_map(|group| group.fields.iter().copied())
}
