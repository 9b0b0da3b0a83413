//! The notice in the status bar.

use egui::Context;
use std::path::Path;

/// A notice stays for this many seconds.
const SECONDS: f64 = 6.0;

#[derive(Default)]
pub struct Status(Option<Notice>);

struct Notice {
    text: String,
    since: f64,
    /// It says that the work is saved, which the next edit makes untrue.
    is_of_a_save: bool,
}

impl Status {
    fn show(&mut self, context: &Context, text: String, is_of_a_save: bool) {
        self.0 = Some(Notice { text, since: context.input(|input| input.time), is_of_a_save });
        context.request_repaint();
    }

    pub fn say(&mut self, context: &Context, text: String) {
        self.show(context, text, false);
    }

    pub fn say_saved(&mut self, context: &Context, path: &Path) {
        self.show(context, format!("Saved to {}", path.display()), true);
    }

    pub fn withdraw_saved(&mut self) {
        self.0.take_if(|notice| notice.is_of_a_save);
    }

    pub fn notice(&self, context: &Context) -> Option<&str> {
        let notice = self.0.as_ref()?;
        let left = notice.since + SECONDS - context.input(|input| input.time);
        if left <= 0.0 {
            return None;
        }
        context.request_repaint_after_secs(left as f32);
        Some(&notice.text)
    }
}
