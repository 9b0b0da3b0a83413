use foothold_shared::project::{HazardKind, Place, SaveOutcome};
use foothold_shared::{Cell, Entity, Genre, Kind, Level, Project, Stem, Terrain};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

struct Saved {
    project: Project,
    folder: tempfile::TempDir,
}

/// A pack of the levels `level-1`, `b` and `c`.
fn saved() -> Saved {
    let mut saved = Saved { project: Project::new(Genre::Platformer.new_pack()), folder: tempfile::tempdir().unwrap() };
    for name in ["B", "C"] {
        saved.project.add_level(Level::new(name, 8, 8)).unwrap();
    }
    saved.save();
    saved
}

impl Saved {
    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn plan(&self) -> foothold_shared::project::SavePlan {
        self.project.plan_save(&Place::Folder(self.folder.path().into()), false).unwrap()
    }

    fn save(&mut self) {
        let outcome = self.project.save_to(&Place::Folder(self.folder.path().into()), &[], || false).unwrap();
        assert!(matches!(outcome, SaveOutcome::Saved(_)), "{outcome:?}");
    }

    fn hazards(&self) -> Vec<(HazardKind, PathBuf)> {
        self.plan().hazards.into_iter().map(|hazard| (hazard.kind, hazard.path)).collect()
    }

    fn paint(&mut self, stem: &str, row: i32) {
        self.project
            .pack
            .level_mut(&Stem::for_name(stem, |_| false))
            .unwrap()
            .terrain
            .set(Cell::new(1, row), Terrain::Ladder.ground());
    }

    fn reopen(&mut self) {
        self.project = Project::open(self.folder.path()).unwrap();
    }
}

#[test]
fn a_one_cell_edit_changes_one_line_of_one_file() {
    let mut saved = saved();
    let before = saved.text("levels/b.ron");
    assert_eq!(saved.plan().paths().count(), 0);
    saved.paint("b", 3);
    assert_eq!(saved.plan().paths().collect::<Vec<_>>(), [Path::new("levels/b.ron")]);
    saved.save();
    assert_eq!(before.lines().zip(saved.text("levels/b.ron").lines()).filter(|(old, new)| old != new).count(), 1);
}

#[test]
fn levels_are_written_first_then_the_pack_then_deletions_and_unknown_files_stay() {
    let mut saved = saved();
    fs::write(saved.path("levels/d.ron"), "mine").unwrap();
    saved.project.pack.levels.remove(1);
    let new = format!("levels/{}.ron", saved.project.add_level(Level::new("D", 2, 2)).unwrap());
    assert_eq!(saved.plan().paths().collect::<Vec<_>>(), [&new, "pack.ron", "levels/b.ron"].map(Path::new));
    saved.save();
    assert_eq!(saved.text("levels/d.ron"), "mine");
    assert!(!saved.path("levels/b.ron").exists());
}

#[test]
fn a_save_that_fails_leaves_every_old_file_whole_and_can_be_tried_again() {
    let mut saved = saved();
    let before = saved.text("levels/b.ron");
    let writable = fs::metadata(saved.path("levels/c.ron")).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(saved.path("levels/c.ron"), read_only).unwrap();
    for stem in ["b", "c"] {
        saved.paint(stem, 1);
    }
    assert!(saved.project.save(saved.plan()).unwrap_err().to_string().ends_with("c.ron: the file is read-only"));
    assert_eq!((saved.text("levels/b.ron"), fs::read_dir(saved.path("levels")).unwrap().count()), (before, 3));
    fs::set_permissions(saved.path("levels/c.ron"), writable).unwrap();
    saved.save();
    assert_eq!(Project::open(saved.folder.path()).unwrap().pack, saved.project.pack);
}

