//! Which commands have anything to work on, and which are switched on.

use super::table::Command;
use crate::analysis::Analysis;
use crate::mode::Mode;
use crate::playtest::Trail;
use crate::tools::Workbench;
use std::collections::BTreeSet;

/// A copy of the commands' states. It borrows nothing, so a panel can read it while it edits.
#[derive(Debug)]
pub struct CommandStates {
    enabled: BTreeSet<Command>,
    on: BTreeSet<Command>,
    /// A gesture is under way, which disables most commands until it ends.
    pub is_busy: bool,
}

impl CommandStates {
    /// `switched_on` are those that the preferences keep.
    pub fn of(
        mode: &Mode,
        bench: &Workbench,
        analysis: &Analysis,
        trail: Option<&Trail>,
        shows_map: bool,
        switched_on: &BTreeSet<Command>,
    ) -> Self {
        use Command::*;
        let document = &bench.document;
        let selection = &document.selection;
        let levels = &document.pack().levels;
        let place = document.index();
        let slot = place.map(|place| &levels[place]);
        let level = slot.and_then(|slot| slot.level());
        let has_routes = document.pack().genre.declaration().has_routes;
        let has_work = |command: Command| match command {
            New | Open | Quit | LightTheme | LargerInterface | SmallerInterface | Palette | Shortcuts | Welcome => true,
            _ if matches!(mode, Mode::Welcome) => false,
            ShowRoute | ShowArcs | ShowTrail => has_routes,
            Deselect | Save | Play | ZoomIn | ZoomOut => true,
            _ if bench.is_busy() => false,
            Paste | SelectAll | PlayHere | InsertColumns | DeleteColumns | InsertRows | DeleteRows if shows_map => {
                false
            }
            WorldMap => has_routes,
            AddRoomLeft | AddRoomRight | AddRoomAbove | AddRoomBelow => has_routes && level.is_some(),
            TakeOffMap => level.is_some_and(|level| level.place.is_some()),
            WatchGame => {
                analysis.is_game_current && analysis.game.as_ref().is_some_and(|game| game.verdict.script().is_some())
            }
            Undo => document.can_undo(),
            Redo => document.can_redo(),
            Cut | Copy | Duplicate | Delete | SaveStamp => !selection.is_empty(),
            SelectKind => selection.entity_count() > 0,
            AlignLeft | AlignRight | AlignTop | AlignBottom => selection.entity_count() > 1,
            RemoveLevel => levels.len() > 1,
            PreviousLevel | MoveLevelEarlier => place.is_some_and(|place| place > 0),
            NextLevel | MoveLevelLater => place.is_some_and(|place| place + 1 < levels.len()),
            Resume => trail.is_some_and(|trail| document.pack().index_of_id(trail.level).is_some()),
            Watch => slot.is_some_and(|slot| analysis.win(&slot.stem).is_some()),
            Paste | SelectAll | DuplicateLevel | RenameLevel | InsertColumns | DeleteColumns | InsertRows
            | DeleteRows | PlayHere => level.is_some(),
            _ => true,
        };
        let enabled = Command::all().filter(|command| command.works_when(mode.is_playing()) && has_work(*command));
        let mut on = switched_on.clone();
        on.insert(Tool(bench.tool));
        on.extend(shows_map.then_some(WorldMap));
        if let Mode::Playing(playtest) = mode {
            let aids = [
                (Pause, playtest.is_paused),
                (SlowMotion, playtest.is_slow()),
                (Invulnerable, playtest.is_invulnerable()),
            ];
            on.extend(aids.into_iter().filter(|(_, is_on)| *is_on).map(|(command, _)| command));
        }
        Self { enabled: enabled.collect(), on, is_busy: bench.is_busy() }
    }

    pub fn can(&self, command: Command) -> bool {
        self.enabled.contains(&command)
    }

    pub fn is_on(&self, command: Command) -> bool {
        self.on.contains(&command)
    }
}
