use crate::shell::Shell;
use foothold_runtime::opening;
use foothold_shared::{Project, disk};
use serde_json::json;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

#[test]
fn info_prints_the_documented_object_for_every_sort_of_path() {
    let shell = Shell::new();
    assert_eq!(shell.run("export game -o game.foothold --as pack --unproven").0, 0);
    let expected = json!({"name": "easy", "file": "easy", "width": 6, "height": 3, "terrain": {"one_way": 1, "solid": 5}, "art_layers": [],
        "entities": {"coin": 1, "portal": 1, "start": 1, "walker": 1}, "problems": []});
    for path in ["game", "game/pack.ron", "game/levels/easy.ron", "game.foothold"] {
        let info = shell.json(&format!("info {path}"));
        assert_eq!((&info["genre"], &info["levels"][0]), (&json!("platformer"), &expected), "{path}");
    }
    let added = json!({"severity": "warning", "message": "The grid has no start, so one was added", "at": [0, 1]});
    assert_eq!(shell.json("import sealed.txt -o other")["levels"][0]["problems"], json!([added]));
}

#[test]
fn the_exit_status_tells_errors_in_levels_from_a_bad_call() {
    let shell = Shell::new();
    let statuses = [
        "info game",
        "check game/levels/easy.ron",
        "check game",
        "info nowhere",
        "check game --budget x",
        "import easy.txt -o game",
        "render game -o easy.txt",
    ];
    assert_eq!(statuses.map(|call| shell.run(call).0), [0, 0, 1, 2, 2, 2, 2]);
    assert!(shell.run("info nowhere").2.contains("nowhere"));
    shell.edit("game/levels/easy.ron", "coin", "corn");
    assert_eq!(["info game", "fmt game", "info game/levels/easy.ron"].map(|call| shell.run(call).0), [1, 1, 2]);
    assert_eq!(shell.json("info game")["levels"][1]["entities"]["portal"], 1);
}

#[test]
fn check_gives_verdicts_stores_proofs_and_says_when_an_edit_broke_one() {
    let shell = Shell::new();
    let checked = shell.json("check game --save-proofs");
    assert_eq!([&checked["levels"][0]["verdict"], &checked["levels"][1]["verdict"]], ["beatable", "unbeatable"]);
    assert_eq!(shell.json("check game --budget 0")["levels"][0]["verdict"], "beatable");
    assert_eq!(shell.json("check game --budget 0 --fresh")["levels"][0]["verdict"], "unknown");
    shell.edit("game/levels/easy.ron", "start(", "start(faces_left: true, ");
    shell.edit("game/levels/easy.ron", "    terrain", "    rules: (walk_speed: 2, sprint: false),\n    terrain");
    let level = &shell.json("check game")["levels"][0];
    assert_eq!(level["verdict"], "beatable");
    assert!(level["problems"][0]["message"].as_str().unwrap().contains("no longer wins"));
}

#[test]
fn export_stops_without_a_proof_and_gives_the_same_bytes_each_time() {
    let shell = Shell::new();
    let (status, _, message) = shell.run("export game -o a.foothold --as pack");
    assert_eq!(status, 1);
    assert!(message.contains("sealed"));
    assert!(!shell.0.path().join("a.foothold").exists());
    assert_eq!(
        ["a", "b"].map(|name| shell.run(&format!("export game -o {name}.foothold --as pack --level easy")).0),
        [0, 0]
    );
    assert_eq!(shell.read("a.foothold"), shell.read("b.foothold"));
    assert_eq!(
        shell.json("check a.foothold --budget 0")["levels"][0]["verdict"],
        "beatable",
        "its proof is shipped in it"
    );
}

#[test]
fn an_exported_level_opens_alone_with_its_rules_and_art() {
    let shell = Shell::new();
    let hues = concat!(env!("CARGO_MANIFEST_DIR"), "/../levels/hues");
    let call = |arguments: &[&str]| {
        Command::new(env!("CARGO_BIN_EXE_foothold"))
            .args(arguments)
            .current_dir(shell.0.path())
            .status()
            .unwrap()
            .success()
    };
    assert!(call(&["export", hues, "--level", "Blue", "--as", "level", "-o", "alone/blue.ron"]));
    assert!(call(&["render", hues, "--level", "blue", "-o", "a.png"]));
    assert!(call(&["render", "alone/blue.ron", "-o", "b.png"]));
    assert_eq!(shell.read("a.png"), shell.read("b.png"));
}

