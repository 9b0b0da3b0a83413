//! Whatever can hurt or carry the hero of an imported map is drawn, unless its author hid it.

use crate::importing::{floor, imported, layer, objects, shell_with_tiles, tmx};
use crate::window::Window;
use foothold::import::Converted;
use foothold_runtime::view::{Assets, RectF, picture};
use foothold_shared::rules::look::{Bare, SHOW_TERRAIN, STILL_SHOW};
use foothold_shared::{Cell, Level, Project, Settings, files};
use serde_json::{Value, json};

/// The terrain as rows of symbols, with `?` for a cell that looks the same in a level with no terrain and no tiles.
fn seen(project: &Project) -> String {
    let pack = &project.pack;
    let assets = Assets::new(&project.pack.art, &project.files, None);
    let mut level = Level::clone(pack.levels[0].level().unwrap());
    level.entities.remove(|_| true);
    let bare = Level { rules: level.rules.clone(), ..Level::new("", level.terrain.columns(), level.terrain.rows()) };
    let symbol = |cell| {
        let look = |level| picture::part(pack, level, &assets, RectF::of_cell(cell), 1.0, &[]);
        match level.terrain.get(cell).symbol() {
            symbol if symbol == '.' || look(&level) != look(&bare) => symbol,
            _ => '?',
        }
    };
    let row = |row| (0..level.terrain.columns()).map(|column| symbol(Cell::new(column, row))).collect::<String>();
    (0..level.terrain.rows()).map(row).collect::<Vec<_>>().join(" ")
}

fn tiled(body: &str) -> Converted {
    imported(&shell_with_tiles(), "map.tmx", &tmx(body)).unwrap()
}

