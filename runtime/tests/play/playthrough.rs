//! Whole games, played with no window.

use crate::random;
use crate::scene::{RIGHT, Scene, entity, scene};
use foothold_runtime::game::{Aids, Playthrough, Score, Standing, Story};
use foothold_runtime::sim::{Buttons, Input, Inputs, LevelState, Outcome, Simulation};
use foothold_runtime::{bundled, check};
use foothold_shared::kinds::portal;
use foothold_shared::rules::presentation::CARRY;
use foothold_shared::{Genre, Kind, Level, LevelId, Pack, Terrain};
use std::sync::Arc;

pub fn pack_of(levels: &[Scene]) -> Pack {
    let mut pack = Pack::new("Test", Genre::Platformer);
    for (number, level) in (1..).zip(levels) {
        pack.add_level(Level { id: LevelId(number), ..level.0.clone() }).unwrap();
    }
    pack
}

pub fn begin(pack: &Pack, index: usize, seed: u64) -> Playthrough {
    let story = Arc::new(Story::of(pack));
    Playthrough::new(story.clone(), Standing::at(&story, index).unwrap(), Aids::NONE, seed).unwrap()
}

pub fn play(game: &mut Playthrough, inputs: impl Iterator<Item = Inputs>) {
    for inputs in inputs {
        game.step(inputs, &mut Vec::new());
    }
}

#[track_caller]
fn walk_to_the_exit(game: &mut Playthrough) {
    play(game, std::iter::repeat_n(Input::of(RIGHT).alone(), 600));
    assert!(game.has_won());
}

#[track_caller]
pub fn assert_replays(game: &Playthrough) {
    let again = game.replayed();
    assert_eq!(again.standing(), game.standing());
    assert_eq!(again.stage().level().id, game.stage().level().id);
    assert_eq!(again.state(), game.state());
}

#[test]
fn each_bundled_game_is_played_to_its_ending_and_again_from_its_recording() {
    for project in bundled::pack_names().map(|name| bundled::pack(name).unwrap()) {
        let pack = &project.pack;
        let proof_of =
            |id| check::stored_proof(pack, &project.files, Story::of(pack).atlas.find(id).unwrap().0).unwrap().unwrap();
        let mut game = begin(pack, 0, 99);
        let mut ticks = 0;
        loop {
            // A false start costs no time.
            play(&mut game, random::inputs(7).take(40).map(Input::alone));
            let proof = proof_of(game.stage().level().id);
            game.restart(proof.replay().seed());
            play(&mut game, proof.replay().iter());
            ticks += proof.replay().ticks();
            if !game.go_on(99) {
                break;
            }
        }
        let story = pack.readable_levels().filter(|level| !pack.is_endless(level)).count();
        assert_eq!(game.standing().wins as usize, story, "{}", pack.title);
        assert_eq!(game.final_score(), Some(Score { points: game.state().score(), ticks }), "{}", pack.title);
        assert_replays(&game);
    }
}

#[test]
fn a_portal_leads_where_it_says_or_on_if_that_level_is_gone() {
    for (leads_to, expected) in [(3, 3), (77, 2)] {
        let exit = entity(Kind::Portal, 4, 0).with(&portal::LEADS_TO, Some(LevelId(leads_to)));
        let mut game = begin(&pack_of(&[scene("P.... #####").with(exit), scene("P.G ###"), scene("P.G ###")]), 0, 1);
        assert!(!game.go_on(1), "nothing is won yet");
        walk_to_the_exit(&mut game);
        assert_eq!(game.standing().level, LevelId(expected));
        assert!(game.go_on(1));
        assert_eq!(game.stage().level().id, LevelId(expected));
    }
}

#[test]
fn the_score_is_carried_and_health_only_where_the_pack_says_so() {
    for (carries, health) in [(false, 100), (true, 90)] {
        let tarred = scene("Po....G #######").paint(Terrain::Tar, 3..4, 0..1);
        let mut pack = pack_of(&[tarred, scene("Po.G ####")]);
        pack.presentation.set(&CARRY, carries);
        let mut game = begin(&pack, 0, 1);
        walk_to_the_exit(&mut game);
        game.go_on(1);
        assert_eq!((game.state().score(), game.state().platformer().unwrap().hero.health), (5, health));
        walk_to_the_exit(&mut game);
        game.restart(1);
        assert_eq!(game.state().score(), 5, "a coin cannot be taken twice over");
    }
}

#[test]
fn only_a_game_from_the_start_without_a_tick_of_aid_earns_a_score() {
    let pack = pack_of(&[scene("P.G ###"), scene("P.G ###")]);
    let earns = |index, aids: Aids, ticks| {
        let mut game = begin(&pack, index, 1);
        game.set_aids(aids);
        play(&mut game, std::iter::repeat_n(Inputs::default(), ticks));
        game.set_aids(Aids::NONE);
        walk_to_the_exit(&mut game);
        while game.go_on(1) {
            walk_to_the_exit(&mut game);
        }
        assert!(game.is_finished());
        game.final_score().is_some()
    };
    assert!(earns(0, Aids::NONE, 1));
    assert!(!earns(1, Aids::NONE, 1));
    for aids in [
        Aids { speed: 50, ..Aids::NONE },
        Aids { gravity: 50, ..Aids::NONE },
        Aids { is_invulnerable: true, ..Aids::NONE },
    ] {
        assert!(earns(0, aids, 0), "{aids:?}");
        assert!(!earns(0, aids, 1), "{aids:?}");
    }
}

#[test]
fn a_match_that_the_bot_takes_from_a_person_leads_nowhere() {
    for (bots, counts) in [([false, true], false), ([false, false], true), ([true, true], true)] {
        let mut game = begin(&bundled::pack("snowball").unwrap().pack, 0, 1);
        game.set_aids(Aids { bots, ..Aids::NONE });
        play(&mut game, std::iter::repeat_n(Input::of(Buttons::LEFT).alone(), 3_000));
        assert_eq!((game.state().outcome(), game.summary().winner), (Outcome::Won, Some(1)));
        assert_eq!(game.go_on(1), counts, "{bots:?}");
    }
}

#[test]
fn whatever_is_done_to_a_game_its_recording_gives_the_same_one() {
    let mut packs = Genre::ALL.iter().map(|genre| genre.new_pack()).collect::<Vec<_>>();
    packs.push(pack_of(&[scene("Po.G ####"), scene("G.P.G #####"), scene("P.G ###")]));
    let mut wins = 0;
    for (seed, pack) in random::seeds(40).zip(packs.iter().cycle()) {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut game = begin(pack, 0, seed);
        for _ in 0..60 {
            match dice.u8(..12) {
                0 => game.restart(dice.u64(..)),
                1 | 2 => wins += u32::from(game.go_on(dice.u64(..))),
                3 => game.set_aids(Aids { gravity: dice.u16(1..8) * 25, is_invulnerable: dice.bool(), ..game.aids() }),
                4 if dice.u8(..8) == 0 => game = game.resumed_at(game.state().clone()),
                _ => {
                    let inputs = [(); 2].map(|()| Input::of(dice.u16(..).into()));
                    play(&mut game, std::iter::repeat_n(inputs, dice.usize(1..40)));
                }
            }
        }
        assert_replays(&game);
    }
    assert!(wins > 0);
}
