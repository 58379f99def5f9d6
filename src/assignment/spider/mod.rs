//! The spider game.

mod draw;
mod hints;
mod judge;
mod message;
mod read;
mod rows;
mod suite;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use grader_reference::spider::{self, Field};

use super::replay::{FaultyOutput, Outlook, Position};
use super::{Assignment, BadCase, Case, Observation, Undecided};
use crate::outcome::{Explanation, Hint, Judgement};
use read::Reading;

/// The assignment.
pub struct Spider;

impl Assignment for Spider {
    fn name(&self) -> &'static str {
        "spider"
    }

    fn title(&self) -> &'static str {
        "Spider game"
    }

    fn letters(&self) -> &'static [char] {
        &['s', 'e']
    }

    fn read_case(&self, text: &str) -> Result<Box<dyn Case>, BadCase> {
        let field: Field = text.parse()?;
        Ok(Box::new(SpiderCase {
            field,
            input: field.input(),
            work: OnceLock::new(),
            solution: OnceLock::new(),
        }))
    }

    fn hints(&self, runs: &[Observation<'_>]) -> Vec<Hint> {
        hints::find(runs).into_iter().collect()
    }
}

struct SpiderCase {
    field: Field,
    input: String,
    work: OnceLock<u64>,
    solution: OnceLock<Result<Option<Vec<Field>>, Undecided>>,
}

impl SpiderCase {
    /// The reference's solution, if the field has one.
    fn solution(&self) -> Result<Option<&[Field]>, Undecided> {
        let search = || {
            self.field
                .solve()
                .map_err(|cause| Undecided(cause.to_string()))
        };
        let found = self.solution.get_or_init(search).as_ref();
        found.map(Option::as_deref).map_err(Undecided::clone)
    }
}

impl Case for SpiderCase {
    fn input(&self) -> &str {
        &self.input
    }

    fn size(&self) -> (usize, usize) {
        (self.field.size(), self.field.spiders())
    }

    fn work(&self) -> u64 {
        *self
            .work
            .get_or_init(|| self.field.backtracking_positions())
    }

    fn answer(&self) -> Result<String, Undecided> {
        self.solution().map(spider::output)
    }

    fn judge(&self, output: &[u8]) -> Result<Judgement, Undecided> {
        judge::judge(self, &Reading::of(self.field, output), output)
    }

    fn explain(&self, output: &[u8]) -> Explanation {
        let reading = Reading::of(self.field, output);
        let Ok(Judgement {
            fault: Some(fault), ..
        }) = judge::judge(self, &reading, output)
        else {
            return Explanation::default();
        };
        let outlook = match self.solution.get() {
            Some(Ok(Some(solution))) => Outlook::Won(solution.clone()),
            Some(Ok(None)) => Outlook::Lost,
            Some(Err(_)) => Outlook::Unknown,
            None => self.field.outlook(),
        };
        let print = &|answer: Option<&[Field]>| spider::output(answer).into_bytes();
        FaultyOutput {
            fault,
            output,
            start: self.field,
            outlook,
            play: &reading.play,
            print,
        }
        .explain()
    }
}
