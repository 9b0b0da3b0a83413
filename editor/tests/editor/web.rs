//! Exported pages, in a real browser.

use crate::browser::Browser;
use crate::shell::named_by;
use crate::world_files::with_attic;
use foothold_runtime::game::{Outline, Proof, Story};
use foothold_runtime::{bundled, check};
use foothold_shared::field::SetOf;
use foothold_shared::rules::look;
use foothold_shared::rules::presentation::{Action, MENUS, Menu};
use foothold_shared::{Cell, Entity, Genre, Kind, PackPath, Project};
use serde_json::json;
use std::collections::BTreeSet;
use std::fs;
use std::sync::Arc;

const ENTER: &str = "\u{e007}";
const DOWN: &str = "\u{e015}";

fn browser() -> Browser {
    Browser::start(named_by("FOOTHOLD_WEB_PLAYER"))
}

/// The hero's x, in 960ths of a pixel.
const HERO_X: &str = "+foothold.state().match(/feet: \\(x: (\\d+)/)[1]";

#[test]
#[ignore = "needs FOOTHOLD_WEB_PLAYER"]
fn every_bundled_proof_gives_the_same_checksum_in_a_browser() {
    let browser = browser();
    let mut replayed = 0;
    for project in bundled::pack_names().map(|name| bundled::pack(name).unwrap()) {
        let page = browser.export(&project);
        let own_art: usize =
            project.pack.art.paths().collect::<BTreeSet<_>>().iter().map(|path| project.files[*path].len()).sum();
        assert!(page.metadata().unwrap().len() < 6_000_000 + own_art as u64);
        browser.open(&page);
        browser.wait_for_screen("Title");
        for (stem, bytes) in project
            .pack
            .levels
            .iter()
            .filter_map(|slot| Some((&slot.stem, project.files.get(&PackPath::proof(&slot.stem))?)))
        {
            let call =
                format!("foothold.replay({}, {})", json!(stem.as_str()), json!(std::str::from_utf8(bytes).unwrap()));
            assert_eq!(
                browser.ask(&call),
                Proof::read(project.pack.genre, "proof", bytes).unwrap().checksum().to_string(),
                "{stem}"
            );
            replayed += 1;
        }
    }
    assert_eq!(replayed, 36);
}

#[test]
#[ignore = "needs FOOTHOLD_WEB_PLAYER"]
fn a_page_takes_keys_and_touches_keeps_saves_and_its_title_stays_text() {
    let browser = browser();
    let mut pack = Genre::Platformer.new_pack();
    pack.title = "</title></script><script>window.hacked = 1</script> {{pack}} & ü".into();
    browser.open(&browser.export(&Project::new(pack.clone())));
    browser.wait_for_screen("Title");
    assert_eq!(browser.ask("[document.title, window.hacked]"), json!([pack.title, null]));
    browser.tap(ENTER, "Playing");
    browser.key("keyDown", "d");
    browser.wait_for(&format!("{HERO_X} > 100 * 960"));
    browser.key("keyUp", "d");
    assert_eq!(
        browser.ask("Object.keys(localStorage)"),
        json!([format!("foothold/packs/{:016x}/progress.ron", pack.id.0)])
    );

    // The first touch brings up the controls, and the next lands on the left of the pad.
    let height = browser.ask("innerHeight").as_f64().unwrap();
    for (x, y) in [(300.0, 200.0), (height / 11.0, height - height * 2.4 / 11.0)] {
        browser.touch("touchStart", json!([{"x": x, "y": y}]));
        let tick = browser.ask("+foothold.state().match(/tick: (\\d+)/)[1]");
        browser.wait_for(&if x == 300.0 {
            format!("+foothold.state().match(/tick: (\\d+)/)[1] > {tick} + 30")
        } else {
            format!("{HERO_X} < 30 * 960")
        });
        browser.touch("touchEnd", json!([]));
    }
}

#[test]
#[ignore = "needs FOOTHOLD_WEB_PLAYER"]
fn in_a_frame_without_storage_a_click_gives_it_the_keys_and_the_page_does_not_scroll() {
    let browser = browser();
    browser.export(&Project::new(Genre::Platformer.new_pack()));
    let site = browser.folder.path().join("site.html");
    fs::write(
        &site,
        "<iframe src=game.html sandbox=allow-scripts width=480 height=270></iframe><div style=height:9000px>",
    )
    .unwrap();
    browser.open(&site);
    browser.post("/frame", json!({"id": 0}));
    browser.wait_for_screen("Title");
    assert_eq!(browser.ask("(() => { try { return localStorage.length } catch { return 'blocked' } })()"), "blocked");
    let click = json!([{"type": "pointerMove", "x": 20, "y": 20}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]);
    browser.post("/actions", json!({"actions": [{"type": "pointer", "id": "mouse", "actions": click}]}));
    browser.tap(ENTER, "Playing");
    for key in [DOWN, DOWN, " "] {
        browser.tap(key, "Playing");
    }
    browser.key("keyDown", "d");
    browser.wait_for_screen("Results");
    browser.post("/frame", json!({"id": null}));
    assert_eq!(browser.ask("scrollY"), 0);
}

