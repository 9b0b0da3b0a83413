use foothold_shared::project::{Hazard, Place};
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
        self.project.save(self.plan()).unwrap();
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
    assert_eq!(saved.project.add_level(Level::new("D", 2, 2)).unwrap().as_str(), "d-2");
    assert_eq!(saved.plan().paths().collect::<Vec<_>>(), ["levels/d-2.ron", "pack.ron", "levels/b.ron"].map(Path::new));
    saved.save();
    assert!(saved.text("levels/d.ron") == "mine" && !saved.path("levels/b.ron").exists());
}

#[test]
fn a_save_that_fails_leaves_every_old_file_whole_and_can_be_tried_again() {
    let mut saved = saved();
    let (before, writable) =
        (saved.text("levels/b.ron"), fs::metadata(saved.path("levels/c.ron")).unwrap().permissions());
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(saved.path("levels/c.ron"), read_only).unwrap();
    ["b", "c"].into_iter().for_each(|stem| saved.paint(stem, 1));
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
    ["b", "c"].into_iter().for_each(|stem| saved.paint(stem, 1));
    assert_eq!(
        saved.plan().hazards,
        [Hazard::DropsComments(saved.path("levels/b.ron")), Hazard::ChangedOnDisk(saved.path("levels/c.ron"))]
    );
}

#[test]
fn a_reload_takes_what_is_clean_here_and_keeps_what_is_not() {
    let mut saved = saved();
    saved.paint("c", 1);
    for (file, name) in [("levels/b.ron", "\"B\""), ("levels/c.ron", "\"C\"")] {
        fs::write(saved.path(file), saved.text(file).replace(name, "\"Theirs\"")).unwrap();
    }
    assert_eq!(saved.project.reload().unwrap(), ["levels/c.ron"]);
    assert_eq!(
        saved.project.pack.levels.iter().map(|slot| slot.name()).collect::<Vec<_>>(),
        ["Level 1", "Theirs", "C"]
    );
    assert_eq!(saved.plan().hazards, [Hazard::ChangedOnDisk(saved.path("levels/c.ron"))]);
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
    assert!(saved.text("levels/b.ron") == "(format: 1, oops" && saved.text("pack.ron").contains("\"b\""));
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