#[test]
fn comments_and_changes_on_disk_are_hazards_only_when_their_file_would_be_rewritten() {
    let mut saved = saved();
    fs::write(saved.path("levels/b.ron"), saved.text("levels/b.ron") + "// Keep this\n").unwrap();
    saved.reopen();
    fs::write(saved.path("levels/c.ron"), saved.text("levels/c.ron").replace("\"C\"", "\"Theirs\"")).unwrap();
    assert_eq!(saved.plan().hazards, []);
    for stem in ["b", "c"] {
        saved.paint(stem, 1);
    }
    assert_eq!(
        saved.hazards(),
        [(HazardKind::DropsComments, saved.path("levels/b.ron")), (HazardKind::Replaces, saved.path("levels/c.ron"))]
    );
}

#[test]
fn a_reload_takes_what_is_clean_here_and_keeps_what_is_not() {
    let mut saved = saved();
    saved.paint("c", 1);
    for (file, name) in [("levels/b.ron", "\"B\""), ("levels/c.ron", "\"C\"")] {
        fs::write(saved.path(file), saved.text(file).replace(name, "\"Theirs\"")).unwrap();
    }
    saved.project.reload().unwrap();
    assert_eq!(
        saved.project.pack.levels.iter().map(|slot| slot.name()).collect::<Vec<_>>(),
        ["Level 1", "Theirs", "C"]
    );
    assert_eq!(saved.hazards(), [(HazardKind::Replaces, saved.path("levels/c.ron"))]);
}

#[test]
fn one_broken_level_does_not_stop_the_others_and_its_file_is_left_alone() {
    let mut saved = saved();
    fs::write(saved.path("levels/b.ron"), "(format: 1, oops").unwrap();
    saved.reopen();
    assert_eq!(saved.project.pack.readable_levels().count(), 2);
    saved.paint("c", 1);
    saved.project.pack.levels.swap(0, 1);
    saved.save();
    assert_eq!(saved.text("levels/b.ron"), "(format: 1, oops");
    assert!(saved.text("pack.ron").contains("\"b\""));
}

#[test]
fn two_branches_whose_edits_have_a_line_between_them_merge_cleanly() {
    let mut saved = saved();
    let level = saved.project.pack.level_mut(&Stem::for_name("b", |_| false)).unwrap();
    level
        .entities
        .insert(Entity { id: foothold_shared::EntityId(1 << 31), ..Entity::new(Kind::Start, Cell::new(0, 0).feet()) });
    let branch = |row: i32, id: u32| {
        let mut branch = level.clone();
        branch.terrain.set(Cell::new(row, row), Terrain::Solid.ground());
        branch
            .entities
            .insert(Entity { id: foothold_shared::EntityId(id), ..Entity::new(Kind::Coin, Cell::new(row, 0).feet()) });
        branch
    };
    for (file, level) in [("ours", branch(2, 5)), ("base", level.clone()), ("theirs", branch(4, u32::MAX))] {
        fs::write(saved.path(file), foothold_shared::files::write_level(&level)).unwrap();
    }
    assert!(
        Command::new("git")
            .args(["merge-file", "ours", "base", "theirs"])
            .current_dir(saved.folder.path())
            .status()
            .unwrap()
            .success()
    );
    let merged = foothold_shared::files::read_level("ours", "b", saved.text("ours").as_bytes()).unwrap().level;
    assert_eq!((merged.terrain.filled().count(), merged.entities.len()), (2, 3));
}

#[test]
fn a_level_file_inside_a_pack_takes_that_packs_rules() {
    let mut saved = saved();
    saved.project.pack.rules.set(&foothold_shared::rules::platformer::GUNS, false);
    saved.save();
    let opened = Project::open(&saved.path("levels/c.ron")).unwrap();
    assert_eq!(
        (opened.slots_in_focus().map(|slot| slot.name()).collect::<Vec<_>>(), &opened.pack.rules),
        (vec!["C"], &saved.project.pack.rules)
    );
}

