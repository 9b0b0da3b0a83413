//! The most that a file may hold. Readers refuse more before they allocate for it.

pub const CELLS_A_SIDE: i32 = 16_384;
/// Over the terrain and all art layers of one level.
pub const CELLS: u64 = 64_000_000;
pub const ENTITIES: usize = 1_000_000;
/// Kept low because an arena checks every entity in every tick.
pub const ARENA_ENTITIES: usize = 500;
/// Pixels along a side of a level that is shown whole.
pub const SCREEN_SIDE: i32 = 4_096;
pub const LEVELS: usize = 2_000;
pub const LAYERS: usize = 256;
pub const VARIANTS_OR_STAMPS: usize = 1_000;
pub const IMAGE_SIDE: u32 = 8_192;
/// All the files of one pack, unpacked.
pub const PACK_BYTES: u64 = 1 << 30;
/// A saved game keeps one bit for each.
pub const HEARTS: u32 = 64;
/// How far from the origin of the pack's map a level may be placed, in cells.
pub const PLACE: i32 = 1_000_000;
pub const PATH_POINTS: usize = 256;
/// How far from the origin a position may lie, in pixels. Sums of a few such positions still fit the simulation's numbers.
pub const COORDINATE: i32 = CELLS_A_SIDE * 16 + 4_096;

pub fn check_levels(count: usize) -> Result<(), String> {
    if count > LEVELS { Err("a pack holds at most 2,000 levels".into()) } else { Ok(()) }
}

pub fn check_variants(count: usize) -> Result<(), String> {
    if count > VARIANTS_OR_STAMPS { Err("a pack holds at most 1,000 variants".into()) } else { Ok(()) }
}

/// Why a level of this size, with this many art layers, cannot exist.
pub fn check_size(columns: u64, rows: u64, layers: usize) -> Result<(), String> {
    let side = CELLS_A_SIDE as u64;
    if columns == 0 || rows == 0 {
        Err("a level needs at least one row and one column".into())
    } else if columns > side || rows > side {
        Err(format!("the level is {columns} by {rows} cells; the limit is 16,384 cells a side"))
    } else if layers > LAYERS {
        Err(format!("the level has {layers} art layers; the limit is {LAYERS}"))
    } else if columns * rows * (layers as u64 + 1) > CELLS {
        Err(format!("{} layers of {columns} by {rows} cells are over the limit of 64 million cells", layers + 1))
    } else {
        Ok(())
    }
}
