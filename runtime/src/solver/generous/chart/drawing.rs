//! Marks on the chart what the terrain, the things and the foes allow.

use super::brush::Brush;
use super::{Chart, Flags, barriers};
use crate::sim::platformer::{Harm, Stage};
use crate::sim::{Area, Fx, Vec2};
use crate::solver::Budget;
use crate::solver::budget::OutOfBudget;
use crate::solver::generous::abilities::{Abilities, TakeOffs};
use crate::solver::generous::envelope::Surroundings;
use crate::solver::generous::foes::{self, Foe, Ground};
use crate::solver::generous::inventory::{Layout, Mover, Spring};
use foothold_shared::atlas::Edge;
use foothold_shared::{Cell, Terrain};

pub fn surroundings(stage: &Stage, abilities: &Abilities, layout: &Layout) -> Surroundings {
    let Layout { floors, movers, springs, flying_foes, ground_foes, barriers: _, dangers: _ } = layout;
    let tuning = &stage.tuning;
    let terrains: Vec<_> = stage.terrains().collect();
    let carry =
        movers.iter().fold(Vec2::ZERO, |most, mover| Vec2::new(most.x.max(mover.speed.x), most.y.max(mover.speed.y)));
    let has_foes = !flying_foes.is_empty() || !ground_foes.is_empty();
    let bounce = (springs.iter().map(|spring| spring.speed))
        .chain(terrains.iter().filter_map(|terrain| Harm::of(*terrain, tuning)?.bounce))
        .chain(has_foes.then(|| Foe::launch(tuning, true)))
        .max();
    Surroundings {
        drift: carry.x,
        strongest: bounce.unwrap_or_default().max(abilities.take_offs.strongest() + carry.y),
        has_bounces: bounce.is_some(),
        has_slopes: terrains.iter().any(|terrain| terrain.is_slope()),
        has_movers: !movers.is_empty(),
        floors: floors.len(),
        has_borders: !stage.plan.borders.is_empty(),
    }
}

pub fn draw(chart: &mut Chart, stage: &Stage, layout: Layout, budget: &mut Budget) -> Result<(), OutOfBudget> {
    let Layout { floors, movers, barriers, springs, dangers, flying_foes, ground_foes } = layout;
    let brush = &mut Brush::new(chart);
    draw_terrain(brush, stage, budget)?;
    for area in &floors {
        brush.floor(*area, true);
        brush.walls(*area);
        brush.raise(deck(brush.chart, Area { bottom: area.top, ..*area }), Flags::DECK);
        brush.pay(budget)?;
    }
    for Spring { area, speed, on_purpose } in springs {
        brush.pad(brush.chart.feet_touching(area), speed);
        if on_purpose {
            brush.lift(area, speed, false);
        }
        brush.pay(budget)?;
    }
    for area in dangers {
        brush.raise(brush.chart.feet_touching(area), Flags::DANGER);
        brush.raise(area.grown(Fx::TILE * 3, Fx::TILE * 3), Flags::BUSY);
        brush.pay(budget)?;
    }
    barriers::draw(brush, stage, &barriers, budget)?;
    draw_movers(brush, stage, &movers, budget)?;
    // Where foes can go depends on all that has been drawn so far.
    brush.flush();

    let tops = floors.iter().chain(movers.iter().map(|mover| &mover.area)).map(|area| area.top);
    let ground = Ground::new(stage, tops.min());
    let mut foes = foes::flying(stage, &flying_foes);
    for (thing, gait) in ground_foes {
        let thing = stage.thing(thing);
        let (runs, looked_at) = ground.follow(brush.chart, thing, gait, brush.credit());
        brush.affords(looked_at);
        // A foe that costs too much to follow is assumed to be able to go anywhere.
        foes.push(ground.foe(brush.chart, thing, gait, &runs.unwrap_or(vec![brush.chart.bounds])));
        brush.pay(budget)?;
    }
    foes.sort_by_key(|foe| foe.thing);
    for (foe, area) in foes.iter().flat_map(|foe| foe.areas.iter().map(move |area| (foe, *area))) {
        brush.pad(brush.chart.feet_touching(area), Foe::launch(&stage.tuning, foe.can_be_stomped));
        brush.raise(brush.chart.feet_touching(area.grown(foe.shot_range, foe.shot_range)), Flags::DANGER);
        brush.pay(budget)?;
    }
    brush.flush();
    brush.chart.foes = foes;
    brush.pay(budget)
}

/// Where the feet of a foe of ordinary width are, when it stands on top of a thing anywhere in `area`.
fn deck(chart: &Chart, area: Area) -> Area {
    // A tall foe can stand below the chart with its head in the level, and the last row stands for all that is there.
    let top = area.top.min(Fx::TILE * chart.bounds.bottom);
    Area { top: top - Fx::HAIR, ..area.grown(foes::ORDINARY_WIDTH / 2, Fx::ZERO) }
}

