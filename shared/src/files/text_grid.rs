//! Levels drawn as plain text, one character to a cell.

use super::{FileError, decode};
use crate::kinds::door;
use crate::placement::{Side, outermost_floor};
use crate::{Cell, Entity, Kind, Level, LevelId, Problem, TILE, Terrain, limits};

/// The level, and what had to be added to it.
#[derive(Debug)]
pub struct TextGrid {
    pub level: Level,
    pub warnings: Vec<Problem>,
}

enum Meaning {
    Terrain(Terrain),
    Entity(Kind),
}

fn meaning(symbol: char) -> Option<Meaning> {
    Some(match symbol {
        '.' | '-' | ' ' => Meaning::Terrain(Terrain::Empty),
        '#' | 'X' | 'S' | '?' | 'Q' | '<' | '>' | '[' | ']' | 'B' | 'b' => Meaning::Terrain(Terrain::Solid),
        '=' => Meaning::Terrain(Terrain::OneWay),
        'H' => Meaning::Terrain(Terrain::Ladder),
        '^' => Meaning::Terrain(Terrain::Spikes),
        '/' => Meaning::Terrain(Terrain::SlopeRight),
        '\\' => Meaning::Terrain(Terrain::SlopeLeft),
        'P' => Meaning::Entity(Kind::Start),
        'G' => Meaning::Entity(Kind::Portal),
        'o' => Meaning::Entity(Kind::Coin),
        'C' => Meaning::Entity(Kind::Chest),
        'E' => Meaning::Entity(Kind::Walker),
        'T' => Meaning::Entity(Kind::Trampoline),
        'k' => Meaning::Entity(Kind::Key),
        'D' => Meaning::Entity(Kind::Door),
        _ => return None,
    })
}

/// Reads a grid, and adds a start or portal that it lacks.
pub fn read(file: &str, name: &str, bytes: &[u8]) -> Result<TextGrid, FileError> {
    let mut level = draw(file, name, &decode(file, bytes)?)?;
    let mut warnings = Vec::new();
    for (kind, side) in [(Kind::Start, Side::Left), (Kind::Portal, Side::Right)] {
        if level.entities.of_kind(kind).next().is_none()
            && let Some(cell) = outermost_floor(&level, side)
        {
            level.entities.add_repeatably(Entity::new(kind, cell.feet()));
            warnings.push(Problem::warning(format!("The grid has no {}, so one was added", kind.name())).at(cell));
        }
    }
    Ok(TextGrid { level, warnings })
}

/// Exactly what `text` shows.
pub fn draw(file: &str, name: &str, text: &str) -> Result<Level, FileError> {
    let lines = || text.lines().flat_map(|line| line.split('\r')).map(str::trim_end);
    let skipped = lines().take_while(|line| line.trim().is_empty()).count();
    let end = lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).last().map_or(0, |(index, _)| index + 1);
    if end == 0 {
        return Err(FileError::new(file, "this file is empty"));
    }
    let lines = || lines().take(end).skip(skipped);
    let columns = lines().map(|line| line.chars().count()).max().unwrap_or(0);
    limits::check_size(columns as u64, (end - skipped) as u64, 0).map_err(|message| FileError::new(file, message))?;

    let mut level = Level::new(name, columns as i32, (end - skipped) as i32);
    level.id = LevelId(crate::ids::digest(name) as u32);
    let mut door_heights = vec![0; columns];
    let mut entities = Vec::new();
    let mut lines = (0..).zip(lines()).peekable();
    while let Some((row, line)) = lines.next() {
        let below = lines.peek().map_or(&[][..], |(_, line)| line.as_bytes());
        let mut grounds = Vec::with_capacity(columns);
        for (column, symbol) in line.chars().enumerate() {
            let fail = |message: String| FileError {
                position: Some((skipped + row as usize + 1, column + 1)),
                ..FileError::new(file, message)
            };
            let feet = Cell::new(column as i32, row).feet();
            let meaning = meaning(symbol).ok_or_else(|| fail(format!("{symbol:?} means nothing in a text grid")))?;
            grounds.push(if let Meaning::Terrain(terrain) = meaning { terrain } else { Terrain::Empty }.ground());
            match meaning {
                Meaning::Terrain(_) => {}
                Meaning::Entity(Kind::Door) if below.get(column) == Some(&b'D') && door_heights[column] < 1023 => {
                    door_heights[column] += 1
                }
                Meaning::Entity(Kind::Door) => {
                    let cells = std::mem::take(&mut door_heights[column]) + 1;
                    entities.push(Entity::new(Kind::Door, feet).with(&door::HEIGHT, cells * TILE));
                }
                Meaning::Entity(kind) => entities.push(Entity::new(kind, feet)),
            }
            if entities.len() > limits::ENTITIES - 2 {
                return Err(fail("the level is over the limit of 1 million entities".into()));
            }
        }
        level.terrain.write_row(Cell::new(0, row), &grounds);
    }
    for entity in entities {
        level.entities.add_repeatably(entity);
    }
    Ok(level)
}
