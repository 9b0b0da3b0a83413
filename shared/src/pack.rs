//! A game: its levels in order, and all that they share. This is everything that undo covers; a clone is cheap.

use crate::art::Art;
use crate::rules::abilities::Ability;
use crate::rules::look;
use crate::{
    Entity, FileError, Genre, Kind, Level, LevelId, PackId, Placed, Props, Settings, Size, Stem, files, limits,
};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    pub id: PackId,
    pub title: String,
    pub author: String,
    pub genre: Genre,
    pub rules: Props,
    pub presentation: Props,
    pub art: Arc<Art>,
    pub variants: Arc<Vec<Variant>>,
    /// Pieces of level kept for reuse. Each is a small level under the stamp's name.
    pub stamps: Arc<Vec<Level>>,
    pub levels: Vec<Slot>,
}

/// A place in the pack's order. A level that cannot be read keeps its place and its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    pub stem: Stem,
    pub content: Result<Arc<Level>, Arc<Unreadable>>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Unreadable {
    pub error: FileError,
    /// The file as it was, so that Save As takes it along.
    pub bytes: Option<Arc<[u8]>>,
}

impl Slot {
    pub fn level(&self) -> Option<&Arc<Level>> {
        self.content.as_ref().ok()
    }

    /// Its file, in canonical form if it can be read.
    pub fn to_bytes(&self) -> Option<Arc<[u8]>> {
        match &self.content {
            Ok(level) => Some(files::write_level(level).into_bytes().into()),
            Err(unreadable) => unreadable.bytes.clone(),
        }
    }

    pub fn name(&self) -> &str {
        self.level().map_or(self.stem.as_str(), |level| &level.name)
    }
}

/// A pack's own version of a kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    pub name: Arc<str>,
    pub kind: Kind,
    /// Empty for the kind's own.
    pub sprite: String,
    pub size: Option<Size>,
    pub props: Props,
}

impl Variant {
    pub const LARGEST_SIDE: i32 = 512;

    #[inline]
    pub fn place<'a>(variants: &'a [Self], entity: &'a Entity) -> Placed<'a> {
        let named =
            |name: &Arc<str>| variants.iter().find(|variant| variant.name == *name && variant.kind == entity.kind);
        Placed { entity, variant: entity.variant.as_ref().and_then(named) }
    }
}

impl Pack {
    /// A pack with no levels yet.
    pub fn new(title: impl Into<String>, genre: Genre) -> Self {
        Self {
            id: PackId::random(),
            title: title.into(),
            author: String::new(),
            genre,
            rules: Props::default(),
            presentation: Props::default(),
            art: Arc::default(),
            variants: Arc::default(),
            stamps: Arc::default(),
            levels: Vec::new(),
        }
    }

    /// A pack of just this level, which gives it its id.
    pub fn around(level: Level, genre: Genre) -> Self {
        let mut pack = Self { id: PackId(level.id.0.into()), ..Self::new(level.name.clone(), genre) };
        pack.levels.push(Slot { stem: Stem::for_name(&level.name, |_| false), content: Ok(Arc::new(level)) });
        pack
    }

    /// A copy that holds only what the levels share.
    pub fn without_levels(&self) -> Self {
        Self {
            title: self.title.clone(),
            author: self.author.clone(),
            rules: self.rules.clone(),
            presentation: self.presentation.clone(),
            art: self.art.clone(),
            variants: self.variants.clone(),
            stamps: self.stamps.clone(),
            levels: Vec::new(),
            ..*self
        }
    }

    pub fn readable_levels(&self) -> impl Iterator<Item = &Arc<Level>> {
        self.levels.iter().filter_map(Slot::level)
    }

    pub fn index_of(&self, stem: &Stem) -> Option<usize> {
        self.levels.iter().position(|slot| slot.stem == *stem)
    }

    pub fn index_of_id(&self, id: LevelId) -> Option<usize> {
        self.levels.iter().position(|slot| slot.level().is_some_and(|level| level.id == id))
    }

    pub fn level(&self, stem: &Stem) -> Option<&Arc<Level>> {
        self.levels[self.index_of(stem)?].level()
    }

    pub fn level_mut(&mut self, stem: &Stem) -> Option<&mut Level> {
        let index = self.index_of(stem)?;
        self.levels[index].content.as_mut().ok().map(Arc::make_mut)
    }

    /// Adds `level` at the end, under an id and a file name that are free.
    pub fn add_level(&mut self, mut level: Level) -> Result<Stem, String> {
        limits::check_levels(self.levels.len() + 1)?;
        while self.index_of_id(level.id).is_some() {
            level.id = LevelId::random();
        }
        let taken = |stem: &str| self.levels.iter().any(|slot| slot.stem.as_str().eq_ignore_ascii_case(stem));
        let stem = Stem::for_name(&level.name, taken);
        self.levels.push(Slot { stem: stem.clone(), content: Ok(Arc::new(level)) });
        Ok(stem)
    }

    #[inline]
    pub fn place<'a>(&'a self, entity: &'a Entity) -> Placed<'a> {
        Variant::place(&self.variants, entity)
    }

    /// Switches off an ability's rule, in the pack and in every level.
    pub fn withhold(&mut self, ability: Ability) {
        let field = &ability.rule().field;
        self.rules.set_over(Props::NONE, field, crate::Value::Flag(false));
        let levels = self.levels.iter_mut().filter_map(|slot| slot.content.as_mut().ok());
        for level in levels.filter(|level| level.rules.value(field).is_some()) {
            Arc::make_mut(level).rules.remove(field);
        }
    }

    /// The rules in force in `level`.
    pub fn rules_of<'a>(&'a self, level: &'a Level) -> Settings<'a> {
        Settings { own: &level.rules, inherited: &self.rules }
    }

    /// The size of the player's screen, in level pixels. A genre without the rules for a view shows each level whole.
    pub fn view_of(&self, level: &Level) -> Size {
        let rules = self.rules_of(level);
        if rules.get(&look::WHOLE_LEVEL) || !self.genre.has_rule(&look::WHOLE_LEVEL.field) {
            Size::new(level.size().width.min(limits::SCREEN_SIDE), level.size().height.min(limits::SCREEN_SIDE))
        } else {
            Size::new(rules.get(&look::VIEW_WIDTH), rules.get(&look::VIEW_HEIGHT))
        }
    }

    /// Whether `level` lies outside the story, and goes on until it is lost.
    pub fn is_endless(&self, level: &Level) -> bool {
        self.genre.declaration().endless.as_ref().is_some_and(|endless| self.rules_of(level).get(endless.rule))
    }

    pub fn shows(&self) -> Settings<'_> {
        Settings::of(&self.presentation)
    }
}
