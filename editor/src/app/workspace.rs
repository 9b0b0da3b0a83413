//! One open pack, with all that is known of it and how it is being looked at. Opening another begins a new one.

use super::exporting::Exporting;
use super::players::Players;
use crate::analysis::Analysis;
use crate::canvas::{Canvas, WorldMap};
use crate::document::Document;
use crate::panels::art::ArtWindow;
use crate::panels::drawer::Drawer;
use crate::panels::export::{self, ExportWindow};
use crate::panels::finder::Finder;
use crate::panels::inspector::Inspector;
use crate::panels::palette::Palette;
use crate::panels::presentation::PresentationWindow;
use crate::panels::renaming::{Named, Renaming};
use crate::panels::shortcuts::ShortcutsWindow;
use crate::panels::welcome::Welcome;
use crate::platform::Jobs;
use crate::platform::watcher::Watcher;
use crate::playtest::Trail;
use crate::request::{Purpose, Request, Requests};
use crate::tools::Workbench;
use egui::Context;
use foothold_runtime::check;
use foothold_runtime::game::{Kit, Outline};
use foothold_runtime::sim::Replay;
use foothold_runtime::slices;
use foothold_runtime::solver::Budget;
use foothold_runtime::view::Assets;
use foothold_shared::project::{Place, Renamed};
use foothold_shared::{LevelId, Problem, Stem};
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct Workspace {
    pub bench: Workbench,
    pub analysis: Analysis,
    pub canvas: Canvas,
    pub map: WorldMap,
    /// For each level, what the designer wants him to have there instead of what he arrives with.
    pub(super) kits: BTreeMap<Stem, Option<Kit>>,
    /// Of the last playtest.
    pub trail: Option<Trail>,
    /// The seats that the genre's bot takes in a playtest.
    pub(super) bots: [bool; 2],
    pub(super) assets: Arc<Assets>,
    /// Those that are no one level's.
    pub(super) pack_problems: Vec<Problem>,
    pub(super) panels: Panels,
    pub(super) exporting: Exporting,
    /// The revision that the assets and the pack's problems were last brought up to.
    followed: Option<u64>,
}

/// What each panel and window remembers.
#[derive(Default)]
pub struct Panels {
    pub welcome: Welcome,
    pub palette: Palette,
    pub inspector: Inspector,
    pub drawer: Drawer,
    pub art: ArtWindow,
    pub presentation: PresentationWindow,
    pub export: ExportWindow,
    pub shortcuts: ShortcutsWindow,
    pub finder: Option<Finder>,
    pub renaming: Renaming,
    /// A menu was open in the last frame, so a click on the canvas only closes that.
    pub had_popup: bool,
}

impl Panels {
    pub fn has_window(&self) -> bool {
        self.export.is_open || self.art.is_open || self.presentation.is_open || self.shortcuts.is_open
    }

    pub fn close_windows(&mut self) {
        self.export.is_open = false;
        self.art.is_open = false;
        self.presentation.is_open = false;
        self.shortcuts.is_open = false;
    }
}

impl Workspace {
    pub(super) fn new(document: Document) -> Self {
        Self {
            bench: Workbench::new(document),
            analysis: Analysis::default(),
            canvas: Canvas::default(),
            map: WorldMap::default(),
            kits: BTreeMap::new(),
            trail: None,
            bots: [false, true],
            assets: Arc::new(Assets::new(&Arc::default(), &Default::default(), None)),
            pack_problems: Vec::new(),
            panels: Panels::default(),
            exporting: Exporting::default(),
            followed: None,
        }
    }

    /// Takes up another pack. Images that both have are not decoded again.
    pub(super) fn replace(&mut self, document: Document) {
        *self = Self { assets: self.assets.clone(), bots: self.bots, ..Self::new(document) };
    }

    pub(super) fn follow_rename(&mut self, renamed: &Renamed) {
        self.analysis.follow(renamed);
        self.canvas.navigation.follow(renamed);
        renamed.follow_in_keys(&mut self.kits);
    }

