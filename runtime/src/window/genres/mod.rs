//! The [`Interface`] of any genre.

mod arena;
mod platformer;
mod shooter;

use super::hud::Hud;
use super::interface::{Interface, PointerUse, Scheme};
use crate::sim::{self, Stage, State, with_genres};
use egui::Ui;
use foothold_shared::{Genre, Pack};

macro_rules! interfaces {
    ($($genre:ident => $module:ident),*) => {
        pub(super) fn scheme(genre: Genre) -> &'static Scheme {
            match genre { $(Genre::$genre => &sim::$module::Stage::SCHEME),* }
        }

        pub(super) fn hud(hud: &mut Hud, ui: &Ui) {
            let moment = hud.run.moment();
            $(if let Some(own) = moment.$module() {
                sim::$module::Stage::hud(hud, ui, &own);
            })*
        }

        pub(super) fn pointer_use(stage: &Stage, state: &State) -> Option<PointerUse> {
            match stage { $(Stage::$genre(stage) => stage.pointer_use(state.$module()?)),* }
        }

        /// What a player should read before this level.
        pub fn instructions(stage: &Stage) -> Option<String> {
            match stage { $(Stage::$genre(stage) => stage.instructions()),* }
        }

        /// What the list of controls should add about this pack.
        pub fn controls_note(pack: &Pack) -> Option<&'static str> {
            match pack.genre { $(Genre::$genre => sim::$module::Stage::controls_note(pack)),* }
        }
    };
}
with_genres!(interfaces);
