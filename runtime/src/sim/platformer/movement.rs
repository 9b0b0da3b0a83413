//! How the hero moves: one routine, in the order in which it happens.

use super::world::World;
use super::{Hero, Space, Stance, Support, Tuning, footing, hazards, riding};
use crate::sim::{Area, Buttons, Event, Fx, Happening, Vec2};
use foothold_shared::{CellRect, Terrain};

const ICE_SLOWNESS: i32 = 8;
const DASH_REST: u8 = 24;
const WALL_JUMP_STUN: u8 = 9;
const DROP_TICKS: u8 = 6;

pub fn move_hero(world: &mut World, buttons: Buttons) {
    let (stage, mut hero) = (world.stage, world.state.hero);
    let tuning = &stage.tuning;
    let slack = Fx::pixels(40)
        + tuning.top_speed() * 2
        + tuning.fall.max(tuning.stomp_bounce).max(tuning.double_jump.unwrap_or_default());
    let near = Area::standing(hero.feet, tuning.body).grown(slack, slack + hero.velocity.y.abs());
    let mut space = Space::around(stage, world.state, near);
    let crushed = !riding::ride(&mut hero, tuning, &mut space);
    let was_grounded = hero.is_grounded();

    let pressed = buttons & !hero.held;
    hero.held = buttons;
    let mut turn = Turn {
        hero: &mut hero,
        tuning,
        space: &space,
        events: world.events,
        buttons,
        pressed,
        bumped: CellRect::default(),
    };
    turn.count_down();
    turn.take_stance();
    turn.dash();
    turn.duck_off_ladder();
    if turn.hero.stance == Stance::Climbing {
        turn.climb();
    } else if turn.hero.dash == 0 {
        turn.run();
        turn.fall();
    }
    turn.jump();
    turn.travel();
    turn.settle(was_grounded);

    let bumped = turn.bumped;
    drop(space);
    let fallen = hero.feet.y - hero.peak;
    hero.peak =
        if hero.is_grounded() || hero.stance == Stance::Climbing { hero.feet.y } else { hero.peak.min(hero.feet.y) };
    world.state.hero = hero;
    bumped.iter().for_each(|cell| world.smash(cell));
    if crushed {
        hazards::kill(world);
    } else if let Support::Thing(id) = hero.support {
        stage.thing(id).element.stood_on(stage.thing(id), world, (!was_grounded).then_some(fallen));
    }
}

struct Turn<'a> {
    hero: &'a mut Hero,
    tuning: &'a Tuning,
    space: &'a Space<'a>,
    events: &'a mut Vec<Event>,
    buttons: Buttons,
    pressed: Buttons,
    /// The cells that his head struck.
    bumped: CellRect,
}

