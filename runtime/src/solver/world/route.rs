//! A win of a world, played from its start, and what the hero had along the way.

use super::errands::Needs;
use super::situation::Position;
use crate::game::{Brief, Playthrough, Proof, Rooms};
use crate::sim::platformer::{Carried, Stage};
use crate::sim::{Replay, Vec2};
use crate::solver::Budget;
use foothold_shared::LevelId;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Route {
    pub proof: Proof,
    /// The start, and each first foothold after he has changed rooms, or done anything towards a win.
    pub milestones: Vec<Position>,
    /// The middle of the hero at each tick, for each stay in a room.
    pub tracks: Vec<(LevelId, Vec<Vec2>)>,
    /// In the tick of the win.
    pub end: Position,
}

impl Route {
    /// `None` unless `replay` wins as `brief` asks.
    pub async fn of(
        rooms: &Arc<Rooms<Stage>>,
        entrance: LevelId,
        brief: &Brief<Carried>,
        replay: &Replay,
        budget: &mut Budget<'_>,
    ) -> Option<Self> {
        let mut game = Playthrough::of_world(rooms.clone(), entrance, brief.carry, replay.seed())?;
        let position =
            |game: &Playthrough<Stage>| Position { stage: game.stage().clone(), state: game.state().clone() };
        let mut milestones = vec![position(&game)];
        let mut tracks: Vec<(LevelId, Vec<Vec2>)> = vec![(entrance, Vec::new())];
        let needs = Needs::of(rooms);
        let mut noted = (entrance, needs.done_in(game.state()));
        let mut events = Vec::new();
        for (inputs, ticks) in replay.runs() {
            for _ in 0..ticks {
                if !game.is_playing() {
                    break;
                }
                events.clear();
                game.step(inputs, &mut events);
                let (stage, state) = (game.stage(), game.state());
                let now = (stage.level.id, needs.done_in(state));
                if now != noted && state.hero.is_on_his_feet() && game.is_playing() {
                    noted = now;
                    milestones.push(position(&game));
                }
                match tracks.last_mut() {
                    Some((room, track)) if *room == now.0 => track.push(state.hero.area(&stage.tuning).centre()),
                    _ => tracks.push((now.0, Vec::new())),
                }
            }
            // A replay that is under way is played to its end, so that no budget is too small for a stored proof.
            budget.pass(ticks.into()).await;
        }
        Some(Self { proof: Proof::by(&game, &brief.exits)?, milestones, tracks, end: position(&game) })
    }
}
