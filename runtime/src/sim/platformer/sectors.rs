//! Finds the things near a place, so that a tick's cost depends on what is near the hero, not on the level's size.

use crate::sim::{Area, Fx};
use foothold_shared::{Cell, CellRect, Size};

pub const SIDE: Fx = Fx::pixels(128);
/// A thing over more sectors than this is always looked at, so that the index stays in proportion to the things.
const WIDEST: u64 = 64;

#[derive(Debug)]
pub struct Sectors<T> {
    bounds: CellRect,
    /// Where each sector's entries begin, and then where the last one's end.
    starts: Vec<u32>,
    entries: Vec<u32>,
    wide: Vec<u32>,
    zones: Vec<(T, Area)>,
}

impl<T: Copy> Sectors<T> {
    pub fn new(level: Size, zones: Vec<(T, Area)>) -> Self {
        let count = |pixels| if zones.is_empty() { 1 } else { Fx::pixels(pixels).0 / SIDE.0 + 1 };
        let bounds = CellRect::sized(count(level.width), count(level.height));
        let mut index =
            Self { bounds, starts: vec![0; bounds.area() as usize + 1], entries: Vec::new(), wide: Vec::new(), zones };
        let mut placed = Vec::new();
        for (number, (_, zone)) in (0..).zip(&index.zones) {
            match index.covering(*zone) {
                sectors if sectors.area() > WIDEST => index.wide.push(number),
                sectors => placed.extend(sectors.iter().map(|sector| (index.number_of(sector) as u32, number))),
            }
        }
        placed.sort_unstable();
        for (sector, _) in &placed {
            index.starts[*sector as usize + 1] += 1;
        }
        for sector in 1..index.starts.len() {
            index.starts[sector] += index.starts[sector - 1];
        }
        index.entries = placed.into_iter().map(|(_, number)| number).collect();
        index
    }

    pub fn is_empty(&self) -> bool {
        self.zones.is_empty()
    }

    /// Calls `visit` once for each thing whose zone overlaps `area`, always in the same order.
    pub fn near(&self, area: Area, mut visit: impl FnMut(T)) {
        self.any(area, |thing| {
            visit(thing);
            false
        });
    }

    /// Whether a thing whose zone overlaps `area` is `wanted`.
    pub fn any(&self, area: Area, mut wanted: impl FnMut(T) -> bool) -> bool {
        if self.is_empty() {
            return false;
        }
        let sectors = self.covering(area);
        for row in sectors.top..sectors.bottom {
            for column in sectors.left..sectors.right {
                let number = self.number_of(Cell::new(column, row));
                for entry in &self.entries[self.starts[number] as usize..self.starts[number + 1] as usize] {
                    let (thing, zone) = self.zones[*entry as usize];
                    // A zone over several sectors counts in the one where its overlap with `area` begins.
                    if zone.overlaps(area)
                        && self.sector(zone.left.max(area.left), zone.top.max(area.top)) == Cell::new(column, row)
                        && wanted(thing)
                    {
                        return true;
                    }
                }
            }
        }
        self.wide
            .iter()
            .map(|entry| self.zones[*entry as usize])
            .any(|(thing, zone)| zone.overlaps(area) && wanted(thing))
    }

    /// The outermost sectors stretch for ever.
    fn sector(&self, x: Fx, y: Fx) -> Cell {
        Cell::new((x.0 / SIDE.0).clamp(0, self.bounds.right - 1), (y.0 / SIDE.0).clamp(0, self.bounds.bottom - 1))
    }

    fn covering(&self, area: Area) -> CellRect {
        CellRect::spanning(self.sector(area.left, area.top), self.sector(area.right, area.bottom))
    }

    fn number_of(&self, sector: Cell) -> usize {
        (sector.row * self.bounds.right + sector.column) as usize
    }
}
