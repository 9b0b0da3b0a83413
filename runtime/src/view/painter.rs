//! Collects quads for one view.

use super::{Animation, Assets, PointF, Quad, RectF, Rgba, SheetId};
use foothold_shared::EntityId;
use foothold_shared::layer::Flip;

#[derive(Debug)]
pub struct Painter<'a> {
    pub assets: &'a Assets,
    /// The part of the level that shows. What lies outside it is left out.
    pub view: RectF,
    /// Drives animations that have no beginning.
    pub seconds: f32,
    /// Leaves out blinking and flashes.
    pub calm: bool,
    /// Shades terrain that players do not see, and shows markers, as the editor does.
    pub reveals: bool,
    /// The doors that switches in other rooms work.
    pub worked_from_afar: Vec<EntityId>,
    /// How far the view is from the level's bottom left, for parallax.
    pub scrolled: PointF,
    pub hides_players: bool,
    /// How many of the quads are the background.
    pub backdrop_ends: usize,
    /// Farthest first.
    pub quads: Vec<Quad>,
}

impl<'a> Painter<'a> {
    pub fn new(assets: &'a Assets, view: RectF, seconds: f32) -> Self {
        Self {
            assets,
            view,
            seconds,
            calm: false,
            reveals: false,
            worked_from_afar: Vec::new(),
            scrolled: PointF::default(),
            hides_players: false,
            backdrop_ends: 0,
            quads: Vec::new(),
        }
    }

    pub fn put(&mut self, sheet: SheetId, source: RectF, target: RectF, flip: Flip, tint: Rgba) {
        if target.overlaps(self.view) {
            let source = if sheet == SheetId::PLACEHOLDER { RectF::new(0.0, 0.0, 16.0, 16.0) } else { source };
            self.quads.push(Quad { sheet, source, target, flip, tint, turn: 0.0 });
        }
    }

    pub fn fill(&mut self, target: RectF, colour: Rgba) {
        self.put(SheetId::WHITE, RectF::new(0.0, 0.0, 1.0, 1.0), target, Flip::default(), colour);
    }

    pub fn outline(&mut self, around: RectF, colour: Rgba) {
        let RectF { corner, size } = around;
        let end = around.end();
        self.fill(RectF::new(corner.x, corner.y, size.x, 1.0), colour);
        self.fill(RectF::new(corner.x, end.y - 1.0, size.x, 1.0), colour);
        self.fill(RectF::new(corner.x, corner.y, 1.0, size.y), colour);
        self.fill(RectF::new(end.x - 1.0, corner.y, 1.0, size.y), colour);
    }

    /// One frame over `target`, moved by the sprite's own offset.
    pub fn frame(&mut self, animation: &Animation, seconds: f32, target: RectF, faces_left: bool, tint: Rgba) {
        let offset = PointF::new(if faces_left { -animation.offset.x } else { animation.offset.x }, animation.offset.y);
        let flip = Flip { horizontal: faces_left != animation.mirrored, ..Flip::default() };
        self.put(animation.sheet, animation.frame(seconds), target.moved(offset), flip, tint);
    }

    /// A sprite at its own size round `centre`.
    pub fn centred(&mut self, name: &str, seconds: f32, centre: PointF, tint: Rgba) {
        let animation = self.assets.sprite(name);
        self.frame(animation, seconds, RectF::centred(centre, animation.size), false, tint);
    }

    /// Fades what has been painted since there were `count` quads.
    pub fn fade_since(&mut self, count: usize, opacity: f32) {
        for quad in self.quads.iter_mut().skip(count) {
            quad.tint = quad.tint.faded(opacity);
        }
    }
}
