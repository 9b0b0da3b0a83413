//! Where play begins, resumes and ends.

use super::*;
use crate::{LevelId, Link};

const fn needs_up(default: bool) -> Typed<bool> {
    field::flag(("needs_up", "Needs Up", "He goes in by pressing Up in front of it. Off, a touch is enough."), default)
}

pub mod start {
    use super::*;
    pub static FACES_LEFT: Typed<bool> = faces_left(false);
    pub const KIND: Declaration = Declaration {
        label: "Start",
        help: "Where play begins. A level has one.",
        category: Category::Places,
        size: Size::new(12, 26),
        look: Look::Standing,
        traits: Traits::UNIQUE,
        fields: &[&FACES_LEFT.field],
    };
}

pub mod checkpoint {
    use super::*;
    pub const KIND: Declaration = Declaration {
        label: "Checkpoint",
        help: "Once touched, play resumes here after a death.",
        category: Category::Places,
        size: Size::new(16, 32),
        look: Look::Standing,
        traits: Traits::NONE,
        fields: &[],
    };
}

pub mod portal {
    use super::*;
    pub static LEADS_TO: Typed<Option<LevelId>> =
        Typed::new(("leads_to", "Leads to", "The next level, unless another is chosen."), Shape::Level);
    pub static NEEDS_UP: Typed<bool> = needs_up(false).since(2);
    pub const KIND: Declaration = Declaration {
        label: "Portal",
        help: "The exit. It ends the level, or the world, once the rest of the goal is met, and looks shut until then.",
        category: Category::Places,
        size: Size::new(24, 32),
        look: Look::Standing,
        traits: Traits::NONE,
        fields: &[&LEADS_TO.field, &NEEDS_UP.field],
    };
}

pub mod passage {
    use super::*;
    pub static TWIN: Typed<Arc<[Link]>> = Typed::new(
        ("twin", "Twin", "The passage where the player comes out, in any level."),
        Shape::Links { kinds: &[Kind::Passage], mutual: true, travels: true },
    );
    pub static NEEDS_UP: Typed<bool> = needs_up(true);
    pub const KIND: Declaration = Declaration {
        label: "Passage",
        help: "A two-way door to its twin. It makes their levels rooms of one world.",
        category: Category::Places,
        size: Size::new(20, 32),
        look: Look::Standing,
        traits: Traits::SINCE_FORMAT_2,
        fields: &[&TWIN.field, &NEEDS_UP.field],
    };
}

pub mod teleporter {
    use super::*;
    pub static TWIN: Typed<Arc<[Link]>> = Typed::new(
        ("twin", "Twin", "The teleporter where the player comes out."),
        Shape::Links { kinds: &[Kind::Teleporter], mutual: true, travels: false },
    );
    pub const KIND: Declaration = Declaration {
        label: "Teleporter",
        help: "Moves the player to its linked twin.",
        category: Category::Places,
        size: Size::new(16, 28),
        look: Look::Standing,
        traits: Traits::NONE,
        fields: &[&TWIN.field],
    };
}
