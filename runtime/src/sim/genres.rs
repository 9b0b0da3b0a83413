//! The list of genres, and a stage, state, event and carry of any of them.

use super::{Buttons, Carry, Event, Input, Inputs, LevelState, Outcome, Simulation, Summary, Ticks, Vec2, Whereabouts};
use foothold_shared::atlas::{Room, World};
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{FileError, Genre, Level, LevelId, Pack, Point, files};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Calls a macro with every genre and the name of its modules. The simulation, the solver, the view and the window each
/// reach a genre's module through this, and no code that serves all genres names one.
macro_rules! with_genres {
    ($then:ident) => {
        $then!(Platformer => platformer, Shooter => shooter, Arena => arena);
    };
}
pub(crate) use with_genres;

macro_rules! genres {
    ($($genre:ident => $module:ident),*) => {
        use super::{$($module),*};

        #[derive(Debug)]
        #[allow(clippy::large_enum_variant, reason = "there is one for each level in play")]
        pub enum Stage { $($genre($module::Stage)),* }

        #[derive(Clone, Debug, PartialEq, Eq)]
        #[allow(clippy::large_enum_variant, reason = "a box would cost an allocation in every tick")]
        pub enum State { $($genre($module::State)),* }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum EventKind { $($genre($module::EventKind)),* }

        $(impl From<$module::EventKind> for EventKind {
            fn from(what: $module::EventKind) -> Self {
                Self::$genre(what)
            }
        })*

        impl EventKind {
            /// One of each, in every genre.
            pub fn all() -> impl Iterator<Item = Self> {
                std::iter::empty()$(.chain(<$module::EventKind as strum::IntoEnumIterator>::iter().map(Self::$genre)))*
            }
        }

        /// What each genre carries. A pack uses only its own genre's part.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Carried { $(pub $module: <$module::Stage as Simulation>::Carried),* }

        pub(super) fn own_letters(genre: Genre) -> &'static [(char, Buttons)] {
            match genre { $(Genre::$genre => $module::buttons::LETTERS),* }
        }

        impl Stage {
            pub fn new(pack: &Pack, level: &Arc<Level>) -> Self {
                match pack.genre { $(Genre::$genre => Self::$genre($module::Stage::new(pack, level))),* }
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

            $(/// For a caller that knows the genre, as a test does.
            pub fn $module(&self) -> Option<&$module::State> {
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
            type Carried = Carried;

            fn build(pack: &Pack, level: &Arc<Level>) -> Self {
                Self::new(pack, level)
            }
            fn build_room(pack: &Pack, world: &World, room: &Room, abilities: AbilitySet) -> Self {
                match pack.genre {
                    $(Genre::$genre => Self::$genre($module::Stage::build_room(pack, world, room, abilities))),*
                }
            }

            fn abilities_in(carried: &Carried) -> AbilitySet {
                AbilitySet::NONE $(| $module::Stage::abilities_in(&carried.$module))*
            }

            fn with_abilities(carried: Carried, abilities: AbilitySet) -> Carried {
                Carried { $($module: $module::Stage::with_abilities(carried.$module, abilities)),* }
            }

            fn with_hearts(carried: Carried, room: &Room) -> Carried {
                Carried { $($module: $module::Stage::with_hearts(carried.$module, room)),* }
            }

            fn whereabouts(&self, state: &State) -> Whereabouts {
                match self { $(Self::$genre(stage) => state.$module().map(|state| stage.whereabouts(state))),* }
                    .unwrap_or(Whereabouts { room: self.level().id, abilities: AbilitySet::NONE })
            }

            fn has_left(&self, state: &State) -> bool {
                match self { $(Self::$genre(stage) => state.$module().is_some_and(|state| stage.has_left(state))),* }
            }

            fn receive(&self, state: &mut State, from: &Self, events: &mut Vec<Event>) -> bool {
                match (self, state, from) {
                    $((Self::$genre(stage), State::$genre(state), Self::$genre(from)) => {
                        stage.receive(state, from, events)
                    })*
                    _ => false,
                }
            }

            fn go_back(&self, state: &mut State, events: &mut Vec<Event>) -> bool {
                match (self, state) {
                    $((Self::$genre(stage), State::$genre(state)) => stage.go_back(state, events),)*
                    _ => false,
                }
            }

            fn saved(&self, state: &State) -> Option<State> {
                match self { $(Self::$genre(stage) => stage.saved(state.$module()?).map(State::$genre)),* }
            }

            fn resume(&self, saved: &State) -> Option<State> {
                match self { $(Self::$genre(stage) => stage.resume(saved.$module()?).map(State::$genre)),* }
            }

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
                match self {$(Self::$genre(stage) => {
                    let carry = carry.map(|Carry { score, own }| Carry { score, own: own.$module });
                    State::$genre(stage.begin(seed, carry))
                })*}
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
            fn carry(&self, state: &State) -> Carry {
                match (self, state) {
                    $((Self::$genre(stage), State::$genre(state)) => {
                        let Carry { score, own } = stage.carry(state);
                        Carry { score, own: Carried { $module: own, ..Carried::default() } }
                    })*
                    _ => Carry::default(),
                }
            }
            fn exit(&self, state: &State) -> Option<LevelId> {
                match self { $(Self::$genre(stage) => stage.exit(state.$module()?)),* }
            }
            fn summary(&self, state: &State) -> Summary {
                match self { $(Self::$genre(stage) => state.$module().map(|state| stage.summary(state))),* }
                    .unwrap_or_default()
            }
            fn has_gravity(&self) -> bool {
                match self { $(Self::$genre(stage) => stage.has_gravity()),* }
            }
            fn with_gravity(self, percent: u16) -> Self {
                match self { $(Self::$genre(stage) => Self::$genre(stage.with_gravity(percent))),* }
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

with_genres!(genres);
