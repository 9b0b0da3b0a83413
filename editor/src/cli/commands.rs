//! What each command does.

use super::report::{self, Report};
use super::{Failure, Output};
use crate::export::{self, Target};
use crate::import;
use crate::platform::files;
use crate::platform::players::Builder;
use foothold_runtime::check;
use foothold_runtime::sim::Stage;
use foothold_runtime::view::{Assets, picture};
use foothold_shared::files::Files;
use foothold_shared::project::HazardKind;
use foothold_shared::{FileError, PackPath, Project, Slot, checks};
use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use indicatif::ProgressBar;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::time::Duration;

/// Shows on a terminal that `work` is going on. Interrupting it leaves every file whole.
fn with_spinner<T>(what: &'static str, work: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner().with_message(what).with_finish(indicatif::ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    work()
}

fn open(path: &Path) -> Result<Project, Failure> {
    let opened = with_spinner("Reading", || import::open(path))?;
    for note in opened.notes.values().flatten() {
        eprintln!("foothold: warning: {}", report::plain(&note.message));
    }
    Ok(opened.project)
}

fn open_and_report(path: &Path) -> Result<(Project, Report), Failure> {
    let opened = with_spinner("Reading", || import::open(path))?;
    let report = Report::of(&opened.project, opened.notes);
    Ok((opened.project, report))
}

impl Output {
    pub(super) fn require_free(&self) -> Result<(), Failure> {
        match files::is_taken(&self.out) && !files::is_empty_folder(&self.out) && !self.force {
            true => {
                Err(Failure::BadCall(format!("{} already exists; add --force to overwrite it", self.out.display())))
            }
            false => Ok(()),
        }
    }
}

/// The level that `name` picks, or else the one in focus, or else the first.
fn chosen<'a>(project: &'a Project, name: Option<&str>) -> Result<&'a Slot, Failure> {
    let Some(name) = name else {
        return project
            .slots_in_focus()
            .next()
            .ok_or_else(|| Failure::LevelsHaveErrors("the pack has no levels".into()));
    };
    let levels = &project.pack.levels;
    let lower = name.to_lowercase();
    let exact = levels
        .iter()
        .find(|slot| slot.name() == name)
        .or_else(|| levels.iter().find(|slot| slot.stem.as_str() == name));
    exact.or_else(|| levels.iter().find(|slot| slot.name().to_lowercase() == lower)).ok_or_else(|| {
        let names: Vec<_> = levels.iter().take(30).map(Slot::name).collect();
        Failure::BadCall(format!("there is no level called \"{name}\"; the pack has: {}", names.join(", ")))
    })
}

fn require_readable<'a>(slots: impl IntoIterator<Item = &'a Slot>) -> Result<(), Failure> {
    let errors: Vec<_> =
        slots.into_iter().filter_map(|slot| Some(slot.content.as_ref().err()?.error.to_string())).collect();
    if errors.is_empty() { Ok(()) } else { Err(Failure::LevelsHaveErrors(errors.join("\n"))) }
}

pub fn info(path: &Path, json: bool) -> Result<(), Failure> {
    open_and_report(path)?.1.print(json)
}

pub fn check(path: &Path, json: bool, limit: Duration, fresh: bool, save_proofs: bool) -> Result<(), Failure> {
    let (mut project, mut report) = open_and_report(path)?;
    let slots: Vec<_> = project.slots_in_focus().cloned().collect();
    let no_files = Files::new();
    let progress = ProgressBar::new(slots.len() as u64);
    let files = if fresh { &no_files } else { &project.files };
    let results = check::of_each(&slots, |slot| {
        let result = check::within(limit, &project.pack, slot, files, true, &|| false);
        progress.inc(1);
        result
    });
    progress.finish_and_clear();
    for ((slot, level), result) in slots.iter().zip(&mut report.levels).zip(results) {
        if let Some(proof) = result.as_ref().and_then(|(checked, _)| checked.new_proof()) {
            check::store_proof(&mut project.files, &slot.stem, proof);
        }
        level.add_verdict(result);
    }
    if save_proofs {
        // A long search gives the pack time to change, and a proof must follow its level to a new name.
        if project.is_behind() {
            project.reload()?;
        }
        let plan = project.plan_save_of_proofs()?;
        project.save(plan.ok_or_else(|| {
            Failure::BadCall(format!("{} has no place for proofs; import it first", path.display()))
        })?)?;
    }
    report.print(json)
}

