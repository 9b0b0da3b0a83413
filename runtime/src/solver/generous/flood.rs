//! Spreads the hero's flights over the chart, keeping for each cell the most slack that he could have there.

use super::chart::{Chart, ShutDoors};
use super::envelope::{Envelope, LINES, Slack};
use crate::sim::{Fx, Vec2};
use crate::solver::Budget;
use crate::solver::budget::OutOfBudget;
use foothold_shared::atlas::Edge;
use foothold_shared::{Cell, TILE};
use std::collections::VecDeque;

/// Slack plus 1, so that 0 means unreached. One for having last crossed leftwards, and one for rightwards: only a
/// second crossing in the same direction is sure to have taken a whole cell's time.
pub type Best = [[u16; LINES]; 2];

pub const UNREACHED: Best = [[0; LINES]; 2];

#[derive(Debug)]
pub struct Flood {
    best: Vec<Best>,
    queued: Vec<bool>,
    queue: VecDeque<u32>,
    /// In the order in which they were first reached.
    reached: Vec<u32>,
    /// No flight has more slack than this. One that comes in from another room may raise it.
    most: Slack,
}

impl Flood {
    pub fn new(chart: &Chart) -> Self {
        let cells = chart.flags.len();
        Self {
            best: vec![UNREACHED; cells],
            queued: vec![false; cells],
            queue: VecDeque::new(),
            reached: Vec::new(),
            most: chart.envelope.most,
        }
    }

    /// Forgets everything, in time proportional to what was reached.
    pub fn clear(&mut self) {
        for number in self.reached.drain(..) {
            self.best[number as usize] = UNREACHED;
            self.queued[number as usize] = false;
        }
        self.queue.clear();
    }

    pub fn has(&self, number: usize) -> bool {
        self.best[number] != UNREACHED
    }

    /// Whether his feet may be at `feet`: in a cell that is reached, and no higher in it than its slack.
    pub fn allows(&self, chart: &Chart, feet: Vec2) -> bool {
        let cell = chart.nearest(feet.standing_cell());
        let height = (Fx::TILE * (cell.row + 1) - feet.y).whole_pixels().clamp(0, i32::from(u16::MAX) - 1);
        self.best[chart.number_of(cell)].iter().any(|way| way.iter().all(|slack| i32::from(*slack) > height))
    }

    /// In the order in which they were reached, without the first `skipped`.
    pub fn cells_from<'a>(&'a self, chart: &'a Chart, skipped: usize) -> impl ExactSizeIterator<Item = Cell> {
        self.reached[skipped..].iter().map(|number| chart.cell_of(*number as usize))
    }

    /// He is at `feet`, and may be `rising` this fast.
    pub fn start(&mut self, chart: &Chart, feet: Vec2, rising: Fx) {
        let cell = chart.nearest(feet.standing_cell());
        let above_bottom = (Fx::TILE * (cell.row + 1) - feet.y).whole_pixels().max(0) + 1;
        let slack = chart.envelope.launch(rising).map(|slack| slack + above_bottom + 1);
        self.offer(chart, cell, [slack; 2]);
    }

    /// He comes into `cell` from another room, with what [`Self::leaving`] gave there.
    pub fn come_in(&mut self, chart: &Chart, cell: Cell, slack: Best) {
        let slack = slack.map(|way| way.map(i32::from));
        self.most = std::array::from_fn(|line| self.most[line].max(slack[0][line]).max(slack[1][line]));
        self.offer(chart, cell, slack);
    }

    /// The most slack with which he goes on from `cell` across `edge`.
    pub fn leaving(&self, chart: &Chart, cell: Cell, edge: Edge) -> Best {
        let slack = moves(&chart.envelope, self.best[chart.number_of(cell)])[edge as usize];
        // A line that this room has dropped must not bound him in the next.
        let carried = |line: usize, slack: i32| match chart.envelope.climb[line] {
            0 if slack > 0 => u16::MAX,
            _ => slack.min(u16::MAX.into()) as u16,
        };
        slack.map(|way| std::array::from_fn(|line| carried(line, way[line])))
    }

    /// He passes through `cell` in any flight at all.
    pub fn pass_through(&mut self, chart: &Chart, cell: Cell) {
        self.offer(chart, cell, [if cell.row < 0 { [u16::MAX.into(); LINES] } else { chart.envelope.most }; 2]);
    }

    /// Goes on from `cell` again, as something beside it has opened.
    pub fn revisit(&mut self, chart: &Chart, cell: Cell) {
        let number = chart.number_of(cell);
        if self.has(number) && !std::mem::replace(&mut self.queued[number], true) {
            self.queue.push_back(number as u32);
        }
    }

    /// Spreads until nothing changes, or until it meets a cell that is `enough`, and then returns true.
    pub fn spread(
        &mut self,
        chart: &Chart,
        shut: &ShutDoors,
        budget: &mut Budget,
        enough: impl Fn(Cell) -> bool,
    ) -> Result<bool, OutOfBudget> {
        while let Some(number) = self.queue.pop_front() {
            self.queued[number as usize] = false;
            let cell = chart.cell_of(number as usize);
            if enough(cell) {
                return Ok(true);
            }
            budget.spend_cells(1)?;
            for (to, slack) in cell.sides().into_iter().zip(moves(&chart.envelope, self.best[number as usize])) {
                if (slack[0][0] > 0 || slack[1][0] > 0) && chart.is_open(to, shut) {
                    self.offer(chart, to, slack);
                }
            }
        }
        Ok(false)
    }

    fn offer(&mut self, chart: &Chart, cell: Cell, slack: [Slack; 2]) {
        let number = chart.number_of(cell);
        let old = self.best[number];
        let pad = chart.pads[number];
        let most = |line: usize| if cell.row < 0 { u16::MAX.into() } else { self.most[line] };
        let new: Best = std::array::from_fn(|way| {
            std::array::from_fn(|line| (slack[way][line].min(most(line)) as u16).max(old[way][line]).max(pad[line]))
        });
        if new == old {
            return;
        }
        self.best[number] = new;
        if old == UNREACHED {
            self.reached.push(number as u32);
        }
        // Running along the pads first means that the air above them is filled once, not once for each pad.
        if old == UNREACHED && pad[0] > 0 {
            self.queue.push_front(number as u32);
        } else if !self.queued[number] {
            self.queue.push_back(number as u32);
        }
        self.queued[number] = true;
    }
}

/// What is left of `best` after a move to the left, to the right, up and down.
#[inline]
fn moves(envelope: &Envelope, best: Best) -> [[Slack; 2]; 4] {
    let [leftwards, rightwards] = best.map(|best| best.map(i32::from));
    let changed = |slack: Slack, by: Slack, sign: i32| -> Slack {
        // Slack that has saturated its 16 bits is treated as unlimited.
        let after = std::array::from_fn(|line| {
            if slack[line] == i32::from(u16::MAX) { slack[line] } else { slack[line] + by[line] * sign }
        });
        if slack[0] > 0 && after.iter().all(|slack: &i32| *slack > 0) { after } else { [0; LINES] }
    };
    let better = |a: Slack, b: Slack| -> Slack { std::array::from_fn(|line| a[line].max(b[line])) };
    [
        [better(changed(leftwards, envelope.cross, -1), rightwards), [0; LINES]],
        [[0; LINES], better(changed(rightwards, envelope.cross, -1), leftwards)],
        [leftwards, rightwards].map(|slack| changed(slack, envelope.climb, -1)),
        [leftwards, rightwards].map(|slack| changed(slack, [TILE; LINES], 1)),
    ]
}
