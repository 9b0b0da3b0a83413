//! Something wrong with a level, where it is, and how to mend it where that is plain.

use crate::rules::abilities::Ability;
use crate::{Cell, Entity, EntityId, Field, Level, Link, PackPath, Point, Stem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub const fn name(self) -> &'static str {
        self.into_str()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    pub at: Option<Cell>,
    pub entity: Option<EntityId>,
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fix {
    Add(Entity),
    Move(EntityId, Point),
    Delete(EntityId),
    Reset(EntityId, &'static Field),
    DropBrokenLinks(EntityId),
    DropLink(EntityId, Link),
    DropVariant(EntityId),
    NewLevelId,
    /// Needs the designer to pick a file, so [`Fix::apply`] leaves it to the editor.
    FindFile(PackPath),
    /// Changes the pack, so [`Fix::apply`] leaves it to [`crate::Project::list_level`].
    List(Stem),
    /// Changes the pack, so [`Fix::apply`] leaves it to [`crate::Pack::withhold`].
    Withhold(Ability),
}

impl Problem {
    pub fn error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), at: None, entity: None, fix: None }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub fn at(self, cell: Cell) -> Self {
        Self { at: Some(cell), ..self }
    }

    pub fn on(self, entity: &Entity) -> Self {
        Self { entity: Some(entity.id), ..self.at(entity.at.standing_cell()) }
    }

    pub fn fixed_by(self, fix: impl Into<Option<Fix>>) -> Self {
        Self { fix: fix.into(), ..self }
    }
}

impl Fix {
    pub const fn label(&self) -> &'static str {
        match self {
            Self::Add(_) => "Add one",
            Self::Move(..) => "Move it out",
            Self::Delete(_) => "Delete it",
            Self::Reset(..) => "Reset",
            Self::DropBrokenLinks(_) | Self::DropLink(..) => "Unlink",
            Self::Withhold(_) => "Start without it",
            Self::DropVariant(_) => "Use the plain kind",
            Self::NewLevelId => "Give it a new id",
            Self::FindFile(_) => "Find it…",
            Self::List(_) => "Add it to the pack",
        }
    }

    pub fn apply(&self, level: &mut Level) {
        let before = level.entities.clone();
        let mut change = |id: &EntityId, change: &dyn Fn(&mut Entity)| {
            if let Some(entity) = level.entities.get_mut(*id) {
                change(entity);
            }
        };
        match self {
            Self::Move(id, to) => change(id, &|entity| entity.at = *to),
            Self::Reset(id, field) => change(id, &|entity| entity.props.remove(field)),
            Self::DropVariant(id) => change(id, &|entity| entity.variant = None),
            Self::DropBrokenLinks(id) => change(id, &|entity| {
                let kind = entity.kind;
                entity.relink(|link| before.get(link).and_then(|target| kind.link_field(target.kind)).map(|_| link));
            }),
            Self::DropLink(id, link) => change(id, &|entity| entity.change_links(|own| (own != *link).then_some(own))),
            Self::Add(entity) => {
                level.entities.add(entity.clone());
            }
            Self::Delete(id) => level.entities.remove(|entity| entity.id == *id),
            Self::NewLevelId => level.id = crate::LevelId::random(),
            Self::FindFile(_) | Self::List(_) | Self::Withhold(_) => {}
        }
    }
}
