//! What the canvas is told, besides the document.

use crate::analysis::Findings;
use crate::commands::CommandStates;
use crate::playtest::Trail;
use foothold_runtime::game::Kit;

#[derive(Clone, Copy)]
pub struct Shown<'a> {
    /// The current level's findings.
    pub findings: Option<&'a Findings>,
    /// What he has in a playtest from the pointer, and so in the jump arcs.
    pub kit: Kit,
    pub trail: Option<&'a Trail>,
    /// Which of the View menu's switches are on.
    pub switches: &'a CommandStates,
    /// False while a question or a menu has the pointer.
    pub takes_input: bool,
}
