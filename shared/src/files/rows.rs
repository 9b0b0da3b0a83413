//! A grid's rows as strings, both ways. A row says everything about itself, so rows from two branches can be mixed.

use crate::layer::{ArtCell, Stack};
use crate::{Cell, Grid, Ground};
use rustc_hash::FxHashMap;
use std::{fmt::Write, sync::Arc};

/// What is wrong in a row, and how many bytes into it.
pub struct RowError {
    pub offset: usize,
    pub message: String,
}

pub fn read_terrain(text: &str, row: i32, grid: &mut Grid<Ground>, scratch: &mut Vec<Ground>) -> Result<(), RowError> {
    scratch.clear();
    // Every symbol is ASCII, so a run of equal bytes is a run of equal cells.
    for run in text.as_bytes().chunk_by(|a, b| a == b) {
        let offset = scratch.len();
        let Some(ground) = Ground::from_symbol(run[0].into()) else {
            let symbol = text[offset..].chars().next().unwrap_or_default();
            return Err(RowError { offset, message: format!("{symbol:?} is not a terrain character") });
        };
        scratch.resize(offset + run.len(), ground);
    }
    grid.write_row(Cell::new(0, row), scratch);
    Ok(())
}

/// Reads rows of words: `.` for an empty cell or a [`Stack`], either with `N*` before it to repeat it.
#[derive(Default)]
pub struct ArtReader<'a> {
    /// The place in `cells` of each word so far.
    seen: FxHashMap<&'a str, usize>,
    cells: Vec<ArtCell>,
}

impl<'a> ArtReader<'a> {
    pub fn read(&mut self, text: &'a str, row: i32, grid: &mut Grid<ArtCell>) -> Result<(), RowError> {
        let mut offset = 0;
        let mut places = Vec::new();
        for word in text.split(' ') {
            let fail = |message| RowError { offset, message };
            let (count, name) = match word.split_once('*') {
                Some((count, name)) => (
                    count.parse::<u16>().map_err(|_| fail(format!("`{count}` is not a number of cells")))?.into(),
                    name,
                ),
                None if word.is_empty() => (0, "."),
                None => (1, word),
            };
            if places.len() + count > grid.columns() as usize {
                return Err(fail(format!("this row is longer than the level's {} columns", grid.columns())));
            }
            let place = *self.seen.entry(name).or_insert(self.cells.len());
            if place == self.cells.len() {
                self.cells.push((name != ".").then(|| name.parse().map(Arc::new)).transpose().map_err(fail)?);
            }
            places.resize(places.len() + count, place);
            offset += word.len() + 1;
        }
        grid.write_row(Cell::new(0, row), &places.into_iter().map(|place| &self.cells[place]).collect::<Vec<_>>());
        // With `N*`, a short row can fill thousands of cells, so equal chunks share their memory.
        if grid.ends_band(row) {
            grid.share_alike(row);
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct ArtWriter {
    spelled: FxHashMap<*const Stack, String>,
}

impl ArtWriter {
    /// Every row must be of the same grid.
    pub fn write(&mut self, out: &mut String, grid: &Grid<ArtCell>, row: i32) {
        let mut words = grid.repeats(row);
        words.pop_if(|(cell, _)| cell.is_none());
        for (place, (cell, count)) in words.into_iter().enumerate() {
            out.extend((place > 0).then_some(' '));
            if count > 1 {
                let _ = write!(out, "{count}*");
            }
            match cell {
                Some(stack) => *out += self.spelled.entry(Arc::as_ptr(stack)).or_insert_with(|| stack.to_string()),
                None => out.push('.'),
            }
        }
    }
}
