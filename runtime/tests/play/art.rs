use crate::random;
use crate::scene::*;
use foothold_runtime::bundled;
use foothold_runtime::game::Playthrough;
use foothold_runtime::run::Run;
use foothold_runtime::sim::{self, Buttons, Input};
use foothold_runtime::view::{self, Assets, PointF, RectF, SheetId, picture};
use foothold_shared::art::{Art, Layout, Material, Sprite};
use foothold_shared::files::Files;
use foothold_shared::kinds::{CameraMode, camera_zone, fragment};
use foothold_shared::layer::{Layer, Stack};
use foothold_shared::rules::{look, platformer as rules};
use foothold_shared::{Cell, CellRect, Genre, Ground, Kind, Level, Pack, PackPath, Problem, Size, Terrain, checks};
use std::io::Cursor;
use std::sync::Arc;

fn built_in() -> Assets {
    Assets::new(&Arc::default(), &Files::new(), None)
}

fn run(level: &Scene) -> Run {
    Run::new(Playthrough::of_level(Arc::new(sim::Stage::Platformer(level.stage())), 1))
}

#[test]
fn the_built_in_art_is_whole_and_has_a_sprite_for_every_kind() {
    assert!(bundled::manifests().map(Result::unwrap).count() >= 3);
    let assets = built_in();
    assert!(assets.art.paths().all(|path| bundled::asset(path).is_some()));
    for name in Kind::ALL.iter().map(|kind| kind.name()).chain(assets.art.sprites.keys().map(String::as_str)) {
        assert_ne!(assets.sprite(name).sheet, SheetId::PLACEHOLDER, "{name}");
    }
}

#[test]
fn missing_art_is_reported_once_at_the_first_cell_that_needs_it() {
    let mut level = Level::new("Gaps", 80, 40);
    level.layers.push(Layer::new("Decor", 80, 40));
    for cell in [Cell::new(50, 3), Cell::new(2, 35)] {
        level.terrain.set(cell, Ground::from_symbol('Z').unwrap());
        level.layers[0].cells.set(cell.offset(1, 0), Some(Stack::single("lost", Some(0))));
    }
    level.terrain.set(Cell::new(0, 0), Terrain::Solid.ground());
    let expected = [
        Problem::warning("No material has the symbol 'Z'").at(Cell::new(50, 3)),
        Problem::warning("There is no decoration or tileset called \"lost\"").at(Cell::new(51, 3)),
    ];
    assert_eq!(view::level_art_problems(&Pack::new("Test", Genre::Platformer), &level, &built_in()), expected);
}

#[test]
fn the_bundled_packs_have_no_problems() {
    for project in bundled::pack_names().map(|name| bundled::pack(name).unwrap()) {
        let pack = &project.pack;
        let assets = Assets::new(&project.pack.art, &project.files, None);
        assert_eq!(view::art_problems(pack, &assets), []);
        for level in pack.readable_levels() {
            assert_eq!([checks::of_level(pack, level), view::level_art_problems(pack, level, &assets)].concat(), []);
        }
    }
}

#[test]
fn a_material_tiles_itself_from_a_sheet_at_its_own_tile_size() {
    // Nine 8-pixel tiles, each of one colour that gives its column and row.
    let sheet = image::RgbaImage::from_fn(24, 24, |x, y| image::Rgba([(x / 8) as u8, (y / 8) as u8, 200, 255]));
    let mut png = Cursor::new(Vec::new());
    sheet.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let image = PackPath::art("box.png", |_| false);
    let mut art = Art::default();
    art.materials.insert(
        "box".into(),
        Material { symbol: '1', image: image.clone(), at: (0, 0), tile: 8, layout: Layout::Box9, extras: false },
    );
    let assets = Assets::new(&Arc::new(art), &[(image, png.into_inner().into())].into(), None);
    let mut level = scene("....... . . . .").0;
    for cells in [CellRect { left: 1, top: 1, right: 4, bottom: 4 }, Cell::new(5, 2).rect().cells()] {
        level.terrain.fill(cells, &Ground::from_symbol('1').unwrap());
    }
    let picture = picture::whole(&Pack::new("", Genre::Platformer), &level, &assets, &[]);
    let tile_at = |x, y| (picture.get_pixel(x, y)[0], picture.get_pixel(x, y)[1]);
    assert_eq!([tile_at(24, 24), tile_at(40, 40), tile_at(56, 40), tile_at(24, 56)], [(0, 0), (1, 1), (2, 1), (0, 2)]);
    assert_eq!([tile_at(82, 34), tile_at(94, 46)], [(0, 0), (2, 2)], "a lone cell is made of the four corners");
}

