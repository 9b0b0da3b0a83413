//! A field is equal only to itself, and a key names one field wherever files use it.

use foothold_shared::kinds::{bunny, key, route, walker};
use foothold_shared::rules::{self, look, presentation};
use foothold_shared::{Entity, Field, Genre, Kind, Milli, Placed, Point, Props};
use std::collections::{BTreeMap, BTreeSet};

/// Files are read without regard to case, so keys must differ by more than that.
fn assert_keys_differ(owner: &str, fields: impl Iterator<Item = &'static Field>) {
    let mut keys = BTreeSet::new();
    for field in fields {
        assert!(keys.insert(field.key.to_lowercase()), "{owner} has `{}` twice", field.key);
    }
}

fn plain(entity: &Entity) -> Placed<'_> {
    Placed { entity, variant: None }
}

#[test]
fn a_key_names_one_field_within_a_kind_and_one_across_all_rules() {
    for kind in Kind::ALL {
        assert_keys_differ(kind.name(), kind.fields());
        for field in kind.fields() {
            assert_eq!(kind.field(field.key), Some(field));
        }
    }
    let mut rule_of_key = BTreeMap::new();
    for genre in Genre::ALL.iter().map(|genre| genre.declaration()) {
        assert_keys_differ(genre.name, rules::fields_of(genre.rules));
        for rule in rules::fields_of(genre.rules) {
            assert_eq!(*rule_of_key.entry(rule.key).or_insert(rule), rule);
        }
    }
    assert_keys_differ("the rules", Genre::every_rule());
    assert_keys_differ("the presentation", rules::fields_of(presentation::GROUPS));
}

#[test]
fn a_genre_sets_and_binds_only_declared_fields() {
    let is_presentation = |field: &Field| rules::fields_of(presentation::GROUPS).any(|own| own == field);
    for genre in Genre::ALL {
        let declared = genre.declaration();
        let presets = declared.presets.iter().map(|preset| (preset.values)());
        for props in presets.chain([(declared.first_rules)()]) {
            assert!(props.iter().all(|(rule, _)| genre.has_rule(rule)), "{props:?}");
        }
        assert!((declared.first_presentation)().iter().all(|(field, _)| is_presentation(field)));
        assert!(declared.actions.iter().all(|action| is_presentation(&action.keys().field)));
    }
}

#[test]
fn fields_with_one_key_are_told_apart() {
    assert_ne!(walker::SPEED.field, bunny::SPEED.field);
    assert_ne!(walker::FACES_LEFT.field, bunny::FACES_LEFT.field, "even if they are declared alike");
    assert!(!Kind::Bunny.declares(&walker::SPEED.field));
    assert_eq!(Kind::Bunny.field(walker::SPEED.field.key), Some(&bunny::SPEED.field));
    assert_eq!(Kind::Coin.field("speed"), None);
    assert!(Genre::Arena.has_rule(&look::MUSIC.field));
    assert!(!Genre::Arena.has_rule(&presentation::TITLE_MUSIC.field));
}

#[test]
fn kinds_can_share_a_field() {
    assert!(Kind::Door.declares(&key::COLOUR.field));
    for kind in [Kind::Saw, Kind::Flyer, Kind::MovingPlatform] {
        let entity = Entity::new(kind, Point::new(0, 0)).with(&route::SPEED, Milli::ONE);
        assert_eq!(plain(&entity).get(&route::SPEED), Milli::ONE);
    }
}

#[test]
#[cfg_attr(debug_assertions, should_panic(expected = "this `speed` is not a field of a bunny"))]
fn reading_the_field_of_another_kind_is_caught() {
    let entity = Entity::new(Kind::Bunny, Point::new(0, 0)).with(&bunny::SPEED, Milli::ONE);
    assert_eq!(plain(&entity).get(&walker::SPEED), Milli::of(2.5));
}

#[test]
#[cfg_attr(debug_assertions, should_panic(expected = "this `range` is not a field of a coin"))]
fn setting_the_field_of_another_kind_is_caught() {
    Entity::new(Kind::Coin, Point::new(0, 0)).with(&walker::RANGE, Milli::ONE);
}

#[test]
#[cfg_attr(debug_assertions, should_panic(expected = "`speed` is another field here"))]
fn two_fields_are_never_set_under_one_key() {
    let props = Props::default().with(&walker::SPEED, Milli::ONE).with(&bunny::SPEED, Milli::ONE);
    assert_eq!(props.iter().count(), 1);
}