pub fn fmt(path: &Path, force: bool) -> Result<(), Failure> {
    let mut project = open(path)?;
    let place = project.place().cloned().ok_or_else(|| {
        Failure::BadCall(format!("{} is not one of Foothold's own files; import it first", path.display()))
    })?;
    let mut plan = project.plan_save(&place, true)?;
    if let Some(focus) = &project.focus {
        plan.keep_only(&PackPath::level(focus));
    }
    for spared in if force { Vec::new() } else { plan.spare_comments() } {
        eprintln!(
            "foothold: {} has comments, so it was left as it is; --force rewrites it without them",
            spared.display()
        );
    }
    if let Some(hazard) = plan.hazards.iter().find(|hazard| hazard.kind != HazardKind::DropsComments) {
        return Err(Failure::BadCall(format!("{hazard}; nothing was changed")));
    }
    project.save(plan)?;
    let errors: Vec<_> = project
        .slots_in_focus()
        .filter_map(|slot| {
            Some(format!("{}: {}", slot.stem, check::fault(&checks::of_slot(&project.pack, slot), None)?))
        })
        .collect();
    if errors.is_empty() { Ok(()) } else { Err(Failure::LevelsHaveErrors(errors.join("\n"))) }
}

pub fn render(path: &Path, output: &Output, name: Option<&str>, with_route: bool) -> Result<(), Failure> {
    let project = open(path)?;
    let slot = chosen(&project, name)?;
    project.protect(&output.out)?;
    output.require_free()?;
    if with_route && !project.pack.genre.declaration().has_routes {
        return Err(Failure::BadCall(format!(
            "{} levels have no route to draw; leave out --route",
            project.pack.genre.declaration().name
        )));
    }
    let level = slot.content.as_ref().map_err(|unreadable| Failure::LevelsHaveErrors(unreadable.error.to_string()))?;
    let verdict = with_route
        .then(|| check::within(check::SEARCH_TIME, &project.pack, slot, &project.files, false, &|| false))
        .flatten()
        .map(|(checked, _)| checked.verdict);
    let proof = verdict.as_ref().and_then(|verdict| verdict.proof());
    let route =
        proof.map(|proof| check::route_of(&Stage::new(&project.pack, level), proof.replay())).unwrap_or_default();
    let assets = Assets::new(&project.pack.art, &project.files, None);
    let image = with_spinner("Drawing", || picture::whole(&project.pack, level, &assets, &route));
    let mut png = Vec::new();
    (PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Up).write_image(
        &image,
        image.width(),
        image.height(),
        image::ExtendedColorType::Rgba8,
    ))
    .map_err(|error| FileError::new(output.out.display(), error))?;
    files::write(&output.out, &png)?;
    match verdict.as_ref().and_then(|verdict| verdict.to_problem()) {
        Some(problem) => Err(Failure::LevelsHaveErrors(format!("the picture has no route. {}", problem.message))),
        None => Ok(()),
    }
}

pub fn export(
    path: &Path,
    output: &Output,
    target: Target,
    name: Option<&str>,
    unproven: bool,
    player: Option<&Path>,
) -> Result<(), Failure> {
    let mut project = open(path)?;
    if let (Some(kind), None, Some(builder)) = (target.player_kind(), player, Builder::from_environment()) {
        let built = builder.build(kind, |line| eprintln!("{line}"));
        built.map_err(|why| Failure::BadCall(format!("the {} could not be built\n{why}", kind.label())))?;
    }
    let player = project.inputs.note(|| target.player(player))?;
    project.protect(&output.out)?;
    if !target.is_game() && name.is_none() && project.slots_in_focus().count() > 1 {
        return Err(Failure::BadCall("the pack has several levels; say which with --level NAME".into()));
    }
    if name.is_some() || project.focus.is_some() || project.pack.levels.is_empty() {
        let slot = chosen(&project, name)?.clone();
        export::narrow(&mut project.pack, slot);
    }
    output.require_free()?;
    require_readable(&project.pack.levels)?;
    let assets = Assets::new(&project.pack.art, &project.files, None);
    for problem in check::pack_problems(&project, &assets) {
        eprintln!("foothold: warning: {}", problem.message);
    }
    if target.is_game() {
        let progress = ProgressBar::new(project.pack.levels.len() as u64);
        let doubts = check::prove_all(
            &mut project,
            if unproven { Duration::ZERO } else { check::SEARCH_TIME },
            &|| progress.inc(1),
            &|| false,
        );
        progress.finish_and_clear();
        if !doubts.is_empty() && !unproven {
            let lines: String = doubts.iter().map(|doubt| format!("\n  {}: {}", doubt.stem, doubt.reason)).collect();
            return Err(Failure::LevelsHaveErrors(format!(
                "nothing was exported, as not every level has a proof; --unproven ships it anyway{lines}"
            )));
        }
    }
    // The program ends here, and freeing a large level cell by cell would only keep it waiting.
    let project = ManuallyDrop::new(project);
    Ok(with_spinner("Writing", || target.write(&project, player, &output.out, output.force))?)
}
