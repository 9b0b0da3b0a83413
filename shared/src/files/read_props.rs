//! Reading fields by their declarations, inside ron's own parse so that every error has its line and column.

use crate::rules::{self, presentation};
use crate::{Entity, EntityId, Field, Genre, Kind, Link, Milli, Point, Props, Shape, Size, Value, Variant, limits};
use serde::de::{self, DeserializeSeed, EnumAccess, Error, MapAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::{fmt, sync::Arc};

/// A bare word: the name of a field, kind or choice.
struct Word<'a>(&'a str);

impl<'de> Deserialize<'de> for Word<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Borrow;
        impl<'de> Visitor<'de> for Borrow {
            type Value = Word<'de>;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a name")
            }
            fn visit_borrowed_str<E>(self, word: &'de str) -> Result<Word<'de>, E> {
                Ok(Word(word))
            }
        }
        deserializer.deserialize_identifier(Borrow)
    }
}

fn unknown<'a, E: Error>(what: &str, word: &str, known: impl Iterator<Item = &'a str>) -> E {
    let known: Vec<_> = known.collect();
    let near: Vec<_> =
        known.iter().copied().filter(|name| known.len() < 30 || name.get(..1) == word.get(..1)).collect();
    match near.is_empty() {
        true => E::custom(format!("unknown {what} `{word}`")),
        false => E::custom(format!("unknown {what} `{word}`; expected one of {}", near.join(", "))),
    }
}

#[derive(Deserialize)]
#[serde(try_from = "(i32, i32)")]
pub(super) struct Position(pub Point);

impl TryFrom<(i32, i32)> for Position {
    type Error = String;
    fn try_from((x, y): (i32, i32)) -> Result<Self, String> {
        let point = Point::new(x, y);
        (point.limited() == point)
            .then_some(Self(point))
            .ok_or_else(|| format!("({x}, {y}) is farther than any level reaches"))
    }
}

struct ValueOf(&'static Field);

impl<'de> DeserializeSeed<'de> for ValueOf {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        let key = self.0.key;
        let option = |options: &[&str], Word(word): Word| {
            let index = options.iter().position(|option| option.eq_ignore_ascii_case(word));
            index.ok_or_else(|| unknown::<D::Error>(key, word, options.iter().copied()))
        };
        Ok(match self.0.shape {
            Shape::Flag { .. } => Value::Flag(Deserialize::deserialize(from)?),
            Shape::Number { least, most, unit, .. } => {
                let number = Milli::deserialize(from)?;
                if self.0.nearest(number) != Value::Number(number) {
                    let whole = if unit.is_whole() { "whole " } else { "" };
                    return Err(Error::custom(format!(
                        "`{key}` is {number}, but must be a {whole}number from {least} to {most}"
                    )));
                }
                Value::Number(number)
            }
            Shape::Choice { options, .. } => Value::Choice(option(options, Word::deserialize(from)?)? as u8),
            Shape::Set { options, .. } => {
                let mut words = Vec::<Word>::deserialize(from)?.into_iter();
                Value::Set(words.try_fold(0, |bits, word| option(options, word).map(|index| bits | 1 << index))?)
            }
            Shape::Text { .. } | Shape::Asset { .. } | Shape::Keys { .. } => {
                Value::Text(Deserialize::deserialize(from)?)
            }
            Shape::Colour { .. } => Value::Colour(Deserialize::deserialize(from)?),
            Shape::Path { .. } => {
                let points = Vec::<Position>::deserialize(from)?;
                if points.len() > limits::PATH_POINTS {
                    return Err(Error::custom(format!("a path has at most {} points", limits::PATH_POINTS)));
                }
                Value::Path(points.into_iter().map(|point| point.0).collect())
            }
            Shape::Links { travels, .. } => {
                let links = Arc::<[Link]>::deserialize(from)?;
                if !travels && links.iter().any(|link| link.level.is_some()) {
                    return Err(Error::custom(format!("this `{key}` must be in the same level; use a passage")));
                }
                Value::Links(links)
            }
            Shape::Level => Value::Level(Deserialize::deserialize(from)?),
        })
    }
}

/// Reads the value of the field called `word` into `props`.
fn read_field<'de, M: MapAccess<'de>>(
    map: &mut M,
    word: &str,
    fields: impl Iterator<Item = &'static Field> + Clone,
    props: &mut Props,
) -> Result<(), M::Error> {
    let found = fields.clone().find(|field| field.key.eq_ignore_ascii_case(word));
    let field = found.ok_or_else(|| unknown::<M::Error>("field", word, fields.map(|field| field.key)))?;
    if props.value(field).is_some() {
        return Err(Error::duplicate_field(field.key));
    }
    props.insert(field, map.next_value_seed(ValueOf(field))?);
    Ok(())
}

struct PropsOf<I>(I);

