//! A level cell by cell, as the solver sees it: where feet can be, what can launch them, and what the things do.

use super::envelope::{Envelope, LINES, Slack};
use super::foes::{self, Foe};
use crate::sim::platformer::{Opening, Role, ThingId, Tuning};
use crate::sim::{Area, Fx, Stage, Vec2};
use foothold_shared::{Cell, CellRect, TILE, Terrain};
use rustc_hash::{FxHashMap, FxHashSet};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u8 {
        /// His feet can be here.
        const OPEN = 1;
        /// Nothing can be here, not even a shot.
        const OPAQUE = 1 << 1;
        /// A door can keep his feet, or a shot, out of here.
        const DOOR = 1 << 2;
        /// He might be hurt or killed here.
        const DANGER = 1 << 3;
        /// A foe here might be standing on a thing, or be carried by one.
        const DECK = 1 << 4;
        /// A mover or a moving hazard passes here, so it may pay to wait.
        const BUSY = 1 << 5;
        /// Only a mover gives him footing here.
        const FERRY = 1 << 6;
    }
}

/// The unit in which the search's guide counts the height that a jump has left.
pub const FUEL_PER_TILE: i32 = 6;

#[derive(Debug)]
pub struct Door {
    pub thing: ThingId,
    pub opening: Opening,
    /// The cells that it keeps his feet out of.
    pub cells: CellRect,
    /// The cells that it fills.
    filled: CellRect,
}

#[derive(Debug)]
pub struct Chart {
    /// The level, one row that stands for all the sky, and the rows that he falls through before he dies.
    pub bounds: CellRect,
    pub(super) flags: Vec<Flags>,
    /// Each cell's best launch, plus 1; 0 where there is none.
    pub(super) pads: Vec<[u16; LINES]>,
    /// The fuel of the launches that a player would count on.
    lifts: Vec<u8>,
    strongest_lift: u8,
    pub(super) envelope: Envelope,
    pub(super) tuning: Tuning,
    pub doors: Vec<Door>,
    pub foes: Vec<Foe>,
    pub movers: Vec<ThingId>,
    /// All the roles that are not already drawn into the cells.
    pub roles: Vec<(ThingId, Role)>,
    /// Whether anything moves him other than his own legs.
    pub(super) has_transport: bool,
    launches: FxHashMap<Fx, Slack>,
}

/// The cells that shut doors keep feet out of, and those that they fill.
#[derive(Clone, Debug, Default)]
pub struct ShutDoors {
    to_feet: FxHashSet<Cell>,
    pub(super) to_shots: FxHashSet<Cell>,
}

impl Chart {
    pub fn new(stage: &Stage) -> Self {
        let tuning = &stage.tuning;
        let roles: Vec<_> = stage
            .things()
            .iter()
            .flat_map(|thing| thing.roles(stage).into_iter().map(|role| (thing.id, role)))
            .collect();
        let (mut mover, mut spring) = (Vec2::ZERO, tuning.stomp_bounce.max(tuning.spike_bounce));
        for (_, role) in &roles {
            match *role {
                Role::Mover { speed, .. } => mover = Vec2::new(mover.x.max(speed.x), mover.y.max(speed.y)),
                Role::Spring { speed, .. } => spring = spring.max(speed),
                _ => {}
            }
        }
        let strongest =
            spring.max(tuning.jump.unwrap_or_default() + mover.y).max(tuning.double_jump.unwrap_or_default());
        let bounds =
            CellRect { top: -1, bottom: stage.level.cells().bottom + tuning.body.y.line() + 2, ..stage.level.cells() };
        let cells = bounds.area() as usize;
        let mut chart = Self {
            bounds,
            flags: vec![Flags::empty(); cells],
            pads: vec![[0; LINES]; cells],
            lifts: vec![0; cells],
            strongest_lift: 0,
            envelope: Envelope::new(tuning, mover.x, strongest),
            tuning: tuning.clone(),
            doors: Vec::new(),
            foes: Vec::new(),
            movers: Vec::new(),
            roles: Vec::new(),
            has_transport: roles
                .iter()
                .any(|(_, role)| matches!(role, Role::Mover { .. } | Role::Sends { at_once: true, .. })),
            launches: FxHashMap::default(),
        };
        chart.draw_terrain(stage);
        chart.draw_things(stage, roles);
        chart.foes = foes::survey(&chart, stage);
        chart.draw_foes();
        chart
    }

