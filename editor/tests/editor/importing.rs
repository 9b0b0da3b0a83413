//! Importing maps that the tests write themselves.

use crate::shell::Shell;
use crate::window::Window;
use base64::Engine;
use foothold::import::{self, Converted};
use foothold::request::Request;
use foothold_runtime::view::{Assets, picture};
use foothold_shared::kinds::marker;
use foothold_shared::{Cell, Kind, Level, Point, Settings, Terrain};
use image::{Rgba, RgbaImage};
use serde_json::json;
use std::fs;
use std::io::Write;

const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);
const BLUE: Rgba<u8> = Rgba([0, 0, 255, 255]);
const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="32" tileheight="32"><image source="Art\Tiles.png"/>
  <tile id="1"><properties><property name="isSpike" value="true"/></properties>
   <animation><frame tileid="1" duration="100"/><frame tileid="0" duration="300"/></animation></tile></tileset>"#;

/// With `art/tiles.png`: a tile that is red on its left and blue on its right, and a blue one.
pub fn shell_with_tiles() -> Shell {
    let shell = Shell(tempfile::tempdir().unwrap());
    fs::create_dir(shell.0.path().join("art")).unwrap();
    RgbaImage::from_fn(64, 32, |x, _| if x < 16 { RED } else { BLUE })
        .save(shell.0.path().join("art/tiles.png"))
        .unwrap();
    shell
}

pub fn tmx(body: &str) -> String {
    format!(
        "<map orientation=\"orthogonal\" width=\"4\" height=\"3\" tilewidth=\"32\" tileheight=\"32\">\n{TILESET}\n{body}</map>"
    )
}

pub fn layer(name: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}" width="4" height="3"><data encoding="csv">{cells}</data></layer>"#)
}

pub fn floor(name: &str) -> String {
    layer(name, "0,0,0,0, 0,0,0,0, 1,1,1,1")
}

pub fn objects(layer: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{layer}">{objects}</objectgroup>"#)
}

pub fn imported(shell: &Shell, file: &str, text: &str) -> Result<Converted, String> {
    shell.write(file, text);
    import::open(&shell.0.path().join(file)).map_err(|error| error.to_string())
}

fn level_of(body: &str) -> Level {
    Level::clone(imported(&shell_with_tiles(), "map.tmx", &tmx(body)).unwrap().project.pack.levels[0].level().unwrap())
}

