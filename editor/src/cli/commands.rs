//! What each command does.

use super::report::{self, Report};
use super::{Failure, Output};
use crate::export::{self, Target};
use crate::import;
use crate::platform::files;
use crate::platform::players::Builder;
use foothold_runtime::check;
use foothold_runtime::game::{Outline, Story};
use foothold_runtime::solver::Verdict;
use foothold_runtime::view::{Assets, PointF, picture};
use foothold_shared::atlas::World;
use foothold_shared::files::Files;
use foothold_shared::paths::has_ending;
use foothold_shared::project::HazardKind;
use foothold_shared::{Atlas, FileError, PackPath, Project, Slot, checks};
use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use indicatif::ProgressBar;
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::sync::Arc;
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
    let story = Story::of(&project.pack);
    let outline = Outline::of(&story);
    let in_focus: Vec<_> = report::in_focus(&project);
    let is_whole = in_focus.len() == project.pack.levels.len();
    let is_wanted = |world: &&Arc<World>| is_whole || world.rooms().iter().any(|room| in_focus.contains(&room.index));
    let worlds: Vec<_> = story.atlas.worlds().iter().filter(is_wanted).cloned().collect();
    let no_files = Files::new();
    let progress = ProgressBar::new(worlds.len() as u64);
    let files = if fresh { &no_files } else { &project.files };
    let mut steps = check::of_each(&worlds, |world| {
        let findings = check::within(limit, &outline, world, files, true, &|| false);
        progress.inc(1);
        findings
    });
    let game = is_whole.then(|| check::game_within(limit, &story, &mut steps, true, &|| false));
    progress.finish_and_clear();
    for (world, step) in worlds.iter().zip(&steps) {
        if let Some(proof) = step.checked.new_proof() {
            check::store_proof(&mut project.files, &story.pack.levels[world.first().index].stem, proof);
        }
    }
    let step_of: BTreeMap<_, _> = worlds.iter().map(|world| world.first().index).zip(&steps).collect();
    for (index, level) in in_focus.iter().zip(&mut report.levels) {
        level.add_verdict(
            story
                .atlas
                .at(*index)
                .and_then(|(world, room)| Some((&**world, room, *step_of.get(&world.first().index)?))),
        );
    }
    if let Some(game) = game {
        report.add_game(&story, &game, steps.iter().map(|step| step.checked.took).sum());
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
    let atlas = Atlas::of(&project.pack);
    let errors: Vec<_> = project
        .slots_in_focus()
        .filter_map(|slot| {
            let problems = checks::of_slot(&project.pack, &atlas, project.pack.index_of(&slot.stem)?);
            Some(format!("{}: {}", slot.stem, check::fault(&problems, None)?))
        })
        .collect();
    if errors.is_empty() { Ok(()) } else { Err(Failure::LevelsHaveErrors(errors.join("\n"))) }
}

/// The verdict of the level's step, and the middle of the hero at each tick that its win spends in the level.
fn route_through(project: &Project, slot: &Slot) -> (Option<Verdict>, Vec<PointF>) {
    let story = Story::of(&project.pack);
    let Some((world, room)) = project.pack.index_of(&slot.stem).and_then(|index| story.atlas.at(index)) else {
        return (None, Vec::new());
    };
    let outline = Outline::of(&story);
    let checked = check::within(check::SEARCH_TIME, &outline, world, &project.files, false, &|| false).checked;
    let tracks = checked.win.as_ref().map(|win| check::Step::new(&outline, world, Default::default()).tracks(win));
    (Some(checked.verdict), tracks.and_then(|mut tracks| tracks.remove(&room.level.id)).unwrap_or_default().concat())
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
    let (verdict, route) = if with_route { route_through(&project, slot) } else { (None, Vec::new()) };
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
    let is_one_world = Atlas::of(&project.pack).worlds().len() == 1;
    let names_no_room = name.is_none() && project.slots_in_focus().count() > 1;
    let is_world = target == Target::Tmx && (has_ending(&output.out, "world") || is_one_world && names_no_room);
    let target = if is_world { Target::World } else { target };
    let out = if target == Target::World { output.out.with_extension("world") } else { output.out.clone() };
    let output = &Output { out, force: output.force };
    if !target.is_game() && names_no_room && !(target == Target::World && is_one_world) {
        return Err(Failure::BadCall("the pack has several levels; say which with --level NAME".into()));
    }
    if name.is_some() || project.focus.is_some() || project.pack.levels.is_empty() {
        let index = project.pack.index_of(&chosen(&project, name)?.stem).unwrap_or_default();
        export::narrow(&mut project.pack, index, target);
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
            &|count| progress.inc(count as u64),
            &|| false,
        );
        progress.finish_and_clear();
        if !doubts.is_empty() && !unproven {
            let lines: String =
                doubts.iter().map(|doubt| format!("\n  {}", report::plain(&doubt.to_string()))).collect();
            return Err(Failure::LevelsHaveErrors(format!(
                "nothing was exported, as it is not proved that every player can finish the game; --unproven ships it anyway{lines}"
            )));
        }
    }
    // The program ends here, and freeing a large level cell by cell would only keep it waiting.
    let project = ManuallyDrop::new(project);
    Ok(with_spinner("Writing", || target.write(&project, player, &output.out, output.force))?)
}
