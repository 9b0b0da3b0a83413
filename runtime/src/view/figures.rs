//! Painting entities, by the look that their kind declares.

use super::{Animation, Painter, PointF, RectF, Rgba};
use crate::sim::TICKS_PER_SECOND;
use crate::sim::platformer::Pose;
use foothold_shared::kinds::{Look, formation, picture};
use foothold_shared::layer::Flip;
use foothold_shared::{Entity, Kind, Level, Pack, Placed};

/// Sprites may stand out of their box by this many pixels.
pub const OVERHANG: f32 = 96.0;

impl Painter<'_> {
    /// All of a level as designed, without its background.
    pub fn level(&mut self, pack: &Pack, level: &Level) {
        let view = self.view.grown(OVERHANG).rect();
        let reach = |placed: &Placed| {
            if placed.entity.kind == Kind::Picture { picture::reach(*placed) } else { placed.bounds() }
        };
        let mut visible: Vec<_> = level
            .entities
            .iter()
            .map(|entity| pack.place(entity))
            .filter(|placed| reach(placed).overlaps(view))
            .collect();
        let pictures: Vec<_> = visible.extract_if(.., |placed| Self::is_among_layers(*placed)).collect();
        self.layers(level, false, &pictures);
        visible.retain(|placed| self.reveals || placed.entity.kind != Kind::Marker);
        visible.sort_by_key(|placed| placed.entity.kind);
        let (behind, before) =
            visible.split_at(visible.partition_point(|placed| Self::is_behind_terrain(placed.entity.kind)));
        let has_doors = visible.iter().any(|placed| placed.entity.kind.declaration().look == Look::Upright);
        let switched: Vec<_> = if has_doors {
            level.entities.iter().flat_map(Entity::links).chain(self.worked_from_afar.iter().copied()).collect()
        } else {
            Vec::new()
        };
        let (floor, behind) = behind.split_at(behind.partition_point(|placed| placed.is_round()));
        self.floor(floor);
        for placed in behind {
            self.designed(*placed, false);
        }
        self.terrain(level, pack.rules_of(level), |_| false);
        for placed in before {
            self.designed(*placed, switched.contains(&placed.entity.id));
        }
        self.layers(level, true, &pictures);
    }

    pub(super) fn is_behind_terrain(kind: Kind) -> bool {
        matches!(kind.declaration().look, Look::Disc | Look::Stretched)
    }

    /// An entity as the editor shows it.
    pub fn designed(&mut self, placed: Placed, is_linked_to: bool) {
        let area = RectF::from(placed.bounds());
        let look = placed.entity.kind.declaration().look;
        if look == Look::Area {
            self.outline(area, Rgba::WHITE.faded(0.55));
            self.drawn_places(placed);
            if placed.entity.kind == Kind::Marker {
                return;
            }
            return self.centred(placed.sprite(), self.seconds, area.corner + PointF::new(10.0, 10.0), Rgba::WHITE);
        }
        let pose = if look == Look::Upright {
            Pose::of_door(placed.bounds().into(), is_linked_to)
        } else {
            Pose { name: placed.pose(), ..Pose::at(placed.bounds().into()) }
        };
        self.figure(placed, area, &pose);
    }

    /// One way in which a formation might draw its invaders, faintly.
    fn drawn_places(&mut self, placed: Placed) {
        if placed.entity.kind != Kind::Formation {
            return;
        }
        let places = formation::Places::of(placed);
        let sorts = placed.get(&formation::DRAWS).iter().collect::<Vec<_>>();
        let mut rng = fastrand::Rng::with_seed(placed.entity.id.0.into());
        for row in (0..places.rows).take(formation::MOST_INVADERS / places.per_row as usize) {
            for column in rng.choose_multiple(0..places.columns, places.per_row as usize) {
                let sort = rng.choice(&sorts).copied().unwrap_or_default();
                self.centred(sort.name(), self.seconds, places.centre(column, row).into(), Rgba::WHITE.faded(0.6));
            }
        }
    }

    /// An entity in a pose, with its box at `area`.
    pub fn figure(&mut self, placed: Placed, area: RectF, pose: &Pose) {
        let assets = self.assets;
        let name = placed.sprite();
        let animation = assets.pose(name, pose.name);
        // Offset each idle animation, so that things do not move in unison.
        let phase = if pose.since == 0 {
            (placed.entity.id.0 % 997) as f32 * 0.01
        } else {
            -(pose.since as f32) / TICKS_PER_SECOND as f32
        };
        let seconds = self.seconds + phase;
        let tint = if pose.flashes && !self.calm {
            Rgba::FLASH
        } else if pose.tinted {
            placed.tint().into()
        } else {
            Rgba::WHITE
        };
        let area = area.moved(PointF::new(0.0, if pose.floats { (seconds * 2.4).sin() * 2.5 } else { 0.0 }));
        if pose.floats {
            self.centred("fx/glow", 0.0, area.centre(), tint.faded(0.7 + (seconds * 3.1).sin() * 0.25));
        }
        let faces_left = pose.faces_left.unwrap_or_else(|| placed.is_mirrored());
        match placed.entity.kind.declaration().look {
            Look::Standing => {
                self.frame(animation, seconds, RectF::standing(area.feet(), animation.size), faces_left, tint)
            }
            Look::Centred => {
                self.frame(animation, seconds, RectF::centred(area.centre(), animation.size), faces_left, tint)
            }
            Look::Stretched => self.picture(placed),
            Look::Round => self.frame(animation, seconds, area, faces_left, tint),
            Look::Disc => self.floor(&[placed]),
            Look::Across => self.stretched(
                animation,
                seconds,
                RectF { size: PointF::new(area.size.x, animation.size.y), ..area },
                true,
                tint,
            ),
            Look::Upright => self.stretched(animation, seconds, area, false, tint),
            Look::Filled => self.block(area, tint),
            Look::Area => {}
        }
        if let Some(badge) = pose.badge.and_then(|badge| assets.find_pose(name, badge)) {
            self.frame(badge, seconds, RectF::centred(area.centre(), badge.size), false, Rgba::WHITE);
        }
        if let Some((left, all)) = pose.health {
            let bar = RectF::centred(
                PointF::new(area.centre().x, area.end().y - animation.size.y.max(area.size.y) - 3.0),
                PointF::new(16.0, 2.0),
            );
            self.fill(bar.grown(1.0), Rgba([27, 21, 40, 255]));
            self.fill(
                RectF { size: PointF::new((bar.size.x * left as f32 / all as f32).ceil(), bar.size.y), ..bar },
                Rgba([238, 90, 82, 255]),
            );
        }
    }

    fn block(&mut self, area: RectF, colour: Rgba) {
        self.fill(area, colour);
        if area.size.x.min(area.size.y) >= 6.0 {
            self.fill(RectF::new(area.corner.x, area.corner.y + 1.0, area.size.x, 1.0), colour.shaded(0.35));
            self.fill(RectF::new(area.corner.x, area.end().y - 3.0, area.size.x, 2.0), colour.shaded(-0.18));
            self.outline(area, colour.shaded(-0.55));
        }
    }

    /// A frame's first and last thirds at the ends of `target`, and its middle third repeated between them.
    fn stretched(&mut self, animation: &Animation, seconds: f32, target: RectF, across: bool, tint: Rgba) {
        let frame = animation.frame(seconds);
        let along = |size: PointF| if across { size.x } else { size.y };
        let part = |whole: RectF, from: f32, length: f32| match across {
            true => RectF::new(whole.corner.x + from, whole.corner.y, length, whole.size.y),
            false => RectF::new(whole.corner.x, whole.corner.y + from, whole.size.x, length),
        };
        let length = along(target.size);
        let third = (along(animation.size) / 3.0).max(2.0);
        let end = third.min(length / 2.0);
        let grain = along(frame.size) / 3.0 / third;
        let middles = (0..((length - end * 2.0) / third).ceil() as i32).map(|count| end + third * count as f32);
        let pieces = middles.map(|from| (third, from, third.min(length - end - from)));
        for (source, from, size) in pieces.chain([(0.0, 0.0, end), (third * 3.0 - end, length - end, end)]) {
            self.put(
                animation.sheet,
                part(frame, source * grain, size * grain),
                part(target, from, size).moved(animation.offset),
                Flip::default(),
                tint,
            );
        }
    }
}
