//! The instructions before a level, with the choice of who has each seat, and the offer of another match after it.

use super::game::Game;
use super::menu::{Item, Page};
use super::pages::Choice;
use crate::game::Playthrough;
use crate::sim::Simulation;
use crate::window;
use foothold_shared::rules::look;

impl Game {
    pub(super) fn briefing_page(&self) -> Page<Choice> {
        let Some(run) = self.run() else { return Page::of(Vec::new()) };
        let bindings = self.bindings();
        let seats = self.project.pack.genre.declaration().seats.iter().enumerate().map(|(seat, name)| {
            let keys: Vec<_> = bindings.keys_of_seat(seat).map(egui::Key::name).collect();
            let keys = keys.join(" ").replace("Up Left Down Right", "Arrows");
            Item::new(*name, Choice::Seat(seat)).showing(if self.aids.bots[seat] { "Bot".into() } else { keys })
        });
        let items = std::iter::once(Item::new("Start", Choice::Back)).chain(seats).collect();
        let text = window::instructions(run.stage()).unwrap_or_default();
        Page { text, ..Page::titled(&run.stage().level().name, Choice::Title, items) }
    }
}

pub(super) fn match_page(game: &Playthrough, winner: &str, tallies: Vec<Item<Choice>>) -> Page<Choice> {
    let stage = game.stage();
    let onward = match game.next_level() {
        Some(_) => format!("Next {}", stage.pack().genre.declaration().level_noun),
        None => "Finish".into(),
    };
    let mut items = tallies;
    items.push(Item::new("New match", Choice::Restart));
    if game.has_won() {
        items.push(Item::new(onward, Choice::Onward));
    }
    items.extend([Item::new("Change players", Choice::Rematch), Item::new("Quit to title", Choice::Title)]);
    let text = stage.rules().get(&look::CLOSING).trim().into();
    Page { text, ..Page::titled(format!("{winner} wins the match"), None, items) }
}
