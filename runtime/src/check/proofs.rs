//! The proofs among a pack's files.

use crate::game::Proof;
use foothold_shared::atlas::World;
use foothold_shared::files::Files;
use foothold_shared::{Pack, PackPath, Problem, Stem};

/// The stored proof as it was read. It has not been replayed, so it may no longer win.
pub type StoredProof = Result<Proof, Problem>;

/// A world's proof is named after its first room.
pub fn stored_proof(pack: &Pack, files: &Files, world: &World) -> Option<StoredProof> {
    let path = PackPath::proof(&pack.levels.get(world.first().index)?.stem);
    let proof = Proof::read(pack.genre, path.as_str(), files.get(&path)?);
    Some(proof.map_err(|error| Problem::warning(format!("The stored proof cannot be read: {error}"))))
}

pub fn store_proof(files: &mut Files, stem: &Stem, proof: &Proof) {
    files.insert(PackPath::proof(stem), proof.to_text().into_bytes().into());
}
