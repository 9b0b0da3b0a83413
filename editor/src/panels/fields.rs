//! A row of the inspector for any declared field. It matches on the field's shape, never on a kind.

use super::rows::{drag, labelled};
use super::{swatch, widgets};
use crate::renderer::Renderer;
use crate::theme;
use egui::{Align, ComboBox, Layout, Response, RichText, TextEdit, Ui, vec2};
use foothold_runtime::window::Bindings;
use foothold_shared::field::{AssetClass, label_of};
use foothold_shared::rules::{Group, Preset};
use foothold_shared::{Colour, Field, Milli, Pack, Props, Settings, Shape, Value, counted};
use std::sync::Arc;

pub enum Change {
    Set(Value),
    /// Back to what it inherits.
    Reset,
}

impl Change {
    pub fn apply(self, props: &mut Props, inherited: &Props, field: &'static Field) {
        match self {
            Self::Set(value) => props.set_over(inherited, field, value),
            Self::Reset => props.remove(field),
        }
    }
}

/// `is_set` marks a value that is not inherited; `is_mixed` one that differs among the things being edited.
pub fn row(
    ui: &mut Ui,
    renderer: &mut Renderer,
    pack: &Pack,
    field: &'static Field,
    value: Value,
    is_set: bool,
    is_mixed: bool,
) -> Option<Change> {
    let label = RichText::new(if is_mixed { format!("{} (mixed)", field.label) } else { field.label.into() });
    let is_wide = matches!(field.shape, Shape::Text { multiline: true } | Shape::Set { .. });
    let scope = ui.push_id(field.key, |ui| {
        let mut change = labelled(ui, if is_set { label.strong() } else { label }, field.help, |ui| {
            let reset = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let reset = egui::Button::new(theme::icon(ui.ctx(), "undo").fit_to_exact_size(vec2(12.0, 12.0)))
                    .image_tint_follows_text_color(true)
                    .frame(false);
                let reset = ui
                    .add_visible(is_set, reset)
                    .accessible_name(format!("Reset {}", field.label))
                    .on_hover_text("Back to the inherited value")
                    .clicked();
                let edited = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    (!is_wide).then(|| widget_for(ui, renderer, pack, field, &value)).flatten()
                });
                if reset { Some(Change::Reset) } else { edited.inner.map(Change::Set) }
            });
            reset.inner
        });
        if is_wide {
            change = widget_for(ui, renderer, pack, field, &value).map(Change::Set).or(change);
        }
        change
    });
    scope.inner
}

fn combo(ui: &mut Ui, shown: impl Into<egui::WidgetText>, options: impl FnOnce(&mut Ui)) -> Response {
    let shown: egui::WidgetText = shown.into();
    let combo = ComboBox::from_id_salt("options").width(ui.available_width()).height(360.0).truncate();
    let combo = combo.selected_text(shown.clone()).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    // A long name is cut short in the box.
    combo.show_ui(ui, options).response.on_hover_text(shown)
}

/// One option of a combo box, which closes when it is picked.
fn option(ui: &mut Ui, edited: &mut Value, value: Value, label: &str) {
    if ui.selectable_value(edited, value, label).clicked() {
        ui.close();
    }
}

/// The new value, if it was changed.
fn widget_for(
    ui: &mut Ui,
    renderer: &mut Renderer,
    pack: &Pack,
    field: &'static Field,
    value: &Value,
) -> Option<Value> {
    let mut edited = value.clone();
    let response = match (&field.shape, &mut edited) {
        (_, Value::Flag(on)) => ui.checkbox(on, ""),
        (&Shape::Number { least, most, unit, .. }, Value::Number(number)) => {
            let mut shown = number.to_f64();
            let speed = if unit.is_whole() { 0.3 } else { (most.to_f64() / 400.0).clamp(0.002, 0.04) };
            let widget = drag(&mut shown, least.to_f64()..=most.to_f64()).speed(speed).suffix(unit.suffix());
            let response = ui.add(
                widget.custom_formatter(|value, _| Milli::of(value).to_string()).max_decimals(if unit.is_whole() {
                    0
                } else {
                    3
                }),
            );
            edited = if response.changed() { field.nearest(Milli::of(shown)) } else { edited };
            response
        }
        (Shape::Choice { options, .. }, &mut Value::Choice(chosen)) => {
            combo(ui, label_of(options.get(usize::from(chosen)).unwrap_or(&"")), |ui| {
                for (index, name) in (0..).zip(*options) {
                    option(ui, &mut edited, Value::Choice(index), &label_of(name));
                }
            })
        }
        (Shape::Set { options, .. }, Value::Set(bits)) => {
            let toggles = |ui: &mut Ui| {
                for (bit, name) in (0..).zip(*options).filter(|(_, name)| pack.genre.offers(name)) {
                    let button = egui::Button::new(label_of(name)).selected(*bits >> bit & 1 == 1);
                    if ui.add(button).on_hover_text(field.help).clicked() {
                        *bits ^= 1 << bit;
                    }
                }
            };
            ui.horizontal_wrapped(toggles).response
        }
        (&Shape::Asset { class, .. }, Value::Text(name)) => {
            let shown = if name.is_empty() { "None".into() } else { name.to_string() };
            combo(ui, shown, |ui| art_names(ui, renderer, class, &mut edited))
        }
        (Shape::Keys { .. }, Value::Text(names)) => keys(ui, names),
        (shape, Value::Text(text)) => {
            let mut typed = text.to_string();
            let widget = if matches!(shape, Shape::Text { multiline: true }) {
                TextEdit::multiline(&mut typed).desired_rows(2)
            } else {
                TextEdit::singleline(&mut typed)
            };
            let response = ui.add(widget.desired_width(f32::INFINITY));
            *text = typed.into();
            response
        }
        (_, Value::Colour(Colour(rgb))) => {
            // Rounding in the picker's colour conversion must not count as an edit.
            let mut picked = *rgb;
            let response = ui.color_edit_button_srgb(&mut picked);
            *rgb = if response.changed() { picked } else { *rgb };
            response
        }
        (_, Value::Path(points)) => ui.weak(counted(points.len(), "point")),
        (_, Value::Links(ids)) => {
            ui.weak(if ids.is_empty() { "Drag the pink dot".into() } else { format!("{} linked", ids.len()) })
        }
        (_, &mut Value::Level(chosen)) => {
            let shown = chosen.map_or("The next level", |id| {
                pack.index_of_id(id).map_or("A missing level", |index| pack.levels[index].name())
            });
            combo(ui, shown, |ui| {
                option(ui, &mut edited, Value::Level(None), "The next level");
                for level in pack.readable_levels() {
                    option(ui, &mut edited, Value::Level(Some(level.id)), &level.name);
                }
            })
        }
        _ => return None,
    };
    response.accessible_name(field.label).on_hover_text(field.help);
    (edited != *value).then_some(edited)
}

