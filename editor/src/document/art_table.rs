//! The tables of a pack's art, and what can be done to an entry in any of them.

use foothold_runtime::bundled;
use foothold_runtime::view::Media;
use foothold_shared::Pack;
use foothold_shared::art::Art;
use foothold_shared::layer::Stack;
use foothold_shared::project::Renames;
use std::path::Path;
use std::sync::Arc;

/// One of the manifest's tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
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

/// Runs `$body` with `$table` bound to one of the tables in `$art`, whatever that holds.
macro_rules! with_table {
    ($which:expr, $art:expr, |$table:ident| $body:expr) => {
        with_table!(@ $which, $art, $table, $body, Sprites sprites, Materials materials, Tilesets tilesets, Backgrounds backgrounds, Sounds sounds, Music music, Fonts fonts)
    };
    (@ $which:expr, $art:expr, $table:ident, $body:expr, $($variant:ident $field:ident),*) => {
        match ($which, $art) { $((ArtTable::$variant, Art { $field: $table, .. }) => $body),* }
    };
}

impl ArtTable {
    pub fn label(self) -> &'static str {
        self.into()
    }

    pub const fn help(self) -> &'static str {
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
        [Self::Tilesets, Self::Music, Self::Fonts].into_iter().find(|table| table.endings().contains(&ending.as_str()))
    }

    pub(super) const fn media(self) -> Option<Media> {
        match self {
            Self::Sounds => Some(Media::Effect),
            Self::Music => Some(Media::Music),
            Self::Fonts => Some(Media::Font),
            Self::Sprites | Self::Materials | Self::Tilesets | Self::Backgrounds => None,
        }
    }

    /// Why one of the pack's own entries cannot be called `name`. Under a built-in name it takes that one's place.
    pub fn objection(self, art: &Art, name: &str) -> Option<&'static str> {
        // Levels refer to a material by symbol, so taking a built-in material's name would not replace it.
        if self.has(art, name) || self == Self::Materials && self.has(bundled::art(), name) {
            Some("another entry has that name")
        } else {
            (!Stack::is_valid_source(name)).then_some("a name here has no spaces, and none of * + : ! \" \\")
        }
    }

    /// Renames one of the pack's own entries, and all that uses it.
    pub fn rename(self, pack: &mut Pack, old: &str, new: &str) {
        with_table!(self, Arc::make_mut(&mut pack.art), |entries| {
            let entry = entries.remove(old);
            entries.extend(entry.map(|entry| (new.to_owned(), entry)));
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

    pub fn has(self, art: &Art, name: &str) -> bool {
        with_table!(self, art, |entries| entries.contains_key(name))
    }

    pub fn names(self, art: &Art) -> Vec<&String> {
        with_table!(self, art, |entries| entries.keys().collect())
    }

    pub fn remove(self, art: &mut Art, name: &str) {
        with_table!(self, art, |entries| {
            entries.remove(name);
        });
    }
}
