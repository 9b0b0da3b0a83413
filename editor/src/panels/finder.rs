//! The command palette: any command, by a few letters of its name.

use super::commands::Commands;
use super::widgets;
use crate::commands::Command;
use egui::{Context, Id, Key, Modal, Modifiers};

const MOST_SHOWN: usize = 12;

#[derive(Default)]
pub struct Finder {
    search: String,
    selected: usize,
}

impl Finder {
    /// False once it is done.
    pub fn show(&mut self, context: &Context, commands: &mut Commands) -> bool {
        let id = Id::unique("finder");
        let modal = Modal::new(id).area(Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 70.0])).show(
            context,
            |ui| {
                ui.set_width(440.0);
                let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
                    .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
                let search = widgets::search_box(ui, &mut self.search, "commands", f32::INFINITY);
                search.request_focus();
                let by_label = |command: &Command| widgets::matches(&self.search, command.description().label);
                let by_help = |command: &Command| widgets::matches(&self.search, command.description().help);
                let mut found: Vec<_> = Command::all()
                    .filter(|command| commands.states.can(*command) && (by_label(command) || by_help(command)))
                    .collect();
                found.sort_by_key(|command| {
                    (
                        !by_label(command),
                        !command.description().label.to_lowercase().starts_with(&self.search.to_lowercase()),
                    )
                });
                self.selected = if search.changed() {
                    0
                } else {
                    (self.selected + usize::from(down)).saturating_sub(up.into()).min(found.len().saturating_sub(1))
                };
                let mut chosen = found.get(self.selected).copied().filter(|_| enter);
                for (index, command) in
                    found.iter().enumerate().skip((self.selected + 1).saturating_sub(MOST_SHOWN)).take(MOST_SHOWN)
                {
                    let button = egui::Button::selectable(index == self.selected, command.description().label)
                        .shortcut_text(commands.keymap.label(*command));
                    if ui
                        .add_sized([ui.available_width(), 22.0], button)
                        .on_hover_text(command.description().help)
                        .clicked()
                    {
                        chosen = Some(*command);
                    }
                }
                ui.weak(found.get(self.selected).map_or("No command matches.", |command| command.description().help));
                chosen
            },
        );
        if let Some(command) = modal.inner {
            commands.requests.run(command);
        }
        modal.inner.is_none() && !modal.should_close()
    }
}
