//! A tile layer's numbers, in any of Tiled's encodings. Nothing is unpacked beyond the cells that are expected.

use super::tree::{Fault, Node};
use base64::Engine;
use ruzstd::decoding::StreamingDecoder;
use std::fmt::Display;
use std::io::Read;

/// `data` says how they are written, and `part`, which is `data` itself or one of its chunks, holds them.
pub fn gids(data: &Node, part: &Node, count: usize) -> Result<Vec<u32>, Fault> {
    let gids = match data.word("encoding") {
        "base64" => unpacked(&part.text, data.word("compression"), count),
        "csv" | "" => listed(&part.text, count),
        other => Err(format!("the encoding \"{other}\" is not one of Tiled's")),
    };
    match gids.map_err(|message| part.fault(message))? {
        gids if gids.len() > count => Err(part.fault(format!("the layer holds more than its {count} cells"))),
        gids if gids.len() < count => Err(part.fault(format!("the layer holds {} of its {count} cells", gids.len()))),
        gids => Ok(gids),
    }
}

fn listed(text: &str, count: usize) -> Result<Vec<u32>, String> {
    let mut gids = Vec::with_capacity(count.min(text.len()));
    let mut number: Option<u32> = None;
    for (offset, byte) in text.bytes().chain([b',']).enumerate() {
        let not_a_tile = || {
            format!(
                "\"{}\" in the layer's data is not a tile's number",
                text.get(offset..).unwrap_or_default().chars().take(8).collect::<String>()
            )
        };
        match byte {
            b'0'..=b'9' => {
                let longer =
                    number.unwrap_or(0).checked_mul(10).and_then(|tens| tens.checked_add((byte - b'0').into()));
                number = Some(longer.ok_or_else(not_a_tile)?);
            }
            b',' | b' ' | b'\n' | b'\r' | b'\t' if gids.len() <= count => gids.extend(number.take()),
            b',' | b' ' | b'\n' | b'\r' | b'\t' => break,
            _ => return Err(not_a_tile()),
        }
    }
    Ok(gids)
}

fn unpacked(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let damaged = |error: &dyn Display| format!("the layer's data is damaged: {error}");
    let letters: Vec<u8> = text.bytes().filter(|letter| !letter.is_ascii_whitespace()).collect();
    let packed = base64::engine::general_purpose::STANDARD.decode(letters).map_err(|error| damaged(&error))?;
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|error| damaged(&error))?),
        other => return Err(format!("the compression \"{other}\" is not one of Tiled's")),
    };
    let mut bytes = Vec::new();
    stream.take(count as u64 * 4 + 4).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes.as_chunks().0.iter().map(|gid| u32::from_le_bytes(*gid)).collect())
}
