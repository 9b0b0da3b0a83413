//! The one table of commands. Menus, shortcuts, tooltips, the command palette and the shortcut page all come from it.

use crate::tools::Tool;
use foothold_shared::atlas::Edge;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::VariantArray)]
pub enum Menu {
    File,
    Edit,
    Tools,
    View,
    Level,
    Pack,
    Play,
    Help,
}

/// When a command's shortcut works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Editing,
    Playing,
    Always,
}

#[derive(Debug)]
pub struct Description {
    pub menu: Menu,
    /// A line is drawn above it in its menu.
    pub begins_group: bool,
    pub when: When,
    pub label: &'static str,
    pub help: &'static str,
    /// Shortcuts, with ` or ` between them.
    pub(super) keys: &'static str,
    pub icon: &'static str,
}

macro_rules! commands {
    ($($menu:ident $when:ident { $first:ident $first_row:tt $($rest:ident $row:tt)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
        pub enum Command { Tool(Tool), $($first, $($rest,)*)* }

        impl Command {
            /// All but the tools, which describe themselves.
            const LISTED: &[Self] = &[$(Self::$first, $(Self::$rest,)*)*];

            pub const fn description(self) -> Description {
                let (menu, when, begins_group, (label, keys, icon, help)) = match self {
                    Self::Tool(tool) => {
                        let tool = tool.declaration();
                        (Menu::Tools, When::Editing, false, (tool.label, tool.keys, tool.icon, tool.help))
                    }
                    $(
                    Self::$first => (Menu::$menu, When::$when, true, $first_row),
                    $(Self::$rest => (Menu::$menu, When::$when, false, $row),)*
                )*};
                Description { menu, begins_group, when, label, help, keys, icon }
            }
        }
    };
}

commands! {
    File Editing {
        New ("New pack", "Ctrl+N", "plus", "Starts a pack with one level that can be played at once.")
        Open ("Open…", "Ctrl+O", "folder", "Opens a pack.ron, a level, a .foothold file, a Tiled map or world, an LDtk project, a text grid or a Stick Man file.")
        Welcome ("Welcome screen", "", "", "Shows the bundled packs and recent files.")
    }
    File Always {
        Save ("Save", "Ctrl+S", "save", "Writes the files that changed.")
        SaveAs ("Save as…", "Ctrl+Shift+S", "", "Saves the pack as a new folder.")
    }
    File Editing {
        AddLevels ("Import or add levels…", "Ctrl+I", "", "Imports a Tiled map or world or an LDtk project, or adds the levels of another pack, level file or text grid, with their art.")
        Export ("Export…", "Ctrl+E", "export", "Ships the game, or one level.")
    }
    File Always {
        Quit ("Quit", "Ctrl+Q", "", "Closes the editor, after asking about unsaved work.")
    }
    Edit Editing {
        Undo ("Undo", "Ctrl+Z", "undo", "Takes back the last change, wherever in the pack it was.")
        Redo ("Redo", "Ctrl+Shift+Z or Ctrl+Y", "redo", "Makes the last undone change again.")
    }
    Edit Editing {
        Cut ("Cut", "Ctrl+X", "", "Moves the selection to the clipboard.")
        Copy ("Copy", "Ctrl+C", "", "Copies the selection to the clipboard.")
        Paste ("Paste", "Ctrl+V", "", "Pastes at the pointer. A text grid can be pasted too.")
        Duplicate ("Duplicate", "Ctrl+D", "copy", "Lays a copy beside the selection.")
        Delete ("Delete", "Delete or Backspace", "trash", "Deletes the selection.")
        SaveStamp ("Save as stamp", "Ctrl+T", "stamp", "Keeps the selection in the palette.")
    }
    Edit Editing {
        SelectAll ("Select all", "Ctrl+A", "", "Selects the whole level.")
        SelectKind ("Select same kind", "Ctrl+Shift+A", "", "Selects every entity of the selected kinds.")
        Deselect ("Deselect", "Escape", "", "Cancels the gesture under way, closes open windows, or else clears the selection.")
    }
    Edit Editing {
        FlipAcross ("Flip left to right", "X", "", "Mirrors the selection, or else the brush.")
        FlipDown ("Flip top to bottom", "Y", "", "Turns the selection, or else the brush, upside down.")
        AlignLeft ("Align left", "", "", "Lines up the selected entities' left sides.")
        AlignRight ("Align right", "", "", "Lines up the selected entities' right sides.")
        AlignTop ("Align top", "", "", "Lines up the selected entities' tops.")
        AlignBottom ("Align bottom", "", "", "Lines up the selected entities' bottoms.")
    }
    Edit Editing {
        NudgeLeft ("Nudge left", "Left", "", "Moves the selection by one step of the snap, or else the view.")
        NudgeRight ("Nudge right", "Right", "", "Moves the selection by one step of the snap, or else the view.")
        NudgeUp ("Nudge up", "Up", "", "Moves the selection by one step of the snap, or else the view.")
        NudgeDown ("Nudge down", "Down", "", "Moves the selection by one step of the snap, or else the view.")
    }
    Tools Editing {
        LargerBrush ("Larger brush", "]", "", "Widens the brush, the eraser and outlines.")
        SmallerBrush ("Smaller brush", "[", "", "Narrows the brush, the eraser and outlines.")
        NextSnap ("Next snap", "N", "", "Snaps entities to the cell, the half cell or the pixel.")
    }
    View Editing {
        WorldMap ("World map", "Ctrl+M", "map", "Shows every level at its place, to arrange them into worlds.")
    }
    View Editing {
        ZoomIn ("Zoom in", "Equals or Plus", "", "Ctrl and the wheel zoom at the pointer.")
        ZoomOut ("Zoom out", "Minus", "", "Ctrl and the wheel zoom at the pointer.")
        ZoomToFit ("Zoom to fit", "0", "", "Shows the whole level.")
    }
    View Editing {
        ShowGrid ("Grid", "G", "grid", "Shows the lines between cells.")
        ShowRoute ("Winning route", "T", "route", "Shows a route that wins or, if there is none, where the player can get.")
        ShowArcs ("Jump arcs", "J", "arc", "Shows real jumps from the floor under the pointer, towards the side it last moved.")
        ShowTrail ("Trail of last run", "", "", "Shows where the last playtest went.")
        ShowFrame ("Player's screen", "V", "", "Shows how much the player sees, round the pointer.")
        ArtOnly ("Art only", "", "", "Leaves out markers, and the shading of terrain that players do not see.")
        ShowParallax ("Parallax", "", "", "Lets art layers slide as they will in play. Paint with this off.")
        ShowMinimap ("Minimap", "M", "", "Shows the whole level in a corner, when it does not all fit.")
    }
    View Always {
        LightTheme ("Light theme", "", "", "Switches between the dark and the light theme.")
        LargerInterface ("Larger interface", "Ctrl+Equals or Ctrl+Plus", "", "Scales up all text and panels.")
        SmallerInterface ("Smaller interface", "Ctrl+Minus", "", "Scales down all text and panels.")
    }
    Level Editing {
        AddLevel ("New level", "Ctrl+Shift+N", "plus", "Adds a level after this one.")
        DuplicateLevel ("Duplicate level", "", "copy", "Adds a copy of this level after it.")
        RenameLevel ("Rename level", "F2", "", "Changes its name. Its file keeps the name it was made with.")
        RemoveLevel ("Remove level", "", "trash", "Takes this level out of the pack. Its file goes at the next save.")
    }
    Level Editing {
        AddRoomLeft ("Add a room to the left", "", "room", "Adds a room beside this one, joined to it.")
        AddRoomRight ("Add a room to the right", "", "room", "Adds a room beside this one, joined to it.")
        AddRoomAbove ("Add a room above", "", "room", "Adds a room over this one, joined to it.")
        AddRoomBelow ("Add a room below", "", "room", "Adds a room under this one, joined to it.")
        TakeOffMap ("Take off the map", "", "", "Takes away this level's place, so that no edge joins it to another.")
    }
    Level Editing {
        PreviousLevel ("Previous level", "PageUp", "", "Goes to the level before this one.")
        NextLevel ("Next level", "PageDown", "", "Goes to the level after this one.")
        MoveLevelEarlier ("Move level earlier", "Ctrl+PageUp", "", "Swaps it with the one before.")
        MoveLevelLater ("Move level later", "Ctrl+PageDown", "", "Swaps it with the one after.")
    }
    Level Editing {
        InsertColumns ("Insert columns", "Ctrl+Right", "", "Makes room before the selected columns, or at the pointer.")
        DeleteColumns ("Delete columns", "Ctrl+Left", "", "Closes up the selected columns, or the one at the pointer.")
        InsertRows ("Insert rows", "Ctrl+Down", "", "Makes room above the selected rows, or at the pointer.")
        DeleteRows ("Delete rows", "Ctrl+Up", "", "Closes up the selected rows, or the one at the pointer.")
    }
    Pack Editing {
        Art ("Art and sound…", "Ctrl+Shift+I", "image", "Adds or replaces sprites, materials, tilesets, backgrounds, sounds, music and fonts.")
        Presentation ("Presentation…", "", "settings", "Sets the title screen, menus, HUD, texts and default keys, with a preview.")
    }
    Play Always {
        Play ("Play or stop", "F5", "play", "Plays from this level on, or returns to editing.")
    }
    Play Editing {
        PlayHere ("Play from the pointer", "Shift+F5", "", "Plays with the hero put at the pointer.")
        Resume ("Resume last run", "F6", "", "Goes on from where the last playtest stopped, with your edits since.")
        Watch ("Watch the route", "F7", "eye", "Plays the winning route, from where it first comes into this level.")
        WatchGame ("Watch the game", "Shift+F7", "finish", "Plays the whole game, from the first level to the ending.")
        ShowGame ("The game's verdict", "", "", "Lists whether the game can be finished, its soft-locks and what can be skipped.")
    }
    Play Playing {
        Stop ("Stop", "Escape", "stop", "Returns to editing.")
        Pause ("Pause", "P", "pause", "Pauses or goes on.")
        StepBack ("Step back", "Comma", "rewind", "Goes back one tick.")
        Step ("Step", "Period", "step", "Plays one tick.")
        SlowMotion ("Slow motion", "M", "slow", "Plays at a quarter of the speed.")
        Invulnerable ("Invulnerable", "I", "shield", "Nothing hurts, and a fall costs nothing.")
    }
    Help Editing {
        Palette ("Find a command…", "Ctrl+Shift+P", "search", "Finds any command by name.")
        Shortcuts ("Shortcuts…", "F1", "", "Lists the shortcuts, and changes them.")
    }
}

impl Command {
    /// In the order of the menus.
    pub fn all() -> impl Iterator<Item = Self> {
        let (before, after) =
            Self::LISTED.split_at(Self::LISTED.partition_point(|own| own.description().menu < Menu::Tools));
        before.iter().copied().chain(Tool::ALL.iter().copied().map(Self::Tool)).chain(after.iter().copied())
    }

    pub const fn add_room(edge: Edge) -> Self {
        match edge {
            Edge::Left => Self::AddRoomLeft,
            Edge::Right => Self::AddRoomRight,
            Edge::Top => Self::AddRoomAbove,
            Edge::Bottom => Self::AddRoomBelow,
        }
    }

    /// What the preferences call it.
    fn name(self) -> &'static str {
        if let Self::Tool(tool) = self { tool.into() } else { self.into() }
    }

    pub fn works_when(self, is_playing: bool) -> bool {
        self.description().when != if is_playing { When::Editing } else { When::Playing }
    }
}

/// A command is stored as its bare name, even one that selects a tool.
impl Serialize for Command {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant("Command", 0, self.name())
    }
}

impl<'de> Deserialize<'de> for Command {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Name;
        impl Visitor<'_> for Name {
            type Value = Command;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a command")
            }
            fn visit_str<E: Error>(self, name: &str) -> Result<Command, E> {
                Command::all()
                    .find(|own| own.name() == name)
                    .ok_or_else(|| E::custom(format!("unknown command `{name}`")))
            }
        }
        deserializer.deserialize_identifier(Name)
    }
}
