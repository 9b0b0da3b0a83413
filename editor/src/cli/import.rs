//! `foothold import`: makes a pack, or adds levels to one.

use super::report::Report;
use super::{Failure, Output, RoleFiles};
use crate::import::{LooseExits, Notes, Roles, Source, tie};
use crate::platform::files::{self, File};
use foothold_shared::project::{HazardKind, Inputs, Place, SaveOutcome};
use foothold_shared::{FileError, Genre, Pack, PackPath, Project, files::read_pack};
use indicatif::ProgressBar;
use std::path::{Path, PathBuf};

pub fn import(paths: &[PathBuf], output: &Output, roles: &RoleFiles, json: bool) -> Result<(), Failure> {
    output.require_free()?;
    if let Some(path) = roles.save_roles.as_ref().filter(|path| files::is_taken(path) && !output.force) {
        return Err(Failure::BadCall(format!("{} already exists; add --force to overwrite it", path.display())));
    }
    let mut inputs = Inputs::default();
    let read_roles = |path: &PathBuf| File::read(path).and_then(|file| Roles::read(&file.path, &file.bytes));
    let given = inputs.note(|| roles.roles.as_ref().map(read_roles).transpose())?.unwrap_or_default();
    let is_the_output = |path: &PathBuf| names_pack(path, &output.out);
    let is_adding = paths.iter().any(is_the_output);
    let mut project = if is_adding { Project::open(&output.out)? } else { new_pack(&output.out) };
    project.inputs = inputs;

    let mut notes = Notes::new();
    let mut exits = LooseExits::new();
    let progress = ProgressBar::new(paths.len() as u64);
    let mut unused: Vec<_> = given.iter().map(|(key, _)| key).collect();
    let mut all = given.clone();
    let own_levels = project.pack.levels.len();
    let mut added_before = None;
    for path in progress.wrap_iter(paths.iter()) {
        progress.tick();
        if is_the_output(path) {
            added_before.get_or_insert(project.pack.levels.len() - own_levels);
            continue;
        }
        let source = [Source::read(path)?];
        let converted = source[0].convert(&given)?;
        let idle = if unused.is_empty() { Vec::new() } else { given.unused(&source) };
        if paths.len() == 1 {
            project.pack.rules = converted.project.pack.rules.clone();
            project.pack.author = converted.project.pack.author.clone();
        }
        converted
            .add_to(&mut project, &mut notes, &mut exits)
            .map_err(|message| FileError::new(path.display(), message))?;
        unused.retain(|key| idle.contains(key));
        all = all.with_guesses(&source);
    }
    project.pack.levels[..own_levels + added_before.unwrap_or(0)].rotate_left(own_levels);
    tie(exits, &mut project.pack);
    progress.finish_and_clear();
    for key in unused {
        eprintln!("foothold: warning: the roles name {key:?}, which no map has");
    }

    let place = Place::Folder(output.out.clone());
    if let Some(path) = &roles.save_roles {
        project.inputs.protect([path.clone()])?;
        place.protect(&project.files, path)?;
    }
    if is_adding {
        match project.save_to(&place, &[], || false)? {
            SaveOutcome::Saved(renamed) => renamed.follow_in_keys(&mut notes),
            SaveOutcome::Hazards(hazards) => {
                let lines: String = hazards.iter().map(|hazard| format!("\n  {hazard}")).collect();
                let has_comments = hazards.iter().any(|hazard| hazard.kind == HazardKind::DropsComments);
                let hint = if has_comments {
                    "\nTo drop the comments, run `foothold fmt --force` on the pack first."
                } else {
                    ""
                };
                return Err(Failure::BadCall(format!("nothing was added, as that would lose something{lines}{hint}")));
            }
            SaveOutcome::Cancelled => {}
        }
    } else {
        let plan = project.plan_save(&place, true)?;
        project.inputs.protect(plan.outputs())?;
        project.save(plan)?;
    }
    if let Some(path) = &roles.save_roles {
        files::write(path, all.to_text().as_bytes())?;
    }
    // The pack is written, whatever its levels still lack.
    Report::of(&project, notes).print(json).or(Ok(()))
}

/// Whether `path` is the whole of the pack in `folder`.
fn names_pack(path: &Path, folder: &Path) -> bool {
    let manifest = folder.join(PackPath::manifest().as_path());
    files::is_taken(&manifest) && (files::is_same(path, folder) || files::is_same(path, &manifest))
}

/// An empty pack named after `folder`. It keeps the id of one that it replaces, as players' saves go by that.
fn new_pack(folder: &Path) -> Project {
    let pack = Pack::new(files::absolute(folder).file_name().unwrap_or_default().to_string_lossy(), Genre::default());
    let old =
        File::read(&folder.join(PackPath::manifest().as_path())).and_then(|file| read_pack(&file.path, &file.bytes));
    Project::new(Pack { id: old.map_or(pack.id, |old| old.pack.id), ..pack })
}
