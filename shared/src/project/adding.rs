//! Adding another project's levels to this one, so that they look and play as they did there.

use super::Project;
use super::renames::{Renames, adopt_variant};
use crate::art::Art;
use crate::{Field, Level, LevelId, Link, PackPath, Props, Stem, Value, Variant, ids, limits, rules};
use std::collections::BTreeMap;
use std::sync::Arc;

impl Project {
    /// Adds the levels in focus in `other`, with their rules, art, variants and proofs. On an error nothing is added.
    /// `built_in` is the art that both start from: `other`'s replacements for it must not change this pack's levels.
    pub fn add_levels_of(&mut self, other: &Self, built_in: &Art) -> Result<Vec<Stem>, String> {
        if other.pack.genre != self.pack.genre {
            return Err(format!(
                "the level's genre is {}, but the pack's is {}",
                other.pack.genre.declaration().name,
                self.pack.genre.declaration().name
            ));
        }
        let mut merged = self.clone();
        let renames = merged.adopt_art_and_variants(other, built_in);
        let mut stems = Vec::new();
        let mut new_ids = BTreeMap::new();
        let shift = self.room_on_the_map_for(other);
        for slot in other.slots_in_focus() {
            let source = slot.content.as_ref().map_err(|unreadable| unreadable.error.to_string())?;
            let place = source.place.map(|place| place.offset(shift, 0)).filter(|place| place.column <= limits::PLACE);
            let mut level = Level { place, rules: Props::default(), ..(**source).clone() };
            for field in rules::fields_of(self.pack.genre.declaration().rules) {
                level.rules.set_over(
                    &self.pack.rules,
                    field,
                    renames.value(field, other.pack.rules_of(source).value(field)),
                );
            }
            renames.apply(&mut level, &other.pack.art, built_in, &mut merged.pack.variants);
            if self.origin.is_some() {
                // An imported level's id comes from its name, which a level on another branch may have too.
                level.id = crate::LevelId::random();
            }
            let stem = merged.add_level(level)?;
            new_ids.extend(merged.pack.level(&stem).map(|level| (source.id, level.id)));
            merged.files.extend(
                other.files.get(&PackPath::proof(&slot.stem)).map(|proof| (PackPath::proof(&stem), proof.clone())),
            );
            stems.push(stem);
        }
        for stem in &stems {
            if let Some(level) = merged.pack.level_mut(stem) {
                relink_portals(level, &new_ids, &other.pack);
                relink_afar(level, &new_ids);
            }
        }
        limits::check_variants(merged.pack.variants.len())?;
        *self = merged;
        Ok(stems)
    }

    /// How many columns to move `other`'s levels by, so that on the map they neither overlap nor touch these.
    fn room_on_the_map_for(&self, other: &Self) -> i32 {
        const GAP: i32 = 16;
        let right = self.pack.readable_levels().filter_map(|level| Some(level.on_map()?.right)).max();
        let left = other.slots_in_focus().filter_map(|slot| Some(slot.level()?.place?.column)).min();
        right.zip(left).map_or(0, |(right, left)| (right + GAP - left).max(0))
    }

