//! An editor in a window without a screen.

use crate::raster::Raster;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use foothold::app::Editor;
use foothold::platform::Platform;
use foothold_runtime::window::Frontend;
use foothold_shared::{Cell, Genre, Level, Project};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

pub fn key<S>(harness: &mut Harness<S>, key: Key, pressed: bool, modifiers: Modifiers) {
    harness.input_mut().events.push(Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers });
}

pub struct Window {
    pub harness: Harness<'static, Editor>,
    pub raster: Raster,
    /// Clicks, drags and shortcuts so far.
    pub actions: u32,
}

impl Window {
    pub fn new(data_folder: Option<&Path>, project: Option<Project>) -> Self {
        Self::on(Platform { data_folder: data_folder.map(Into::into), ..Platform::bare() }, project)
    }

    pub fn on(platform: Platform, project: Option<Project>) -> Self {
        let raster = Raster::default();
        let builder = Harness::builder()
            .renderer(raster.clone())
            .with_size([1440.0, 1400.0])
            .with_step_dt(1.0 / 30.0)
            .allow_missing_glyphs();
        Self {
            harness: builder
                .build_eframe(|creation| Editor::new(&creation.egui_ctx, platform, Frontend::silent(), project)),
            raster,
            actions: 0,
        }
    }

    /// On a new pack.
    pub fn starter() -> Self {
        Self::new(None, Some(Project::new(Genre::Platformer.new_pack())))
    }

    pub fn editor(&mut self) -> &mut Editor {
        self.harness.state_mut()
    }

    pub fn level(&self) -> Level {
        Level::clone(self.harness.state().document().level().unwrap())
    }

    fn act(&mut self) -> &mut Self {
        self.harness.run_steps(4);
        self.actions += 1;
        self
    }

    /// Clicks the last thing with this label, which is the one on top.
    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        self.harness
            .get_all_by_label(label)
            .rfind(|node| node.accesskit_node().role() != egui::Role::Label)
            .unwrap()
            .click();
        self.act()
    }

    pub fn press(&mut self, modifiers: Modifiers, pressed: Key) -> &mut Self {
        for down in [true, false] {
            key(&mut self.harness, pressed, down, modifiers);
        }
        self.act()
    }

    pub fn hold(&mut self, held: Key, frames: usize) -> &mut Self {
        key(&mut self.harness, held, true, Modifiers::NONE);
        self.harness.run_steps(frames);
        key(&mut self.harness, held, false, Modifiers::NONE);
        self.act()
    }

    /// Types over what is in the field with this label, and leaves the keyboard there.
    pub fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.harness.get_all_by_label(label).last().unwrap().focus();
        self.act().press(Modifiers::COMMAND, Key::A).harness.event(Event::Text(text.into()));
        self.act()
    }

    /// As [`Self::fill`], but with a frame for each letter, as people type.
    pub fn spell(&mut self, label: &str, text: &str) -> &mut Self {
        self.harness.get_all_by_label(label).last().unwrap().focus();
        self.act().press(Modifiers::COMMAND, Key::A);
        for letter in text.chars() {
            self.harness.event(Event::Text(letter.into()));
            self.harness.run_steps(2);
        }
        self.act()
    }

    /// Answers a file dialog.
    pub fn choose(&mut self, path: &Path) -> &mut Self {
        self.fill("Path", path.to_str().unwrap()).click("OK")
    }

    pub fn at(&self, (column, row): (i32, i32)) -> Pos2 {
        self.harness
            .state()
            .workspace
            .canvas
            .navigation
            .projection()
            .unwrap()
            .to_screen(Cell::new(column, row).rect().centre().into())
    }

    pub fn drag_between(&mut self, button: PointerButton, from: Pos2, to: Pos2) -> &mut Self {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        for event in [
            Event::PointerMoved(from),
            press(from, true),
            Event::PointerMoved(from.lerp(to, 0.5)),
            Event::PointerMoved(to),
            press(to, false),
        ] {
            self.harness.event(event);
        }
        self.act()
    }

    pub fn drag(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.drag_between(PointerButton::Primary, self.at(from), self.at(to))
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Waits for another thread.
    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed() < Duration::from_secs(60), "still waiting after a minute");
            thread::sleep(Duration::from_millis(10));
            self.harness.step();
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|window| window.shows(text))
    }
}
