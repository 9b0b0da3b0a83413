//! The Art and sound window: every name in the art, and taking in a designer's files under new names or old ones.

use super::renaming::{self, Named};
use super::{art_entries, widgets};
use crate::app::Editor;
use crate::app::file_dialog::Purpose;
use egui::{Context, Ui};
use foothold_runtime::bundled;
use foothold_runtime::view::{Media, Sheet};
use foothold_shared::art::{Art, Backdrop, Background, Layout, Material, Sprite, Tileset};
use foothold_shared::layer::Stack;
use foothold_shared::project::Renames;
use foothold_shared::{Colour, Milli, Pack, PackPath, Size, disk, ids};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

/// One of the manifest's tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ArtTable {
    #[default]
    Sprites,
    Materials,
    Tilesets,
    Backgrounds,
    Sounds,
    Music,
    Fonts,
}

/// Runs `$body` with `$table` bound to a shelf's table in `$art`, whatever that holds.
macro_rules! with_table {
    ($shelf:expr, $art:expr, |$table:ident| $body:expr) => {
        with_table!(@ $shelf, $art, $table, $body, Sprites sprites, Materials materials, Tilesets tilesets, Backgrounds backgrounds, Sounds sounds, Music music, Fonts fonts)
    };
    (@ $shelf:expr, $art:expr, $table:ident, $body:expr, $($variant:ident $field:ident),*) => {
        match ($shelf, $art) { $((ArtTable::$variant, Art { $field: $table, .. }) => $body),* }
    };
}

impl ArtTable {
    const ALL: [Self; 7] =
        [Self::Sprites, Self::Materials, Self::Tilesets, Self::Backgrounds, Self::Sounds, Self::Music, Self::Fonts];

    pub fn label(self) -> String {
        format!("{self:?}")
    }

    const fn help(self) -> &'static str {
        match self {
            Self::Sprites => {
                "Frames side by side. A name such as hero/run is a pose, and decor/… is a decoration for the palette."
            }
            Self::Materials => "Ground that tiles itself, from a 3×3, 16- or 47-tile sheet of any tile size.",
            Self::Tilesets => "Images cut into tiles, to paint on art layers.",
            Self::Backgrounds => "Layers of scenery behind a level.",
            Self::Sounds => "Effects, as WAV or Ogg Vorbis. Replace one to change what an event sounds like.",
            Self::Music => "Loops, as WAV or Ogg Vorbis.",
            Self::Fonts => "TrueType or OpenType fonts for the player's menus and HUD.",
        }
    }

    pub const fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Sounds | Self::Music => &["wav", "ogg"],
            Self::Fonts => &["ttf", "otf"],
            _ => &["png", "jpg", "jpeg"],
        }
    }

    /// Where a file that is dropped on the window goes.
    pub fn for_file(path: &Path) -> Option<Self> {
        let ending = path.extension()?.to_str()?.to_lowercase();
        [Self::Tilesets, Self::Music, Self::Fonts].into_iter().find(|shelf| shelf.endings().contains(&ending.as_str()))
    }

    const fn media(self) -> Option<Media> {
        match self {
            Self::Sounds => Some(Media::Effect),
            Self::Music => Some(Media::Music),
            Self::Fonts => Some(Media::Font),
            Self::Sprites | Self::Materials | Self::Tilesets | Self::Backgrounds => None,
        }
    }

    /// Why one of the pack's own entries cannot be called `name`. Under a built-in name it takes that one's place.
    pub(super) fn objection(self, art: &Art, name: &str) -> Option<&'static str> {
        // Levels know a material by its symbol, which its name would not change.
        if self.has(art, name) || self == Self::Materials && self.has(bundled::art(), name) {
            Some("another entry has that name")
        } else {
            (!Stack::is_valid_source(name)).then_some("a name here has no spaces, and none of * + : ! \" \\")
        }
    }

    /// Renames one of the pack's own entries, and all that uses it.
    pub(super) fn rename(self, pack: &mut Pack, old: &str, new: &str) {
        with_table!(self, Arc::make_mut(&mut pack.art), |table| {
            let entry = table.remove(old);
            table.extend(entry.map(|entry| (new.to_owned(), entry)));
        });
        let mut renames = Renames::default();
        let names = match self {
            Self::Sprites => &mut renames.sprites,
            Self::Tilesets => &mut renames.tilesets,
            Self::Backgrounds => &mut renames.backgrounds,
            Self::Music => &mut renames.music,
            Self::Fonts => &mut renames.fonts,
            Self::Materials | Self::Sounds => return,
        };
        names.insert(old.into(), new.into());
        renames.apply_to_pack(pack);
    }

    fn has(self, art: &Art, name: &str) -> bool {
        with_table!(self, art, |table| table.contains_key(name))
    }
}

