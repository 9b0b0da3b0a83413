//! Play in an egui window: textures, sound, controls and the HUD. The player and the editor share all of it.

mod audio;
mod bidi;
mod bindings;
mod controls;
mod frontend;
mod genres;
mod hud;
mod interface;
mod lettering;
mod prompts;
mod speaker;
mod textures;
mod touch;

pub use audio::{Audio, Volumes};
pub use bidi::in_visual_order;
pub use bindings::Bindings;
pub use controls::{Controls, MenuKey};
pub use frontend::{Frontend, Shown};
pub use genres::{controls_note, instructions};
pub use gilrs::Button as PadButton;
pub use hud::clock;
pub use lettering::{Lettering, colour};
pub use textures::{Projection, Textures};
