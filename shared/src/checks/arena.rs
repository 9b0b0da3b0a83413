//! What an arena needs: a floor, two starts that are as good as each other, and items that can be reached.

use super::{Obstacle, check_screen_edges, too_large_for_a_screen};
use crate::kinds::{Category, Spawn, spawner};
use crate::problem::Fix;
use crate::rules::arena::{BALL_SIZE, COINS_TO_WIN, POWER_UPS};
use crate::{Entity, Kind, Level, Pack, Point, Problem, Rect, limits};

/// Distances count as unequal when they differ by more than this many pixels, and by more than a quarter.
const SLACK: f64 = 8.0;

fn apart(a: Point, b: Point) -> f64 {
    (a - b).length()
}

fn radius(disc: Rect) -> f64 {
    f64::from(disc.size().width) / 2.0
}

struct Discs(Vec<Rect>);

impl Discs {
    fn has(&self, point: Point) -> bool {
        self.0.iter().any(|disc| apart(disc.centre(), point) <= radius(*disc))
    }

    /// How far a ball at `point` is from the nearest drop.
    fn room_at(&self, point: Point) -> f64 {
        let ring = |distance: f64| {
            (0..32).map(|step| (f64::from(step) * std::f64::consts::TAU / 32.0).sin_cos()).all(|(down, across)| {
                self.has(point + Point::new((across * distance).round() as i32, (down * distance).round() as i32))
            })
        };
        (1..1_024).map(|step| f64::from(step * 2)).find(|distance| !ring(*distance)).unwrap_or(2_048.0)
    }

    /// In percent.
    fn share_under(&self, area: Rect) -> usize {
        let along = |from: i32, length: i32, step: i32| from + length * (2 * step + 1) / 20;
        let samples = (0..100).map(|index| {
            Point::new(
                along(area.left(), area.size().width, index % 10),
                along(area.top(), area.size().height, index / 10),
            )
        });
        samples.filter(|point| self.has(*point)).count()
    }
}

/// Whether the middle of `ball` is on `disc`. Lengths are doubled, as a middle can lie half way between two pixels.
fn is_on(disc: Rect, ball: Rect) -> bool {
    let across = i64::from(disc.left() + disc.right() - ball.left() - ball.right());
    let down = i64::from(disc.top() + disc.bottom() - ball.top() - ball.bottom());
    across.pow(2) + down.pow(2) <= i64::from(disc.size().width).pow(2)
}

pub fn obstacles(pack: &Pack, level: &Level) -> Vec<Obstacle> {
    let mut obstacles = Vec::new();
    let starts: Vec<_> = level.entities.of_kind(Kind::BallStart).take(2).collect();
    if starts.len() < 2 {
        let opposite = starts.first().map(|start| Point::new(level.size().width - start.at.x, start.at.y));
        let start = Entity::new(Kind::BallStart, opposite.unwrap_or(level.bounds().centre() - Point::new(32, -12)));
        let problem = Problem::error("The arena needs two ball starts").fixed_by(Fix::Add(start));
        obstacles.push(Obstacle { reason: "it needs two ball starts", problem });
    }
    if level.entities.len() > limits::ARENA_ENTITIES {
        let problem = Problem::error("An arena holds at most 500 entities");
        obstacles.push(Obstacle { reason: "it has over 500 entities", problem });
    }
    obstacles.extend(too_large_for_a_screen(level));
    for start in starts {
        let ball = pack.place(start).bounds();
        if !level.entities.of_kind(Kind::FloorDisc).any(|disc| is_on(pack.place(disc).bounds(), ball)) {
            let problem = Problem::error("The start is off the floor").on(start);
            obstacles.push(Obstacle { reason: "a start is off the floor", problem });
        }
    }
    obstacles
}

pub fn check(pack: &Pack, level: &Level, problems: &mut Vec<Problem>) {
    check_screen_edges(pack, level, problems);
    // Too many entities is already reported as an obstacle, and the checks below take quadratic time.
    if level.entities.len() > limits::ARENA_ENTITIES {
        return;
    }
    let bounds = |entity: &Entity| pack.place(entity).bounds();
    let floor = Discs(level.entities.of_kind(Kind::FloorDisc).map(bounds).collect());
    if floor.0.is_empty() {
        let disc = Entity::new(Kind::FloorDisc, level.bounds().centre() + Point::new(0, 48));
        problems.push(Problem::error("The arena has no floor").fixed_by(Fix::Add(disc)));
    }
    let items = || level.entities.iter().filter(|entity| entity.kind.declaration().category == Category::Items);
    let rules = pack.rules_of(level);
    let bumpers = Discs(level.entities.of_kind(Kind::Bumper).map(bounds).collect());
    let can_drop = |spawn| spawn == Spawn::Coin || spawn == Spawn::PowerUp && rules.get(&POWER_UPS).iter().count() > 0;
    for item in items() {
        let name = item.kind.label().to_lowercase();
        let share = floor.share_under(bounds(item));
        if item.kind == Kind::Spawner && !pack.place(item).get(&spawner::ITEMS).iter().any(can_drop) {
            problems.push(Problem::warning("The spawner has no coin or power-up to drop").on(item));
        }
        if share == 0 {
            problems.push(Problem::error(format!("The {name} is off the floor")).on(item));
        } else if bumpers.share_under(bounds(item)) == 100 {
            problems.push(Problem::warning(format!("The {name} is under a bumper")).on(item));
        } else if share < 25 {
            problems.push(Problem::warning(format!("The {name} is mostly off the floor")).on(item));
        }
    }

    let starts: Vec<_> = level.entities.of_kind(Kind::BallStart).collect();
    let ball = f64::from(rules.get(&BALL_SIZE));
    for (index, start) in starts.iter().enumerate() {
        let centre = bounds(start).centre();
        if index > 1 {
            problems
                .push(Problem::error("The arena has more than two starts").on(start).fixed_by(Fix::Delete(start.id)));
        } else if bumpers.0.iter().any(|bumper| apart(bumper.centre(), centre) < radius(*bumper) + ball / 2.0) {
            problems.push(Problem::warning("The start overlaps a bumper").on(start));
        }
    }
    let [one, other] = starts[..] else { return };
    let centres = [one, other].map(|start| bounds(start).centre());
    if apart(centres[0], centres[1]) < ball {
        problems.push(Problem::warning("The two starts overlap").on(one));
    }
    // From each start, the mean distance to the `count` nearest of some items.
    let nearest = |count: i32, kinds: &[Kind]| {
        centres.map(|from| {
            let wanted = items().filter(|item| kinds.contains(&item.kind));
            let mut distances: Vec<_> = wanted.map(|item| apart(bounds(item).centre(), from)).collect();
            distances.sort_by(f64::total_cmp);
            distances.truncate(count.max(1) as usize);
            distances.iter().sum::<f64>() / distances.len().max(1) as f64
        })
    };
    let measures = [
        ("the edge", centres.map(|centre| floor.room_at(centre))),
        ("the coins", nearest(rules.get(&COINS_TO_WIN), &[Kind::Coin])),
        ("a power-up", nearest(1, &[Kind::PowerUp])),
        ("a spawner", nearest(1, &[Kind::Spawner])),
    ];
    for (what, [a, b]) in measures.into_iter().filter(|_| centres.iter().all(|centre| floor.has(*centre))) {
        if (a - b).abs() > SLACK.max(a.max(b) / 4.0) {
            let message =
                format!("An unfair start: it is {:.0} pixels from {what}, and the other {:.0}", a.min(b), a.max(b));
            problems.push(Problem::warning(message).on(if a < b { one } else { other }));
        }
    }
}
