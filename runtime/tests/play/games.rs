//! What the solver says of whole games: verdicts, reasons, soft-locks and skips.

use crate::generated_worlds::{self, Flaw, Recipe};
use crate::rooms::{LIMIT, findings, level, link, numbered, pack, passage_to, pick_up, room, steps};
use crate::scene::{Scene, entity};
use foothold_runtime::check::{self, GameFindings};
use foothold_runtime::game::{Playthrough, Script, Story};
use foothold_runtime::sim::Simulation;
use foothold_runtime::solver::game::{GameSolver, GameVerdict};
use foothold_runtime::solver::{Budget, MarkKind};
use foothold_runtime::{bundled, slices};
use foothold_shared::kinds::{door, passage, portal, switch};
use foothold_shared::rules::abilities::Ability;
use foothold_shared::rules::{platformer as rules, presentation};
use foothold_shared::{Cell, Entity, Kind, LevelId, Pack, Severity, Terrain};
use std::sync::Arc;

fn played(pack: &Pack, script: &Script) -> Playthrough {
    script.play_out(Arc::new(Story::of(pack))).unwrap()
}

#[track_caller]
fn beatable(pack: &Pack) -> GameFindings {
    let game = findings(pack).0;
    let GameVerdict::Beatable(script) = &game.verdict else { panic!("{:?}", game.verdict) };
    assert!(played(pack, script).is_finished());
    game
}

#[track_caller]
fn why_unbeatable(pack: &Pack) -> String {
    match findings(pack).0.verdict {
        GameVerdict::Unbeatable(failure) => failure.reason,
        other => panic!("{}: {:?}", other.name(), other.failure()),
    }
}

/// Each with the room in which its replay ends.
fn locks(pack: &Pack) -> Vec<(String, String, Severity)> {
    let locks = beatable(pack).soft_locks.into_iter();
    locks.map(|lock| (played(pack, &lock.script).stage().level().name.clone(), lock.reason, lock.severity)).collect()
}

/// A closed room 12 rows high, with doorways at its sides. He walks in row 10, which `walk` draws. `D` is a door in a wall,
/// and `W` a wall that needs the double jump.
fn hall(name: &str, column: i32, walk: &str) -> Scene {
    let columns = walk.len() as i32;
    let rows = format!(
        "{} {} {}",
        format!("{} ", "#".repeat(walk.len())).repeat(10),
        walk.replace(['W', 'D'], "."),
        "#".repeat(walk.len())
    );
    let mut hall = room(name, column, 0, &rows).paint(Terrain::Empty, 1..columns - 1, 1..10);
    for (column, symbol) in (0..).zip(walk.chars()) {
        hall = match symbol {
            '#' => hall.paint(Terrain::Solid, column..column + 1, 0..11),
            'W' => hall.paint(Terrain::Solid, column..column + 1, 6..11),
            'D' => hall
                .paint(Terrain::Solid, column..column + 1, 0..9)
                .with(numbered(column as u32 + 100, door_at(column))),
            _ => hall.paint(Terrain::Empty, column..column + 1, 8..10),
        };
    }
    hall
}

fn door_at(column: i32) -> Entity {
    entity(Kind::Door, column, 10).with(&door::HEIGHT, 32)
}

fn lone(hall: Scene) -> Scene {
    Scene(foothold_shared::Level { place: None, ..hall.0 })
}

fn portal_to(level: u32, column: i32) -> Entity {
    entity(Kind::Portal, column, 10).with(&portal::LEADS_TO, Some(LevelId(level)))
}

/// A hub, a cave with the double jump, and a boss room behind a wall that needs it.
fn jam_game(cave: &str) -> Pack {
    let cave = hall("Cave", -12, cave).with(pick_up(Ability::DoubleJump, 2, 10));
    pack([hall("Hub", 0, "....P......."), cave, hall("Boss", 12, "....W.....G#")])
}

