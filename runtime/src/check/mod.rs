//! Whether a pack is fit to ship: its problems, its verdicts, and the proofs that it stores. The editor's window, `check`
//! and every export ask here.

mod game;
mod problems;
mod proofs;
mod proving;
mod verdicts;

pub use game::{GameFindings, game_within};
pub use problems::{fault, pack_problems, problems};
pub use proofs::{StoredProof, store_proof, stored_proof};
pub use proving::{Doubt, Unproved, prove_all, prove_known};
pub use verdicts::{Checked, MARK_STEPS, SEARCH_TIME, Step, StepFindings, of_each, within};