impl<'de, I: Iterator<Item = &'static Field> + Clone> Visitor<'de> for PropsOf<I> {
    type Value = Props;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("settings in brackets")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Props, M::Error> {
        let mut props = Props::default();
        while let Some(Word(word)) = map.next_key()? {
            read_field(&mut map, word, self.0.clone(), &mut props)?;
        }
        Ok(props)
    }
}

pub fn rules<'de, D: Deserializer<'de>>(from: D) -> Result<Props, D::Error> {
    from.deserialize_struct("", &[], PropsOf(Genre::every_rule()))
}

pub fn presentation<'de, D: Deserializer<'de>>(from: D) -> Result<Props, D::Error> {
    from.deserialize_struct("", &[], PropsOf(rules::fields_of(presentation::GROUPS)))
}

/// What follows a kind's name: the keys that are not its fields, then those that are.
trait Record: Sized {
    fn read<'de, M: MapAccess<'de>>(kind: Kind, map: M) -> Result<Self, M::Error>;
}

/// Reads `kind(key: value, …)`.
struct Line<R>(Option<Kind>, std::marker::PhantomData<R>);

impl<'de, R: Record> Visitor<'de> for Line<R> {
    type Value = R;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a kind with its fields, such as coin(at: (8, 16))")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<R, A::Error> {
        let (Word(word), fields) = access.variant()?;
        let kind = Kind::named(word)
            .ok_or_else(|| unknown::<A::Error>("kind", word, Kind::ALL.iter().map(|kind| kind.name())))?;
        fields.struct_variant(&[], Self(Some(kind), self.1))
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<R, M::Error> {
        R::read(self.0.ok_or_else(|| M::Error::missing_field("kind"))?, map)
    }
}

fn read_once<'de, M: MapAccess<'de>, T: Deserialize<'de>>(
    map: &mut M,
    key: &'static str,
    slot: &mut Option<T>,
) -> Result<(), M::Error> {
    slot.replace(map.next_value()?).map_or(Ok(()), |_| Err(Error::duplicate_field(key)))
}

impl Record for Entity {
    fn read<'de, M: MapAccess<'de>>(kind: Kind, mut map: M) -> Result<Self, M::Error> {
        let mut id = None::<EntityId>;
        let mut at = None::<Position>;
        let mut variant = None;
        let mut props = Props::default();
        while let Some(Word(word)) = map.next_key()? {
            match word {
                "id" => read_once(&mut map, "id", &mut id)?,
                "at" => read_once(&mut map, "at", &mut at)?,
                "variant" => read_once(&mut map, "variant", &mut variant)?,
                _ => read_field(&mut map, word, kind.declaration().fields.iter().copied(), &mut props)?,
            }
        }
        let at = at.ok_or_else(|| M::Error::missing_field("at"))?.0;
        Ok(Self { id: id.unwrap_or_default(), kind, at, variant, props })
    }
}

impl Record for Variant {
    fn read<'de, M: MapAccess<'de>>(kind: Kind, mut map: M) -> Result<Self, M::Error> {
        let mut name = None::<Arc<str>>;
        let mut sprite = None;
        let mut size = None::<Size>;
        let mut props = Props::default();
        while let Some(Word(word)) = map.next_key()? {
            match word {
                "name" => read_once(&mut map, "name", &mut name)?,
                "sprite" => read_once(&mut map, "sprite", &mut sprite)?,
                "size" => read_once(&mut map, "size", &mut size)?,
                _ => read_field(&mut map, word, kind.declaration().fields.iter().copied(), &mut props)?,
            }
        }
        if size.is_some_and(|size| size.width.max(size.height) > Self::LARGEST_SIDE) {
            return Err(Error::custom(format!("a variant's size is at most {} pixels a side", Self::LARGEST_SIDE)));
        }
        Ok(Self {
            name: name.ok_or_else(|| M::Error::missing_field("name"))?,
            kind,
            sprite: sprite.unwrap_or_default(),
            size,
            props,
        })
    }
}

impl<'de> Deserialize<'de> for Entity {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_enum("", &[], Line(None, std::marker::PhantomData))
    }
}

impl<'de> Deserialize<'de> for Variant {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_enum("", &[], Line(None, std::marker::PhantomData))
    }
}

/// Reads a list, and stops with an error at the item after the `MOST`th.
pub fn at_most<'de, const MOST: usize, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    struct Bounded<T>(usize, std::marker::PhantomData<T>);
    impl<'de, T: Deserialize<'de>> Visitor<'de> for Bounded<T> {
        type Value = Vec<T>;
        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list")
        }
        fn visit_seq<S: de::SeqAccess<'de>>(self, mut list: S) -> Result<Vec<T>, S::Error> {
            let mut items = Vec::new();
            while let Some(item) = list.next_element()? {
                if items.len() == self.0 {
                    return Err(Error::custom(format!("this list is over the limit of {} items", self.0)));
                }
                items.push(item);
            }
            Ok(items)
        }
    }
    from.deserialize_seq(Bounded(MOST, std::marker::PhantomData))
}