#[test]
fn a_world_is_won_by_fetching_the_ability_that_its_way_needs() {
    let game = beatable(&jam_game("#..........."));
    assert_eq!((game.unreached.len(), game.soft_locks.len(), game.skips.len()), (0, 0, 0));
}

#[test]
fn a_game_that_cannot_be_finished_says_why_in_the_designers_terms() {
    assert_eq!(why_unbeatable(&jam_game("#.....W.....")), "the double jump is in Cave, behind a wall that needs it");
    assert_eq!(
        why_unbeatable(&jam_game("#.....#.....")),
        "the way needs the double jump, and nothing reaches it in Cave"
    );
    for (walks, reason) in [
        (["#P..D...", "..k...G#"], "the gold key is in B, behind its own door"),
        (["#P..D...", "......G#"], "there is no gold key for the door in A"),
        (["#Pk.D...", "..D...G#"], "there are too few gold keys for the doors on the way"),
        (["#P......", "...#..G#"], "nothing reaches the portal in B"),
        (["#P..#...", "......G#"], "nothing leads into B, where the portal is"),
    ] {
        assert_eq!(why_unbeatable(&pack([hall("A", 0, walks[0]), hall("B", 8, walks[1])])), reason);
    }
}

#[test]
fn rooms_portals_and_passages_out_of_reach_are_marked() {
    let hub = hall("Hub", 0, "#P.G#....#").with(passage_to(2, 6, 10)).with(portal_to(3, 8));
    let pack =
        pack([hub, lone(hall("Attic", 0, "#.....#")).with(passage_to(1, 3, 10)), lone(hall("End", 0, "#P..G#"))]);
    let (game, steps) = findings(&pack);
    assert_eq!(game.unreached, [LevelId(2)]);
    let marks = steps[0].marks[&LevelId(1)].iter().filter(|mark| mark.kind == MarkKind::OutOfReach);
    let mut messages: Vec<_> = marks.map(|mark| mark.message.as_str()).collect();
    messages.sort_unstable();
    assert_eq!(messages, ["The passage is out of reach", "The portal is out of reach"]);
}

#[test]
fn a_portal_that_leads_back_does_not_beat_its_level() {
    let middle = lone(hall("B", 0, "#P...#..G#")).with(portal_to(1, 3));
    let pack = pack([lone(hall("A", 0, "#P..G#")), middle, lone(hall("C", 0, "#P..G#"))]);
    let (game, steps) = findings(&pack);
    assert_eq!(
        steps.iter().map(|step| step.checked.verdict.name()).collect::<Vec<_>>(),
        ["beatable", "unbeatable", "beatable"]
    );
    assert_eq!((game.verdict.name(), game.unreached), ("unbeatable", vec![LevelId(3)]));
}

#[test]
fn a_level_with_nothing_to_win_ends_the_game_only_if_it_is_the_last() {
    let toy = || lone(hall("Toy", 0, "#P...#")).rule(&rules::REACH_PORTAL, false);
    let plain = || lone(hall("Plain", 0, "#P..G#"));
    assert!(why_unbeatable(&pack([plain(), toy(), plain()])).contains("Toy"));
    assert_eq!(findings(&pack([plain(), toy()])).0.verdict.name(), "no_goal");
}

#[test]
fn health_that_is_carried_has_to_last() {
    let toll = || {
        level("Toll", "####### ####### P.....G #######").paint(Terrain::Empty, 0..7, 1..2).paint(
            Terrain::Tar,
            3..4,
            1..3,
        )
    };
    let mut pack = pack([toll(), toll()]);
    pack.rules.set(&rules::TAR_DAMAGE, 60);
    pack.rules.set(&rules::RESPAWN, false);
    pack.presentation.set(&presentation::CARRY, false);
    beatable(&pack);
    pack.presentation.set(&presentation::CARRY, true);
    let story = Story::of(&pack);
    let known: Vec<_> = steps(&story, &Default::default()).iter().map(|step| Some(step.checked.known())).collect();
    let verdict =
        slices::finish(GameSolver::new(&story, &known, Default::default()).verdict(&mut Budget::of_steps(2_000_000)));
    assert!(verdict.failure().unwrap().reason.contains("health"), "{verdict:?}");
}

