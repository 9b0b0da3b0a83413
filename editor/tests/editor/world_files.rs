//! Worlds on the command line, and on their way in from Tiled and LDtk and out again.

use crate::importing::{floor, imported, objects, shell_with_tiles, tmx};
use crate::shell::{Shell, named_by};
use crate::worlds::{jam_game, room};
use foothold::import;
use foothold_runtime::game::{Brief, Story};
use foothold_runtime::slices;
use foothold_runtime::solver::{Budget, world};
use foothold_shared::kinds::{passage, portal};
use foothold_shared::project::Place;
use foothold_shared::rules::abilities::AbilitySet;
use foothold_shared::rules::platformer::WALL_JUMP;
use foothold_shared::{Atlas, Cell, Entity, EntityId, Kind, Level, Link, Pack, Project, files};
use serde_json::{Value, json};

fn shell_with(mut project: Project) -> Shell {
    let shell = Shell(tempfile::tempdir().unwrap());
    project.save(project.plan_save(&Place::Folder(shell.path("game")), true).unwrap()).unwrap();
    shell
}

/// The jam game, with a passage from its hub to an attic that has no place.
pub fn with_attic() -> Project {
    let mut project = jam_game();
    project.add_level(Level { place: None, ..room("Attic", 0, "#..............#") }).unwrap();
    for (own, other) in [(0, 3), (3, 0)] {
        let twin = Link { level: project.pack.levels[other].level().map(|level| level.id), entity: EntityId(7) };
        let end = Entity::new(Kind::Passage, Cell::new(12, 10).feet()).with(&passage::TWIN, [twin].into());
        let stem = project.pack.levels[own].stem.clone();
        project.pack.level_mut(&stem).unwrap().entities.insert(Entity { id: EntityId(7), ..end });
    }
    project
}

fn places(pack: &Pack) -> Vec<Option<(i32, i32)>> {
    pack.readable_levels().map(|level| level.place.map(|place| (place.column, place.row))).collect()
}

fn counts(pack: &Pack, kind: Kind) -> Vec<usize> {
    pack.readable_levels().map(|level| level.entities.of_kind(kind).count()).collect()
}

#[test]
fn check_gives_the_games_verdict_and_export_refuses_a_game_that_cannot_be_finished() {
    let shell = shell_with(jam_game());
    assert_eq!(shell.json("check game")["game"]["verdict"], "beatable");
    assert_eq!(shell.run("export game -o game.foothold --as pack").0, 0);
    assert_eq!(shell.json("check game.foothold")["game"]["unreached"], json!([]));

    shell.edit("game/levels/cave.ron", "place: (-16, 0)", "place: (-17, 0)");
    let game = &shell.json("check game")["game"];
    assert_eq!((&game["verdict"], &game["unreached"]), (&json!("unbeatable"), &json!(["Cave"])));
    assert_eq!(shell.run("check game").0, 1);
    let (status, _, said) = shell.run("export game -o broken.foothold --as pack");
    assert!(
        status == 1 && said.contains("nothing reaches the portal in Boss") && !shell.path("broken.foothold").exists(),
        "{said}"
    );
}

#[test]
fn an_overlap_or_a_broken_link_is_an_error_that_names_it_and_saving_keeps_both() {
    let shell = shell_with(with_attic());
    shell.edit("game/levels/boss.ron", "place: (16, 0)", "place: (12, 0)");
    shell.edit("game/levels/attic.ron", "0x00000007, at", "0x00000008, at");
    let (status, said, _) = shell.run("check game");
    assert!(status == 1 && said.contains("overlaps Hub") && said.contains("twin"), "{said}");
    let before = ["hub", "boss", "attic"].map(|stem| shell.read(&format!("game/levels/{stem}.ron")));
    shell.run("fmt game");
    assert_eq!(["hub", "boss", "attic"].map(|stem| shell.read(&format!("game/levels/{stem}.ron"))), before);
}

#[test]
fn only_a_file_that_uses_worlds_needs_format_2_and_one_that_says_1_is_read_all_the_same() {
    let text = |level: &Level| files::write_level(level);
    let plain = Level { place: None, ..room("Plain", 0, "#P............G#") };
    assert!(text(&plain).contains("format: 1"));
    for level in with_attic().pack.readable_levels() {
        assert!(text(level).contains("format: 2"), "{}", level.name);
        let older = text(level).replace("format: 2", "format: 1");
        assert_eq!(files::read_level("level", "", older.as_bytes()).unwrap().level, **level);
    }
}