/// What to do with the file that a designer is about to choose.
#[derive(Clone, Debug)]
pub struct Import {
    pub shelf: ArtTable,
    /// The entry whose file it becomes. For one of the pack's own backgrounds, it becomes one more layer.
    pub replaces: Option<String>,
}

/// A frame's size from a name such as `Run (32x32).png`.
fn size_in_name(name: &str) -> Option<Size> {
    let word = name
        .split(|letter: char| !letter.is_ascii_digit() && letter != 'x')
        .find_map(|word| word.split_once('x').filter(|(a, b)| !a.is_empty() && !b.is_empty()))?;
    Some((word.0.parse::<u16>().ok()?, word.1.parse::<u16>().ok()?).into())
}

impl Import {
    pub fn carry_out(&self, editor: &mut Editor, path: &Path) {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let read = disk::read(path).map_err(|error| error.to_string()).map(Arc::<[u8]>::from).and_then(|bytes| {
            self.shelf.media().map_or(Ok(()), |media| media.check(&bytes))?;
            let size =
                if self.shelf.endings().contains(&"png") { Sheet::new(bytes.clone())?.size } else { Size::default() };
            Ok((bytes, size))
        });
        let (bytes, size) = match read {
            Ok(read) => read,
            Err(message) => return editor.fail("The file could not be used", message),
        };
        let base =
            ids::slug(path.file_stem().unwrap_or_default().to_string_lossy().split('(').next().unwrap_or_default());
        let name = self
            .replaces
            .clone()
            .unwrap_or_else(|| ids::unique(&base, "-", |name| self.shelf.has(&editor.assets.art, name)));
        let assets = editor.assets.clone();
        let added = editor.bench.document.edit(|project| {
            let image = project.add_art(&file_name, bytes);
            let art = Arc::make_mut(&mut project.pack.art);
            // An image of the same size is cut as the old one was.
            match self
                .image_in(art, &name)
                .filter(|old| assets.own_sheet(old).is_ok_and(|old| assets.sheet(old).size == size))
            {
                Some(old) => {
                    *old = image;
                    Ok(())
                }
                None => self.enter(art, name.clone(), image, size, size_in_name(&file_name)),
            }
        });
        editor.report(added);
        editor.panels.art =
            ArtWindow { is_open: true, shelf: self.shelf, chosen: name, ..std::mem::take(&mut editor.panels.art) };
    }

