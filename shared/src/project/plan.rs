//! Which files a save would write and delete, and what that would destroy.

use super::merge::{Conflict, Content};
use super::{Fingerprint, Hazard, HazardKind, Origin, Place};
use crate::{FileError, Pack, PackPath, Stem, disk, files};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The files that a save would write and delete, in order.
#[derive(Debug)]
pub struct SavePlan {
    /// What the place will hold afterwards.
    pub(super) origin: Origin,
    pub(super) steps: Vec<Step>,
    /// What the save would destroy. Ask before carrying it out.
    pub hazards: Vec<Hazard>,
}

#[derive(Debug)]
pub(super) struct Step {
    /// From the place's root.
    pub path: PathBuf,
    /// `None` means deletion.
    pub bytes: Option<Arc<[u8]>>,
    /// What was there when the save was planned.
    pub found: Option<Fingerprint>,
}

pub(super) fn is_proof(path: &Path) -> bool {
    path.starts_with("proofs")
}

pub(super) fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, FileError> {
    disk::exists(path).then(|| disk::read(path)).transpose()
}

impl SavePlan {
    pub(super) fn new(origin: Origin) -> Self {
        Self { origin, steps: Vec::new(), hazards: Vec::new() }
    }

    /// The paths that it writes or deletes, from the place's root.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.steps.iter().map(|step| step.path.as_path())
    }

    /// The same paths in full.
    pub fn outputs(&self) -> impl Iterator<Item = PathBuf> {
        self.paths().map(|path| self.origin.place.root().join(path))
    }

    pub fn keep_only(&mut self, path: &PackPath) {
        self.steps.retain(|step| step.path == path.as_path());
        self.hazards.retain(|hazard| hazard.path.ends_with(path.as_path()));
    }

    /// Leaves alone each file that has comments, and returns their paths.
    pub fn spare_comments(&mut self) -> Vec<PathBuf> {
        let commented = self.hazards.extract_if(.., |hazard| hazard.kind == HazardKind::DropsComments);
        let spared: Vec<_> = commented.map(|hazard| hazard.path).collect();
        self.steps.retain(|step| !spared.contains(&self.origin.place.root().join(&step.path)));
        spared
    }

    pub(super) fn is_missing(&self, path: &PackPath) -> bool {
        !disk::exists(&self.origin.place.root().join(path.as_path()))
    }

    /// Levels first, then `pack.ron`, then deletions: whenever it is cut short, the pack lists only levels that exist.
    pub(super) fn pack_folder(
        &mut self,
        pack: &Pack,
        saved: Option<&Pack>,
        on_disk: Option<&Pack>,
    ) -> Result<(), FileError> {
        let saved_slots: BTreeMap<_, _> =
            saved.iter().flat_map(|saved| &saved.levels).map(|slot| (&slot.stem, slot)).collect();
        for slot in &pack.levels {
            let path = PackPath::level(&slot.stem);
            let unchanged = saved_slots.get(&slot.stem) == Some(&slot) || slot.content.is_err() && on_disk.is_some();
            if (!unchanged || self.is_missing(&path))
                && let Some(bytes) = slot.to_bytes()
            {
                self.pack_file(&path, Some(bytes))?;
            }
        }
        let manifest = files::write_pack(pack);
        if saved.is_none_or(|saved| files::write_pack(saved) != manifest) || self.is_missing(&PackPath::manifest()) {
            self.pack_file(&PackPath::manifest(), Some(manifest.into_bytes().into()))?;
        }
        let kept: BTreeSet<_> = pack.levels.iter().map(|slot| &slot.stem).collect();
        for slot in on_disk.iter().flat_map(|old| &old.levels).filter(|slot| !kept.contains(&slot.stem)) {
            self.pack_file(&PackPath::level(&slot.stem), None)?;
            self.pack_file(&PackPath::proof(&slot.stem), None)?;
        }
        Ok(())
    }

    pub(super) fn pack_file(&mut self, path: &PackPath, bytes: Option<Arc<[u8]>>) -> Result<(), FileError> {
        disk::inside(self.origin.place.root(), path)?;
        self.step(path.as_path().to_owned(), bytes)
    }

    pub(super) fn step(&mut self, path: PathBuf, bytes: Option<Arc<[u8]>>) -> Result<(), FileError> {
        let old = read_if_there(&self.origin.place.root().join(&path))?;
        let found = old.as_deref().map(Fingerprint::of);
        let known = self.origin.fingerprints.get(&path).copied();
        if old.as_deref() == bytes.as_deref() {
            self.origin.fingerprints.remove(&path);
            self.origin.fingerprints.extend(found.map(|found| (path, found)));
            return Ok(());
        }
        let is_ron = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
        let has_comments = |old: &[u8]| is_ron && files::decode("", old).is_ok_and(|text| files::has_comments(&text));
        let hazard = match (old, &bytes) {
            (None, _) => (known.is_some() && !is_proof(&path)).then_some(HazardKind::BringsBack),
            (Some(_), None) => (found != known).then_some(HazardKind::Deletes),
            (Some(_), Some(_)) if found != known => Some(HazardKind::Replaces),
            (Some(old), Some(_)) => has_comments(&old).then_some(HazardKind::DropsComments),
        };
        if let Some(kind) = hazard {
            self.warn(kind, &path, found);
        }
        self.steps.push(Step { path, bytes, found });
        Ok(())
    }

    fn warn(&mut self, kind: HazardKind, path: &Path, found: Option<Fingerprint>) {
        let hazard = Hazard { kind, path: self.origin.place.root().join(path), found };
        if !self.hazards.contains(&hazard) {
            self.hazards.push(hazard);
        }
    }

    /// A conflict is a hazard for as long as the project differs from the disk in it.
    pub(super) fn note_conflicts(&mut self, known: &Origin) {
        let main_file = known.place.main_file();
        let content = |pack: &Pack, stem: &Stem| pack.index_of(stem).map(|index| Content::of(&pack.levels[index]));
        for conflict in &known.conflicts {
            let (kind, path) = match conflict {
                Conflict::Setting(_) if self.paths().all(|path| path != main_file) => continue,
                Conflict::Setting(what) => (HazardKind::ReplacesSetting(what.clone()), main_file.clone()),
                Conflict::Level(stem) => {
                    let kind = match (content(&self.origin.pack, stem), content(&known.pack, stem)) {
                        (ours, theirs) if ours == theirs => continue,
                        (None, _) => HazardKind::Deletes,
                        (_, None) => HazardKind::BringsBack,
                        _ => HazardKind::Replaces,
                    };
                    let is_apart = matches!(known.place, Place::Folder(_));
                    (kind, if is_apart { PackPath::level(stem).as_path().to_owned() } else { main_file.clone() })
                }
            };
            let found = disk::read(&known.place.root().join(&path)).ok().map(|bytes| Fingerprint::of(&bytes));
            self.warn(kind, &path, found);
        }
    }

    /// What is written belongs to the pack only if the pack is still there, and still lists what we think it does.
    pub(super) fn warn_if_pack_is_gone_or_stale(&mut self, known: &Origin) {
        let place = &known.place;
        let main_file = known.place.main_file();
        if place.is_gone() {
            self.hazards = vec![Hazard { kind: HazardKind::PlaceIsGone, path: place.path().to_owned(), found: None }];
        } else if !self.steps.is_empty() && self.paths().all(|path| path != main_file) && known.is_stale(&main_file) {
            let found = disk::read(&place.root().join(&main_file)).ok().map(|bytes| Fingerprint::of(&bytes));
            self.warn(HazardKind::PackIsUnknown, &main_file, found);
        }
    }
}
