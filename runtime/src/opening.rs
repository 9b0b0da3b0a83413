//! Opening whatever a user points at: Foothold's own files, or a kind that converts without any questions.

use crate::view::Sheet;
use foothold_shared::files::{self, stickman, text_grid};
use foothold_shared::paths::folder_of;
use foothold_shared::{FileError, Genre, Pack, PackPath, Problem, Project, disk, paths};
use std::path::Path;
use std::sync::Arc;

/// A project, and what had to be guessed or added to make it.
#[derive(Debug)]
pub struct Opened {
    pub project: Project,
    pub notes: Vec<Problem>,
}

pub fn open(path: &Path) -> Result<Opened, FileError> {
    let has_ending = |ending: &str| paths::has_ending(path, ending);
    if disk::is_folder(path) || has_ending("ron") || has_ending(files::archive::ENDING) {
        return Ok(Opened { project: Project::open(path)?, notes: Vec::new() });
    }
    if ["tmx", "tmj", "json", "world", "ldtk"].into_iter().any(has_ending) {
        return Err(FileError::new(
            path.display(),
            "this map needs importing first: use the editor, or `foothold import`",
        ));
    }
    convert(path)
}

/// Reads a text grid or a Stick Man control file as a pack of one level, named after the file.
pub fn convert(path: &Path) -> Result<Opened, FileError> {
    let file = path.display().to_string();
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let bytes = disk::read(path)?;
    if files::archive::is_archive(&bytes) {
        return Ok(Opened { project: Project::from_archive(&file, &bytes)?, notes: Vec::new() });
    }
    let text = files::decode(&file, &bytes)?;
    if text.trim_start().starts_with('(') {
        return Ok(Opened { project: Project::open(path)?, notes: Vec::new() });
    }
    if !stickman::is_control_file(&bytes) {
        let grid = text_grid::read(&file, &name, &bytes)?;
        // Spaces are cells in a grid, so the id is derived from the parsed level and not from the words of the text.
        let read = files::write_level(&grid.level);
        let project = Project::new(Pack::around(grid.level, Genre::Platformer)).identified_by(&read);
        return Ok(Opened { project, notes: grid.warnings });
    }
    let control = stickman::read(&file, &bytes)?;
    let beside =
        PackPath::try_from(control.image.clone()).ok().and_then(|image| disk::inside(folder_of(path), &image).ok());
    let mut art = Project::new(Pack::new("", Genre::Platformer));
    let mut notes = Vec::new();
    let figure = match beside.filter(|image| disk::exists(image)) {
        Some(image) => {
            let bytes: Arc<[u8]> = disk::read(&image)?.into();
            let size = Sheet::new(bytes.clone()).map_err(|message| FileError::new(image.display(), message))?.size;
            Some((art.add_art(&image.file_name().unwrap_or_default().to_string_lossy(), bytes), size))
        }
        None => {
            notes.push(Problem::warning(format!(
                "{} is not beside the file, so Foothold's own figure is used",
                control.image
            )));
            None
        }
    };
    Ok(Opened { project: Project { pack: control.into_pack(&name, figure), ..art }.identified_by(&text), notes })
}
