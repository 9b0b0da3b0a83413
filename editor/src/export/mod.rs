//! What a pack can be shipped as. Only what the game needs goes in.

mod game;
mod level;
mod needed;
mod output;
mod tmx;

use crate::platform::players::PlayerKind;
use foothold_runtime::game::{Outline, Story};
use foothold_shared::files::archive;
use foothold_shared::paths::has_ending;
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{FileError, Pack, Project};
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, strum::VariantArray)]
pub enum Target {
    /// A .foothold file, which the player runs and the editor opens
    #[default]
    Pack,
    /// One program that is the game, and needs nothing installed
    App,
    /// One HTML file that plays in a browser, from disk or from any site
    Web,
    /// One level in a file that opens and plays alone, with its art beside it
    Level,
    /// One level as a map that Tiled opens, with its images in a folder beside it
    Tmx,
    /// A level and the rooms joined to it, as a .world file that Tiled opens, with a map for each beside it
    World,
}

impl Target {
    pub const fn label(self) -> &'static str {
        match self {
            Self::Pack => "Game pack",
            Self::App => "App",
            Self::Web => "Web page",
            Self::Level => "This level alone",
            Self::Tmx => "This level for Tiled",
            Self::World => "This world for Tiled",
        }
    }

    /// Empty for a program that needs none. `player` is the one that was chosen for it.
    pub fn ending(self, player: Option<&Path>) -> &'static str {
        let is_for_windows = player.map_or(cfg!(windows), |player| has_ending(player, "exe"));
        match self {
            Self::Pack => archive::ENDING,
            Self::App if is_for_windows => "exe",
            Self::App => "",
            Self::Web => "html",
            Self::Level => "ron",
            Self::Tmx => "tmx",
            Self::World => "world",
        }
    }

    /// Whether it is a whole game, each of whose levels should be proved before it is shipped.
    pub const fn is_game(self) -> bool {
        match self {
            Self::Pack | Self::App | Self::Web => true,
            Self::Level | Self::Tmx | Self::World => false,
        }
    }

    pub const fn player_kind(self) -> Option<PlayerKind> {
        match self {
            Self::App => Some(PlayerKind::App),
            Self::Web => Some(PlayerKind::Web),
            Self::Pack | Self::Level | Self::Tmx | Self::World => None,
        }
    }

    /// The player that a pack goes into, if it goes into one: `chosen`, or else the one that came with this program.
    pub fn player(self, chosen: Option<&Path>) -> Result<Vec<u8>, FileError> {
        match (self.player_kind(), chosen) {
            (Some(kind), _) => game::read_player(kind, chosen),
            (None, Some(chosen)) => Err(FileError::new(chosen.display(), "only an app or a web page has a player")),
            (None, None) => Ok(Vec::new()),
        }
    }

    /// Writes `project`, or unless it is a game its first level, to `out`. Only with `replace` may that destroy another file.
    pub fn write(self, project: &Project, player: Vec<u8>, out: &Path, replace: bool) -> Result<(), FileError> {
        project.protect(out)?;
        let mut shipped = Project { origin: None, focus: None, ..project.clone() };
        shipped.pack.levels.truncate(if self.is_game() || self == Self::World { usize::MAX } else { 1 });
        needed::trim(&mut shipped.pack);
        let first = shipped.pack.readable_levels().next().cloned();
        match (self, first) {
            (Self::Pack, _) => output::write(out, &shipped.to_archive()?),
            (Self::App, _) => game::write_app(shipped, player, out),
            (Self::Web, _) => game::write_web(shipped, &player, out),
            (Self::Level, _) => level::write(shipped, out, replace),
            (Self::Tmx, Some(level)) => tmx::write(&shipped, &level, out, replace),
            (Self::World, _) => tmx::write_world(&shipped, out, replace),
            (Self::Tmx, None) => Err(FileError::new(out.display(), "the level cannot be read")),
        }
    }
}

/// Leaves in the pack only the level at `index`, or its world where `target` can hold one. That is another game, so it must
/// not share the whole one's saves and scores. He keeps the abilities that lay before it.
pub fn narrow(pack: &mut Pack, index: usize, target: Target) {
    let story = Story::of(pack);
    let world = story.atlas.at(index).map(|(world, _)| world);
    let whole = world.filter(|_| target.is_game() || target == Target::World);
    let kept: Vec<_> = whole.map_or(vec![index], |world| world.rooms().iter().map(|room| room.index).collect());
    let abilities =
        world.map_or(AbilitySet::NONE, |world| Outline::of(&story).abilities_before(world.entrance().level.id));
    if kept.len() < pack.levels.len() {
        pack.id.0 ^=
            kept.first().and_then(|first| pack.levels.get(*first)?.level()).map_or(0, |level| u64::from(level.id.0));
    }
    pack.levels = kept.into_iter().filter_map(|index| pack.levels.get(index).cloned()).collect();
    for level in pack.levels.iter_mut().filter_map(|slot| slot.content.as_mut().ok()) {
        if !abilities.is_empty() {
            abilities.grant(&mut Arc::make_mut(level).rules);
        }
    }
}