fn rows(level: &Level) -> String {
    let row = |row| {
        (0..level.terrain.columns())
            .map(|column| level.terrain.get(Cell::new(column, row)).symbol())
            .collect::<String>()
    };
    (0..level.terrain.rows()).map(row).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_encoding_and_both_spellings_give_the_same_level() {
    let gids = [0, 0, 0, 0, 0, 0, 2, 0, 1, 1 | 1 << 31, 1, 1u32];
    let bytes = gids.map(u32::to_le_bytes).concat();
    let csv = gids.map(|gid| gid.to_string()).join(",");
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    zlib.write_all(&bytes).unwrap();
    let base64 = |bytes: &[u8]| base64::engine::general_purpose::STANDARD.encode(bytes);
    let data = [
        format!(r#"<data encoding="base64">{}</data>"#, base64(&bytes)),
        format!("<data encoding=\"base64\" compression=\"zlib\">\r\n {}\r\n</data>", base64(&zlib.finish().unwrap())),
        format!("<data>{}</data>", gids.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat()),
    ];
    let plain = level_of(&layer("Ground", &csv));
    assert_eq!(rows(&plain), ".... ..^. ####");
    for data in &data {
        assert_eq!(level_of(&format!(r#"<layer name="Ground">{data}</layer>"#)), plain);
    }
    let tile = json!({"id": 1, "properties": [{"name": "isSpike", "type": "bool", "value": true}]});
    let tileset = json!({"firstgid": 1, "name": "t", "tilewidth": 32, "tileheight": 32, "image": "art/tiles.png", "tiles": [tile]});
    let layer = json!({"type": "tilelayer", "name": "Ground", "data": gids});
    let map = json!({"orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 32, "tileheight": 32, "tilesets": [tileset], "layers": [layer]});
    let from_json = imported(&shell_with_tiles(), "map.JSON", &format!("\u{feff}{map:#}")).unwrap().project;
    assert_eq!(**from_json.pack.levels[0].level().unwrap(), plain);
}

#[test]
fn the_art_comes_at_its_own_resolution_with_flips_turns_and_animations() {
    let turned = objects("Things", r#"<object gid="1" x="96" y="0" width="32" height="32" rotation="90"/>"#);
    let body = layer("Back", "1,2147483649,536870913,0, 0,0,0,0, 0,0,0,0")
        + &turned
        + &layer("Ground", "0,0,0,0, 0,0,0,0, 0,0,0,2");
    let shell = shell_with_tiles();
    let project = imported(&shell, "map.tmx", &tmx(&body)).unwrap().project;
    assert_eq!(project.files.values().map(|bytes| bytes.to_vec()).collect::<Vec<_>>(), [shell.read("art/tiles.png")]);
    let pack = &project.pack;
    let assets = Assets::new(&project.pack.art, &project.files, None);
    let mut level = Level::clone(pack.levels[0].level().unwrap());
    level.entities.remove(|entity| entity.kind != Kind::Picture);
    let image = picture::whole(pack, &level, &assets, &[]);
    let corners = [0, 16, 32, 48].map(|left| [(2, 2), (13, 2), (2, 13)].map(|(x, y)| image[(left + x, y)]));
    assert_eq!(corners, [[RED, BLUE, RED], [BLUE, RED, BLUE], [RED, RED, BLUE], [RED, RED, BLUE]]);
    assert_eq!([0.05, 0.2, 0.45].map(|seconds| assets.tile("t", 1, seconds).unwrap().1.corner.x), [32.0, 0.0, 32.0]);
}

#[test]
fn ground_is_found_by_each_convention() {
    let ledge = |name| layer(name, "0,0,0,0, 1,1,0,0, 0,0,0,0");
    let ramp = r#"<object x="0" y="96"><polygon points="0,0 0,-32 32,-32 64,-64 128,-64 128,0"/></object>"#;
    for (body, expected) in [
        (floor("background"), ".... .... ####"),
        (ledge("Background") + &floor("Tile Layer 2"), ".... .... ####"),
        (floor("Platforms"), ".... .... ####"),
        (floor("Terrain") + &ledge("Platforms"), ".... ==.. ####"),
        (floor("WALLS") + &ledge("ClimbableLadders"), ".... HH.. ####"),
        (ledge("Art") + &objects("collisions", r#"<object x="30" y="62" width="100" height="36"/>"#), ".... .... .###"),
        (
            floor("Ground") + &objects("Things", r#"<object type="Platform" x="64" y="32" width="64" height="4"/>"#),
            ".... ..== ####",
        ),
        (objects("Solids", ramp), ".... ./## ####"),
    ] {
        assert_eq!(rows(&level_of(&body)), expected, "{body}");
    }
}

#[test]
fn objects_take_roles_by_their_words_and_the_rest_stay_as_markers() {
    let things = r#"<object name="EnemySpawner" x="40" y="64"/><object type="PlayerSpawn" x="16" y="64"/>
        <object name="door" x="32" y="32" width="8" height="32"/><object name="door" x="96" y="32" width="32" height="32"/>
        <object name="Löwe" type="npc" x="64" y="0" width="32" height="32"><properties><property name="says">a &amp; b</property></properties></object>"#;
    let level = level_of(&(floor("Ground") + &objects("Things", things)));
    let places = |kind| level.entities.of_kind(kind).map(|entity| entity.at.x).collect::<Vec<_>>();
    assert_eq!(
        [Kind::Start, Kind::Walker, Kind::Portal, Kind::Marker].map(places),
        [vec![8], vec![20], vec![56], vec![40, 18]]
    );
    let lion = Settings::of(&level.entities.of_kind(Kind::Marker).next().unwrap().props);
    assert_eq!((&*lion.get(&marker::LABEL), &*lion.get(&marker::PROPERTIES)), ("Löwe", "class = npc\nsays = a & b"));
}

#[test]
fn what_cannot_be_imported_is_refused_by_name_and_what_is_missing_is_a_problem() {
    let shell = shell_with_tiles();
    for (map, said) in [
        (tmx("").replace("orthogonal", "isometric"), "map.tmx:1:1: this map is isometric"),
        (tmx("").replace("orthogonal", "hexagonal"), "hexagonal"),
        (tmx(&objects("Things", r#"<object x="abc"/>"#)), "map.tmx:5:28: `x` is \"abc\""),
        (tmx(&layer("Short", "1,2,3")), "holds 3 of its 12 cells"),
        (tmx("<layer>"), "not well-formed"),
    ] {
        assert!(imported(&shell, "map.tmx", &map).is_err_and(|error| error.contains(said)), "{said}");
    }
    shell.write(
        "map.tmx",
        &tmx(&(floor("Ground") + &objects("Things", r#"<object template="gone/coin.tx" x="8" y="8"/>"#)))
            .replace("Tiles.png", "lost.png"),
    );
    let (status, report, _) = shell.run("import map.tmx -o game");
    let said = [
        "lost.png was left out",
        "template is missing",
        "no start, so one was added",
        "Guessed solid for \"Ground: tiles\" (4 cells)",
        "1 coin",
    ];
    assert_eq!(status, 0, "{report}");
    assert!(said.iter().all(|words| report.contains(words)), "{report}");
    assert!(shell.run("info game").1.contains("missing-lost.png: the file is missing"));
}

#[test]
fn a_file_that_is_no_image_is_never_copied_into_the_pack() {
    let shell = shell_with_tiles();
    shell.write("secret.txt", "a password");
    assert!(
        imported(&shell, "map.tmx", &tmx(&floor("Ground")).replace(r"Art\Tiles.png", "secret.txt"))
            .unwrap()
            .project
            .files
            .is_empty()
    );
}

#[test]
fn roles_chosen_in_the_window_are_a_file_that_gives_the_same_level_on_the_command_line() {
    let shell = shell_with_tiles();
    shell.write("map.tmx", &tmx(&(floor("Ground") + &layer("Stuff", "0,0,0,0, 1,1,0,0, 0,0,0,0"))));
    let mut window = Window::starter();
    window.editor().carry_out(Request::AddLevels(vec![shell.0.path().join("map.tmx")]));
    window.harness.run_steps(3);
    window.click("Role of Stuff: tiles").click("Ladder").click("Save roles…").choose(&shell.0.path().join("roles.ron"));
    let level = window.click("Import").level();
    assert_eq!((&*rows(&level), level.terrain_at(Cell::new(0, 1))), (".... HH.. ####", Terrain::Ladder));
    assert_eq!(window.press(egui::Modifiers::COMMAND, egui::Key::Z).editor().document().pack().levels.len(), 1);
    assert_eq!(
        shell.json("import map.tmx -o game --roles roles.ron")["levels"][0]["terrain"],
        json!({"ladder": 2, "solid": 4})
    );

    shell.write("typed.ron", "(format: 1, roles: {\"stuff\": Hazard, \"Ground: t#0\": ice, \"Grund\": solid})");
    let (_, report, warnings) = shell.run("import map.tmx -o typed --roles typed.ron");
    assert!(report.contains("4 ice, 2 spikes"), "{report}{warnings}");
    assert!(warnings.contains("\"Grund\""), "{report}{warnings}");
}

#[test]
fn an_ldtk_project_brings_its_worlds_values_stacks_and_pivots() {
    let layer = |name: &str, kind: &str, more: serde_json::Value| {
        let mut layer = json!({"__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 32, "__tilesetDefUid": 1});
        layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        layer
    };
    let hero = json!({"__identifier": "Hero", "__pivot": [0.5, 1], "px": [16, 32], "width": 20, "height": 30});
    let tiles = json!([{"px": [0, 32], "src": [0, 0], "f": 1}, {"px": [4, 32], "src": [32, 0], "a": 0.5}]);
    let layers = [
        layer("Things", "Entities", json!({"entityInstances": [hero]})),
        layer("Main", "IntGrid", json!({"intGridCsv": [0, 0, 2, 1, 1, 1], "autoLayerTiles": tiles})),
    ];
    let shell = shell_with_tiles();
    shell.write(
        "cave.ldtkl",
        &json!({"identifier": "Cave", "pxWid": 96, "pxHei": 64, "layerInstances": layers}).to_string(),
    );
    let apart = |name: &str| json!({"levels": [{"identifier": name, "pxWid": 96, "pxHei": 64, "externalRelPath": format!("{name}.ldtkl")}]});
    let definitions = json!({"tilesets": [{"uid": 1, "identifier": "T", "relPath": "art/tiles.png", "tileGridSize": 32}], "layers": [{"uid": 0, "intGridValues": [{"value": 2, "identifier": "platform"}]}]});
    let Converted { project, notes, .. } = imported(
        &shell,
        "game.ldtk",
        &json!({"defs": definitions, "defaultGridSize": 16, "worlds": [apart("Cave"), apart("Lost")]}).to_string(),
    )
    .unwrap();
    let cave = project.pack.levels[0].level().unwrap();
    assert_eq!(
        (&*rows(cave), cave.layers[0].cells.get(Cell::new(0, 1)).as_ref().unwrap().to_string().as_str()),
        ("..= ###", "t:0!h+t:1!@2,0%50")
    );
    assert_eq!(cave.entities.of_kind(Kind::Start).next().unwrap().at, Point::new(8, 16));
    assert!(notes[&project.pack.levels[1].stem][0].message.contains("Lost.ldtkl"));
}

#[test]
fn ground_drawn_as_objects_widens_an_infinite_map_and_outside_a_finite_one_is_reported() {
    let body = objects("PlayerCollision", r#"<object x="0" y="96" width="640" height="32"/>"#)
        + &objects("Things", r#"<object name="Player" x="8" y="64" width="16" height="32"/>"#);
    let infinite =
        imported(&shell_with_tiles(), "map.tmx", &tmx(&body).replace("<map ", "<map infinite=\"1\" ")).unwrap();
    assert!(rows(infinite.project.pack.levels[0].level().unwrap()).ends_with(&format!(". {}", "#".repeat(20))));
    let finite = imported(&shell_with_tiles(), "map.tmx", &tmx(&body)).unwrap();
    assert!(format!("{:?}", finite.notes).contains("outside the map: 1 piece of ground"));
}

#[test]
fn a_layer_with_parallax_is_no_ground_and_a_hidden_text_is_no_sign() {
    let far = layer("Far rocks", "1,1,1,1, 0,0,0,0, 0,0,0,0").replace("<layer ", "<layer parallaxx=\"0.5\" ");
    let note = objects("Notes", r#"<object visible="0" width="9" height="9"><text>Mend this</text></object>"#);
    let level = level_of(&(far + &floor("Ground") + &note));
    assert_eq!((&*rows(&level), level.entities.of_kind(Kind::Sign).count()), (".... .... ####", 0));
}
