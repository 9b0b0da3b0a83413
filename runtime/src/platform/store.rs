//! Small RON files that outlive a program. A write is all or nothing, and a file that cannot be read is set aside, never overwritten.

use super::storage;
use foothold_shared::{FileError, PackId, Project, files};
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Debug, Default)]
pub struct Store {
    /// With `None`, nothing is read or written.
    folder: Option<PathBuf>,
    /// Where a file that `folder` does not have yet is read from.
    former_folder: Option<PathBuf>,
    /// Files whose last write failed, each with what it held then. Until the file changes, the value in memory is the
    /// newer one.
    unwritten: BTreeMap<&'static str, Option<Vec<u8>>>,
    /// Files that could be neither read nor set aside.
    untouchable: Vec<&'static str>,
    /// What the user should be told.
    pub notices: Vec<String>,
}

impl Store {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }

    pub fn of_game(data_folder: Option<&Path>, game: &Project) -> Self {
        let folder = |id: PackId| Some(data_folder?.join("packs").join(format!("{:016x}", id.0)));
        Self { former_folder: game.former_id.and_then(folder), ..Self::new(folder(game.pack.id)) }
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(name).with_extension("ron"))
    }

    /// False where a browser blocks its storage.
    pub fn is_lasting(&self) -> bool {
        storage::is_lasting()
    }

    fn find(&self, name: &str) -> Option<PathBuf> {
        let folders = self.folder.iter().chain(&self.former_folder);
        folders.map(|folder| folder.join(name).with_extension("ron")).find(|path| storage::exists(path))
    }

    fn bytes(&self, name: &str) -> Option<Vec<u8>> {
        storage::read(&self.find(name)?).ok()
    }

    /// Brings `value` up to what its file holds now, which another window or tab may have written.
    pub fn refresh<T: DeserializeOwned>(&mut self, name: &'static str, value: &mut T) {
        let knows_more = self.unwritten.get(name).is_some_and(|held| *held == self.bytes(name));
        if !knows_more && let Some(newer) = self.read(name) {
            *value = newer;
        }
    }

    /// Makes `change` to what the file holds now, so that nothing of another window's is lost. False if it was not written.
    pub fn update<T: Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
        value: &mut T,
        change: impl FnOnce(&mut T),
    ) -> bool {
        // Where files cannot be locked, two windows would have to write in the same instant to lose anything.
        let _lock = self.folder.as_ref().map(|folder| storage::lock_soon(&folder.join("lock")));
        self.refresh(name, value);
        change(value);
        let is_written = self.write(name, value);
        if is_written {
            self.unwritten.remove(name);
        } else {
            self.unwritten.insert(name, self.bytes(name));
        }
        is_written
    }

    pub fn read<T: DeserializeOwned>(&mut self, name: &'static str) -> Option<T> {
        let path = self.find(name)?;
        let read = || -> Result<T, FileError> { files::from_ron(name, &files::decode(name, &storage::read(&path)?)?) };
        read().inspect_err(|error| self.set_aside(name, &error.message)).ok()
    }

    pub fn set_aside(&mut self, name: &'static str, why: &str) {
        let Some(path) = self.find(name).filter(|_| !self.untouchable.contains(&name)) else { return };
        self.notices.push(match storage::set_aside(&path) {
            Ok(aside) => format!(
                "The {name} file could not be read ({why}). It is kept as {}.",
                aside.file_name().unwrap_or_default().display()
            ),
            Err(_) => {
                self.untouchable.push(name);
                format!("The {name} file could not be read ({why}), and is left as it is.")
            }
        });
    }

    /// False if it was not written.
    fn write<T: Serialize>(&mut self, name: &'static str, value: &T) -> bool {
        let Some(path) = self.path(name).filter(|_| !self.untouchable.contains(&name)) else { return false };
        let text = ron::ser::to_string_pretty(value, PrettyConfig::new().depth_limit(2))
            .map_err(|error| FileError::new(name, error));
        let written = text.and_then(|text| storage::write(&path, (text + "\n").as_bytes()));
        written
            .inspect_err(|error| self.notices.push(format!("The {name} file could not be written: {}.", error.message)))
            .is_ok()
    }
}
