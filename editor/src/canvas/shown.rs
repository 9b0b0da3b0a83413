//! What the canvas is told, besides the document.

use crate::analysis::Findings;
use crate::commands::CommandStates;
use crate::playtest::Trail;

#[derive(Clone, Copy)]
pub struct Shown<'a> {
    /// Of the current level.
    pub findings: Option<&'a Findings>,
    pub trail: Option<&'a Trail>,
    /// They say what the View menu has switched on.
    pub switches: &'a CommandStates,
    /// False while a question or a menu has the pointer.
    pub takes_input: bool,
}
