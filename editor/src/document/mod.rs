//! The pack being edited, with its history. [`Document::edit`] is the one way to change it, and snapshots are
//! copy-on-write, so undo needs nothing from the code that edits.

mod arrange;
mod art_file;
mod art_table;
pub mod clip;
mod filing;
mod links;
mod map_edits;
mod pack_edits;
pub mod recovery;
mod selection;

pub use arrange::Edge;
pub use art_file::ArtDestination;
pub use art_table::ArtTable;
pub use selection::{Scope, Selection};

use foothold_runtime::game::Story;
use foothold_shared::files::Files;
use foothold_shared::project::Renamed;
use foothold_shared::{Address, EntityId, Level, Pack, Point, Project, Slot, Stem};
use std::cell::OnceCell;
use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

const MOST_STEPS: usize = 5_000;

/// The pack at one moment, and where the designer was in it.
#[derive(Clone, Debug)]
struct Snapshot {
    pack: Pack,
    current: Option<Stem>,
    selection: Selection,
}

#[derive(Debug)]
pub struct Document {
    project: Project,
    current: Option<Stem>,
    pub selection: Selection,
    /// The end of the last closed step.
    settled: Snapshot,
    past: VecDeque<Snapshot>,
    future: Vec<Snapshot>,
    /// What an untouched project that is not on disk began as. `None` if it holds work that exists nowhere else.
    pristine: Option<Pack>,
    lifted: Option<arrange::Lifted>,
    /// The links that the last cut broke: from what was cut, by its old id, to what was left.
    cut_links: Vec<(EntityId, Address)>,
    /// Made from the pack when it is first asked for.
    story: OnceCell<Arc<Story>>,
    /// Changes to levels' file names that the window has not yet been told of.
    renames: Vec<Renamed>,
    revision: u64,
    settled_revision: u64,
}

impl Document {
    pub fn new(mut project: Project) -> Self {
        let current = project.focus.take().or_else(|| project.pack.levels.first().map(|slot| slot.stem.clone()));
        let settled =
            Snapshot { pack: project.pack.clone(), current: current.clone(), selection: Selection::default() };
        let pristine = Some(project.pack.clone());
        Self {
            project,
            current,
            selection: Selection::default(),
            settled,
            past: VecDeque::new(),
            future: Vec::new(),
            pristine,
            lifted: None,
            cut_links: Vec::new(),
            story: OnceCell::new(),
            renames: Vec::new(),
            revision: 0,
            settled_revision: 0,
        }
    }

    /// Work that was recovered after a crash, and so is unsaved from the start.
    pub fn recovered(project: Project) -> Self {
        Self { pristine: None, ..Self::new(project) }
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn pack(&self) -> &Pack {
        &self.project.pack
    }

    /// Rises whenever anything may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The current level's place in the pack's order.
    pub fn index(&self) -> Option<usize> {
        self.pack().index_of(self.current.as_ref()?)
    }

    pub fn slot(&self) -> Option<&Slot> {
        self.pack().levels.get(self.index()?)
    }

    pub fn level(&self) -> Option<&Arc<Level>> {
        self.slot()?.level()
    }

    /// The pack with its worlds.
    pub fn story(&self) -> &Arc<Story> {
        self.story.get_or_init(|| Arc::new(Story::of(self.pack())))
    }

    /// The other levels on the map, if the current one is on it, each with where its corner is from this one's.
    pub fn neighbours(&self) -> impl Iterator<Item = (&Slot, Point)> {
        /// In cells. What lies farther off cannot be seen from this level, nor be counted in its pixels.
        const FARTHEST: i32 = 100_000;
        let (own, current) = (self.level().and_then(|level| level.place), self.current.as_ref());
        self.pack().levels.iter().filter(move |slot| own.is_some() && Some(&slot.stem) != current).filter_map(
            move |slot| {
                let offset = slot.level()?.place?.offset(-own?.column, -own?.row);
                (offset.column.abs().max(offset.row.abs()) <= FARTHEST).then(|| (slot, offset.corner()))
            },
        )
    }

    /// The level that lies at `at` on the map, where that is outside the current one.
    pub fn neighbour_at(&self, at: Point) -> Option<(&Slot, Point)> {
        let covers = |level: &Arc<Level>, corner| level.cells().pixels().moved(corner).contains(at);
        self.level().filter(|level| !covers(level, Point::default()))?;
        self.neighbours().find(|(slot, corner)| slot.level().is_some_and(|level| covers(level, *corner)))
    }

    pub fn go_to(&mut self, stem: &Stem) {
        if self.current.as_ref() != Some(stem) {
            self.current = Some(stem.clone());
            self.selection = Selection::default();
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.project.origin.as_ref().map(|origin| &origin.pack).or(self.pristine.as_ref()) != Some(self.pack())
    }

    /// The pack and level, with a star while there is unsaved work.
    pub fn heading(&self) -> String {
        let level = self.slot().map_or(String::new(), |slot| format!(" · {}", slot.name()));
        format!("{}{level}{}", self.pack().title, if self.is_unsaved() { " *" } else { "" })
    }

    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Project) -> T) -> T {
        if self.revision == self.settled_revision {
            // Undo returns to the level and the selection that this step begins with.
            self.settled.current = self.current.clone();
            self.settled.selection = self.selection.clone();
        }
        self.revision += 1;
        self.story.take();
        let result = change(&mut self.project);
        if self.slot().is_none() {
            self.current = self.pack().levels.first().map(|slot| slot.stem.clone());
            self.selection = Selection::default();
        }
        result
    }