    /// Takes in `other`'s art and variants, under new names where the old ones mean something else here.
    pub fn adopt_art_and_variants(&mut self, other: &Self, built_in: &Art) -> Renames {
        let mut theirs = (*other.pack.art).clone();
        let mut moved = BTreeMap::new();
        for old in other.pack.art.paths() {
            if let Some(bytes) = other.files.get(old).filter(|bytes| self.files.get(old) != Some(bytes)) {
                moved.insert(old.clone(), self.add_art(old.file_name(), bytes.clone()));
            }
        }
        theirs.replace_paths(&moved);
        if self.pack.levels.is_empty() && *self.pack.art == Art::default() {
            // If we have no levels that it would affect, their art can go on replacing the built-in art of the same name.
            self.pack.art = Arc::new(std::mem::take(&mut theirs));
        }
        let mut ours = (*self.pack.art).clone();
        let mut renames = Renames {
            sprites: adopt_sprites(&mut ours, &theirs, built_in),
            tilesets: adopt(&mut ours.tilesets, theirs.tilesets, &built_in.tilesets),
            backgrounds: adopt(&mut ours.backgrounds, theirs.backgrounds, &built_in.backgrounds),
            music: adopt(&mut ours.music, theirs.music, &built_in.music),
            fonts: adopt(&mut ours.fonts, theirs.fonts, &built_in.fonts),
            ..Renames::default()
        };
        for (name, mut material) in theirs.materials {
            let old = material.ground();
            let same = ours
                .materials
                .values()
                .find(|own| crate::art::Material { symbol: material.symbol, ..(*own).clone() } == material);
            match (same.map(|own| own.symbol), ours.free_symbol()) {
                (Some(symbol), _) => material.symbol = symbol,
                // The symbol is what makes a material slippery, so ice must keep its own.
                (None, Some(symbol)) if material.symbol != '*' => {
                    material.symbol = symbol;
                    let taken = |name: &str| ours.materials.contains_key(name) || built_in.materials.contains_key(name);
                    ours.materials.insert(ids::unique(&name, "-", taken), material.clone());
                }
                _ => {}
            }
            renames.grounds.extend(old.zip(material.ground()).filter(|(old, new)| old != new));
        }
        if ours != *self.pack.art {
            self.pack.art = Arc::new(ours);
        }
        for variant in other.pack.variants.iter() {
            let sprite = if variant.sprite.is_empty() { variant.kind.name() } else { &variant.sprite };
            let sprite = renames.sprites.get(sprite).unwrap_or(&variant.sprite).clone();
            let name = adopt_variant(
                &mut self.pack.variants,
                Variant { sprite, props: renames.props(&variant.props), ..variant.clone() },
            );
            renames.variants.insert(variant.name.clone(), name);
        }
        renames
    }
}

fn adopt<T: PartialEq>(
    ours: &mut BTreeMap<String, T>,
    theirs: BTreeMap<String, T>,
    built_in: &BTreeMap<String, T>,
) -> BTreeMap<String, String> {
    let mut renames = BTreeMap::new();
    for (old, entry) in theirs {
        let new =
            ids::unique(&old, "-", |name| ours.get(name).map_or(built_in.contains_key(name), |own| *own != entry));
        ours.insert(new.clone(), entry);
        renames.extend((new != old).then_some((old, new)));
    }
    renames
}

/// A sprite's poses are found by its name, so they are renamed with it.
fn adopt_sprites(ours: &mut Art, theirs: &Art, built_in: &Art) -> BTreeMap<String, String> {
    let family = |name: &str| name.split('/').next().unwrap_or_default().to_owned();
    let mut renames = BTreeMap::new();
    for old in theirs.sprites.keys().map(|name| family(name)).collect::<std::collections::BTreeSet<_>>() {
        let members = || theirs.sprites.iter().filter(|(name, _)| family(name) == old);
        let clashes = |new: &str| {
            members().any(|(name, sprite)| {
                let name = name.replacen(&old, new, 1);
                ours.sprites.get(&name).map_or(built_in.sprites.contains_key(&name), |own| own != sprite)
            })
        };
        let new = ids::unique(&old, "-", clashes);
        for (name, sprite) in members() {
            ours.sprites.insert(name.replacen(&old, &new, 1), sprite.clone());
            renames.extend((new != old).then(|| (name.clone(), name.replacen(&old, &new, 1))));
        }
    }
    renames
}

/// A portal to a level that `source` does not have is left as it is, as that level may come from another file.
fn relink_portals(level: &mut Level, new_ids: &BTreeMap<LevelId, LevelId>, source: &crate::Pack) {
    let leads_away = |(_, value): &(&Field, Value)| matches!(value, Value::Level(Some(_)));
    level.entities.update(
        |entity| entity.props.iter().any(leads_away),
        |entity| {
            for (field, value) in entity.props.clone().iter() {
                if let Value::Level(Some(old)) = value
                    && source.index_of_id(*old).is_some()
                {
                    entity.props.set_over(Props::NONE, field, Value::Level(new_ids.get(old).copied()));
                }
            }
        },
    );
}

/// A link to a level that has not come along is dropped.
fn relink_afar(level: &mut Level, new_ids: &BTreeMap<LevelId, LevelId>) {
    let follow = |link: Link| match link.level {
        Some(old) => Some(Link { level: Some(*new_ids.get(&old)?), ..link }),
        None => Some(link),
    };
    level
        .entities
        .update(|entity| entity.all_links().any(|link| link.level.is_some()), |entity| entity.change_links(follow));
}