fn draw_terrain(brush: &mut Brush, stage: &Stage, budget: &mut Budget) -> Result<(), OutOfBudget> {
    let bounds = brush.chart.bounds;
    let rows = stage.level.cells().bottom;
    let lasts = |cell| stage.terrain(cell).is_lasting();
    let headroom = (stage.tuning.crouched.y - Fx::HAIR).line();
    let extent = stage.extent();
    let wall_above = |column| (extent.top..bounds.top).rfind(|row| lasts(Cell::new(column, *row)));
    let mut last_walls: Vec<_> = (0..bounds.right).map(|column| wall_above(column).unwrap_or(i32::MIN / 2)).collect();
    // There he is in another room.
    let is_beyond = |cell: Cell| {
        !(0..rows).contains(&cell.row)
            && stage.plan.borders.beyond(if cell.row < 0 { Edge::Top } else { Edge::Bottom }, cell.column).is_some()
    };
    for row in bounds.top..bounds.bottom {
        for (cell, last_wall) in (0..).map(|column| Cell::new(column, row)).zip(&mut last_walls) {
            // He dies before he has fallen clear of the level's last row.
            if lasts(Cell::new(cell.column, row.min(rows - 1))) && row <= rows {
                *last_wall = row;
            }
            let terrain = stage.terrain(cell);
            let mut flags = Flags::empty();
            flags.set(Flags::OPAQUE, terrain.is_lasting() && (0..rows).contains(&row));
            flags.set(Flags::OPEN, row - *last_wall > headroom && !is_beyond(cell));
            flags.set(Flags::DANGER, row >= rows);
            let number = brush.chart.number_of(cell);
            brush.chart.flags[number] |= flags;
            if terrain != Terrain::Empty {
                draw_cell(brush, stage, cell, terrain);
            }
        }
        budget.spend_cells(bounds.right as u64)?;
        brush.pay(budget)?;
    }
    for row in extent.top..extent.bottom {
        let drawn = if (bounds.top..bounds.bottom).contains(&row) { 0..bounds.right } else { 0..0 };
        for cell in (extent.left..drawn.start).chain(drawn.end..extent.right).map(|column| Cell::new(column, row)) {
            if stage.terrain(cell) != Terrain::Empty {
                draw_cell(brush, stage, cell, stage.terrain(cell));
            }
        }
    }
    brush.pay(budget)
}

fn draw_cell(brush: &mut Brush, stage: &Stage, cell: Cell, terrain: Terrain) {
    let tuning = &stage.tuning;
    let area = Area::from(cell.rect());
    let TakeOffs { floor, ladder, ladder_overshoot, wall, wall_reach: _ } = brush.chart.abilities.take_offs;
    let lasts = |cell| stage.terrain(cell).is_lasting();
    match terrain {
        Terrain::Empty | Terrain::Spikes | Terrain::Tar => {}
        Terrain::Solid | Terrain::Ice | Terrain::Breakable | Terrain::OneWay => {
            if !lasts(cell.offset(0, -1)) {
                // The envelope allows for how far a narrow hero hangs over an edge, which is less than a cell, but it
                // starts him above the floor, and this chart has no such cell outside the room.
                let is_own = stage.level.cells().contains(cell.offset(0, -1)) || stage.plan.borders.is_empty();
                brush.floor(area, tuning.body.x > Fx::TILE || !is_own);
            }
        }
        Terrain::SlopeLeft | Terrain::SlopeRight => {
            brush.pad(Area { top: area.top - Fx::HAIR, ..area.grown(tuning.body.x / 2, Fx::ZERO) }, floor);
            brush.lift(area, floor, true);
        }
        Terrain::Ladder => {
            brush.floor(area, true);
            brush.pad_above(Area { bottom: area.bottom + tuning.body.y / 2, ..area }, ladder, ladder_overshoot);
            brush.lift(area, ladder, true);
        }
    }
    if let Some(Harm { bounce }) = Harm::of(terrain, tuning) {
        let feet = brush.chart.feet_touching(area);
        brush.raise(feet, Flags::DANGER);
        if let Some(speed) = bounce {
            brush.pad(feet, speed);
        }
    }
    let has_a_side = || !(lasts(cell.offset(-1, 0)) && lasts(cell.offset(1, 0)));
    if wall.is_some() && (terrain.is_wall() || terrain.is_slope()) && has_a_side() {
        brush.walls(area);
    }
}

fn draw_movers(brush: &mut Brush, stage: &Stage, movers: &[Mover], budget: &mut Budget) -> Result<(), OutOfBudget> {
    let take_offs = brush.chart.abilities.take_offs;
    let top_of = |mover: &Mover| {
        let height = stage.thing(mover.thing).home.size().y;
        Area { top: mover.area.top - Fx::HAIR, bottom: mover.area.bottom - height, ..mover.area }
    };
    for mover in movers {
        let touching = brush.chart.feet_touching(mover.area.grown(take_offs.wall_reach.max(Fx::HAIR), Fx::HAIR));
        brush.pad(touching, take_offs.strongest() + mover.speed.y);
        brush.raise(deck(brush.chart, mover.area), Flags::DECK);
        brush.raise(touching, Flags::DANGER);
        brush.raise(touching.grown(Fx::TILE * 5, Fx::TILE * 5), Flags::BUSY);
        brush.mover_footing(top_of(mover).cells());
        brush.chart.movers.push(mover.thing);
        brush.pay(budget)?;
    }
    brush.chart.movers.dedup();
    for mover in movers {
        brush.lift(top_of(mover), take_offs.floor, true);
        brush.pay(budget)?;
    }
    Ok(())
}
