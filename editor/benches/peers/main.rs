//! The figures in docs/performance.md, with Tiled's from the same run. `scripts/bench [SEED] [PART…]` runs it.
#![allow(clippy::unwrap_used, clippy::panic, reason = "a benchmark that goes wrong must stop")]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/editor/browser.rs"]
mod browser;
#[path = "../../../runtime/benches/solver/worlds.rs"]
mod generated_worlds;
mod maps;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/editor/oversized.rs"]
mod oversized;
mod programs;
mod window;
mod worlds;

use foothold_runtime::bundled;
use foothold_shared::project::Place;
use foothold_shared::{Level, PackPath, Project};
use maps::Shape;
use programs::{FOOTHOLD, launch, median, milliseconds, run};
use std::env;
use std::path::Path;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const SHAPES: [Shape; 4] = [
    Shape { columns: 200, rows: 30, objects: 100 },
    Shape { columns: 1_024, rows: 1_024, objects: 10_000 },
    Shape { columns: 4_096, rows: 1_024, objects: 100_000 },
    Shape { columns: 256, rows: 16_000, objects: 100_000 },
];

pub type Rows = Vec<(&'static str, String)>;

pub fn plain(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 20.0))
}

fn against(ours: f64, theirs: f64) -> String {
    format!("{} / {} ({:.1}×)", plain(ours), plain(theirs), theirs / ours)
}

fn table(heading: &str, titles: Vec<String>, columns: Vec<Rows>) {
    println!("\n| {heading} | {} |\n|---|{}", titles.join(" | "), "---|".repeat(titles.len()));
    for (row, (name, _)) in columns[0].iter().enumerate() {
        println!("| {name} |{}", columns.iter().map(|column| format!(" {} |", column[row].1)).collect::<String>());
    }
}

fn beside_tiled(folder: &Path, shape: Shape) -> Rows {
    let (tiled, tiled_memory) = run(folder, "tiled", "--export-map tmx map.tmx out/map.tmx", 5);
    let (ours, memory) = run(folder, FOOTHOLD, "export pack -o out/level.ron --as level", 5);
    let picture = run(folder, FOOTHOLD, "render pack -o out/level.png", 3).0;
    let scale = (8_192.0 / (shape.columns.max(shape.rows) * 16) as f64).min(1.0);
    let rasterized = run(folder, "tmxrasterizer", &format!("--scale {scale} map.tmx out/map.png"), 1).0;
    vec![
        ("Load and save", against(ours, tiled)),
        ("Its memory, MiB", against(memory, tiled_memory)),
        (
            "Import the TMX, against Tiled's load and save",
            against(run(folder, FOOTHOLD, "import map.tmx -o out/pack", 5).0, tiled),
        ),
        (
            "Export as TMX, against the same",
            against(run(folder, FOOTHOLD, "export pack -o out/map.tmx --as tmx", 3).0, tiled),
        ),
        ("Picture of the level, at the same size", against(picture, rasterized)),
        ("Launch until the level shows", against(launch(folder, FOOTHOLD, "pack"), launch(folder, "tiled", "map.tmx"))),
    ]
}

/// City's levels over and over, with their proofs.
fn many_levels(count: usize) -> Rows {
    let folder = tempfile::tempdir().unwrap();
    let city = bundled::pack("city").unwrap();
    let mut project = city.clone();
    for slot in city.pack.levels.iter().cycle().take(count - city.pack.levels.len()) {
        let stem = project.add_level(Level::clone(slot.level().unwrap())).unwrap();
        project.files.insert(PackPath::proof(&stem), city.files[&PackPath::proof(&slot.stem)].clone());
    }
    let path = folder.path().join("pack");
    project.save(project.plan_save(&Place::Folder(path.clone()), true).unwrap()).unwrap();
    let mut rows = vec![(
        "Open",
        plain(median(
            (0..3)
                .map(|_| {
                    milliseconds(|| {
                        Project::open(&path).unwrap();
                    })
                })
                .collect(),
        )),
    )];
    rows.extend(window::many_levels(Project::open(&path).unwrap()));
    let commands = [
        ("`info`", "info pack"),
        ("`check`", "check pack"),
        ("`export --as pack`", "export pack -o out/game.foothold --as pack"),
    ];
    rows.extend(commands.map(|(name, call)| (name, plain(run(folder.path(), FOOTHOLD, call, 1).0))));
    rows
}