impl Turn<'_> {
    fn area(&self) -> Area {
        self.hero.area(self.tuning)
    }

    fn report(&mut self, what: Happening) {
        self.events.push(Event { what, at: self.hero.feet });
    }

    fn is_ladder(&self, above_feet: Fx) -> bool {
        self.space.terrain((self.hero.feet - Vec2::down(above_feet)).cell()) == Terrain::Ladder
    }

    fn is_at_ladder(&self) -> bool {
        self.is_ladder(Fx::HAIR) || self.is_ladder(self.tuning.body.y / 2)
    }

    fn count_down(&mut self) {
        let hero = &mut *self.hero;
        for timer in [&mut hero.stun, &mut hero.grace, &mut hero.buffer, &mut hero.dash_rest, &mut hero.dropping] {
            *timer = timer.saturating_sub(1);
        }
        hero.safety = hero.safety.saturating_sub(1);
        hero.jumping = hero.jumping.map(|ticks| ticks.saturating_sub(1));
        if self.pressed.contains(Buttons::JUMP) || self.pressed.contains(Buttons::UP) && !self.is_at_ladder() {
            self.hero.buffer = self.tuning.jump_buffer + 1;
        }
    }

    fn take_stance(&mut self) {
        let (downwards, hero) = (self.buttons.downwards(), *self.hero);
        if downwards == 0 && hero.stance == Stance::Upright {
            return;
        }
        let can_stand = hero.stance != Stance::Crouched || footing::can_stand(&hero, self.tuning, self.space);
        let wants_ladder = match downwards {
            -1 => self.is_at_ladder() && hero.velocity.y >= -self.tuning.climb,
            1 if hero.is_grounded() => hero.support == Support::Ledge && self.is_ladder(Fx::ZERO),
            1 => self.is_at_ladder() && hero.dropping == 0,
            _ => false,
        };
        self.hero.stance =
            if hero.stance == Stance::Climbing || wants_ladder && can_stand && hero.stun == 0 && hero.dash == 0 {
                Stance::Climbing
            } else if !can_stand || downwards == 1 && self.tuning.can_crouch {
                Stance::Crouched
            } else {
                Stance::Upright
            };
    }

    fn dash(&mut self) {
        let hero = &mut *self.hero;
        if hero.dash > 0 {
            hero.dash -= 1;
            hero.velocity.x = if hero.dash == 0 { self.tuning.walk * hero.velocity.x.sign() } else { hero.velocity.x };
        } else if let Some(ticks) = self.tuning.dash
            && self.pressed.contains(Buttons::DASH)
            && (hero.has_dash && hero.dash_rest == 0 && hero.stance != Stance::Climbing)
        {
            hero.faces_left = if self.buttons.across() == 0 { hero.faces_left } else { self.buttons.across() < 0 };
            hero.velocity = Vec2::across(Tuning::DASH_SPEED * hero.facing());
            (hero.dash, hero.dash_rest, hero.has_dash, hero.jumping, hero.drift) =
                (ticks, ticks + DASH_REST, false, None, Fx::ZERO);
            self.report(Happening::Dash);
        }
    }

    /// He cannot crouch on a ladder, so pressing against a low gap beside one takes him into it.
    fn duck_off_ladder(&mut self) {
        let side = Fx::PIXEL * self.buttons.across();
        if self.hero.stance != Stance::Climbing
            || !self.tuning.can_crouch
            || self.space.slide(self.area(), side) == side
        {
            return;
        }
        let crouched = Area::standing(self.hero.feet, self.tuning.crouched);
        let down = Fx::TILE * (self.hero.feet.standing_cell().row + 1) - self.hero.feet.y;
        let shifts = [self.space.fall(crouched, down, true).0, -self.space.rise(crouched, Fx::TILE - down)];
        if let Some(shift) =
            shifts.into_iter().find(|shift| self.space.slide(crouched.moved(Vec2::down(*shift)), side) == side)
        {
            (self.hero.feet, self.hero.velocity, self.hero.stance) =
                (self.hero.feet + Vec2::new(side, shift), Vec2::ZERO, Stance::Crouched);
        }
    }

    fn climb(&mut self) {
        let (speed, across) = (self.tuning.climb, self.buttons.across());
        let middle = Fx::TILE * self.hero.feet.x.line() + Fx::TILE / 2;
        // Drifting to the ladder's middle lets him through a hole one tile wide.
        let centring = (middle - self.hero.feet.x).clamp(-speed, speed) * self.buttons.downwards().abs();
        self.hero.velocity =
            Vec2::new(if across == 0 { centring } else { speed * across * 2 / 3 }, speed * self.buttons.downwards());
        (self.hero.drift, self.hero.jumping, self.hero.wall) = (Fx::ZERO, None, 0);
    }

    fn run(&mut self) {
        let (hero, tuning, across) = (&mut *self.hero, self.tuning, self.buttons.across());
        let sprint = tuning.sprint.filter(|_| {
            self.buttons.contains(Buttons::SPRINT) && across != 0 && !hero.winded && hero.stance == Stance::Upright
        });
        hero.stamina = (hero.stamina + if sprint.is_some() { -tuning.stamina_drain } else { tuning.stamina_refill })
            .clamp(0, Tuning::FULL_STAMINA);
        hero.winded = hero.stamina == 0 || hero.winded && hero.stamina < Tuning::FULL_STAMINA / 4;
        if hero.stun > 0 {
            return;
        }
        let top = if hero.stance == Stance::Crouched && hero.is_grounded() {
            tuning.crawl
        } else {
            sprint.unwrap_or(tuning.walk)
        };
        let ticks = tuning.speed_up * if hero.support == Support::Ice { ICE_SLOWNESS } else { 1 };
        let grip = top.max(tuning.walk).max(hero.velocity.x.abs()) / ticks + Fx::HAIR;
        hero.velocity.x = hero.velocity.x.towards(top * across, grip);
        hero.faces_left = if across == 0 { hero.faces_left } else { across < 0 };
    }

    fn fall(&mut self) {
        let held = self.buttons.intersects(Buttons::JUMP | Buttons::UP);
        let cut = self.hero.jumping == Some(0) && !held;
        self.hero.velocity.y = self.tuning.fall_after(self.hero.velocity.y, held, cut);
        let across = self.buttons.across();
        let slides = self.hero.velocity.y > Fx::ZERO && !self.hero.is_grounded() && self.has_wall(across);
        self.hero.wall = if slides { across as i8 } else { 0 };
        if slides {
            self.hero.velocity.y = self.hero.velocity.y.min(Tuning::WALL_SLIDE);
        }
    }

    /// Whether there is a wall on that side to jump off. The level's own sides are too smooth.
    fn has_wall(&self, side: i32) -> bool {
        let reach = Tuning::WALL_REACH * side;
        self.tuning.can_wall_jump
            && self.space.slide(self.area(), reach) != reach
            && self.space.is_inside_sides(self.area().moved(Vec2::across(reach)))
    }

    fn jump(&mut self) {
        let hero = *self.hero;
        if hero.buffer == 0 || hero.dash > 0 {
            return;
        }
        let can_drop = hero.is_grounded()
            && self.buttons.contains(Buttons::DOWN)
            && self.space.fall(self.area(), Fx::PIXEL, true).1 == Support::Air;
        let wall = [-1, 1].into_iter().find(|side| !hero.is_grounded() && self.has_wall(*side));
        if can_drop && !matches!(hero.support, Support::Slope) {
            (self.hero.dropping, self.hero.support, self.hero.grace, self.hero.buffer) =
                (DROP_TICKS, Support::Air, 0, 0);
            self.hero.velocity.y = self.tuning.fall.min(Fx::PIXEL) + hero.carried.y.max(Fx::ZERO);
        } else if let Some(speed) =
            self.tuning.jump.filter(|_| hero.is_grounded() || hero.grace > 0 || hero.stance == Stance::Climbing)
        {
            self.hero.drift = hero.carried.x;
            self.take_off(speed - hero.carried.y.min(Fx::ZERO), Happening::Jump);
        } else if let (Some(speed), Some(side)) = (self.tuning.jump, wall) {
            (self.hero.velocity.x, self.hero.drift) = (self.tuning.walk * -side, Fx::ZERO);
            (self.hero.faces_left, self.hero.stun) = (side > 0, WALL_JUMP_STUN);
            self.take_off(speed, Happening::Jump);
        } else if let Some(speed) =
            self.tuning.double_jump.filter(|speed| hero.has_air_jump && hero.velocity.y > -*speed)
        {
            self.hero.has_air_jump = false;
            self.take_off(speed, Happening::DoubleJump);
        }
    }

    fn take_off(&mut self, speed: Fx, what: Happening) {
        self.hero.launch(speed);
        (self.hero.buffer, self.hero.jumping, self.hero.wall) = (0, Some(Tuning::TAP_TICKS), 0);
        self.report(what);
    }

    fn travel(&mut self) {
        let wanted = self.hero.velocity.x + self.hero.drift;
        let moved = self.space.stride(self.area(), wanted);
        self.hero.feet += moved;
        if moved.x != wanted {
            (self.hero.velocity.x, self.hero.drift, self.hero.dash) = (Fx::ZERO, Fx::ZERO, 0);
        }
        let speed = self.hero.velocity.y;
        if speed < Fx::ZERO {
            self.hero.support = Support::Air;
            return self.rise(-speed);
        }
        let climbing = self.hero.stance == Stance::Climbing;
        let through = self.hero.dropping > 0 || climbing && speed > Fx::ZERO;
        // Feet that were on the ground follow it down a slope.
        let cling = if self.hero.is_grounded() && !climbing { moved.x.abs() + Fx::HAIR } else { Fx::ZERO };
        let (drop, support) = self.space.fall(self.area(), speed.max(cling), through);
        self.hero.feet.y += if support == Support::Air { speed } else { drop };
        self.hero.support = support;
    }

    fn rise(&mut self, height: Fx) {
        let mut free = self.space.rise(self.area(), height);
        if free < height && self.hero.has_nudge {
            let sides = [self.hero.facing(), -self.hero.facing()];
            let nudges =
                (1..=Tuning::NUDGE.whole_pixels()).flat_map(|pixels| sides.map(|side| Fx::pixels(pixels * side)));
            let clears = |by: &Fx| {
                self.space.slide(self.area(), *by) == *by
                    && self.space.rise(self.area().moved(Vec2::across(*by)), height) == height
            };
            if let Some(by) = nudges.into_iter().find(clears) {
                (self.hero.feet.x, self.hero.has_nudge, free) = (self.hero.feet.x + by, false, height);
            }
        }
        self.hero.feet.y -= free;
        if free < height {
            let area = self.area();
            self.bumped = Area { top: area.top - Fx::HAIR, bottom: area.top, ..area }.cells();
            (self.hero.velocity.y, self.hero.jumping) = (Fx::ZERO, None);
        }
    }

    fn settle(&mut self, was_grounded: bool) {
        if self.hero.stance == Stance::Climbing && (self.hero.is_grounded() || !self.is_at_ladder()) {
            // Climbing off the top overshoots it; he steps back down onto it.
            let (drop, support) = self.space.fall(
                self.area(),
                self.hero.velocity.y.abs() + Tuning::STEP,
                self.hero.velocity.y > Fx::ZERO,
            );
            if support != Support::Air {
                (self.hero.feet.y, self.hero.support) = (self.hero.feet.y + drop, support);
            }
            (self.hero.stance, self.hero.velocity.y) = (Stance::Upright, Fx::ZERO);
        }
        if self.hero.is_grounded() && !was_grounded && self.hero.feet.y - self.hero.peak > Fx::TILE / 2 {
            self.report(Happening::Land);
        }
        let hero = &mut *self.hero;
        // Grace is counted down before it is used, and the tick in which he leaves the ledge is not part of it.
        if hero.is_grounded() || hero.stance == Stance::Climbing {
            (hero.grace, hero.has_air_jump, hero.has_dash) =
                (self.tuning.ledge_grace + 2, true, hero.has_dash || hero.dash == 0);
            hero.carried = self
                .space
                .solids
                .iter()
                .find(|solid| Support::Thing(solid.thing) == hero.support)
                .map_or(Vec2::ZERO, |solid| solid.step);
        }
        if hero.is_grounded() {
            (hero.velocity.y, hero.drift, hero.jumping, hero.wall) = (Fx::ZERO, Fx::ZERO, None, 0);
        }
    }
}
