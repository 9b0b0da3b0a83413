//! The document and its files on disk: what a reload and a save do to its history.

use super::{Document, Snapshot};
use foothold_shared::project::{Place, Renamed, SavePlan};
use foothold_shared::{FileError, Project, files};
use std::mem;

impl Document {
    /// Takes in what changed on disk: see [`Project::reload`]. That is no step of undo, for undoing it and saving would
    /// overwrite someone's work unasked. History goes on with the new levels in it, or ends if the pack itself changed.
    pub fn reload(&mut self) -> Result<(), FileError> {
        self.close_step();
        let manifests = |project: &Project| {
            let saved = project.origin.as_ref().map(|origin| files::write_pack(&origin.pack));
            (files::write_pack(&project.pack), saved)
        };
        let mut project = self.project.clone();
        let renamed = project.reload()?;
        if !renamed.is_empty() || manifests(&self.project) != manifests(&project) {
            self.past.clear();
            self.future.clear();
        }
        for (_, new) in self.pack().levels.clone().iter().zip(&project.pack.levels).filter(|(old, new)| old != new) {
            let lacks_it = |snapshot: &Snapshot| snapshot.pack.index_of(&new.stem).is_none();
            // Undoing or redoing to a state without this level would delete someone else's work.
            self.past.drain(..self.past.iter().rposition(lacks_it).map_or(0, |last| last + 1));
            self.future.drain(..self.future.iter().rposition(lacks_it).map_or(0, |last| last + 1));
            let slots = self.past.iter_mut().chain(&mut self.future).flat_map(|snapshot| &mut snapshot.pack.levels);
            for slot in slots.filter(|slot| slot.stem == new.stem) {
                *slot = new.clone();
            }
        }
        self.follow_renames(renamed);
        self.edit(|own| *own = project);
        self.restore(self.snapshot());
        Ok(())
    }

    /// Takes in whatever a save to `place` depends on. What cannot be taken in is left for the save to ask about.
    pub fn prepare_save(&mut self, place: &Place) {
        self.close_step();
        self.project.follow_move(place);
        if self.project.place() == Some(place) && self.project.is_behind() {
            let _ = self.reload();
        }
    }

    /// `saved` is a copy of the project that has been saved, in which new levels were `renamed`.
    pub fn note_saved(&mut self, saved: Project, renamed: Renamed) {
        self.project.rename_levels(&renamed);
        self.story.take();
        self.follow_renames(renamed);
        self.files_mut().extend(saved.files);
        self.project.origin = saved.origin;
    }

    pub fn save(&mut self, plan: SavePlan) -> Result<(), FileError> {
        self.close_step();
        self.files_mut();
        self.story.take();
        self.project.save(plan)
    }

    /// The changes to levels' file names since the last call, for all else that knows a level by that.
    pub fn take_renames(&mut self) -> Vec<Renamed> {
        mem::take(&mut self.renames)
    }

    fn follow_renames(&mut self, renamed: Renamed) {
        if renamed.is_empty() {
            return;
        }
        for snapshot in self.past.iter_mut().chain(&mut self.future).chain([&mut self.settled]) {
            renamed.follow_in_pack(&mut snapshot.pack);
            if let Some(current) = &mut snapshot.current {
                renamed.follow(current);
            }
        }
        if let Some(current) = &mut self.current {
            renamed.follow(current);
        }
        self.renames.push(renamed);
    }
}
