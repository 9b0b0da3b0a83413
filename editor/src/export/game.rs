//! A pack put inside a player: as a program, or as a web page.

use base64::Engine;
use foothold_runtime::{attachment, bundled};
use foothold_shared::rules::{look, presentation};
use foothold_shared::{FileError, PackPath, Project, disk};
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const WEB_PLAYER: &str = "foothold-web.html";
/// The places in the web player that an export fills, in order.
const TITLE: &str = "{{title}}";
const PACK: &str = "{{pack}}";

/// The player that came with this program: beside it, or in a build folder's `web` beside its own.
fn beside_us(name: &str, how_to_get: &str) -> Result<PathBuf, FileError> {
    let program = std::env::current_exe().and_then(|path| path.canonicalize()).unwrap_or_default();
    let folder = disk::folder_of(&program);
    let found =
        [folder.join(name), disk::folder_of(folder).join("web").join(name)].into_iter().find(|path| disk::exists(path));
    found.ok_or_else(|| {
        FileError::new(folder.join(name).display(), how_to_get.replace("FOLDER", &folder.display().to_string()))
    })
}

/// The pack as a player needs it, which is without proofs.
fn archive(mut project: Project) -> Result<Vec<u8>, FileError> {
    project.files.retain(|path, _| !path.as_str().starts_with("proofs/"));
    project.to_archive()
}

/// Reads the program to attach a pack to: `chosen`, or else the one for this system.
pub fn app_player(chosen: Option<&Path>) -> Result<Vec<u8>, FileError> {
    let missing = "the player is missing. `scripts/run`, the README's `cargo install` line and the release archive all put it beside the editor; or name one with --player";
    let path =
        chosen.map_or_else(|| beside_us(&format!("foothold-player{EXE_SUFFIX}"), missing), |path| Ok(path.into()))?;
    let bytes = disk::read(&path)?;
    let is_program =
        [&b"\x7fELF"[..], b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"].iter().any(|magic| bytes.starts_with(magic));
    is_program
        .then_some(bytes)
        .ok_or_else(|| FileError::new(path.display(), "this is not a program for Linux, Windows or macOS"))
}

pub fn write_app(project: Project, player: Vec<u8>, out: &Path) -> Result<(), FileError> {
    disk::write_program(out, &attachment::attach(player, &archive(project)?))
}

pub fn web_player(chosen: Option<&Path>) -> Result<Vec<u8>, FileError> {
    let missing = "the web player is missing. Run `scripts/build-web FOLDER` in Foothold's source to build it, or copy it there from a release archive";
    let path = chosen.map_or_else(|| beside_us(WEB_PLAYER, missing), |path| Ok(path.into()))?;
    let (bytes, stamp) = (disk::read(&path)?, concat!("content=\"Foothold ", env!("CARGO_PKG_VERSION"), "\""));
    match std::str::from_utf8(&bytes).is_ok_and(|page| [stamp, TITLE, PACK].iter().all(|part| page.contains(part))) {
        true => Ok(bytes),
        false => Err(FileError::new(
            path.display(),
            "this is not the web player of this version of Foothold; `scripts/build-web` builds it",
        )),
    }
}

pub fn write_web(mut project: Project, player: &[u8], out: &Path) -> Result<(), FileError> {
    // The web player has no music of its own, so the page carries only the built-in tunes that the game plays.
    let pack = project.pack.clone();
    let tunes = pack
        .readable_levels()
        .map(|level| pack.rules_of(level).get(&look::MUSIC))
        .chain([pack.shows().get(&presentation::TITLE_MUSIC)]);
    for name in tunes.filter(|name| !pack.art.music.contains_key(&**name)) {
        if let Some(bytes) = bundled::art().music.get(&*name).and_then(bundled::asset) {
            let path: PackPath = project.add_art(&format!("{name}.ogg"), bytes.into());
            Arc::make_mut(&mut project.pack.art).music.insert(name.to_string(), path);
        }
    }
    let page = String::from_utf8_lossy(player);
    let (head, rest) = page.split_once(TITLE).unwrap_or_default();
    let (middle, tail) = rest.split_once(PACK).unwrap_or_default();
    let title = quick_xml::escape::escape(pack.title.replace(char::is_control, " "));
    let archive = base64::engine::general_purpose::STANDARD.encode(archive(project)?);
    disk::write(out, [head, &title, middle, &archive, tail].concat().as_bytes())
}