fn bundled_pack(name: &str, browser: Option<&browser::Browser>) -> Rows {
    let project = bundled::pack(name).unwrap();
    let page = browser.map(|browser| {
        let page = browser.export(&project);
        let start = |_| {
            browser.open(&page);
            browser.wait_for_screen("Title");
            browser
                .ask("performance.getEntriesByName('first frame')[0]?.startTime ?? performance.now()")
                .as_f64()
                .unwrap()
        };
        [plain(median((0..3).map(start).collect())), format!("{:.2}", page.metadata().unwrap().len() as f64 / 1e6)]
    });
    let [start, size] = page.unwrap_or(["not run".into(), "not run".into()]);
    vec![
        ("F5 until the first frame of play, in its slowest level", plain(window::slowest_start(project))),
        ("The web page, until its first frame", start),
        ("Its size, MB", size),
    ]
}

fn main() {
    let seed = env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1);
    let parts: Vec<_> = env::args().skip(1).filter(|argument| argument.starts_with(char::is_alphabetic)).collect();
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|own| own == part);
    let shapes = if wants("tiled") || wants("window") { &SHAPES[..] } else { &[] };
    let folders = shapes.iter().map(|&shape| {
        let folder = tempfile::tempdir().unwrap();
        maps::write(folder.path(), shape, seed);
        run(folder.path(), FOOTHOLD, "import map.tmx -o pack", 1);
        folder
    });
    let folders: Vec<_> = folders.collect();
    let titles = || {
        SHAPES.iter().map(|shape| format!("{} × {}, {} objects", shape.columns, shape.rows, shape.objects)).collect()
    };
    if wants("tiled") {
        table(
            "Foothold / Tiled, ms",
            titles(),
            folders.iter().zip(SHAPES).map(|(folder, shape)| beside_tiled(folder.path(), shape)).collect(),
        );
    }
    if wants("window") {
        table(
            "In the window, ms",
            titles(),
            folders
                .iter()
                .map(|folder| window::one_level(Project::open(&folder.path().join("pack")).unwrap()))
                .collect(),
        );
    }
    if wants("levels") {
        table(
            "A pack of many levels, ms",
            vec!["100 levels".into(), "1,000 levels".into()],
            vec![many_levels(100), many_levels(1_000)],
        );
    }
    if wants("worlds") {
        let sizes = [50, 500];
        table(
            "A world, ms",
            sizes.map(|rooms| format!("{rooms} rooms")).into(),
            sizes.map(|rooms| worlds::rows(seed, rooms)).into(),
        );
    }
    if wants("limits") {
        let folder = tempfile::tempdir().unwrap();
        let refusal = |case: oversized::Case| {
            (
                case.what,
                plain(median(
                    (0..3)
                        .map(|_| {
                            milliseconds(|| {
                                case.refusal(folder.path());
                            })
                        })
                        .collect(),
                )),
            )
        };
        table(
            "Refused under a 2 GiB cap",
            vec!["ms".into()],
            vec![oversized::cases(folder.path()).into_iter().map(refusal).collect()],
        );
    }
    if wants("bundled") {
        let browser = env::var_os("FOOTHOLD_WEB_PLAYER").map(|player| browser::Browser::start(player.into()));
        table(
            "Bundled packs, ms",
            bundled::pack_names().map(Into::into).collect(),
            bundled::pack_names().map(|name| bundled_pack(name, browser.as_ref())).collect(),
        );
    }
}
