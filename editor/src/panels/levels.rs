//! The pack at a glance: a card for each level, with its picture and verdict.

use super::widgets::{self, Badge};
use crate::app::Editor;
use crate::commands::Command;
use crate::theme;
use egui::{Color32, Rect, Sense, StrokeKind, TextureHandle, TextureOptions, Ui, pos2, vec2};
use foothold_runtime::view::{Assets, PointF, RectF, picture};
use foothold_shared::{Level, Pack, Slot, Stem};
use std::collections::BTreeMap;
use std::sync::Arc;

const GAP: f32 = 6.0;
const CAPTION: f32 = 20.0;
/// So that scrolling through a large pack never stalls a frame.
const THUMBNAILS_A_FRAME: u8 = 2;

struct Thumbnail {
    /// The level, its art, and what its pack shares with it.
    of: (Arc<Level>, Arc<Assets>, Pack),
    texture: TextureHandle,
}

#[derive(Default)]
pub struct Thumbnails {
    drawn: BTreeMap<Stem, Thumbnail>,
    /// The level that was last scrolled into view.
    followed: Option<Stem>,
}

/// A level's first screen, `width` pixels wide.
pub fn first_screen(context: &egui::Context, pack: &Pack, level: &Level, assets: &Assets, width: f32) -> TextureHandle {
    let (room, view) = (PointF::from(level.size()), PointF::from(pack.view_of(level)));
    let across = view.x.min(room.x).min(room.y * 16.0 / 9.0).min(1920.0);
    let (size, start) = (
        PointF::new(across, across * 9.0 / 16.0),
        level.entities.iter().find(|entity| entity.kind.is_unique()).map_or(PointF::default(), |start| start.at.into()),
    );
    let corner = PointF::new(
        (start.x - size.x * 0.2).min(room.x - size.x).max(0.0),
        (start.y - size.y * 0.7).min(room.y - size.y).max(0.0),
    );
    let smooth = TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
    theme::texture(context, &picture::part(pack, level, assets, RectF { corner, size }, width / size.x, &[]), smooth)
}

pub fn buttons(ui: &mut Ui, editor: &mut Editor) {
    [Command::AddLevel, Command::DuplicateLevel, Command::RemoveLevel]
        .into_iter()
        .for_each(|command| widgets::command_icon(ui, editor, command));
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let picture_height = (ui.available_height() - CAPTION - 4.0).clamp(36.0, 96.0);
    let size = vec2(picture_height * 16.0 / 9.0, picture_height + CAPTION);
    let (count, pitch) = (editor.document().pack().levels.len(), size + vec2(GAP, GAP));
    // With room for one row they scroll sideways, and with more they wrap.
    let columns =
        if ui.available_height() < pitch.y * 2.0 { count } else { (ui.available_width() / pitch.x) as usize }.max(1);
    ui.style_mut().always_scroll_the_only_direction = true;
    egui::ScrollArea::new([columns >= count, columns < count]).auto_shrink(false).show(ui, |ui| {
        let (area, _) = ui.allocate_exact_size(
            pitch * vec2(columns as f32, count.div_ceil(columns) as f32) - vec2(0.0, GAP),
            Sense::hover(),
        );
        let place = |index: usize| {
            Rect::from_min_size(area.min + pitch * vec2((index % columns) as f32, (index / columns) as f32), size)
        };
        let current = editor.document().slot().map(|slot| slot.stem.clone());
        if std::mem::replace(&mut editor.panels.thumbnails.followed, current.clone()) != current {
            editor.document().index().into_iter().for_each(|index| ui.scroll_to_rect(place(index), None));
        }
        let mut allowance = THUMBNAILS_A_FRAME;
        for index in (0..count).filter(|index| ui.is_rect_visible(place(*index))) {
            let Some(slot) = editor.document().pack().levels.get(index).cloned() else { break };
            let response = card(ui, editor, place(index), &slot, &mut allowance);
            let nearest = |pointer| {
                (0..count).min_by_key(|other| place(*other).center().distance_sq(pointer) as u32).unwrap_or(index)
            };
            if let Some(target) =
                response.interact_pointer_pos().filter(|_| response.dragged() || response.drag_stopped()).map(nearest)
            {
                let x = if target > index {
                    place(target).right() + GAP / 2.0
                } else {
                    place(target).left() - GAP / 2.0 + f32::from(target == 0) * 4.0
                };
                ui.painter().vline(x, place(target).y_range(), (3.0, ui.visuals().strong_text_color()));
                if response.drag_stopped() {
                    editor.bench.document.move_level(index, target);
                }
            }
        }
    });
}

