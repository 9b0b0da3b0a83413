//! The arena's controls and instructions, and its scoreboard, countdown and calls.

use crate::sim::arena::{BEAT, Phase, Stage, State};
use crate::sim::{Buttons, LevelState, Outcome, Simulation};
use crate::view::Moment;
use crate::window::hud::{DANGER, Hud, SHADE};
use crate::window::interface::{Control, Interface, Scheme};
use egui::{Align2, Color32, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use foothold_shared::counted;
use foothold_shared::rules::presentation::Action;

const SEAT_COLOURS: [Color32; 2] = [DANGER, Color32::from_rgb(98, 176, 255)];
const ICONS: [&str; 2] = ["hud/ball_one", "hud/ball_two"];

const CONTROLS: &[Control] = &[
    Control::new(Action::RedUp, Buttons::UP),
    Control::new(Action::RedLeft, Buttons::LEFT),
    Control::new(Action::RedDown, Buttons::DOWN),
    Control::new(Action::RedRight, Buttons::RIGHT),
    Control { seat: 1, ..Control::new(Action::BlueUp, Buttons::UP) },
    Control { seat: 1, ..Control::new(Action::BlueLeft, Buttons::LEFT) },
    Control { seat: 1, ..Control::new(Action::BlueDown, Buttons::DOWN) },
    Control { seat: 1, ..Control::new(Action::BlueRight, Buttons::RIGHT) },
];

impl Interface for Stage {
    const SCHEME: Scheme = Scheme { controls: CONTROLS, up_jumps: false };

    fn hud(hud: &mut Hud, ui: &Ui, moment: &Moment<Self>) {
        hud.arena(ui, moment.stage, moment.now);
    }

    fn instructions(&self) -> Option<String> {
        let or_coins = match self.coins_to_win {
            0 => String::new(),
            coins => format!(", or take {}", counted(coins, "coin")),
        };
        Some(format!(
            "Knock the other ball off the floor{or_coins}.\n\
             Win {} to take the match.\n\
             Power-ups make you bigger, smaller, faster or slower.\n\
             Choose a ball below to give it to the bot.",
            counted(self.rounds_to_win, "round"),
        ))
    }
}

impl Hud<'_> {
    fn arena(&mut self, ui: &Ui, stage: &Stage, state: &State) {
        let unit = self.lettering.unit;
        let names = stage.pack().genre.declaration().seats;
        let size = vec2(
            (f32::from(stage.rounds_to_win) * 13.0 + 8.0).max(54.0),
            if stage.coins_to_win > 0 { 47.0 } else { 33.0 },
        );
        for (seat, name) in names.iter().enumerate() {
            let corner = [Align2::LEFT_TOP, Align2::RIGHT_TOP][seat];
            let board: Rect = corner.align_size_within_rect(size * unit, self.area.shrink(4.0 * unit));
            self.lettering.plate(self.painter, board, SHADE.gamma_multiply(0.85), SEAT_COLOURS[seat]);
            let place = |column: f32, row: f32| board.min + vec2(10.0 + column, 9.0 + row * 14.0) * unit;
            self.icon(ICONS[seat], place(0.0, 0.0), Color32::WHITE);
            self.caption(name, place(9.0, 0.0), SEAT_COLOURS[seat]);
            for round in 0..stage.rounds_to_win {
                let icon = if round < state.rounds[seat] { "hud/round" } else { "hud/round_empty" };
                self.icon(icon, place(f32::from(round) * 13.0, 1.0), Color32::WHITE);
            }
            if stage.coins_to_win > 0 {
                self.icon("coin", place(0.0, 2.0), Color32::WHITE);
                self.caption(
                    &format!("{}/{}", state.balls[seat].coins, stage.coins_to_win),
                    place(9.0, 2.0),
                    self.tint,
                );
            }
            let words = format!("{name}: {} rounds, {} coins", state.rounds[seat], state.balls[seat].coins);
            ui.interact(board, ui.scope_id().with(name), Sense::hover())
                .widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
        }
        match state.phase {
            _ if state.outcome() != Outcome::Playing || state.tick() == 0 => {}
            Phase::Countdown(left) => self.banner(&(left / BEAT + 1).min(3).to_string(), 4.0, Color32::WHITE),
            Phase::Rolling => {}
            Phase::Decided { winner: None, .. } => self.banner("A draw! Once more", 2.0, Color32::WHITE),
            Phase::Decided { winner: Some(seat), .. } => {
                let seat = usize::from(seat.min(1));
                self.banner(&format!("{} takes the round", names[seat]), 2.0, SEAT_COLOURS[seat]);
            }
        }
    }
}