#[test]
fn a_hub_is_left_and_come_back_to_until_he_has_what_the_ending_needs() {
    let hub = lone(hall("Hub", 0, "#...P..W....#")).with(portal_to(2, 1)).with(portal_to(3, 10));
    let cave = lone(hall("Cave", 0, "#P......#")).with(pick_up(Ability::DoubleJump, 4, 10)).with(portal_to(1, 7));
    beatable(&pack([hub, cave, lone(hall("Boss", 0, "#P..G#"))]));
}

#[test]
fn a_key_spent_on_the_wrong_door_is_a_soft_lock() {
    let rooms = |vault| pack([hall("Hub", 0, "...P.k.."), hall("Vault", -8, vault), hall("End", 8, "..D...G#")]);
    let lock = ("Vault".into(), "the only gold key can be spent here".into(), Severity::Error);
    assert_eq!(locks(&rooms("#.o.D...")), [lock]);
    assert_eq!(beatable(&rooms("#.o.D...")).soft_locks[0].at, Cell::new(4, 10));
    assert_eq!(locks(&rooms("#.k.D...")), [], "the vault gives the key back");
}

#[test]
fn a_drop_before_the_ability_is_a_soft_lock_and_fatal_where_he_respawns_in_it() {
    let hub =
        |walk| hall("Hub", 0, walk).with(pick_up(Ability::DoubleJump, 1, 10)).paint(Terrain::Empty, 8..10, 11..12);
    let well = room("Well", 7, 12, "#..# #..# #..# #..# ####");
    let reason = "he can get here before he has the double jump, and cannot leave without it";
    assert_eq!(locks(&pack([hub("#....P.......W..G#"), well])), [("Well".into(), reason.into(), Severity::Error)]);

    let pit =
        "########## #........# #........# #P......G# ###..##### ###..##### ###..##### ###..##### ###..##### ##########";
    let pack = pack([level("Pit", pit).with(pick_up(Ability::DoubleJump, 7, 3))]);
    assert_eq!(locks(&pack), [("Pit".into(), reason.into(), Severity::Warning)]);
}

#[test]
fn a_door_that_shuts_behind_him_and_stays_shut_after_he_respawns_outside_is_a_soft_lock() {
    let rooms = |has_checkpoint: bool| {
        let trap = entity(Kind::Switch, 7, 10).with(&switch::WORKS, [foothold_shared::EntityId(104).into()].into());
        let mut arena = hall("Arena", 8, "....D......^..G#").with(trap).paint(Terrain::Solid, 5..9, 1..9);
        arena.0.entities.get_mut(foothold_shared::EntityId(104)).unwrap().props.set(&door::OPEN, true);
        pack([
            hall("Hub", 0, "#P......"),
            if has_checkpoint { arena.with(entity(Kind::Checkpoint, 6, 10)) } else { arena },
        ])
    };
    let reason = "this switch shuts a door behind him, which stays shut after he respawns outside it";
    assert_eq!(locks(&rooms(false)), [("Arena".into(), reason.into(), Severity::Error)]);
    assert_eq!(locks(&rooms(true)), []);
}

#[test]
fn leaving_a_level_without_the_ability_that_a_later_one_needs_is_a_soft_lock() {
    let first = lone(hall("First", 0, "#...P..G#")).with(pick_up(Ability::DoubleJump, 1, 10));
    let reason = "he can leave here without the double jump, and cannot finish without it";
    assert_eq!(
        locks(&pack([first, lone(hall("Second", 0, "#P..W..G#"))])),
        [("First".into(), reason.into(), Severity::Error)]
    );
}

