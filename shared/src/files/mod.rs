//! Text and bytes to packs and back. Nothing here touches the disk.

pub mod archive;
mod comments;
mod read_level;
mod read_pack;
mod read_props;
mod rows;
pub mod stickman;
pub mod text_grid;
mod write;

pub use comments::has_comments;
pub use read_level::{LevelFile, read_level};
pub use read_pack::{PackFile, read_pack};
pub use write::{spell, write_level, write_lone_level, write_pack};

use crate::Stem;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::{borrow::Cow, fmt, sync::Arc};

/// The version that a file states, unless it uses a field that came [later](crate::Field::since).
pub const FORMAT: u32 = 1;
/// The latest version. So far each has only added to the one before, so all are read alike.
pub const NEWEST_FORMAT: u32 = 2;

/// Files in memory, by their place in a pack.
pub type Files = BTreeMap<PackPath, Arc<[u8]>>;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    pub file: String,
    /// Line and column, from 1.
    pub position: Option<(usize, usize)>,
    pub message: String,
}

impl FileError {
    pub fn new(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self { file: file.to_string(), position: None, message: message.to_string() }
    }

    pub fn too_large(file: impl fmt::Display) -> Self {
        Self::new(file, "this is over the limit of 1 GiB for a pack's files")
    }

    pub fn too_many_cells(file: impl fmt::Display) -> Self {
        Self::new(file, "the levels' cells are over the limit of 1 GiB of memory for an exported pack")
    }

    /// Places the error `offset` bytes into `text`.
    pub fn at(self, text: &str, offset: usize) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self { position: Some((before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)), ..self }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position {
            Some((line, column)) => write!(f, "{}:{line}:{column}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

/// A path that cannot leave the pack: relative, with forward slashes and no `..`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "Arc<str>")]
pub struct PackPath(Arc<str>);

impl PackPath {
    pub fn manifest() -> Self {
        Self("pack.ron".into())
    }

    pub fn level(stem: &Stem) -> Self {
        Self(format!("levels/{stem}.ron").into())
    }

    pub fn proof(stem: &Stem) -> Self {
        Self(format!("proofs/{stem}.ron").into())
    }

    /// A place in `art/` for a file called `name`, that `taken` does not claim.
    pub fn art(name: &str, taken: impl Fn(&Self) -> bool) -> Self {
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, "bin"));
        let path = |stem: &str| Self(format!("art/{stem}.{}", crate::ids::slug(ending)).into());
        path(&crate::ids::unique(&crate::ids::slug(stem), "-", |stem| taken(&path(stem))))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn as_path(&self) -> &std::path::Path {
        self.as_str().as_ref()
    }

    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }
}

impl TryFrom<String> for PackPath {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        let parts: Vec<_> = text.split(['/', '\\']).filter(|part| *part != ".").collect();
        if parts.is_empty() || parts.iter().any(|part| matches!(*part, "" | "..") || part.contains([':', '\0'])) {
            return Err(format!("\"{text}\" is not a path inside the pack"));
        }
        Ok(Self(parts.join("/").into()))
    }
}

impl From<PackPath> for Arc<str> {
    fn from(path: PackPath) -> Self {
        path.0
    }
}

impl fmt::Display for PackPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A file's `format`, which refuses by name a version that it does not know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Format;

impl TryFrom<u32> for Format {
    type Error = String;
    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            FORMAT..=NEWEST_FORMAT => Ok(Self),
            0 => Err("there is no format 0".into()),
            _ => Err(format!(
                "this file is in format {version}, from a newer Foothold; this one reads up to format {NEWEST_FORMAT}"
            )),
        }
    }
}

impl From<Format> for u32 {
    fn from(_: Format) -> Self {
        FORMAT
    }
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub fn decode<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, FileError> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, _, true) => {
            let error = FileError::new(file, "this is not UTF-8 text; save the file as UTF-8");
            Err(error.at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0)))
        }
    }
}

/// Reads RON as all of Foothold's files spell it.
pub fn from_ron<'a, T: Deserialize<'a>>(file: &str, text: &'a str) -> Result<T, FileError> {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|error| match conflict_marker(text) {
        Some(offset) => {
            FileError::new(file, "this file has git conflict markers; finish the merge, then open it again")
                .at(text, offset)
        }
        None if text.trim().is_empty() => FileError::new(file, "this file is empty"),
        None => {
            let (start, end) = (error.span.start, error.span.end);
            let position = if start.line == end.line { start } else { end };
            // ron's span begins where the token before it ended.
            let rest = text
                .lines()
                .nth(position.line.saturating_sub(1))
                .unwrap_or_default()
                .chars()
                .skip(position.col.saturating_sub(1));
            let column = position.col + rest.take_while(|letter| *letter == ' ').count();
            FileError { position: Some((position.line, column)), ..FileError::new(file, error.code) }
        }
    })
}

fn conflict_marker(text: &str) -> Option<usize> {
    text.match_indices("<<<<<<<")
        .map(|(offset, _)| offset)
        .find(|&offset| offset == 0 || text[..offset].ends_with('\n'))
}

/// One value as RON on one line.
pub fn to_ron<T: Serialize + ?Sized>(value: &T) -> String {
    // Foothold's own types hold nothing that RON cannot write.
    ron::ser::to_string_pretty(value, ron::ser::PrettyConfig::new().depth_limit(0)).unwrap_or_default()
}