    fn image_in<'a>(&self, art: &'a mut Art, name: &str) -> Option<&'a mut PackPath> {
        match self.shelf {
            ArtTable::Sprites => art.sprites.get_mut(name).map(|sprite| &mut sprite.image),
            ArtTable::Materials => art.materials.get_mut(name).map(|material| &mut material.image),
            ArtTable::Tilesets => art.tilesets.get_mut(name).map(|tileset| &mut tileset.image),
            _ => None,
        }
    }

    /// Makes the entry, with a first guess at how the image is cut.
    fn enter(
        &self,
        art: &mut Art,
        name: String,
        image: PackPath,
        size: Size,
        stated: Option<Size>,
    ) -> Result<(), String> {
        let stated = stated.filter(|frame| frame.width <= size.width && frame.height <= size.height);
        match self.shelf {
            ArtTable::Sprites => {
                let frame = stated.unwrap_or(if size.width % size.height == 0 {
                    Size::new(size.height, size.height)
                } else {
                    size
                });
                let once = bundled::art().sprites.get(&name).is_some_and(|sprite| sprite.once);
                art.sprites.insert(
                    name,
                    Sprite {
                        frames: (size.width / frame.width) as u16,
                        fps: Milli::from_whole(14),
                        once,
                        ..Sprite::still(image, frame)
                    },
                );
            }
            ArtTable::Materials => {
                let fitting = |layout: &Layout| {
                    size.width * i32::from(layout.tiles().1) == size.height * i32::from(layout.tiles().0)
                        && size.width % i32::from(layout.tiles().0) == 0
                };
                let layout = Layout::ALL.into_iter().find(fitting);
                let tile = stated
                    .map(|tile| tile.width as u16)
                    .or(layout.map(|layout| size.width as u16 / layout.tiles().0))
                    .unwrap_or(16);
                let symbol = art
                    .materials
                    .get(&name)
                    .or(bundled::art().materials.get(&name))
                    .map(|old| old.symbol)
                    .or(art.free_symbol());
                let symbol = symbol.ok_or("a pack has at most 35 materials of its own")?;
                art.materials.insert(
                    name,
                    Material { symbol, image, at: (0, 0), tile, layout: layout.unwrap_or(Layout::Box9), extras: false },
                );
            }
            ArtTable::Tilesets => {
                drop(art.tilesets.insert(name, Tileset::new(image, stated.unwrap_or(Size::new(16, 16)))))
            }
            ArtTable::Backgrounds => {
                let layers = &mut art
                    .backgrounds
                    .entry(name)
                    .or_insert(Background { sky: Colour::hex(0x62_c2ee), layers: Vec::new() })
                    .layers;
                layers.push(Backdrop {
                    image,
                    parallax: Milli(100 + 150 * layers.len().min(6) as i32),
                    drift: Milli(0),
                    tiled: size.height <= 128 && layers.is_empty(),
                });
            }
            ArtTable::Sounds => drop(art.sounds.insert(name, image)),
            ArtTable::Music => drop(art.music.insert(name, image)),
            ArtTable::Fonts => drop(art.fonts.insert(name, image)),
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct ArtWindow {
    pub is_open: bool,
    pub shelf: ArtTable,
    pub chosen: String,
    search: String,
}

pub fn show(context: &Context, editor: &mut Editor) {
    let mut is_open = editor.panels.art.is_open;
    let window = egui::Window::new("Art and sound")
        .open(&mut is_open)
        .collapsible(false)
        .default_size(egui::vec2(980.0, 760.0).min(context.content_rect().size() * 0.9));
    window.pivot(egui::Align2::CENTER_CENTER).default_pos(context.content_rect().center()).show(context, |ui| {
        let state = &mut editor.panels.art;
        let tabs = ui.horizontal(|ui| {
            ArtTable::ALL
                .map(|shelf| ui.selectable_value(&mut state.shelf, shelf, shelf.label()).on_hover_text(shelf.help()))
        });
        if tabs.inner.iter().any(egui::Response::changed) {
            state.search.clear();
        }
        ui.weak(editor.panels.art.shelf.help());
        egui::Panel::left("art names").exact_size(200.0).resizable(false).show(ui, |ui| names(ui, editor));
        egui::CentralPanel::default()
            .show(ui, |ui| egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| entry(ui, editor)));
    });
    if std::mem::replace(&mut editor.panels.art.is_open, is_open) && !is_open {
        editor.frontend.audio.stop_music();
    }
}

fn names(ui: &mut Ui, editor: &mut Editor) {
    let (shelf, own) = (editor.panels.art.shelf, editor.document().pack().art.clone());
    ui.add_space(4.0);
    if shelf != ArtTable::Sounds
        && ui
            .button("Add from a file…")
            .on_hover_text("The file is copied into the pack's art folder, and reloads whenever it changes there")
            .clicked()
    {
        editor.ask_for_path(Purpose::Art(Import { shelf, replaces: None }), "");
    }
    let state = &mut editor.panels.art;
    widgets::search_box(ui, &mut state.search, "names", f32::INFINITY);
    let all: BTreeSet<_> = [&*own, bundled::art()]
        .into_iter()
        .flat_map(|art| with_table!(shelf, art, |table| table.keys().collect::<Vec<_>>()))
        .collect();
    if !all.contains(&state.chosen) {
        state.chosen = all.first().map(|name| (*name).clone()).unwrap_or_default();
    }
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for name in all.into_iter().filter(|name| widgets::matches(&state.search, name)) {
            let mark = egui::RichText::new(if shelf.has(&own, name) { "yours" } else { "" }).small();
            let button = ui.add_sized(
                [ui.available_width(), 20.0],
                egui::Button::selectable(*name == state.chosen, name.as_str()).right_text(mark).truncate(),
            );
            if button.accessible_name(name.as_str()).clicked() {
                state.chosen = name.clone();
            }
        }
    });
}

fn entry(ui: &mut Ui, editor: &mut Editor) {
    let (shelf, name) = (editor.panels.art.shelf, editor.panels.art.chosen.clone());
    let mut art = Art::clone(&editor.document().pack().art);
    let (is_own, is_built_in) = (shelf.has(&art, &name), shelf.has(bundled::art(), &name));
    if !is_own && !is_built_in {
        return;
    }
    ui.horizontal(|ui| {
        let field = ui.add_enabled_ui(is_own && !is_built_in, |ui| {
            renaming::field(ui, editor, Named::Art(shelf, name.clone()), 190.0)
        });
        field.inner.accessible_name("Entry name").on_hover_text("What levels call it. They follow a new name.");
        let label = if shelf == ArtTable::Backgrounds && is_own { "Add a layer…" } else { "Replace with a file…" };
        if ui.button(label).on_hover_text("Uses a file of yours wherever this is used").clicked() {
            editor.ask_for_path(Purpose::Art(Import { shelf, replaces: Some(name.clone()) }), "");
        }
        if is_own
            && ui
                .button(if is_built_in { "Use the built-in one" } else { "Remove" })
                .on_hover_text("Its file stays in the art folder")
                .clicked()
        {
            with_table!(shelf, &mut art, |table| drop(table.remove(&name)));
        }
    });
    ui.separator();
    art_entries::show(ui, editor, shelf, &name, &mut art);
    if art != *editor.document().pack().art {
        editor.bench.document.edit(|project| project.pack.art = Arc::new(art));
    }
}
