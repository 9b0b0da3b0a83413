//! Classic Stick Man control files: numbers and one file name, separated by white space.

use super::{FileError, PackPath, decode};
use crate::art::Sprite;
use crate::field::SetOf;
use crate::kinds::block;
use crate::rules::presentation::{self as shows, GameOver, HudPart};
use crate::rules::{look, platformer as rules};
use crate::{Colour, Entity, Genre, Kind, Level, LevelId, Milli, Pack, Point, Props, Rect, Size, TILE, limits};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The built-in figures: the word in a classic image's name, the sprite, and its size.
const FIGURES: [(&str, &str, Size); 4] = [
    ("stick10.", "stick_small", Size::new(10, 20)),
    ("stick30.", "stick_large", Size::new(30, 60)),
    ("stick40.", "stick_giant", Size::new(40, 80)),
    ("", "stick", Size::new(20, 40)),
];

#[derive(Debug, PartialEq, Eq)]
pub struct ControlFile {
    area: Size,
    corner: Point,
    /// The figure's image, which may lie beside the file.
    pub image: String,
    walk_speed: Milli,
    fall_speed: Milli,
    platforms: Vec<(Rect, Colour)>,
}

/// Whether a file starts as a control file does: with a number.
pub fn is_control_file(bytes: &[u8]) -> bool {
    decode("", bytes).is_ok_and(|text| text.trim_start().starts_with(|first: char| first.is_ascii_digit()))
}

struct Words<'a> {
    file: &'a str,
    text: &'a str,
    offset: usize,
}

impl<'a> Words<'a> {
    fn is_done(&self) -> bool {
        self.text[self.offset..].trim_start().is_empty()
    }

    fn next<T>(&mut self, expected: &str, read: impl Fn(&'a str) -> Option<T>) -> Result<T, FileError> {
        let rest = self.text[self.offset..].trim_start();
        let Some(word) = rest.split_whitespace().next() else {
            return Err(
                FileError::new(self.file, format!("expected {expected}, but the file ends")).at(self.text, self.offset)
            );
        };
        let start = self.text.len() - rest.len();
        self.offset = start + word.len();
        read(word).ok_or_else(|| {
            FileError::new(self.file, format!("expected {expected}, but found `{word}`")).at(self.text, start)
        })
    }

    fn number(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32, FileError> {
        let expected = format!("{what} (a whole number from {} to {})", range.start(), range.end());
        self.next(&expected, |word| word.parse().ok().filter(|number| range.contains(number)))
    }

    /// Pixels each update, as tiles a second.
    fn speed(&mut self, what: &str, milliseconds: i32) -> Result<Milli, FileError> {
        let pixels = self.number(what, 0..=milliseconds * 4)?;
        Ok(Milli::of(f64::from(pixels) * 1000.0 / f64::from(milliseconds * TILE)))
    }
}

pub fn read(file: &str, bytes: &[u8]) -> Result<ControlFile, FileError> {
    let text = decode(file, bytes)?;
    let mut words = Words { file, text: &text, offset: 0 };
    let side = || 1..=16_384;
    let place = || -16_384..=16_384;
    let area =
        Size::new(words.number("the play area's width", side())?, words.number("the play area's height", side())?);
    let corner = Point::new(words.number("the figure's x", place())?, words.number("the figure's y", place())?);
    let image =
        words.next("the name of the figure's image", |word| word.parse::<f64>().is_err().then(|| word.to_owned()))?;
    let milliseconds = words.number("the milliseconds per update", 1..=10_000)?;
    let walk_speed = words.speed("the pixels sideways per update", milliseconds)?;
    let fall_speed = words.speed("the pixels of fall per update", milliseconds)?;
    let mut platforms = Vec::new();
    while !words.is_done() {
        if platforms.len() == limits::ENTITIES - 1 {
            return Err(FileError::new(file, "the level is over the limit of 1 million entities"));
        }
        let corner = Point::new(words.number("a platform's x", place())?, words.number("the platform's y", place())?);
        let size =
            Size::new(words.number("the platform's width", side())?, words.number("the platform's height", side())?);
        let mut colour = [0; 3];
        for (part, name) in colour.iter_mut().zip(["the platform's red", "the platform's green", "the platform's blue"])
        {
            *part = words.number(name, 0..=255)? as u8;
        }
        platforms.push((Rect::at(corner, size), Colour(colour)));
    }
    Ok(ControlFile { area, corner, image, walk_speed, fall_speed, platforms })
}

/// How a classic game is shown: a clock, a Restart button, and huge letters at the end.
pub fn presentation() -> Props {
    (Props::default().with(&shows::HUD, SetOf::of(&[HudPart::Clock, HudPart::RestartButton])))
        .with(&shows::MENUS, SetOf::of(&[shows::Menu::Sliders]))
        .with(&shows::GAME_OVER, GameOver::HugeLetters)
}

impl ControlFile {
    /// A pack of one toy level. `figure` is the file's own image and its size, if that was found.
    pub fn into_pack(self, name: &str, figure: Option<(PackPath, Size)>) -> Pack {
        let mut level = Level::new(name, (self.area.width + TILE - 1) / TILE, (self.area.height + TILE - 1) / TILE);
        level.id = LevelId(crate::ids::digest(name) as u32);
        level.trim = Point::new(level.size().width - self.area.width, level.size().height - self.area.height);
        let mut art = crate::art::Art::default();
        let (sprite, body) = match figure {
            Some((image, size)) => {
                let name = crate::ids::slug(image.file_name());
                art.sprites.insert(name.clone(), Sprite::still(image, size));
                (name, size)
            }
            None => {
                let (_, sprite, size) =
                    FIGURES.iter().find(|(word, ..)| self.image.to_lowercase().contains(word)).unwrap_or(&FIGURES[3]);
                ((*sprite).to_owned(), *size)
            }
        };
        level.rules = (rules::classic().with(&rules::REACH_PORTAL, false).with(&rules::HERO, sprite.into()))
            .with(&rules::WALK_SPEED, self.walk_speed)
            .with(&rules::FALL_SPEED, self.fall_speed)
            .with(&look::WHOLE_LEVEL, true)
            .with(&look::BACKGROUND, "paper".into())
            .with(&look::MUSIC, "sketch".into())
            .with(&look::TINT, Colour::hex(0x1b_1528));
        for (field, pixels) in [(&rules::BODY_WIDTH.field, body.width), (&rules::BODY_HEIGHT.field, body.height)] {
            level.rules.insert(field, field.nearest(Milli::from_whole(pixels)));
        }
        level.entities.add_repeatably(Entity::new(Kind::Start, Rect::at(self.corner, body).feet()));
        for (area, colour) in self.platforms {
            let size = area.size();
            let entity =
                Entity::new(Kind::Block, area.feet()).with(&block::WIDTH, size.width).with(&block::HEIGHT, size.height);
            level.entities.add_repeatably(entity.with(&block::COLOUR, colour));
        }
        Pack { presentation: presentation(), art: Arc::new(art), ..Pack::around(level, Genre::Platformer) }
    }
}
