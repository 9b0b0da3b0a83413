//! The pack at a glance: a card for each level, with its picture and verdict.

use super::badge::Badge;
use super::commands::Commands;
use super::thumbnails::Thumbnails;
use crate::analysis::Analysis;
use crate::commands::Command;
use crate::theme;
use crate::tools::Workbench;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, Rect, Response, Sense, StrokeKind, TextureHandle, Ui, pos2, vec2};
use foothold_runtime::view::Assets;
use foothold_runtime::window::in_visual_order;
use foothold_shared::{Slot, Stem};
use std::mem;
use std::sync::Arc;

const GAP: f32 = 6.0;
const CAPTION: f32 = 20.0;
const CARD_MENU: [Command; 5] = [
    Command::RenameLevel,
    Command::DuplicateLevel,
    Command::MoveLevelEarlier,
    Command::MoveLevelLater,
    Command::RemoveLevel,
];

#[derive(Default)]
pub struct LevelCards {
    thumbnails: Thumbnails,
    /// The level that was last scrolled into view.
    followed: Option<Stem>,
}

impl LevelCards {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        bench: &mut Workbench,
        analysis: &Analysis,
        assets: &Arc<Assets>,
        commands: &mut Commands,
    ) {
        let picture_height = (ui.available_height() - CAPTION - 4.0).clamp(36.0, 96.0);
        let size = vec2(picture_height * 16.0 / 9.0, picture_height + CAPTION);
        let count = bench.document.pack().levels.len();
        let pitch = size + vec2(GAP, GAP);
        // With room for one row they scroll sideways, and with more they wrap.
        let columns =
            if ui.available_height() < pitch.y * 2.0 { count } else { (ui.available_width() / pitch.x) as usize }
                .max(1);
        ui.style_mut().always_scroll_the_only_direction = true;
        egui::ScrollArea::new([columns >= count, columns < count]).auto_shrink(false).show(ui, |ui| {
            let (area, _) = ui.allocate_exact_size(
                pitch * vec2(columns as f32, count.div_ceil(columns) as f32) - vec2(0.0, GAP),
                Sense::hover(),
            );
            let place = |index: usize| {
                Rect::from_min_size(area.min + pitch * vec2((index % columns) as f32, (index / columns) as f32), size)
            };
            let current = bench.document.slot().map(|slot| slot.stem.clone());
            if mem::replace(&mut self.followed, current.clone()) != current
                && let Some(index) = bench.document.index()
            {
                ui.scroll_to_rect(place(index), None);
            }
            self.thumbnails.begin_frame();
            for index in (0..count).filter(|index| ui.is_rect_visible(place(*index))) {
                let Some(slot) = bench.document.pack().levels.get(index).cloned() else { break };
                if let Some(level) = slot.level().filter(|_| !bench.is_busy()) {
                    self.thumbnails.refresh(ui.ctx(), bench.document.pack(), &slot.stem, level, assets);
                }
                let badge = Badge::of(ui, &slot, analysis.of(&slot.stem));
                let picture = slot.level().and(self.thumbnails.of(&slot.stem));
                let response = card(ui, place(index), &slot, &badge, picture, current.as_ref() == Some(&slot.stem));
                if response.clicked() || response.secondary_clicked() || response.drag_started() {
                    bench.document.go_to(&slot.stem);
                }
                if response.double_clicked() {
                    commands.requests.run(Command::RenameLevel);
                }
                response.context_menu(|ui| {
                    for command in CARD_MENU {
                        commands.menu_item(ui, command);
                    }
                });
                let nearest = |pointer| {
                    (0..count).min_by_key(|other| place(*other).center().distance_sq(pointer) as u32).unwrap_or(index)
                };
                if let Some(target) = response
                    .interact_pointer_pos()
                    .filter(|_| response.dragged() || response.drag_stopped())
                    .map(nearest)
                {
                    let x = if target > index {
                        place(target).right() + GAP / 2.0
                    } else {
                        place(target).left() - GAP / 2.0 + f32::from(target == 0) * 4.0
                    };
                    ui.painter().vline(x, place(target).y_range(), (3.0, ui.visuals().strong_text_color()));
                    if response.drag_stopped() {
                        bench.document.move_level(index, target);
                    }
                }
            }
        });
    }
}

fn card(
    ui: &Ui,
    rect: Rect,
    slot: &Slot,
    badge: &Badge,
    picture: Option<&TextureHandle>,
    is_current: bool,
) -> Response {
    let visuals = ui.visuals();
    let painter = ui.painter();
    let response = ui.interact(rect, ui.scope_id().with(slot.stem.as_str()), Sense::click_and_drag());
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::Role::Button, true, is_current, format!("Level {}", slot.name()))
    });
    painter.rect_filled(
        rect,
        4.0,
        if is_current { visuals.selection.bg_fill } else { ui.style().interact(&response).weak_bg_fill },
    );
    if let Some(picture) = picture {
        let area = rect.with_max_y(rect.bottom() - CAPTION + 2.0).shrink(2.0);
        painter.image(picture.id(), area, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    }
    let caption = rect.with_min_y(rect.bottom() - CAPTION).shrink2(vec2(4.0, 3.0));
    theme::icon(ui.ctx(), badge.icon)
        .tint(badge.colour)
        .paint_at(ui, caption.with_max_x(caption.left() + caption.height()));
    let mut job = LayoutJob::simple_singleline(
        in_visual_order(slot.name()).into(),
        egui::FontId::proportional(12.0),
        visuals.strong_text_color(),
    );
    job.wrap = TextWrapping::truncate_at_width(caption.width() - 18.0);
    painter.galley(caption.min + vec2(18.0, 0.0), painter.layout_job(job), visuals.text_color());
    painter.rect_stroke(rect, 4.0, (f32::from(is_current) * 1.5, visuals.selection.stroke.color), StrokeKind::Inside);
    response.on_hover_text(format!("{}\n{}\nDrag to reorder; right-click for more.", slot.name(), badge.text))
}
