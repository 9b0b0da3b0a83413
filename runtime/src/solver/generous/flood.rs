//! Spreads the hero's flights over the chart, keeping for each cell the most slack that he could have there.

use super::bound::Bound;
use super::chart::{Chart, ShutDoors};
use super::envelope::LINES;
use super::flights::Flights;
use crate::sim::{Fx, Vec2};
use crate::solver::Budget;
use crate::solver::budget::OutOfBudget;
use foothold_shared::atlas::Edge;
use foothold_shared::{Cell, TILE};
use std::collections::VecDeque;

#[derive(Debug)]
pub struct Flood {
    /// For each of the chart's cells, 1 more than its place in `reached`, or 0.
    places: Vec<u32>,
    /// In the order in which they were first reached.
    reached: Vec<Reached>,
    /// Places in `reached`.
    queue: VecDeque<u32>,
    /// No flight has more slack than this. One that comes in from another room may raise it.
    most: Bound,
    costs: Costs,
}

#[derive(Debug)]
struct Reached {
    flights: Flights,
    cell: Cell,
    is_queued: bool,
}

/// What a move to the next cell spends.
#[derive(Clone, Copy, Debug)]
struct Costs {
    cross: Bound,
    climb: Bound,
}

impl Costs {
    /// Admits into `next` those of `flights` that can go on across `edge`, with at most `most`. False if none was new.
    #[inline(always)]
    fn carry(self, flights: Flights, edge: Edge, most: Bound, next: &mut Flights) -> bool {
        let (onward, turning, next) = match edge {
            Edge::Top => return next.admit_all(flights, |bound| bound.less(self.climb).within(most)),
            Edge::Bottom => return next.admit_all(flights, |bound| bound.more(TILE as u16).within(most)),
            Edge::Left => (flights.leftwards, flights.rightwards, &mut next.leftwards),
            Edge::Right => (flights.rightwards, flights.leftwards, &mut next.rightwards),
        };
        let mut has_grown = false;
        for bound in turning.bounds() {
            has_grown |= next.admit(bound.within(most));
        }
        for bound in onward.bounds() {
            has_grown |= next.admit(bound.less(self.cross).within(most));
        }
        has_grown
    }
}

impl Flood {
    pub fn new(chart: &Chart) -> Self {
        let envelope = &chart.envelope;
        Self {
            places: vec![0; chart.flags.len()],
            reached: Vec::new(),
            queue: VecDeque::new(),
            most: Bound::of(envelope.most),
            costs: Costs { cross: Bound::of(envelope.cross), climb: Bound::of(envelope.climb) },
        }
    }

    /// Forgets everything, in time proportional to what was reached.
    pub fn clear(&mut self, chart: &Chart) {
        for reached in self.reached.drain(..) {
            self.places[chart.number_of(reached.cell)] = 0;
        }
        self.queue.clear();
    }

    pub fn has(&self, number: usize) -> bool {
        self.places[number] > 0
    }

    fn flights(&self, chart: &Chart, cell: Cell) -> Flights {
        let place = self.places[chart.number_of(cell)].checked_sub(1);
        place.map_or_else(Flights::default, |place| self.reached[place as usize].flights)
    }

    /// Whether his feet may be at `feet`: in a cell that is reached, and no higher in it than its slack.
    pub fn allows(&self, chart: &Chart, feet: Vec2) -> bool {
        let cell = chart.nearest(feet.standing_cell());
        let height = (Fx::TILE * (cell.row + 1) - feet.y).whole_pixels().max(0);
        self.flights(chart, cell).bounds().any(|bound| bound.covers(Bound::of([height + 1; LINES])))
    }

    /// In the order in which they were reached, without the first `skipped`.
    pub fn cells_from(&self, skipped: usize) -> impl ExactSizeIterator<Item = Cell> {
        self.reached[skipped..].iter().map(|reached| reached.cell)
    }

    /// He is at `feet`, and may be `rising` this fast.
    pub fn start(&mut self, chart: &Chart, feet: Vec2, rising: Fx) {
        let cell = chart.nearest(feet.standing_cell());
        let above_bottom = (Fx::TILE * (cell.row + 1) - feet.y).whole_pixels().max(0) + 1;
        let slack = chart.envelope.launch(rising).map(|slack| slack + above_bottom + 1);
        self.put(chart, cell, Flights::either_way(Bound::of(slack)));
    }