fn art_names(ui: &mut Ui, renderer: &mut Renderer, class: AssetClass, edited: &mut Value) {
    let id = ui.scope_id().with("search");
    let assets = renderer.assets;
    let mut search: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if class == AssetClass::Sprite {
        widgets::search_box(ui, &mut search, "sprites", 160.0);
        ui.data_mut(|data| data.insert_temp(id, search.clone()));
    }
    option(ui, edited, Value::Text("".into()), "None");
    let is_pose = |name: &str| name.split_once('/').is_some_and(|(family, _)| assets.art.sprites.contains_key(family));
    for name in assets
        .art
        .names(class)
        .into_iter()
        .filter(|name| widgets::matches(&search, name) && !(class == AssetClass::Sprite && is_pose(name)))
    {
        ui.horizontal(|ui| {
            if class == AssetClass::Sprite {
                let (rect, _) = ui.allocate_exact_size(vec2(24.0, 24.0), egui::Sense::hover());
                swatch::of_sprite(ui, renderer, rect, name, 0.0, 1.0);
            }
            option(ui, edited, Value::Text(name.as_str().into()), name);
        });
    }
}

/// While it has the focus, each key that is pressed is added to the list or taken out of it.
fn keys(ui: &mut Ui, names: &mut Arc<str>) -> Response {
    let mut shown = names.to_string();
    let response = ui.add(TextEdit::singleline(&mut shown).hint_text("Press keys").desired_width(f32::INFINITY));
    for event in ui.input(|input| input.events.clone()).into_iter().filter(|_| response.has_focus()) {
        if let egui::Event::Key { key, physical_key, pressed: true, repeat: false, .. } = event {
            let key = physical_key.unwrap_or(key);
            let mut keys = Bindings::read(names);
            match keys.iter().position(|own| *own == key) {
                _ if key == egui::Key::Backspace => keys.truncate(keys.len().saturating_sub(1)),
                Some(index) => {
                    keys.remove(index);
                }
                None => keys.push(key),
            }
            *names = Bindings::write(&keys).into();
        }
    }
    response
}

/// All the fields of `groups`, each under its heading. Returns the values after this frame's edit, if there was one.
pub fn groups(
    ui: &mut Ui,
    renderer: &mut Renderer,
    pack: &Pack,
    groups: &[&Group],
    presets: &[Preset],
    values: Settings,
) -> Option<Props> {
    let mut props = values.own.clone();
    if !presets.is_empty() {
        labelled(ui, "Preset", "Sets abilities, movement and health all at once", |ui| {
            let presets = |ui: &mut Ui| {
                for preset in presets
                    .iter()
                    .filter(|preset| ui.button(preset.label).on_hover_text(preset.help).clicked())
                    .collect::<Vec<_>>()
                {
                    preset.apply(&mut props, values.inherited);
                    ui.close();
                }
            };
            combo(ui, "Choose…", presets)
                .accessible_name("Preset")
                .on_hover_text("Sets abilities, movement and health all at once");
        });
    }
    for (index, group) in groups.iter().enumerate() {
        egui::CollapsingHeader::new(group.label).default_open(index < 2).show_unindented(ui, |ui| {
            for field in group.fields.iter().filter(|field| !field.idle_while.is_some_and(|flag| values.get(flag))) {
                let change =
                    row(ui, renderer, pack, field, values.value(field), values.own.value(field).is_some(), false);
                if let Some(change) = change {
                    change.apply(&mut props, values.inherited, field);
                }
            }
        });
    }
    (props != *values.own).then_some(props)
}
