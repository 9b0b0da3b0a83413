//! What a designer can ask for by name, with its keys, and whether it can be done now.

mod keymap;
mod states;
mod table;

pub use keymap::{Keymap, Shortcut};
pub use states::CommandStates;
pub use table::{Command, Description, Menu, When};