#[test]
fn a_world_comes_back_from_tiled_as_it_was_and_with_the_moves_made_there() {
    let project = with_attic();
    let shell = shell_with(project.clone());
    assert_eq!(shell.run("export game -o out/jam.world --as tmx").0, 0);
    let back = import::open(&shell.path("out/jam.world")).unwrap().project.pack;
    assert!(back.readable_levels().eq(project.pack.readable_levels()));
    assert_eq!(back.rules, project.pack.rules);

    shell.edit("out/jam.world", "\"x\": 256", "\"x\": 512");
    let moved = import::open(&shell.path("out/jam.world")).unwrap().project.pack;
    assert_eq!(places(&moved), [Some((0, 0)), Some((-16, 0)), Some((32, 0)), None]);
}

fn shell_with_maps(maps: &[(&str, &str)]) -> Shell {
    let shell = shell_with_tiles();
    for (file, things) in maps {
        shell.write(file, &tmx(&(floor("Ground") + &objects("Things", things))));
    }
    shell
}

const PLAYER: &str = r#"<object id="1" name="Player" x="16" y="64"/>"#;
const EXIT: &str = r#"<object id="2" name="Exit" x="112" y="64"/>"#;

#[test]
fn a_tiled_world_gets_one_start_and_one_exit_whether_its_maps_are_listed_or_named_by_a_pattern() {
    let shell = shell_with_maps(&[("m_0_0.tmx", ""), ("m_1_0.tmx", ""), ("m_2_0.tmx", "")]);
    let listed: Vec<_> = (0..3)
        .map(|column| json!({"fileName": format!("M_{column}_0.TMX"), "x": column * 128 - 128, "y": 32}))
        .collect();
    let pattern =
        json!({"regexp": r"m_(\d+)_(\d+)\.tmx", "multiplierX": 128, "multiplierY": 96, "offsetX": -128, "offsetY": 32});
    for world in [json!({"maps": listed}), json!({"patterns": [pattern], "type": "world"})] {
        let pack = imported(&shell, "all.world", &format!("\u{feff}{world:#}")).unwrap().project.pack;
        assert_eq!(places(&pack), [Some((-4, 1)), Some((0, 1)), Some((4, 1))]);
        assert_eq!((counts(&pack, Kind::Start), counts(&pack, Kind::Portal)), (vec![1, 0, 0], vec![0, 0, 1]));
        assert_eq!(pack.art.tilesets.len(), 1);
    }
}

