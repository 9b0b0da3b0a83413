//! Marks on the chart what the terrain, the things and the foes allow.

use super::{Chart, Door, FUEL_PER_TILE, Flags};
use crate::sim::platformer::{Opening, Role, Stage, ThingId, Tuning};
use crate::sim::{Area, Fx};
use crate::solver::generous::foes;
use foothold_shared::{Cell, CellRect, TILE, Terrain};

impl Chart {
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

    /// `overhangs` also makes pads of the cells where he stands with only his side on it.
    fn floor(&mut self, area: Area, overhangs: bool) {
        let (top, jump) =
            (Area { top: area.top - Fx::HAIR, bottom: area.top, ..area }, self.tuning.jump.unwrap_or_default());
        self.pad(top.grown(if overhangs { self.tuning.body.x / 2 } else { Fx::ZERO }, Fx::ZERO), jump);
        self.lift_at(top, jump, false);
    }

    fn wall_to_jump_off(&mut self, area: Area) {
        if let Some(jump) = self.tuning.jump.filter(|_| self.tuning.can_wall_jump) {
            self.pad(self.feet_touching(area.grown(Tuning::WALL_REACH, Fx::ZERO)), jump);
            self.lift_at(area.grown(self.tuning.body.x / 2, Fx::ZERO), jump, true);
        }
    }

    pub(super) fn draw_terrain(&mut self, stage: &Stage) {
        let lasts = |cell| stage.terrain(cell).is_lasting();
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
                    // The envelope allows for how far a narrow hero hangs over an edge, which is less than a cell.
                    self.floor(area, self.tuning.body.x > Fx::TILE);
                }
                Terrain::Solid | Terrain::Ice | Terrain::Breakable | Terrain::OneWay => {}
                Terrain::SlopeLeft | Terrain::SlopeRight => {
                    self.pad(Area { top: area.top - Fx::HAIR, ..area.grown(self.tuning.body.x / 2, Fx::ZERO) }, jump);
                    self.lift_at(area, jump, true);
                }
                Terrain::Ladder => {
                    self.floor(area, true);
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

    pub(super) fn draw_things(&mut self, stage: &Stage, roles: Vec<(ThingId, Role)>) {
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
                    self.floor(area, true);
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
                        self.barrier(stage, thing, area, opening);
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

    fn barrier(&mut self, stage: &Stage, thing: ThingId, area: Area, opening: Opening) {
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
        // Where it shuts his feet out of a floor's cell, he may still stand on the edge of that floor.
        let sides = cells.iter().filter(|cell| cell.column == cells.left || cell.column == cells.right - 1);
        for floor in sides
            .map(|cell| cell.offset(0, 1))
            .filter(|floor| stage.terrain(*floor).is_wall() || stage.terrain(*floor) == Terrain::OneWay)
        {
            if !stage.terrain(floor.offset(0, -1)).is_lasting() {
                self.floor(floor.rect().into(), true);
            }
        }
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

    pub(super) fn draw_foes(&mut self) {
        let foes = std::mem::take(&mut self.foes);
        for (foe, area) in foes.iter().flat_map(|foe| foe.areas.iter().map(move |area| (foe, *area))) {
            let stomp = if foe.can_be_stomped { self.tuning.stomp_bounce } else { Fx::ZERO };
            self.pad(self.feet_touching(area), stomp.max(self.tuning.knock_up));
            self.raise(self.feet_touching(area.grown(foe.shot_range, foe.shot_range)).cells(), Flags::DANGER);
        }
        self.foes = foes;
    }
}