    /// He comes into `cell` from another room, with what [`Self::leaving`] gave there.
    pub fn come_in(&mut self, chart: &Chart, cell: Cell, flights: Flights) {
        self.most = flights.bounds().fold(self.most, Bound::widened);
        self.put(chart, cell, flights);
    }

    /// The flights that go on from `cell` across `edge`.
    pub fn leaving(&self, chart: &Chart, cell: Cell, edge: Edge) -> Flights {
        let mut across = Flights::default();
        self.costs.carry(self.flights(chart, cell), edge, self.most, &mut across);
        // A line that this room has dropped must not bound him in the next.
        let dropped = Bound::of(chart.envelope.climb.map(|cost| if cost == 0 { i32::MAX } else { 0 }));
        let mut leaving = Flights::default();
        leaving.admit_all(across, |bound| if bound == Bound::NONE { bound } else { bound.widened(dropped) });
        leaving
    }

    /// He passes through `cell` in any flight at all.
    pub fn pass_through(&mut self, chart: &Chart, cell: Cell) {
        let most = if cell.row < 0 { Bound::UNLIMITED } else { Bound::of(chart.envelope.most) };
        self.put(chart, cell, Flights::either_way(most));
    }

    /// Goes on from `cell` again, as something beside it has opened.
    pub fn revisit(&mut self, chart: &Chart, cell: Cell) {
        if let Some(place) = self.places[chart.number_of(cell)].checked_sub(1) {
            self.queue_up(place);
        }
    }

    fn queue_up(&mut self, place: u32) {
        if !std::mem::replace(&mut self.reached[place as usize].is_queued, true) {
            self.queue.push_back(place);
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
        while let Some(place) = self.queue.pop_front() {
            let reached = &mut self.reached[place as usize];
            reached.is_queued = false;
            let (cell, flights) = (reached.cell, reached.flights);
            if enough(cell) {
                return Ok(true);
            }
            budget.spend_cells(1)?;
            self.go_on(chart, shut, cell, flights, Edge::Left);
            self.go_on(chart, shut, cell, flights, Edge::Right);
            self.go_on(chart, shut, cell, flights, Edge::Top);
            self.go_on(chart, shut, cell, flights, Edge::Bottom);
        }
        Ok(false)
    }

    #[inline(always)]
    fn go_on(&mut self, chart: &Chart, shut: &ShutDoors, from: Cell, flights: Flights, edge: Edge) {
        let (to, costs) = (edge.beyond(from), self.costs);
        if chart.is_open(to, shut) {
            self.offer(chart, to, |known, most| costs.carry(flights, edge, most, known));
        }
    }

    fn put(&mut self, chart: &Chart, cell: Cell, flights: Flights) {
        self.offer(chart, cell, |known, most| known.admit_all(flights, |bound| bound.within(most)));
    }

    /// `admit` adds flights to those of `cell`, with at most the slack that it is given, and says whether any was new.
    #[inline(always)]
    fn offer(&mut self, chart: &Chart, cell: Cell, admit: impl Fn(&mut Flights, Bound) -> bool) {
        let number = chart.number_of(cell);
        let most = if cell.row < 0 { Bound::UNLIMITED } else { self.most };
        if let Some(place) = self.places[number].checked_sub(1) {
            if admit(&mut self.reached[place as usize].flights, most) {
                self.queue_up(place);
            }
            return;
        }
        let mut flights = Flights::default();
        if admit(&mut flights, most) {
            self.reach(chart, cell, flights);
        }
    }

    fn reach(&mut self, chart: &Chart, cell: Cell, mut flights: Flights) {
        let number = chart.number_of(cell);
        let pad = Bound::of(chart.pads[number].map(i32::from));
        flights.admit_all(Flights::either_way(pad), |bound| bound);
        let place = self.reached.len() as u32;
        self.reached.push(Reached { flights, cell, is_queued: true });
        self.places[number] = place + 1;
        // Running along the pads first means that the air above them is filled once, not once for each pad.
        if pad == Bound::NONE { self.queue.push_back(place) } else { self.queue.push_front(place) }
    }
}
