//! A project's file, and the files of its levels.

use super::reader::Reader;
use super::schema::{Level, Project, World};
use crate::import::format::{Contents, Format, parse_json};
use crate::import::input;
use crate::import::map::{Map, Position};
use foothold_shared::{FileError, files, limits};
use std::iter;
use std::path::Path;

pub const FORMAT: Format = Format { recognises, read };

fn recognises(ending: &str, text: &str) -> bool {
    ending == "ldtk"
        || text.trim_start().starts_with('{') && text[..text.floor_char_boundary(2_000)].contains("\"jsonVersion\"")
}

fn read(path: &Path, _title: &str, text: &str) -> Result<Contents, FileError> {
    let file = path.display().to_string();
    let folder = input::folder_of(path);
    let project: Project = parse_json("LDtk", &file, text)?;
    let own = World { world_layout: project.world_layout, levels: project.levels };
    let mut levels = Vec::new();
    for (number, world) in iter::once(own).chain(project.worlds).enumerate() {
        let is_laid_out = world.is_laid_out();
        for level in world.levels {
            let plane = (number, level.world_depth);
            levels.push((
                is_laid_out.then_some(Position { plane, x: level.world_x.into(), y: level.world_y.into() }),
                level,
            ));
        }
    }
    if !(1..=limits::LEVELS).contains(&levels.len()) {
        return Err(FileError::new(
            &file,
            format!("the project has {} levels; a pack holds from 1 to 2,000", levels.len()),
        ));
    }
    let mut reader = Reader::new(folder, &project.defs);
    let mut bytes_read = 0;
    let mut read_external = |reference: &str| -> Result<Level, FileError> {
        let bytes = input::read_within_budget(&input::locate(folder, reference), bytes_read)
            .map_err(|error| FileError::new(reference, error.message))?;
        bytes_read += bytes.len() as u64;
        parse_json("LDtk", reference, &files::decode(reference, &bytes)?)
    };
    let mut maps = Vec::with_capacity(levels.len());
    for (position, level) in levels {
        let external = level
            .external_rel_path
            .as_deref()
            .filter(|_| level.layer_instances.is_none())
            .map(&mut read_external)
            .transpose();
        let note = external
            .as_ref()
            .err()
            .map(|error| format!("The level is empty, as its file is missing or unreadable: {error}"));
        let level = external.ok().flatten().unwrap_or(level);
        let mut map = reader
            .map(&level, project.default_grid_size)
            .map_err(|message| FileError::new(&file, format!("{}: {message}", level.identifier)))?;
        map.notes.extend(note);
        maps.push(Map { position, ..map });
    }
    Ok(Contents { maps, id: project.iid })
}
