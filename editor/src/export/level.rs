//! One level in a file that stands alone, with its art beside it.

use super::output;
use foothold_shared::paths::folder_of;
use foothold_shared::project::{HazardKind, Place};
use foothold_shared::{FileError, PackPath, Project};
use std::path::Path;
use std::sync::Arc;

pub fn write(mut project: Project, out: &Path, replace: bool) -> Result<(), FileError> {
    if out.ends_with(PackPath::manifest().as_str()) {
        return Err(FileError::new(
            out.display(),
            "a level that stands alone cannot take the place of one of a pack's own files",
        ));
    }
    project.files.retain(|path, _| project.pack.art.paths().any(|used| used == path));
    // Art that is already beside the file under the same name may be another level's, so ours takes a free name.
    let root = folder_of(out);
    for (path, bytes) in project.files.clone() {
        let clashes = |path: &PackPath| output::holds_other_bytes(&root.join(path.as_str()), &bytes);
        if clashes(&path) {
            let free = PackPath::art(path.file_name(), |free| clashes(free) || project.files.contains_key(free));
            Arc::make_mut(&mut project.pack.art).replace_paths(&[(path, free.clone())].into());
            project.files.insert(free, bytes);
        }
    }
    let plan = project.plan_save(&Place::LevelFile(out.to_owned()), true)?;
    project.inputs.protect(plan.outputs())?;
    match plan.hazards.iter().find(|hazard| hazard.kind == HazardKind::Replaces) {
        Some(hazard) if !replace => Err(FileError::new(hazard.path.display(), "this already exists")),
        _ => project.save(plan),
    }
}
