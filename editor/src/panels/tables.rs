//! Problems and entities as tables that can be sorted and searched. Rows are made again only when something changes.

use super::widgets;
use crate::app::Editor;
use crate::app::file_dialog::Purpose;
use crate::document::Selection;
use egui::{Sense, Ui};
use egui_extras::{Column, TableBuilder};
use foothold_shared::problem::Fix;
use foothold_shared::{Cell, EntityId, Problem, Severity, Stem, files};

const ROW_HEIGHT: f32 = 22.0;
const PLACE: usize = 2;

/// The column that rows are sorted by, and whether in reverse.
type Order = Option<(usize, bool)>;

struct Row {
    /// The cell under "Place" is made from `at`, so that it sorts by number.
    cells: [String; 4],
    stem: Option<Stem>,
    at: Option<Cell>,
    entity: Option<EntityId>,
    severity: Option<Severity>,
    fix: Option<Fix>,
}

#[derive(Default)]
pub struct Table {
    search: String,
    order: Order,
    rows: Vec<Row>,
    /// What the rows were made from.
    made: Option<(u64, Option<Stem>, String, Order)>,
}

impl Table {
    pub fn search_box(&mut self, ui: &mut Ui) {
        widgets::search_box(ui, &mut self.search, "rows", 200.0);
    }

    fn refresh<I: Iterator<Item = Row>>(&mut self, revision: u64, stem: Option<Stem>, rows: impl FnOnce() -> I) {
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
    fn show(&mut self, ui: &mut Ui, headings: [&str; 4], selection: &Selection) -> Option<(&Row, bool)> {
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
                    is_reversed.map(|is_reversed| {
                        ui.add(
                            crate::theme::icon(ui.ctx(), if is_reversed { "down" } else { "up" })
                                .tint(ui.visuals().text_color())
                                .fit_to_exact_size([12.0, 12.0].into()),
                        )
                    });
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
                clicked = (is_fixed || line.response().clicked()).then_some((line.index(), is_fixed)).or(clicked);
            });
        });
        clicked.map(|(index, is_fixed)| (&self.rows[index], is_fixed))
    }
}

fn jump(editor: &mut Editor, stem: Option<&Stem>, at: Option<Cell>, entity: Option<EntityId>) {
    let Some(stem) = stem else { return };
    editor.bench.document.go_to(stem);
    at.into_iter().for_each(|cell| editor.canvas.look_at(stem, cell.rect().centre()));
    let cell = at.filter(|_| entity.is_none()).map(|cell| cell.rect().cells());
    editor.bench.document.selection = Selection::of_runs(cell.as_slice(), editor.bench.scope).with_entities(entity);
}

pub fn problem_count(editor: &Editor) -> usize {
    let levels = editor.document().pack().levels.iter().filter_map(|slot| editor.analysis.of(&slot.stem));
    editor.pack_problems.len() + levels.map(crate::analysis::Findings::problem_count).sum::<usize>()
}

pub fn problems(ui: &mut Ui, editor: &mut Editor) {
    let (document, analysis) = (&editor.bench.document, &editor.analysis);
    let row = |name: &str, stem: Option<&Stem>, problem: Problem| Row {
        cells: [foothold_shared::field::label_of(problem.severity.name()), name.into(), String::new(), problem.message],
        stem: stem.cloned(),
        at: problem.at,
        entity: problem.entity,
        severity: Some(problem.severity),
        fix: problem.fix,
    };
    let current = document.slot().map(|slot| slot.stem.clone());
    editor.panels.problems.refresh(analysis.revision, current.clone(), || {
        let slots = document
            .slot()
            .into_iter()
            .chain(document.pack().levels.iter().filter(|slot| Some(&slot.stem) != current.as_ref()));
        let of_levels = slots.flat_map(|slot| {
            analysis
                .of(&slot.stem)
                .into_iter()
                .flat_map(|findings| findings.all_problems())
                .map(|problem| row(slot.name(), Some(&slot.stem), problem))
        });
        of_levels.chain(editor.pack_problems.iter().map(|problem| row("The pack", None, problem.clone())))
    });
    let Some((row, is_fixed)) =
        editor.panels.problems.show(ui, ["Severity", "Level", "Place", "Problem"], &document.selection)
    else {
        return;
    };
    let (stem, at, entity, fix) = (row.stem.clone(), row.at, row.entity, row.fix.clone().filter(|_| is_fixed));
    jump(editor, stem.as_ref(), at, entity);
    match fix {
        Some(Fix::FindFile(path)) => editor.ask_for_path(Purpose::Find(path), ""),
        Some(Fix::List(stem)) => {
            let listed = editor.bench.document.edit(|project| project.list_level(&stem));
            if listed.is_ok() {
                editor.bench.document.go_to(&stem);
            }
            editor.report(listed);
        }
        Some(fix) => editor.bench.document.edit_level(|level, _| fix.apply(level)).unwrap_or_default(),
        None => {}
    }
}

pub fn entities(ui: &mut Ui, editor: &mut Editor) {
    let document = &editor.bench.document;
    let stem = document.slot().map(|slot| slot.stem.clone());
    let table = &mut editor.panels.entities;
    table.order.get_or_insert((PLACE, false));
    if !editor.bench.is_busy() {
        table.refresh(document.revision(), stem.clone(), || {
            document.level().into_iter().flat_map(|level| level.entities.iter()).map(|entity| {
                let fields: Vec<_> = entity
                    .props
                    .iter()
                    .map(|(field, value)| format!("{}: {}", field.label, files::spell(field, value)))
                    .collect();
                let cells = [
                    entity.kind.label().into(),
                    entity.variant.as_deref().unwrap_or_default().into(),
                    String::new(),
                    fields.join(", "),
                ];
                Row {
                    cells,
                    stem: None,
                    at: Some(entity.at.standing_cell()),
                    entity: Some(entity.id),
                    severity: None,
                    fix: None,
                }
            })
        });
    }
    if let Some((at, Some(id))) =
        table.show(ui, ["Kind", "Variant", "Place", "Fields"], &document.selection).map(|(row, _)| (row.at, row.entity))
    {
        if ui.input(|input| input.modifiers.shift || input.modifiers.command) {
            editor.bench.document.selection.toggle(id)
        } else {
            jump(editor, stem.as_ref(), at, Some(id))
        }
    }
}
