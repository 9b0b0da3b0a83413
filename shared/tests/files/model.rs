use foothold_shared::art::{Art, Sprite};
use foothold_shared::field::Handle;
use foothold_shared::files::{self, text_grid};
use foothold_shared::kinds::route;
use foothold_shared::level::Axis;
use foothold_shared::rules::{self, platformer};
use foothold_shared::{Cell, Entity, Genre, Kind, Level, Milli, Pack, Point, Project, Severity, Size, Value, checks};
use std::sync::Arc;

#[test]
fn every_declaration_is_consistent() {
    let presentation: Vec<_> = rules::fields_of(rules::presentation::GROUPS).collect();
    let lists =
        Kind::ALL.iter().map(|kind| kind.fields().collect()).chain([Genre::every_rule().collect(), presentation]);
    for fields in lists.collect::<Vec<Vec<_>>>() {
        for field in fields {
            assert!(!["id", "at", "variant", "name", "sprite", "size"].contains(&field.key), "{}", field.key);
            assert!(!field.label.is_empty(), "{}", field.key);
            assert!(field.help.ends_with('.'), "{}", field.key);
            if let Value::Number(default) = field.default_value() {
                assert_eq!(field.nearest(default), Value::Number(default), "{}", field.key);
            }
        }
    }
    for (kind, size) in Kind::ALL.iter().map(|kind| (kind, kind.declaration().size)) {
        for (handle, side) in [(Handle::Width, size.width), (Handle::Height, size.height)] {
            assert!(
                kind.field_shown_as(handle)
                    .is_none_or(|field| field.default_value() == Value::Number(Milli::from_whole(side)))
            );
        }
    }
}

/// Files leave defaults out, so changing one would change old levels. That needs a new format version and a migration.
#[test]
fn the_defaults_of_format_1_never_change() {
    let of_kinds = Kind::ALL.iter().flat_map(|kind| kind.fields().map(move |field| (kind.name(), field)));
    let fields = of_kinds
        .chain(Genre::every_rule().map(|field| ("rules", field)))
        .chain(rules::fields_of(rules::presentation::GROUPS).map(|field| ("presentation", field)));
    let sizes = Kind::ALL.iter().map(|kind| format!("{}: {}", kind.name(), files::to_ron(&kind.declaration().size)));
    let today: Vec<_> = fields
        .map(|(owner, field)| format!("{owner}.{}: {}", field.key, files::spell(field, &field.default_value())))
        .chain(sizes)
        .collect();
    let frozen = include_str!("defaults-1.txt");
    assert!(frozen.lines().count() > 150);
    for line in frozen.lines() {
        assert!(today.iter().any(|own| own == line), "no longer true: {line}");
    }
}

#[test]
fn a_design_changes_with_all_that_play_sees_and_with_nothing_else() {
    use foothold_shared::{Design, Pack, Variant, layer::Layer};
    let pack = Genre::Platformer.new_pack();
    let design = |pack: &Pack| Design::of(pack, pack.levels[0].level().unwrap());
    let is_same_after = |change: &dyn Fn(&mut Pack, &mut Level)| {
        let mut edited = pack.clone();
        let mut level = Level::clone(pack.levels[0].level().unwrap());
        change(&mut edited, &mut level);
        edited.levels[0].content = Ok(level.into());
        let is_equal = design(&edited) == design(&pack);
        assert_eq!(design(&edited).digest() == design(&pack).digest(), is_equal);
        is_equal
    };
    assert!(is_same_after(&|pack, _| pack.title.push('!')));
    assert!(is_same_after(&|pack, _| pack.id.0 += 1));
    assert!(is_same_after(&|_, level| level.name.push('!')));
    assert!(is_same_after(&|_, level| level.layers.push(Layer::new("Decor", 30, 17))));
    assert!(!is_same_after(&|pack, _| pack.rules.set(&rules::platformer::JUMP, false)));
    assert!(!is_same_after(&|_, level| level.rules.set(&rules::platformer::JUMP, false)));
    assert!(!is_same_after(&|_, level| level.terrain.set(Cell::new(0, 0), foothold_shared::Terrain::Ice.ground())));
    assert!(!is_same_after(&|_, level| level.trim.x = 3));
    assert!(!is_same_after(&|_, level| level.entities.remove(|entity| entity.kind == Kind::Portal)));
    let variant =
        Variant { name: "Big".into(), kind: Kind::Coin, sprite: String::new(), size: None, props: Default::default() };
    assert!(!is_same_after(&|pack, _| pack.variants = vec![variant.clone()].into()));
}

