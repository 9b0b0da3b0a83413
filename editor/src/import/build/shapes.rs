//! Objects' shapes as cells of terrain.

use crate::import::map::{Object, Shape, around};
use foothold_runtime::view::{PointF, RectF};
use foothold_shared::{Cell, CellRect, Grid, Ground, TILE, Terrain};
use std::f32::consts::TAU;
use std::iter;

/// The corners of an object in level pixels, given how those are made from the map's.
pub fn outline(object: &Object, to_level: impl Fn(PointF) -> PointF) -> Vec<PointF> {
    let centre = object.area.centre();
    let half = object.area.size * 0.5;
    let turn = object.rotation.to_radians();
    let corner = |across: f32, down: f32| to_level(centre + PointF::new(half.x * across, half.y * down).turned(turn));
    match &object.shape {
        Shape::Polygon(points) | Shape::Polyline(points) => points.iter().map(|point| to_level(*point)).collect(),
        Shape::Ellipse => (0..24u8)
            .map(|step| (f32::from(step) * TAU / 24.0).sin_cos())
            .map(|(down, across)| corner(across, down))
            .collect(),
        _ => vec![corner(-1.0, -1.0), corner(1.0, -1.0), corner(1.0, 1.0), corner(-1.0, 1.0)],
    }
}

/// Where two sorts of terrain meet in a cell, the one of higher rank stays.
fn rank(terrain: Terrain) -> u8 {
    match terrain {
        Terrain::Empty => 0,
        Terrain::OneWay => 1,
        Terrain::Spikes | Terrain::Tar => 2,
        Terrain::SlopeLeft | Terrain::SlopeRight => 3,
        Terrain::Solid | Terrain::Ice | Terrain::Breakable => 4,
        Terrain::Ladder => 5,
    }
}

pub fn stronger(old: Ground, new: Ground) -> Ground {
    if rank(new.terrain()) > rank(old.terrain()) { new } else { old }
}

fn lay(grid: &mut Grid<Ground>, cell: Cell, terrain: Terrain) {
    grid.set(cell, stronger(*grid.get(cell), terrain.ground()));
}

/// The cells that a box mostly covers; at least one each way.
fn cells_of(area: RectF) -> CellRect {
    let lines = |from: f32, length: f32| {
        let line = |at: f32| (at / TILE as f32).clamp(-1e6, 1e6);
        let first = line(from).round() as i32;
        let end = line(from + length).round() as i32;
        let middle = line(from + length / 2.0).floor() as i32;
        if end > first { (first, end) } else { (middle, middle + 1) }
    };
    let ((left, right), (top, bottom)) = (lines(area.corner.x, area.size.x), lines(area.corner.y, area.size.y));
    CellRect { left, top, right, bottom }
}

/// What painting this outline costs, in cells looked at.
pub fn cost(grid: &Grid<Ground>, corners: &[PointF]) -> u64 {
    let cells = cells_of(around(corners)).within(grid.bounds());
    cells.area() + (cells.columns() + cells.rows()) as u64 * corners.len() as u64
}

/// An outline that `is_open` is a line, which is the surface of the ground.
pub fn paint(grid: &mut Grid<Ground>, corners: &[PointF], is_open: bool, terrain: Terrain) {
    let area = around(corners);
    let is_closed = !is_open
        || corners
            .first()
            .zip(corners.last())
            .is_some_and(|(first, last)| corners.len() > 3 && (*first - *last).length() < 4.0);
    let on_edge = |at: f32, from: f32, length: f32| (at - from).abs() < 0.5 || (at - from - length).abs() < 0.5;
    let is_box = corners.len() == 4
        && corners
            .iter()
            .all(|at| on_edge(at.x, area.corner.x, area.size.x) && on_edge(at.y, area.corner.y, area.size.y));
    let mut cells = cells_of(area);
    if is_closed && (is_box || cells.columns().min(cells.rows()) == 1) {
        if terrain == Terrain::OneWay {
            cells.top = (area.corner.y / TILE as f32).clamp(-1e6, 1e6).round() as i32;
            cells.bottom = cells.top + 1;
        }
        for cell in cells.within(grid.bounds()).iter() {
            lay(grid, cell, terrain);
        }
        return;
    }
    let near = cells.grown(1, 1).within(grid.bounds());
    if is_closed {
        fill(grid, corners, near, terrain)
    } else {
        trace(grid, corners, near, terrain)
    }
    if terrain == Terrain::Solid {
        smooth(grid, corners, near);
    }
}

/// The heights at which the edges cross the middle of a column, from the top.
fn crossings(edges: impl Iterator<Item = [PointF; 2]>, column: i32) -> Vec<f32> {
    let x = (column * TILE + TILE / 2) as f32;
    let mut heights: Vec<_> = edges
        .filter(|[a, b]| (a.x <= x) != (b.x <= x))
        .map(|[a, b]| a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x))
        .collect();
    heights.sort_by(f32::total_cmp);
    heights
}

/// The first row that lies mostly under `y`. A line through a cell's middle leaves that cell to a slope.
fn row_under(y: f32) -> i32 {
    ((y + 0.5) / TILE as f32).clamp(-1e6, 1e6).round() as i32
}

fn fill(grid: &mut Grid<Ground>, corners: &[PointF], near: CellRect, terrain: Terrain) {
    for column in near.left..near.right {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| [*a, *b]);
        for [top, bottom] in crossings(edges, column).as_chunks().0 {
            let end = if terrain == Terrain::OneWay { 0 } else { row_under(*bottom) }.max(row_under(*top) + 1);
            for row in row_under(*top).max(near.top)..end.min(near.bottom) {
                lay(grid, Cell::new(column, row), terrain);
            }
        }
    }
}

fn trace(grid: &mut Grid<Ground>, corners: &[PointF], near: CellRect, terrain: Terrain) {
    for [a, b] in corners.array_windows().copied() {
        let is_steep = (b.y - a.y).abs() > (b.x - a.x).abs() * 1.1;
        let along = |at: PointF| if is_steep { PointF::new(at.y, at.x) } else { at };
        for line in if is_steep { near.top..near.bottom } else { near.left..near.right } {
            for at in crossings(iter::once([along(a), along(b)]), line) {
                let across = if is_steep { (at / TILE as f32).floor() as i32 } else { row_under(at) };
                lay(grid, if is_steep { Cell::new(across, line) } else { Cell::new(line, across) }, terrain);
            }
        }
    }
}

/// Turns the steps under a slanting edge into slopes.
fn smooth(grid: &mut Grid<Ground>, corners: &[PointF], near: CellRect) {
    let edges = || {
        corners
            .iter()
            .zip(corners.iter().cycle().skip(1))
            .map(|(a, b)| [*a, *b])
            .filter(|[a, b]| (a.y - b.y).abs() > 4.0)
    };
    for column in near.left..near.right {
        for cell in crossings(edges(), column).into_iter().map(|y| Cell::new(column, row_under(y) - 1)) {
            let is = |columns, rows| grid.get(cell.offset(columns, rows)).terrain();
            let rises = |side| is(side, 0).is_wall() && !is(side, -1).is_wall() && !is(-side, 0).is_wall();
            let slope = [(1, Terrain::SlopeRight), (-1, Terrain::SlopeLeft)].into_iter().find(|(side, _)| rises(*side));
            if let Some((_, slope)) = slope.filter(|_| is(0, 0) == Terrain::Empty && is(0, 1).is_wall()) {
                grid.set(cell, slope.ground());
            }
        }
    }
}
