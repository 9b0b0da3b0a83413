//! Every menu is a [`Page`] of data, drawn and worked by this one piece of code, by keyboard, mouse and gamepad alike.

use crate::view::{Assets, Cue};
use crate::window::{Frontend, Lettering, MenuKey};
use egui::{Align2, Color32, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

const ROW: f32 = 14.0;
const PADDING: f32 = 7.0;

#[derive(Clone, Debug)]
pub struct Item<C> {
    pub label: String,
    /// Shown at the right.
    pub value: String,
    /// `None` is only to be read: a locked level, or a row of a table.
    pub choice: Option<C>,
    /// Left and right change it.
    pub slides: bool,
    pub tint: Option<Color32>,
}

impl<C> Item<C> {
    pub fn new(label: impl Into<String>, choice: C) -> Self {
        Self { choice: Some(choice), ..Self::fact(label, "") }
    }

    pub fn fact(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), choice: None, slides: false, tint: None }
    }

    pub fn showing(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub fn slider(label: &str, value: String, choice: C) -> Self {
        Self { slides: true, ..Self::new(label, choice).showing(value) }
    }
}

#[derive(Clone, Debug)]
pub struct Page<C> {
    pub heading: String,
    pub text: String,
    pub items: Vec<Item<C>>,
    pub columns: usize,
    /// A line under the panel.
    pub note: String,
    /// What Esc does.
    pub back: Option<C>,
}

impl<C> Page<C> {
    pub fn of(items: Vec<Item<C>>) -> Self {
        Self { heading: String::new(), text: String::new(), items, columns: 1, note: String::new(), back: None }
    }

