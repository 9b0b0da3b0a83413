//! Every field that names something, typed into a letter at a time.

use crate::importing::shell_with_tiles;
use crate::shell::Shell;
use crate::window::Window;
use egui::{Key, Modifiers};
use foothold_shared::{Kind, Pack, Project};

const NONE: Modifiers = Modifiers::NONE;

fn pack(window: &mut Window) -> Pack {
    window.editor().document().pack().clone()
}

fn own_sprites(window: &mut Window) -> Vec<String> {
    pack(window).art.sprites.keys().cloned().collect()
}

/// Adds the sprite `tiles`, and leaves the art window open on it.
fn add_sprite(window: &mut Window, shell: &Shell) {
    window
        .press(Modifiers::COMMAND | Modifiers::SHIFT, Key::I)
        .click("Add from a file…")
        .choose(&shell.path("art/tiles.png"));
    assert_eq!(own_sprites(window), ["tiles"]);
}

#[test]
fn a_sprite_takes_the_name_that_was_typed_though_another_is_passed_on_the_way() {
    for name in ["hero/run", "walker/own", "héros"] {
        let mut window = Window::starter();
        add_sprite(&mut window, &shell_with_tiles());
        window.spell("Entry name", name);
        assert_eq!(own_sprites(&mut window), ["tiles"], "nothing changes until the typing ends");
        assert_eq!(own_sprites(window.press(NONE, Key::Enter)), [name]);
        assert_eq!(own_sprites(window.press(Modifiers::COMMAND, Key::Z)), ["tiles"], "it is one step");
    }
}

#[test]
fn escape_keeps_the_old_name_and_so_does_one_that_cannot_be_used() {
    let mut window = Window::starter();
    add_sprite(&mut window, &shell_with_tiles());
    assert!(window.spell("Entry name", "two words").press(NONE, Key::Enter).shows("was not renamed"));
    window.spell("Entry name", "other").press(NONE, Key::Escape);
    assert_eq!(own_sprites(&mut window), ["tiles"]);
}

#[test]
fn a_name_that_is_still_being_typed_is_saved() {
    let shell = Shell::new();
    let mut window = Window::new(None, Some(Project::open(&shell.path("game")).unwrap()));
    add_sprite(&mut window, &shell_with_tiles());
    window.spell("Entry name", "statue").press(Modifiers::COMMAND, Key::S);
    window.wait_until(|_| String::from_utf8(shell.read("game/pack.ron")).unwrap().contains("\"statue\""));
}

#[test]
fn a_variant_takes_a_name_that_begins_with_anothers_and_its_copies_follow() {
    let mut window = Window::starter();
    for (name, column) in [("Bat", 8), ("Bat king", 12)] {
        window.click("Walker").click("Make a variant").drag((column, 13), (column, 13)).click("Pack");
        window.spell("Variant name", name).press(NONE, Key::Enter);
    }
    let level = window.level();
    let mut used: Vec<_> =
        level.entities.of_kind(Kind::Walker).filter_map(|walker| walker.variant.as_deref()).collect();
    used.sort_unstable();
    assert_eq!(used, ["Bat", "Bat king"]);

    assert!(window.spell("Variant name", "Bat").press(NONE, Key::Enter).shows("another variant has that name"));
    assert_eq!(pack(&mut window).variants.iter().map(|variant| &*variant.name).collect::<Vec<_>>(), used);
}

#[test]
fn names_that_nothing_refers_to_take_whatever_is_typed() {
    let mut window = Window::starter();
    let typed = format!("{} / two  ", window.level().name);
    window.spell("Name", &typed).click("Layers").click("Add a layer").spell("Layer name", &typed);
    window.click("Pack").spell("Title", &typed).spell("Author", &typed);
    let level = window.level();
    let pack = pack(&mut window);
    assert_eq!([&level.name, &level.layers.last().unwrap().name, &pack.title, &pack.author], [&typed; 4]);
}

#[test]
fn a_name_that_is_being_typed_when_the_window_is_closed_is_not_lost() {
    let shell = shell_with_tiles();
    let mut window = Window::starter();
    add_sprite(&mut window, &shell);
    window.press(Modifiers::COMMAND, Key::S).choose(&shell.path("saved")).spell("Entry name", "crate");
    let viewport = window.harness.input_mut().viewports.get_mut(&egui::ViewportId::ROOT).unwrap();
    viewport.events.push(egui::ViewportEvent::Close);
    window.wait_for("Save your changes?");
    assert_eq!(own_sprites(&mut window), ["crate"]);
}
