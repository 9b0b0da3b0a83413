//! Asking for a path without blocking a frame. Where the system has no dialog, the path is typed into the window.

use crate::export::Target;
use crate::panels::art::Import;
use egui::Context;
use foothold_shared::PackPath;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

/// Nobody cancels a dialog this fast, so an empty answer sooner means that none opened.
const QUICKEST_CANCEL: Duration = Duration::from_millis(350);

#[derive(Clone, Debug)]
pub enum Purpose {
    Open,
    AddLevels,
    SaveAs(Option<super::Next>),
    Export(Target),
    Art(Import),
    Find(PackPath),
    Player,
    LoadRoles,
    SaveRoles,
}

impl Purpose {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a pack.ron, level, .foothold file, Tiled map or LDtk project",
            Self::AddLevels => "Add the levels of",
            Self::SaveAs(_) => "Save the pack as a folder named",
            Self::Export(_) => "Export to",
            Self::Art(_) => "Choose a file",
            Self::Find(_) => "Find the file",
            Self::Player => "Choose a player for another system",
            Self::LoadRoles => "Load roles from",
            Self::SaveRoles => "Save the roles as",
        }
    }
}

pub enum Asking {
    System { answer: Receiver<Option<PathBuf>>, since: Instant },
    Typed,
}

pub struct FileDialog {
    has_system_dialogs: bool,
    pub open: Option<(Purpose, Asking)>,
    /// The path as suggested, and then as typed.
    pub text: String,
    pub answer: Option<(Purpose, PathBuf)>,
}

impl FileDialog {
    pub fn new(has_system_dialogs: bool) -> Self {
        Self { has_system_dialogs, open: None, text: String::new(), answer: None }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Whether the last path came from a dialog that asks before it names a file that exists.
    pub fn confirms_replacing(&self) -> bool {
        self.has_system_dialogs
    }

    /// `name` is suggested when a file is to be written.
    pub fn ask(&mut self, context: &Context, purpose: Purpose, folder: &Path, name: &str) {
        self.text = folder.join(name).display().to_string();
        if !self.has_system_dialogs {
            self.open = Some((purpose, Asking::Typed));
            return;
        }
        let ((sender, answer), context, is_saving) = (channel(), context.clone(), !name.is_empty());
        let mut dialog = rfd::FileDialog::new().set_title(purpose.title()).set_directory(folder).set_file_name(name);
        if let Purpose::Art(import) = &purpose {
            dialog = dialog.add_filter(import.shelf.label(), import.shelf.endings());
        }
        let _ = std::thread::Builder::new().name("file dialog".into()).spawn(move || {
            let _ = sender.send(if is_saving { dialog.save_file() } else { dialog.pick_file() });
            context.request_repaint();
        });
        self.open = Some((purpose, Asking::System { answer, since: Instant::now() }));
    }

    /// The path that was chosen, once.
    pub fn take_answer(&mut self) -> Option<(Purpose, PathBuf)> {
        if let Some((purpose, Asking::System { answer, since })) = &self.open {
            match answer.try_recv() {
                Err(TryRecvError::Empty) => {}
                Ok(Some(path)) => self.answer = self.open.take().map(|(purpose, _)| (purpose, path)),
                _ => {
                    self.has_system_dialogs = since.elapsed() >= QUICKEST_CANCEL;
                    self.open = (!self.has_system_dialogs).then(|| (purpose.clone(), Asking::Typed));
                }
            }
        }
        self.answer.take()
    }
}
