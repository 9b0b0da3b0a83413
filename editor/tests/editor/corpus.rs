//! Other people's maps, against the counts that come with them.

use crate::exporting::assert_survives_tiled;
use crate::shell::named_by;
use foothold::import;
use foothold_runtime::sim::{Input, Simulation, platformer};
use foothold_runtime::view::{self, Assets};
use foothold_shared::{Kind, Level};
use serde_json::Value;
use std::fs;

fn list(value: &Value) -> impl DoubleEndedIterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

fn art_layers(level: &Level) -> Vec<(String, u64)> {
    level.layers.iter().map(|layer| (layer.name.clone(), layer.cells.filled().count() as u64)).collect()
}

fn named(layer: &Value, count: &str) -> (String, u64) {
    (layer["name"].as_str().unwrap().into(), layer[count].as_u64().unwrap())
}

fn assert_is_tiled_map(level: &Level, source: &import::Source, map: &Value, name: &str) {
    assert_eq!(
        art_layers(level),
        list(&map["tile_layers"]).map(|layer| named(layer, "non_empty")).collect::<Vec<_>>(),
        "{name}"
    );
    for (layer, expected) in level.layers.iter().zip(list(&map["tile_layers"])) {
        let flipped = layer.cells.filled().filter(|(_, stack)| stack.as_ref().unwrap().0[0].flip != Default::default());
        assert_eq!(
            (flipped.count() as u64, !layer.hidden),
            (expected["flipped"].as_u64().unwrap(), expected["visible"] == true),
            "{name}"
        );
    }
    if map["infinite"] != true {
        assert_eq!(map["width"], level.terrain.columns(), "{name}");
        assert_eq!(map["height"], level.terrain.rows(), "{name}");
    }
    let objects: u64 =
        source.subjects().iter().filter(|subject| subject.unit() == "object").map(|subject| subject.count).sum();
    assert_eq!(map["objects"]["total"], objects, "{name}");
    assert!(
        level.entities.of_kind(Kind::Coin).count() as u64 >= map["objects"]["by_class"]["coin"].as_u64().unwrap_or(0),
        "{name}"
    );
}

fn assert_is_ldtk_level(level: &Level, expected: &Value, name: &str) {
    let with_art = list(&expected["layers"])
        .rev()
        .filter(|layer| layer["type"] != "IntGrid" && layer["type"] != "Entities" || layer["tiles"].as_u64() > Some(0));
    assert_eq!(art_layers(level), with_art.map(|layer| named(layer, "tile_cells")).collect::<Vec<_>>(), "{name}");
    let tiles: usize = level
        .layers
        .iter()
        .flat_map(|layer| layer.cells.filled())
        .map(|(_, stack)| stack.as_ref().unwrap().0.len())
        .sum();
    assert_eq!(
        tiles as u64,
        list(&expected["layers"]).filter_map(|layer| layer["tiles"].as_u64()).sum::<u64>(),
        "{name}"
    );
    let walls: u64 = list(&expected["layers"]).filter_map(|layer| layer["int_grid"]["1"]["count"].as_u64()).sum();
    assert_eq!(expected["identifier"], *level.name, "{name}");
    assert!(level.terrain.filled().count() as u64 >= walls, "{name}");
}

#[test]
#[ignore = "needs FOOTHOLD_CORPUS"]
fn every_map_imports_with_its_counts_can_be_stood_on_and_survives_a_trip_through_tmx() {
    let corpus = named_by("FOOTHOLD_CORPUS");
    let expected: Value = serde_json::from_slice(&fs::read(corpus.join("expected.json")).unwrap()).unwrap();
    let maps: Vec<_> =
        expected["maps"].as_object().unwrap().iter().filter(|(name, _)| !name.starts_with("text")).collect();
    let mut stood = 0;
    for (name, map) in &maps {
        let source = import::Source::read(&corpus.join(name)).unwrap();
        let project = source.convert(&Default::default()).unwrap().project;
        let levels: Vec<_> = project.pack.readable_levels().collect();
        match map["levels"].as_array() {
            Some(expected) => {
                assert_eq!(levels.len(), expected.len(), "{name}");
                for (level, expected) in levels.iter().zip(expected) {
                    assert_is_ldtk_level(level, expected, name);
                }
            }
            None => assert_is_tiled_map(levels[0], &source, map, name),
        }
        assert_eq!(
            view::art_problems(&project.pack, &Assets::new(&project.pack.art, &project.files, None)),
            [],
            "{name}"
        );
        assert_survives_tiled(&project, 0);

        let stage = platformer::Stage::new(&project.pack, levels[0]);
        let mut state = stage.start();
        let stands = (0..120).any(|_| {
            stage.step(&mut state, Input::default().alone(), &mut Vec::new());
            state.hero.is_grounded() && state.deaths == 0
        });
        assert!(stands || name.contains("rs-tiled") || name.contains("test_objects"), "{name}");
        stood += usize::from(stands);
    }
    assert!(stood >= 35, "{stood} of {}", maps.len());
    assert!(maps.len() >= 40, "{stood} of {}", maps.len());
}
