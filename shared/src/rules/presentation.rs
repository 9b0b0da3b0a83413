//! What the player shows around the levels: title, menus, HUD, texts and default keys.

use super::Group;
use crate::field::{AssetClass, SetOf, asset, choice, colour, flag, set, text};
use crate::{Colour, Shape, Typed, choices};
use std::sync::Arc;

type Text = Typed<Arc<str>>;

choices! {
    /// What fills the window round the play area.
    Margin { Plain = "plain", Twinkling = "twinkling" }
}

pub const LOGO: Text =
    asset(("logo", "Logo", "A sprite shown in place of the title's letters."), AssetClass::Sprite, "");
pub const TAGLINE: Text = text(("tagline", "Tagline", "A line under the title."), false);
pub const TITLE_BACKGROUND: Text =
    asset(("background", "Background", "Behind the menus. With none, the first level's."), AssetClass::Background, "");
pub const TITLE_MUSIC: Text =
    asset(("music", "Music", "Plays in the menus. With none, the first level's."), AssetClass::Music, "");
pub const FONT: Text =
    asset(("font", "Font", "Of menus, HUD and signs. With none, a smooth one."), AssetClass::Font, "pixel");
pub const ACCENT: Typed<Colour> =
    colour(("accent", "Accent colour", "Of headings and the chosen menu item."), 0xfb_b936);
pub const PANEL: Typed<Colour> = colour(("panel", "Panel colour", "Behind text, and round the play area."), 0x1b_1528);
pub const INK: Typed<Colour> = colour(("ink", "Text colour", "Of menu text."), 0xf7_f4ef);
pub const MARGIN: Typed<Margin> = choice(
    ("margin", "Margin", "A twinkling margin has dots in the colours of the pack's levels."),
    Margin::Plain as u8,
);
pub const LOOK: Group = Group {
    label: "Title and colours",
    fields: &[
        &LOGO.field,
        &TAGLINE.field,
        &TITLE_BACKGROUND.field,
        &TITLE_MUSIC.field,
        &FONT.field,
        &ACCENT.field,
        &PANEL.field,
        &INK.field,
        &MARGIN.field,
    ],
};

choices! {
    /// A part of the HUD. Each shows only where the level gives it a meaning.
    HudPart {
        Health = "health", Stamina = "stamina", Score = "score", Goal = "goal", Keys = "keys", Clock = "clock", Name = "name",
        RestartButton = "restart_button",
    }
}

choices! {
    /// A screen or menu item that a pack can do without.
    Menu {
        NameEntry = "name_entry", Continue = "continue", LevelSelect = "level_select", Controls = "controls", Results = "results",
        HighScores = "high_scores", QuickSave = "quick_save", Sliders = "speed_and_gravity", Credits = "credits",
    }
}

choices! {
    /// How a lost level is shown.
    GameOver { Menu = "menu", HugeLetters = "huge_letters", Restart = "restart_at_once" }
}

choices! {
    /// What the high-score table ranks.
    Ranking { Score = "score", Time = "time" }
}

pub const HUD: Typed<SetOf<HudPart>> = set(
    ("hud", "HUD", "What is shown during play."),
    HudPart::Health.bit() | HudPart::Stamina.bit() | HudPart::Score.bit() | HudPart::Goal.bit() | HudPart::Keys.bit(),
);
pub const MENUS: Typed<SetOf<Menu>> = set(
    ("menus", "Menus", "Which screens and menu items the game has."),
    Menu::Continue.bit() | Menu::LevelSelect.bit() | Menu::Controls.bit() | Menu::Results.bit() | Menu::Credits.bit(),
);
pub const GAME_OVER: Typed<GameOver> =
    choice(("game_over", "Game over", "What a lost level shows."), GameOver::Menu as u8);
pub const RANKING: Typed<Ranking> =
    choice(("ranking", "Rank by", "Highest score, or lowest total time."), Ranking::Score as u8);
pub const LOCKS: Typed<bool> =
    flag(("locks", "Lock levels", "A level can be chosen only once it has been reached."), true);
pub const CARRY: Typed<bool> =
    flag(("carry", "Carry health", "Health and stamina carry from level to level. The score always does."), false);
pub const FLOW: Group = Group {
    label: "Menus and HUD",
    fields: &[&HUD.field, &MENUS.field, &GAME_OVER.field, &RANKING.field, &LOCKS.field, &CARRY.field],
};

pub const OPENING: Text = text(("opening", "Opening", "Shown before the first level."), true);
pub const ENDING: Text = text(("ending", "Ending", "Shown after the last level."), true);
pub const CREDITS: Text = text(("credits", "Credits", "Shown after the ending, and from the title."), true);
pub const FINISHED_TAGLINE: Text =
    text(("finished_tagline", "Tagline afterwards", "Replaces the tagline once the game is finished."), false);
pub const RAINBOW: Typed<bool> =
    flag(("rainbow", "Rainbow afterwards", "Once the game is finished, the title turns to a moving rainbow."), false);
pub const WANDER: Typed<bool> = flag(
    (
        "wander",
        "Wander afterwards",
        "Once the game is finished, its levels can be wandered in full colour, without enemies or tar.",
    ),
    false,
);
pub const STORY: Group = Group {
    label: "Story",
    fields: &[&OPENING.field, &ENDING.field, &CREDITS.field, &FINISHED_TAGLINE.field, &RAINBOW.field, &WANDER.field],
};

macro_rules! actions {
    ($($action:ident = $key:literal, $label:literal, $default:literal;)*) => {
        /// Something that a player does with a key.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum Action { $($action),* }

        impl Action {
            pub const ALL: &[Self] = &[$(Self::$action),*];

            /// The pack's default keys for it.
            pub const fn keys(self) -> &'static Text {
                match self {$(
                    Self::$action => &const {
                        Typed::new(($key, $label, "The default keys. Players can change them."), Shape::Keys { default: $default })
                    }
                ),*}
            }
        }

        pub const KEYS: Group = Group { label: "Default keys", fields: &[$(&Action::$action.keys().field),*] };
    };
}

actions! {
    Left = "key_left", "Left", "A, Left";
    Right = "key_right", "Right", "D, Right";
    Up = "key_up", "Jump or climb", "W, Up";
    Down = "key_down", "Crouch", "S, Down";
    Jump = "key_jump", "Jump", "Space";
    Sprint = "key_sprint", "Sprint", "ShiftLeft, ShiftRight";
    Dash = "key_dash", "Dash", "E, X";
    Heavy = "key_heavy", "Heavy shot", "J";
    Light = "key_light", "Light shot", "K";
    Restart = "key_restart", "Restart", "R";
    Save = "key_save", "Quick save", "F6";
    Load = "key_load", "Quick load", "F9";
}

pub const GROUPS: &[&Group] = &[&LOOK, &FLOW, &STORY, &KEYS];
