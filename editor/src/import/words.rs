//! What the words that map makers commonly use say about a thing.

use super::map::Properties;
use super::role::Role;
use foothold_shared::{Kind, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Sure(Role),
    /// A word that often means something else, and gives way to any surer one.
    Maybe(Role),
    /// Solid, unless there is other ground: then one-way.
    Platform,
    Scenery,
}

const fn sure(kind: Kind) -> Hint {
    Hint::Sure(Role::Entity(kind))
}

const fn ground(terrain: Terrain) -> Hint {
    Hint::Sure(Role::Ground(terrain))
}

/// The first row that matches decides.
/// A stem matches anywhere in a name; one after `=` only as a whole word or its plural.
const WORDS: &[(Hint, &str)] = &[
    (Hint::Scenery, "nocoll noncoll nonsolid notsolid passable =camera =ui =hud =trigger =sensor waypoint =bg"),
    (sure(Kind::MovingPlatform), "movingplat moveplat movableplat elevator =lift"),
    (sure(Kind::CrumblingPlatform), "fallingplat crumbl"),
    (
        ground(Terrain::OneWay),
        "oneway 1way semisolid jumpthrough jumpthru passthrough dropthrough =shelf =shelves =ledge",
    ),
    (ground(Terrain::Ladder), "ladder climb =vine =rope leiter escalera"),
    (sure(Kind::Saw), "=saw sawblade buzzsaw"),
    (
        ground(Terrain::Spikes),
        "spike hazard lava danger lethal deadly death =kill killzone killer =hurt harmful =trap donttouch =acid thorn =bomb =fire",
    ),
    (sure(Kind::Flyer), "=bat =fly flyer flying =bee =bird =eagle =ghost"),
    (
        sure(Kind::Walker),
        "enem monster =mob =foe baddie badguy slime =blob zombie skeleton goblin goomba koopa =crab snail spider =boss opossum gegner",
    ),
    (sure(Kind::Checkpoint), "checkpoint savepoint =saver respawn"),
    (sure(Kind::Teleporter), "teleport =warp"),
    (Hint::Sure(Role::EXIT), "=exit =goal finish levelend endlevel endpoint nextlevel victory =win =end flagpole"),
    (
        sure(Kind::Coin),
        "coin =gem diamond =star =gold =silver treasure jewel collectible collectable =fruit =cherry =cherries =apple banana =ring money moneda",
    ),
    (sure(Kind::Chest), "chest"),
    (sure(Kind::Melon), "health =heart potion medkit melon"),
    (sure(Kind::Key), "=key"),
    (sure(Kind::Trampoline), "trampoline =spring bouncer jumppad"),
    (Hint::Scenery, "spawner generator"),
    (ground(Terrain::Solid), "collid collis kollis colis playerclip"),
    (Hint::Sure(Role::START), "player =hero =start startpoint startpos spieler jugador"),
    (Hint::Maybe(Role::START), "spawn entrance =entry =begin character"),
    (Hint::Maybe(Role::EXIT), "door portal =flag =gate"),
    (ground(Terrain::Solid), "solid blocking blocked hitbox physics"),
    (
        Hint::Scenery,
        "background wallpaper backdrop foreground hintergrund vordergrund fondo =back =front =fg =deco decor detail parallax =sky cloud shadow shading scenery overlay =above =light =prop water",
    ),
    (ground(Terrain::Breakable), "breakable destructible"),
    (Hint::Platform, "platform plattform plataforma"),
    (ground(Terrain::Ice), "=ice"),
    (ground(Terrain::Solid), "ground terrain wall floor =dirt =stone =rock =land ceiling boden suelo"),
    (Hint::Maybe(Role::SOLID), "obstacle =block =brick =bound boundary =world =level =main =map"),
    (Hint::Maybe(Role::Entity(Kind::Coin)), "=item pickup =loot"),
];

/// In lower case, split at anything but a letter and where a capital follows a small letter.
fn words(name: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut last = ' ';
    for letter in name.chars().take(200).filter(|letter| !matches!(letter, '\'' | '’')) {
        if !letter.is_alphabetic() || letter.is_uppercase() && last.is_lowercase() {
            words.push(String::new());
        }
        if letter.is_alphabetic()
            && let Some(word) = words.last_mut()
        {
            word.extend(letter.to_lowercase());
        }
        last = letter;
    }
    words
}

pub fn hint(name: &str) -> Option<Hint> {
    let words = words(name);
    // "Tile Layer" is what Tiled calls every new one, and "impassable" would match "passable".
    let joined = words.concat().replace("impassable", "solid").replace("tilelayer", "");
    let matches = |stem: &str| match stem.strip_prefix('=') {
        Some(whole) => {
            joined.contains(whole) && words.iter().any(|word| word == whole || word.strip_suffix('s') == Some(whole))
        }
        None => joined.contains(stem),
    };
    WORDS.iter().find(|(_, stems)| stems.split(' ').any(matches)).map(|(hint, _)| *hint)
}

pub fn is_foreground(name: &str) -> bool {
    words(name)
        .iter()
        .any(|word| matches!(&**word, "foreground" | "front" | "fg" | "overlay" | "above" | "vordergrund"))
}

/// What properties say, with the name of the one that says it: `collides = true`, `type = spike`, `bodyType = static`.
/// Any other role counts before solid, as a hazard often collides too.
pub fn of_properties(properties: &Properties) -> Option<(String, Hint)> {
    let said = properties.iter().take(64).filter_map(|(name, value)| {
        let value = value.trim().to_lowercase();
        let about = name.to_lowercase();
        let is_kind =
            ["type", "kind", "class", "role", "tag", "name", "body", "coll"].iter().any(|word| about.contains(word));
        match value.as_str() {
            "false" | "0" | "no" | "none" => None,
            "true" | "1" | "yes" | "" => Some((name.clone(), hint(name)?)),
            "static" if is_kind => Some((value, Hint::Sure(Role::SOLID))),
            _ if is_kind => Some((value.clone(), hint(&value)?)),
            _ => None,
        }
    });
    // A number or a switch usually describes an object and does not name its role: `health = 1`, `start = true`.
    let is_telling = |(_, hint): &(String, Hint)| {
        !matches!(
            hint,
            Hint::Maybe(_)
                | Hint::Scenery
                | Hint::Sure(Role::Entity(Kind::Melon | Kind::Key | Kind::Checkpoint | Kind::Flyer))
        )
    };
    said.filter(is_telling).min_by_key(|(_, hint)| *hint == Hint::Sure(Role::SOLID))
}
