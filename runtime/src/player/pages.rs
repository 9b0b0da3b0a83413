//! What each screen says and offers.

use super::briefing;
use super::game::{Game, Screen};
use super::journey::Journey;
use super::menu::{Item, Page};
use crate::game::{Aids, Exploration};
use crate::sim::{LevelState, Loss, Outcome, Simulation};
use crate::window::{self, Bindings, Lettering, clock, colour};
use foothold_shared::rules::look;
use foothold_shared::rules::presentation::{self as shows, Action, HudPart, Menu, Ranking};
use foothold_shared::{Props, Settings, counted};

/// The letters that a mouse or gamepad can type.
pub const NAME_KEYS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ -";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Open(Screen),
    Back,
    Dismiss,
    NewGame,
    Letter(Option<char>),
    NameDone,
    StartAgain,
    Begin,
    /// The place of a journey among the saved ones.
    Continue(usize),
    Seat(usize),
    /// A new match, from its instructions.
    Rematch,
    Level(usize),
    Wander,
    Restart,
    Save,
    /// The place of a quick save among them all.
    Load(usize),
    Onward,
    Title,
    Quit,
    Rebind(Action),
    ResetKeys,
    Effects,
    Music,
    FullScreen,
    Calm,
    Speed,
    Gravity,
}

fn offered(items: impl IntoIterator<Item = (bool, Item<Choice>)>) -> Vec<Item<Choice>> {
    items.into_iter().filter(|(is_offered, _)| *is_offered).map(|(_, item)| item).collect()
}

fn on_or_off(on: bool) -> &'static str {
    if on { "On" } else { "Off" }
}

impl Game {
    pub(super) fn page(&self) -> Page<Choice> {
        let pack = &self.project.pack;
        let tale = |heading: &str, text: &str, label: &str, choice| Page {
            text: text.trim().into(),
            ..Page::titled(heading, choice, vec![Item::new(label, choice)])
        };
        if !self.store.notices.is_empty() {
            return tale("", &self.store.notices.join("\n\n"), "OK", Choice::Dismiss);
        }
        match self.screen() {
            Screen::Title | Screen::Playing => self.title_page(),
            Screen::Name => self.name_page(),
            Screen::Opening => tale("", &pack.shows().get(&shows::OPENING), "Begin", Choice::Begin),
            Screen::Unfinished => self.unfinished_page(),
            Screen::Journeys => {
                self.list_of("Continue", self.resumable().map(|(place, journey)| (journey, Choice::Continue(place))))
            }
            Screen::Saves => {
                let saves = self.saves.0.iter().enumerate();
                self.list_of("Load saved game", saves.map(|(place, save)| (&save.journey, Choice::Load(place))))
            }
            Screen::Briefing => self.briefing_page(),
            Screen::Levels => self.levels_page(),
            Screen::Controls => self.controls_page(),
            Screen::Options => self.options_page(),
            Screen::Scores => self.scores_page(),
            Screen::Credits => tale("Credits", &pack.shows().get(&shows::CREDITS), "Done", Choice::Onward),
            Screen::Ending => {
                let ending = Some(pack.shows().get(&shows::ENDING)).filter(|text| !text.trim().is_empty());
                tale("The end", ending.as_deref().unwrap_or("Thank you for playing."), "Onward", Choice::Onward)
            }
            Screen::Paused => self.pause_page(),
            Screen::Map => self.map_page(),
            Screen::Results => self.results_page(),
            Screen::GameOver => self.game_over_page(),
        }
    }

    fn game_over_page(&self) -> Page<Choice> {
        let Some(run) = self.run() else { return self.title_page() };
        let pack = &self.project.pack;
        let level = run.stage().level();
        let summary = run.game().summary();
        let why = match run.state().outcome() {
            Outcome::Lost(Loss::OutOfTime) => "Time ran out.",
            Outcome::Lost(Loss::NoStart) => "This level has no place to start.",
            Outcome::Lost(Loss::OwnRule) => summary.own_loss,
            Outcome::Lost(Loss::Died) | Outcome::Playing | Outcome::Won => "",
        };
        let mut items = Vec::new();
        if let Some(endless) = pack.genre.declaration().endless.as_ref().filter(|_| pack.is_endless(level)) {
            items.push(Item::fact(endless.heading, summary.endurance.to_string()));
            items.extend(self.scores.endless.get(&level.id).map(|best| Item::fact("Record", best.points.to_string())));
        }
        items.extend(offered([
            (true, Item::new("Try again", Choice::Restart)),
            self.load_item(),
            (true, Item::new("Quit to title", Choice::Title)),
        ]));
        Page { text: why.into(), ..Page::titled("Game over", Choice::Title, items) }
    }

