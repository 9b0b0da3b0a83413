//! Art that is named but cannot be shown or heard. It is drawn as a placeholder or left silent, and never stops a pack from opening.

use super::Assets;
use foothold_shared::layer::Tile;
use foothold_shared::problem::Fix;
use foothold_shared::{Field, Level, Pack, Problem, Shape, Terrain, Value, rules};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::sync::Arc;

/// What is wrong with the pack's own art.
pub fn art_problems(pack: &Pack, assets: &Assets) -> Vec<Problem> {
    let art = &pack.art;
    let mut problems = Vec::new();
    let images = art.images().map(|path| (path, assets.own_sheet(path).err()));
    let others = assets.own_media().map(|(media, path)| (path, assets.media(*media, path).err()));
    let faults: BTreeSet<_> = images.chain(others).filter_map(|(path, fault)| Some((path, fault?))).collect();
    for (path, fault) in faults {
        problems.push(Problem::warning(format!("{path}: {fault}")).fixed_by(Fix::FindFile(path.clone())));
    }
    for (name, sprite) in &art.sprites {
        if assets.own_sheet(&sprite.image).is_ok_and(|sheet| assets.animate(sprite, sheet).is_none()) {
            problems.push(Problem::warning(format!("The sprite \"{name}\" lies outside {}", sprite.image)));
        }
    }
    for (name, material) in &art.materials {
        if assets
            .own_sheet(&material.image)
            .is_ok_and(|sheet| !Assets::material_fits(material, assets.sheet(sheet).size))
        {
            problems.push(Problem::warning(format!(
                "The tiles of the material \"{name}\" do not fit in {}",
                material.image
            )));
        }
    }
    problems.extend(pack.presentation.iter().filter_map(|(field, value)| unknown_asset(assets, field, value)));
    problems
}

fn unknown_asset(assets: &Assets, field: &Field, value: &Value) -> Option<Problem> {
    let (Shape::Asset { class, .. }, Value::Text(name)) = (&field.shape, value) else { return None };
    let is_known = name.is_empty() || assets.art.has(*class, name);
    (!is_known).then(|| Problem::warning(format!("There is no {} called \"{name}\"", field.label.to_lowercase())))
}

/// A problem at the first cell of each symbol that has no material.
fn missing_materials(level: &Level, assets: &Assets) -> Vec<Problem> {
    let mut missing: FxHashSet<_> = level.terrain.distinct().collect();
    missing.retain(|ground| ground.terrain() == Terrain::Solid && assets.material(**ground).is_none());
    let wanted = missing.len();
    let firsts = level.terrain.filled().filter(|(_, ground)| missing.remove(ground)).take(wanted);
    firsts
        .map(|(cell, ground)| Problem::warning(format!("No material has the symbol {:?}", ground.symbol())).at(cell))
        .collect()
}

/// Names in a level that the art does not have, each once.
pub fn level_art_problems(pack: &Pack, level: &Level, assets: &Assets) -> Vec<Problem> {
    let in_force = pack.rules_of(level);
    let mut problems: Vec<_> = rules::fields_of(pack.genre.declaration().rules)
        .filter_map(|field| unknown_asset(assets, field, in_force.given(field)?))
        .collect();
    problems.extend(missing_materials(level, assets));
    let mut named = BTreeSet::new();
    for entity in level.entities.iter().filter(|entity| entity.variant.is_some() || !entity.props.is_empty()) {
        let name = pack.place(entity).sprite();
        if assets.find_sprite(name).is_none() && named.insert(name) {
            problems.push(Problem::warning(format!("There is no sprite called \"{name}\"")).on(entity));
        }
    }
    let is_known = |tile: &Tile| match tile.index {
        Some(_) => assets.art.tilesets.contains_key(&*tile.source),
        None => assets.find_sprite(&tile.source).is_some(),
    };
    let all_stacks = level.layers.iter().flat_map(|layer| layer.cells.distinct()).flatten();
    let mut faulty: FxHashMap<_, _> = all_stacks.map(|stack| (Arc::as_ptr(stack), stack)).collect();
    faulty.retain(|_, stack| !stack.0.iter().all(is_known));
    // Going from cell to cell is slow, so it stops once each has been found.
    let wanted = faulty.len();
    let cells = level.layers.iter().flat_map(|layer| layer.cells.filled());
    let firsts = cells.filter_map(|(cell, stack)| Some((cell, faulty.remove(&Arc::as_ptr(stack.as_ref()?))?)));
    for (cell, stack) in firsts.take(wanted) {
        for tile in &stack.0 {
            if !is_known(tile) && named.insert(&tile.source) {
                problems.push(
                    Problem::warning(format!("There is no decoration or tileset called \"{}\"", tile.source)).at(cell),
                );
            }
        }
    }
    problems
}
