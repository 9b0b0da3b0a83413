//! How balls roll, bounce and fall.

use super::{Ball, DROP, Stage, Turn};
use crate::sim::arena::EventKind;
use crate::sim::{Buttons, Fx, Vec2};

/// However it was struck, a ball is never faster than this.
const FASTEST: Fx = Fx::pixels(20);
const WINCE: u8 = 16;
/// A meeting slower than this is a nudge, and makes no sound.
const AUDIBLE: Fx = Fx(300);

fn dot(a: Vec2, b: Vec2) -> i64 {
    i64::from(a.x.0) * i64::from(b.x.0) + i64::from(a.y.0) * i64::from(b.y.0)
}

/// `vector` times `numerator` over `denominator`, to the nearest.
fn share(vector: Vec2, numerator: i128, denominator: i128) -> Vec2 {
    let part = |length: Fx| Fx((2 * i128::from(length.0) * numerator + denominator).div_euclid(2 * denominator) as i32);
    Vec2::new(part(vector.x), part(vector.y))
}

fn at_most(velocity: Vec2, speed: Fx) -> Vec2 {
    if velocity.is_within(speed) { velocity } else { velocity.with_length(speed) }
}

/// From one centre to the other; if they are the same, any way will do.
fn between(from: Vec2, to: Vec2) -> Vec2 {
    if from == to { Vec2::across(Fx::PIXEL) } else { to - from }
}

/// One tick of a ball that has the floor to itself. Returns the number of a bumper that it hit hard.
pub(super) fn advance(stage: &Stage, ball: &mut Ball, buttons: Buttons) -> Option<u16> {
    let heading = Vec2::new(Fx::PIXEL * buttons.across(), Fx::PIXEL * buttons.downwards());
    let speed = ball.velocity.length();
    let top_speed = stage.top_speed_of(ball);
    let slowed = (speed - stage.friction_of(ball)).max(Fx::ZERO);
    ball.velocity = match heading {
        Vec2::ZERO if slowed == speed => ball.velocity,
        Vec2::ZERO => at_most(ball.velocity, slowed),
        // Keys never take it past its top speed, but a blow can.
        _ => at_most(ball.velocity + heading.with_length(stage.push_of(ball)), top_speed.max(slowed)),
    };
    ball.centre += ball.velocity;
    let radius = stage.radius_of(ball);
    let mut hit = None;
    for (number, bumper) in (0..).zip(&stage.bumpers) {
        if bumper.disc.reaches(ball.centre, radius - Fx::HAIR) {
            let outwards = between(bumper.disc.centre, ball.centre);
            let closing = dot(ball.velocity, outwards).min(0);
            let before = ball.velocity;
            let rebound = share(
                outwards,
                i128::from(closing) * i128::from(100 + bumper.bounce),
                i128::from(outwards.length_squared()) * 100,
            );
            ball.velocity = at_most(ball.velocity - rebound, FASTEST);
            ball.centre = bumper.disc.centre + outwards.with_length(bumper.disc.radius + radius);
            hit = hit.or((!(ball.velocity - before).is_within(AUDIBLE * 2)).then_some(number));
        }
    }
    hit
}

pub(super) fn roll(turn: &mut Turn, seat: usize, buttons: Buttons) {
    let stage = turn.stage;
    let mut ball = turn.state.balls[seat];
    if ball.fallen > 0 {
        return come_to_rest(turn, seat);
    }
    ball.wince = ball.wince.saturating_sub(1);
    let was_at = ball.centre;
    if let Some(number) = advance(stage, &mut ball, buttons) {
        ball.bumped = Some((number, turn.state.tick));
        turn.report(EventKind::Bumped, ball.centre);
    }
    match stage.has_floor(ball.centre) {
        true => {}
        false if turn.state.invulnerable => {
            ball.centre = was_at;
            ball.velocity = -ball.velocity;
        }
        false => {
            ball.fallen = 1;
            turn.report(EventKind::Fell, ball.centre);
        }
    }
    turn.state.balls[seat] = ball;
}

/// A ball that is out of play: a fallen one drops, and one that has won stops short of the edge.
pub(super) fn come_to_rest(turn: &mut Turn, seat: usize) {
    let ball = &mut turn.state.balls[seat];
    ball.velocity = ball.velocity.scaled(if ball.fallen > 0 { 19 } else { 16 }, 20);
    ball.wince = 0;
    if ball.fallen > 0 || turn.stage.has_floor(ball.centre + ball.velocity) {
        ball.centre += ball.velocity;
    }
    ball.fallen = ball.fallen.saturating_add(u8::from(ball.fallen > 0));
    if let Ball { fallen: DROP, centre, .. } = *ball {
        turn.report(EventKind::Splash, centre);
    }
}

/// An elastic collision: momentum and energy are kept, to the rounding of one speed.
pub(super) fn collide(turn: &mut Turn) {
    let stage = turn.stage;
    let [red, blue] = &mut turn.state.balls;
    let line = between(red.centre, blue.centre);
    let reach = stage.radius_of(red) + stage.radius_of(blue);
    if red.fallen > 0 || blue.fallen > 0 || !line.is_within(reach - Fx::HAIR) {
        return;
    }
    let (red_mass, blue_mass) = (i128::from(stage.mass_of(red)), i128::from(stage.mass_of(blue)));
    let mass = red_mass + blue_mass;
    let overlap = line.with_length(reach - line.length());
    red.centre -= share(overlap, blue_mass, mass);
    blue.centre += share(overlap, red_mass, mass);

    let closing = dot(red.velocity - blue.velocity, line).max(0);
    let impulse = 2 * i128::from(closing);
    let whole = i128::from(line.length_squared()) * mass;
    red.velocity -= share(line, impulse * blue_mass, whole);
    blue.velocity += share(line, impulse * red_mass, whole);
    if closing > i64::from(AUDIBLE.0) * i64::from(line.length().0) {
        red.wince = WINCE;
        blue.wince = WINCE;
        let touch = red.centre + line.with_length(stage.radius_of(red));
        turn.report(EventKind::Clash, touch);
    }
}
