//! Putting a map and its images on disk.

use super::map::map;
use crate::export::output;
use foothold_runtime::view::Assets;
use foothold_shared::paths::folder_of;
use foothold_shared::{FileError, Level, Project};
use std::path::Path;

/// Writes `level` to `out`, and its images to a folder beside that. Only with `replace` may that destroy a file.
pub fn write(project: &Project, level: &Level, out: &Path, replace: bool) -> Result<(), FileError> {
    let folder = format!("{}-art", out.file_stem().unwrap_or_default().display());
    let assets = Assets::new(&project.pack.art, &project.files, None);
    let (text, images) = map(project, level, &assets, &folder);
    let own_art =
        project.pack.art.paths().filter_map(|path| Some((path.to_string(), project.files.get(path)?.clone())));
    let beside = own_art.chain(images).map(|(name, bytes)| (folder_of(out).join(&folder).join(name), bytes));
    output::write_with_others(out, &text, beside.collect(), &project.inputs, replace)
}