#[test]
fn inserted_and_deleted_columns_take_entities_and_paths_along() {
    let mut level = text_grid::draw("a", "a", "P.o.G\n##=##").unwrap();
    let id = level
        .entities
        .add(Entity::new(Kind::MovingPlatform, Cell::new(1, 0).feet()).with(&route::PATH, [Point::new(48, 0)].into()));
    let mut changed = level.clone();
    changed.splice(Axis::Columns, 2, 3, &[]).unwrap();
    let column =
        |level: &Level, kind| level.entities.of_kind(kind).next().map(|entity| entity.at.standing_cell().column);
    assert_eq!([Kind::Start, Kind::Coin, Kind::Portal].map(|kind| column(&changed, kind)), [Some(0), Some(5), Some(7)]);
    assert_eq!(
        changed.entities.get(id).unwrap().props.value(&route::PATH.field),
        Some(&Value::Path([Point::new(96, 0)].into()))
    );
    changed.splice(Axis::Columns, 2, -3, &[]).unwrap();
    assert_eq!(changed, level);
    changed.splice(Axis::Columns, 2, -1, &[]).unwrap();
    assert_eq!((column(&changed, Kind::Coin), changed.terrain.filled().count()), (None, 4));
    assert!(changed.splice(Axis::Rows, 0, -2, &[]).is_err());
}

#[test]
fn problems_have_a_place_and_their_fixes_mend_them() {
    let pack = Pack::new("", Genre::Platformer);
    let mut level = text_grid::draw("a", "a", ".....\n.....\n#####").unwrap();
    level.entities.add(Entity::new(Kind::Start, Cell::new(2, 2).feet()));
    level.entities.add(Entity::new(Kind::Coin, Cell::new(9, 0).feet()));
    let problems = checks::of_level(&pack, &level);
    assert_eq!(problems.len(), 3);
    assert!(problems.iter().any(|problem| (problem.severity, &*problem.message, problem.at)
        == (Severity::Error, "The start is inside a wall", Some(Cell::new(2, 2)))));
    for problem in &problems {
        problem.fix.as_ref().unwrap().apply(&mut level);
    }
    assert_eq!(checks::of_level(&pack, &level), []);
}

#[test]
fn added_levels_keep_their_rules_and_art_and_leave_ours_alone() {
    let mut ours = Project::new(Genre::Platformer.new_pack());
    let mut theirs = Project::new(Genre::Platformer.new_pack());
    ours.pack.rules.set(&platformer::DASH, true);
    theirs.pack.rules.set(&platformer::GUNS, false);
    for (project, bytes) in [(&mut ours, "ours"), (&mut theirs, "theirs")] {
        let image = project.add_art("hero.png", bytes.as_bytes().into());
        Arc::make_mut(&mut project.pack.art).sprites.insert("hero".into(), Sprite::still(image, Size::new(8, 8)));
    }
    let stem = ours.add_levels_of(&theirs, &Art::default()).unwrap().remove(0);
    let look = |level: &Level| {
        let set = ours.pack.rules_of(level);
        (
            set.get(&platformer::DASH),
            set.get(&platformer::GUNS),
            ours.files[&ours.pack.art.sprites[&*set.get(&platformer::HERO)].image].to_vec(),
        )
    };
    assert_eq!(look(ours.pack.level(&stem).unwrap()), (false, false, b"theirs".to_vec()));
    assert_eq!(look(ours.pack.levels[0].level().unwrap()), (true, true, b"ours".to_vec()));
}

#[test]
fn levels_whose_variants_would_make_the_pack_unreadable_are_not_added() {
    let with_variants = |prefix: &str, count: usize| {
        let variant = |number| foothold_shared::Variant {
            name: format!("{prefix} {number}").into(),
            kind: Kind::Coin,
            sprite: String::new(),
            size: None,
            props: Default::default(),
        };
        Project::new(Pack { variants: Arc::new((0..count).map(variant).collect()), ..Genre::Platformer.new_pack() })
    };
    let mut ours = with_variants("Ours", 999);
    ours.add_levels_of(&with_variants("Fits", 1), &Art::default()).unwrap();
    let refusal = ours.add_levels_of(&with_variants("Over", 1), &Art::default()).unwrap_err();
    assert_eq!(refusal, "a pack holds at most 1,000 variants");
    assert_eq!(Project::from_files("ours", &ours.to_files()).unwrap().pack.levels.len(), 2);
}
