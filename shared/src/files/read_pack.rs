//! Reading `pack.ron`, and the same settings at the top of a level that stands alone.

use super::read_level::{RawLevel, Source};
use super::read_props::{self, at_most};
use super::{FileError, Format, decode, from_ron};
use crate::art::Art;
use crate::{Genre, Pack, PackId, Props, Stem, Variant, limits};
use serde::Deserialize;
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Debug)]
pub struct PackFile {
    /// Without its levels, which are in files of their own.
    pub pack: Pack,
    pub order: Vec<Stem>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Pack")]
pub(super) struct RawPack<'a> {
    format: Option<Format>,
    id: Option<PackId>,
    title: Option<String>,
    #[serde(default)]
    author: String,
    #[serde(default)]
    genre: Genre,
    #[serde(default, deserialize_with = "read_props::rules")]
    rules: Props,
    #[serde(default, deserialize_with = "read_props::presentation")]
    presentation: Props,
    #[serde(default)]
    art: Art,
    #[serde(default, deserialize_with = "at_most::<{ limits::VARIANTS_OR_STAMPS }, _, _>")]
    variants: Vec<Variant>,
    #[serde(default, borrow, deserialize_with = "at_most::<{ limits::VARIANTS_OR_STAMPS }, _, _>")]
    stamps: Vec<RawLevel<'a>>,
    #[serde(default, deserialize_with = "at_most::<{ limits::LEVELS }, _, _>")]
    levels: Vec<Stem>,
}

pub fn read_pack(file: &str, bytes: &[u8]) -> Result<PackFile, FileError> {
    let text = decode(file, bytes)?;
    let source = Source { file, text: &text };
    let raw: RawPack = from_ron(file, &text)?;
    source.require_format(raw.format)?;
    raw.build(source, "Untitled")
}

impl RawPack<'_> {
    pub(super) fn build(self, source: Source, untitled: &str) -> Result<PackFile, FileError> {
        let mut seen = BTreeSet::new();
        if let Some(stem) = self.levels.iter().find(|stem| !seen.insert(stem.as_str().to_lowercase())) {
            return Err(source.error_at(&format!("\"{stem}\""), format!("the level \"{stem}\" is listed twice")));
        }
        for (name, material) in &self.art.materials {
            if !material.ground().is_some_and(|ground| ground.terrain().is_lasting()) {
                return Err(source.error_at(
                    &format!("\"{name}\""),
                    "a material's symbol must be `#`, `*`, a digit, or a letter other than `H`",
                ));
            }
        }
        let mut cells_left = limits::CELLS;
        let stamps = self
            .stamps
            .into_iter()
            .map(|stamp| stamp.build(source, "Stamp", &mut cells_left))
            .collect::<Result<_, _>>()?;
        let title = self.title.unwrap_or_else(|| untitled.to_owned());
        let pack = Pack {
            id: self.id.unwrap_or(PackId(crate::ids::digest(&title))),
            title,
            author: self.author,
            genre: self.genre,
            rules: self.rules,
            presentation: self.presentation,
            art: Arc::new(self.art),
            variants: Arc::new(self.variants),
            stamps: Arc::new(stamps),
            levels: Vec::new(),
        };
        Ok(PackFile { pack, order: self.levels })
    }
}
