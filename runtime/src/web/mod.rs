//! The player in a browser. `page.html` unpacks it and calls [`start`].

use crate::game::{Outline, Playthrough, Proof, Rooms, Story};
use crate::player::Player;
use crate::sim::{LevelState, Stage};
use crate::window::Frontend;
use foothold_shared::{Project, Stem};
use std::sync::Arc;
use wasm_bindgen::prelude::*;

/// A running game, as the page's scripts see it.
#[wasm_bindgen]
pub struct Handle {
    runner: eframe::WebRunner,
    project: Project,
}

#[wasm_bindgen]
pub async fn start(canvas: web_sys::HtmlCanvasElement, archive: Vec<u8>, seed: u32) -> Result<Handle, JsValue> {
    fastrand::seed(seed.into());
    let project = Project::from_archive("the game", &archive).map_err(|error| error.to_string())?;
    let player = Player::new(Some(project.clone()), Some("foothold".into()), Frontend::default());
    let runner = eframe::WebRunner::new();
    runner.start(canvas, eframe::WebOptions::default(), Box::new(|_| Ok(Box::new(player)))).await?;
    Ok(Handle { runner, project })
}

#[wasm_bindgen]
impl Handle {
    /// The screen that shows, such as `Title` or `Playing`.
    pub fn screen(&self) -> Option<String> {
        Some(format!("{:?}", self.runner.app_mut::<Player>()?.game.as_ref()?.screen()))
    }

    /// The state of play, as a saved game spells it.
    pub fn state(&self) -> Option<String> {
        Some(self.runner.app_mut::<Player>()?.game.as_ref()?.run()?.state().to_ron())
    }

    /// Plays a proof's text in the level with this file name, and gives the checksum of its last state.
    pub fn replay(&self, level: String, proof: &str) -> Result<String, String> {
        let story = Story::of(&self.project.pack);
        let index = story.pack.index_of(&Stem::try_from(level)?);
        let (world, _) = index.and_then(|index| story.atlas.at(index)).ok_or("the game has no such level")?;
        let proof =
            Proof::read(self.project.pack.genre, "the proof", proof.as_bytes()).map_err(|error| error.to_string())?;
        let outline = Outline::of(&story);
        let entrance = outline.way_in(world);
        let rooms = Arc::new(Rooms::<Stage>::new(&story.pack, world.clone()));
        let carry = outline.brief::<Stage>(entrance).carry;
        let mut game =
            Playthrough::of_world(rooms, entrance, carry, proof.replay().seed()).ok_or("it cannot be played")?;
        game.play(proof.replay(), |_| {});
        Ok(game.state().checksum().to_string())
    }
}
