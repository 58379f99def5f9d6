//! An input: so many frogs and so many toads.

use std::str::FromStr;

use super::{Breach, LARGEST_COUNT, MAX_COUNT, State};
use crate::flaw::{self, Flaw};
use crate::input::{self, ParseError};

/// One input. It parses from N and M, parted by any white space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    frogs: usize,
    toads: usize,
}

impl Puzzle {
    /// `None` unless both counts are from 1 to [`MAX_COUNT`].
    pub fn new(frogs: usize, toads: usize) -> Option<Self> {
        let fits = |count| (1..=MAX_COUNT).contains(&count);
        (fits(frogs) && fits(toads)).then_some(Self { frogs, toads })
    }

    /// N.
    pub fn frogs(self) -> usize {
        self.frogs
    }

    /// M.
    pub fn toads(self) -> usize {
        self.toads
    }

    /// The frogs, the gap, the toads.
    pub fn start(self) -> State {
        State::sorted(self.frogs, self.toads)
    }

    /// The toads, the gap, the frogs.
    pub fn goal(self) -> State {
        self.start().goal()
    }

    /// Checks that `play` is a solution. It needs no search.
    pub fn validate(self, play: &[State]) -> Result<(), Flaw<Breach>> {
        flaw::validate(self.start(), play, State::move_to, |last| {
            last == self.goal()
        })
    }

    /// A solution, from the start to the goal. A frog moves first, as in the handout.
    pub fn solve(self) -> Vec<State> {
        self.start().solve().expect("every start can be won")
    }

    /// The puzzle as a program is fed it: N and M, one a line.
    pub fn input(self) -> String {
        format!("{}\n{}\n", self.frogs, self.toads)
    }

    /// Reads an input whose counts go up to `max_count`, and never past [`LARGEST_COUNT`].
    pub fn parse_up_to(text: &str, max_count: usize) -> Result<Self, ParseError> {
        let mut words = input::words(text);
        let mut last_line = 1;
        let mut count = |name: &str| {
            let missing = || ParseError::new(last_line, format!("{name} is missing"));
            let (line, word) = words.next().ok_or_else(missing)?;
            last_line = line;
            input::number(line, word, name, max_count.min(LARGEST_COUNT))
        };
        let frogs = count("N (the number of frogs)")?;
        let toads = count("M (the number of toads)")?;
        match words.next() {
            None => Ok(Self { frogs, toads }),
            Some((line, word)) => {
                let cause = format!(
                    "{} follows N and M; an input is two numbers",
                    input::quote(word)
                );
                Err(ParseError::new(line, cause))
            }
        }
    }
}

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse_up_to(text, MAX_COUNT)
    }
}
