//! How a setting is declared. Entity kinds, rules and presentation are all lists of [`Field`]s, and the inspector,
//! canvas handles, checks, files and reference pages read nothing else.

use crate::units::Unit;
use crate::{Colour, Kind, LevelId, Link, Milli, Point};
use std::{marker::PhantomData, sync::Arc};

/// A field is equal only to itself: a walker's `speed` is not a bunny's. It is known by its address, so it must be
/// declared as a `static`; a `const` may have another address at each use. To go by key, use [`Kind::field`].
#[derive(Debug)]
pub struct Field {
    /// Its name in files. It names one field within a kind, and one among the rules of all genres.
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub shape: Shape,
    pub handle: Handle,
    /// The first format that has it. A file that sets it states that, so that an older Foothold refuses the file by name.
    pub since: u32,
    /// A flag that makes this field do nothing while it is on, so that the editor need not show it.
    pub idle_while: Option<&'static Typed<bool>>,
}

/// The values that a field can take, and its default. Defaults belong to the file format: files leave them out.
#[derive(Debug)]
pub enum Shape {
    Flag {
        default: bool,
    },
    Number {
        default: Milli,
        least: Milli,
        most: Milli,
        unit: Unit,
    },
    Choice {
        default: u8,
        options: &'static [&'static str],
    },
    /// Any of the options at once, as one bit each.
    Set {
        default: u32,
        options: &'static [&'static str],
    },
    Text {
        multiline: bool,
    },
    Colour {
        default: Colour,
    },
    /// Points relative to the entity.
    Path {
        default: &'static [Point],
    },
    /// Other entities, of the same level unless the link `travels`. A `mutual` link joins exactly two, each to the other.
    Links {
        kinds: &'static [Kind],
        mutual: bool,
        travels: bool,
    },
    /// Another level of the pack.
    Level,
    /// A name in the art manifest; empty for none.
    Asset {
        default: &'static str,
        class: AssetClass,
    },
    /// Names of keyboard keys, with commas between them.
    Keys {
        default: &'static str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssetClass {
    Sprite,
    Background,
    Music,
    Font,
}

/// What a field means on the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    None,
    /// A text that is not written on the canvas.
    Unseen,
    Width,
    Height,
    /// Both sides of a round thing, in pixels.
    Diameter,
    /// A distance to either side, in tiles.
    Span,
    /// A distance all round, in tiles.
    Radius,
    /// Colours the sprite.
    Tint,
    /// Replaces the sprite.
    Sprite,
    /// The option's name is the sprite's pose.
    Pose,
    /// When on, the entity faces left.
    Mirror,
    /// When on, the path returns to its first point.
    Loop,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Flag(bool),
    Number(Milli),
    Choice(u8),
    Set(u32),
    Text(Arc<str>),
    Colour(Colour),
    Path(Arc<[Point]>),
    Links(Arc<[Link]>),
    Level(Option<LevelId>),
}

impl Field {
    pub fn default_value(&self) -> Value {
        match self.shape {
            Shape::Flag { default } => Value::Flag(default),
            Shape::Number { default, .. } => Value::Number(default),
            Shape::Choice { default, .. } => Value::Choice(default),
            Shape::Set { default, .. } => Value::Set(default),
            Shape::Text { .. } => Value::Text(Arc::default()),
            Shape::Colour { default } => Value::Colour(default),
            Shape::Path { default } => Value::Path(default.into()),
            Shape::Links { .. } => Value::Links(Arc::default()),
            Shape::Level => Value::Level(None),
            Shape::Asset { default, .. } | Shape::Keys { default } => Value::Text(default.into()),
        }
    }

