//! The settings of one entry in the art, beside a live preview of it.

use super::{rows, swatch, widgets};
use crate::document::ArtTable;
use crate::renderer::Renderer;
use crate::theme::overlay;
use egui::emath::Numeric;
use egui::{Rect, Sense, Ui, vec2};
use foothold_runtime::view::{Painter, PointF, RectF, Rgba};
use foothold_runtime::window::{Audio, Projection};
use foothold_shared::art::{Art, Background, Layout, Material, Sprite, Tileset};
use foothold_shared::{Cell, CellRect, Grid, Ground, PackPath, Size, Terrain};
use std::ops::RangeInclusive;

/// A piece of ground with every sort of edge in it. `/` is a slope.
const SAMPLE: [&str; 6] = ["", ".#..../####..###", "..../######....#", ".#..###.###..#.#", ".#..########.###", ""];

pub fn show(ui: &mut Ui, renderer: &mut Renderer, audio: &mut Audio, table: ArtTable, name: &str, art: &mut Art) {
    let assets = renderer.assets;
    let seconds = ui.input(|input| input.time % 3_600.0) as f32;
    let stage = |ui: &mut Ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 150.0), Sense::hover());
        ui.painter().rect_filled(rect, 4.0, ui.visuals().widgets.hovered.bg_fill);
        rect
    };
    match table {
        ArtTable::Sprites => {
            let rect = stage(ui);
            let sprite = assets.sprite(name);
            swatch::of_sprite(ui, renderer, rect.shrink(6.0), name, seconds % (sprite.seconds() * 4.0), 4.0);
            if sprite.frame(0.0) != sprite.frame(sprite.seconds() * 0.99) {
                ui.ctx().request_repaint_after_secs(1.0 / 30.0);
            }
            if let Some(sprite) = art.sprites.get_mut(name) {
                self::sprite(ui, renderer, sprite);
            }
        }
        ArtTable::Materials => {
            let rect = stage(ui);
            let mut sample = Grid::new(17, SAMPLE.len() as i32);
            let ground = assets.art.materials.get(name).and_then(Material::ground).unwrap_or_default();
            let cell = |symbol| {
                [('#', ground), ('/', Terrain::SlopeRight.ground())]
                    .into_iter()
                    .find(|(own, _)| *own == symbol)
                    .map_or(Ground::EMPTY, |(_, ground)| ground)
            };
            for (row, text) in (0..).zip(SAMPLE) {
                sample.write_row(Cell::new(0, row), &text.chars().map(cell).collect::<Vec<_>>());
            }
            swatch::fit(ui, renderer, rect.shrink(6.0), 2.0, |scene| scene.terrain_where(&sample, |_, _| true));
            if let Some(material) = art.materials.get_mut(name) {
                self::material(ui, renderer, material);
            }
        }
        ArtTable::Tilesets => {
            if let Some(tileset) = art.tilesets.get_mut(name) {
                self::tileset(ui, renderer, tileset);
            }
        }
        ArtTable::Backgrounds => {
            let view = RectF::new(seconds * 30.0, 0.0, 480.0, 270.0);
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 270.0), Sense::hover());
            let mut scene = Painter::new(assets, view, seconds);
            let projection = Projection::fitting(view, rect, ui.pixels_per_point());
            scene.background(name, view.end().y, 0.0);
            renderer.draw(&ui.painter_at(projection.rect(view)), &scene.quads, projection);
            ui.ctx().request_repaint_after_secs(1.0 / 30.0);
            if let Some(background) = art.backgrounds.get_mut(name) {
                self::background(ui, background);
            }
        }
        ArtTable::Sounds if ui.button("Listen").on_hover_text("Plays it once").clicked() => audio.play(assets, name),
        ArtTable::Music if ui.button("Listen").on_hover_text("Plays it until this window is closed").clicked() => {
            audio.keep_playing(assets, name)
        }
        ArtTable::Fonts => {
            ui.weak("Choose it in Pack > Presentation, which has a preview.");
        }
        ArtTable::Sounds | ArtTable::Music => {}
    }
}

