//! The keys of `[frog]` that follow the year's handout.

use grader_reference::frog::{LARGEST_COUNT, MAX_COUNT, PROMPTS};
use serde::Serialize;

use crate::assignment::letters::Letters;
use crate::entry::{Entry, Keys};
use crate::error::Result;

/// The most characters of a prompt. It is far more than a handout needs.
const LONGEST_PROMPT: usize = 200;

/// The assignment. It is written back as the keys that differ from the built-in handout.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frog {
    #[serde(skip_serializing_if = "Letters::is_built_in")]
    pub letters: Letters,
    /// What is printed before N is read, and before M. There may be fewer than two.
    #[serde(skip_serializing_if = "are_built_in")]
    pub prompts: Vec<String>,
    /// The most animals of one kind.
    #[serde(skip_serializing_if = "is_built_in")]
    pub(super) max_count: usize,
}

pub(super) fn are_built_in(prompts: &[String]) -> bool {
    prompts == PROMPTS
}

fn is_built_in(max_count: &usize) -> bool {
    *max_count == MAX_COUNT
}

impl Default for Frog {
    fn default() -> Self {
        Self {
            letters: Letters::new(&[("frog", 'x'), ("toad", 'o'), ("empty", '_')]),
            prompts: PROMPTS.map(str::to_owned).into(),
            max_count: MAX_COUNT,
        }
    }
}

impl Frog {
    pub fn apply(&mut self, keys: &mut Keys<'_>) -> Result<()> {
        keys.get("letters", |it| self.letters.apply(it))?;
        keys.set("prompts", &mut self.prompts, prompts)?;
        let count = |it: &Entry<'_>| Ok(it.whole(1..=LARGEST_COUNT as u32)? as usize);
        keys.set("max_count", &mut self.max_count, count)
    }
}

fn prompts(list: &Entry<'_>) -> Result<Vec<String>> {
    let entries = list.list()?;
    if entries.len() > PROMPTS.len() {
        return Err(list.error(format!(
            "`prompts` has {} texts, but takes one for N and one for M, one for both, or [] for none",
            entries.len()
        )));
    }
    let prompt = |entry: &Entry<'_>| {
        let prompt = entry.string()?;
        let is_hidden = |it: char| it.is_control() && !"\n\t".contains(it);
        if prompt.chars().count() > LONGEST_PROMPT || prompt.contains(is_hidden) {
            return Err(entry.error(format!(
                "each of `prompts` must be at most {LONGEST_PROMPT} characters, with no control character but \\n and \\t"
            )));
        }
        Ok(prompt.to_owned())
    };
    entries.iter().map(prompt).collect()
}
