//! A pack put inside a player: as a program, or as a web page.

use super::output;
use crate::platform::players::PlayerKind;
use base64::Engine;
use foothold_runtime::{attachment, bundled};
use foothold_shared::paths::folder_of;
use foothold_shared::rules::{look, presentation};
use foothold_shared::{FileError, PackPath, Project};
use quick_xml::escape::escape;
use std::path::Path;
use std::sync::Arc;

/// The places in the web player that an export fills, in order.
const TITLE: &str = "{{title}}";
const PACK: &str = "{{pack}}";

/// The pack as a player needs it, which is without proofs.
fn archive(mut project: Project) -> Result<Vec<u8>, FileError> {
    project.files.retain(|path, _| !path.as_str().starts_with("proofs/"));
    project.to_archive()
}

/// Reads the player to put a pack into: `chosen`, or else the one that came with this program.
pub fn read_player(kind: PlayerKind, chosen: Option<&Path>) -> Result<Vec<u8>, FileError> {
    let path = match chosen {
        Some(path) => path.to_owned(),
        None => kind.find().map_err(|expected| FileError::new(expected.display(), how_to_get(kind, &expected)))?,
    };
    let bytes = output::read(&path)?;
    let fault = match kind {
        PlayerKind::App if !is_program(&bytes) => "this is not a program for Linux, Windows or macOS",
        PlayerKind::Web if !is_web_player(&bytes) => {
            "this is not the web player of this version of Foothold; `scripts/build-web` builds it"
        }
        PlayerKind::App | PlayerKind::Web => return Ok(bytes),
    };
    Err(FileError::new(path.display(), fault))
}

fn how_to_get(kind: PlayerKind, expected: &Path) -> String {
    match kind {
        PlayerKind::App => {
            "the player is missing. `scripts/run`, the README's `cargo install` line and the release archive \
                            all put it beside the editor; or name one with --player"
                .into()
        }
        PlayerKind::Web => format!(
            "the web player is missing. Run `scripts/build-web {}` in Foothold's source to build it, or copy it there from \
             a release archive",
            folder_of(expected).display()
        ),
    }
}

fn is_program(bytes: &[u8]) -> bool {
    [&b"\x7fELF"[..], b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"].iter().any(|magic| bytes.starts_with(magic))
}

fn is_web_player(bytes: &[u8]) -> bool {
    let stamp = concat!("content=\"Foothold ", env!("CARGO_PKG_VERSION"), "\"");
    std::str::from_utf8(bytes).is_ok_and(|page| [stamp, TITLE, PACK].iter().all(|part| page.contains(part)))
}

pub fn write_app(project: Project, player: Vec<u8>, out: &Path) -> Result<(), FileError> {
    output::write_program(out, &attachment::attach(player, &archive(project)?))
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
    let title = escape(pack.title.replace(char::is_control, " "));
    let archive = base64::engine::general_purpose::STANDARD.encode(archive(project)?);
    output::write(out, [head, &title, middle, &archive, tail].concat().as_bytes())
}
