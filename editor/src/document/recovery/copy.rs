//! A recovery copy on disk. `pack/` is the unsaved work as a whole pack, and `saved/` is what the designer began from: its
//! `pack.ron`, and each level that `pack/` has had another version of. The two together tell what the designer changed.

use foothold_shared::files::{self, Format};
use foothold_shared::pack::Unreadable;
use foothold_shared::project::{Conflict, Fingerprint, Origin, Place};
use foothold_shared::{FileError, Pack, PackId, PackPath, Project, Slot, Stem, disk};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const ABOUT: &str = "about.ron";

/// Written last, so a folder that has one holds a whole pack.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct About {
    format: Format,
    title: String,
    level: Option<Stem>,
    place: Option<Place>,
    /// The real files' fingerprints when this copy was made, so that a later change is still noticed.
    fingerprints: BTreeMap<PathBuf, Fingerprint>,
    #[serde(default)]
    conflicts: BTreeSet<Conflict>,
}

impl About {
    fn of(project: &Project) -> Self {
        let origin = project.origin.as_ref();
        Self {
            format: Format,
            title: project.pack.title.clone(),
            level: project.focus.clone(),
            place: project.place().cloned(),
            fingerprints: origin.map(|origin| origin.fingerprints.clone()).unwrap_or_default(),
            conflicts: origin.map(|origin| origin.conflicts.clone()).unwrap_or_default(),
        }
    }

    fn has_same_origin(&self, other: &Self) -> bool {
        (&self.place, &self.fingerprints, &self.conflicts) == (&other.place, &other.fingerprints, &other.conflicts)
    }
}

/// A folder that one editor has to itself.
#[derive(Debug)]
struct LockedFolder {
    folder: PathBuf,
    lock: disk::Lock,
}

impl LockedFolder {
    /// `None` if a running editor has it.
    fn take(folder: PathBuf) -> Result<Option<Self>, FileError> {
        Ok(disk::lock(&folder.join("lock"))?.map(|lock| Self { folder, lock }))
    }

    fn empty(self) {
        // Remove `ABOUT` first: a folder without it is never offered, even if removing the rest fails.
        let _ = disk::remove(&self.folder.join(ABOUT));
        drop(self.lock);
        let _ = disk::remove_folder(&self.folder);
    }
}

/// The copy that a running editor keeps. It is based on one version of the real files.
pub struct Kept {
    locked: LockedFolder,
    about: About,
    /// What `pack/` holds, so that only changed levels are written again.
    written: Option<Origin>,
    /// The levels in `saved/`.
    set_aside: BTreeSet<Stem>,
}

impl Kept {
    /// Brings `kept` up to `project`. Once the real files have changed, a new copy takes the old one's place in one step.
    pub fn update(kept: &mut Option<Self>, root: &Path, project: Project) -> Result<(), FileError> {
        let about = About::of(&project);
        if let Some(same) = kept.as_mut().filter(|kept| kept.about.has_same_origin(&about)) {
            return same.write(project, about);
        }
        let locked = LockedFolder::take(root.join(format!("{:016x}", PackId::random().0)))?
            .ok_or_else(|| FileError::new(root.display(), "another editor is using this folder"))?;
        let mut new = Self { locked, about: About::of(&project), written: None, set_aside: BTreeSet::new() };
        let written = new.write(project, about);
        if let Some(dropped) = if written.is_ok() { kept.replace(new) } else { Some(new) } {
            dropped.discard();
        }
        written
    }

    fn write(&mut self, mut project: Project, about: About) -> Result<(), FileError> {
        let folder = self.locked.folder.clone();
        let is_first = self.written.is_none();
        if let Some(origin) = project.origin.take() {
            let save = |path: PackPath, bytes: &[u8]| disk::write(&folder.join("saved").join(path.as_path()), bytes);
            if is_first {
                save(PackPath::manifest(), files::write_pack(&origin.pack).as_bytes())?;
            }
            let ours: BTreeMap<_, _> = project.pack.levels.iter().map(|slot| (&slot.stem, slot)).collect();
            for slot in origin.pack.levels.iter().filter(|slot| ours.get(&slot.stem) != Some(slot)) {
                if let Some(bytes) = (!self.set_aside.contains(&slot.stem)).then(|| slot.to_bytes()).flatten() {
                    save(PackPath::level(&slot.stem), &bytes)?;
                    self.set_aside.insert(slot.stem.clone());
                }
            }
        }
        project.origin = self.written.clone();
        project.save(project.plan_save(&Place::Folder(folder.join("pack")), false)?)?;
        self.written = project.origin;
        if is_first || self.about != about {
            disk::write(&folder.join(ABOUT), files::to_ron(&about).as_bytes())?;
            self.about = about;
        }
        Ok(())
    }

