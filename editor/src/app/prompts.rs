//! What the window can be waiting for, and the questions that keep New, Open and Save from losing anything.

use super::loading::Loading;
use super::saving::Saving;
use crate::document::recovery::Leftover;
use crate::panels::import;
use crate::panels::questions::{self, PathAnswer, Question};
use crate::platform::Jobs;
use crate::platform::dialog::{Chosen, PathPrompt};
use crate::request::{Next, Purpose, Request};
use egui::Context;
use foothold_shared::Genre;
use foothold_shared::project::{Hazard, Place};
use std::path::PathBuf;

/// A question lists at most this many things.
const MOST_LINES: usize = 20;

/// Several can be waiting, as when a file for the Import window cannot be read. The first of them is shown.
#[derive(Default)]
pub struct Prompts {
    pub question: Option<Question>,
    pub saving: Option<Saving>,
    pub path: Option<(Purpose, PathPrompt)>,
    /// Recovery copies, each to be offered in turn.
    leftovers: Vec<Leftover>,
    pub loading: Option<Loading>,
}

pub enum Answer {
    Request(Request),
    Path(Purpose, Chosen),
    Recover(Box<Leftover>),
    Import(import::Choice),
}

#[derive(Clone, Copy)]
enum LeftoverAnswer {
    Recover,
    Discard,
    NotNow,
}

impl Prompts {
    pub fn offering(leftovers: Vec<Leftover>) -> Self {
        Self { leftovers, ..Self::default() }
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some() || self.path.is_some() || !self.leftovers.is_empty() || self.is_busy()
    }

    pub fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    /// A job has a copy of the project that will take the document's place, or say what is saved.
    pub fn is_busy(&self) -> bool {
        self.is_saving() || self.loading.is_some()
    }

    pub fn fail(&mut self, heading: &'static str, error: impl ToString) {
        self.question = Some(Question::failure(heading, error));
    }

    pub fn show(&mut self, context: &Context, jobs: &Jobs, had_popup: bool) -> Option<Answer> {
        if let Some(question) = &self.question {
            let request = question.show(context)?;
            self.question = None;
            request.map(Answer::Request)
        } else if let Some(saving) = &self.saving {
            let spinner = |ui: &mut egui::Ui| {
                ui.spinner();
            };
            questions::ask(context, "Saving", spinner, &[("Cancel", ())])?;
            saving.cancel();
            None
        } else if self.path.is_some() {
            self.ask_for_path(context, jobs)
        } else if !self.leftovers.is_empty() {
            self.offer_leftover(context)
        } else {
            self.loading.as_mut()?.show(context, had_popup).map(Answer::Import)
        }
    }

    fn ask_for_path(&mut self, context: &Context, jobs: &Jobs) -> Option<Answer> {
        let (_, prompt) = self.path.as_mut()?;
        let chosen = match prompt.browsed() {
            Some(chosen) => Some(chosen),
            None => match questions::path(context, prompt)? {
                PathAnswer::Typed => Some(prompt.typed()?),
                PathAnswer::Cancel => None,
                PathAnswer::Browse => {
                    prompt.browse(jobs);
                    return None;
                }
            },
        };
        let (purpose, _) = self.path.take()?;
        Some(Answer::Path(purpose, chosen?))
    }

    fn offer_leftover(&mut self, context: &Context) -> Option<Answer> {
        use LeftoverAnswer::*;
        let words = format!(
            "Foothold did not close properly, and kept your unsaved work on:\n\n{}",
            self.leftovers.last()?.description()
        );
        let buttons = [("Recover", Recover), ("Discard it", Discard), ("Not now", NotNow)];
        let answer = questions::ask(context, "Recover your work?", questions::text(&words), &buttons)?;
        let leftover = self.leftovers.pop()?;
        match answer {
            Recover => {
                // One pack is open at a time; any other copies are offered at the next start.
                self.leftovers.clear();
                return Some(Answer::Recover(Box::new(leftover)));
            }
            Discard => leftover.discard(),
            NotNow => {}
        }
        None
    }
}

fn lines(items: impl Iterator<Item = String>) -> String {
    items.take(MOST_LINES).collect::<Vec<_>>().join("\n")
}

pub fn which_genre() -> Question {
    let text = lines(
        Genre::ALL.iter().map(|genre| genre.declaration()).map(|genre| format!("{}: {}", genre.label, genre.help)),
    );
    let answers = Genre::ALL.iter().map(|genre| (genre.declaration().label, Request::Go(Next::New(*genre))));
    Question::new("What kind of game?", text, answers)
}

pub fn about_unsaved_work(title: &str, next: Next) -> Question {
    let answers = [("Save", Request::Save(Some(next.clone()))), ("Don't save", Request::DropWorkAndGo(next))];
    Question::new("Save your changes?", format!("{title} has changes that are not saved."), answers)
}

pub fn about_unfinished_export(next: Next) -> Question {
    Question::new(
        "Abandon the export?",
        "Its file is not written yet.".into(),
        [("Abandon it", Request::DropExportAndGo(next))],
    )
}

pub fn about_hazards(hazards: Vec<Hazard>, place: Place, next: Option<Next>) -> Question {
    let text = lines(hazards.iter().map(|hazard| format!("{hazard}.")));
    let answers = [
        ("Save elsewhere…", Request::AskForPath(Purpose::SaveAs(next.clone()))),
        ("Save anyway", Request::SaveDespite { hazards, place, next }),
    ];
    Question::new("Saving would lose something", text, answers)
}

pub fn about_dropped_files(paths: Vec<PathBuf>) -> Question {
    let text = lines(paths.iter().map(|path| path.display().to_string()));
    let answers = [("Open", Request::Go(Next::Open(paths.clone()))), ("Add to this pack", Request::AddLevels(paths))];
    Question::new("Open this, or add its levels?", text, answers)
}
