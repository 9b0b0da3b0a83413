//! Files that are just past a limit, unpack without end, nest too deep, or lead out of their pack.

use base64::Engine;
use foothold_shared::files::archive;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Command;

pub struct Case {
    pub what: &'static str,
    file: &'static str,
    /// What the refusal must say.
    pub says: &'static str,
}

impl Case {
    /// The exit status and all that `foothold info` says, with 2 GiB of memory to do it in.
    pub fn refusal(&self, folder: &Path) -> (Option<i32>, String) {
        let call = ["-c", "ulimit -v 2097152; exec \"$0\" info \"$1\"", env!("CARGO_BIN_EXE_foothold"), self.file];
        let output = Command::new("sh").args(call).current_dir(folder).output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }
}

fn level(rest: &str) -> Vec<u8> {
    format!("(format: 1, {rest})").into()
}

fn map(size: &str, body: &str) -> Vec<u8> {
    format!(r#"<map orientation="orthogonal" {size} tilewidth="8" tileheight="8">{body}</map>"#).into()
}

fn packed_layer(compression: &str, bytes: &[u8]) -> Vec<u8> {
    let text = base64::engine::general_purpose::STANDARD.encode(bytes);
    map(
        r#"width="9" height="9""#,
        &format!(r#"<layer><data encoding="base64" compression="{compression}">{text}</data></layer>"#),
    )
}

/// Deflate's blocks for four gibibytes of zeros, without an end.
fn endless_deflate() -> Vec<u8> {
    let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), Default::default());
    packer.write_all(&vec![0; 1 << 20]).and_then(|()| packer.flush()).unwrap();
    packer.get_ref().repeat(4_096)
}

/// A zip of one deflated file that says it has `size` bytes.
fn zip(name: &str, deflated: &[u8], size: u32) -> Vec<u8> {
    let about = [
        &[20, 0, 0, 0, 8, 0, 0, 0, 33, 0, 0, 0, 0, 0][..],
        &(deflated.len() as u32).to_le_bytes(),
        &size.to_le_bytes(),
        &(name.len() as u32).to_le_bytes(),
    ]
    .concat();
    let file = [b"PK\x03\x04", &about[..], name.as_bytes(), deflated].concat();
    let entry = [&b"PK\x01\x02\x14\0"[..], &about, &[0; 14], name.as_bytes()].concat();
    [
        &file,
        &entry,
        &b"PK\x05\x06\0\0\0\0\x01\0\x01\0"[..],
        &(entry.len() as u32).to_le_bytes(),
        &(file.len() as u32).to_le_bytes(),
        &[0; 2],
    ]
    .concat()
}

/// Forty levels with a tile in each block of 32 by 32 cells, and no two blocks in a row alike.
fn memory_bomb() -> Vec<u8> {
    let band = format!("\"{}\",{}", "a 31*. b 31*. ".repeat(64), "\"\",".repeat(31));
    let terrain = format!("\"{}\",{}", ".".repeat(4_096), "\"\",".repeat(1_023));
    let text = level(&format!("terrain: [{terrain}], layers: [(name: \"a\", rows: [{}])]", band.repeat(32)));
    let names: Vec<_> = (0..40).map(|number| format!("l{number}")).collect();
    let files = names.iter().map(|name| (format!("levels/{name}.ron"), text.clone()));
    let files = files.chain([("pack.ron".into(), level(&format!("levels: {names:?}")))]);
    let files = files.map(|(path, bytes)| (path.try_into().unwrap(), bytes.into())).collect();
    archive::zip(&files).unwrap()
}