    /// In a game it is the player's own save, and on the title screen anyone's.
    fn load_item(&self) -> (bool, Item<Choice>) {
        let choice = match (self.run(), &self.saves.0[..]) {
            (Some(_), saves) => saves.iter().position(|save| save.journey.name == self.journey.name).map(Choice::Load),
            (None, []) => None,
            (None, [_]) => Some(Choice::Load(0)),
            (None, _) => Some(Choice::Open(Screen::Saves)),
        };
        (
            self.has_menu(Menu::QuickSave) && choice.is_some(),
            Item::new("Load saved game", choice.unwrap_or(Choice::Back)),
        )
    }

    fn title_page(&self) -> Page<Choice> {
        let pack = &self.project.pack;
        let open = |label, screen| Item::new(label, Choice::Open(screen));
        let resumable: Vec<_> = self.resumable().collect();
        let resume =
            if let [(only, _)] = resumable[..] { Choice::Continue(only) } else { Choice::Open(Screen::Journeys) };
        let can_continue = self.has_menu(Menu::Continue) && !resumable.is_empty();
        let has_story = self.story.first_from(0).is_some();
        let endless =
            pack.levels.iter().enumerate().filter(|(_, slot)| slot.level().is_some_and(|level| pack.is_endless(level)));
        let endless = endless
            .map(|(index, slot)| (self.progress.finished || !has_story, Item::new(slot.name(), Choice::Level(index))));
        let first = [
            (can_continue, Item::new("Continue", resume)),
            (has_story, Item::new(if can_continue { "New game" } else { "Play" }, Choice::NewGame)),
        ];
        let note = if self.store.is_lasting() { "" } else { "This browser keeps no saves for this page" };
        let items = offered(first.into_iter().chain(endless).chain([
            self.load_item(),
            (self.has_menu(Menu::LevelSelect) && self.story.atlas.worlds().len() > 1, open("Levels", Screen::Levels)),
            (self.has_menu(Menu::HighScores), open("High scores", Screen::Scores)),
            (self.has_menu(Menu::Controls), open("Controls", Screen::Controls)),
            (true, open("Options", Screen::Options)),
            (
                self.has_menu(Menu::Credits) && !pack.shows().get(&shows::CREDITS).trim().is_empty(),
                open("Credits", Screen::Credits),
            ),
            (!cfg!(target_family = "wasm"), Item::new("Quit", Choice::Quit)),
        ]));
        Page { note: note.into(), ..Page::of(items) }
    }

    /// The saved journeys that have got anywhere, each with its place among all.
    fn resumable(&self) -> impl Iterator<Item = (usize, &Journey)> {
        self.progress.journeys().enumerate().filter(|(_, journey)| journey.has_begun(&self.story))
    }

    /// The place of the saved journey that a new game under this name would replace.
    pub(super) fn unfinished(&self) -> Option<usize> {
        let own = self.resumable().find(|(_, saved)| saved.name == self.journey.name);
        own.filter(|_| self.has_menu(Menu::Continue)).map(|(place, _)| place)
    }

    fn unfinished_page(&self) -> Page<Choice> {
        let resume = self.unfinished().map(|place| Item::new("Continue", Choice::Continue(place)));
        let items =
            resume.into_iter().chain([Item::new("Start again", Choice::StartAgain), Item::new("Back", Choice::Back)]);
        Page {
            text: "Starting again replaces it.".into(),
            ..Page::titled("You have a game going", Choice::Back, items.collect())
        }
    }

