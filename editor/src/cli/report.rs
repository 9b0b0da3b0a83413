//! What `info`, `check` and `import` print, as text or as JSON.

use super::Failure;
use super::game_report::GameReport;
use crate::import::Notes;
use foothold_runtime::check::{self, Checked, GameFindings, StepFindings};
use foothold_runtime::game::Story;
use foothold_runtime::platform::in_parallel;
use foothold_runtime::sim::TICKS_PER_SECOND;
use foothold_runtime::solver::Mark;
use foothold_runtime::view::Assets;
use foothold_shared::atlas::{Room, World};
use foothold_shared::{Kind, Problem, Project, Terrain, counted};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

/// The text form lists this many problems of a level; JSON lists all.
const MOST_PROBLEMS_SHOWN: usize = 40;

#[derive(Debug, Serialize)]
pub struct Report {
    title: String,
    author: String,
    genre: &'static str,
    /// Problems of the pack as a whole.
    problems: Vec<ProblemReport>,
    pub levels: Vec<LevelReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<GameReport>,
}

#[derive(Debug, Default, Serialize)]
pub struct LevelReport {
    name: String,
    file: String,
    /// The name of the first room of its world, unless it is a lone level.
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<[i32; 2]>,
    width: i32,
    height: i32,
    terrain: BTreeMap<&'static str, u64>,
    art_layers: Vec<LayerReport>,
    entities: BTreeMap<&'static str, u64>,
    problems: Vec<ProblemReport>,
    #[serde(skip)]
    fails: bool,
    #[serde(flatten)]
    verdict: Option<VerdictReport>,
}

#[derive(Debug, Serialize)]
struct LayerReport {
    name: String,
    cells: usize,
}

#[derive(Debug, Serialize)]
struct ProblemReport {
    severity: &'static str,
    message: String,
    at: Option<[i32; 2]>,
}

#[derive(Debug, Default, Serialize)]
struct VerdictReport {
    verdict: &'static str,
    solve_ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped_at: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    win_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
}

impl From<Problem> for ProblemReport {
    fn from(problem: Problem) -> Self {
        Self {
            severity: problem.severity.name(),
            message: problem.message,
            at: problem.at.map(|cell| [cell.column, cell.row]),
        }
    }
}

/// The places in the pack of the levels that a command is about.
pub fn in_focus(project: &Project) -> Vec<usize> {
    let levels = project.pack.levels.iter().enumerate();
    levels
        .filter(|(_, slot)| project.focus.as_ref().is_none_or(|focus| *focus == slot.stem))
        .map(|(index, _)| index)
        .collect()
}

impl Report {
    /// `notes` say what an import guessed, added or left out.
    pub fn of(project: &Project, notes: Notes) -> Self {
        let pack = &project.pack;
        let assets = Assets::new(&project.pack.art, &project.files, None);
        let story = Story::of(pack);
        Self {
            title: pack.title.clone(),
            author: pack.author.clone(),
            genre: pack.genre.declaration().name,
            problems: check::pack_problems(project, &assets).into_iter().map(Into::into).collect(),
            levels: in_parallel(in_focus(project), usize::MAX, |index| {
                let mut level = LevelReport::of(&story, index, &assets);
                level.add_problems(notes.get(&pack.levels[index].stem).into_iter().flatten().cloned());
                level
            }),
            game: None,
        }
    }

    /// For a report of the whole pack. `before` is what the verdicts of its steps took.
    pub fn add_game(&mut self, story: &Story, game: &GameFindings, before: Duration) {
        for (id, problem) in game.problems() {
            if let Some(level) = story.atlas.index_of(id).and_then(|index| self.levels.get_mut(index)) {
                level.add_problems([problem]);
            }
        }
        self.game = Some(GameReport::of(story, game, before));
    }

    /// Fails, after printing, if any level has an error or a verdict that does not pass.
    pub fn print(&self, json: bool) -> Result<(), Failure> {
        let text = if json { serde_json::to_string_pretty(self).unwrap_or_default() + "\n" } else { self.to_string() };
        // A reader that has stopped listening, such as `head`, is no reason to fail.
        let _ = io::stdout().write_all(text.as_bytes());
        match self.levels.iter().filter(|level| level.fails).count() {
            0 if self.levels.is_empty() => Err(Failure::LevelsHaveErrors("the pack has no levels".into())),
            0 if self.game.as_ref().is_some_and(GameReport::fails) => {
                Err(Failure::LevelsHaveErrors("the game did not pass".into()))
            }
            0 => Ok(()),
            1 if self.levels.len() == 1 => Err(Failure::LevelsHaveErrors("the level did not pass".into())),
            count => Err(Failure::LevelsHaveErrors(format!("{count} of {} levels did not pass", self.levels.len()))),
        }
    }
}