    pub fn discard(self) {
        self.locked.empty();
    }
}

/// Unsaved work from an editor that did not close properly.
#[derive(Debug)]
pub struct Leftover {
    locked: LockedFolder,
    about: About,
}

impl Leftover {
    pub fn find_all(root: &Path) -> Vec<Self> {
        let read = |locked: LockedFolder| {
            let note = locked.folder.join(ABOUT);
            if !disk::exists(&note) {
                locked.empty();
                return None;
            }
            let about = files::from_ron(ABOUT, &files::decode(ABOUT, &disk::read(&note).ok()?).ok()?).ok()?;
            Some(Self { locked, about })
        };
        let folders = disk::list(root).into_iter().filter(|folder| disk::is_folder(folder));
        folders.filter_map(|folder| LockedFolder::take(folder).ok()?).filter_map(read).collect()
    }

    pub fn description(&self) -> String {
        let place = self.about.place.as_ref().map_or("never saved".into(), |place| place.path().display().to_string());
        format!("{} ({place})", self.about.title)
    }

    /// The designer's changes, on top of whatever is at the real place now.
    pub fn project(&self) -> Result<Project, FileError> {
        let copy = Project::open(&self.locked.folder.join("pack"))?;
        let origin = match &self.about.place {
            Some(place) if disk::exists(&self.locked.folder.join("saved")) => Some(self.origin(place, &copy.pack)?),
            Some(place) => self.origin_without_saved(place, &copy),
            None => None,
        };
        let mut project = Project { origin, focus: self.about.level.clone(), ..copy };
        // If the place cannot be read, the work opens as it was, and a save asks.
        let _ = project.reload();
        project.focus.take_if(|stem| project.pack.index_of(stem).is_none());
        Ok(project)
    }

    fn origin(&self, place: &Place, copy: &Pack) -> Result<Origin, FileError> {
        let mut saved = Project::open(&self.locked.folder.join("saved"))?.pack;
        for slot in saved.levels.iter_mut().filter(|slot| slot.content.as_ref().is_err_and(|lost| lost.bytes.is_none()))
        {
            if let Some(index) = copy.index_of(&slot.stem) {
                *slot = copy.levels[index].clone();
            }
        }
        let origin = Origin::new(place.clone(), saved, self.about.fingerprints.clone());
        Ok(Origin { conflicts: self.about.conflicts.clone(), ..origin })
    }

    /// Foothold 0.1.0 kept only fingerprints. Each file began as the real one or the copy, whichever still has its
    /// fingerprint; if neither has, both sides have changed it.
    fn origin_without_saved(&self, place: &Place, copy: &Project) -> Option<Origin> {
        let real = Project::open(place.path()).ok()?;
        let then = &self.about.fingerprints;
        let is_as_then = |project: &Project, own: &Path, path: &Path| {
            project.origin.as_ref().is_some_and(|origin| origin.fingerprints.get(own) == then.get(path))
        };
        let main_file = place.main_file();
        let mut conflicts = BTreeSet::new();
        let mut saved = match [&real, copy].into_iter().find(|project| is_as_then(project, &main_file, &main_file)) {
            Some(project) => project.pack.clone(),
            None => {
                conflicts.insert(Conflict::Setting("the pack's settings or its list of levels".into()));
                conflicts.extend(real.pack.levels.iter().map(|slot| Conflict::Level(slot.stem.clone())));
                real.pack.clone()
            }
        };
        if let Place::Folder(_) = place {
            saved.levels.retain(|slot| then.contains_key(PackPath::level(&slot.stem).as_path()));
            for slot in &mut saved.levels {
                let path = PackPath::level(&slot.stem);
                let source =
                    [&real, copy].into_iter().find(|project| is_as_then(project, path.as_path(), path.as_path()));
                let unknown =
                    Unreadable { error: FileError::new(&path, "it has changed"), bytes: Some(Arc::default()) };
                let found = source.and_then(|source| source.pack.levels.get(source.pack.index_of(&slot.stem)?));
                *slot = found.cloned().unwrap_or(Slot { stem: slot.stem.clone(), content: Err(unknown.into()) });
            }
        }
        Some(Origin { conflicts, ..Origin::new(place.clone(), saved, then.clone()) })
    }

    pub fn discard(self) {
        self.locked.empty();
    }
}