#[test]
fn a_switch_in_another_room_and_a_passage_are_part_of_the_way() {
    let lever = entity(Kind::Switch, 6, 10).with(&switch::WORKS, [link(1, 105)].into());
    let cellar = lone(hall("Cellar", 0, "#.......#")).with(passage_to(1, 2, 10)).with(lever);
    assert_eq!(locks(&pack([hall("Hall", 0, "#P...D..G#").with(passage_to(2, 3, 10)), cellar])), []);
}

#[test]
fn an_ability_that_can_be_skipped_or_taken_early_is_told_with_its_replay() {
    let first = hall("First", 0, "#...P...").with(pick_up(Ability::Dash, 1, 10));
    let pack = pack([first, hall("Second", 8, "......W..G#").with(pick_up(Ability::DoubleJump, 2, 10))]);
    let skips = beatable(&pack).skips;
    let messages: Vec<_> = skips.iter().map(|skip| skip.message.as_str()).collect();
    assert_eq!(messages, ["The game can be finished without the dash", "The double jump can be taken before the dash"]);
    for skip in &skips {
        let end = played(&pack, &skip.script);
        assert_eq!(end.state().platformer().unwrap().travels.gains.abilities, Ability::DoubleJump.into());
    }
    assert!(played(&pack, &skips[0].script).is_finished());
}

#[test]
fn generated_worlds_get_the_verdict_that_they_were_made_for() {
    for seed in 1..=6 {
        let world = |flaw| generated_worlds::world(seed, Recipe { flaw, ..Recipe::usual(40) });
        assert_eq!(locks(&world(Flaw::None)), [], "seed {seed}");
        assert!(why_unbeatable(&world(Flaw::LostAbility)).ends_with("behind a wall that needs it"), "seed {seed}");
        let found: Vec<_> = locks(&world(Flaw::Pit)).into_iter().map(|(.., severity)| severity).collect();
        assert_eq!(found, [Severity::Error], "seed {seed}");
    }
}

#[test]
fn a_world_of_many_keys_keeps_to_its_budget_and_is_not_called_unbeatable() {
    let story = Story::of(&generated_worlds::world(3, Recipe { locked_doors: 60, ..Recipe::usual(200) }));
    let budget = &mut Budget::of_steps(200_000);
    let verdict = slices::finish(GameSolver::new(&story, &[], Default::default()).verdict(budget));
    assert_eq!(verdict.name(), "unknown");
    assert!(budget.spent() < 300_000, "{}", budget.spent());
}

#[test]
fn no_bundled_game_has_a_fatal_soft_lock_or_a_level_out_of_reach() {
    for project in bundled::pack_names().flat_map(bundled::pack) {
        let story = Story::of(&project.pack);
        let game = check::game_within(LIMIT, &story, &mut steps(&story, &project.files), false, &|| false);
        assert_eq!(
            (game.verdict.fault(), game.fatal_locks().count(), game.unreached.len()),
            (None, 0, 0),
            "{}",
            project.pack.title
        );
    }
}

#[test]
fn passages_whose_twins_have_the_same_id_are_told_apart() {
    let end = |id, twin, column| numbered(id, entity(Kind::Passage, column, 10).with(&passage::TWIN, [twin].into()));
    let hall_of_two = lone(hall("Hall", 0, "#P.......#")).with(end(1, link(2, 1), 3)).with(end(2, link(3, 1), 7));
    let cupboard = lone(hall("Cupboard", 0, "#...#")).with(end(1, link(1, 1), 2));
    beatable(&pack([hall_of_two, cupboard, lone(hall("End", 0, "#....G#")).with(end(1, link(1, 2), 2))]));
}

#[test]
fn neither_a_long_fall_nor_a_ledge_far_off_takes_the_model_over_a_wall() {
    let mut rooms = vec![room("Top", 0, -48, "#P.# #..# #..# #..#")];
    rooms.extend((1..12).map(|depth| room("Shaft", 0, depth * 4 - 48, "#..# #..# #..# #..#")));
    rooms.push(hall("Foot", 0, "#...................").paint(Terrain::Empty, 1..3, 0..1).paint(
        Terrain::Solid,
        6..8,
        8..11,
    ));
    rooms.push(hall("Wall", 20, "......W.....G#").with(pick_up(Ability::DoubleJump, 9, 10)));
    assert_eq!(why_unbeatable(&pack(rooms)), "the double jump is in Wall, behind a wall that needs it");
}