    /// The nearest value to `number` that this field allows.
    pub fn nearest(&self, number: Milli) -> Value {
        match self.shape {
            Shape::Number { least, most, unit, .. } => {
                let rounded = if unit.is_whole() { Milli::from_whole(number.times(1)) } else { number };
                Value::Number(rounded.clamp(least, most))
            }
            _ => self.default_value(),
        }
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Field {}

/// A field together with the Rust type that code reads it as. Declare it as a `static`: see [`Field`].
#[derive(Debug)]
pub struct Typed<T> {
    pub field: Field,
    reads_as: PhantomData<fn() -> T>,
}

/// A field's key, label and help.
pub type Words = (&'static str, &'static str, &'static str);

impl<T> Typed<T> {
    pub const fn new((key, label, help): Words, shape: Shape) -> Self {
        Self {
            field: Field {
                key,
                label,
                help,
                shape,
                handle: Handle::None,
                since: crate::files::FORMAT,
                idle_while: None,
            },
            reads_as: PhantomData,
        }
    }

    pub const fn since(mut self, format: u32) -> Self {
        self.field.since = format;
        self
    }

    pub const fn idle_while(mut self, flag: &'static Typed<bool>) -> Self {
        self.field.idle_while = Some(flag);
        self
    }

    pub const fn shown_as(mut self, handle: Handle) -> Self {
        self.field.handle = handle;
        self
    }
}

pub const fn flag(words: Words, default: bool) -> Typed<bool> {
    Typed::new(words, Shape::Flag { default })
}

pub const fn number(words: Words, default: f64, (least, most): (f64, f64), unit: Unit) -> Typed<Milli> {
    Typed::new(
        words,
        Shape::Number { default: Milli::of(default), least: Milli::of(least), most: Milli::of(most), unit },
    )
}

pub const fn whole(words: Words, default: i32, (least, most): (i32, i32), unit: Unit) -> Typed<i32> {
    Typed::new(words, number(words, default as f64, (least as f64, most as f64), unit).field.shape)
}

pub const fn choice<T: Choice>(words: Words, default: u8) -> Typed<T> {
    Typed::new(words, Shape::Choice { default, options: T::NAMES })
}

pub const fn set<T: Choice>(words: Words, default: u32) -> Typed<SetOf<T>> {
    Typed::new(words, Shape::Set { default, options: T::NAMES })
}

pub const fn text(words: Words, multiline: bool) -> Typed<Arc<str>> {
    Typed::new(words, Shape::Text { multiline })
}

pub const fn colour(words: Words, default: u32) -> Typed<Colour> {
    Typed::new(words, Shape::Colour { default: Colour::hex(default) })
}

pub const fn asset(words: Words, class: AssetClass, default: &'static str) -> Typed<Arc<str>> {
    Typed::new(words, Shape::Asset { default, class })
}

/// A Rust type that a [`Value`] can be read as and made from.
pub trait FieldValue: Default {
    fn from_value(value: &Value) -> Option<Self>;
    fn into_value(self) -> Value;
}

macro_rules! field_values {
    ($($type:ty => $variant:ident),*) => {$(
        impl FieldValue for $type {
            fn from_value(value: &Value) -> Option<Self> {
                if let Value::$variant(inner) = value { Some(inner.clone()) } else { None }
            }
            fn into_value(self) -> Value {
                Value::$variant(self)
            }
        }
    )*};
}

field_values!(bool => Flag, Milli => Number, Arc<str> => Text, Colour => Colour, Arc<[Point]> => Path,
    Arc<[Link]> => Links, Option<LevelId> => Level);

impl FieldValue for i32 {
    fn from_value(value: &Value) -> Option<Self> {
        Milli::from_value(value).map(Milli::whole)
    }
    fn into_value(self) -> Value {
        Value::Number(Milli::from_whole(self))
    }
}

/// An enum whose variants have names in files. Declare one with [`choices!`](crate::choices).
pub trait Choice: Copy + Default + 'static {
    const ALL: &'static [Self];
    const NAMES: &'static [&'static str];
    fn index(self) -> u8;
}

/// Declares a [`Choice`] enum.
#[macro_export]
macro_rules! choices {
    ($(#[$doc:meta])* $name:ident { $first:ident = $first_text:literal $(, $variant:ident = $text:literal)* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name { #[default] $first, $($variant),* }

        impl $name {
            /// Its place in a set.
            pub const fn bit(self) -> u32 {
                1 << self as u32
            }

            pub const fn name(self) -> &'static str {
                <Self as $crate::field::Choice>::NAMES[self as usize]
            }
        }

        impl $crate::field::Choice for $name {
            const ALL: &'static [Self] = &[Self::$first, $(Self::$variant),*];
            const NAMES: &'static [&'static str] = &[$first_text, $($text),*];
            fn index(self) -> u8 {
                self as u8
            }
        }

        impl $crate::field::FieldValue for $name {
            fn from_value(value: &$crate::Value) -> Option<Self> {
                let $crate::Value::Choice(index) = value else { return None };
                <Self as $crate::field::Choice>::ALL.get(usize::from(*index)).copied()
            }
            fn into_value(self) -> $crate::Value {
                $crate::Value::Choice(self as u8)
            }
        }
    };
}

/// Some of the variants of a [`Choice`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SetOf<T>(u32, PhantomData<T>);

impl<T: Choice> SetOf<T> {
    pub fn of(members: &[T]) -> Self {
        Self(members.iter().fold(0, |bits, member| bits | 1 << member.index()), PhantomData)
    }

    pub fn has(self, member: T) -> bool {
        self.0 >> member.index() & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = T> {
        T::ALL.iter().copied().filter(move |member| self.has(*member))
    }
}

impl<T: Choice> FieldValue for SetOf<T> {
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Set(bits) = value { Some(Self(*bits, PhantomData)) } else { None }
    }
    fn into_value(self) -> Value {
        Value::Set(self.0)
    }
}

/// `snake_case` as words for people: "high_scores" becomes "High scores".
pub fn label_of(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
