//! Putting a map and its images on disk. All are staged first, so that a refusal leaves every file as it was.

use super::map::map;
use foothold_runtime::view::Assets;
use foothold_shared::{FileError, Level, Project, disk};
use std::path::Path;

/// Writes `level` to `out`, and its images to a folder beside that. Only with `replace` may that destroy a file.
pub fn write(project: &Project, level: &Level, out: &Path, replace: bool) -> Result<(), FileError> {
    let folder = format!("{}-art", out.file_stem().unwrap_or_default().display());
    let assets = Assets::new(&project.pack.art, &project.files, None);
    let (text, images) = map(project, level, &assets, &folder);
    let own_art =
        project.pack.art.paths().filter_map(|path| Some((path.to_string(), project.files.get(path)?.clone())));
    let beside = own_art.chain(images).map(|(name, bytes)| (disk::folder_of(out).join(&folder).join(name), bytes));
    let mut staged = Vec::new();
    for (path, bytes) in beside.collect::<std::collections::BTreeMap<_, _>>() {
        match disk::exists(&path).then(|| disk::read(&path)).transpose()? {
            Some(old) if *old == *bytes => {}
            Some(_) if !replace => return Err(FileError::new(path.display(), "this already exists")),
            _ => {
                project.inputs.protect([path.clone()])?;
                staged.push(disk::stage(&path, &bytes)?);
            }
        }
    }
    staged.push(disk::stage(out, &text)?);
    for file in staged {
        file.commit()?;
    }
    Ok(())
}
