//! How far a box can move. Boxes move one axis at a time, and stop exactly where they would begin to overlap something,
//! so nothing that starts outside a wall can end up inside one. What a box already overlaps does not stop it.

use super::rooms::Borders;
use super::{Stage, State, ThingId, Tuning};
use crate::sim::{Area, Fx, Vec2};
use foothold_shared::{Cell, Terrain};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// What something stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Support {
    Air,
    Ground,
    Ice,
    Slope,
    /// A one-way, or the top of a ladder.
    Ledge,
    Thing(ThingId),
}

/// A thing's collision box during one tick.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub thing: ThingId,
    pub area: Area,
    /// How far it came in this tick.
    pub step: Vec2,
    pub one_way: bool,
}

/// The terrain, and the solid things near one place.
#[derive(Debug)]
pub struct Space<'a> {
    stage: &'a Stage,
    /// Knows which breakable cells are gone.
    state: Option<&'a State>,
    pub(super) solids: SmallVec<[Solid; 4]>,
    /// Where a box may leave the room. Only the hero's may.
    pub(super) borders: Option<&'a Borders>,
}

impl<'a> Space<'a> {
    pub fn of_terrain(stage: &'a Stage, state: Option<&'a State>) -> Self {
        Self { stage, state, solids: SmallVec::new(), borders: None }
    }

    /// Good for moves that stay within `area`.
    pub fn around(stage: &'a Stage, state: &'a State, area: Area) -> Self {
        let mut space = Self::of_terrain(stage, Some(state));
        stage.solid.near(area, |id| {
            let thing = stage.thing(id);
            space.solids.extend(thing.element.solid(thing, state));
        });
        space
    }

    pub fn terrain(&self, cell: Cell) -> Terrain {
        match self.stage.terrain(cell) {
            Terrain::Breakable if self.state.is_some_and(|state| state.is_broken(self.stage, cell)) => Terrain::Empty,
            terrain => terrain,
        }
    }

    fn walls(&self) -> impl Iterator<Item = &Solid> {
        self.solids.iter().filter(|solid| !solid.one_way)
    }

    /// The top of a wall or slope, where it is highest between `area`'s sides.
    fn surface(terrain: Terrain, cell: Cell, area: Area) -> Option<Fx> {
        let (left, top) = (Fx::TILE * cell.column, Fx::TILE * cell.row);
        match terrain {
            Terrain::SlopeRight => Some(top + (left + Fx::TILE - area.right).max(Fx::ZERO)),
            Terrain::SlopeLeft => Some(top + (area.left - left).max(Fx::ZERO)),
            _ => terrain.is_wall().then_some(top),
        }
    }

    /// How far left and right the sides of a box may go.
    fn sides(&self, area: Area) -> (Fx, Fx) {
        let width = self.stage.size.x;
        self.borders.map_or((Fx::ZERO, width), |borders| borders.limits(area, width))
    }

    pub(super) fn is_inside_sides(&self, area: Area) -> bool {
        let (left, right) = self.sides(area);
        left <= area.left && area.right <= right
    }

    pub fn is_free(&self, area: Area) -> bool {
        let blocks = |cell| Self::surface(self.terrain(cell), cell, area).is_some_and(|surface| surface < area.bottom);
        self.is_inside_sides(area)
            && !area.cells().iter().any(blocks)
            && !self.walls().any(|solid| solid.area.overlaps(area))
    }

    /// Whether nothing that stops a shot lies on the line between two points.
    pub fn is_clear_between(&self, from: Vec2, to: Vec2) -> bool {
        let steps = i64::from((to.x - from.x).abs().max((to.y - from.y).abs()).whole_pixels() / 4 + 1);
        (1..steps).all(|step| !self.stops_shot(from + (to - from).scaled(step, steps)))
    }

    pub(super) fn stops_shot(&self, point: Vec2) -> bool {
        let speck = Area { left: point.x, top: point.y, right: point.x + Fx::HAIR, bottom: point.y + Fx::HAIR };
        Self::surface(self.terrain(point.cell()), point.cell(), speck).is_some_and(|surface| surface <= point.y)
            || self.walls().any(|solid| solid.area.contains(point))
    }