/// A ledge, and a drop of eight cells to a checkpoint, a place for a door, and the portal.
fn cliff(name: &str, column: i32) -> Scene {
    let cliff =
        hall(name, column, "...........#").paint(Terrain::Empty, 0..11, 1..3).paint(Terrain::Solid, 0..3, 3..11);
    cliff.paint(Terrain::Solid, 7..8, 1..9).with(entity(Kind::Checkpoint, 4, 10)).with(entity(Kind::Portal, 10, 10))
}

#[test]
fn a_drop_before_a_key_or_anything_that_the_goal_counts_is_a_soft_lock() {
    for needed in [Kind::Key, Kind::Fragment, Kind::Coin] {
        let top = room("Top", 0, 0, "######## #....... #...P... ########").with(entity(needed, 1, 2));
        let mut pack =
            pack([top, if needed == Kind::Key { cliff("Cliff", 8).with(door_at(7)) } else { cliff("Cliff", 8) }]);
        pack.rules.set(&rules::TAKE_FRAGMENTS, needed == Kind::Fragment);
        pack.rules.set(&rules::TAKE_COINS, i32::from(needed == Kind::Coin));
        let reason = "he can get here too early, and cannot go back for what he still needs";
        assert_eq!(locks(&pack), [("Cliff".into(), reason.into(), Severity::Error)], "{needed:?}");
    }
}

#[test]
fn a_key_that_is_needed_for_a_coin_of_the_goal_can_be_wasted_too() {
    let mut pack = pack([hall("Hub", 0, "...P.kG."), hall("Empty", -8, "#...D..."), hall("Vault", 8, "..D...o#")]);
    pack.rules.set(&rules::TAKE_COINS, 1);
    assert_eq!(locks(&pack), [("Empty".into(), "the only gold key can be spent here".into(), Severity::Error)]);
}

#[test]
fn an_ability_beyond_the_portal_is_fetched_and_leaving_without_it_is_a_soft_lock() {
    for second in ["#P..W..G#", "#PG.W..o#"] {
        let first = lone(hall("First", 0, "#P..G.....#")).with(pick_up(Ability::DoubleJump, 8, 10));
        let second = lone(hall("Second", 0, second)).rule(&rules::TAKE_COINS, i32::from(second.contains('o')));
        assert_eq!(locks(&pack([first, second])).len(), 1);
    }
}

#[test]
fn a_heart_off_the_way_is_fetched_for_a_later_level_whose_own_verdict_counts_on_it() {
    let first = lone(hall("First", 0, "#.....P..G#")).with(entity(Kind::Heart, 1, 10));
    let toll = level("Toll", "####### ....... P.....G #######").paint(Terrain::Tar, 3..4, 1..3);
    let mut pack = pack([first, toll]);
    pack.rules.set(&rules::TAR_DAMAGE, 110);
    beatable(&pack);
    assert!(findings(&pack).1.iter().all(|step| step.checked.win.is_some()));
}

#[test]
fn a_world_is_judged_from_the_start_that_the_story_comes_to() {
    let first = lone(hall("First", 0, "#P....#")).with(portal_to(3, 4));
    let pack = pack([first, hall("Closet", 0, "#P..#..."), hall("Hall", 8, "..P...G#")]);
    beatable(&pack);
    assert!(findings(&pack).1.iter().all(|step| step.checked.win.is_some()));
}

#[test]
fn a_room_with_no_portal_is_won_by_coming_into_it_with_what_it_asks_for() {
    let home = hall("Home", 0, "#P......").rule(&rules::REACH_PORTAL, false).rule(&rules::TAKE_COINS, 1);
    beatable(&pack([home, hall("Yard", 8, "......o#")]));
}