/// Four cells by three, with walls along the bottom that have tiles over the given columns.
fn ldtk(tiled_columns: &[i32], entities: Value) -> Converted {
    let layer = |name: &str, kind: &str, uid: i32| json!({"__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 3, "__gridSize": 32, "layerDefUid": uid, "visible": true});
    let mut things = layer("Entities", "Entities", 1);
    let mut walls = layer("Collisions", "IntGrid", 2);
    things["entityInstances"] = entities;
    walls["intGridCsv"] = json!([0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1]);
    walls["__tilesetDefUid"] = json!(9);
    walls["autoLayerTiles"] =
        tiled_columns.iter().map(|column| json!({"px": [column * 32, 64], "src": [0, 0], "f": 0, "t": 0})).collect();
    let project = json!({
        "defaultGridSize": 32,
        "defs": {
            "layers": [{"identifier": "Collisions", "uid": 2, "intGridValues": [{"value": 1, "identifier": "wall"}]}],
            "tilesets": [{"identifier": "t", "uid": 9, "relPath": "art/tiles.png", "pxWid": 64, "pxHei": 32, "tileGridSize": 32}],
        },
        "levels": [{"identifier": "A", "pxWid": 128, "pxHei": 96, "layerInstances": [things, walls]}],
    });
    imported(&shell_with_tiles(), "map.ldtk", &project.to_string()).unwrap()
}

fn entity(name: &str, tile: Value) -> Value {
    json!([{"__identifier": name, "__pivot": [0, 0], "__tile": tile, "width": 32, "height": 32, "px": [32, 32]}])
}

#[test]
fn spikes_that_have_no_art_are_drawn_among_ground_that_has() {
    let spikes = objects("Things", r#"<object name="Spikes" x="32" y="32" width="32" height="32"/>"#);
    for map in [ldtk(&[0, 1, 2, 3], entity("Spikes", Value::Null)), tiled(&(floor("Ground") + &spikes))] {
        assert_eq!(seen(&map.project), ".... .^.. ####");
    }
}

#[test]
fn ground_that_has_no_art_is_drawn_though_something_else_has() {
    let statue = entity("Statue", json!({"tilesetUid": 9, "x": 0, "y": 0, "w": 32, "h": 32}));
    assert_eq!(seen(&ldtk(&[], statue).project), ".... .... ####");
    let shapes = objects("Collision", r#"<object x="0" y="64" width="128" height="32"/>"#);
    assert_eq!(seen(&tiled(&(layer("Clouds", "1,0,0,0, 0,0,0,0, 0,0,0,0") + &shapes)).project), ".... .... ####");
}

#[test]
fn a_gap_in_the_art_of_the_ground_is_filled() {
    assert_eq!(seen(&ldtk(&[0, 1, 2], json!([])).project), ".... .... ####");
}

#[test]
fn a_wall_on_a_hidden_layer_stays_hidden_beside_ground_that_shows() {
    let cells = "0,0,0,0, 0,0,0,1, 1,1,1,1";
    let hidden = layer("Collision", cells).replace("<layer ", "<layer visible=\"0\" ");
    assert_eq!(seen(&tiled(&(floor("Art") + &hidden)).project), ".... ...? ####");
}

#[test]
fn only_a_level_that_needs_the_later_format_states_it() {
    let first_line = |map: Converted| {
        let pack = &map.project.pack;
        let text = files::write_lone_level(pack, pack.levels[0].level().unwrap());
        text.lines().find(|line| line.contains("format")).unwrap().trim().to_owned()
    };
    assert_eq!(first_line(ldtk(&[0, 1, 2, 3], json!([]))), "format: 1,");
    assert_eq!(first_line(ldtk(&[0, 1, 2, 3], entity("Spikes", Value::Null))), "format: 2,");
}

#[test]
fn the_editor_offers_what_is_still_shown_only_once_the_terrain_is_hidden() {
    let mut window = Window::starter();
    assert!(!window.shows("Still show"));
    window.click("Show terrain").click("Uncovered");
    assert!(Settings::of(&window.level().rules).get(&STILL_SHOW).has(Bare::Uncovered));
}

#[test]
fn a_few_spikes_without_art_are_drawn_whatever_else_lies_over_them_or_is_hidden() {
    let ground = layer("Ground", "0,0,0,0, 0,0,0,0, 2,2,1,1");
    let spikes = objects("Things", r#"<object name="Spikes" x="96" y="32" width="32" height="32"/>"#);
    let hidden = floor("Collision").replace("<layer ", "<layer visible=\"0\" ");
    let tree = objects("Decor", r#"<object gid="1" x="0" y="32" width="32" height="32"/>"#);
    let sky_tiles = layer("Sky", "1,1,1,1, 1,1,1,1, 0,0,0,0");
    let sky_picture = objects("Decor", r#"<object gid="1" x="-1000" y="96" width="1200" height="96"/>"#);
    for other in [String::new(), hidden, tree, sky_tiles, sky_picture] {
        let project = tiled(&format!("{other}{ground}{spikes}")).project;
        let pack = &project.pack;
        let assets = Assets::new(&project.pack.art, &project.files, None);
        let level = pack.levels[0].level().unwrap();
        let cell = Cell::new(3, 1);
        let mut without = Level::clone(level);
        without.terrain.set(cell, Default::default());
        let look = |level| picture::part(pack, level, &assets, RectF::of_cell(cell), 1.0, &[]);
        assert!(look(level) != look(&without), "{other}");
    }
}

#[test]
fn shapes_are_drawn_over_a_picture_of_the_sky_but_not_over_one_of_the_ground() {
    let shapes = objects("Collision", r#"<object x="0" y="64" width="128" height="32"/>"#);
    for (floor_shade, is_drawn) in [(200, true), (40, false)] {
        let shell = shell_with_tiles();
        let shade = |y| if y < 64 { 200 } else { floor_shade };
        image::RgbImage::from_fn(128, 96, |_, y| image::Rgb([shade(y); 3])).save(shell.path("all.png")).unwrap();
        let body = format!(r#"<imagelayer name="Back"><image source="all.png"/></imagelayer>{shapes}"#);
        let pack = imported(&shell, "map.tmx", &tmx(&body)).unwrap().project.pack;
        assert_eq!(pack.rules_of(pack.levels[0].level().unwrap()).get(&SHOW_TERRAIN), is_drawn);
    }
}