#[test]
fn fmt_writes_canonical_form_and_leaves_comments_unless_forced() {
    let shell = Shell::new();
    let canonical = shell.read("game/levels/easy.ron");
    shell.edit("game/levels/easy.ron", "coin(", "COIN (");
    assert_eq!(shell.run("fmt game").0, 0);
    assert_eq!(shell.read("game/levels/easy.ron"), canonical);
    shell.edit("game/levels/easy.ron", "coin(", "/* rare */ coin(");
    assert!(shell.run("fmt game").2.contains("has comments"));
    assert_ne!(shell.read("game/levels/easy.ron"), canonical);
    assert_eq!(shell.run("fmt game --force").0, 0);
    assert_eq!(shell.read("game/levels/easy.ron"), canonical);
}

#[test]
fn render_draws_16_pixels_a_cell_up_to_8192_and_can_add_the_route() {
    let shell = Shell::new();
    shell.write("long.txt", &format!("P\n{}", "#".repeat(1_024)));
    let picture = |call: &str| {
        assert_eq!(shell.run(&format!("render {call} -o out.png --force")).0, 0);
        image::load_from_memory(&shell.read("out.png")).unwrap().into_rgba8()
    };
    assert_eq!([picture("game").dimensions(), picture("long.txt").dimensions()], [(96, 48), (8_192, 16)]);
    assert_ne!(picture("game --route"), picture("game"));
}

#[test]
fn a_stick_man_file_imports_as_a_toy_level_the_size_of_whose_image_is_his_box() {
    let shell = Shell::new();
    image::RgbaImage::new(14, 30).save(shell.0.path().join("me.png")).unwrap();
    shell.write("classic.txt", "600 400\n140 5 me.png\n10\n1 2\n\n0 370 400 10 0 0 0\n");
    assert_eq!(
        (shell.run("import classic.txt -o toy").0, &shell.json("check toy")["levels"][0]["verdict"]),
        (0, &json!("no_goal"))
    );
    assert!(String::from_utf8(shell.read("toy/levels/classic.ron")).unwrap().contains("body_height: 30"));
    assert_eq!(shell.read("toy/art/me.png"), shell.read("me.png"));
}

/// Every file below `folder`, with its bytes.
fn contents(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let each = |path: PathBuf| match path.is_dir() {
        true => contents(&path),
        false => vec![(path.clone(), fs::read(path).unwrap())],
    };
    disk::list(folder).into_iter().flat_map(each).collect()
}

