//! Leaving out of a pack what its game never shows or plays.

use foothold_runtime::bundled;
use foothold_shared::{Pack, Props, Shape, Value, Variant};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The names of sprites, backgrounds, tunes and fonts that settings ask for.
fn art_names(props: &Props) -> impl Iterator<Item = &str> {
    props.iter().filter_map(|(field, value)| match (&field.shape, value) {
        (Shape::Asset { .. }, Value::Text(name)) => Some(&**name),
        _ => None,
    })
}

/// Drops the stamps, and the variants and art that no level or menu uses.
pub fn trim(pack: &mut Pack) {
    let whole = pack.clone();
    let built_in = bundled::art();
    let entities = || whole.readable_levels().flat_map(|level| level.entities.iter());
    let variants: FxHashSet<_> =
        entities().filter_map(|entity| Some((entity.kind, entity.variant.as_ref()?))).collect();
    let is_used = |variant: &&Variant| variants.contains(&(variant.kind, &variant.name));

    let mut names: FxHashSet<&str> = art_names(&whole.rules).chain(art_names(&whole.presentation)).collect();
    names.extend(entities().flat_map(|entity| art_names(&entity.props)));
    names.extend(
        whole
            .variants
            .iter()
            .filter(is_used)
            .flat_map(|variant| art_names(&variant.props).chain([variant.sprite.as_str()])),
    );
    let mut stacks = FxHashSet::default();
    let mut symbols = [false; 128];
    for level in whole.readable_levels() {
        names.extend(art_names(&level.rules));
        if !whole.art.materials.is_empty() {
            for ground in level.terrain.distinct() {
                symbols[ground.symbol() as usize % 128] = true;
            }
        }
        for stack in level.layers.iter().flat_map(|layer| layer.cells.distinct()).flatten() {
            names.extend(stack.0.iter().filter(|_| !stacks.contains(&Arc::as_ptr(stack))).map(|tile| &*tile.source));
            stacks.insert(Arc::as_ptr(stack));
        }
    }

    pack.stamps = Arc::default();
    pack.variants = Arc::new(whole.variants.iter().filter(is_used).cloned().collect());
    // An entry that replaces a built-in one is kept, as the game may use it though no level names it.
    let art = Arc::make_mut(&mut pack.art);
    art.sprites.retain(|name, _| {
        let family = name.split('/').next().unwrap_or_default();
        [name.as_str(), family].iter().any(|name| names.contains(name) || built_in.sprites.contains_key(*name))
    });
    art.materials.retain(|name, material| {
        symbols[material.symbol as usize % 128]
            || matches!(material.symbol, '#' | '*')
            || built_in.materials.contains_key(name)
    });
    art.tilesets.retain(|name, _| names.contains(name.as_str()));
    art.backgrounds.retain(|name, _| names.contains(name.as_str()) || built_in.backgrounds.contains_key(name));
    art.music.retain(|name, _| names.contains(name.as_str()) || built_in.music.contains_key(name));
    art.fonts.retain(|name, _| names.contains(name.as_str()) || built_in.fonts.contains_key(name));
}
