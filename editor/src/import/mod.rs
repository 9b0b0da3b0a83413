//! Other people's files into packs. Tiled and LDtk are read into one model (`map`), the roles of its parts are guessed
//! (`guess`) or given (`roles`), and levels are built from both (`build`).

mod artwork;
mod build;
mod coverage;
mod finish;
mod guess;
mod images;
mod ldtk;
mod map;
mod objects;
pub mod own;
mod pictured;
mod roles;
mod shapes;
mod subjects;
mod tiled;
mod words;

pub use images::to_png;
pub use roles::{Role, Roles};
pub use subjects::Subject;

use foothold_runtime::{bundled, opening};
use foothold_shared::project::Inputs;
use foothold_shared::{Cell, FileError, Genre, Pack, PackId, Problem, Project, Stem, disk, files, ids};
use map::Map;
use std::collections::BTreeMap;
use std::path::Path;

/// What had to be guessed, added or left out, for each level.
pub type Notes = BTreeMap<Stem, Vec<Problem>>;

#[derive(Debug)]
pub struct Converted {
    pub project: Project,
    pub notes: Notes,
}

/// A file that has been read, and waits for the roles of its parts.
#[derive(Debug)]
pub enum Source {
    Maps(Maps),
    /// A file of Foothold's own, or one that leaves nothing to guess.
    Ready(Box<opening::Opened>),
}

#[derive(Debug)]
pub struct Maps {
    file: String,
    title: String,
    maps: Vec<Map>,
    guess: guess::Guess,
    inputs: Inputs,
    /// What tells it from another file of the same name.
    id: PackId,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let mut inputs = Inputs::default();
        let mut source = inputs.note(|| Self::read_files(path))?;
        match &mut source {
            Self::Maps(maps) => maps.inputs = inputs,
            Self::Ready(opened) => opened.project.inputs = inputs,
        }
        Ok(source)
    }

    fn read_files(path: &Path) -> Result<Self, FileError> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if disk::is_folder(path) || ["ron", "txt", files::archive::ENDING].contains(&ending.as_str()) {
            return Ok(Self::Ready(Box::new(opening::open(path)?)));
        }
        let file = path.display().to_string();
        let bytes = disk::read(path)?;
        let text = files::decode(&file, &bytes);
        // Other endings are told apart by how they begin; a text grid may begin with `<` too, but not with a tag.
        let begins = |with: &str| text.as_ref().is_ok_and(|text| text.trim_start().starts_with(with));
        let is_map = ["tmx", "tmj", "json", "xml", "ldtk"].contains(&ending.as_str())
            || ["<?xml", "<map", "{"].into_iter().any(begins);
        if !is_map {
            return Ok(Self::Ready(Box::new(opening::open(path)?)));
        }
        let text = text?;
        let title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (maps, own_id) = match ending == "ldtk" || ldtk::is_ldtk(&text) {
            true => ldtk::read(path, &text)?,
            false => (vec![tiled::read(path, &title, &text)?], None),
        };
        let id = PackId::of_text(PackId(ids::digest(&title)), own_id.as_deref().unwrap_or(&text));
        Ok(Self::Maps(Maps { file, title, guess: guess::Guess::of(&maps), maps, inputs: Inputs::default(), id }))
    }

    /// Everything in it that has a role to choose.
    pub fn subjects(&self) -> &[Subject] {
        if let Self::Maps(source) = self { &source.guess.subjects } else { &[] }
    }

    /// The name by which [`Roles`] knows the topmost tile in a cell of the level of this number, on its own.
    pub fn tile_at(&self, level: usize, cell: Cell) -> Option<String> {
        let Self::Maps(source) = self else { return None };
        source
            .maps
            .get(level)?
            .layers
            .iter()
            .rev()
            .filter(|layer| layer.style.visible)
            .find_map(|layer| Some(roles::key(&layer.name, &layer.cells()?.at(cell).last()?.tile.key)))
    }

    /// The names of all its tiles, each on its own.
    fn tile_keys(&self) -> impl Iterator<Item = String> {
        let layers =
            if let Self::Maps(source) = self { &source.maps[..] } else { &[] }.iter().flat_map(|map| &map.layers);
        layers.flat_map(|layer| {
            let entries = layer.cells().into_iter().flat_map(|cells| &cells.legend);
            entries.filter_map(|entry| Some(roles::key(&layer.name, &entry.pieces.last()?.tile.key)))
        })
    }

    pub fn convert(&self, roles: &Roles) -> Result<Converted, FileError> {
        let source = match self {
            Self::Maps(source) => source,
            Self::Ready(opened) => {
                let first =
                    opened.project.slots_in_focus().next().map(|slot| (slot.stem.clone(), opened.notes.clone()));
                return Ok(Converted { project: opened.project.clone(), notes: first.into_iter().collect() });
            }
        };
        let new = || Project {
            former_id: Some(PackId(ids::digest(&source.title))),
            ..Project::new(Pack { id: source.id, ..Pack::new(&source.title, Genre::Platformer) })
        };
        let project = source.maps.iter().find_map(|map| map.exported.clone()).unwrap_or_else(new);
        let project = Project { inputs: source.inputs.clone(), ..project };
        let mut artwork = artwork::Artwork::new(project);
        let mut notes = Notes::new();
        let template = artwork.project.pack.levels.pop().and_then(|slot| slot.content.ok());
        for (number, map) in source.maps.iter().enumerate() {
            let fail = |message| FileError::new(&source.file, message);
            let (level, own_notes) =
                build::level(number, map, template.as_deref(), &source.guess, roles, &mut artwork).map_err(fail)?;
            notes.insert(artwork.project.add_level(level).map_err(fail)?, own_notes);
        }
        Ok(Converted { project: artwork.project, notes })
    }
}

/// Without its line and column, which a [`FileError`] gives by itself.
fn json_message(author: &str, error: &serde_json::Error) -> String {
    let message = error.to_string();
    format!(
        "this is not the JSON that {author} writes: {}",
        message.rsplit_once(" at line ").map_or(&*message, |(what, _)| what)
    )
}

/// Opens anything that Foothold reads, with the roles that it guesses.
pub fn open(path: &Path) -> Result<Converted, FileError> {
    Source::read(path)?.convert(&Roles::default())
}

impl Converted {
    /// Adds the levels to `project`, with their rules and art. The first to come to a new, empty pack give it their genre.
    pub fn add_to(mut self, project: &mut Project, notes: &mut Notes) -> Result<Vec<Stem>, String> {
        if project.pack.levels.is_empty() && project.origin.is_none() {
            project.pack.genre = self.project.pack.genre;
            project.pack.presentation = self.project.pack.presentation.clone();
        }
        let stems = project.add_levels_of(&self.project, bundled::art())?;
        project.inputs.extend(&self.project.inputs);
        for (old, new) in self.project.slots_in_focus().zip(&stems) {
            notes.extend(self.notes.remove(&old.stem).map(|notes| (new.clone(), notes)));
        }
        Ok(stems)
    }
}
