//! The art and the packs that are built into the programs.

use foothold_shared::art::Art;
use foothold_shared::files::{self, Files};
use foothold_shared::{FileError, PackPath, Project};
use include_dir::{Dir, include_dir};
use std::sync::LazyLock;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../assets");
static PACKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../levels");

/// The built-in art manifests, each read as a pack's own is.
pub fn manifests() -> impl Iterator<Item = Result<Art, FileError>> {
    let is_manifest = |file: &&include_dir::File| file.path().extension().is_some_and(|ending| ending == "ron");
    ASSETS
        .files()
        .filter(is_manifest)
        .map(|file| files::from_ron(&file.path().to_string_lossy(), file.contents_utf8().unwrap_or_default()))
}

pub fn art() -> &'static Art {
    static ART: LazyLock<Art> = LazyLock::new(|| {
        let mut all = Art::default();
        manifests().flatten().for_each(|art| all.extend(art));
        all
    });
    &ART
}

pub fn asset(path: &PackPath) -> Option<&'static [u8]> {
    ASSETS.get_file(path.as_str()).map(include_dir::File::contents)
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