#[test]
#[ignore = "needs FOOTHOLD_WEB_PLAYER"]
fn two_tabs_keep_each_others_saves_and_the_browsers_shortcuts_are_left_to_it() {
    const BACKSPACE: &str = "\u{e003}";
    const CONTROL: &str = "\u{e009}";
    let browser = browser();
    let mut pack = Genre::Platformer.new_pack();
    pack.presentation.set(&MENUS, SetOf::of(&[Menu::NameEntry, Menu::QuickSave]));
    pack.presentation.set(Action::Save.keys(), "S".into());
    let page = browser.export(&Project::new(pack.clone()));
    let saves = format!("(localStorage['foothold/packs/{:016x}/save.ron'] ?? '')", pack.id.0);
    let press = |key: &str| {
        for action in ["keyDown", "keyUp"] {
            browser.key(action, key);
        }
    };
    let tabs = [(); 2].map(|()| browser.post("/window/new", json!({"type": "tab"}))["handle"].clone());
    for tab in &tabs {
        browser.post("/window", json!({"handle": tab}));
        browser.open(&page);
        browser.wait_for_screen("Title");
    }
    for (tab, name) in tabs.iter().zip(["x", "y"]) {
        browser.post("/window", json!({"handle": tab}));
        browser.tap(ENTER, "Name");
        // The name that was last used is offered.
        press(BACKSPACE);
        press(name);
        browser.tap(ENTER, "Playing");

        let before = browser.ask(&saves);
        browser.key("keyDown", CONTROL);
        press("s");
        browser.key("keyUp", CONTROL);
        let tick = browser.ask("+foothold.state().match(/tick: (\\d+)/)[1]");
        browser.wait_for(&format!("+foothold.state().match(/tick: (\\d+)/)[1] > {tick} + 10"));
        assert_eq!(browser.ask(&saves), before);

        press("s");
        browser.wait_for(&format!("{saves}.includes('name: \"{name}\"')"));
    }
    assert_eq!(browser.ask(&format!("{saves}.includes('name: \"x\"')")), true);
}

#[test]
#[ignore = "needs FOOTHOLD_WEB_PLAYER"]
fn a_page_whose_music_is_an_empty_wav_plays_on() {
    let browser = browser();
    let empty = b"RIFF\x24\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\0\0\0\0";
    let mut project = Project::new(Genre::Platformer.new_pack());
    let path = PackPath::try_from("art/empty.wav".to_owned()).unwrap();
    Arc::make_mut(&mut project.pack.art).music.insert("empty".into(), path.clone());
    project.files.insert(path, empty[..].into());
    project.pack.rules.set(&look::MUSIC, "empty".into());
    browser.open(&browser.export(&project));
    browser.wait_for_screen("Title");
    browser.tap(ENTER, "Playing");
    browser.key("keyDown", "d");
    browser.wait_for(&format!("{HERO_X} > 100 * 960"));
}

#[test]
#[ignore = "needs FOOTHOLD_WEB_PLAYER"]
fn a_world_replays_the_same_in_a_browser_and_is_played_by_touch_and_continued_after_a_reload() {
    let browser = browser();
    let mut project = with_attic();
    let stems: Vec<_> = project.pack.levels.iter().map(|slot| slot.stem.clone()).collect();
    let hub = project.pack.level_mut(&stems[0]).unwrap();
    hub.entities.update(|entity| entity.kind == Kind::Start, |start| start.at = Cell::new(12, 10).feet());
    project.pack.level_mut(&stems[3]).unwrap().entities.add(Entity::new(Kind::Checkpoint, Cell::new(12, 10).feet()));
    let story = Story::of(&project.pack);
    let step = check::within(
        check::SEARCH_TIME,
        &Outline::of(&story),
        &story.atlas.worlds()[0],
        &project.files,
        false,
        &|| false,
    );
    let proof = step.checked.verdict.proof().unwrap();

    let page = browser.export(&project);
    browser.open(&page);
    browser.wait_for_screen("Title");
    assert_eq!(
        browser.ask(&format!("foothold.replay('hub', {})", json!(proof.to_text()))),
        proof.checksum().to_string()
    );
    browser.tap(ENTER, "Playing");
    let attic = project.pack.levels[3].level().unwrap().id;
    let is_in_the_attic = format!("+foothold.state().match(/respawn_room: Some\\(\\(?(\\w+)/)[1] == {attic}");
    let unit = browser.ask("innerHeight").as_f64().unwrap() / 11.0;
    browser.touch("touchStart", json!([{"x": 300, "y": 200}]));
    browser.wait_for("+foothold.state().match(/tick: (\\d+)/)[1] > 90");
    browser.touch("touchEnd", json!([]));
    browser.touch("touchStart", json!([{"x": unit * 2.4, "y": unit * 7.2}]));
    browser.wait_for(&is_in_the_attic);
    browser.touch("touchEnd", json!([]));
    browser.wait_for("Object.values(localStorage).some(text => text.includes('respawn_room'))");

    browser.open(&page);
    browser.wait_for_screen("Title");
    browser.tap(ENTER, "Playing");
    browser.wait_for(&is_in_the_attic);
}
