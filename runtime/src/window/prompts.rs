//! Puts the player's own keys and buttons into a text.

use super::Controls;
use super::controls::Device;
use foothold_shared::rules::presentation::Action;
use gilrs::Button;

impl Controls {
    /// `text` with each of the actions' names in braces, such as `{key_jump}`, replaced by what he presses for it.
    pub fn spell_out(&self, text: &str) -> String {
        Action::ALL.iter().filter(|_| text.contains('{')).fold(text.to_owned(), |text, action| {
            text.replace(&format!("{{{}}}", action.keys().field.key), &self.name_of(*action))
        })
    }

    fn name_of(&self, action: Action) -> String {
        let control = self.bindings.scheme().controls.iter().find(|control| control.action == action);
        let direction = || format!("{action:?}");
        match self.device {
            Device::Keyboard => self
                .bindings
                .keys(action)
                .first()
                .map_or("its key".into(), |key| key.name().replace("ShiftLeft", "Shift")),
            Device::Touch => control.and_then(|control| control.touch_label).map_or_else(direction, str::to_owned),
            Device::Gamepad => control
                .and_then(|control| control.pad.first())
                .map_or_else(direction, |button| pad_name(*button).into()),
        }
    }
}

/// By its place, as makers do not agree on letters.
fn pad_name(button: Button) -> &'static str {
    match button {
        Button::South => "the bottom button",
        Button::East => "the right button",
        Button::West => "the left button",
        Button::North => "the top button",
        Button::LeftTrigger | Button::LeftTrigger2 => "the left shoulder",
        _ => "the right shoulder",
    }
}
