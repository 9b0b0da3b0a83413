use foothold::commands::{Command, Keymap};
use foothold::reference;
use foothold::tools::Tool;
use foothold_shared::files;
use std::path::Path;
use std::{env, fs};

#[test]
fn the_reference_pages_are_what_the_declarations_give() {
    for (name, page) in
        [("kinds", reference::kinds()), ("rules", reference::rules()), ("shortcuts", reference::shortcuts())]
    {
        let path = format!("{}/../docs/{name}.md", env!("CARGO_MANIFEST_DIR"));
        if env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, &page).unwrap();
        }
        assert!(
            fs::read_to_string(&path).unwrap().lines().eq(page.lines()),
            "docs/{name}.md is out of date; see its first lines"
        );
    }
}

#[test]
fn no_two_commands_share_a_shortcut_in_either_preset() {
    for (keymap, is_playing) in
        [Keymap::default(), Keymap::tiled()].into_iter().flat_map(|keymap| [(keymap.clone(), false), (keymap, true)])
    {
        for command in Command::all().filter(|command| command.works_when(is_playing)) {
            for shortcut in keymap.shortcuts(command) {
                assert_eq!(keymap.command(shortcut, is_playing), Some(command), "{shortcut}");
            }
        }
    }
}

#[test]
fn each_tool_has_a_key_and_an_icon() {
    for tool in Tool::ALL {
        assert_ne!(Keymap::default().label(Command::Tool(*tool)), "", "{tool:?}");
        let icon = format!("{}/icons/{}.png", env!("CARGO_MANIFEST_DIR"), tool.declaration().icon);
        assert!(Path::new(&icon).exists(), "{icon}");
    }
}

#[test]
fn every_command_s_keys_are_stored_under_its_bare_name() {
    for command in Command::all() {
        let mut keymap = Keymap::default();
        keymap.bind(command, None);
        let text = files::to_ron(&keymap);
        assert!(!text.contains("Tool"), "{text}");
        assert_eq!(files::from_ron::<Keymap>("keys", &text).unwrap(), keymap);
    }
}
