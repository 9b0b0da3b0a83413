//! Two windows and another program work on one pack at once, with kills and recoveries. Every change leaves or removes a
//! token of its own, and no token may come or go on disk without a question, unless the window that saves meant that.

use foothold::document::Document;
use foothold::document::recovery::{Kept, Leftover};
use foothold_shared::project::{Hazard, HazardKind, Place, SaveOutcome};
use foothold_shared::{
    Entity, EntityId, Genre, Kind, Level, Pack, PackPath, Point, Project, Props, Slot, Stem, Variant, disk, files,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::{env, fs, mem};

type Token = u32;

/// An edit to the pack. A `usize` selects the level.
#[derive(Clone, Copy, Debug)]
enum Change {
    Level(usize),
    AddLevel,
    RemoveLevel(usize),
    MoveLevel(usize),
    Title,
    Variant,
    Sound,
}

#[derive(Clone, Copy, Debug)]
enum Act {
    Edit(Change),
    Undo,
    Redo,
    /// The watcher notices the disk.
    Reload,
    Save {
        anyway: bool,
    },
    Kill,
    /// After the files are written, but before the window knows.
    KillWhileSaving,
}

#[derive(Clone, Copy, Debug)]
enum Event {
    /// A window that was killed first recovers.
    Window(usize, Act),
    Outside(Change),
    RenameLevel(usize),
    SwapFiles(usize),
    /// Takes a level off the list, and leaves its file.
    Unlist(usize),
    MoveFolder,
}

fn event() -> impl Strategy<Value = Event> {
    let change = || {
        prop_oneof![
            5 => (0..4usize).prop_map(Change::Level),
            2 => Just(Change::AddLevel),
            1 => (0..4usize).prop_map(Change::RemoveLevel),
            1 => (0..4usize).prop_map(Change::MoveLevel),
            2 => prop::sample::select(&[Change::Title, Change::Variant, Change::Sound]),
        ]
    };
    let act = prop_oneof![
        8 => change().prop_map(Act::Edit),
        5 => any::<bool>().prop_map(|anyway| Act::Save { anyway }),
        7 => prop::sample::select(&[Act::Undo, Act::Undo, Act::Redo, Act::Reload, Act::Reload, Act::Kill, Act::Kill]),
        1 => Just(Act::KillWhileSaving),
    ];
    prop_oneof![
        30 => (0..2usize, act).prop_map(|(window, act)| Event::Window(window, act)),
        6 => change().prop_map(Event::Outside),
        3 => (0..4usize).prop_map(Event::RenameLevel),
        1 => (0..4usize).prop_map(Event::SwapFiles),
        1 => (0..4usize).prop_map(Event::Unlist),
        1 => Just(Event::MoveFolder),
    ]
}

fn marked(mut level: Level, token: Token) -> Level {
    level.entities.insert(Entity { id: EntityId(token), ..Entity::new(Kind::Coin, Point::new(8, 16)) });
    level
}

fn apply(project: &mut Project, change: Change, token: Token) {
    let count = project.pack.levels.len();
    let pack = &mut project.pack;
    match change {
        Change::Level(index) => {
            let slot = &mut pack.levels[index % count];
            slot.content = Ok(marked(Level::clone(slot.level().unwrap()), token).into());
        }
        // Every added level has the same name, so that their file names clash.
        Change::AddLevel => {
            project.add_level(marked(Level::new("New", 2, 2), token)).unwrap();
        }
        Change::RemoveLevel(index) if count > 1 => {
            pack.levels.remove(index % count);
        }
        Change::RemoveLevel(_) => {}
        Change::MoveLevel(index) => pack.levels[..=index % count].rotate_right(1),
        Change::Title => pack.title = token.to_string(),
        Change::Variant => {
            let variant = Variant {
                name: token.to_string().into(),
                kind: Kind::Coin,
                sprite: String::new(),
                size: None,
                props: Props::default(),
            };
            Arc::make_mut(&mut pack.variants).push(variant);
        }
        // Every sound asks for the same path, so that their files clash.
        Change::Sound => {
            let path = project.add_art("sound.wav", token.to_string().into_bytes().into());
            Arc::make_mut(&mut project.pack.art).sounds.insert(format!("sound-{token}"), path);
        }
    }
}

/// Each token, with the file that holds it.
fn tokens_in(pack: &Pack) -> BTreeMap<Token, PackPath> {
    let of_level = |slot: &Slot| {
        let entities = slot.level().unwrap().entities.iter();
        entities.map(|entity| (entity.id.0, PackPath::level(&slot.stem))).collect::<Vec<_>>()
    };
    let sounds = pack.art.sounds.keys().map(|name| name.trim_start_matches("sound-"));
    let names = pack.variants.iter().map(|variant| &*variant.name).chain(sounds).chain([pack.title.as_str()]);
    pack.levels
        .iter()
        .flat_map(of_level)
        .chain(names.map(|name| (name.parse().unwrap(), PackPath::manifest())))
        .collect()
}

struct Window {
    /// `None` from a kill until the recovery.
    document: Option<Document>,
    recovery: PathBuf,
    kept: Option<Kept>,
    /// The tokens that it has added (true) or removed (false) and not saved.
    pending: BTreeMap<Token, bool>,
    /// All that it has ever added or removed.
    touched: BTreeSet<Token>,
}

struct World {
    scratch: tempfile::TempDir,
    folder: PathBuf,
    last_token: Token,
    counts: BTreeMap<&'static str, u32>,
}

impl World {
    fn new() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let mut project = Project::new(Pack::new("1", Genre::Platformer));
        for (name, token) in [("A", 2), ("B", 3), ("C", 4)] {
            project.add_level(marked(Level::new(name, 2, 2), token)).unwrap();
        }
        let folder = scratch.path().join("pack");
        project.save_to(&Place::Folder(folder.clone()), &[], || false).unwrap();
        Self { scratch, folder, last_token: 4, counts: BTreeMap::new() }
    }

    fn token(&mut self) -> Token {
        self.last_token += 1;
        self.last_token
    }

    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    fn open(&self) -> Project {
        let project = Project::open(&self.folder).unwrap();
        for (name, path) in &project.pack.art.sounds {
            assert_eq!(
                format!("sound-{}", str::from_utf8(&project.files[path]).unwrap()),
                *name,
                "the sound is another"
            );
        }
        project
    }

    /// Changes the list of levels as a text editor would.
    fn relist(&self, change: impl FnOnce(&mut Vec<Slot>)) {
        let mut pack = self.open().pack;
        change(&mut pack.levels);
        fs::write(self.folder.join("pack.ron"), files::write_pack(&pack)).unwrap();
    }

    fn move_file(&self, from: &Stem, to: &Stem) {
        let [from, to] = [from, to].map(|stem| self.folder.join(PackPath::level(stem).as_path()));
        fs::rename(from, to).unwrap();
    }

    fn apply_event(&mut self, event: Event, windows: &mut [Window; 2]) {
        let token = self.token();
        let free = Stem::try_from(format!("renamed-{token}")).unwrap();
        match event {
            Event::Window(number, act) => self.act(&mut windows[number], act, token),
            Event::Outside(change) => {
                let mut project = self.open();
                apply(&mut project, change, token);
                let outcome = project.save_to(&Place::Folder(self.folder.clone()), &[], || false).unwrap();
                assert!(matches!(outcome, SaveOutcome::Saved(_)), "{outcome:?}");
            }
            Event::RenameLevel(index) => self.relist(|levels| {
                let index = index % levels.len();
                self.move_file(&mem::replace(&mut levels[index].stem, free.clone()), &free);
            }),
            Event::SwapFiles(index) => self.relist(|levels| {
                let [one, other] = [0, index % levels.len()].map(|index| &levels[index].stem);
                for (from, to) in [(one, &free), (other, one), (&free, other)].into_iter().filter(|_| one != other) {
                    self.move_file(from, to);
                }
            }),
            Event::Unlist(index) => self.relist(|levels| {
                if levels.len() > 1 {
                    levels.remove(index % levels.len());
                }
            }),
            Event::MoveFolder => {
                let to = self.scratch.path().join(format!("pack-{token}"));
                fs::rename(mem::replace(&mut self.folder, to.clone()), to).unwrap();
            }
        }
    }

    fn act(&mut self, window: &mut Window, act: Act, token: Token) {
        let mut document = window.document.take().unwrap_or_else(|| self.recover(window));
        window.assert_keeps_its_changes(&document);
        let before = tokens_in(document.pack());
        match act {
            Act::Edit(change) if !document.pack().levels.is_empty() => {
                document.edit(|project| apply(project, change, token))
            }
            Act::Edit(_) | Act::Kill => {}
            Act::Undo => document.undo(),
            Act::Redo => document.redo(),
            Act::Reload => {
                let _ = document.reload();
            }
            Act::Save { anyway } => self.save(window, &mut document, anyway),
            Act::KillWhileSaving => {
                let place = document.project().place().unwrap().clone();
                document.prepare_save(&place);
                window.assert_keeps_its_changes(&document);
                window.keep(&document);
                if !document.pack().levels.is_empty() {
                    self.try_saving(window, &mut document.project().clone(), &place, &[]);
                }
            }
        }
        document.close_step();
        if let Act::Edit(_) | Act::Undo | Act::Redo = act {
            let after = tokens_in(document.pack());
            for token in before
                .keys()
                .chain(after.keys())
                .filter(|token| before.contains_key(token) != after.contains_key(token))
            {
                let is_own = !window.touched.insert(*token) || matches!(act, Act::Edit(_));
                assert!(is_own, "undo or redo has changed someone else's {token}");
                window.pending.insert(*token, after.contains_key(token));
            }
        }
        window.assert_keeps_its_changes(&document);
        window.keep(&document);
        if let Act::Kill | Act::KillWhileSaving = act {
            window.kept = None;
        } else {
            window.document = Some(document);
        }
    }

    fn recover(&mut self, window: &mut Window) -> Document {
        let Some(leftover) = Leftover::find_all(&window.recovery).pop() else { return Document::new(self.open()) };
        self.count("recoveries");
        let document = Document::recovered(leftover.project().unwrap());
        leftover.discard();
        document
    }

    fn save(&mut self, window: &mut Window, document: &mut Document, anyway: bool) {
        let mut place = document.project().place().unwrap().clone();
        let mut accepted = Vec::new();
        loop {
            document.prepare_save(&place);
            window.assert_keeps_its_changes(document);
            if document.pack().levels.is_empty() {
                return;
            }
            let mut copy = document.project().clone();
            match self.try_saving(window, &mut copy, &place, &accepted) {
                SaveOutcome::Saved(renamed) => {
                    self.count(if accepted.is_empty() { "saves without a question" } else { "saves after a question" });
                    window.pending.clear();
                    document.note_saved(copy, renamed);
                    return assert!(!document.is_unsaved());
                }
                SaveOutcome::Hazards(hazards) if hazards[0].kind == HazardKind::PlaceIsGone => {
                    self.count("moves followed");
                    assert_ne!(mem::replace(&mut place, Place::Folder(self.folder.clone())), place);
                }
                SaveOutcome::Hazards(hazards) if anyway => {
                    assert_ne!(mem::replace(&mut accepted, hazards), accepted)
                }
                SaveOutcome::Hazards(_) | SaveOutcome::Cancelled => return,
            }
        }
    }

    /// Checks what the save does on disk against what the window meant, and what the designer was asked.
    fn try_saving(&self, window: &Window, project: &mut Project, place: &Place, accepted: &[Hazard]) -> SaveOutcome {
        let folders = disk::list(self.scratch.path());
        let before = self.open();
        let outcome = project.save_to(place, accepted, || false).unwrap();
        let after = self.open();
        let old = tokens_in(&before.pack);
        let new = tokens_in(&after.pack);
        assert_eq!(disk::list(self.scratch.path()), folders, "the work is split");
        let unlisted = |project: &Project| project.origin.as_ref().unwrap().unlisted.clone();
        assert!(unlisted(&after).iter().all(|stem| unlisted(&before).contains(stem)), "a level is orphaned");
        assert!(after.pack.levels.iter().all(|slot| !slot.stem.is_provisional()));
        if !matches!(outcome, SaveOutcome::Saved(_)) {
            assert_eq!(before.pack, after.pack);
            return outcome;
        }
        for (token, file) in
            old.iter().chain(&new).filter(|(token, _)| old.contains_key(token) != new.contains_key(token))
        {
            let was_asked = accepted.iter().any(|hazard| hazard.path.ends_with(file.as_path()));
            assert!(
                was_asked || window.pending.contains_key(token),
                "{token} in {file} came or went without a question"
            );
        }
        for (token, is_added) in &window.pending {
            assert_eq!(new.contains_key(token), *is_added, "the change of {token} was not saved");
        }
        let stems = |pack: &Pack| {
            pack.readable_levels().zip(&pack.levels).map(|(level, slot)| (level.id, slot.stem.clone())).collect()
        };
        let old_names: BTreeMap<_, _> = stems(&before.pack);
        let new_names: BTreeMap<_, _> = stems(&after.pack);
        assert_eq!(new_names.len(), after.pack.levels.len(), "a level is there twice");
        assert!(
            old_names.iter().all(|(id, stem)| new_names.get(id).is_none_or(|new| new == stem)),
            "a rename is undone"
        );
        outcome
    }
}