    /// False if the document has not changed since the last call.
    pub(super) fn follow_document(&mut self, watcher: &mut Watcher) -> bool {
        let document = &self.bench.document;
        if self.followed.replace(document.revision()) == Some(document.revision()) {
            return false;
        }
        let project = document.project();
        if !self.assets.is_of(&project.pack.art, &project.files) {
            self.assets = Arc::new(Assets::new(&project.pack.art, &project.files, Some(&self.assets)));
            watcher.follow(project);
        }
        self.pack_problems = check::pack_problems(project, &self.assets);
        self.exporting.forget_result();
        true
    }

    /// Takes in what its jobs have done, and starts the next.
    pub(super) fn keep_up(&mut self, jobs: &Jobs) {
        self.exporting.keep_up(jobs);
        self.analysis.keep_up(&self.bench.document, &self.assets, jobs);
        // An export's searches have only so much time, so they get every core while the designer waits on them.
        self.analysis.set_paused(self.exporting.is_working() && self.panels.export.is_open);
    }

    pub(super) fn finish_renaming(&mut self, context: &Context, requests: &mut Requests) {
        if let Some((Named::Art(_, old), new)) = self.panels.renaming.finish(context, &mut self.bench, requests) {
            self.panels.art.follow_rename(&old, new);
        }
    }

    pub(super) fn show_export(
        &mut self,
        context: &Context,
        players: &mut Players,
        jobs: &Jobs,
        requests: &mut Requests,
    ) {
        let window = &mut self.panels.export;
        let shown = export::Shown {
            document: &self.bench.document,
            analysis: &self.analysis,
            pack_problems: &self.pack_problems,
            progress: self.exporting.progress(),
            build: window.needed_player().and_then(|kind| Some((kind, players.unready(kind)?))),
        };
        match window.show(context, &shown) {
            Some(export::Choice::ChoosePlayer) => requests.push(Request::AskForPath(Purpose::Player)),
            Some(export::Choice::ChooseFile) => match window.target.player(window.chosen_player()) {
                Ok(_) => requests.push(Request::AskForPath(Purpose::Export)),
                Err(missing) => self.exporting.fail(missing),
            },
            Some(export::Choice::Cancel) => self.exporting.cancel(),
            Some(export::Choice::ExportAnyway) => self.exporting.go_ahead(&self.bench.document, &self.analysis, jobs),
            Some(export::Choice::BuildAgain(kind)) => players.build_again(kind),
            None => {}
        }
    }

    /// What he has in a playtest of the current level.
    pub fn kit(&self) -> Kit {
        let Some(slot) = self.bench.document.slot() else { return Kit::default() };
        self.kits.get(&slot.stem).copied().flatten().unwrap_or_else(|| self.analysis.arrival(slot).kit)
    }

    /// A designer's win in a step that is as it was saved goes to disk at once, as nothing else would ask for a save.
    pub(super) fn keep_win(&mut self, entrance: LevelId, replay: &Replay, may_write: bool, requests: &mut Requests) {
        let document = &mut self.bench.document;
        let story = document.story().clone();
        let Some((world, _)) = story.atlas.find(entrance) else { return };
        let stem = &story.pack.levels[world.first().index].stem;
        // He may have played with more than a proof may count on, or have left by a portal that leads back.
        let mut step = check::Step::new(&Outline::of(&story), world, Default::default());
        let Some(win) = slices::finish(step.prove(replay, &mut Budget::of_steps(0))).map(|win| win.proof) else {
            return;
        };
        let checked = self.analysis.of(stem).and_then(|findings| findings.checked.as_ref());
        let is_proved = checked.is_some_and(|checked| !checked.is_new);
        let has_room = matches!(document.project().place(), Some(Place::Folder(_) | Place::LevelFile(_)));
        if may_write && has_room && !is_proved && !document.is_unsaved() {
            check::store_proof(document.files_mut(), stem, &win);
            if let Ok(Some(plan)) = document.project().plan_save_of_proofs()
                && plan.hazards.is_empty()
            {
                requests.report(document.save(plan).map_err(|error| format!("your win could not be stored: {error}")));
            }
        }
        self.analysis.note_win(stem, win.replay().clone());
    }
}
