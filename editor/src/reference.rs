//! The reference pages in `docs/`, written from the declarations. A test keeps the files equal to these.

use crate::commands::{Command, Keymap, Menu};
use foothold_shared::rules::{Group, presentation};
use foothold_shared::{Field, Genre, Shape, files};
use strum::VariantArray;

const GENERATED: &str =
    "This page is generated from the declarations: `UPDATE_DOCS=1 cargo test reference` rewrites it.";

fn table(fields: &[&Field]) -> String {
    let row = |field: &&Field| {
        let names =
            |options: &[&str]| options.iter().map(|option| format!("`{option}`")).collect::<Vec<_>>().join(", ");
        let values = match field.shape {
            Shape::Flag { .. } => "`true`, `false`".into(),
            Shape::Number { least, most, unit, .. } => format!("{least} to {most}{}", unit.suffix()),
            Shape::Choice { options, .. } => names(options),
            Shape::Set { options, .. } => format!("any of {}", names(options)),
            Shape::Text { .. } => "text".into(),
            Shape::Colour { .. } => "colour".into(),
            Shape::Path { .. } => "points, in pixels from the entity".into(),
            Shape::Links { kinds, travels, .. } => {
                let elsewhere = if travels { ", each as `(level, id)` if it is in another level" } else { "" };
                format!("ids of {}{elsewhere}", names(&kinds.iter().map(|kind| kind.name()).collect::<Vec<_>>()))
            }
            Shape::Level => "a level's id".into(),
            Shape::Asset { class, .. } => format!("{class:?} name").to_lowercase(),
            Shape::Keys { .. } => "key names".into(),
        };
        format!(
            "| `{}` | {values} | `{}` | {}. {} |\n",
            field.key,
            files::spell(field, &field.default_value()),
            field.label,
            field.help
        )
    };
    if fields.is_empty() {
        String::new()
    } else {
        "\n| Field | Values | Default | Meaning |\n|---|---|---|---|\n".to_owned()
            + &fields.iter().map(row).collect::<String>()
    }
}

fn groups(groups: &[&Group]) -> String {
    groups.iter().map(|group| format!("\n### {}\n{}", group.label, table(group.fields))).collect()
}

pub fn kinds() -> String {
    let mut page = format!("# Terrain and entities\n\n{GENERATED}\n");
    for genre in Genre::ALL.iter().map(|genre| genre.declaration()) {
        if !genre.terrain.is_empty() {
            page += &format!("\n## {} terrain\n\n| Symbol | Name | Behaviour |\n|---|---|---|\n", genre.label);
        }
        page.extend(genre.terrain.iter().map(|terrain| {
            format!("| `{}` | `{}` | {} |\n", terrain.ground().symbol(), terrain.name(), terrain.help())
        }));
        page += &format!("\n## {} entities\n", genre.label);
        for (kind, declared) in genre.kinds.iter().map(|kind| (kind, kind.declaration())) {
            page += &format!(
                "\n### `{}`\n\n{} Its box is {} × {} pixels.\n{}",
                kind.name(),
                declared.help,
                declared.size.width,
                declared.size.height,
                table(declared.fields)
            );
        }
    }
    page
}

pub fn rules() -> String {
    let mut page = format!(
        "# Rules and presentation\n\n{GENERATED}\n\nA level's `rules` lie over its pack's. `presentation` is the pack's alone.\n"
    );
    for genre in Genre::ALL.iter().map(|genre| genre.declaration()) {
        page += &format!("\n## {} rules\n{}", genre.label, groups(genre.rules));
        page += if genre.presets.is_empty() { "" } else { "\n### Presets\n\n" };
        page.extend(genre.presets.iter().map(|preset| format!("- **{}.** {}\n", preset.label, preset.help)));
    }
    page + "\n## Presentation\n" + &groups(presentation::GROUPS)
}

pub fn shortcuts() -> String {
    let mut page = format!(
        "# Shortcuts\n\n{GENERATED}\n\nHelp > Shortcuts changes any of them, and has the Tiled preset. On a Mac, Ctrl is Cmd.\n"
    );
    for menu in Menu::VARIANTS {
        page += &format!("\n## {menu}\n\n| Command | Keys | Tiled preset | Does |\n|---|---|---|---|\n");
        for command in Command::all().filter(|command| command.description().menu == *menu) {
            let [ours, tiled] = [Keymap::default(), Keymap::tiled()].map(|keymap| {
                keymap.shortcuts(command).iter().map(|keys| format!("`{keys}`")).collect::<Vec<_>>().join(", ")
            });
            let tiled = if tiled == ours {
                ""
            } else if tiled.is_empty() {
                "none"
            } else {
                &tiled
            };
            page +=
                &format!("| {} | {ours} | {tiled} | {} |\n", command.description().label, command.description().help);
        }
    }
    page
}
