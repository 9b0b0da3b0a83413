use foothold_shared::files::{self, archive, stickman, text_grid};
use foothold_shared::kinds::door;
use foothold_shared::{Cell, Kind, PackPath, Project, Settings, Terrain};

const LEVEL: &str = r#"(
    format: 1,
    name: "Über 山",
    terrain: [
        "....",
        "b#",
    ],
    entities: [
        start(at: (8, 16)),
        walker(id: 0x00000007, at: (24, 16), speed: 2),
    ],
)"#;

fn error(text: &str) -> String {
    files::read_level("a.ron", "a", text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn line_ends_byte_order_marks_and_letter_case_make_no_difference() {
    let read = |bytes: &[u8]| files::read_level("a.ron", "a", bytes).unwrap().level;
    let utf16: Vec<u8> = format!("\u{feff}{LEVEL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = [
        format!("\u{feff}{LEVEL}"),
        LEVEL.replace('\n', "\r\n\r\n"),
        LEVEL.replace("walker", "Walker").replace("speed: 2", "SPEED: 2.0"),
    ];
    for bytes in typed.iter().map(String::as_bytes).chain([&utf16[..]]) {
        assert_eq!(read(bytes), read(LEVEL.as_bytes()));
    }
}

#[test]
fn an_error_gives_the_file_line_column_and_cause() {
    let cases = [
        ("walker", "wobbler", "a.ron:10:9: unknown kind `wobbler`"),
        ("speed: 2", "sped: 2", "a.ron:10:46: unknown field `sped`; expected one of range, speed"),
        ("speed: 2", "speed: 99", "a.ron:10:53: `speed` is 99, but must be a number from 0 to 30"),
        ("speed: 2", "speed: \"abc\"", "a.ron:10:53: Expected float"),
        ("b#", "b§", "a.ron:6:11: '§' is not a terrain character"),
        ("format: 1", "format: 3", "a.ron:2:13: this file is in format 3, from a newer Foothold"),
        ("name:", "colour:", "a.ron:3:5: Unexpected field named `colour`"),
        ("start(", "start(id: 0x00000007, ", "a.ron:10:20: two entities have the id 0x00000007"),
        ("        \"b#\",", "<<<<<<< ours\n=======\n>>>>>>> theirs", "a.ron:6:1: this file has git conflict markers"),
    ];
    for (old, new, expected) in cases {
        let found = error(&LEVEL.replace(old, new));
        assert!(found.starts_with(expected), "{found}");
    }
    assert!(files::read_level("a.ron", "a", b"(name: \"\xe9\")").unwrap_err().message.contains("UTF-8"));
}

#[test]
fn what_is_over_a_limit_is_refused() {
    let wide = format!("\"{}\",", "#".repeat(8_000));
    let cases = [
        (LEVEL.replace("b#", &"#".repeat(16_385)), "16,384 cells a side"),
        (LEVEL.replace("\"b#\",", &"\"\",".repeat(16_384)), "over the limit of 16384"),
        (LEVEL.replace("\"b#\",", &(wide + &"\"\",".repeat(8_000))), "64 million cells"),
        (LEVEL.replace("(8, 16)", "(8, 2000000000)"), "farther than any level reaches"),
        (
            LEVEL.replace("entities:", "layers: [(name: \"a\", rows: [\"60000*x\"])], entities:"),
            "longer than the level",
        ),
        (format!("(format: 1, {}", "pack: (stamps: [(".repeat(500)), "recursion limit"),
    ];
    for (text, expected) in &cases {
        assert!(error(text).contains(expected), "{}", error(text));
    }
}

#[test]
fn no_path_in_a_pack_leads_out_of_it() {
    for path in ["../a.png", "/etc/a.png", "art/../../a.png", "C:\\a.png", "art\\..\\..\\a.png", ""] {
        assert!(PackPath::try_from(path.to_owned()).is_err(), "{path}");
    }
    assert!(files::read_pack("pack.ron", br#"(format: 1, levels: ["../a"])"#).is_err());
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_out_of_a_pack_is_not_followed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("pack/levels")).unwrap();
    std::fs::write(folder.path().join("secret.ron"), LEVEL).unwrap();
    std::fs::write(folder.path().join("pack/pack.ron"), r#"(format: 1, levels: ["a"])"#).unwrap();
    std::os::unix::fs::symlink("../../secret.ron", folder.path().join("pack/levels/a.ron")).unwrap();
    let unreadable = Project::open(&folder.path().join("pack")).unwrap().pack.levels[0].content.clone().unwrap_err();
    assert!(unreadable.error.message.contains("outside the pack"));
    assert!(unreadable.bytes.is_none());
}

#[test]
fn an_archive_gives_back_its_files_and_is_refused_if_it_claims_too_much() {
    let project = Project::new(foothold_shared::Genre::Platformer.new_pack());
    let mut bytes = project.to_archive().unwrap();
    assert_eq!(Project::from_archive("a", &bytes).unwrap().pack, project.pack);
    let directory = bytes.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
    bytes[directory + 24..directory + 28].copy_from_slice(&(2u32 << 30).to_le_bytes());
    assert!(archive::unzip("a", &bytes).unwrap_err().message.contains("1 GiB"));
}

#[test]
fn a_text_grid_means_what_its_characters_say() {
    let grid = text_grid::read("a.txt", "a", "\u{feff}\r\n\r\n..D\r\no D/\r\n#X=SH^\r\n\r\n".as_bytes()).unwrap();
    let level = grid.level;
    assert_eq!(
        (level.terrain.columns(), level.terrain.rows(), level.terrain_at(Cell::new(3, 1))),
        (6, 3, Terrain::SlopeRight)
    );
    let doors: Vec<_> = level
        .entities
        .of_kind(Kind::Door)
        .map(|door| (door.at, Settings::of(&door.props).get(&door::HEIGHT)))
        .collect();
    assert_eq!(doors, [(Cell::new(2, 1).feet(), 32)]);
    assert_eq!(
        grid.warnings.iter().map(|warning| warning.at.unwrap()).collect::<Vec<_>>(),
        [Cell::new(0, 1), Cell::new(2, 1)]
    );
    assert_eq!(
        text_grid::read("a.txt", "a", b"\nP.G\n#x#").unwrap_err().to_string(),
        "a.txt:3:2: 'x' means nothing in a text grid"
    );
}

#[test]
fn a_malformed_stick_man_file_gets_its_line_and_what_was_expected() {
    let error = |text: &str| stickman::read("a.txt", text.as_bytes()).unwrap_err().to_string();
    assert_eq!(
        error("600 400\n1 2 a.png\nten"),
        "a.txt:3:1: expected the milliseconds per update (a whole number from 1 to 10000), but found `ten`"
    );
    assert_eq!(
        error("600 400\n1 2 a.png\n10\n1 2\n0 0 9 9 1 2\n"),
        "a.txt:5:12: expected the platform's blue (a whole number from 0 to 255), but the file ends"
    );
}

#[test]
fn comments_are_told_from_slopes_and_texts() {
    assert!(!files::has_comments(r##"(a: r"//\", b: "\"//", c: r#"" // "#)"##));
    assert!(files::has_comments(r#"(a: r"\" /* b */)"#));
    assert!(files::has_comments("(a: 1) // b"));
}
