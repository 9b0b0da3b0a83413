//! A `.world` file: maps that are listed with their positions, or whose file names give those.

use super::reader::Reader;
use crate::import::format::{Contents, Format, parse_json};
use crate::import::images::stem;
use crate::import::input;
use crate::import::map::{Map, Position};
use foothold_shared::{FileError, files, limits};
use regex_lite::Regex;
use serde::Deserialize;
use std::path::Path;

pub const FORMAT: Format = Format { recognises: |ending, _| ending == "world", read };

#[derive(Deserialize)]
struct World {
    #[serde(default)]
    maps: Vec<Entry>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

/// Its expression's two groups are a map's column and row.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

impl Pattern {
    fn entries(&self, file_names: &[String]) -> Result<Vec<Entry>, String> {
        let regex = Regex::new(&self.regexp)
            .map_err(|error| format!("the pattern `{}` cannot be read: {error}", self.regexp))?;
        if regex.captures_len() != 3 {
            return Err(format!("the pattern `{}` needs two groups, for a map's column and row", self.regexp));
        }
        let entry = |name: &String| {
            let groups = regex.captures(name)?;
            let number = |group: usize| groups.get(group)?.as_str().parse::<i32>().ok().map(f64::from);
            Some(Entry {
                file_name: name.clone(),
                x: number(1)? * self.multiplier_x.unwrap_or(1.0) + self.offset_x,
                y: number(2)? * self.multiplier_y.unwrap_or(1.0) + self.offset_y,
            })
        };
        Ok(file_names.iter().filter_map(entry).collect())
    }
}

fn read(path: &Path, _title: &str, text: &str) -> Result<Contents, FileError> {
    let fail = |message: String| FileError::new(path.display(), message);
    let folder = input::folder_of(path);
    let World { maps: mut entries, patterns } = parse_json("Tiled", &path.display().to_string(), text)?;
    let file_names = if patterns.is_empty() { Vec::new() } else { input::file_names(folder) };
    for pattern in &patterns {
        entries.extend(pattern.entries(&file_names).map_err(fail)?);
        limits::check_levels(entries.len()).map_err(fail)?;
    }
    limits::check_levels(entries.len()).map_err(fail)?;
    if entries.is_empty() {
        return Err(fail("the world has no maps".into()));
    }

    let mut reader = Reader::default();
    let mut bytes_read = 0;
    let mut maps = Vec::new();
    for Entry { file_name, x, y } in entries {
        let file = input::locate(folder, &file_name);
        let bytes = input::read_within_budget(&file, bytes_read)
            .map_err(|error| fail(format!("its map {file_name} cannot be read: {}", error.message)))?;
        bytes_read += bytes.len() as u64;
        let map = reader.map_file(&file, &stem(&file_name), &files::decode(&file.display().to_string(), &bytes)?)?;
        // An infinite map's cells need not begin at its origin.
        let [x, y] = [x + f64::from(reader.origin.x), y + f64::from(reader.origin.y)].map(|at| at.round() as i64);
        maps.push(Map { position: Some(Position { plane: (0, 0), x, y }), ..map });
    }
    Ok(Contents { maps, id: None })
}
