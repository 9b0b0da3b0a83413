//! What the player shows around the levels: title, menus, HUD, texts and default keys.

use super::Group;
use crate::field::{AssetClass, SetOf, asset, choice, colour, flag, set, text, whole};
use crate::units::Unit;
use crate::{Colour, Shape, Typed, choices};
use std::sync::Arc;
use strum::VariantArray;

type Text = Typed<Arc<str>>;

choices! {
    /// What fills the window round the play area.
    Margin { Plain = "plain", Twinkling = "twinkling" }
}

pub static LOGO: Text =
    asset(("logo", "Logo", "A sprite shown in place of the title's letters."), AssetClass::Sprite, "");
pub static TAGLINE: Text = text(("tagline", "Tagline", "A line under the title."), false);
pub static TITLE_BACKGROUND: Text =
    asset(("background", "Background", "Behind the menus. With none, the first level's."), AssetClass::Background, "");
pub static TITLE_MUSIC: Text =
    asset(("music", "Music", "Plays in the menus. With none, the first level's."), AssetClass::Music, "");
pub static FONT: Text =
    asset(("font", "Font", "Of menus, HUD and signs. With none, a smooth one."), AssetClass::Font, "pixel");
pub static ACCENT: Typed<Colour> =
    colour(("accent", "Accent colour", "Of headings and the chosen menu item."), 0xfb_b936);
pub static PANEL: Typed<Colour> = colour(("panel", "Panel colour", "Behind text, and round the play area."), 0x1b_1528);
pub static INK: Typed<Colour> = colour(("ink", "Text colour", "Of menu text."), 0xf7_f4ef);
pub static MARGIN: Typed<Margin> = choice(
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

choices! {
    /// How the view gets from one room to the next.
    RoomChange { Scroll = "scroll", Cut = "cut" }
}

pub static HUD: Typed<SetOf<HudPart>> = set(
    ("hud", "HUD", "What is shown during play."),
    HudPart::Health.bit() | HudPart::Stamina.bit() | HudPart::Score.bit() | HudPart::Goal.bit() | HudPart::Keys.bit(),
);
pub static MENUS: Typed<SetOf<Menu>> = set(
    ("menus", "Menus", "Which screens and menu items the game has."),
    Menu::Continue.bit() | Menu::LevelSelect.bit() | Menu::Controls.bit() | Menu::Results.bit() | Menu::Credits.bit(),
);
pub static GAME_OVER: Typed<GameOver> =
    choice(("game_over", "Game over", "What a lost level shows."), GameOver::Menu as u8);
pub static RANKING: Typed<Ranking> =
    choice(("ranking", "Rank by", "Highest score, or lowest total time."), Ranking::Score as u8);
pub static TOP: Typed<i32> =
    whole(("top", "Table length", "How many places the high-score table shows."), 10, (1, 10), Unit::Count);
pub static LOCKS: Typed<bool> =
    flag(("locks", "Lock levels", "A level can be chosen only once it has been reached."), true);
pub static CARRY: Typed<bool> =
    flag(("carry", "Carry health", "Health and stamina carry from level to level. The score always does."), false);
pub static ROOM_CHANGE: Typed<RoomChange> = choice(
    ("room_change", "Room change", "How the view follows him across an edge of a room."),
    RoomChange::Scroll as u8,
)
.since(2);
pub const FLOW: Group = Group {
    label: "Menus and HUD",
    fields: &[
        &HUD.field,
        &MENUS.field,
        &GAME_OVER.field,
        &RANKING.field,
        &TOP.field,
        &LOCKS.field,
        &CARRY.field,
        &ROOM_CHANGE.field,
    ],
};

pub static OPENING: Text = text(("opening", "Opening", "Shown before the first level."), true);
pub static ENDING: Text = text(("ending", "Ending", "Shown after the last level."), true);
pub static CREDITS: Text = text(("credits", "Credits", "Shown after the ending, and from the title."), true);
pub static FINISHED_TAGLINE: Text =
    text(("finished_tagline", "Tagline afterwards", "Replaces the tagline once the game is finished."), false);
pub static RAINBOW: Typed<bool> =
    flag(("rainbow", "Rainbow afterwards", "Once the game is finished, the title turns to a moving rainbow."), false);
pub static WANDER: Typed<bool> = flag(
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
        #[derive(VariantArray)]
        pub enum Action { $($action),* }

        impl Action {
            pub const ALL: &[Self] = Self::VARIANTS;

            /// The pack's default keys for it.
            pub const fn keys(self) -> &'static Text {
                match self {$(
                    Self::$action => {
                        static FIELD: Text = Typed::new(
                            ($key, $label, "The default keys. Players can change them."),
                            Shape::Keys { default: $default },
                        );
                        &FIELD
                    }
                ),*}
            }
        }

        /// The keys of every genre.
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
    Fire = "key_fire", "Fire", "Space";
    Gatling = "key_gatling", "Gatling gun", "1";
    Shotgun = "key_shotgun", "Shotgun", "2";
    Laser = "key_laser", "Laser", "3";
    Shield = "key_shield", "Shield", "4";
    NextWeapon = "key_next_weapon", "Next weapon", "Q";
    RedUp = "key_red_up", "Red up", "W";
    RedLeft = "key_red_left", "Red left", "A";
    RedDown = "key_red_down", "Red down", "S";
    RedRight = "key_red_right", "Red right", "D";
    BlueUp = "key_blue_up", "Blue up", "Up";
    BlueLeft = "key_blue_left", "Blue left", "Left";
    BlueDown = "key_blue_down", "Blue down", "Down";
    BlueRight = "key_blue_right", "Blue right", "Right";
    Restart = "key_restart", "Restart", "R";
    Save = "key_save", "Quick save", "F6";
    Load = "key_load", "Quick load", "F9";
}

/// All but the keys, of which each genre has its own.
pub const SCREENS: &[&Group] = &[&LOOK, &FLOW, &STORY];
pub const GROUPS: &[&Group] = &[&LOOK, &FLOW, &STORY, &KEYS];
