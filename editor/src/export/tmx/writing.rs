//! Putting maps and their images on disk.

use super::map::{map, tile_side};
use super::tilesets::Images;
use super::world::world;
use crate::export::output;
use foothold_runtime::view::Assets;
use foothold_shared::paths::folder_of;
use foothold_shared::{FileError, Level, Project, Stem};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Writes `level` to `out`, and its images to a folder beside that. Only with `replace` may that destroy a file.
pub fn write(project: &Project, level: &Level, out: &Path, replace: bool) -> Result<(), FileError> {
    let assets = Assets::new(&project.pack.art, &project.files, None);
    let (text, images) = map(project, level, &assets, &art_folder(out), "");
    output::write_with_others(out, &text, art_files(project, images, out), &project.inputs, replace)
}

/// Writes a `.world` to `out`, and beside it a map of each level and one folder of images.
pub fn write_world(project: &Project, out: &Path, replace: bool) -> Result<(), FileError> {
    let assets = Assets::new(&project.pack.art, &project.files, None);
    let mut rooms = Vec::new();
    let mut maps = BTreeMap::new();
    let mut images = Images::new();
    // The numbers keep apart the rooms of an unsaved pack that have one name.
    for (number, level) in (1..).zip(project.pack.readable_levels()) {
        let stem = format!("{number}-{}", Stem::for_name(&level.name, |_| false));
        let (text, drawn) = map(project, level, &assets, &art_folder(out), &format!("{stem}/"));
        let file = format!("{}-{stem}.tmx", out.file_stem().unwrap_or_default().display());
        maps.insert(folder_of(out).join(&file), text.into());
        images.extend(drawn);
        rooms.push((file, &**level));
    }
    maps.append(&mut art_files(project, images, out));
    output::write_with_others(out, world(&rooms, tile_side(project)).as_bytes(), maps, &project.inputs, replace)
}

fn art_folder(out: &Path) -> String {
    format!("{}-art", out.file_stem().unwrap_or_default().display())
}

/// The pack's own art and the images that were drawn, by where they go.
fn art_files(project: &Project, drawn: Images, out: &Path) -> BTreeMap<PathBuf, Arc<[u8]>> {
    let folder = folder_of(out).join(art_folder(out));
    let own = project.pack.art.paths().filter_map(|path| Some((path.to_string(), project.files.get(path)?.clone())));
    own.chain(drawn).map(|(name, bytes)| (folder.join(name), bytes)).collect()
}
