//! Spreads the hero's flights over the chart, keeping for each cell the most slack that he could have there.

use super::chart::{Chart, ShutDoors};
use super::envelope::{Envelope, LINES, Slack};
use super::flights::{Bound, Flights, Heading};
use crate::sim::{Fx, Vec2};
use crate::solver::Budget;
use crate::solver::budget::OutOfBudget;
use foothold_shared::atlas::Edge;
use foothold_shared::{Cell, TILE};
use std::collections::VecDeque;

/// Slack that has saturated its 16 bits is treated as unlimited.
const UNLIMITED: Bound = [u16::MAX; LINES];

#[derive(Debug)]
pub struct Flood {
    best: Vec<Flights>,
    queued: Vec<bool>,
    queue: VecDeque<u32>,
    /// In the order in which they were first reached.
    reached: Vec<u32>,
    /// No flight has more slack than this. One that comes in from another room may raise it.
    most: Bound,
}

impl Flood {
    pub fn new(chart: &Chart) -> Self {
        let cells = chart.flags.len();
        Self {
            best: vec![Flights::default(); cells],
            queued: vec![false; cells],
            queue: VecDeque::new(),
            reached: Vec::new(),
            most: bound_of(chart.envelope.most),
        }
    }

    /// Forgets everything, in time proportional to what was reached.
    pub fn clear(&mut self) {
        for number in self.reached.drain(..) {
            self.best[number as usize] = Flights::default();
            self.queued[number as usize] = false;
        }
        self.queue.clear();
    }

    pub fn has(&self, number: usize) -> bool {
        !self.best[number].is_empty()
    }

    /// Whether his feet may be at `feet`: in a cell that is reached, and no higher in it than its slack.
    pub fn allows(&self, chart: &Chart, feet: Vec2) -> bool {
        let cell = chart.nearest(feet.standing_cell());
        let height = (Fx::TILE * (cell.row + 1) - feet.y).whole_pixels().clamp(0, i32::from(u16::MAX) - 1);
        self.best[chart.number_of(cell)].bounds().any(|(_, bound)| bound.iter().all(|slack| i32::from(*slack) > height))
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
        self.offer(chart, cell, Flights::either_way(bound_of(slack)).bounds());
    }

    /// He comes into `cell` from another room, with what [`Self::leaving`] gave there.
    pub fn come_in(&mut self, chart: &Chart, cell: Cell, flights: Flights) {
        for (_, bound) in flights.bounds() {
            self.most = std::array::from_fn(|line| self.most[line].max(bound[line]));
        }
        self.offer(chart, cell, flights.bounds());
    }

    /// The flights that go on from `cell` across `edge`.
    pub fn leaving(&self, chart: &Chart, cell: Cell, edge: Edge) -> Flights {
        let mut leaving = Flights::default();
        for (heading, bound) in moved(&chart.envelope, self.best[chart.number_of(cell)], edge) {
            // A line that this room has dropped must not bound him in the next.
            let is_dropped = |line: usize| chart.envelope.climb[line] == 0;
            leaving.admit(heading, std::array::from_fn(|line| if is_dropped(line) { u16::MAX } else { bound[line] }));
        }
        leaving
    }

    /// He passes through `cell` in any flight at all.
    pub fn pass_through(&mut self, chart: &Chart, cell: Cell) {
        let most = if cell.row < 0 { UNLIMITED } else { bound_of(chart.envelope.most) };
        self.offer(chart, cell, Flights::either_way(most).bounds());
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
            let flights = self.best[number as usize];
            for (to, edge) in cell.sides().into_iter().zip([Edge::Left, Edge::Right, Edge::Top, Edge::Bottom]) {
                if chart.is_open(to, shut) {
                    self.offer(chart, to, moved(&chart.envelope, flights, edge));
                }
            }
        }
        Ok(false)
    }

    #[inline]
    fn offer(&mut self, chart: &Chart, cell: Cell, bounds: impl Iterator<Item = (Heading, Bound)>) {
        let number = chart.number_of(cell);
        let best = &mut self.best[number];
        let is_new = best.is_empty();
        let most = if cell.row < 0 { UNLIMITED } else { self.most };
        let mut has_grown = false;
        for (heading, bound) in bounds {
            has_grown |= best.admit(heading, std::array::from_fn(|line| bound[line].min(most[line])));
        }
        if !has_grown {
            return;
        }
        let pad = chart.pads[number];
        if is_new {
            for heading in Heading::BOTH {
                best.admit(heading, pad);
            }
            self.reached.push(number as u32);
        }
        // Running along the pads first means that the air above them is filled once, not once for each pad.
        if is_new && pad[0] > 0 {
            self.queue.push_front(number as u32);
        } else if !self.queued[number] {
            self.queue.push_back(number as u32);
        }
        self.queued[number] = true;
    }
}

pub fn bound_of(slack: Slack) -> Bound {
    slack.map(|slack| slack.clamp(0, u16::MAX.into()) as u16)
}

/// Those of `flights` that can go on to the next cell across `edge`, with what is left to them there.
#[inline]
fn moved(envelope: &Envelope, flights: Flights, edge: Edge) -> impl Iterator<Item = (Heading, Bound)> {
    flights.bounds().filter_map(move |(heading, bound)| {
        let (heading, cost) = match (edge, heading) {
            (Edge::Left, Heading::Left) | (Edge::Right, Heading::Right) => (heading, envelope.cross),
            (Edge::Left, Heading::Right) => (Heading::Left, [0; LINES]),
            (Edge::Right, Heading::Left) => (Heading::Right, [0; LINES]),
            (Edge::Top, _) => (heading, envelope.climb),
            (Edge::Bottom, _) => (heading, [-TILE; LINES]),
        };
        let after = |line: usize| i32::from(bound[line]) - if bound[line] == u16::MAX { 0 } else { cost[line] };
        let left = bound_of(std::array::from_fn(after));
        left.iter().all(|slack| *slack > 0).then_some((heading, left))
    })
}
