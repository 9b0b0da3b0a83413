//! A stage and a state of any genre.

use super::platformer::Carry;
use super::{Event, Input, Inputs, LevelState, Outcome, Simulation, Ticks, Vec2, arena, platformer, shooter};
use foothold_shared::{FileError, Genre, Level, Pack, Point, files};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

macro_rules! genres {
    ($($genre:ident => $module:ident),*) => {
        #[derive(Debug)]
        #[allow(clippy::large_enum_variant, reason = "there is one for each level in play")]
        pub enum Stage { $($genre($module::Stage)),* }

        #[derive(Clone, Debug, PartialEq, Eq)]
        #[allow(clippy::large_enum_variant, reason = "a box would cost an allocation in every tick")]
        pub enum State { $($genre($module::State)),* }

        impl Stage {
            pub fn new(pack: &Pack, level: &Arc<Level>) -> Self {
                match pack.genre { $(Genre::$genre => Self::$genre($module::Stage::new(pack, level))),* }
            }

            /// For what only the platformer has.
            pub fn platformer(&self) -> Option<&platformer::Stage> {
                if let Self::Platformer(stage) = self { Some(stage) } else { None }
            }

            /// Reads what [`State::to_ron`] wrote in this genre.
            pub fn read_state(&self, file: &str, text: &str) -> Result<State, FileError> {
                match self { $(Self::$genre(_) => files::from_ron(file, text).map(State::$genre)),* }
            }
        }

        impl State {
            pub fn to_ron(&self) -> String {
                match self { $(Self::$genre(state) => files::to_ron(state)),* }
            }

            $(pub fn $module(&self) -> Option<&$module::State> {
                if let Self::$genre(state) = self { Some(state) } else { None }
            })*
        }

        /// A state has the checksum of its genre's own.
        impl Hash for State {
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                match self { $(Self::$genre(state) => state.hash(hasher)),* }
            }
        }

        /// With a state of another genre, nothing happens.
        impl Simulation for Stage {
            type State = State;

            fn pack(&self) -> &Pack {
                match self { $(Self::$genre(stage) => stage.pack()),* }
            }
            fn level(&self) -> &Arc<Level> {
                match self { $(Self::$genre(stage) => stage.level()),* }
            }
            fn has_goal(&self) -> bool {
                match self { $(Self::$genre(stage) => stage.has_goal()),* }
            }
            fn own_seed(&self) -> Option<u64> {
                match self { $(Self::$genre(stage) => stage.own_seed()),* }
            }
            fn begin(&self, seed: u64, carry: Option<Carry>) -> State {
                match self { $(Self::$genre(stage) => State::$genre(stage.begin(seed, carry))),* }
            }
            fn begin_near(&self, seed: u64, spot: Point) -> Option<State> {
                match self { $(Self::$genre(stage) => stage.begin_near(seed, spot).map(State::$genre)),* }
            }
            fn step(&self, state: &mut State, inputs: Inputs, events: &mut Vec<Event>) {
                match (self, state) {
                    $((Self::$genre(stage), State::$genre(state)) => stage.step(state, inputs, events),)*
                    _ => {}
                }
            }
            fn transplant(&self, state: &State, old: &Self) -> Option<State> {
                match (self, state, old) {
                    $((Self::$genre(new), State::$genre(state), Self::$genre(old)) => {
                        new.transplant(state, old).map(State::$genre)
                    })*
                    _ => None,
                }
            }
            fn bot(&self, state: &State, seat: usize) -> Input {
                match self { $(Self::$genre(stage) => state.$module().map(|state| stage.bot(state, seat))),* }
                    .unwrap_or_default()
            }
            fn tracked(&self, state: &State) -> Option<Vec2> {
                match self { $(Self::$genre(stage) => stage.tracked(state.$module()?)),* }
            }
        }

        impl LevelState for State {
            fn tick(&self) -> Ticks {
                match self { $(Self::$genre(state) => state.tick()),* }
            }
            fn outcome(&self) -> Outcome {
                match self { $(Self::$genre(state) => state.outcome()),* }
            }
            fn score(&self) -> u32 {
                match self { $(Self::$genre(state) => state.score()),* }
            }
            fn tallies(&self) -> Vec<(&'static str, u32)> {
                match self { $(Self::$genre(state) => state.tallies()),* }
            }
            fn champion(&self) -> Option<usize> {
                match self { $(Self::$genre(state) => state.champion()),* }
            }
            fn waves(&self) -> u32 {
                match self { $(Self::$genre(state) => state.waves()),* }
            }
            fn is_dying(&self) -> bool {
                match self { $(Self::$genre(state) => state.is_dying()),* }
            }
            fn is_safe(&self) -> bool {
                match self { $(Self::$genre(state) => state.is_safe()),* }
            }
            fn bytes(&self) -> usize {
                match self { $(Self::$genre(state) => state.bytes()),* }
            }
            fn is_invulnerable(&self) -> bool {
                match self { $(Self::$genre(state) => state.is_invulnerable()),* }
            }
            fn set_invulnerable(&mut self, invulnerable: bool) {
                match self { $(Self::$genre(state) => state.set_invulnerable(invulnerable)),* }
            }
        }
    };
}

genres!(Platformer => platformer, Shooter => shooter, Arena => arena);