    fn list_of<'a>(&self, heading: &str, journeys: impl Iterator<Item = (&'a Journey, Choice)>) -> Page<Choice> {
        let pack = &self.project.pack;
        let rows = journeys.map(|(journey, choice)| {
            let level = pack.index_of_id(journey.level).map_or("", |index| pack.levels[index].name());
            Item::new(journey.shown_name(), choice).showing(level)
        });
        Page::titled(heading, Choice::Back, rows.chain([Item::new("Back", Choice::Back)]).collect())
    }

    fn name_page(&self) -> Page<Choice> {
        let is_first = self.journey.name.is_empty() || self.journey.name.ends_with([' ', '-']);
        let key = |letter: char| {
            Item::new(
                if letter == ' ' { '_' } else { letter },
                Choice::Letter(Some(if is_first { letter } else { letter.to_ascii_lowercase() })),
            )
        };
        let items =
            NAME_KEYS.chars().map(key).chain([Item::new("←", Choice::Letter(None)), Item::new("OK", Choice::NameDone)]);
        Page {
            text: format!("{}_", self.journey.name),
            columns: 10,
            ..Page::titled("Your name", Choice::Back, items.collect())
        }
    }

    fn levels_page(&self) -> Page<Choice> {
        let pack = &self.project.pack;
        let panel = colour(pack.shows().get(&shows::PANEL));
        let levels = self
            .story
            .atlas
            .worlds()
            .iter()
            .map(|world| (world.entrance().index, &world.entrance().level))
            .enumerate()
            .map(|(place, (index, level))| {
                let is_open = place == 0
                    || !pack.shows().get(&shows::LOCKS) && !pack.is_endless(level)
                    || self.progress.finished
                    || self.progress.reached.contains(&level.id);
                let tint = Some(colour(pack.rules_of(level).get(&look::TINT))).filter(|tint| {
                    level.rules.value(&look::TINT.field).is_some()
                        && Lettering::contrast(*tint) != Lettering::contrast(panel)
                });
                if is_open {
                    Item { tint, ..Item::new(&level.name, Choice::Level(index)) }
                } else {
                    Item::fact("?", "")
                }
            });
        let mut items: Vec<_> = levels.collect();
        let columns = if items.len() > 7 { 2 } else { 1 };
        items.resize(items.len().next_multiple_of(columns), Item::fact("", ""));
        if self.progress.finished && pack.shows().get(&shows::WANDER) {
            items.push(Item::new(format!("Wander: {}", on_or_off(self.aids.is_wandering)), Choice::Wander));
        }
        items.push(Item::new("Back", Choice::Title));
        let note = if self.aids.is_wandering { "In full colour, with nothing that hurts" } else { "" };
        Page { columns, note: note.into(), ..Page::titled("Levels", Choice::Title, items) }
    }

    fn controls_page(&self) -> Page<Choice> {
        let pack = &self.project.pack;
        let bindings = self.bindings();
        let mut given = Props::default();
        for world in self.story.atlas.worlds() {
            world.contents().abilities.grant(&mut given);
        }
        let each_level = || pack.readable_levels().map(|level| pack.rules_of(level));
        let anywhere = |test: &dyn Fn(Settings) -> bool| {
            each_level()
                .chain([Settings { own: &given, inherited: &pack.rules }].into_iter().filter(|_| !given.is_empty()))
                .any(test)
        };
        let is_used = |action: &Action| match action {
            Action::Save | Action::Load => self.has_menu(Menu::QuickSave),
            _ => anywhere(&|rules| bindings.is_useful(*action, rules)),
        };
        let rows = pack.genre.declaration().actions.iter().copied().filter(is_used).map(|action| {
            let keys = Bindings::write(bindings.keys(action)).replace("ShiftLeft, ShiftRight", "Shift");
            let keys = if self.rebinding == Some(action) {
                "Press a key"
            } else {
                Some(keys.as_str()).filter(|keys| !keys.is_empty()).unwrap_or("None")
            };
            Item::new(action.keys().field.label, Choice::Rebind(action)).showing(keys)
        });
        let items = rows.chain([Item::new("Reset keys", Choice::ResetKeys), Item::new("Back", Choice::Back)]).collect();
        let note = window::controls_note(pack).unwrap_or("A gamepad works too");
        Page { note: note.into(), ..Page::titled("Controls", Choice::Back, items) }
    }

    fn options_page(&self) -> Page<Choice> {
        let options = &self.options;
        let items = vec![
            Item::slider("Effects", options.volumes.effects.to_string(), Choice::Effects),
            Item::slider("Music", options.volumes.music.to_string(), Choice::Music),
            Item::new("Full screen", Choice::FullScreen).showing(on_or_off(self.wants_full_screen)),
            Item::new("Less shake and flashing", Choice::Calm).showing(on_or_off(options.calm)),
            Item::new("Change keys", Choice::Open(Screen::Controls)),
            Item::new("Back", Choice::Back),
        ];
        Page::titled("Options", Choice::Back, items)
    }

    fn scores_page(&self) -> Page<Choice> {
        let shown = self.project.pack.shows();
        let rows = self.scores.best.iter().take(shown.get(&shows::TOP) as usize).enumerate().map(|(place, score)| {
            let value =
                if shown.get(&shows::RANKING) == Ranking::Time { clock(score.ticks) } else { score.points.to_string() };
            Item {
                tint: (self.new_score == Some(place)).then(|| colour(shown.get(&shows::ACCENT))),
                ..Item::fact(format!("{}. {}", place + 1, score.name), value)
            }
        });
        let records = self.project.pack.readable_levels().filter_map(|level| {
            let record = self.scores.endless.get(&level.id)?;
            let unit = self.project.pack.genre.declaration().endless.as_ref()?.unit;
            Some(Item::fact(format!("{}: {}", level.name, record.name), counted(record.points, unit)))
        });
        let rows = rows.chain(records);
        let text = if self.scores.best.is_empty() { "Finish the game to be the first." } else { "" };
        Page {
            text: text.into(),
            ..Page::titled("High scores", Choice::Onward, rows.chain([Item::new("Done", Choice::Onward)]).collect())
        }
    }

    fn pause_page(&self) -> Page<Choice> {
        let has_sliders = self.has_menu(Menu::Sliders);
        let is_world = self.run().and_then(|run| run.game().world()).is_some_and(|world| !world.is_lone());
        let items = offered([
            (true, Item::new("Resume", Choice::Back)),
            (is_world, Item::new("Map", Choice::Open(Screen::Map))),
            (true, Item::new(if is_world { "Restart" } else { "Restart level" }, Choice::Restart)),
            (self.has_menu(Menu::QuickSave) && !self.aids.is_wandering, Item::new("Save game", Choice::Save)),
            self.load_item(),
            (has_sliders, Item::slider("Game speed", format!("{}%", self.aids.speed), Choice::Speed)),
            (
                has_sliders && self.run().is_some_and(|run| run.stage().has_gravity()),
                Item::slider("Gravity", format!("{}%", self.aids.gravity), Choice::Gravity),
            ),
            (true, Item::new("Options", Choice::Open(Screen::Options))),
            (true, Item::new("Quit to title", Choice::Title)),
        ]);
        let note = match (self.journey.counts, Aids { is_wandering: false, ..self.aids }.is_fair()) {
            (true, false) => "If you play on like this, the run records no score",
            (false, is_plain) if has_sliders && (!is_plain || self.has_menu(Menu::HighScores)) => {
                "This run records no score"
            }
            _ => "",
        };
        Page { note: note.into(), ..Page::titled("Paused", Choice::Back, items) }
    }

    fn map_page(&self) -> Page<Choice> {
        let text = self.run().and_then(|run| Exploration::of(run.game())).map_or(String::new(), |explored| {
            let found = explored.percent_found().map_or(String::new(), |percent| format!(", {percent}% found"));
            format!("{} of {} rooms{found}", explored.seen.len(), explored.rooms)
        });
        Page { text, ..Page::titled("", Choice::Back, vec![Item::new("Back", Choice::Back)]) }
    }

    fn results_page(&self) -> Page<Choice> {
        let Some(run) = self.run() else { return self.title_page() };
        let state = run.state();
        let hud = self.project.pack.shows().get(&shows::HUD);
        let has_figures = self.has_menu(Menu::Results);
        let summary = run.game().summary();
        let tallies = summary.tallies.iter().map(|(label, count)| Item::fact(*label, count.to_string()));
        if let Some(winner) = summary.winner.and_then(|seat| self.project.pack.genre.declaration().seats.get(seat)) {
            return briefing::match_page(run.game(), winner, tallies.collect());
        }
        let score = hud.has(HudPart::Score).then(|| Item::fact("Score", state.score().to_string()));
        let figures = std::iter::once(Item::fact("Time", clock(state.tick()))).chain(tallies).chain(score);
        let items = figures.filter(|_| has_figures).chain([Item::new("Next", Choice::Onward)]).collect();
        Page {
            text: run.stage().rules().get(&look::CLOSING).trim().into(),
            ..Page::titled(&run.stage().level().name, None, items)
        }
    }
}
