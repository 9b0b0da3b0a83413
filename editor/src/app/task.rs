//! Work on another thread, so that no frame waits for it.

use egui::Context;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

/// Dropping it abandons the work, whose result then goes nowhere.
#[derive(Debug)]
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub fn start(context: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, result), context) = (channel(), context.clone());
        let _ = std::thread::Builder::new().name("task".into()).spawn(move || {
            let _ = sender.send(work());
            context.request_repaint();
        });
        Self(result)
    }

    /// Its result, if that comes within `patience`; an error if it never will.
    pub fn wait(&self, patience: Duration) -> Option<Result<T, &'static str>> {
        match self.0.recv_timeout(patience) {
            Ok(result) => Some(Ok(result)),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err("the work stopped before it was done")),
        }
    }
}