    pub fn number_of(&self, cell: Cell) -> usize {
        ((cell.row + 1) * self.bounds.right + cell.column) as usize
    }

    pub fn cell_of(&self, number: usize) -> Cell {
        Cell::new(number as i32 % self.bounds.right, number as i32 / self.bounds.right - 1)
    }

    /// The cell of the chart that stands for `cell`.
    pub fn nearest(&self, cell: Cell) -> Cell {
        Cell::new(cell.column.clamp(0, self.bounds.right - 1), cell.row.clamp(-1, self.bounds.bottom - 1))
    }

    /// The cells of the chart that stand for `cells`.
    pub fn clip(&self, cells: CellRect) -> CellRect {
        CellRect { bottom: cells.bottom.max(0), ..cells }.within(self.bounds)
    }

    pub fn flags(&self, cell: Cell) -> Flags {
        if self.bounds.contains(cell) { self.flags[self.number_of(cell)] } else { Flags::empty() }
    }

    pub fn is_open(&self, cell: Cell, shut: &ShutDoors) -> bool {
        let flags = self.flags(cell);
        flags.contains(Flags::OPEN) && !(flags.contains(Flags::DOOR) && shut.to_feet.contains(&cell))
    }

    pub fn shut(&self, is_shut: impl Fn(&Door) -> bool) -> ShutDoors {
        let cells = |pick: fn(&Door) -> CellRect| {
            self.doors.iter().filter(|door| is_shut(door)).flat_map(|door| pick(door).iter()).collect()
        };
        ShutDoors { to_feet: cells(|door| door.cells), to_shots: cells(|door| door.filled) }
    }

    /// The fuel that a launch from this cell gives. `daring` counts every launch that the generous model does.
    pub fn lift(&self, number: usize, daring: bool) -> u8 {
        if daring {
            (i32::from(self.pads[number][0]) * FUEL_PER_TILE / TILE).min(255) as u8
        } else {
            self.lifts[number]
        }
    }

    pub fn most_lift(&self, daring: bool) -> u8 {
        if daring { (self.envelope.most[0] * FUEL_PER_TILE / TILE).min(255) as u8 } else { self.strongest_lift }
    }

    /// Where his feet are when his box overlaps `area`.
    fn feet_touching(&self, area: Area) -> Area {
        Area { bottom: area.bottom + self.tuning.body.y, ..area.grown(self.tuning.body.x / 2, Fx::ZERO) }
    }

    /// The cells from which he could touch `area`. His body must not have to pass through a ceiling to do it.
    pub fn cells_touching(&self, area: Area) -> impl Iterator<Item = Cell> {
        let (cells, lowest) = (self.clip(self.feet_touching(area).cells()), area.cells().bottom - 1);
        let is_roofed = move |cell: Cell| {
            (lowest..=cell.row).any(|row| self.flags(Cell::new(cell.column, row)).contains(Flags::OPAQUE))
        };
        cells.iter().filter(move |cell| !is_roofed(*cell))
    }

    fn raise(&mut self, cells: CellRect, flags: Flags) {
        for cell in self.clip(cells).iter() {
            let number = self.number_of(cell);
            self.flags[number] |= flags;
        }
    }

    /// He may be launched at `speed` wherever his feet are in `feet`.
    fn pad(&mut self, feet: Area, speed: Fx) {
        let launch = *self.launches.entry(speed).or_insert_with(|| self.envelope.launch(&self.tuning, speed));
        for cell in self.clip(feet.cells()).iter() {
            let above_bottom = (Fx::TILE * (cell.row + 1) - feet.top).whole_pixels() + 1;
            let above_bottom = if cell.row < 0 { above_bottom } else { above_bottom.min(TILE) };
            let number = self.number_of(cell);
            for (best, slack) in self.pads[number].iter_mut().zip(launch) {
                *best = (*best).max((slack + above_bottom + 1).min(u16::MAX.into()) as u16);
            }
        }
    }