    /// How much of the sideways move `by` is free.
    pub fn slide(&self, area: Area, by: Fx) -> Fx {
        let rightwards = by > Fx::ZERO;
        let (left, right) = self.sides(area);
        let mut free = by.abs().min(if rightwards { right - area.right } else { area.left - left }).max(Fx::ZERO);
        if free == Fx::ZERO {
            return free;
        }
        let ahead = if rightwards {
            Area { left: area.right, right: area.right + free, ..area }
        } else {
            Area { left: area.left - free, right: area.left, ..area }
        };
        let cells = ahead.cells();
        for row in cells.top..cells.bottom {
            for column in cells.left..cells.right {
                let terrain = self.terrain(Cell::new(column, row));
                if terrain.is_wall() || terrain.is_slope() {
                    let gap =
                        if rightwards { Fx::TILE * column - area.right } else { area.left - Fx::TILE * (column + 1) };
                    let uphill = terrain == if rightwards { Terrain::SlopeRight } else { Terrain::SlopeLeft };
                    let gap = if uphill { gap + (Fx::TILE * (row + 1) - area.bottom).max(Fx::ZERO) } else { gap };
                    free = if gap >= Fx::ZERO { free.min(gap) } else { free };
                }
            }
        }
        for solid in self.walls().filter(|solid| solid.area.shares_rows(area)) {
            let gap = if rightwards { solid.area.left - area.right } else { area.left - solid.area.right };
            free = if gap >= Fx::ZERO { free.min(gap) } else { free };
        }
        free * by.sign()
    }

    /// How much of a rise by `height` is free.
    pub fn rise(&self, area: Area, height: Fx) -> Fx {
        let cells = Area { top: area.top - height, bottom: area.top, ..area }.cells();
        let ceilings = cells
            .iter()
            .filter(|cell| self.terrain(*cell).is_wall() || self.terrain(*cell).is_slope())
            .map(|cell| Fx::TILE * (cell.row + 1));
        let undersides = self.walls().filter(|solid| solid.area.shares_columns(area)).map(|solid| solid.area.bottom);
        ceilings
            .chain(undersides)
            .map(|ceiling| area.top - ceiling)
            .filter(|gap| *gap >= Fx::ZERO)
            .fold(height, Fx::min)
    }

    /// How much of a fall by `depth` is free, and what it ends on. `through` lets it pass one-ways.
    pub fn fall(&self, area: Area, depth: Fx, through: bool) -> (Fx, Support) {
        let mut free = depth;
        let mut support = Support::Air;
        let mut meet = |surface: Fx, kind: Support| {
            let gap = surface - area.bottom;
            // Of two floors at one height, the firmer counts.
            let firmer = matches!(support, Support::Air | Support::Ledge)
                || matches!(kind, Support::Thing(_)) && support != Support::Ground;
            if gap >= Fx::ZERO && (gap < free || gap == free && firmer) {
                free = gap;
                support = kind;
            }
        };
        let columns = area.cells();
        for row in area.bottom.line()..=(area.bottom + depth).line() {
            for cell in (columns.left..columns.right).map(|column| Cell::new(column, row)) {
                match self.terrain(cell) {
                    Terrain::Solid | Terrain::Breakable => meet(Fx::TILE * row, Support::Ground),
                    Terrain::Ice => meet(Fx::TILE * row, Support::Ice),
                    slope @ (Terrain::SlopeRight | Terrain::SlopeLeft) => {
                        meet(Self::surface(slope, cell, area).unwrap_or_default(), Support::Slope)
                    }
                    Terrain::OneWay if !through => meet(Fx::TILE * row, Support::Ledge),
                    Terrain::Ladder if !through && self.terrain(cell.offset(0, -1)) != Terrain::Ladder => {
                        meet(Fx::TILE * row, Support::Ledge)
                    }
                    _ => {}
                }
            }
        }
        for solid in self.solids.iter().filter(|solid| solid.area.shares_columns(area) && !(through && solid.one_way)) {
            meet(solid.area.top, Support::Thing(solid.thing));
        }
        (free, support)
    }

    /// A sideways move that goes up slopes and over lips.
    pub fn stride(&self, area: Area, by: Fx) -> Vec2 {
        let level = self.slide(area, by);
        if level == by {
            return Vec2::across(level);
        }
        let stopped = area.moved(Vec2::across(level));
        let rest = by - level;
        let at_slope = stopped.grown(Fx::HAIR, Fx::HAIR).cells().iter().any(|cell| self.terrain(cell).is_slope());
        let lift = self.rise(stopped, if at_slope { rest.abs().max(Tuning::STEP) } else { Tuning::STEP });
        let lifted = stopped.moved(Vec2::down(-lift));
        let onward = self.slide(lifted, rest);
        match self.fall(lifted.moved(Vec2::across(onward)), lift, true) {
            (drop, support) if onward != Fx::ZERO && support != Support::Air => Vec2::new(level + onward, drop - lift),
            _ => Vec2::across(level),
        }
    }

    /// As much as is free of a move along both axes, without striding.
    pub fn shift(&self, area: Area, by: Vec2) -> Vec2 {
        let up = if by.y < Fx::ZERO { -self.rise(area, -by.y) } else { Fx::ZERO };
        let across = self.slide(area.moved(Vec2::down(up)), by.x);
        let down = if by.y > Fx::ZERO { self.fall(area.moved(Vec2::across(across)), by.y, false).0 } else { Fx::ZERO };
        Vec2::new(across, up + down)
    }
}
