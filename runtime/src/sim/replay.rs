//! Recorded inputs, and the words that spell them.

use super::genres::own_letters;
use super::{Aim, Buttons, Input, Inputs, Ticks};
use foothold_shared::Genre;

const DIRECTIONS: [(char, Buttons); 4] =
    [('L', Buttons::LEFT), ('R', Buttons::RIGHT), ('U', Buttons::UP), ('D', Buttons::DOWN)];

fn letters(genre: Genre) -> impl Iterator<Item = (char, Buttons)> {
    DIRECTIONS.into_iter().chain(own_letters(genre).iter().copied())
}

/// Inputs from a level's first tick on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// The seed of the play in which the inputs were recorded.
    seed: u64,
    runs: Vec<(Inputs, Ticks)>,
    length: Ticks,
}

impl Replay {
    /// Three hours. It bounds what a stranger's proof can cost.
    pub const LONGEST: Ticks = 3 * 60 * 60 * 60;

    pub fn seeded(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn ticks(&self) -> Ticks {
        self.length
    }

    pub fn push(&mut self, inputs: Inputs, ticks: Ticks) {
        match self.runs.last_mut() {
            Some((last, count)) if *last == inputs => *count += ticks,
            _ if ticks == 0 => {}
            _ => self.runs.push((inputs, ticks)),
        }
        self.length += ticks;
    }

    pub fn iter(&self) -> impl Iterator<Item = Inputs> {
        self.runs.iter().flat_map(|(inputs, count)| std::iter::repeat_n(*inputs, *count as usize))
    }

    /// Each stretch of equal inputs, with its length.
    pub fn runs(&self) -> impl Iterator<Item = (Inputs, Ticks)> {
        self.runs.iter().copied()
    }

    /// Its first `ticks`.
    pub fn up_to(&self, ticks: Ticks) -> Self {
        let mut first = Self::seeded(self.seed);
        for (inputs, count) in self.runs() {
            first.push(inputs, count.min(ticks - first.length));
        }
        first
    }

    /// One for each stretch of equal inputs, such as `12RJ`.
    pub fn words(&self, genre: Genre) -> impl Iterator<Item = String> {
        self.runs.iter().map(move |([first, second], count)| {
            let separator = if *second == Input::default() { "" } else { "/" };
            format!("{count}{}{separator}{}", spell(genre, *first), spell(genre, *second))
        })
    }

    /// Reads what [`Replay::words`] gave.
    pub fn from_words<'a>(genre: Genre, seed: u64, words: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let mut replay = Self::seeded(seed);
        for word in words {
            let (count, rest) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
            let (first, second) = rest.split_once('/').unwrap_or((rest, ""));
            let (Ok(count), Some(first), Some(second)) =
                (count.parse::<Ticks>(), read_input(genre, first), read_input(genre, second))
            else {
                return Err(format!("`{word}` is not a number of ticks and buttons, such as `12RJ`"));
            };
            if count > Self::LONGEST - replay.length {
                return Err("a proof is at most three hours long".into());
            }
            replay.push([first, second], count);
        }
        Ok(replay)
    }
}

impl FromIterator<Inputs> for Replay {
    fn from_iter<I: IntoIterator<Item = Inputs>>(ticks: I) -> Self {
        let mut replay = Self::default();
        for inputs in ticks {
            replay.push(inputs, 1);
        }
        replay
    }
}

fn spell(genre: Genre, input: Input) -> String {
    let held: String =
        letters(genre).filter(|(_, button)| input.buttons.contains(*button)).map(|(own, _)| own).collect();
    match input.aim {
        Some(Aim(aim)) => format!("{held}@{aim}"),
        None => held,
    }
}

fn read_input(genre: Genre, text: &str) -> Option<Input> {
    let (held, aim) = match text.split_once('@') {
        Some((held, aim)) => (held, Some(Aim(aim.parse().ok()?))),
        None => (text, None),
    };
    let button = |letter: char| letters(genre).find(|(own, _)| own.eq_ignore_ascii_case(&letter)).map(|(_, bit)| bit);
    Some(Input { buttons: held.chars().map(button).collect::<Option<_>>()?, aim })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_buttons_of_a_genre_share_a_letter_or_a_bit() {
        for &genre in Genre::ALL {
            for (letter, button) in letters(genre) {
                let alike = letters(genre).filter(|&(other, bit)| other == letter || bit == button);
                assert_eq!(alike.count(), 1, "{letter} in {genre:?}");
            }
        }
    }
}