    /// Tells the guide of a launch at `speed`. He can at least rise out of a cell that `bears` him.
    fn lift_at(&mut self, feet: Area, speed: Fx, bears: bool) {
        let height = self.tuning.rise_at(speed) + self.tuning.rise_at(self.tuning.double_jump.unwrap_or_default());
        for cell in self.clip(feet.cells()).iter() {
            let height = height + if bears { Fx::ZERO } else { Fx::TILE * (cell.row + 1) - feet.bottom };
            let fuel = height
                .scaled(FUEL_PER_TILE.into(), Fx::TILE.0.into())
                .0
                .clamp(if bears { FUEL_PER_TILE } else { 1 }, 255);
            let number = self.number_of(cell);
            self.lifts[number] = self.lifts[number].max(fuel as u8);
            self.strongest_lift = self.strongest_lift.max(fuel as u8);
        }
    }

    fn floor(&mut self, area: Area) {
        let (top, jump) =
            (Area { top: area.top - Fx::HAIR, bottom: area.top, ..area }, self.tuning.jump.unwrap_or_default());
        self.pad(top.grown(self.tuning.body.x / 2, Fx::ZERO), jump);
        self.lift_at(top, jump, false);
    }

    fn wall_to_jump_off(&mut self, area: Area) {
        if let Some(jump) = self.tuning.jump.filter(|_| self.tuning.can_wall_jump) {
            self.pad(self.feet_touching(area.grown(Tuning::WALL_REACH, Fx::ZERO)), jump);
            self.lift_at(area.grown(self.tuning.body.x / 2, Fx::ZERO), jump, true);
        }
    }

    fn draw_terrain(&mut self, stage: &Stage) {
        let lasts = |cell| matches!(stage.terrain(cell), Terrain::Solid | Terrain::Ice);
        let (jump, rows) = (self.tuning.jump.unwrap_or_default(), stage.level.cells().bottom);
        let headroom = (self.tuning.crouched.y - Fx::HAIR).line();
        let mut last_wall = vec![i32::MIN / 2; self.bounds.right as usize];
        for (number, cell) in self.bounds.iter().enumerate() {
            let last_wall = &mut last_wall[cell.column as usize];
            // Below the level he is dead before he is clear of its last row.
            if lasts(Cell::new(cell.column, cell.row.min(rows - 1))) && cell.row <= rows {
                *last_wall = cell.row;
            }
            self.flags[number] |= if lasts(cell) { Flags::OPAQUE } else { Flags::empty() };
            self.flags[number] |= if cell.row - *last_wall > headroom { Flags::OPEN } else { Flags::empty() };
            self.flags[number] |= if cell.row >= rows { Flags::DANGER } else { Flags::empty() };
            let (terrain, area) = (stage.terrain(cell), Area::from(cell.rect()));
            match terrain {
                Terrain::Empty => continue,
                Terrain::Solid | Terrain::Ice | Terrain::Breakable | Terrain::OneWay if !lasts(cell.offset(0, -1)) => {
                    self.floor(area)
                }
                Terrain::Solid | Terrain::Ice | Terrain::Breakable | Terrain::OneWay => {}
                Terrain::SlopeLeft | Terrain::SlopeRight => {
                    self.pad(Area { top: area.top - Fx::HAIR, ..area.grown(self.tuning.body.x / 2, Fx::ZERO) }, jump);
                    self.lift_at(area, jump, true);
                }
                Terrain::Ladder => {
                    self.floor(area);
                    self.pad(
                        Area {
                            top: area.top - self.tuning.climb,
                            bottom: area.bottom + self.tuning.body.y / 2,
                            ..area
                        },
                        jump,
                    );
                    self.lift_at(area, jump, true);
                }
                Terrain::Spikes => {
                    self.pad(self.feet_touching(area), self.tuning.spike_bounce);
                    self.raise(self.feet_touching(area).cells(), Flags::DANGER);
                }
                Terrain::Tar => self.raise(self.feet_touching(area).cells(), Flags::DANGER),
            }
            if self.tuning.can_wall_jump
                && (terrain.is_wall() || terrain.is_slope())
                && !(lasts(cell.offset(-1, 0)) && lasts(cell.offset(1, 0)))
            {
                self.wall_to_jump_off(area);
            }
        }
    }

