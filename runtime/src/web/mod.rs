//! The player in a browser. `page.html` unpacks it and calls [`start`].

use crate::game::{Proof, play_out};
use crate::player::Player;
use crate::sim::{LevelState, Stage};
use crate::window::Frontend;
use foothold_shared::{Project, Stem};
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
        let level = self.project.pack.level(&Stem::try_from(level)?).ok_or("the game has no such level")?;
        let proof =
            Proof::read(self.project.pack.genre, "the proof", proof.as_bytes()).map_err(|error| error.to_string())?;
        let stage = Stage::new(&self.project.pack, level);
        Ok(play_out(&stage, proof.replay(), |_| {}).state().checksum().to_string())
    }
}
