//! The one answer to "does this change play?". Verdicts, thumbnails and saves are kept for as long as it says no.

use crate::{Genre, Level, LevelId, Pack, PackId, Props, Variant, files, ids};
use std::sync::Arc;

/// All that play in one level depends on. Making and comparing one is cheap, as it shares what it holds with the pack.
#[derive(Clone, Debug)]
pub struct Design {
    genre: Genre,
    rules: Props,
    variants: Arc<Vec<Variant>>,
    level: Arc<Level>,
}

impl Design {
    pub fn of(pack: &Pack, level: &Arc<Level>) -> Self {
        // Every part is named, so that a new one does not compile until it is put on one side or the other.
        let Pack { genre, rules, variants, id: _, title: _, author: _, presentation: _, art: _, stamps: _, levels: _ } =
            pack;
        Self { genre: *genre, rules: rules.clone(), variants: variants.clone(), level: level.clone() }
    }

    /// The level without what play in it never sees. How it joins other rooms is for its world to say.
    fn bare_level(&self) -> Level {
        let Level { rules, terrain, trim, entities, id: _, name: _, place: _, layers: _ } = &*self.level;
        Level {
            rules: rules.clone(),
            terrain: terrain.clone(),
            trim: *trim,
            entities: entities.clone(),
            id: LevelId(0),
            name: String::new(),
            place: None,
            layers: Vec::new(),
        }
    }

    /// The design as the file of a level that stands alone, under these ids.
    pub fn to_text(&self, pack: PackId, level: LevelId) -> String {
        let pack =
            Pack { id: pack, rules: self.rules.clone(), variants: self.variants.clone(), ..Pack::new("", self.genre) };
        files::write_lone_level(&pack, &Level { id: level, ..self.bare_level() })
    }

    /// For a file to know the design by. Equal designs have the same, on any machine. It reads the whole level.
    pub fn digest(&self) -> u64 {
        ids::digest(&self.to_text(PackId(0), LevelId(0)))
    }
}

impl PartialEq for Design {
    fn eq(&self, other: &Self) -> bool {
        (self.genre, &self.rules, &self.variants) == (other.genre, &other.rules, &other.variants)
            && (Arc::ptr_eq(&self.level, &other.level) || self.bare_level() == other.bare_level())
    }
}

impl Eq for Design {}
