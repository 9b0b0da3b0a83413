//! The editor on machines whose dialogs fail, that have no threads, or that build their players behind it.

use crate::shell::Shell;
use crate::window::Window;
use egui::{Key, Modifiers};
use foothold::platform::Platform;
use foothold::platform::dialog::SystemDialog;
use foothold_shared::{Genre, Project};
use std::path::Path;
use std::thread;
use std::time::Duration;

/// A new pack, on a machine whose dialogs begin in the shell's folder.
fn with_dialog(shell: &Shell, dialog: SystemDialog) -> Window {
    let platform = Platform { system_dialog: Some(dialog), ..Platform::bare() };
    let mut window = Window::on(platform, Some(Project::new(Genre::Platformer.new_pack())));
    window.editor().preferences.remember(&shell.path("game"));
    window
}

fn is_pack(folder: &Path) -> bool {
    Project::open(folder).is_ok()
}

#[test]
fn a_path_can_be_typed_however_slowly_the_system_s_dialog_fails() {
    let shell = Shell::new();
    let mut window = with_dialog(&shell, |_| {
        thread::sleep(Duration::from_millis(600));
        None
    });
    window.press(Modifiers::COMMAND, Key::S).wait_for("Browse…").choose(Path::new("typed"));
    assert!(is_pack(&shell.path("typed")));
}

#[test]
fn a_path_can_be_typed_while_the_system_s_dialog_hangs() {
    let shell = Shell::new();
    let mut window = with_dialog(&shell, |_| {
        loop {
            thread::park();
        }
    });
    window.press(Modifiers::COMMAND, Key::S).choose(&shell.path("typed")).wait_for("Saved to");
    assert!(is_pack(&shell.path("typed")));
}

#[test]
fn only_a_path_from_the_system_s_dialog_may_replace_a_file() {
    let shell = Shell::new();
    shell.write("my-game.foothold", "old");
    let export = |window: &mut Window| {
        window.press(Modifiers::COMMAND, Key::E).click("Choose a file and export…");
    };
    let mut window = with_dialog(&shell, |_| None);
    export(&mut window);
    window.click("OK").wait_for("this already exists");
    assert_eq!(shell.read("my-game.foothold"), b"old");
    let mut window = with_dialog(&shell, |wanted| Some(wanted.folder.join(wanted.name.as_ref()?)));
    export(&mut window);
    window.wait_for("Exported to");
    assert!(is_pack(&shell.path("my-game.foothold")));
}

#[test]
fn without_threads_it_still_judges_keeps_a_copy_saves_and_exports() {
    let shell = Shell::new();
    let platform = || Platform { data_folder: Some(shell.path("data")), has_threads: false, ..Platform::bare() };
    let mut window = Window::on(platform(), Some(Project::new(Genre::Platformer.new_pack())));
    let edited = window.drag((8, 13), (8, 12)).wait_for("Beatable in").level();
    drop(window);
    let mut window = Window::on(platform(), None);
    assert_eq!(window.click("Recover").level(), edited);
    window.press(Modifiers::COMMAND, Key::S).choose(&shell.path("saved")).wait_for("Saved to");
    window.press(Modifiers::COMMAND, Key::E).click("Choose a file and export…").choose(&shell.path("out"));
    window.wait_for("Exported to");
    assert!(is_pack(&shell.path("out.foothold")));
}

#[cfg(unix)]
#[test]
fn the_export_window_shows_a_player_being_built_and_why_that_failed() {
    let shell = Shell::new();
    let script = r#"
        cd "$(dirname "$0")"
        [[ $1 == app || -e mended ]] && exit
        echo "Compiling the first part" >&2
        until [[ -e go-on ]]; do sleep 0.05; done
        echo "error: no linker" >&2
        exit 1
    "#;
    shell.write("build", script);
    let player_builder = Some(foothold::platform::players::Builder(shell.path("build")));
    let mut window =
        Window::on(Platform { player_builder, ..Platform::bare() }, Some(Project::new(Genre::Platformer.new_pack())));
    window.press(Modifiers::COMMAND, Key::E).click("Web page").wait_for("Compiling the first part");
    assert!(window.shows("The web player is being built"));
    assert!(window.click("App").shows("Choose a file and export…"));
    shell.write("go-on", "");
    assert!(!window.click("Web page").wait_for("error: no linker").shows("Choose a file and export…"));
    shell.write("mended", "");
    window.harness.run_steps(2);
    window.click("Try again").wait_for("Choose a file and export…");
}
