use crate::shell::Shell;
use serde_json::json;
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
    assert!(
        level["verdict"] == "beatable" && level["problems"][0]["message"].as_str().unwrap().contains("no longer wins")
    );
}

#[test]
fn export_stops_without_a_proof_and_gives_the_same_bytes_each_time() {
    let shell = Shell::new();
    let (status, _, message) = shell.run("export game -o a.foothold --as pack");
    assert!(status == 1 && message.contains("sealed") && !shell.0.path().join("a.foothold").exists());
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
    assert!(
        call(&["export", hues, "--level", "Blue", "--as", "level", "-o", "alone/blue.ron"])
            && call(&["render", hues, "--level", "blue", "-o", "a.png"])
    );
    assert!(call(&["render", "alone/blue.ron", "-o", "b.png"]) && shell.read("a.png") == shell.read("b.png"));
}

#[test]
fn fmt_writes_canonical_form_and_leaves_comments_unless_forced() {
    let shell = Shell::new();
    let canonical = shell.read("game/levels/easy.ron");
    shell.edit("game/levels/easy.ron", "coin(", "COIN (");
    assert!(shell.run("fmt game").0 == 0 && shell.read("game/levels/easy.ron") == canonical);
    shell.edit("game/levels/easy.ron", "coin(", "/* rare */ coin(");
    assert!(shell.run("fmt game").2.contains("has comments") && shell.read("game/levels/easy.ron") != canonical);
    assert!(shell.run("fmt game --force").0 == 0 && shell.read("game/levels/easy.ron") == canonical);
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
    assert!(
        String::from_utf8(shell.read("toy/levels/classic.ron")).unwrap().contains("body_height: 30")
            && shell.read("toy/art/me.png") == shell.read("me.png")
    );
}