    /// Changes the current level, if it is readable. `change` also sees the pack as it was.
    pub fn edit_level<T>(&mut self, change: impl FnOnce(&mut Level, &Pack) -> T) -> Option<T> {
        let stem = self.current.clone()?;
        let shared = self.pack().without_levels();
        self.edit(|project| project.pack.level_mut(&stem).map(|level| change(level, &shared)))
    }

    /// Art and proofs. Changing them is not a step of undo, and does not count as unsaved work.
    pub fn files_mut(&mut self) -> &mut Files {
        self.settled_revision += u64::from(self.revision == self.settled_revision);
        self.revision += 1;
        &mut self.project.files
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { pack: self.pack().clone(), current: self.current.clone(), selection: self.selection.clone() }
    }

    fn restore(&mut self, snapshot: Snapshot) {
        Snapshot { pack: self.project.pack, current: self.current, selection: self.selection } = snapshot.clone();
        self.revision += 1;
        self.story.take();
        self.settled = snapshot;
        self.settled_revision = self.revision;
    }

    /// Makes all edits since the last call one step of undo, if they changed anything.
    pub fn close_step(&mut self) {
        if mem::replace(&mut self.settled_revision, self.revision) == self.revision {
            return;
        }
        let now = self.snapshot();
        let before = mem::replace(&mut self.settled, now);
        if before.pack != self.project.pack {
            self.past.push_back(before);
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
            self.future.clear();
        }
    }

    /// Takes back all edits since the last closed step.
    pub fn revert(&mut self) {
        if self.revision != self.settled_revision {
            self.restore(self.settled.clone());
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.close_step();
        if let Some(earlier) = self.past.pop_back() {
            self.future.push(Snapshot { pack: self.pack().clone(), ..self.place_of_change(&earlier) });
            self.restore(earlier);
        }
    }

    pub fn redo(&mut self) {
        self.close_step();
        if let Some(later) = self.future.pop() {
            self.past.push_back(Snapshot { pack: self.pack().clone(), ..self.place_of_change(&later) });
            self.restore(later);
        }
    }

    /// A snapshot of the present, set to open the level in which the step between it and `other` was made.
    fn place_of_change(&self, other: &Snapshot) -> Snapshot {
        let is_elsewhere = other.current != self.current
            && other
                .current
                .as_ref()
                .is_some_and(|stem| self.pack().level(stem).is_some_and(|own| other.pack.level(stem) != Some(own)));
        if is_elsewhere { Snapshot { selection: Selection::default(), ..other.clone() } } else { self.snapshot() }
    }
}
