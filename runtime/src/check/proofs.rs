//! The proofs among a pack's files.

use crate::game::{Proof, play_out};
use crate::sim::{Replay, Simulation, Stage};
use crate::view::PointF;
use foothold_shared::files::Files;
use foothold_shared::{Pack, PackPath, Problem, Slot, Stem};

/// The stored proof as it was read. It has not been replayed, so it may no longer win.
pub type StoredProof = Result<Proof, Problem>;

pub fn stored_proof(pack: &Pack, files: &Files, slot: &Slot) -> Option<StoredProof> {
    let path = PackPath::proof(&slot.stem);
    let proof = Proof::read(pack.genre, path.as_str(), files.get(&path)?);
    Some(proof.map_err(|error| Problem::warning(format!("The stored proof cannot be read: {error}"))))
}

pub fn store_proof(files: &mut Files, stem: &Stem, proof: &Proof) {
    files.insert(PackPath::proof(stem), proof.to_text().into_bytes().into());
}

/// The middle of the hero at each tick of `replay`.
pub fn route_of(stage: &Stage, replay: &Replay) -> Vec<PointF> {
    let mut route = Vec::new();
    play_out(stage, replay, |state| route.extend(stage.tracked(state).map(PointF::from)));
    route
}
