//! Small RON files that outlive a program. A write is all or nothing, and a file that cannot be read is set aside, never overwritten.

#[cfg(target_family = "wasm")]
use crate::web::storage as disk;
#[cfg(not(target_family = "wasm"))]
use foothold_shared::disk;
use foothold_shared::{FileError, PackId, files};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};

#[derive(Debug, Default)]
pub struct Store {
    /// With `None`, nothing is read or written.
    folder: Option<PathBuf>,
    /// Files that could be neither read nor set aside.
    untouchable: Vec<&'static str>,
    /// What the user should be told.
    pub notices: Vec<String>,
}

impl Store {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }

    pub fn of_pack(data_folder: Option<&Path>, pack: PackId) -> Self {
        Self::new(data_folder.map(|folder| folder.join("packs").join(format!("{:016x}", pack.0))))
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(name).with_extension("ron"))
    }

    /// False where a browser blocks its storage.
    pub fn is_lasting(&self) -> bool {
        #[cfg(target_family = "wasm")]
        return disk::is_lasting();
        #[cfg(not(target_family = "wasm"))]
        true
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).is_some_and(|path| disk::exists(&path))
    }

    pub fn read<T: DeserializeOwned>(&mut self, name: &'static str) -> Option<T> {
        let path = self.path(name).filter(|path| disk::exists(path))?;
        let read = || -> Result<T, FileError> { files::from_ron(name, &files::decode(name, &disk::read(&path)?)?) };
        read().inspect_err(|error| self.set_aside(name, &error.message)).ok()
    }

    pub fn set_aside(&mut self, name: &'static str, why: &str) {
        let Some(path) = self.path(name) else { return };
        self.notices.push(match disk::set_aside(&path) {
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
    pub fn write<T: Serialize>(&mut self, name: &'static str, value: &T) -> bool {
        let Some(path) = self.path(name).filter(|_| !self.untouchable.contains(&name)) else { return false };
        let text = ron::ser::to_string_pretty(value, ron::ser::PrettyConfig::new().depth_limit(2))
            .map_err(|error| FileError::new(name, error));
        let written = text.and_then(|text| disk::write(&path, (text + "\n").as_bytes()));
        written
            .inspect_err(|error| self.notices.push(format!("The {name} file could not be written: {}.", error.message)))
            .is_ok()
    }
}
