//! What the reader of a map format is given, and what it gives back.

use super::map::Map;
use foothold_shared::FileError;
use serde::de::DeserializeOwned;
use std::path::Path;

pub struct Format {
    /// Whether a file is of this format, given its ending in lower case and its text, which is empty if it is not text.
    pub recognises: fn(ending: &str, text: &str) -> bool,
    /// `title` is the file's name without its ending.
    pub read: fn(path: &Path, title: &str, text: &str) -> Result<Contents, FileError>,
}

pub struct Contents {
    /// One for each level.
    pub maps: Vec<Map>,
    /// The id that its editor gave the file, which stays the same when the file is edited.
    pub id: Option<String>,
}

/// A JSON error in a file of the editor `author`, without its line and column, which a [`FileError`] gives by itself.
pub fn json_message(author: &str, error: &serde_json::Error) -> String {
    let message = error.to_string();
    format!(
        "this is not the JSON that {author} writes: {}",
        message.rsplit_once(" at line ").map_or(&*message, |(what, _)| what)
    )
}

pub fn parse_json<T: DeserializeOwned>(author: &str, file: &str, text: &str) -> Result<T, FileError> {
    serde_json::from_str(text).map_err(|error| {
        let message = json_message(author, &error);
        FileError { position: Some((error.line().max(1), error.column().max(1))), ..FileError::new(file, message) }
    })
}
