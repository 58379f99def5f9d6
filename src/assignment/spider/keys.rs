//! The keys of `[spider]` that follow the year's handout.

use grader_reference::spider::UNSOLVABLE;
use serde::Serialize;

use crate::assignment::letters::Letters;
use crate::entry::{Entry, Keys};
use crate::error::Result;

/// The most characters of `no_solution`. It is far more than a handout needs.
const LONGEST_MESSAGE: usize = 200;

/// The assignment. It is written back as the keys that differ from the built-in handout.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Spider {
    #[serde(skip_serializing_if = "Letters::is_built_in")]
    pub letters: Letters,
    /// The line for a field that cannot become ideal, with no white space around it.
    #[serde(skip_serializing_if = "is_built_in")]
    pub no_solution: String,
}

fn is_built_in(no_solution: &str) -> bool {
    no_solution == UNSOLVABLE
}

impl Default for Spider {
    fn default() -> Self {
        Self {
            letters: Letters::new(&[("spider", 's'), ("empty", 'e')]),
            no_solution: UNSOLVABLE.to_owned(),
        }
    }
}

impl Spider {
    pub fn apply(&mut self, keys: &mut Keys<'_>) -> Result<()> {
        let letters = keys.get("letters", |it| self.letters.apply(it).map(|()| *it))?;
        let message = keys.take("no_solution");
        if let Some(entry) = &message {
            self.no_solution = no_solution(entry)?;
        }
        let is_in_a_row = |byte| byte == b' ' || self.letters.has(byte);
        if let Some(entry) = message.or(letters)
            && self.no_solution.bytes().all(is_in_a_row)
        {
            return Err(entry.error(format!(
                "`no_solution` is {:?}, which could be a row of a field; it needs a character that is none of `letters`",
                self.no_solution
            )));
        }
        Ok(())
    }
}

fn no_solution(entry: &Entry<'_>) -> Result<String> {
    let message = entry.string()?.trim_end();
    if !(1..=LONGEST_MESSAGE).contains(&message.chars().count())
        || message.starts_with(' ')
        || message.contains(char::is_control)
    {
        return Err(entry.error(format!(
            "`no_solution` must be one line of 1 to {LONGEST_MESSAGE} characters that starts at the left edge"
        )));
    }
    Ok(message.to_owned())
}
