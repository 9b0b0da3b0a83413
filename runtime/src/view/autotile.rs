//! Which tile of a material a cell shows. It is worked out from the neighbours each time, and never stored.

use foothold_shared::Cell;

/// The filled cells round one cell, a bit each, in reading order with the cell itself in the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbours(u16);

const TOP: u16 = 2;
const LEFT: u16 = 8;
const SELF: u16 = 16;
const RIGHT: u16 = 32;
const BOTTOM: u16 = 128;

/// The 47-tile layout, as other editors and asset packs arrange it. 0 is its one unused place.
const BLOB: [[u16; 12]; 4] = [
    [144, 176, 184, 152, 187, 440, 248, 190, 432, 506, 504, 216],
    [146, 178, 186, 154, 434, 510, 507, 218, 438, 254, 0, 251],
    [18, 50, 58, 26, 182, 447, 255, 155, 446, 511, 443, 219],
    [16, 48, 56, 24, 250, 62, 59, 442, 54, 63, 191, 27],
];

static BLOB_PLACES: [(u8, u8); 512] = {
    let mut places = [(0, 0); 512];
    let mut index = 0;
    while index < 48 {
        places[BLOB[index / 12][index % 12] as usize] = ((index % 12) as u8, (index / 12) as u8);
        index += 1;
    }
    places
};

impl Neighbours {
    pub const INSIDE: Self = Self(511);
    pub const SURFACE: Self = Self(504);

    /// A corner counts only where both of its sides do.
    pub fn of(is_filled: impl Fn(i32, i32) -> bool) -> Self {
        let sides = [(TOP, 0, -1), (LEFT, -1, 0), (RIGHT, 1, 0), (BOTTOM, 0, 1)];
        let sides = sides.into_iter().filter(|(_, x, y)| is_filled(*x, *y)).fold(SELF, |bits, (bit, ..)| bits | bit);
        let corners =
            [(1, TOP | LEFT, -1, -1), (4, TOP | RIGHT, 1, -1), (64, BOTTOM | LEFT, -1, 1), (256, BOTTOM | RIGHT, 1, 1)];
        Self(
            corners
                .into_iter()
                .filter(|(_, both, x, y)| sides & both == *both && is_filled(*x, *y))
                .fold(sides, |bits, (bit, ..)| bits | bit),
        )
    }

    /// Column and row in the 47-tile layout. With `extras`, some cells take a variant from the fifth row.
    pub fn in_blob(self, cell: Cell, extras: bool) -> (u8, u8) {
        let chance =
            (cell.column as u32).wrapping_mul(0x9e37_79b1).wrapping_add((cell.row as u32).wrapping_mul(0x85eb_ca77));
        let chance = ((chance ^ chance >> 15).wrapping_mul(0x2c1b_3c6d) >> 24) as u8;
        match self {
            Self::INSIDE if extras && chance % 16 < 3 => (chance % 16, 4),
            Self::SURFACE if extras && chance % 6 < 3 => (3 + chance % 6, 4),
            _ => BLOB_PLACES[usize::from(self.0)],
        }
    }

    /// Column and row in the 16-tile layout. Those under 3 are also places in the 3 by 3 box.
    pub fn in_sides(self) -> (u8, u8) {
        let place = |before: u16, after: u16| match (self.0 & before != 0, self.0 & after != 0) {
            (false, true) => 0,
            (true, true) => 1,
            (true, false) => 2,
            (false, false) => 3,
        };
        (place(LEFT, RIGHT), place(TOP, BOTTOM))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_arrangement_has_its_own_place_in_the_blob() {
        let mut places = std::collections::BTreeSet::new();
        for bits in 0..512 {
            let neighbours = Neighbours::of(|x, y| bits >> ((y + 1) * 3 + x + 1) & 1 == 1);
            let (column, row) = neighbours.in_blob(Cell::default(), false);
            assert_eq!(BLOB[usize::from(row)][usize::from(column)], neighbours.0);
            places.insert((column, row));
        }
        assert_eq!(places.len(), 47);
    }
}