    pub fn titled(heading: impl Into<String>, back: impl Into<Option<C>>, items: Vec<Item<C>>) -> Self {
        Self { heading: heading.into(), back: back.into(), ..Self::of(items) }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct MenuState {
    pub selected: usize,
    first_row: usize,
    /// How far a text too long for the screen has rolled up, in units.
    rolled: f32,
}

impl MenuState {
    pub fn at(selected: usize) -> Self {
        Self { selected, ..Self::default() }
    }

    /// Moves by `step` items to the next that can be chosen. In a list too long to show at once, it stops at all.
    fn move_by<C>(&mut self, page: &Page<C>, step: isize, stops_at_all: bool) {
        let count = page.items.len() as isize;
        let indexes = (1..=count).map(|times| (self.selected as isize + step * times).rem_euclid(count) as usize);
        self.selected =
            indexes.into_iter().find(|index| stops_at_all || page.items[*index].choice.is_some()).unwrap_or(0);
    }

    /// Returns what was chosen, with -1 or 1 for a slider, and otherwise 0.
    pub fn show<C: Clone>(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        lettering: &Lettering,
        page: &Page<C>,
        frontend: &mut Frontend,
        assets: &Assets,
    ) -> Option<(C, i32)> {
        let painter = ui.painter_at(area);
        let unit = lettering.unit;
        let room = area.shrink(3.0 * unit);
        let width_of = |text: &str| lettering.set(&painter, text, 1.0, f32::INFINITY).size().x;
        let item_width = |item: &Item<C>| {
            width_of(&item.label) + if item.value.is_empty() { 0.0 } else { width_of(&item.value) + 40.0 * unit }
        };
        let cell = page.items.iter().take(200).map(item_width).fold(0.0, f32::max)
            + if page.columns > 4 { 4.0 } else { 16.0 } * unit;
        let most_width = room.width() - PADDING * 2.0 * unit;
        let text = lettering.set(&painter, &page.text, 1.0, most_width.min(270.0 * unit));
        let heading = lettering.set(
            &painter,
            &page.heading,
            if room.height() >= 240.0 * unit && width_of(&page.heading) * 2.0 <= most_width { 2.0 } else { 1.0 },
            most_width,
        );
        let width =
            (cell * page.columns as f32).max(text.size().x).max(heading.size().x).max(96.0 * unit).min(most_width);
        let note = lettering.set(&painter, &page.note, 1.0, most_width);
        let height_of =
            |galley: &egui::Galley| if galley.text().is_empty() { 0.0 } else { galley.size().y + 5.0 * unit };

        let all_rows = page.items.len().div_ceil(page.columns);
        let free = room.height() - PADDING * 2.0 * unit - height_of(&heading) - height_of(&note);
        let text_height = height_of(&text).min((free - all_rows.min(4) as f32 * ROW * unit).max(0.0));
        let rows = all_rows.min((((free - text_height) / (ROW * unit) + 0.01) as usize).max(1));
        let size =
            vec2(width, height_of(&heading) + text_height + rows as f32 * ROW * unit) + vec2(2.0, 2.0) * PADDING * unit;
        let panel = Rect::from_center_size(room.center() - vec2(0.0, height_of(&note) / 2.0), size);
        lettering.plate(&painter, panel, lettering.panel.gamma_multiply(0.97), lettering.accent);
        let inside = panel.shrink(PADDING * unit);
        let text_top = inside.top() + height_of(&heading);
        lettering.put(&painter, heading, inside.center_top(), Align2::CENTER_TOP, lettering.accent);
        lettering.put_outlined(
            &painter,
            note,
            panel.center_bottom() + vec2(0.0, 4.0 * unit),
            Align2::CENTER_TOP,
            lettering.ink,
        );
        self.rolled += ui.input(|input| input.stable_dt) * 8.0;
        let rolled = ((self.rolled - 24.0) * unit).clamp(0.0, height_of(&text) - text_height);
        let text_area = Rect::from_x_y_ranges(panel.x_range(), text_top..=text_top + text_height);
        ui.interact(text_area, ui.scope_id().with("page text"), Sense::hover()).widget_info(|| {
            WidgetInfo::labeled(Role::Label, true, format!("{}\n{}\n{}", page.heading, page.text, page.note).trim())
        });
        lettering.put(
            &ui.painter_at(text_area),
            text,
            pos2(inside.center().x, text_top - rolled),
            Align2::CENTER_TOP,
            lettering.ink,
        );

        let before = self.selected;
        let mut chosen = self.obey_keys(page, &frontend.controls.menu_keys, rows < all_rows);
        let wheel = ui.input(|input| {
            input
                .events
                .iter()
                .filter_map(
                    |event| if let egui::Event::MouseWheel { delta, .. } = event { Some(delta.y) } else { None },
                )
                .sum::<f32>()
        });
        if wheel != 0.0 && rows < all_rows {
            self.selected = self
                .selected
                .saturating_add_signed(-wheel.signum() as isize * page.columns as isize)
                .min(page.items.len() - 1);
        }
        self.first_row = self
            .first_row
            .clamp((self.selected / page.columns + 1).saturating_sub(rows), self.selected / page.columns)
            .min(all_rows - rows);
        for (index, item) in page.items.iter().enumerate().skip(self.first_row * page.columns).take(rows * page.columns)
        {
            let column = index % page.columns;
            let row = index / page.columns - self.first_row;
            let cell = width / page.columns as f32;
            let rect = Rect::from_min_size(
                pos2(inside.left() + cell * column as f32, text_area.bottom() + row as f32 * ROW * unit),
                vec2(cell, ROW * unit),
            );
            chosen = self.item(ui, rect, lettering, index, item).or(chosen);
        }
        for (is_more, arrow, y) in [
            (self.first_row > 0, "↑", text_area.bottom() + ROW * unit / 2.0),
            (self.first_row + rows < all_rows, "↓", inside.bottom() - ROW * unit / 2.0),
        ] {
            lettering.write(
                &painter,
                if is_more { arrow } else { "" },
                pos2(panel.right() - 4.0 * unit, y),
                Align2::CENTER_CENTER,
                lettering.accent,
            );
        }
        if chosen.is_some()
            || self.selected != before && page.items.get(before).is_some_and(|item| item.choice.is_some())
        {
            frontend.audio.play(assets, if chosen.is_some() { Cue::MENU_SELECT } else { Cue::MENU_MOVE });
        }
        chosen
    }

    fn obey_keys<C: Clone>(&mut self, page: &Page<C>, keys: &[MenuKey], scrolls: bool) -> Option<(C, i32)> {
        if page.items.get(self.selected).is_none_or(|item| item.choice.is_none() && !scrolls) {
            self.move_by(page, 1, false);
        }
        for key in keys {
            let item = page.items.get(self.selected)?;
            let side = if *key == MenuKey::Left { -1 } else { 1 };
            match key {
                MenuKey::Up => self.move_by(page, -(page.columns as isize), scrolls),
                MenuKey::Down => self.move_by(page, page.columns as isize, scrolls),
                MenuKey::Left | MenuKey::Right if item.slides => {
                    return item.choice.clone().map(|choice| (choice, side));
                }
                MenuKey::Left | MenuKey::Right if page.columns > 1 => self.move_by(page, side as isize, scrolls),
                MenuKey::Left | MenuKey::Right => {}
                MenuKey::Confirm => return item.choice.clone().map(|choice| (choice, 0)),
                MenuKey::Back | MenuKey::Pause => return page.back.clone().map(|choice| (choice, 0)),
            }
        }
        None
    }

    fn item<C: Clone>(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        lettering: &Lettering,
        index: usize,
        item: &Item<C>,
    ) -> Option<(C, i32)> {
        let painter = ui.painter_at(rect);
        let unit = lettering.unit;
        let response = ui.interact(rect, ui.scope_id().with(("menu item", index)), Sense::CLICK);
        response.widget_info(|| {
            let role = if item.choice.is_some() { Role::Button } else { Role::Label };
            let value = (role == Role::Button && !item.value.is_empty()).then(|| item.value.clone());
            WidgetInfo { current_text_value: value, ..WidgetInfo::labeled(role, true, &item.label) }
        });
        let is_pointed_at = response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
        if item.choice.is_some() && (is_pointed_at || response.clicked()) {
            self.selected = index;
        }
        let is_lit = index == self.selected && item.choice.is_some();
        let ink = if is_lit {
            Lettering::contrast(item.tint.unwrap_or(lettering.accent))
        } else {
            item.tint.unwrap_or(lettering.ink)
        };
        if index == self.selected {
            painter.rect_filled(
                rect,
                unit * 2.0,
                if is_lit { item.tint.unwrap_or(lettering.accent) } else { lettering.ink.gamma_multiply(0.12) },
            );
        }
        let mut step = 0;
        if item.value.is_empty() {
            lettering.write(&painter, &item.label, rect.center(), Align2::CENTER_CENTER, ink);
        } else {
            lettering.write(
                &painter,
                &item.label,
                rect.left_center() + vec2(5.0 * unit, 0.0),
                Align2::LEFT_CENTER,
                ink,
            );
            let value = if item.slides { format!("← {} →", item.value) } else { item.value.clone() };
            let value = lettering.write(
                &painter,
                &value,
                rect.right_center() - vec2(5.0 * unit, 0.0),
                Align2::RIGHT_CENTER,
                ink,
            );
            step = response
                .interact_pointer_pos()
                .filter(|_| item.slides)
                .map_or(0, |pointer| if pointer.x < value.center().x { -1 } else { 1 });
        }
        item.choice.clone().filter(|_| response.clicked()).map(|choice| (choice, step))
    }
}