fn pair<N: Numeric>(ui: &mut Ui, label: &str, help: &str, values: [&mut N; 2], range: RangeInclusive<N>) {
    rows::labelled(ui, label, help, |ui| {
        for (value, axis) in values.into_iter().zip(["across", "down"]) {
            ui.add(rows::drag(value, range.clone())).accessible_name(format!("{label} {axis}")).on_hover_text(help);
        }
    });
}

/// The whole image with `cuts` outlined on it. Returns the corner, on a grid of `step`, that is pointed at.
fn sheet(
    ui: &mut Ui,
    renderer: &mut Renderer,
    path: &PackPath,
    step: Size,
    cuts: impl Iterator<Item = RectF>,
) -> Option<(u16, u16)> {
    let assets = renderer.assets;
    let id = match assets.own_sheet(path) {
        Ok(id) => id,
        Err(fault) => {
            ui.colored_label(ui.visuals().error_fg_color, format!("{path}: {fault}"));
            return None;
        }
    };
    let whole = RectF { corner: PointF::default(), size: assets.sheet(id).size.into() };
    ui.weak(path.as_str());
    let scale = (ui.available_width() / whole.size.x).min(3.0);
    let (room, response) = ui.allocate_exact_size(
        vec2(whole.size.x, whole.size.y) * if scale >= 1.0 { scale.floor() } else { scale },
        Sense::CLICK | Sense::DRAG,
    );
    let mut scene = Painter::new(assets, whole, 0.0);
    let projection = Projection::fitting(whole, room, ui.pixels_per_point());
    scene.put(id, whole, whole, Default::default(), Rgba::WHITE);
    ui.painter().rect_filled(projection.rect(whole), 0.0, ui.visuals().widgets.hovered.bg_fill);
    renderer.draw(ui.painter(), &scene.quads, projection);
    for cut in cuts.take(4_096).map(|cut| projection.rect(cut)).filter(|cut: &Rect| room.intersects(*cut)) {
        ui.painter_at(room).rect_stroke(cut, 0.0, (1.0, overlay::ROUTE), egui::StrokeKind::Inside);
    }
    let at = projection.to_level(room.shrink(1.0).clamp(response.interact_pointer_pos()?)).point();
    Some(((at.x / step.width * step.width) as u16, (at.y / step.height * step.height) as u16))
}

fn cuts(at: (u16, u16), size: Size, spacing: u16, (columns, rows): (i32, i32)) -> impl Iterator<Item = RectF> {
    let size = PointF::from(size);
    let spacing = f32::from(spacing);
    let corner = move |cell: Cell| {
        PointF::new(
            f32::from(at.0) + cell.column as f32 * (size.x + spacing),
            f32::from(at.1) + cell.row as f32 * (size.y + spacing),
        )
    };
    CellRect::sized(columns, rows).iter().map(move |cell| RectF { corner: corner(cell), size })
}

fn sprite(ui: &mut Ui, renderer: &mut Renderer, sprite: &mut Sprite) {
    pair(ui, "Frame size", "In the image's pixels", [&mut sprite.size.width, &mut sprite.size.height], 1..=8_192);
    pair(ui, "First frame at", "Or click on the image below", [&mut sprite.at.0, &mut sprite.at.1], 0..=8_191);
    rows::number(ui, "Frames", "How many lie side by side", &mut sprite.frames, 1..=1_024);
    rows::labelled(ui, "Frames a second", "How fast it plays", |ui| {
        rows::fraction(ui, "Frames a second", "How fast it plays", &mut sprite.fps, 0.0..=120.0)
    });
    rows::labelled(ui, "Scale", "Level pixels to one of the image's", |ui| {
        rows::fraction(ui, "Scale", "Level pixels to one of the image's", &mut sprite.scale, 0.01..=16.0)
    });
    pair(
        ui,
        "Offset",
        "Moves the picture against its hit box",
        [&mut sprite.offset.0, &mut sprite.offset.1],
        -256..=256,
    );
    rows::flag(ui, "Plays once", "Stops on the last frame", &mut sprite.once);
    rows::flag(ui, "Faces left", "Tick this if the image faces left", &mut sprite.mirrored);
    sprite.at =
        sheet(ui, renderer, &sprite.image, sprite.size, cuts(sprite.at, sprite.size, 0, (sprite.frames.into(), 1)))
            .unwrap_or(sprite.at);
}