#[test]
fn a_missing_image_is_a_placeholder_and_a_problem() {
    let mut pack = Pack::new("", Genre::Platformer);
    Arc::make_mut(&mut pack.art)
        .sprites
        .insert("coin".into(), Sprite::still(PackPath::art("gone.png", |_| false), Size::new(8, 8)));
    let assets = Assets::new(&pack.art, &Files::new(), None);
    assert_eq!(assets.sprite("coin").sheet, SheetId::PLACEHOLDER);
    assert_eq!(view::art_problems(&pack, &assets)[0].message, "art/gone.png: the file is missing");
}

#[test]
fn the_camera_leads_him_and_moves_evenly_on_a_144_hz_screen() {
    let mut run = run(&field(300));
    let mut frame = || {
        run.advance(1.0 / 144.0, |_, _| Some(Input::of(RIGHT).alone()));
        let moment = run.moment();
        let [before, now] = [moment.before, moment.now].map(|state| state.platformer().unwrap().hero.feet);
        (run.view(false).centre().x, moment.smooth(before, now).x)
    };
    let frames: Vec<_> = std::iter::repeat_with(&mut frame).skip(900).take(200).collect();
    for [(camera, hero), (next_camera, next_hero)] in frames.array_windows() {
        assert_near(next_hero - hero, 128.0 / 144.0, 0.01);
        assert_near(next_camera - camera, 128.0 / 144.0, 0.01);
        assert!(camera - hero > 20.0);
    }
}

#[test]
fn a_locking_zone_holds_the_camera() {
    let zone = entity(Kind::CameraZone, 40, 16).with(&camera_zone::MODE, CameraMode::Lock);
    let mut run = run(&field(120).with(zone));
    for _ in 0..58 {
        run.advance(0.1, |_, _| Some(Input::of(RIGHT).alone()));
    }
    assert_near(run.view(false).centre().x, 648.0, 0.1);
}

#[test]
fn each_fragment_shows_its_line_and_brings_back_its_share_of_colour() {
    let fragment = |column| entity(Kind::Fragment, column, 10).with(&fragment::TEXT, "Warm".into());
    let mut run = run(&field(90)
        .with(fragment(3))
        .with(fragment(80))
        .rule(&look::STARTS_GREY, true)
        .rule(&rules::TAKE_FRAGMENTS, true));
    assert_eq!(run.saturation(), 0.0);
    for _ in 0..15 {
        run.advance(0.1, |_, _| Some(Input::of(RIGHT).alone()));
    }
    assert_eq!((run.saturation(), run.line().map(|(text, _)| text)), (0.5, Some("Warm")));
}

#[test]
fn any_moment_of_any_level_can_be_painted_without_placeholders() {
    let assets = built_in();
    for seed in 0..60 {
        let mut level = random::level(seed);
        level.layers.clear();
        let mut run = run(&Scene(level).paint(Terrain::Tar, 0..2, 0..1));
        let mut inputs = random::inputs(seed);
        for _ in 0..40 {
            run.advance(0.2, |_, _| Some(inputs.next().unwrap_or(Input::of(Buttons::empty())).alone()));
            let painter = run.paint(&assets, false);
            let is_sound = |quad: &view::Quad| {
                quad.sheet != SheetId::PLACEHOLDER
                    && quad.target.overlaps(RectF::centred(painter.view.centre(), PointF::new(1e4, 1e4)))
            };
            assert!(!painter.quads.is_empty(), "seed {seed}");
            assert!(painter.quads.iter().all(is_sound), "seed {seed}");
        }
    }
}
