//! Text and panels in a pack's own font and colours, on a grid of whole screen pixels.

use super::in_visual_order;
use crate::view::{Assets, Media};
use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align, Align2, Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Galley, Id, Painter, Pos2, Rect,
    Stroke, StrokeKind, vec2,
};
use foothold_shared::rules::presentation as shows;
use foothold_shared::{Colour, Settings};
use std::sync::Arc;

/// The built-in font is drawn for this many units to the line.
const LINE: f32 = 12.0;
/// A text is cut here, so that no pack can stall a frame with one.
const LONGEST_TEXT: usize = 4_000;

pub fn colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

#[derive(Clone, Debug)]
pub struct Lettering {
    pub(crate) family: FontFamily,
    /// Points to one pixel of the menus and HUD.
    pub unit: f32,
    pub ink: Color32,
    pub accent: Color32,
    pub panel: Color32,
}

impl Lettering {
    pub fn new(context: &Context, assets: &Assets, presentation: Settings, area: Rect) -> Self {
        let pixels = area.size() * context.pixels_per_point();
        let whole = (pixels.x / 400.0).min(pixels.y / 250.0).floor().max(if pixels.x >= 560.0 && pixels.y >= 380.0 {
            2.0
        } else {
            1.0
        });
        let font = assets
            .art
            .fonts
            .get(&*presentation.get(&shows::FONT))
            .and_then(|path| assets.media(Media::Font, path).ok());
        Self {
            family: font.and_then(|font| family_of(context, font)).unwrap_or(FontFamily::Proportional),
            unit: whole / context.pixels_per_point(),
            ink: colour(presentation.get(&shows::INK)),
            accent: colour(presentation.get(&shows::ACCENT)),
            panel: colour(presentation.get(&shows::PANEL)),
        }
    }

    /// Centred lines, `size` times the ordinary height, wrapped at `width` points.
    pub fn set(&self, painter: &Painter, text: &str, size: f32, width: f32) -> Arc<Galley> {
        let text = text.char_indices().nth(LONGEST_TEXT).map_or(text, |(cut, _)| &text[..cut]);
        let lay_out = |text: &str| {
            let font = FontId::new(LINE * self.unit * size, self.family.clone());
            let mut job = LayoutJob::single_section(text.to_owned(), TextFormat::simple(font, Color32::PLACEHOLDER));
            job.wrap.max_width = width;
            job.halign = Align::Center;
            painter.layout_job(job)
        };
        let galley = lay_out(text);
        if in_visual_order(text) == text {
            return galley;
        }
        // Lines are broken in reading order first, and only then is each put in visual order.
        let lines: Vec<_> = galley.rows.iter().map(|row| in_visual_order(row.text().trim()).into_owned()).collect();
        lay_out(&lines.join("\n"))
    }

    pub fn put(&self, painter: &Painter, galley: Arc<Galley>, at: Pos2, anchor: Align2, colour: Color32) -> Rect {
        let rect = anchor.anchor_size(at, galley.size());
        let corner =
            ((rect.min - galley.rect.min.to_vec2()) * painter.pixels_per_point()).round() / painter.pixels_per_point();
        painter.galley(corner, galley, colour);
        rect
    }

    pub fn write(&self, painter: &Painter, text: &str, at: Pos2, anchor: Align2, colour: Color32) -> Rect {
        self.put(painter, self.set(painter, text, 1.0, f32::INFINITY), at, anchor, colour)
    }

    /// With an outline that contrasts with `colour`, for text straight over a level.
    pub fn put_outlined(
        &self,
        painter: &Painter,
        galley: Arc<Galley>,
        at: Pos2,
        anchor: Align2,
        colour: Color32,
    ) -> Rect {
        let outline = Self::contrast(colour).gamma_multiply_u8(colour.a());
        for (x, y) in
            [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
        {
            self.put(painter, galley.clone(), at + vec2(x, y) * self.unit, anchor, outline);
        }
        self.put(painter, galley, at, anchor, colour)
    }

    pub fn write_outlined(&self, painter: &Painter, text: &str, at: Pos2, anchor: Align2, colour: Color32) -> Rect {
        self.put_outlined(painter, self.set(painter, text, 1.0, f32::INFINITY), at, anchor, colour)
    }

    /// Near black or near white, whichever `colour` shows against.
    pub fn contrast(colour: Color32) -> Color32 {
        if colour.to_opaque().intensity() > 0.42 {
            Color32::from_rgb(27, 21, 40)
        } else {
            Color32::from_rgb(247, 244, 239)
        }
    }

    pub fn plate(&self, painter: &Painter, rect: Rect, fill: Color32, edge: Color32) {
        painter.rect(rect, self.unit * 2.0, fill, Stroke::new(self.unit, edge), StrokeKind::Inside);
    }
}

/// A family that begins with `font`. It is `None` for the frame that egui needs to load it.
fn family_of(context: &Context, font: &[u8]) -> Option<FontFamily> {
    let name = format!("pack {:x} {}", font.as_ptr().addr(), font.len());
    let family = FontFamily::Name(name.as_str().into());
    if context.fonts(|fonts| fonts.families().contains(&family)) {
        return Some(family);
    }
    let is_new = context.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default::<String>(Id::unique("pack font")), name.clone())
    }) != name;
    if is_new {
        let mut definitions = FontDefinitions::default();
        let mut data = FontData::from_owned(font.to_vec());
        data.tweak.hinting = Some(false);
        data.tweak.subpixel_binning = Some(false);
        let fallbacks = definitions.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
        definitions.families.insert(family, std::iter::once(name.clone()).chain(fallbacks).collect());
        definitions.font_data.insert(name, Arc::new(data));
        context.set_fonts(definitions);
        context.request_repaint();
    }
    None
}
