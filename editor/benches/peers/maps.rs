//! Maps to measure with: storeys of rolling ground, caves and ledges, with coins, enemies and chests on them.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

/// The colour of the ground's tile. Finding it on the screen shows that the map has been drawn.
pub const EARTH: [u8; 3] = [141, 87, 53];

#[derive(Clone, Copy)]
pub struct Shape {
    pub columns: usize,
    pub rows: usize,
    pub objects: usize,
}

fn tiles(Shape { columns, rows, .. }: Shape, dice: &mut fastrand::Rng) -> Vec<Vec<u8>> {
    let mut tiles = vec![vec![0; columns]; rows];
    for bottom in (30..=rows).rev().step_by(30) {
        let mut depth = 9;
        let surface = (0..columns).map(|_| {
            depth = (depth + if dice.u8(..4) == 0 { dice.usize(..3) } else { 1 } - 1).clamp(6, 12);
            bottom - depth
        });
        for (column, top) in surface.enumerate() {
            tiles[top][column] = 1;
            for row in &mut tiles[top + 1..bottom] {
                row[column] = 2;
            }
        }
        for (count, rows, tile) in
            [(columns / 25, bottom - 5..bottom - 4, 0), (columns / 7, bottom - 27..bottom - 14, 3)]
        {
            for _ in 0..count {
                let left = dice.usize(..columns);
                let top = dice.usize(rows.clone());
                let length = dice.usize(3..9);
                for row in tiles[top..top + if tile == 0 { 3 } else { 1 }].iter_mut() {
                    row[left..(left + length).min(columns)].fill(tile);
                }
            }
        }
    }
    tiles
}

/// Writes a TMX file and its tileset's image into `folder`.
pub fn write(folder: &Path, shape: Shape, seed: u64) -> PathBuf {
    let Shape { columns, rows, objects } = shape;
    let mut dice = fastrand::Rng::with_seed(seed);
    let tiles = tiles(shape, &mut dice);
    let cells = (0..columns).flat_map(|x| (0..rows - 1).map(move |y| (x, y)));
    let mut floors: Vec<_> = cells.filter(|(x, y)| tiles[*y][*x] == 0 && tiles[y + 1][*x] != 0).collect();
    let ends = [("player", floors.remove(0)), ("exit", floors.pop().unwrap())];
    dice.shuffle(&mut floors);
    let others = floors
        .into_iter()
        .take(objects)
        .map(|floor| (["coin", "coin", "coin", "enemy", "coin", "chest", "enemy"][dice.usize(..7)], floor));
    let lines: Vec<_> = tiles.iter().map(|row| row.iter().map(u8::to_string).collect::<Vec<_>>().join(",")).collect();
    let size = format!(r#"width="{columns}" height="{rows}""#);
    let mut text = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" {size} tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="3" columns="3">
  <image source="ground.png" width="48" height="16"/>
 </tileset>
 <layer id="1" name="ground" {size}><data encoding="csv">
{}
 </data></layer>
 <objectgroup id="2" name="things">
"#,
        lines.join(",\n")
    );
    for (id, (class, (x, y))) in (1..).zip(ends.into_iter().chain(others)) {
        writeln!(text, r#"  <object id="{id}" type="{class}" x="{}" y="{}" width="16" height="16"/>"#, x * 16, y * 16)
            .unwrap();
    }
    let image =
        image::RgbImage::from_fn(48, 16, |x, _| image::Rgb([[84, 170, 66], EARTH, [196, 160, 96]][x as usize / 16]));
    image.save(folder.join("ground.png")).unwrap();
    let path = folder.join("map.tmx");
    fs::write(&path, text + " </objectgroup>\n</map>\n").unwrap();
    path
}
