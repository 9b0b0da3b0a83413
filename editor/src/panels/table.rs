//! A table that can be sorted and searched. Its rows are made again only when something changes.

use super::widgets;
use crate::document::Selection;
use crate::theme;
use egui::{Sense, Ui};
use egui_extras::{Column, TableBuilder};
use foothold_shared::problem::Fix;
use foothold_shared::{Cell, EntityId, Severity, Stem};

const ROW_HEIGHT: f32 = 22.0;
pub const PLACE: usize = 2;

/// The column that rows are sorted by, and whether in reverse.
type Order = Option<(usize, bool)>;

pub struct Row {
    /// The cell under "Place" is made from `at`, so that it sorts by number.
    pub cells: [String; 4],
    pub stem: Option<Stem>,
    pub at: Option<Cell>,
    pub entity: Option<EntityId>,
    pub severity: Option<Severity>,
    pub fix: Option<Fix>,
}

#[derive(Default)]
pub struct Table {
    search: String,
    pub order: Order,
    rows: Vec<Row>,
    /// What the rows were made from.
    made: Option<(u64, Option<Stem>, String, Order)>,
}

impl Table {
    pub fn search_box(&mut self, ui: &mut Ui) {
        widgets::search_box(ui, &mut self.search, "rows", 200.0);
    }

    pub fn refresh<I: Iterator<Item = Row>>(&mut self, revision: u64, stem: Option<Stem>, rows: impl FnOnce() -> I) {
        let source = Some((revision, stem, self.search.clone(), self.order));
        if self.made != source {
            self.rows = rows()
                .filter(|row| self.search.is_empty() || widgets::matches(&self.search, &row.cells.join(" ")))
                .collect();
            if let Some((column, is_reversed)) = self.order {
                self.rows.sort_by(|a, b| {
                    let order = if column == PLACE { a.at.cmp(&b.at) } else { a.cells[column].cmp(&b.cells[column]) };
                    if is_reversed { order.reverse() } else { order }
                });
            }
            self.made = source;
        }
    }

    /// Returns the row that was clicked, and whether on its fix.
    pub fn show(&mut self, ui: &mut Ui, headings: [&str; 4], selection: &Selection) -> Option<(&Row, bool)> {
        let mut clicked = None;
        let table = TableBuilder::new(ui)
            .id_salt(headings[0])
            .striped(true)
            .sense(Sense::click())
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .cell_layout(egui::Layout::left_to_right(egui::Align::Center));
        let table = table
            .column(Column::initial(130.0).clip(true).resizable(true))
            .column(Column::initial(130.0).clip(true).resizable(true))
            .column(Column::exact(80.0))
            .column(Column::remainder().clip(true));
        let table = table.header(ROW_HEIGHT, |mut header| {
            for (column, heading) in headings.into_iter().enumerate() {
                let is_reversed = self.order.filter(|(own, _)| *own == column).map(|(_, is_reversed)| is_reversed);
                header.col(|ui| {
                    if ui
                        .add(egui::Button::new(egui::RichText::new(heading).strong()).frame(false))
                        .on_hover_text("Click to sort by this, and again to reverse")
                        .clicked()
                    {
                        self.order = Some((column, is_reversed == Some(false)));
                    }
                    if let Some(is_reversed) = is_reversed {
                        ui.add(
                            theme::icon(ui.ctx(), if is_reversed { "down" } else { "up" })
                                .tint(ui.visuals().text_color())
                                .fit_to_exact_size([12.0, 12.0].into()),
                        );
                    }
                });
            }
        });
        table.body(|body| {
            body.rows(ROW_HEIGHT, self.rows.len(), |mut line| {
                let row = &self.rows[line.index()];
                line.set_selected(row.severity.is_none() && row.entity.is_some_and(|id| selection.has(id)));
                let mut is_fixed = false;
                for (column, text) in row.cells.iter().enumerate() {
                    line.col(|ui| {
                        let mut text = egui::RichText::new(if column == PLACE {
                            row.at.map_or(String::new(), |at| format!("{}, {}", at.column, at.row))
                        } else {
                            text.clone()
                        });
                        if let Some(severity) = row.severity.filter(|_| column == 0) {
                            text = text.color(if severity == Severity::Error {
                                ui.visuals().error_fg_color
                            } else {
                                ui.visuals().warn_fg_color
                            });
                        }
                        is_fixed |= row.fix.as_ref().is_some_and(|fix| {
                            column == 3
                                && ui
                                    .small_button(fix.label())
                                    .on_hover_text("Mends it; Undo takes that back")
                                    .clicked()
                        });
                        ui.add(egui::Label::new(text).truncate());
                    });
                }
                if is_fixed || line.response().clicked() {
                    clicked = Some((line.index(), is_fixed));
                }
            });
        });
        clicked.map(|(index, is_fixed)| (&self.rows[index], is_fixed))
    }
}
