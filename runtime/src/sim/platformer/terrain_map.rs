//! A room's terrain and its apron in one flat list, which is what a tick reads most.

use super::RoomPlan;
use foothold_shared::{Cell, CellRect, Terrain};

#[derive(Debug)]
pub struct TerrainMap {
    pub extent: CellRect,
    columns: u32,
    rows: u32,
    cells: Vec<Terrain>,
}

impl TerrainMap {
    pub fn new(plan: &RoomPlan) -> Self {
        let extent = plan.apron.extent;
        let mut cells = Vec::with_capacity(extent.area() as usize);
        let mut row = Vec::new();
        for number in 0..plan.level.terrain.rows() {
            row.clear();
            plan.level.terrain.read_row(number, &mut row);
            cells.resize(((number - extent.top) * extent.columns() - extent.left) as usize, Terrain::Empty);
            cells.extend(row.iter().map(|ground| ground.terrain()));
        }
        cells.resize(extent.area() as usize, Terrain::Empty);
        let mut map = Self { extent, columns: extent.columns() as u32, rows: extent.rows() as u32, cells };
        for (cell, terrain) in &plan.apron.cells {
            if let Some(number) = map.number_of(*cell) {
                map.cells[number as usize] = *terrain;
            }
        }
        map
    }

    pub fn get(&self, cell: Cell) -> Terrain {
        self.number_of(cell).map_or(Terrain::Empty, |number| self.cells[number as usize])
    }

    pub fn number_of(&self, cell: Cell) -> Option<u32> {
        let column = cell.column.wrapping_sub(self.extent.left) as u32;
        let row = cell.row.wrapping_sub(self.extent.top) as u32;
        (column < self.columns && row < self.rows).then(|| row * self.columns + column)
    }

    pub fn cell_of(&self, number: u32) -> Cell {
        self.extent.corner().offset((number % self.columns) as i32, (number / self.columns) as i32)
    }

    pub fn sorts(&self) -> impl Iterator<Item = Terrain> {
        let present = self.cells.iter().fold(0u32, |bits, terrain| bits | 1 << *terrain as u32);
        Terrain::ALL.into_iter().filter(move |terrain| present >> *terrain as u32 & 1 == 1)
    }
}
