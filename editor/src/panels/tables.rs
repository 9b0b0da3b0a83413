//! The rows of problems and of entities, and what a click on one does.

use super::table::{PLACE, Row, Table};
use crate::analysis::Analysis;
use crate::document::Selection;
use crate::request::{Purpose, Request, Requests};
use crate::tools::Workbench;
use egui::Ui;
use foothold_shared::field::label_of;
use foothold_shared::problem::Fix;
use foothold_shared::{Cell, EntityId, Problem, Stem, files};

fn jump(
    bench: &mut Workbench,
    stem: Option<&Stem>,
    at: Option<Cell>,
    entity: Option<EntityId>,
    requests: &mut Requests,
) {
    let Some(stem) = stem else { return };
    bench.document.go_to(stem);
    if let Some(cell) = at {
        requests.push(Request::LookAt(stem.clone(), cell.rect().centre()));
    }
    let cell = at.filter(|_| entity.is_none()).map(|cell| cell.rect().cells());
    bench.document.selection = Selection::of_runs(cell.as_slice(), bench.scope).with_entities(entity);
}

pub fn problems(
    ui: &mut Ui,
    table: &mut Table,
    bench: &mut Workbench,
    analysis: &Analysis,
    pack_problems: &[Problem],
    requests: &mut Requests,
) {
    let document = &bench.document;
    let row = |name: &str, stem: Option<&Stem>, problem: Problem| Row {
        cells: [label_of(problem.severity.name()), name.into(), String::new(), problem.message],
        stem: stem.cloned(),
        at: problem.at,
        entity: problem.entity,
        severity: Some(problem.severity),
        fix: problem.fix,
    };
    let current = document.slot().map(|slot| slot.stem.clone());
    table.refresh(analysis.revision, current.clone(), || {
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
        of_levels.chain(pack_problems.iter().map(|problem| row("The pack", None, problem.clone())))
    });
    let Some((row, is_fixed)) = table.show(ui, ["Severity", "Level", "Place", "Problem"], &document.selection) else {
        return;
    };
    let stem = row.stem.clone();
    let at = row.at;
    let entity = row.entity;
    let fix = row.fix.clone().filter(|_| is_fixed);
    jump(bench, stem.as_ref(), at, entity, requests);
    match fix {
        Some(Fix::FindFile(path)) => requests.push(Request::AskForPath(Purpose::Find(path))),
        Some(Fix::List(stem)) => {
            let listed = bench.document.edit(|project| project.list_level(&stem));
            if listed.is_ok() {
                bench.document.go_to(&stem);
            }
            requests.report(listed);
        }
        Some(Fix::Withhold(ability)) => bench.document.edit(|project| project.pack.withhold(ability)),
        Some(fix) => bench.document.edit_level(|level, _| fix.apply(level)).unwrap_or_default(),
        None => {}
    }
}

pub fn entities(ui: &mut Ui, table: &mut Table, bench: &mut Workbench, requests: &mut Requests) {
    let document = &bench.document;
    let stem = document.slot().map(|slot| slot.stem.clone());
    table.order.get_or_insert((PLACE, false));
    if !bench.is_busy() {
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
            bench.document.selection.toggle(id)
        } else {
            jump(bench, stem.as_ref(), at, Some(id), requests)
        }
    }
}
