//! The screens of a game between two players: the instructions before a match, and the offer of another.

use super::game::{Game, Screen};
use super::menu::{Item, Page};
use super::pages::Choice;
use crate::sim::{LevelState, Simulation};
use crate::window::Bindings;
use foothold_shared::counted;
use foothold_shared::rules::arena::{COINS_TO_WIN, ROUNDS_TO_WIN};
use foothold_shared::rules::look;

impl Game {
    /// Whether the match went to the bot, against a person.
    pub(super) fn has_lost_to_bot(&self) -> bool {
        self.run().and_then(|run| run.state().champion()).is_some_and(|seat| self.bots[seat] && !self.bots[1 - seat])
    }

    pub(super) fn briefing_page(&self) -> Page<Choice> {
        let Some(run) = self.run() else { return Page::of(Vec::new()) };
        let (rules, bindings, genre) = (run.stage.rules(), self.bindings(), self.project.pack.genre.declaration());
        let coins = Some(rules.get(&COINS_TO_WIN)).filter(|coins| *coins > 0);
        let text = format!(
            "Knock the other ball off the floor{}.\nWin {} to take the match.\nPower-ups make you bigger, smaller, faster or slower.\nChoose a ball below to give it to the bot.",
            coins.map_or(String::new(), |coins| format!(", or take {}", counted(coins, "coin"))),
            counted(rules.get(&ROUNDS_TO_WIN), "round"),
        );
        let seats = genre.seats.iter().enumerate().map(|(seat, name)| {
            let own =
                genre.actions.iter().filter(|action| Bindings::meaning(**action).is_some_and(|(own, _)| own == seat));
            let keys: Vec<_> = own.filter_map(|action| Some(bindings.keys(*action).first()?.name())).collect();
            let keys = keys.join(" ").replace("Up Left Down Right", "Arrows");
            Item::new(*name, Choice::Seat(seat)).showing(if self.bots[seat] { "Bot".into() } else { keys })
        });
        let items = std::iter::once(Item::new("Start", Choice::Back)).chain(seats).collect();
        Page { text, ..Page::titled(&run.stage.level().name, Choice::Title, items) }
    }

    pub(super) fn match_page(&self, champion: &str, tallies: Vec<Item<Choice>>) -> Page<Choice> {
        let has_next = self.story_from(self.next_index()).is_some();
        let onward = Item::new(if has_next { "Next arena" } else { "Finish" }, Choice::Onward);
        let items = (tallies.into_iter().chain([Item::new("New match", Choice::Restart)]))
            .chain((!self.has_lost_to_bot()).then_some(onward))
            .chain([Item::new("Change players", Choice::Rematch), Item::new("Quit to title", Choice::Title)]);
        let closing = self.run().map(|run| run.stage.rules().get(&look::CLOSING)).unwrap_or_default();
        Page {
            text: closing.trim().into(),
            ..Page::titled(format!("{champion} wins the match"), None, items.collect())
        }
    }

    /// Shows the instructions over a match that is about to begin.
    pub(super) fn brief(&mut self) {
        if self.project.pack.genre.is_duel() && self.screen() == Screen::Playing {
            self.open(Screen::Briefing);
        }
    }
}
