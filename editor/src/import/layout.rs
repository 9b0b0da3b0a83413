//! Places on the pack's map for maps that have positions of their own.

use super::map::Map;
use foothold_shared::{Cell, CellRect, Size, limits};
use std::collections::BTreeMap;

/// Between one plane and the next, in cells.
const GAP: i32 = 16;

/// For each map its place, or why it has none though it has a position. Planes lie side by side.
pub fn places(maps: &[Map]) -> Vec<Result<Option<Cell>, String>> {
    let mut planes: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (number, map) in maps.iter().enumerate().filter(|_| maps.len() > 1) {
        if let Some(position) = map.position {
            planes.entry(position.plane).or_default().push(number);
        }
    }
    let mut places = vec![Ok(None); maps.len()];
    let mut right = None;
    for numbers in planes.into_values() {
        let cell = commonest_cell(numbers.iter().map(|number| &maps[*number]));
        let mut laid: Vec<(usize, CellRect)> = Vec::new();
        for number in numbers {
            match fit(&maps[number], cell, &laid, maps) {
                Ok(area) => laid.push((number, area)),
                Err(reason) => places[number] = Err(format!("The level was left off the map, as {reason}")),
            }
        }
        let Some(all) = laid.iter().map(|(_, area)| *area).reduce(CellRect::union) else { continue };
        let shift = right.map_or(0, |right| right + GAP - all.left);
        if all.right + shift > limits::PLACE && right.is_some() {
            for (number, _) in laid {
                places[number] = Err("The level was left off the map, which is full".into());
            }
            continue;
        }
        right = Some(all.right + shift);
        for (number, area) in laid {
            places[number] = Ok(Some(Cell::new(area.left + shift, area.top)));
        }
    }
    places
}

fn commonest_cell<'a>(maps: impl Iterator<Item = &'a Map>) -> Size {
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    for map in maps {
        *counts.entry((map.cell.width, map.cell.height)).or_default() += 1;
    }
    counts
        .into_iter()
        .max_by_key(|(_, count)| *count)
        .map_or(Size::default(), |((width, height), _)| Size::new(width, height))
}

/// The cells nearest to the map's position. Rounding to whole cells may make neighbours overlap by one, so it may move by that.
fn fit(map: &Map, cell: Size, laid: &[(usize, CellRect)], maps: &[Map]) -> Result<CellRect, String> {
    let position = map.position.filter(|_| map.cell == cell).ok_or("its tiles are of another size than the others'")?;
    let line = |pixels: i64, side: i32| {
        let line = (pixels as f64 / f64::from(side) + 0.5).floor();
        (line.abs() < f64::from(limits::PLACE))
            .then_some(line as i32)
            .ok_or("it lies over a million cells from the origin")
    };
    let area =
        CellRect::sized(map.columns, map.rows).moved(line(position.x, cell.width)?, line(position.y, cell.height)?);
    let overlapped = |area: CellRect| laid.iter().find(|(_, other)| other.within(area).area() > 0);
    let Some((other, _)) = overlapped(area) else { return Ok(area) };
    let nudged = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)]
        .map(|(across, down)| area.moved(across, down));
    nudged
        .into_iter()
        .find(|area| overlapped(*area).is_none())
        .ok_or_else(|| format!("it lies over {}", maps[*other].name))
}