#[test]
fn settings_that_different_sides_changed_are_joined_and_the_same_one_is_asked_about() {
    use foothold_shared::rules::platformer::{DASH, GUNS};
    let mut saved = saved();
    let mut other = Project::open(saved.folder.path()).unwrap();
    other.pack.rules.set(&DASH, true);
    other.pack.title = "Theirs".into();
    other.save_to(&Place::Folder(saved.folder.path().into()), &[], || false).unwrap();
    saved.project.pack.rules.set(&GUNS, false);
    saved.project.pack.title = "Ours".into();
    saved.project.reload().unwrap();
    assert_eq!(saved.project.pack.rules.iter().map(|(field, _)| field.key).collect::<Vec<_>>(), ["dash", "guns"]);
    assert_eq!(saved.hazards(), [(HazardKind::ReplacesSetting("the title".into()), saved.path("pack.ron"))]);
}

#[test]
fn agreeing_to_replace_a_file_does_not_cover_what_is_written_to_it_afterwards() {
    let mut saved = saved();
    let place = Place::Folder(saved.folder.path().into());
    saved.paint("b", 1);
    fs::write(saved.path("levels/b.ron"), "first").unwrap();
    let accepted = saved.plan().hazards;
    let planned = saved.plan();
    fs::write(saved.path("levels/b.ron"), "second").unwrap();
    assert!(matches!(saved.project.save_to(&place, &accepted, || false), Ok(SaveOutcome::Hazards(_))));
    assert!(saved.project.save(planned).unwrap_err().to_string().contains("during the save"));
    assert_eq!(saved.text("levels/b.ron"), "second");
}

#[test]
fn a_level_file_that_has_gone_is_not_written_again_unasked() {
    let mut saved = saved();
    fs::rename(saved.path("levels/b.ron"), saved.path("levels/moved.ron")).unwrap();
    saved.project.reload().unwrap();
    assert_eq!(saved.project.pack.readable_levels().count(), 3);
    assert_eq!(saved.hazards(), [(HazardKind::BringsBack, saved.path("levels/b.ron"))]);
    assert!(
        saved.project.unlisted_problems().any(|problem| problem.message.contains("levels/moved.ron is not listed"))
    );
}

#[test]
fn a_pack_ron_that_cannot_be_read_makes_a_save_of_a_level_ask() {
    let mut saved = saved();
    saved.paint("b", 1);
    fs::write(saved.path("pack.ron"), "<<<<<<< ours").unwrap();
    assert!(saved.project.is_behind());
    assert!(saved.project.reload().is_err());
    assert_eq!(saved.hazards(), [(HazardKind::PackIsUnknown, saved.path("pack.ron"))]);
}

#[test]
fn levels_added_on_two_branches_have_files_of_their_own_and_one_left_off_the_list_is_reported() {
    let mut saved = saved();
    let folder = saved.folder.path().to_owned();
    let git = |arguments: &str| {
        let identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
        let output =
            Command::new("git").args(identity).args(arguments.split(' ')).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    };
    for arguments in ["init -b main", "add -A", "commit -m base"] {
        git(arguments);
    }
    for (branch, id) in [("one", 0x1111), ("other", 0x2222)] {
        git(&format!("checkout -b {branch} main"));
        saved.reopen();
        saved.project.add_level(Level { id: foothold_shared::LevelId(id), ..Level::new("Level 4", 4, 4) }).unwrap();
        saved.save();
        for arguments in ["add -A", "commit -m level"] {
            git(arguments);
        }
    }
    git("merge -X ours one -m merged");
    saved.reopen();
    let problems: Vec<_> = saved.project.unlisted_problems().collect();
    let [foothold_shared::Problem { fix: Some(foothold_shared::problem::Fix::List(stem)), .. }] = &problems[..] else {
        panic!("{problems:?}");
    };
    saved.project.list_level(stem).unwrap();
    saved.save();
    saved.reopen();
    let stems: Vec<_> = saved.project.pack.levels.iter().map(|slot| slot.stem.as_str()).collect();
    assert_eq!(stems, ["level-1", "b", "c", "level-4-2222", "level-4-1111"]);
}
