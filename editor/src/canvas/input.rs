//! The pointer on the canvas. Events are taken one by one, so that a fast stroke loses none of its points.

use super::navigation::Navigation;
use crate::tools::{Pointer, Tool, Workbench, WorksWith, handles};
use egui::{CursorIcon, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Response, Ui, Vec2};
use foothold_shared::{Point, Stem};
use std::mem;

/// Points within which a handle can be grabbed.
const REACH: f32 = 7.0;
/// Points of a trackpad's scroll that make one step of zoom.
const SCROLL_PER_STEP: f32 = 40.0;

pub fn handle(ui: &Ui, response: &Response, navigation: &mut Navigation, bench: &mut Workbench, takes_input: bool) {
    let context = ui.ctx();
    // The edges belong to the panels' resize handles.
    let area = response.rect.shrink(4.0);
    let minimap = navigation.minimap_area;
    let is_over = |pos: Pos2| {
        takes_input
            && area.contains(pos)
            && !minimap.is_some_and(|map| map.contains(pos))
            && context.layer_id_at(pos).is_none_or(|layer| layer == ui.layer_id())
    };
    let (events, held, holds_space, latest) = context
        .input(|input| (input.events.clone(), input.modifiers, input.key_down(Key::Space), input.pointer.latest_pos()));
    let holds_space = holds_space && !context.text_edit_focused();
    let mut erases = context.input(|input| input.pointer.secondary_down());
    for event in events {
        match event {
            Event::PointerButton { pos, button, pressed: true, modifiers } if is_over(pos) => {
                if let Some(id) = context.memory(|memory| memory.focused()) {
                    context.memory_mut(|memory| memory.surrender_focus(id));
                }
                erases = button == PointerButton::Secondary;
                // The second half of a double click on a neighbour must not paint in it.
                let (now, delay) = (context.time(), context.options(|own| own.input_options.max_double_click_delay));
                let is_second_click = navigation.stepped_at.take().is_some_and(|then| now - then < delay);
                if button == PointerButton::Middle || holds_space {
                    navigation.is_panning = true;
                } else if let Some((stem, corner)) = stepped_into(bench, pointer(navigation, pos, erases, modifiers)) {
                    navigation.step_into(&stem, corner);
                    navigation.stepped_at = Some(now);
                    bench.document.go_to(&stem);
                } else if matches!(button, PointerButton::Primary | PointerButton::Secondary) && !is_second_click {
                    bench.press(pointer(navigation, pos, erases, modifiers));
                }
            }
            Event::PointerMoved(pos) if !navigation.is_panning => bench.drag(pointer(navigation, pos, erases, held)),
            Event::PointerButton { button, pressed: false, .. } => {
                navigation.is_panning = false;
                if button != PointerButton::Middle {
                    bench.release();
                }
            }
            Event::MouseWheel { unit, delta, modifiers, .. } if modifiers.command && latest.is_some_and(is_over) => {
                navigation.wheel += delta.y * if unit == MouseWheelUnit::Point { 1.0 } else { SCROLL_PER_STEP };
                if navigation.wheel.abs() >= SCROLL_PER_STEP {
                    let steps = mem::take(&mut navigation.wheel).signum() as i32;
                    if let Some((viewport, at)) = navigation.viewport().zip(latest) {
                        viewport.zoom_by_steps(steps, at);
                    }
                }
            }
            Event::Zoom(factor) => {
                if let Some((viewport, at)) = navigation.viewport().zip(latest) {
                    viewport.zoom_by(factor, at);
                }
            }
            Event::WindowFocused(false) => bench.release(),
            _ => {}
        }
    }
    let over = latest.filter(|pos| is_over(*pos) || bench.is_busy());
    let (scroll, moved, seconds) =
        context.input(|input| (input.smooth_scroll_delta(), input.pointer.delta(), input.stable_dt));
    let mut pan =
        if over.is_some() { scroll } else { Vec2::ZERO } + if navigation.is_panning { moved } else { Vec2::ZERO };
    if let Some(pos) = over.filter(|pos| bench.is_busy() && !area.contains(*pos)) {
        // A drag that leaves the canvas pulls the view after it.
        pan += (area.clamp(pos) - pos).clamp(Vec2::splat(-80.0), Vec2::splat(80.0)) * seconds.min(0.05) * 12.0;
        context.request_repaint();
    }
    navigation.pan_by(pan);
    let hover = over.map(|pos| pointer(navigation, pos, erases, held));
    if let Some(hover) = hover {
        bench.drag(hover);
    }
    navigation.hover = hover.map(|hover| hover.at);
    navigation.heading = if moved.x.abs() > 1.0 { moved.x.signum() as i32 } else { navigation.heading };
    if let Some(hover) = hover {
        context.set_cursor_icon(match bench.tool.declaration().works_with {
            _ if navigation.is_panning => CursorIcon::Grabbing,
            _ if holds_space => CursorIcon::Grab,
            _ if !bench.is_busy() && stepped_into(bench, hover).is_some() => CursorIcon::PointingHand,
            _ if handles::under(bench, hover).is_some() => CursorIcon::PointingHand,
            WorksWith::Selection { moves_it: true } if bench.document.selection.has_cell(hover.cell()) => {
                CursorIcon::Move
            }
            WorksWith::Selection { moves_it: true } => CursorIcon::Default,
            _ => CursorIcon::Crosshair,
        });
    }
}

/// The level round this one that a press would go into. A handle that lies over it, or a link to end there, comes first.
fn stepped_into(bench: &Workbench, pointer: Pointer) -> Option<(Stem, Point)> {
    let ends_link = bench.tool == Tool::Link && bench.can_end_link_at(pointer.at);
    let (slot, corner) = bench.document.neighbour_at(pointer.at).filter(|_| !bench.is_busy() && !ends_link)?;
    handles::under(bench, pointer).is_none().then(|| (slot.stem.clone(), corner))
}

fn pointer(navigation: &Navigation, pos: Pos2, erases: bool, modifiers: Modifiers) -> Pointer {
    let (at, reach) = navigation
        .projection()
        .map(|projection| (projection.to_level(pos).point(), (REACH / projection.scale).ceil() as i32))
        .unwrap_or_default();
    Pointer { at, erases, shift: modifiers.shift, command: modifiers.command, alt: modifiers.alt, reach }
}
