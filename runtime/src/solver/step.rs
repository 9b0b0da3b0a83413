//! The solver of one step of a story, whether that is a lone level of any genre or a world of rooms.

use super::verdict::Verdict;
use super::world::{self, Memo, Route, Survey};
use super::{Budget, Mark, Solver};
use crate::game::{Brief, Playthrough, Proof, Rooms};
use crate::sim::{Carried, Carry, Replay, Simulation, Stage, Vec2, platformer};
use foothold_shared::atlas::World;
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::{LevelId, Pack};
use std::sync::Arc;

/// A proof, and what comes of it.
#[derive(Clone, Debug)]
pub struct Win {
    pub proof: Proof,
    /// What he came with.
    pub brought: Option<Carry>,
    /// The level that its portal names.
    pub exit: Option<LevelId>,
    pub carry: Carry,
    /// Where the solver of worlds has played it.
    pub route: Option<Arc<Route>>,
}

#[derive(Debug)]
pub struct StepSolver {
    rooms: Arc<Rooms>,
    /// For a platformer. A plain lone level needs it only for its soft-locks.
    world: Option<world::Solver>,
}

/// Whether `world` has rooms to go through, or abilities or hearts to fetch.
pub fn is_roomy(world: &World) -> bool {
    !world.is_lone() || world.contents().has_upgrades()
}

/// The platformer's part of `brief`.
pub(super) fn own_part(brief: &Brief) -> Brief<platformer::Carried> {
    brief.narrowed(|carried| carried.platformer)
}

impl Win {
    fn by_route(route: Route, brought: Option<Carry>) -> Self {
        let Carry { score, own } = route.end.stage.carry(&route.end.state);
        let carry = Carry { score, own: Carried { platformer: own, ..Carried::default() } };
        Self { proof: route.proof.clone(), brought, exit: route.end.state.exit, carry, route: Some(Arc::new(route)) }
    }
}

impl StepSolver {
    pub fn new(pack: &Pack, world: &Arc<World>, memo: Memo) -> Self {
        let has_routes = pack.genre.declaration().has_routes;
        Self {
            rooms: Arc::new(Rooms::new(pack, world.clone())),
            world: has_routes.then(|| world::Solver::new(pack, world.clone(), memo)),
        }
    }

    pub fn into_memo(self) -> Memo {
        self.world.map(world::Solver::into_memo).unwrap_or_default()
    }

    /// `None` in a genre that has no worlds.
    pub fn of_world(&mut self) -> Option<&mut world::Solver> {
        self.world.as_mut()
    }

    fn roomy(&mut self) -> Option<&mut world::Solver> {
        self.world.as_mut().filter(|_| is_roomy(self.rooms.world()))
    }

    pub fn world(&self) -> &Arc<World> {
        self.rooms.world()
    }

    /// The stage of a lone level.
    fn stage(&self, brief: &Brief) -> Option<Arc<Stage>> {
        self.rooms.entered_with(self.world().first().level.id, brief.carry)
    }

    /// False where there is nothing to win.
    pub fn has_goal(&self, brief: &Brief) -> bool {
        match is_roomy(self.world()) {
            true => self.world().has_goal(self.rooms.pack()),
            false => self.stage(brief).is_some_and(|stage| stage.has_goal()),
        }
    }

    /// Whether a search is about as quick as one replay, as it has won an earlier version of this world.
    pub fn has_planned(&self) -> bool {
        self.world.as_ref().is_some_and(world::Solver::has_planned)
    }

    /// `None` unless `replay` wins as `brief` asks.
    pub async fn prove(
        &mut self,
        entrance: LevelId,
        brief: &Brief,
        replay: &Replay,
        budget: &mut Budget<'_>,
    ) -> Option<Win> {
        if let Some(world) = self.roomy() {
            return Some(Win::by_route(world.prove(entrance, &own_part(brief), replay, budget).await?, brief.carry));
        }
        let seed = self.stage(brief)?.own_seed().unwrap_or(replay.seed());
        let mut game = Playthrough::of_world(self.rooms.clone(), entrance, brief.carry, seed)?;
        game.play(replay, |_| {});
        let proof = Proof::by(&game, &brief.exits)?;
        budget.pass(replay.ticks().into()).await;
        Some(Win { proof, brought: brief.carry, exit: game.exit(), carry: game.standing().carry?, route: None })
    }

    /// Never `no_goal` in a platformer, as a portal leads on even where there is nothing to win.
    pub async fn search(
        &mut self,
        entrance: LevelId,
        brief: &Brief,
        budget: &mut Budget<'_>,
    ) -> (Verdict, Option<Win>) {
        if let Some(world) = self.roomy() {
            let (verdict, route) = world.search(entrance, &own_part(brief), budget).await;
            return (verdict, route.map(|route| Win::by_route(route, brief.carry)));
        }
        let Some(stage) = self.stage(brief).filter(|stage| self.world.is_some() || stage.has_goal()) else {
            return (Verdict::NoGoal, None);
        };
        let verdict = Solver::briefed(&stage, brief.clone()).search(budget).await;
        let win = match verdict.proof() {
            Some(proof) => self.prove(entrance, brief, proof.replay(), budget).await,
            None => None,
        };
        (verdict, win)
    }

    /// Where he might get in a world or past abilities; `None` for a plain lone level, or without the budget to tell.
    pub async fn survey(
        &mut self,
        entrances: &[LevelId],
        brief: &Brief,
        budget: &mut Budget<'_>,
    ) -> Option<Arc<Survey>> {
        self.roomy()?.survey(entrances, &own_part(brief), AbilitySet::ALL, &mut budget.without_steps()).await
    }

    /// The marks of a plain lone level.
    pub async fn marks(&self, brief: &Brief, route: Option<&Replay>, budget: &mut Budget<'_>) -> Vec<Mark> {
        match self.stage(brief).filter(|_| !is_roomy(self.world())) {
            Some(stage) => Solver::briefed(&stage, brief.clone()).marks_in_slices(route, budget).await,
            None => Vec::new(),
        }
    }

    /// The middle of the hero at each tick of `win`, for each stay in a room.
    pub fn tracks(&self, entrance: LevelId, win: &Win) -> Vec<(LevelId, Vec<Vec2>)> {
        if let Some(route) = &win.route {
            return route.tracks.clone();
        }
        let replay = win.proof.replay();
        let mut track = Vec::new();
        if let Some(mut game) = Playthrough::of_world(self.rooms.clone(), entrance, win.brought, replay.seed()) {
            game.play(replay, |game| track.extend(game.stage().tracked(game.state())));
        }
        vec![(entrance, track)]
    }
}
