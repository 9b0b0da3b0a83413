//! A pack at the end of a player's own file, which makes that player the game. The pack's bytes are followed by their
//! length and a magic string, so that a player for any system can be given one without a toolchain.

use foothold_shared::{FileError, Project, disk};
use std::path::Path;

const MAGIC: [u8; 16] = *b"\0foothold-game-1";
const TRAILER: usize = size_of::<u64>() + MAGIC.len();

/// How many bytes at the end of a file are an attachment, given at least its last ones.
fn length(end: &[u8]) -> Option<u64> {
    let (_, length) = end.strip_suffix(&MAGIC)?.split_last_chunk()?;
    u64::from_le_bytes(*length).checked_add(TRAILER as u64)
}

/// `player` with `archive` in place of any pack that it had.
pub fn attach(mut player: Vec<u8>, archive: &[u8]) -> Vec<u8> {
    let old = length(&player).and_then(|length| player.len().checked_sub(usize::try_from(length).ok()?));
    player.truncate(old.unwrap_or(player.len()));
    for part in [archive, &(archive.len() as u64).to_le_bytes(), &MAGIC] {
        player.extend_from_slice(part);
    }
    player
}

/// The game in `program`, if it has one.
pub fn read(program: &Path) -> Option<Result<Project, FileError>> {
    let length = length(&disk::read_end(program, TRAILER as u64).ok()?)?;
    let name = program.display().to_string();
    Some(
        disk::read_end(program, length)
            .and_then(|bytes| Project::from_archive(&name, &bytes[..bytes.len().saturating_sub(TRAILER)])),
    )
}