impl LevelReport {
    fn of(story: &Story, index: usize, assets: &Assets) -> Self {
        let slot = &story.pack.levels[index];
        let mut report = Self { name: slot.name().into(), file: slot.stem.to_string(), ..Self::default() };
        report.add_problems(check::problems(story, index, assets));
        let Some(level) = slot.level() else { return report };
        let mut terrain = [0; Terrain::ALL.len() + 1];
        let mut kinds = [0; Kind::ALL.len()];
        for (ground, count) in (0..level.terrain.rows()).flat_map(|row| level.terrain.repeats(row)) {
            if ground.terrain() != Terrain::Empty {
                terrain[ground.terrain() as usize] += count as u64;
            }
        }
        for entity in level.entities.iter() {
            kinds[entity.kind as usize] += 1;
        }
        for each in Terrain::ALL.into_iter().filter(|each| terrain[*each as usize] > 0) {
            *report.terrain.entry(each.name()).or_default() += terrain[each as usize];
        }
        report.entities = Kind::ALL
            .iter()
            .zip(kinds)
            .filter(|(_, count)| *count > 0)
            .map(|(kind, count)| (kind.name(), count))
            .collect();
        report.art_layers = level
            .layers
            .iter()
            .map(|layer| LayerReport { name: layer.name.clone(), cells: layer.cells.filled().count() })
            .collect();
        report.place = level.place.map(|place| [place.column, place.row]);
        report.world = story
            .atlas
            .at(index)
            .filter(|(world, _)| !world.is_lone())
            .map(|(world, _)| world.first().level.name.clone());
        Self { width: level.terrain.columns(), height: level.terrain.rows(), ..report }
    }

    pub fn add_problems(&mut self, problems: impl IntoIterator<Item = Problem>) {
        let problems: Vec<_> = problems.into_iter().collect();
        self.fails |= check::fault(&problems, None).is_some();
        self.problems.extend(problems.into_iter().map(Into::into));
    }

    /// `None` is an unreadable level.
    pub fn add_verdict(&mut self, result: Option<(&World, &Room, &StepFindings)>) {
        let Some((world, room, StepFindings { checked, marks, .. })) = result else {
            self.verdict = Some(VerdictReport {
                verdict: "unknown",
                reason: Some("the level cannot be read".into()),
                ..VerdictReport::default()
            });
            return;
        };
        let Checked { verdict, proof_problem, took, .. } = checked;
        // The rooms of a world share its verdict, and one of them has the problem.
        let blamed = verdict.failure().and_then(|failure| failure.room).unwrap_or(world.first().level.id);
        let failure = verdict.failure().filter(|_| blamed == room.level.id);
        if blamed == room.level.id {
            self.add_problems(verdict.to_problem().into_iter().chain(proof_problem.clone()));
        }
        self.add_problems(marks.get(&room.level.id).into_iter().flatten().map(Mark::to_problem));
        self.fails |= check::fault(&[], Some(verdict)).is_some();
        self.verdict = Some(VerdictReport {
            verdict: verdict.name(),
            solve_ms: took.as_micros() as f64 / 1000.0,
            reason: verdict.failure().map(|failure| failure.reason.clone()),
            stopped_at: failure.and_then(|failure| failure.stopped).map(|cell| [cell.column, cell.row]),
            win_seconds: verdict
                .proof()
                .map(|proof| (f64::from(proof.replay().ticks()) * 100.0 / f64::from(TICKS_PER_SECOND)).round() / 100.0),
            checksum: verdict.proof().map(|proof| proof.checksum().to_string()),
        });
    }
}

/// Text from a stranger's file, with anything that would steer a terminal spelled out.
pub(super) fn plain(text: &str) -> String {
    text.chars()
        .map(|letter| if letter.is_control() { letter.escape_default().to_string() } else { letter.into() })
        .collect()
}

fn write_problems(f: &mut fmt::Formatter<'_>, problems: &[ProblemReport]) -> fmt::Result {
    for problem in problems.iter().take(MOST_PROBLEMS_SHOWN) {
        let place = problem.at.map_or(String::new(), |[column, row]| format!(" at {column}, {row}"));
        writeln!(f, "  {}{place}: {}", problem.severity, plain(&problem.message))?;
    }
    match problems.len().saturating_sub(MOST_PROBLEMS_SHOWN) {
        0 => Ok(()),
        more => writeln!(f, "  and {more} more; --json lists them all"),
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.levels.len();
        writeln!(f, "{} ({}, {})", plain(&self.title), self.genre, counted(count, "level"))?;
        write_problems(f, &self.problems)?;
        for level in &self.levels {
            writeln!(f, "\n{} ({} × {})", plain(&level.name), level.width, level.height)?;
            let counts = |counts: &BTreeMap<&str, u64>| {
                counts.iter().map(|(name, count)| format!("{count} {name}")).collect::<Vec<_>>()
            };
            let layers = level
                .art_layers
                .iter()
                .map(|layer| format!("{} ({})", plain(&layer.name), counted(layer.cells, "cell")))
                .collect();
            for (heading, items) in
                [("terrain", counts(&level.terrain)), ("art layers", layers), ("entities", counts(&level.entities))]
            {
                if !items.is_empty() {
                    writeln!(f, "  {heading}: {}", items.join(", "))?;
                }
            }
            write_problems(f, &level.problems)?;
            if let Some(verdict) = &level.verdict {
                let win = verdict.win_seconds.map_or(String::new(), |seconds| format!(" in {seconds:.1} s"));
                let stop = verdict
                    .stopped_at
                    .map_or(String::new(), |[column, row]| format!(", got as far as {column}, {row}"));
                writeln!(f, "  {}{win}{stop} (decided in {:.1} ms)", verdict.verdict, verdict.solve_ms)?;
            }
        }
        self.game.as_ref().map_or(Ok(()), |game| write!(f, "\n{game}"))
    }
}
