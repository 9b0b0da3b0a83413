//! What a cell of the terrain grid can be.

use std::fmt;
use strum::VariantArray;

/// How a cell behaves in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, VariantArray)]
pub enum Terrain {
    #[default]
    Empty,
    Solid,
    OneWay,
    Ladder,
    /// Rises towards the right.
    SlopeRight,
    /// Rises towards the left.
    SlopeLeft,
    Ice,
    Breakable,
    Spikes,
    Tar,
}

impl Terrain {
    /// All but [`Terrain::Empty`], which is the first.
    pub const ALL: [Self; Self::VARIANTS.len() - 1] = *Self::VARIANTS.last_chunk().unwrap();

    /// Symbol in files, name in reports, label and help.
    const fn declaration(self) -> (u8, &'static str, &'static str, &'static str) {
        match self {
            Self::Empty => (b'.', "empty", "Empty", "Nothing."),
            Self::Solid => (b'#', "solid", "Ground", "Solid ground. Edges and corners draw themselves."),
            Self::OneWay => (b'=', "one_way", "One-way", "Jump up through it; crouch and jump to drop down."),
            Self::Ladder => (b'H', "ladder", "Ladder", "Climb with Up and Down. Its top can be stood on."),
            Self::SlopeRight => (b'/', "slope", "Slope up", "A 45° slope that rises towards the right."),
            Self::SlopeLeft => (b'\\', "slope", "Slope down", "A 45° slope that rises towards the left."),
            Self::Ice => (b'*', "ice", "Ice", "Solid and slippery."),
            Self::Breakable => (b'%', "breakable", "Breakable", "Solid until it is shot, or bumped from below."),
            Self::Spikes => (b'^', "spikes", "Spikes", "They hurt, and bounce the player until he gets out."),
            Self::Tar => (b'~', "tar", "Tar", "A puddle on the floor that hurts."),
        }
    }

    pub const fn ground(self) -> Ground {
        Ground(self.declaration().0)
    }

    pub const fn name(self) -> &'static str {
        self.declaration().1
    }

    pub const fn label(self) -> &'static str {
        self.declaration().2
    }

    pub const fn help(self) -> &'static str {
        self.declaration().3
    }

    /// Whether it fills its whole cell.
    pub const fn is_wall(self) -> bool {
        matches!(self, Self::Solid | Self::Ice | Self::Breakable)
    }

    /// A wall that nothing can break.
    pub const fn is_lasting(self) -> bool {
        matches!(self, Self::Solid | Self::Ice)
    }

    pub const fn is_slope(self) -> bool {
        matches!(self, Self::SlopeRight | Self::SlopeLeft)
    }
}

/// A terrain cell as files spell it: one character. `#`, digits and every letter but `H` are solid, each in its own material.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ground(u8);

static TERRAIN_OF_SYMBOL: [Terrain; 256] = {
    let mut table = [Terrain::Empty; 256];
    let mut index = 0;
    while index < 256 {
        if (index as u8).is_ascii_alphanumeric() {
            table[index] = Terrain::Solid;
        }
        index += 1;
    }
    index = 0;
    while index < Terrain::ALL.len() {
        table[Terrain::ALL[index].ground().0 as usize] = Terrain::ALL[index];
        index += 1;
    }
    table
};

impl Ground {
    pub const EMPTY: Self = Terrain::Empty.ground();
    /// The symbols left for a pack's own materials; lower-case letters are for the built-in ones.
    pub const OWN_SYMBOLS: &str = "123456789ABCDEFGIJKLMNOPQRSTUVWXYZ0";

    pub fn from_symbol(symbol: char) -> Option<Self> {
        match u8::try_from(symbol).ok()? {
            b'.' | b' ' => Some(Self::EMPTY),
            byte => (Self(byte).terrain() != Terrain::Empty).then_some(Self(byte)),
        }
    }

    pub const fn symbol(self) -> char {
        self.0 as char
    }

    pub fn terrain(self) -> Terrain {
        TERRAIN_OF_SYMBOL[self.0 as usize]
    }

    /// As seen in a mirror held beside it.
    pub fn mirrored(self) -> Self {
        match self.terrain() {
            Terrain::SlopeRight => Terrain::SlopeLeft.ground(),
            Terrain::SlopeLeft => Terrain::SlopeRight.ground(),
            _ => self,
        }
    }
}

impl Default for Ground {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl fmt::Debug for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}