fn card(ui: &Ui, editor: &mut Editor, rect: Rect, slot: &Slot, allowance: &mut u8) -> egui::Response {
    let is_current = editor.document().slot().is_some_and(|current| current.stem == slot.stem);
    let (badge, visuals, painter) = (Badge::of(ui, slot, editor.analysis.of(&slot.stem)), ui.visuals(), ui.painter());
    let response = ui.interact(rect, ui.scope_id().with(slot.stem.as_str()), Sense::click_and_drag());
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::Role::Button, true, is_current, format!("Level {}", slot.name()))
    });
    painter.rect_filled(
        rect,
        4.0,
        if is_current { visuals.selection.bg_fill } else { ui.style().interact(&response).weak_bg_fill },
    );
    if let Some(level) = slot.level() {
        let (pack, drawn) = (editor.bench.document.pack(), &mut editor.panels.thumbnails.drawn);
        let is_fresh = |Thumbnail { of, .. }: &Thumbnail| {
            Arc::ptr_eq(&of.0, level)
                && Arc::ptr_eq(&of.1, &editor.assets)
                && of.2.rules == pack.rules
                && of.2.variants == pack.variants
        };
        if !drawn.get(&slot.stem).is_some_and(is_fresh) && !editor.bench.is_busy() {
            if let Some(left) = allowance.checked_sub(1) {
                let texture = first_screen(ui.ctx(), pack, level, &editor.assets, 240.0);
                drawn.insert(
                    slot.stem.clone(),
                    Thumbnail { of: (level.clone(), editor.assets.clone(), pack.without_levels()), texture },
                );
                *allowance = left;
            } else {
                ui.ctx().request_repaint();
            }
        }
        if let Some(thumbnail) = drawn.get(&slot.stem) {
            painter.image(
                thumbnail.texture.id(),
                rect.with_max_y(rect.bottom() - CAPTION + 2.0).shrink(2.0),
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
    }
    let caption = rect.with_min_y(rect.bottom() - CAPTION).shrink2(vec2(4.0, 3.0));
    theme::icon(ui.ctx(), badge.icon)
        .tint(badge.colour)
        .paint_at(ui, caption.with_max_x(caption.left() + caption.height()));
    let mut job = egui::text::LayoutJob::simple_singleline(
        foothold_runtime::window::in_visual_order(slot.name()).into(),
        egui::FontId::proportional(12.0),
        visuals.strong_text_color(),
    );
    job.wrap = egui::text::TextWrapping::truncate_at_width(caption.width() - 18.0);
    painter.galley(caption.min + vec2(18.0, 0.0), painter.layout_job(job), visuals.text_color());
    painter.rect_stroke(rect, 4.0, (f32::from(is_current) * 1.5, visuals.selection.stroke.color), StrokeKind::Inside);
    if response.clicked() || response.secondary_clicked() || response.drag_started() {
        editor.bench.document.go_to(&slot.stem);
    }
    editor.commands.extend(response.double_clicked().then_some(Command::RenameLevel));
    let commands = [
        Command::RenameLevel,
        Command::DuplicateLevel,
        Command::MoveLevelEarlier,
        Command::MoveLevelLater,
        Command::RemoveLevel,
    ];
    response.context_menu(|ui| commands.into_iter().for_each(|command| widgets::menu_item(ui, editor, command)));
    response.on_hover_text(format!("{}\n{}\nDrag to reorder; right-click for more.", slot.name(), badge.text))
}
