//! Several files put together as the levels of one pack, with a picture for choosing their roles by.

use super::converted::Notes;
use super::links::{self, LooseExits};
use super::roles::Roles;
use super::source::Source;
use foothold_runtime::view::{Assets, RectF, picture};
use foothold_shared::{FileError, PackId, Project, Stem};
use std::path::PathBuf;
use std::sync::Arc;

/// The longest side of a preview, in pixels.
const PREVIEW: f32 = 1_600.0;

pub struct Loaded {
    pub sources: Arc<Vec<Source>>,
    pub project: Project,
    /// Each level's stem, the index of its source, and its index among that source's levels.
    pub stems: Vec<(Stem, usize, usize)>,
    pub notes: Notes,
    /// `None` where there are no roles to choose.
    pub preview: Option<image::RgbaImage>,
}

impl Loaded {
    /// With a `base` the levels join that. `shown` is the number of the one to draw, among those that come in.
    pub fn of(
        paths: &[PathBuf],
        sources: Arc<Vec<Source>>,
        mut base: Option<Project>,
        roles: &Roles,
        shown: usize,
    ) -> Result<Self, FileError> {
        let mut stems = Vec::new();
        let mut notes = Notes::new();
        let mut exits = LooseExits::new();
        for (number, (source, path)) in sources.iter().zip(paths).enumerate() {
            let mut converted = source.convert(roles)?;
            let new = match &mut base {
                Some(project) => converted
                    .add_to(project, &mut notes, &mut exits)
                    .map_err(|message| FileError::new(path.display(), message))?,
                None => {
                    notes.append(&mut converted.notes);
                    exits.append(&mut converted.exits);
                    // A new id keeps this game's saves apart from those of others imported from the same file.
                    if converted.project.origin.is_none() && converted.project.former_id.is_some() {
                        converted.project.pack.id = PackId::random();
                    }
                    base.insert(converted.project).pack.levels.iter().map(|slot| slot.stem.clone()).collect()
                }
            };
            stems.extend(new.into_iter().enumerate().map(|(place, stem)| (stem, number, place)));
        }
        let mut project = base.ok_or_else(|| FileError::new("", "no file was named"))?;
        links::tie(exits, &mut project.pack);
        let asks = sources.iter().any(|source| !source.subjects().is_empty());
        let preview = stems.get(shown).filter(|_| asks).and_then(|(stem, ..)| project.pack.level(stem)).map(|level| {
            let view = RectF::from(level.bounds());
            let assets = Assets::new(&project.pack.art, &project.files, None);
            picture::revealed(&project.pack, level, &assets, (PREVIEW / view.size.x.max(view.size.y)).min(2.0))
        });
        Ok(Self { sources, project, stems, notes, preview })
    }
}
