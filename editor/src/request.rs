//! What a panel can ask of the application. Requests are carried out in order, at the end of the frame.

use crate::commands::Command;
use crate::document::ArtDestination;
use foothold_runtime::game::Script;
use foothold_shared::field::label_of;
use foothold_shared::project::{Hazard, Place};
use foothold_shared::{Genre, PackPath, Point, Stem};
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Request {
    Run(Command),
    /// Says this in the status bar.
    Notify(String),
    /// Brings a place in any level to the middle of that level's view.
    LookAt(Stem, Point),
    /// Plays the end of this.
    Watch(Arc<Script>),
    AskForPath(Purpose),
    /// Asks first, if that would drop unsaved work or an export.
    Go(Next),
    DropWorkAndGo(Next),
    DropExportAndGo(Next),
    /// Saves where the project came from, if that can hold it, and then goes on.
    Save(Option<Next>),
    SaveDespite {
        hazards: Vec<Hazard>,
        place: Place,
        next: Option<Next>,
    },
    AddLevels(Vec<PathBuf>),
}

/// What replaces the open work, once that is saved or dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Next {
    New(Genre),
    /// The first, with the levels of the rest added.
    Open(Vec<PathBuf>),
    Bundled(&'static str),
    Quit,
}

/// What a path is wanted for.
#[derive(Clone, Debug)]
pub enum Purpose {
    Open,
    AddLevels,
    SaveAs(Option<Next>),
    Export,
    Art(ArtDestination),
    Find(PackPath),
    Player,
    LoadRoles,
    SaveRoles,
}

#[derive(Debug, Default)]
pub struct Requests(VecDeque<Request>);

impl Requests {
    pub fn push(&mut self, request: Request) {
        self.0.push_back(request);
    }

    pub fn run(&mut self, command: Command) {
        self.push(Request::Run(command));
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.push(Request::Notify(text.into()));
    }

    /// Says in the status bar why something could not be done.
    pub fn report<T>(&mut self, result: Result<T, String>) {
        if let Err(reason) = result {
            self.notify(label_of(&reason));
        }
    }

    pub(crate) fn take_next(&mut self) -> Option<Request> {
        self.0.pop_front()
    }
}