impl Window {
    #[track_caller]
    fn assert_keeps_its_changes(&mut self, document: &Document) {
        let own = tokens_in(document.pack());
        let saved = tokens_in(&document.project().origin.as_ref().unwrap().pack);
        for (token, is_added) in &self.pending {
            assert_eq!(own.contains_key(token), *is_added, "the window has lost its change of {token}");
        }
        self.pending.retain(|token, is_added| saved.contains_key(token) != *is_added);
    }

    fn keep(&mut self, document: &Document) {
        if document.is_unsaved() {
            Kept::update(&mut self.kept, &self.recovery, document.project().clone()).unwrap();
        } else if let Some(kept) = self.kept.take() {
            kept.discard();
        }
    }
}

#[test]
fn nobody_s_change_disappears_without_a_question() {
    let cases = env::var("FOOTHOLD_SEEDS").map_or(150, |count| count.parse().unwrap());
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let totals = RefCell::new(BTreeMap::<_, u32>::new());
    let result = runner.run(&prop::collection::vec(event(), 10..50), |events| {
        fastrand::seed(1);
        let mut world = World::new();
        let data = tempfile::tempdir().unwrap();
        let mut windows = ["one", "other"].map(|name| Window {
            document: Some(Document::new(world.open())),
            recovery: data.path().join(name),
            kept: None,
            pending: BTreeMap::new(),
            touched: BTreeSet::new(),
        });
        for event in events {
            world.apply_event(event, &mut windows);
        }
        for (what, count) in world.counts {
            *totals.borrow_mut().entry(what).or_default() += count;
        }
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
    let totals = totals.into_inner();
    println!("{cases} histories: {totals:?}");
    assert_eq!(totals.len(), 4, "{totals:?}");
    assert!(totals.values().all(|count| *count >= cases / 10), "{totals:?}");
}