    fn draw_things(&mut self, stage: &Stage, roles: Vec<(ThingId, Role)>) {
        let sent_to =
            roles.iter().filter_map(|(_, role)| if let Role::Sends { to, .. } = role { Some(*to) } else { None });
        let mut arrivals: Vec<_> =
            sent_to.chain([stage.start().hero.feet]).map(|feet| Area::standing(feet, self.tuning.body)).collect();
        arrivals.sort_by_key(|arrival| arrival.left);
        let jump = self.tuning.jump.unwrap_or_default();
        let deck = |area: Area| Area { top: area.top - Fx::HAIR, ..area.grown(foes::WIDEST / 2, Fx::ZERO) }.cells();
        let mut ferries = Vec::new();
        for (thing, role) in roles {
            match role {
                Role::Floor(area) => {
                    self.floor(area);
                    self.wall_to_jump_off(area);
                    self.raise(deck(Area { bottom: area.top, ..area }), Flags::DECK);
                }
                Role::Mover { area, speed } => {
                    let touching = self.feet_touching(area.grown(Tuning::WALL_REACH, Fx::HAIR));
                    self.pad(touching, jump + speed.y);
                    ferries.push(Area {
                        top: area.top - Fx::HAIR,
                        bottom: area.bottom - stage.thing(thing).home.size().y,
                        ..area
                    });
                    self.movers.push(thing);
                    self.raise(deck(area), Flags::DECK);
                    self.raise(touching.cells(), Flags::DANGER);
                    self.raise(touching.cells().grown(5, 5), Flags::BUSY);
                }
                Role::Spring { area, speed, on_purpose } => {
                    self.pad(self.feet_touching(area), speed);
                    if on_purpose {
                        self.lift_at(area, speed, false);
                    }
                }
                Role::Danger(area) => {
                    self.raise(self.feet_touching(area).cells(), Flags::DANGER);
                    self.raise(area.cells().grown(3, 3), Flags::BUSY);
                }
                Role::Barrier { area, opening } => {
                    let nearby = &arrivals[arrivals.partition_point(|arrival| arrival.right <= area.left)..];
                    // He passes through a thing that he was put inside.
                    if !nearby
                        .iter()
                        .take_while(|arrival| arrival.left < area.right)
                        .any(|arrival| arrival.overlaps(area))
                    {
                        self.barrier(thing, area, opening);
                    }
                }
                other => self.roles.push((thing, other)),
            }
        }
        self.movers.dedup();
        for cell in ferries
            .iter()
            .flat_map(|deck| deck.cells().iter())
            .filter(|cell| self.bounds.contains(*cell))
            .collect::<Vec<_>>()
        {
            let number = self.number_of(cell);
            self.flags[number].set(Flags::FERRY, self.lifts[number] == 0);
        }
        ferries.into_iter().for_each(|deck| self.lift_at(deck, jump, true));
    }

    fn barrier(&mut self, thing: ThingId, area: Area, opening: Opening) {
        let within = |area: Area| {
            let first = |edge: Fx| (edge + Fx::TILE - Fx::HAIR).line();
            let cells = CellRect {
                left: first(area.left),
                top: first(area.top),
                right: area.right.line(),
                bottom: area.bottom.line(),
            };
            cells.within(CellRect { top: 0, ..self.bounds })
        };
        let kept_out = Area {
            bottom: area.bottom + self.tuning.crouched.y - Fx::HAIR,
            ..area.grown(self.tuning.body.x / 2 - Fx::HAIR, Fx::ZERO)
        };
        let (cells, filled) = (within(kept_out), within(area));
        if opening == Opening::Never {
            for cell in cells.iter() {
                let number = self.number_of(cell);
                self.flags[number].remove(Flags::OPEN);
                self.flags[number] |= if filled.contains(cell) { Flags::OPAQUE } else { Flags::empty() };
            }
        } else {
            self.raise(cells, Flags::DOOR);
            self.doors.push(Door { thing, opening, cells, filled });
        }
    }

    fn draw_foes(&mut self) {
        let bounce = if self.tuning.can_stomp {
            self.tuning.stomp_bounce.max(self.tuning.knock_up)
        } else {
            self.tuning.knock_up
        };
        let foes = std::mem::take(&mut self.foes);
        for (area, shot_range) in foes.iter().flat_map(|foe| foe.areas.iter().map(|area| (*area, foe.shot_range))) {
            self.pad(self.feet_touching(area), bounce);
            self.raise(self.feet_touching(area.grown(shot_range, shot_range)).cells(), Flags::DANGER);
        }
        self.foes = foes;
    }
}
