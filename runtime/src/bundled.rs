//! The art and the packs that are built into the programs.

use foothold_shared::art::Art;
use foothold_shared::files::{self, Files};
use foothold_shared::{FileError, PackPath, Project};
use include_dir::{Dir, include_dir};
use std::sync::LazyLock;

const MANIFESTS: [(&str, &str); 5] = [
    ("actors.ron", include_str!("../../assets/actors.ron")),
    ("arena.ron", include_str!("../../assets/arena.ron")),
    ("audio.ron", include_str!("../../assets/audio.ron")),
    ("shooter.ron", include_str!("../../assets/shooter.ron")),
    ("world.ron", include_str!("../../assets/world.ron")),
];
static FONT: &[u8] = include_bytes!("../../assets/pixel.ttf");
/// A web page carries its one pack, and only the tunes which that plays.
static FOLDERS: &[(&str, Dir)] = &[
    ("art/", include_dir!("$CARGO_MANIFEST_DIR/../assets/art")),
    ("sounds/", include_dir!("$CARGO_MANIFEST_DIR/../assets/sounds")),
    #[cfg(not(target_family = "wasm"))]
    ("music/", include_dir!("$CARGO_MANIFEST_DIR/../assets/music")),
];
#[cfg(not(target_family = "wasm"))]
static PACKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../levels");
#[cfg(target_family = "wasm")]
static PACKS: Dir = Dir::new("", &[]);

/// The built-in art manifests, each read as a pack's own is.
pub fn manifests() -> impl Iterator<Item = Result<Art, FileError>> {
    MANIFESTS.into_iter().map(|(name, text)| files::from_ron(name, text))
}

pub fn art() -> &'static Art {
    static ART: LazyLock<Art> = LazyLock::new(|| {
        let mut all = Art::default();
        for art in manifests().flatten() {
            all.extend(art);
        }
        all
    });
    &ART
}

pub fn asset(path: &PackPath) -> Option<&'static [u8]> {
    let in_folder = FOLDERS.iter().find_map(|(name, folder)| folder.get_file(path.as_str().strip_prefix(name)?));
    in_folder.map(include_dir::File::contents).or((path.as_str() == "pixel.ttf").then_some(FONT))
}

/// The bundled packs' folder names.
pub fn pack_names() -> impl Iterator<Item = &'static str> {
    PACKS.dirs().filter_map(|folder| folder.path().to_str())
}

/// A copy of a bundled pack, which is not tied to any place on disk.
pub fn pack(name: &str) -> Result<Project, FileError> {
    let mut files = Files::new();
    let mut folders: Vec<_> = PACKS.get_dir(name).into_iter().collect();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let inside = file.path().strip_prefix(name).unwrap_or(file.path()).to_string_lossy().into_owned();
            files.insert(
                PackPath::try_from(inside).map_err(|message| FileError::new(name, message))?,
                file.contents().into(),
            );
        }
    }
    Project::from_files(name, &files)
}
