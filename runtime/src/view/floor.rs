//! Floors seen from above: discs of any size, filled with repeating textures a row of pixels at a time.

use super::{Painter, PointF, RectF, Rgba};
use foothold_shared::layer::Flip;
use foothold_shared::{Placed, Rect};

/// Each layer's pose, how far it lies below the floor, and how far inside its edge.
const LAYERS: [(&str, f32, f32); 4] = [("side", 10.0, 0.0), ("side", 5.0, 0.0), ("rim", 0.0, 0.0), ("top", 0.0, 3.0)];
/// A view is crossed by at most this many rows of one layer.
const MOST_ROWS: f32 = 1_100.0;

impl Painter<'_> {
    /// Discs that overlap are drawn as one floor, with a rim only round the outside.
    pub(super) fn floor(&mut self, discs: &[Placed]) {
        let mut looks: Vec<_> = discs.iter().map(|disc| disc.sprite()).collect();
        looks.sort_unstable();
        looks.dedup();
        for ((pose, drop, inset), look) in
            LAYERS.into_iter().flat_map(|layer| looks.iter().map(move |look| (layer, look)))
        {
            let circles = discs.iter().filter(|disc| disc.sprite() == *look);
            let circles: Vec<_> =
                circles.map(|disc| RectF::from(disc.bounds()).grown(-inset).moved(PointF::new(0.0, drop))).collect();
            self.circles(&circles, look, pose);
        }
    }

    fn circles(&mut self, circles: &[RectF], name: &str, pose: &str) {
        let Some(all) = circles.iter().map(|circle| circle.rect()).reduce(Rect::union) else { return };
        let (top, bottom) = (all.top().max(self.view.rect().top()), all.bottom().min(self.view.rect().bottom()));
        let thickness = ((bottom - top) as f32 / MOST_ROWS).ceil().max(1.0);
        let mut chords = Vec::new();
        for y in (top..bottom).step_by(thickness as usize).map(|y| y as f32) {
            chords.clear();
            chords.extend(circles.iter().filter_map(|circle| {
                let half = ((circle.size.x / 2.0).powi(2) - (y + 0.5 - circle.centre().y).powi(2)).sqrt();
                (half > 0.0).then(|| ((circle.centre().x - half).round(), (circle.centre().x + half).round()))
            }));
            chords.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut painted = self.view.corner.x.floor();
            for (from, to) in
                chords.iter().map(|(from, to)| (*from, to.min(self.view.end().x.ceil()))).collect::<Vec<_>>()
            {
                self.strip(name, pose, RectF::new(from.max(painted), y, to - from.max(painted), thickness));
                painted = painted.max(to);
            }
        }
    }

    /// A row of a texture that repeats from the level's origin.
    fn strip(&mut self, name: &str, pose: &str, target: RectF) {
        let texture = self.assets.pose(name, pose);
        let frame = texture.frame(self.seconds);
        // A tiny texture is stretched, so that a row never needs hundreds of it.
        let period = frame.size.x.max(32.0);
        let mut x = target.corner.x;
        while x < target.end().x {
            let phase = x.rem_euclid(period);
            let grain = frame.size.x / period;
            let length = (period - phase).min(target.end().x - x);
            let source = RectF::new(
                frame.corner.x + phase * grain,
                frame.corner.y + target.corner.y.rem_euclid(frame.size.y),
                length * grain,
                1.0,
            );
            self.put(
                texture.sheet,
                source,
                RectF::new(x, target.corner.y, length, target.size.y),
                Flip::default(),
                Rgba::WHITE,
            );
            x += length;
        }
    }
}
