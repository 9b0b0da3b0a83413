//! Every sound and sprite that the code names is among the built-in art.

use foothold_runtime::bundled;
use foothold_runtime::sim::{EventKind, shooter};
use foothold_runtime::view::{Cue, PlayView};
use foothold_shared::field::Choice;
use foothold_shared::rules::shooter::Weapon;
use std::collections::BTreeSet;

fn cues() -> impl Iterator<Item = Cue> {
    let weapons = Weapon::ALL.iter().map(|weapon| shooter::EventKind::Used(*weapon).into());
    EventKind::all().chain(weapons).map(PlayView::cue)
}

#[test]
fn the_sounds_that_are_played_are_just_those_that_are_built_in() {
    let others = [Cue::MENU_MOVE, Cue::MENU_SELECT, Cue::GAME_OVER];
    let named: BTreeSet<_> = cues().filter_map(|cue| cue.sound).chain(others).collect();
    assert_eq!(named, bundled::art().sounds.keys().map(String::as_str).collect());
}

#[test]
fn every_particle_has_its_sprite() {
    let sprites: BTreeSet<_> = cues().flat_map(|cue| cue.sprays).map(|spray| spray.sprite).collect();
    assert!(sprites.len() > 10);
    for sprite in sprites {
        assert!(bundled::art().sprites.contains_key(sprite), "{sprite}");
    }
}
