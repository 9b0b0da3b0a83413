//! Recorded inputs, and proofs: recordings that win.

use super::{Aim, Buttons, Checksum, Input, Inputs, LevelState, Outcome, Simulation, Ticks};
use foothold_shared::FileError;
use foothold_shared::files::{self, FORMAT, Format};
use serde::Deserialize;
use std::fmt::Write;

/// Three hours. It bounds what a stranger's proof can cost.
const LONGEST: Ticks = 3 * 60 * 60 * 60;

const LETTERS: [(char, Buttons); 15] = [
    ('L', Buttons::LEFT),
    ('R', Buttons::RIGHT),
    ('U', Buttons::UP),
    ('D', Buttons::DOWN),
    ('J', Buttons::JUMP),
    ('S', Buttons::SPRINT),
    ('X', Buttons::DASH),
    ('H', Buttons::HEAVY),
    ('G', Buttons::LIGHT),
    ('F', Buttons::FIRE),
    ('M', Buttons::GATLING),
    ('B', Buttons::SHOTGUN),
    ('Z', Buttons::LASER),
    ('V', Buttons::SHIELD),
    ('N', Buttons::NEXT_WEAPON),
];

/// Inputs from a level's first tick on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Replay {
    /// Of the play in which they were given.
    seed: u64,
    runs: Vec<(Inputs, Ticks)>,
    length: Ticks,
}

impl Replay {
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

    /// Plays it from the start until it or the level ends, showing `watch` each state.
    pub fn run<S: Simulation>(&self, stage: &S, mut watch: impl FnMut(&S::State)) -> S::State {
        let (mut state, mut events) = (stage.begin(self.seed, None), Vec::new());
        for inputs in self.iter() {
            if state.outcome() != Outcome::Playing {
                break;
            }
            events.clear();
            stage.step(&mut state, inputs, &mut events);
            watch(&state);
        }
        state
    }

    fn words(&self) -> impl Iterator<Item = String> {
        self.runs.iter().map(|([first, second], count)| {
            let spell = |input: &Input| {
                let letters =
                    LETTERS.iter().filter(|(_, button)| input.buttons.contains(*button)).map(|(letter, _)| letter);
                letters.collect::<String>() + &input.aim.map_or(String::new(), |aim| format!("@{}", aim.0))
            };
            let separator = if *second == Input::default() { "" } else { "/" };
            format!("{count}{}{separator}{}", spell(first), spell(second))
        })
    }
}

/// As the words of a proof.
impl std::fmt::Display for Replay {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.words().collect::<Vec<_>>().join(" "))
    }
}

impl FromIterator<Inputs> for Replay {
    fn from_iter<I: IntoIterator<Item = Inputs>>(ticks: I) -> Self {
        let mut replay = Self::default();
        ticks.into_iter().for_each(|inputs| replay.push(inputs, 1));
        replay
    }
}

fn read_input(text: &str) -> Option<Input> {
    let (letters, aim) = match text.split_once('@') {
        Some((letters, aim)) => (letters, Some(Aim(aim.parse().ok()?))),
        None => (text, None),
    };
    let button =
        |letter: char| LETTERS.iter().find(|(own, _)| own.eq_ignore_ascii_case(&letter)).map(|(_, button)| *button);
    Some(Input { buttons: letters.chars().map(button).collect::<Option<_>>()?, aim })
}

impl TryFrom<Vec<String>> for Replay {
    type Error = String;

    fn try_from(lines: Vec<String>) -> Result<Self, String> {
        let mut replay = Self::default();
        for word in lines.iter().flat_map(|line| line.split_whitespace()) {
            let (count, rest) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
            let (first, second) = rest.split_once('/').unwrap_or((rest, ""));
            let (Ok(count), Some(first), Some(second)) =
                (count.parse::<Ticks>(), read_input(first), read_input(second))
            else {
                return Err(format!("`{word}` is not a number of ticks and buttons, such as `12RJ`"));
            };
            if count > LONGEST - replay.length {
                return Err("a proof is at most three hours long".into());
            }
            replay.push([first, second], count);
        }
        Ok(replay)
    }
}

/// A replay that won when it was made. It is always played again before it is believed.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proof {
    format: Format,
    seed: u64,
    /// Of the winning state.
    checksum: Checksum,
    inputs: Replay,
}

impl Proof {
    /// A proof of `stage`, if `replay` wins it from the start. Inputs after the win are dropped.
    pub fn of(stage: &impl Simulation, replay: &Replay) -> Option<Self> {
        let end = replay.run(stage, |_| {});
        let seed = stage.own_seed().unwrap_or(replay.seed);
        (end.outcome() == Outcome::Won && end.tick() <= LONGEST).then(|| Self {
            format: Format,
            seed,
            checksum: end.checksum(),
            inputs: Replay { seed, ..replay.iter().take(end.tick() as usize).collect() },
        })
    }

    pub fn replay(&self) -> &Replay {
        &self.inputs
    }

    pub fn checksum(&self) -> Checksum {
        self.checksum
    }

    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let proof: Self = files::from_ron(file, &files::decode(file, bytes)?)?;
        Ok(Self { inputs: Replay { seed: proof.seed, ..proof.inputs }, ..proof })
    }

    pub fn to_text(&self) -> String {
        let mut text = format!(
            "(\n    format: {FORMAT},\n    seed: {},\n    checksum: {},\n    inputs: [\n",
            self.seed, self.checksum
        );
        for line in self.inputs.words().collect::<Vec<_>>().chunks(14) {
            let _ = writeln!(text, "        \"{}\",", line.join(" "));
        }
        text + "    ],\n)\n"
    }
}
