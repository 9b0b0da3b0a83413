//! A file from reading to conversion: which format it has, what has a role in it, and the pack that it becomes.

use super::build;
use super::converted::Converted;
use super::format::{Contents, Format};
use super::guess::Guess;
use super::map::Map;
use super::roles::Roles;
use super::subject::{self, Subject};
use super::{input, ldtk, tiled};
use foothold_runtime::opening;
use foothold_shared::project::Inputs;
use foothold_shared::{Cell, FileError, Genre, Pack, PackId, Project, files, ids};
use std::path::Path;

/// The first that recognises a file reads it. Tiled takes any JSON, so narrower formats come before it.
const FORMATS: &[Format] = &[tiled::WORLD_FORMAT, ldtk::FORMAT, tiled::FORMAT];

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
    guess: Guess,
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
        if input::is_pack_folder(path) || ["ron", "txt", files::archive::ENDING].contains(&ending.as_str()) {
            return Ok(Self::Ready(Box::new(opening::open(path)?)));
        }
        let file = path.display().to_string();
        let bytes = input::read_document(path)?;
        let text = files::decode(&file, &bytes);
        let recognises = |format: &&Format| (format.recognises)(&ending, text.as_deref().unwrap_or_default());
        let Some(format) = FORMATS.iter().find(recognises) else {
            return Ok(Self::Ready(Box::new(opening::open(path)?)));
        };
        let text = text?;
        let title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let Contents { maps, id } = (format.read)(path, &title, &text)?;
        let id = PackId::of_text(PackId(ids::digest(&title)), id.as_deref().unwrap_or(&text));
        Ok(Self::Maps(Maps { file, title, guess: Guess::of(&maps), maps, inputs: Inputs::default(), id }))
    }

    /// Everything in it that has a role to choose.
    pub fn subjects(&self) -> &[Subject] {
        if let Self::Maps(source) = self { &source.guess.subjects } else { &[] }
    }

    /// The key in [`Roles`] that names just the topmost tile in `cell`. `level` counts from 0.
    pub fn tile_at(&self, level: usize, cell: Cell) -> Option<String> {
        let Self::Maps(source) = self else { return None };
        source
            .maps
            .get(level)?
            .layers
            .iter()
            .rev()
            .filter(|layer| layer.style.visible)
            .find_map(|layer| Some(subject::key(&layer.name, &layer.cells()?.at(cell).last()?.tile.key)))
    }

    /// The keys in [`Roles`] that name single tiles.
    fn tile_keys(&self) -> impl Iterator<Item = String> {
        let layers =
            if let Self::Maps(source) = self { &source.maps[..] } else { &[] }.iter().flat_map(|map| &map.layers);
        layers.flat_map(|layer| {
            let entries = layer.cells().into_iter().flat_map(|cells| &cells.legend);
            entries.filter_map(|entry| Some(subject::key(&layer.name, &entry.pieces.last()?.tile.key)))
        })
    }

    pub fn convert(&self, roles: &Roles) -> Result<Converted, FileError> {
        let source = match self {
            Self::Maps(source) => source,
            Self::Ready(opened) => {
                let first =
                    opened.project.slots_in_focus().next().map(|slot| (slot.stem.clone(), opened.notes.clone()));
                return Ok(Converted {
                    project: opened.project.clone(),
                    notes: first.into_iter().collect(),
                    exits: Vec::new(),
                });
            }
        };
        let new = || Project {
            former_id: Some(PackId(ids::digest(&source.title))),
            ..Project::new(Pack { id: source.id, ..Pack::new(&source.title, Genre::Platformer) })
        };
        let project = source.maps.iter().find_map(|map| map.exported.clone()).unwrap_or_else(new);
        let project = Project { inputs: source.inputs.clone(), ..project };
        build::pack(project, &source.maps, &source.guess, roles)
            .map_err(|message| FileError::new(&source.file, message))
    }
}

/// Opens anything that Foothold reads, with the roles that it guesses.
pub fn open(path: &Path) -> Result<Converted, FileError> {
    Source::read(path)?.convert(&Roles::default())
}

// These methods need a `Source`, which `roles` may not depend on.
impl Roles {
    /// These choices, and the guess for all that they leave open.
    pub fn with_guesses(&self, sources: &[Source]) -> Self {
        let mut all = self.clone();
        for subject in sources.iter().flat_map(Source::subjects) {
            all.set(&subject.key(), self.for_subject(subject));
        }
        all
    }

    /// The keys that name nothing in `sources`.
    pub fn unused(&self, sources: &[Source]) -> Vec<&str> {
        let of_subjects =
            sources.iter().flat_map(Source::subjects).flat_map(|subject| Self::keys_for(&subject.layer, &subject.what));
        self.keys_except(of_subjects.chain(sources.iter().flat_map(Source::tile_keys)))
    }
}
