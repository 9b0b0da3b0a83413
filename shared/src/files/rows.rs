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
    for (offset, symbol) in text.char_indices() {
        let unknown = || RowError { offset, message: format!("{symbol:?} is not a terrain character") };
        scratch.push(Ground::from_symbol(symbol).ok_or_else(unknown)?);
    }
    grid.write_row(Cell::new(0, row), scratch);
    Ok(())
}

/// Reads rows of words: `.` for an empty cell or a [`Stack`], either with `N*` before it to repeat it.
#[derive(Default)]
pub struct ArtReader<'a> {
    seen: FxHashMap<&'a str, Arc<Stack>>,
    cells: Vec<ArtCell>,
}

impl<'a> ArtReader<'a> {
    pub fn read(&mut self, text: &'a str, row: i32, grid: &mut Grid<ArtCell>) -> Result<(), RowError> {
        self.cells.clear();
        let mut offset = 0;
        for word in text.split(' ') {
            let fail = |message| RowError { offset, message };
            let (count, name) = match word.split_once('*') {
                Some((count, name)) => (
                    count.parse::<u16>().map_err(|_| fail(format!("`{count}` is not a number of cells")))?.into(),
                    name,
                ),
                None => (usize::from(!word.is_empty()), word),
            };
            if self.cells.len() + count > grid.columns() as usize {
                return Err(fail(format!("this row is longer than the level's {} columns", grid.columns())));
            }
            let cell = match self.seen.get(name) {
                _ if name == "." || word.is_empty() => None,
                Some(stack) => Some(stack.clone()),
                None => Some(self.seen.entry(name).or_insert(Arc::new(name.parse().map_err(fail)?)).clone()),
            };
            self.cells.resize(self.cells.len() + count, cell);
            offset += word.len() + 1;
        }
        grid.write_row(Cell::new(0, row), &self.cells);
        // A few words can stand for thousands of cells, which must not each cost memory.
        if grid.ends_band(row) {
            grid.share_alike(row);
        }
        Ok(())
    }
}

pub fn write_art(out: &mut String, grid: &Grid<ArtCell>, row: i32) {
    let mut cells = grid.filled_in(crate::CellRect { top: row, bottom: row + 1, ..grid.bounds() }).peekable();
    let mut written = 0;
    let mut word = |count: i32, name: &dyn std::fmt::Display, first: bool| {
        out.push_str(if first { "" } else { " " });
        let _ = if count == 1 { write!(out, "{name}") } else { write!(out, "{count}*{name}") };
    };
    while let Some((Cell { column, .. }, cell @ Some(stack))) = cells.next() {
        if column > written {
            word(column - written, &'.', written == 0);
        }
        written = column + 1;
        while cells.next_if(|(next, same)| next.column == written && *same == cell).is_some() {
            written += 1;
        }
        word(written - column, stack, column == 0);
    }
}
