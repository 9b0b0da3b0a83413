//! Whether a pack is fit to ship: its problems, its verdicts, and the proofs that it stores. The editor's window, `check`
//! and every export ask here.

mod problems;
mod proofs;
mod proving;
mod verdicts;

pub use problems::{fault, pack_problems, problems};
pub use proofs::{StoredProof, route_of, store_proof, stored_proof};
pub use proving::{Doubt, Unproved, prove_all, prove_known};
pub use verdicts::{Checked, MARK_STEPS, SEARCH_TIME, of_each, verdict, within};