#[test]
fn a_bad_tiled_world_is_refused_with_its_cause() {
    let shell = shell_with_maps(&[("a.tmx", "")]);
    for (text, cause) in [
        ("{}", "has no maps"),
        (r#"{"maps": [{"fileName": "gone.tmx"}]}"#, "its map gone.tmx cannot be read"),
        (r#"{"patterns": [{"regexp": "a(.tmx"}]}"#, "cannot be read"),
        (r#"{"patterns": [{"regexp": "a.tmx"}]}"#, "needs two groups"),
        ("<sdf/>", "not the JSON that Tiled writes"),
    ] {
        let error = imported(&shell, "bad.world", text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn maps_that_overlap_or_are_whole_stages_are_left_off_the_map_with_a_note() {
    let both = format!("{PLAYER}{EXIT}");
    let shell = shell_with_maps(&[("a.tmx", PLAYER), ("b.tmx", EXIT), ("c.tmx", &both), ("d.tmx", &both)]);
    for (files, x, expected, note) in [
        (["a", "b"], 32, [Some((0, 0)), None], "as it lies over a"),
        (["c", "d"], 128, [None, None], "each have a start and an exit"),
    ] {
        let maps =
            json!([{"fileName": format!("{}.tmx", files[0])}, {"fileName": format!("{}.tmx", files[1]), "x": x}]);
        let converted = imported(&shell, "two.world", &json!({"maps": maps}).to_string()).unwrap();
        assert_eq!(places(&converted.project.pack), expected);
        assert!(converted.notes.values().flatten().any(|own| own.message.contains(note)), "{:?}", converted.notes);
    }
}

#[test]
fn an_exit_keeps_the_map_that_it_names_among_those_imported_with_it() {
    let exit = r#"<object id="2" name="Exit" x="112" y="64"><properties><property name="next" type="file" value="..\maps\C.tmx"/></properties></object>"#;
    let shell = shell_with_maps(&[("a.tmx", exit), ("b.tmx", ""), ("c.tmx", "")]);
    for (maps, out, leads_to) in [("a.tmx b.tmx c.tmx", "all", Some(2)), ("a.tmx b.tmx", "some", None)] {
        assert_eq!(shell.run(&format!("import {maps} -o {out}")).0, 0);
        let pack = Project::open(&shell.path(out)).unwrap().pack;
        let exit = pack.levels[0].level().unwrap().entities.of_kind(Kind::Portal).next().unwrap();
        assert_eq!(pack.place(exit).get(&portal::LEADS_TO).map(|id| pack.index_of_id(id).unwrap()), leads_to);
    }
}

/// Four cells by three, with a floor. `things` are each a name and the value of its one field.
fn ldtk_level(name: &str, [x, depth]: [i32; 2], things: &[(&str, Value)]) -> Value {
    let entity = |(column, (kind, value)): (i32, &(&str, Value))| {
        let fields = json!([{"__identifier": "to", "__value": value}]);
        json!({"__identifier": kind, "iid": format!("{name}-{kind}"), "px": [column * 32, 16], "width": 16, "height": 16, "fieldInstances": fields})
    };
    let layer = |name: &str| json!({"__identifier": name, "__type": name, "__cWid": 4, "__cHei": 3, "__gridSize": 16});
    let (mut entities, mut walls) = (layer("Entities"), layer("IntGrid"));
    entities["entityInstances"] = (0..).zip(things).map(entity).collect();
    walls["intGridCsv"] = json!([0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1]);
    json!({"identifier": name, "iid": format!("iid-{name}"), "worldX": x, "worldY": 0, "worldDepth": depth, "pxWid": 64, "pxHei": 48, "layerInstances": [entities, walls]})
}

fn ldtk(layout: &str, levels: &[Value]) -> Pack {
    let project = json!({"defs": {}, "worldLayout": layout, "levels": levels});
    imported(&shell_with_tiles(), "map.ldtk", &project.to_string()).unwrap().project.pack
}

fn reference(level: &str, kind: &str) -> Value {
    json!({"levelIid": format!("iid-{level}"), "entityIid": format!("{level}-{kind}")})
}

#[test]
fn ldtk_levels_keep_their_layout_with_each_depth_apart_and_teleporters_between_them_as_passages() {
    let levels = [
        ldtk_level("A", [0, 0], &[("Player", Value::Null)]),
        ldtk_level("B", [64, 0], &[("Teleport", reference("C", "Teleport"))]),
        ldtk_level("C", [64, 1], &[("Teleport", reference("B", "Teleport"))]),
    ];
    for layout in ["GridVania", "Free"] {
        let pack = ldtk(layout, &levels);
        assert_eq!(places(&pack), [Some((0, 0)), Some((4, 0)), Some((24, 0))]);
        assert_eq!((Atlas::of(&pack).worlds().len(), counts(&pack, Kind::Portal)), (1, vec![0, 0, 1]));
    }
    assert_eq!(places(&ldtk("LinearHorizontal", &levels)), [None; 3]);
}

#[test]
fn an_ldtk_exit_leads_to_the_level_that_it_names_and_doors_that_name_each_other_are_a_passage() {
    for to in [reference("C", "Player"), json!("c"), json!("iid-C")] {
        let plain = |name| ldtk_level(name, [-1, 0], &[("Player", Value::Null)]);
        let pack = ldtk("LinearVertical", &[ldtk_level("A", [-1, 0], &[("Exit", to)]), plain("B"), plain("C")]);
        let exit = pack.levels[0].level().unwrap().entities.of_kind(Kind::Portal).next().unwrap();
        assert_eq!(pack.place(exit).get(&portal::LEADS_TO), pack.levels[2].level().map(|level| level.id));
    }
    let pack = ldtk(
        "Free",
        &[ldtk_level("A", [0, 0], &[("Door", json!("B"))]), ldtk_level("B", [640, 0], &[("Door", json!("A"))])],
    );
    assert_eq!((Atlas::of(&pack).worlds().len(), counts(&pack, Kind::Passage)), (1, vec![1, 1]));
}

#[test]
#[ignore = "needs FOOTHOLD_CORPUS"]
fn the_gridvania_sample_is_one_world_that_is_walked_to_its_exit() {
    let file =
        named_by("FOOTHOLD_CORPUS").join("ldtk/ldtk-samples/app/extraFiles/samples/WorldMap_GridVania_layout.ldtk");
    let mut pack = import::open(&file).unwrap().project.pack;
    // The shaft up to its tower is higher than he jumps.
    pack.rules.set(&WALL_JUMP, true);
    let story = Story::of(&pack);
    let [world] = story.atlas.worlds() else { panic!("it came in as {} worlds", story.atlas.worlds().len()) };
    assert_eq!((world.contents().count(Kind::Start), world.contents().count(Kind::Portal)), (1, 1));
    let mut solver = world::Solver::new(&pack, world.clone(), Default::default());
    let (entrance, budget) = (world.entrance().level.id, &mut Budget::of_steps(30_000_000));
    let survey = slices::finish(solver.survey(&[entrance], &Brief::default(), AbilitySet::ALL, budget)).unwrap();
    assert_eq!(survey.rooms.len(), 21);
    let (verdict, route) = slices::finish(solver.search(entrance, &Brief::default(), budget));
    assert!(route.is_some_and(|route| route.tracks.len() > 5), "{verdict:?}");
}