/// Writes their files into `folder`.
pub fn cases(folder: &Path) -> Vec<Case> {
    let bomb = endless_deflate();
    let small = r#"width="9" height="9""#;
    let ldtk = |levels: &str| format!(r#"{{"defs": {{}}, "defaultGridSize": 1, "levels": [{levels}]}}"#).into_bytes();
    let room = r#"{"identifier": "A", "pxWid": 1, "pxHei": 1}"#;
    let mut wide = Cursor::new(Vec::new());
    image::GrayImage::new(8_193, 1).write_to(&mut wide, image::ImageFormat::Png).unwrap();
    let with_art = |path: &str| {
        level(&format!(r#"pack: (art: (sprites: {{"a": (image: "{path}", size: (1, 1))}})), terrain: ["."]"#))
    };
    let cases: Vec<(_, _, Vec<u8>, _)> = vec![
        (
            "A level 16,385 cells wide",
            "wide.ron",
            level(&format!("terrain: [\"{}\"]", ".".repeat(16_385))),
            "16,384 cells a side",
        ),
        ("A text grid 16,385 cells high", "high.txt", "#\n".repeat(16_385).into(), "16,384 cells a side"),
        ("A TMX map 16,385 cells wide", "wide.tmx", map(r#"width="16385" height="1""#, ""), "16,384 cells a side"),
        (
            "An infinite TMX map with far chunks",
            "far.tmx",
            map(
                r#"infinite="1""#,
                r#"<layer><data encoding="csv"><chunk x="-900000000" width="1" height="1">1</chunk><chunk x="900000000" width="1" height="1">1</chunk></data></layer>"#,
            ),
            "16,384 cells a side",
        ),
        ("An LDtk level 16,385 cells wide", "wide.ldtk", ldtk(&room.replacen('1', "16385", 1)), "16,384 cells a side"),
        (
            "A level of 64,016,001 cells",
            "cells.ron",
            level(&format!("terrain: [{}]", format!("\"{}\",", "#".repeat(8_001)).repeat(8_001))),
            "64 million cells",
        ),
        (
            "A TMX map of 68 million cells over its layers",
            "cells.tmx",
            map(r#"width="2000" height="2000""#, &"<layer/>".repeat(16)),
            "64 million cells",
        ),
        (
            "A level of 1,000,001 entities",
            "crowd.ron",
            level(&format!(
                "terrain: [\".\"], entities: [{}]",
                "coin(id: 0x1234abcd, at: (1000, 1000)),\n".repeat(1_000_001)
            )),
            "limit of 1",
        ),
        (
            "A text grid of 1,001,000 entities",
            "crowd.txt",
            format!("{}\n", "o".repeat(1_001)).repeat(1_000).into(),
            "1 million entities",
        ),
        (
            "A TMX map of 1,000,001 objects",
            "crowd.tmx",
            map(
                small,
                &format!(
                    "<objectgroup>{}</objectgroup>",
                    "<object id=\"1\" type=\"coin\" x=\"1000\" y=\"1000\"/>\n".repeat(1_000_001)
                ),
            ),
            "1 million objects",
        ),
        ("A TMX map of 10,001 layers", "layers.tmx", map(small, &"<objectgroup/>".repeat(10_001)), "10,000 layers"),
        (
            "A pack of 2,001 levels",
            "many/pack.ron",
            level(&format!("levels: [{}]", (0..2_001).map(|number| format!("\"l{number}\",")).collect::<String>())),
            "limit of 2000",
        ),
        ("An LDtk project of 2,001 levels", "many.ldtk", ldtk(&[room; 2_001].join(",")), "2,000"),
        ("An image 8,193 pixels wide", "image.ron", with_art("wide.png"), "8,192 pixels a side"),
        ("A zip that says it holds over 1 GiB", "large.foothold", zip("pack.ron", &bomb, (1 << 30) + 1), "1 GiB"),
        (
            "A zip that says little and unpacks without end",
            "bomb.foothold",
            zip("pack.ron", &bomb, 100),
            "larger than its declared",
        ),
        (
            "A zip that says just under 1 GiB and unpacks without end",
            "sly.foothold",
            zip("pack.ron", &bomb, (1 << 30) - 9),
            "not a readable",
        ),
        ("A small zip whose levels fill over 1 GiB of memory", "vast.foothold", memory_bomb(), "1 GiB of memory"),
        (
            "A zlib layer that unpacks without end",
            "zlib.tmx",
            packed_layer("zlib", &[&[0x78, 0x9c], &bomb[..]].concat()),
            "more than its 81 cells",
        ),
        (
            "A gzip layer that unpacks without end",
            "gzip.tmx",
            packed_layer("gzip", &[&[0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3], &bomb[..]].concat()),
            "more than its 81 cells",
        ),
        (
            "A zstd layer that unpacks without end",
            "zstd.tmx",
            packed_layer("zstd", &[vec![0x28, 0xb5, 0x2f, 0xfd, 0, 0x50], [2, 0, 0x10, 0].repeat(100_000)].concat()),
            "more than its 81 cells",
        ),
        ("RON nested 100,000 deep", "deep.ron", level(&"pack: (stamps: [(".repeat(100_000)), "recursion"),
        ("XML nested 100,000 deep", "deep.tmx", map(small, &"<group>".repeat(100_000)), "nested"),
        (
            "Tiled's JSON nested 100,000 deep",
            "deep.json",
            [r#"{"layers":["#.repeat(100_000), "]}".repeat(100_000)].concat().into(),
            "nested",
        ),
        (
            "LDtk's JSON nested 100,000 deep",
            "deep.ldtk",
            ldtk(&format!(r#"{{"fieldInstances": [{{"__value": {}"#, "[".repeat(100_000))),
            "recursion",
        ),
        (
            "A zip with a path that leaves it",
            "out.foothold",
            zip("../pack.ron", &[3, 0], 0),
            "not a path inside the pack",
        ),
        ("Art at a path that leaves the pack", "out.ron", with_art("../wide.png"), "not a path inside the pack"),
        (
            "A level that is a link out of the pack",
            "linked/pack.ron",
            level("levels: [\"a\"]"),
            "leads outside the pack",
        ),
    ];
    for name in ["many", "linked/levels"] {
        fs::create_dir_all(folder.join(name)).unwrap();
    }
    fs::write(folder.join("wide.png"), wide.into_inner()).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("../../image.ron", folder.join("linked/levels/a.ron")).unwrap();
    let write = |(what, file, bytes, says): (_, &'static str, Vec<u8>, _)| {
        fs::write(folder.join(file), bytes).map(|()| Case { what, file, says }).unwrap()
    };
    cases.into_iter().map(write).collect()
}
