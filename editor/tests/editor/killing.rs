//! The editor and the player, killed at random moments. Each victim is this test program, run again for one ignored test.
//! `FOOTHOLD_KILLS` says how often.

use crate::player::Console;
use crate::shell::named_by;
use crate::window::Window;
use egui::Key;
use foothold::commands::Command as Order;
use foothold::document::recovery::Leftover;
use foothold_runtime::bundled;
use foothold_runtime::player::Screen;
use foothold_shared::project::Place;
use foothold_shared::{CellRect, Genre, Level, Pack, Project, Slot, Terrain, disk};
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

const FOLDER: &str = "FOOTHOLD_VICTIM";
const LEVELS: usize = 40;

fn kills() -> u64 {
    env::var("FOOTHOLD_KILLS").map_or(8, |kills| kills.parse().unwrap())
}

/// Runs `victim` in `folder`, kills it up to `longest` after it is ready, and returns the last number that it said was safe.
fn kill(victim: &str, folder: &Path, seed: u64, longest: Duration) -> Option<u32> {
    let mut call = Command::new(env::current_exe().unwrap());
    let mut victim =
        call.args(["--ignored", "--nocapture", victim]).env(FOLDER, folder).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.ends_with("ready")));
    thread::sleep(longest.mul_f64(fastrand::Rng::with_seed(seed).f64()));
    assert!(victim.try_wait().unwrap().is_none(), "it ended by itself");
    victim.kill().and_then(|()| victim.wait()).unwrap();
    lines.filter_map(|line| line.strip_prefix("safe ")?.parse().ok()).last()
}

/// A level made entirely from `number`, so that a file that mixes two editions can be detected.
fn edition(number: u32) -> Level {
    let mut level = Level::new(number.to_string(), 60, 40);
    level.terrain.fill(CellRect::sized(number as i32 % 59 + 1, 40), &Terrain::Solid.ground());
    level
}

/// Each level's edition, by its file's name. Every level must be whole.
fn editions(pack: &Pack) -> BTreeMap<String, u32> {
    let of = |slot: &Slot| {
        let level = slot.content.as_ref().unwrap();
        let number = level.name.parse().unwrap();
        assert_eq!(level.terrain, edition(number).terrain);
        (slot.stem.to_string(), number)
    };
    pack.levels.iter().map(of).collect()
}

fn newest(pack: &Pack) -> u32 {
    editions(pack).into_values().max().unwrap()
}

#[test]
#[ignore = "the victim of the next test"]
fn editor_to_be_killed() {
    let folder = named_by(FOLDER);
    let mut window = Window::new(Some(&folder.join("data")), Some(Project::open(&folder.join("pack")).unwrap()));
    println!("ready");
    for number in newest(window.editor().document().pack()) + 1.. {
        window.editor().workspace.bench.document.edit(|project| {
            // The last level comes and goes, so that saves also add and delete files.
            project.pack.levels.truncate(LEVELS);
            (number % 2 == 0).then(|| project.add_level(edition(number)).unwrap());
            for slot in project.pack.levels.iter_mut().take(LEVELS).skip(number as usize % 3).step_by(3) {
                slot.content = Ok(Level { id: slot.level().unwrap().id, ..edition(number) }.into());
            }
        });
        window.harness.step();
        if fastrand::u8(..12) == 0 {
            let copies =
                || disk::list(&folder.join("data/recovery")).into_iter().filter(|copy| copy.join("about.ron").exists());
            let pack = window.editor().document().pack().clone();
            while !copies().any(|copy| Project::open(&copy.join("pack")).is_ok_and(|copy| copy.pack == pack)) {
                thread::sleep(Duration::from_millis(20));
            }
            println!("safe {number}");
        }
        window.editor().run(Order::Save);
        assert!(!window.editor().document().is_unsaved());
        println!("safe {number}");
    }
}

#[test]
fn a_killed_editor_leaves_every_level_old_or_new_and_recovery_offers_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let mut project = Project::new(Pack::new("Game", Genre::Platformer));
    let stems: Vec<_> = (0..LEVELS).map(|_| project.add_level(edition(0)).unwrap().to_string()).collect();
    project.save(project.plan_save(&Place::Folder(folder.path().join("pack")), true).unwrap()).unwrap();
    let mut recovered = 0;
    let mut halfway = 0;
    for seed in 0..kills() {
        let before = editions(&Project::open(&folder.path().join("pack")).unwrap().pack);
        let safe = kill("editor_to_be_killed", folder.path(), seed, Duration::from_millis(900));
        let on_disk = editions(&Project::open(&folder.path().join("pack")).unwrap().pack);
        let mut best = on_disk.clone();
        for leftover in Leftover::find_all(&folder.path().join("data/recovery")) {
            let offered = editions(&leftover.project().unwrap().pack);
            recovered += usize::from(stems.iter().any(|stem| offered[stem] > on_disk[stem]));
            for stem in &stems {
                best.insert(stem.clone(), best[stem].max(offered[stem]));
            }
            leftover.discard();
        }
        let latest = on_disk.values().max().unwrap();
        halfway += usize::from((1..LEVELS / 3).contains(&on_disk.values().filter(|number| *number == latest).count()));
        for (place, stem) in stems.iter().enumerate() {
            let was_edited = safe.filter(|safe| place % 3 == *safe as usize % 3);
            assert!(on_disk[stem] >= before[stem], "{stem} at seed {seed}");
            assert!(best[stem] >= was_edited.unwrap_or(0), "{stem} at seed {seed}");
        }
    }
    println!(
        "{} kills: {halfway} left some levels old and some new; after {recovered}, recovery had newer work",
        kills()
    );
}

#[test]
#[ignore = "the victim of the next test"]
fn player_to_be_killed() {
    let folder = named_by(FOLDER);
    let mut console = Console::new(bundled::pack("city").unwrap(), Some(&folder));
    console.pick("Levels").pick(bundled::pack("city").unwrap().pack.levels[0].name());
    println!("ready");
    for number in 1.. {
        console.hold(Key::S, 0);
        println!("safe {number}");
    }
}

#[test]
fn a_killed_player_leaves_a_saved_game_that_loads() {
    let folder = tempfile::tempdir().unwrap();
    let mut has_saved = false;
    for seed in 0..kills() {
        has_saved |= kill("player_to_be_killed", folder.path(), seed, Duration::from_millis(120)).is_some();
        let mut console = Console::new(bundled::pack("city").unwrap(), Some(folder.path()));
        assert!(!console.shows("could not be read"), "seed {seed}");
        assert!(!has_saved || console.shows("Load saved game"), "seed {seed}");
        if console.shows("Load saved game") {
            assert_eq!(console.pick("Load saved game").game().screen(), Screen::Playing, "seed {seed}");
            assert!(!console.shows("OK"), "seed {seed}");
        }
    }
}
