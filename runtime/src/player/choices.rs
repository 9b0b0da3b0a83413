//! What each menu item does.

use super::game::{Game, Screen};
use super::journey::Journey;
use super::pages::Choice;
use super::records::Options;
use crate::game::Aids;
use crate::window::Bindings;
use foothold_shared::rules::presentation::{self as shows, Action, Menu};

impl Game {
    pub(super) fn choose(&mut self, choice: Choice, step: i32) {
        let slide = |value: u16, by: i32, least: i32, most: i32| {
            (i32::from(value) + by * if step == 0 { 1 } else { step }).clamp(least, most) as u16
        };
        match choice {
            Choice::Open(screen) => {
                self.refresh_records();
                self.open(screen);
            }
            Choice::Back => self.screens.truncate((self.screens.len() - 1).max(1)),
            Choice::Dismiss => self.store.notices.clear(),
            Choice::NewGame => {
                self.journey = Journey::new(self.progress.name.clone());
                self.given_up = None;
                if self.has_menu(Menu::NameEntry) { self.open(Screen::Name) } else { self.choose(Choice::NameDone, 0) }
            }
            Choice::Letter(letter) => self.type_letter(letter),
            Choice::NameDone if self.is_endless() => self.take_up_journey(),
            Choice::NameDone => {
                self.refresh_records();
                if self.unfinished().is_some() { self.open(Screen::Unfinished) } else { self.open_story() }
            }
            Choice::StartAgain => {
                self.given_up =
                    self.unfinished().and_then(|place| self.progress.journeys().nth(place)).map(|saved| saved.run);
                self.open_story();
            }
            Choice::Begin => self.enter_story(None),
            Choice::Continue(place) => {
                let shown = self.progress.journeys().nth(place).cloned().unwrap_or_default();
                // Another window may have taken it farther since the menu was drawn.
                self.refresh_records();
                let latest = self.progress.journeys().find(|saved| saved.is_same_run(&shown)).cloned();
                self.given_up = None;
                self.resume(latest.unwrap_or(shown));
            }
            Choice::Seat(seat) => {
                let mut aids = self.aids;
                aids.bots[seat] = !aids.bots[seat];
                self.set_aids(aids);
            }
            Choice::Rematch => {
                self.restart();
                self.brief();
            }
            Choice::Level(index) => {
                self.pick_level(index);
                // A record needs a name.
                if self.is_endless() && self.has_menu(Menu::NameEntry) {
                    self.go_to_title();
                    // The title has put an end to any wandering.
                    self.journey.counts = true;
                    self.open(Screen::Name);
                }
            }
            Choice::Wander => {
                self.aids.is_wandering = !self.aids.is_wandering;
            }
            Choice::Restart => self.restart(),
            Choice::Save => {
                self.choose(Choice::Back, 0);
                self.quick_save();
            }
            Choice::Load(place) => {
                let name = self.saves.0.get(place).map(|save| save.journey.name.clone());
                self.given_up = None;
                self.quick_load(&name.unwrap_or_default());
            }
            Choice::Onward => self.go_on(),
            Choice::Title => {
                self.refresh_records();
                self.go_to_title();
            }
            Choice::Quit => self.has_quit = true,
            Choice::Rebind(action) => self.rebinding = Some(action),
            Choice::ResetKeys => self.set_options(|options| options.keys.clear()),
            Choice::Effects => self
                .set_options(|options| options.volumes.effects = slide(options.volumes.effects.into(), 1, 0, 10) as u8),
            Choice::Music => {
                self.set_options(|options| options.volumes.music = slide(options.volumes.music.into(), 1, 0, 10) as u8)
            }
            Choice::FullScreen => {
                let is_on = !self.wants_full_screen;
                self.wants_full_screen = is_on;
                self.set_options(|options| options.full_screen = is_on);
            }
            Choice::Calm => self.set_options(|options| options.calm = !options.calm),
            Choice::Speed => self.set_aids(Aids { speed: slide(self.aids.speed, 25, 25, 200), ..self.aids }),
            Choice::Gravity => self.set_aids(Aids { gravity: slide(self.aids.gravity, 25, 25, 200), ..self.aids }),
        }
    }

    fn set_options(&mut self, change: impl FnOnce(&mut Options)) {
        self.store.update(Options::FILE, &mut self.options, change);
    }

    fn open_story(&mut self) {
        match self.project.pack.shows().get(&shows::OPENING).trim() {
            "" => self.enter_story(None),
            _ => self.open(Screen::Opening),
        }
    }

    /// Gives `key` to `action` alone.
    pub(super) fn rebind(&mut self, action: Action, key: egui::Key) {
        let bindings = self.bindings();
        self.rebinding = None;
        self.set_options(|options| {
            for other in Action::ALL.iter().copied().filter(|other| bindings.keys(*other).contains(&key)) {
                options.keys.insert(
                    other,
                    Bindings::write(
                        &bindings.keys(other).iter().copied().filter(|own| *own != key).collect::<Vec<_>>(),
                    ),
                );
            }
            options.keys.insert(action, Bindings::write(&[key]));
        });
    }
}