fn material(ui: &mut Ui, renderer: &mut Renderer, material: &mut Material) {
    rows::labelled(ui, "Layout", "How its tiles are arranged", |ui| {
        for layout in Layout::ALL {
            ui.selectable_value(&mut material.layout, layout, layout.label());
        }
    });
    rows::number(ui, "Tile size", "In the image's pixels", &mut material.tile, 1..=1_024);
    pair(ui, "Corner at", "Or click on the image below", [&mut material.at.0, &mut material.at.1], 0..=8_191);
    if material.layout == Layout::Blob47 {
        rows::flag(
            ui,
            "Variants and slopes",
            "A fifth row holds three insides, three surfaces, two slopes and the two tiles under them",
            &mut material.extras,
        );
    }
    let tile = Size::from((material.tile, material.tile));
    let (columns, rows) = material.layout.tiles();
    material.at = sheet(ui, renderer, &material.image, tile, cuts(material.at, tile, 0, (columns.into(), rows.into())))
        .unwrap_or(material.at);
}

fn tileset(ui: &mut Ui, renderer: &mut Renderer, tileset: &mut Tileset) {
    pair(
        ui,
        "Tile size",
        "In the image's pixels; each tile is drawn to fill one cell",
        [&mut tileset.tile.width, &mut tileset.tile.height],
        1..=1_024,
    );
    rows::number(ui, "Margin", "Pixels round the whole image", &mut tileset.margin, 0..=256);
    rows::number(ui, "Spacing", "Pixels between tiles", &mut tileset.spacing, 0..=256);
    ui.weak("Its tiles are at the top of the palette.");
    sheet(
        ui,
        renderer,
        &tileset.image,
        tileset.tile,
        cuts((tileset.margin, tileset.margin), tileset.tile, tileset.spacing, (64, 64)),
    );
}

fn background(ui: &mut Ui, background: &mut Background) {
    let mut sky = background.sky.0;
    if rows::labelled(ui, "Sky", "Fills whatever the layers leave", |ui| {
        ui.color_edit_button_srgb(&mut sky).accessible_name("Sky").changed()
    }) {
        background.sky.0 = sky;
    }
    let mut removed = None;
    let mut raised = None;
    for (index, layer) in background.layers.iter_mut().enumerate() {
        rows::labelled(ui, layer.image.file_name().to_owned(), "The layers, farthest first", |ui| {
            ui.label("Parallax");
            rows::fraction(
                ui,
                "Parallax",
                "At 0 it stands still, and at 1 it moves with the level",
                &mut layer.parallax,
                0.0..=2.0,
            );
            ui.label("Drift");
            rows::fraction(ui, "Drift", "Pixels a second that it moves by itself", &mut layer.drift, -200.0..=200.0);
            ui.checkbox(&mut layer.tiled, "Tiled").on_hover_text("Repeats upwards too");
            if index > 0 && widgets::small_icon_button(ui, "up", "Send it farther") {
                raised = Some(index);
            }
            if widgets::small_icon_button(ui, "trash", "Remove the layer") {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = raised {
        background.layers.swap(index - 1, index);
    }
    if let Some(index) = removed {
        background.layers.remove(index);
    }
}
