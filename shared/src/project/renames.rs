//! Following art and variants to new names, wherever levels use them.

use crate::art::Art;
use crate::field::AssetClass;
use crate::layer::Stack;
use crate::{Field, Ground, Level, Pack, Props, Shape, Value, Variant, ids};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Old names, and what they have become.
#[derive(Debug, Default)]
pub struct Renames {
    pub sprites: BTreeMap<String, String>,
    pub tilesets: BTreeMap<String, String>,
    pub backgrounds: BTreeMap<String, String>,
    pub music: BTreeMap<String, String>,
    pub fonts: BTreeMap<String, String>,
    pub(super) grounds: BTreeMap<Ground, Ground>,
    pub(super) variants: BTreeMap<Arc<str>, Arc<str>>,
}

impl Renames {
    /// Makes all of `pack` use the new names. Its manifest is the caller's to change.
    pub fn apply_to_pack(&self, pack: &mut Pack) {
        let renamed = |level: &Level| {
            let mut level = Level { rules: self.props(&level.rules), ..level.clone() };
            self.apply(&mut level, &Art::default(), &Art::default(), &mut Arc::default());
            level
        };
        for level in pack.levels.iter_mut().filter_map(|slot| slot.content.as_mut().ok()) {
            let new = renamed(level);
            if new != **level {
                *level = Arc::new(new);
            }
        }
        pack.stamps = Arc::new(pack.stamps.iter().map(renamed).collect());
        pack.rules = self.props(&pack.rules);
        pack.presentation = self.props(&pack.presentation);
        for variant in Arc::make_mut(&mut pack.variants) {
            variant.sprite = self.sprites.get(&variant.sprite).unwrap_or(&variant.sprite).clone();
            variant.props = self.props(&variant.props);
        }
    }

    pub(super) fn value(&self, field: &Field, value: Value) -> Value {
        let names = match field.shape {
            Shape::Asset { class: AssetClass::Sprite, .. } => &self.sprites,
            Shape::Asset { class: AssetClass::Background, .. } => &self.backgrounds,
            Shape::Asset { class: AssetClass::Music, .. } => &self.music,
            Shape::Asset { class: AssetClass::Font, .. } => &self.fonts,
            _ => return value,
        };
        match &value {
            Value::Text(name) => names.get(&**name).map_or(value.clone(), |new| Value::Text(new.as_str().into())),
            _ => value,
        }
    }

    pub(super) fn props(&self, props: &Props) -> Props {
        props.iter().map(|(field, value)| (*field, self.value(field, value.clone()))).collect()
    }

    fn stack(&self, stack: &Stack) -> Arc<Stack> {
        let mut stack = stack.clone();
        for tile in &mut stack.0 {
            let names = if tile.index.is_some() { &self.tilesets } else { &self.sprites };
            tile.source = names.get(&*tile.source).map_or(tile.source.clone(), |new| new.as_str().into());
        }
        Arc::new(stack)
    }

    /// Makes `level` use the new names. A kind whose sprite the other pack replaced becomes a variant with that sprite.
    pub fn apply(&self, level: &mut Level, theirs: &Art, built_in: &Art, variants: &mut Arc<Vec<Variant>>) {
        if !self.grounds.is_empty() {
            for (cell, ground) in level.terrain.clone().filled() {
                level.terrain.set(cell, *self.grounds.get(ground).unwrap_or(ground));
            }
        }
        for layer in level.layers.iter_mut().filter(|_| !self.sprites.is_empty() || !self.tilesets.is_empty()) {
            let old = layer.cells.clone();
            let mut renamed = rustc_hash::FxHashMap::default();
            for (cell, stack) in old.filled().filter_map(|(cell, stack)| Some((cell, stack.as_ref()?))) {
                layer
                    .cells
                    .set(cell, Some(renamed.entry(Arc::as_ptr(stack)).or_insert_with(|| self.stack(stack)).clone()));
            }
        }
        let reskinned = |kind: crate::Kind| {
            self.sprites
                .get(kind.name())
                .filter(|_| theirs.sprites.contains_key(kind.name()) && built_in.sprites.contains_key(kind.name()))
        };
        level.entities.update(
            |entity| entity.variant.is_some() || !entity.props.is_empty() || reskinned(entity.kind).is_some(),
            |entity| {
                entity.props = self.props(&entity.props);
                entity.variant = match (&entity.variant, reskinned(entity.kind)) {
                    (Some(name), _) => Some(self.variants.get(name).unwrap_or(name).clone()),
                    (None, Some(sprite)) => {
                        let name = crate::field::label_of(sprite).into();
                        let variant = Variant {
                            name,
                            kind: entity.kind,
                            sprite: sprite.clone(),
                            size: None,
                            props: Props::default(),
                        };
                        Some(adopt_variant(variants, variant))
                    }
                    (None, None) => None,
                };
            },
        );
    }
}

/// Adds `variant`, under another name if its own means something else, and returns that name.
pub(super) fn adopt_variant(variants: &mut Arc<Vec<Variant>>, variant: Variant) -> Arc<str> {
    let named = |name: &str| Variant { name: name.into(), ..variant.clone() };
    let adopted = named(&ids::unique(&variant.name, " ", |name| {
        variants.iter().any(|own| *own.name == *name && *own != named(name))
    }));
    if !variants.contains(&adopted) {
        Arc::make_mut(variants).push(adopted.clone());
    }
    adopted.name
}