fn map_with_a_tileset(shell: &Shell, file: &str, cells: &str) {
    let folder = shell.path(file).parent().unwrap().to_owned();
    fs::create_dir_all(&folder).unwrap();
    image::RgbaImage::from_pixel(16, 16, image::Rgba([9, 9, 9, 255])).save(folder.join("tiles.png")).unwrap();
    let tileset = r#"<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="tiles.png" width="16" height="16"/></tileset>"#;
    fs::write(folder.join("t.tsx"), tileset).unwrap();
    let head = r#"<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/>"#;
    shell.write(file, &format!(r#"{head}<layer name="Ground" width="4" height="3"><data encoding="csv">0,0,0,0,0,0,0,0,{cells}</data></layer></map>"#));
}

#[test]
fn no_command_overwrites_its_own_input_even_by_force() {
    let shell = Shell::new();
    map_with_a_tileset(&shell, "map.tmx", "1,1,1,1");
    shell.write("roles.ron", "(format: 1, roles: {})");
    shell.write("player", "\x7fELF");
    for call in ["export game --level easy -o easy.ron --as level", "export game -o game.foothold --as pack --unproven"]
    {
        assert_eq!(shell.run(call).0, 0);
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("easy.txt", shell.path("link")).unwrap();
    let before = contents(shell.0.path());
    let calls = [
        "render game -o game/pack.ron",
        "render game -o game/../game/levels/sealed.ron",
        "render game/levels/easy.ron -o game/proofs/easy.ron",
        "render easy.txt -o ./easy.txt",
        #[cfg(unix)]
        "render easy.txt -o link",
        "render map.tmx -o tiles.png",
        "render map.tmx -o t.tsx",
        "export map.tmx -o map.tmx --as tmx",
        "export easy.ron -o easy.ron --as level",
        "export game.foothold -o game.foothold --as pack --unproven",
        "export game -o player --as app --player player --unproven",
        "import game/levels/easy.ron -o game",
        "import map.tmx -o new --save-roles map.tmx",
        "import map.tmx -o new --save-roles new/pack.ron",
        "import map.tmx -o new --roles roles.ron --save-roles roles.ron",
    ];
    for call in calls {
        let (status, _, error) = shell.run(&format!("{call} --force"));
        assert_eq!(status, 2, "{call}");
        assert!(error.contains("one of the inputs") || error.contains("a pack's own files"), "{call}: {error}");
        assert!(contents(shell.0.path()) == before, "{call}");
    }
}

#[test]
fn importing_a_pack_into_itself_adds_the_other_levels_and_keeps_its_identity() {
    let shell = Shell::new();
    shell.edit("game/pack.ron", "author: \"\"", "author: \"Ada\"");
    shell.edit("game/pack.ron", "\"game\"", "\"Hops\"");
    shell.write("more.txt", "PG\n##\n");
    let open = || Project::open(&shell.path("game")).unwrap();
    let before = open().pack;
    assert_eq!(shell.run("import more.txt game easy.txt -o game --force").0, 0);
    let after = open();
    assert_eq!(after.pack.without_levels(), before.without_levels());
    assert_eq!(
        after.pack.levels.iter().map(|slot| slot.name()).collect::<Vec<_>>(),
        ["more", "easy", "sealed", "easy"]
    );
    assert_eq!((&after.pack.levels[1..3], after.unlisted_problems().count()), (&before.levels[..], 0));

    assert_eq!(shell.run("import more.txt -o game --force").0, 0);
    assert_eq!(open().pack.id, before.id, "players' saves outlive a new import");
    assert!(shell.run("info game").1.contains("warning: levels/sealed.ron is not listed"));
}

#[test]
fn unrelated_files_of_one_name_are_different_games_and_one_file_is_always_the_same_game() {
    let shell = Shell::new();
    map_with_a_tileset(&shell, "one/level1.tmx", "1,1,1,1");
    map_with_a_tileset(&shell, "other/level1.tmx", "1,1,0,1");
    map_with_a_tileset(&shell, "copy/level1.tmx", "1,1,1,1\r\n");
    for (folder, row) in [("one", "##"), ("other", "###"), ("copy", "##")] {
        let end = if folder == "copy" { "\r\n" } else { "\n" };
        shell.write(&format!("{folder}/level1.txt"), &format!("PG{end}{row}{end}"));
        shell.write(&format!("{folder}/level1.ron"), &format!("(format: 1,{end}terrain: [\"{row}\"])"));
    }
    for file in ["level1.tmx", "level1.txt", "level1.ron"] {
        let [one, other, copy] = ["one", "other", "copy"].map(|folder| {
            assert_eq!(shell.run(&format!("export {folder}/{file} -o out.foothold --as pack --unproven --force")).0, 0);
            Project::open(&shell.path("out.foothold")).unwrap().pack.id
        });
        assert_ne!(one, other, "{file}");
        assert_eq!(one, copy, "{file}");
    }
}

#[test]
fn a_way_through_a_folder_that_is_not_there_yet_does_not_hide_an_input() {
    let shell = Shell::new();
    let before = ["easy.txt", "game/pack.ron"].map(|file| shell.read(file));
    assert_eq!(shell.run("render easy.txt -o new/../easy.txt --force").0, 2);
    assert_eq!(shell.run("render game -o new/../game/pack.ron --force").0, 2);
    assert_eq!(shell.run("render game -o new/../easy.txt").0, 2);
    assert_eq!(["easy.txt", "game/pack.ron"].map(|file| shell.read(file)), before);
}

#[test]
fn one_grid_added_to_two_copies_of_a_pack_makes_levels_of_different_ids() {
    let ids = [(); 2].map(|()| {
        let shell = Shell::new();
        shell.write("cave.txt", "PG\n##\n");
        assert_eq!(shell.run("import game cave.txt -o game --force").0, 0);
        Project::open(&shell.path("game")).unwrap().pack.levels[2].level().unwrap().id
    });
    assert_ne!(ids[0], ids[1]);
}

#[test]
fn grids_that_differ_only_in_spaces_are_different_games() {
    let shell = Shell::new();
    let ids = ["P G\n# #\n", "P  G\n#  #\n"].map(|grid| {
        shell.write("gap.txt", grid);
        opening::open(&shell.path("gap.txt")).unwrap().project.pack.id
    });
    assert_ne!(ids[0], ids[1]);
}
