//! The spider game.

mod draw;
mod hints;
mod input;
mod judge;
mod keys;
mod message;
mod read;
mod rows;
mod suite;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use grader_reference::spider::{self, Field};

use super::replay::{FaultyOutput, Outlook, Position};
use super::{BadCase, SearchInput, reading};
use crate::outcome::{Explanation, Fault, Judgement, Verdict};
use crate::trial::{Case, NearMiss, PuzzleCase, Undecided};
pub(super) use hints::{find as hint, rule};
pub use keys::Spider;
use read::PrintedFields;

impl Spider {
    /// What a program prints for `solution`, or for the lack of one.
    fn output(&self, solution: Option<&[Field]>) -> Vec<u8> {
        match solution {
            Some(_) => self.letters.spell(spider::output(solution)).into_bytes(),
            None => format!("{}\n", self.no_solution).into_bytes(),
        }
    }

    fn case(&self, field: Field) -> SpiderCase {
        SpiderCase {
            spider: self.clone(),
            field,
            input: self.input(field),
            work: OnceLock::new(),
            solution: OnceLock::new(),
        }
    }

    pub fn read_case(&self, text: &str) -> Result<Box<dyn Case>, BadCase> {
        Ok(Box::new(self.case(self.field(text)?)))
    }
}

const fn ten_spiders(input: &'static str, moves: usize) -> SearchInput {
    SearchInput {
        input,
        moves,
        is_solvable: moves == 9,
    }
}

/// The solver's parity test rules none of them out, and random play seldom wins one.
pub const SEARCH_INPUTS: [SearchInput; 7] = [
    ten_spiders("5\nsssss\nseee\nses\nse\ns\n", 0),
    ten_spiders("5\nseses\nssss\nses\nse\ne\n", 8),
    ten_spiders("5\nessss\neese\nsss\nse\ns\n", 8),
    ten_spiders("5\nsssss\nsees\nsss\nee\ne\n", 8),
    ten_spiders("5\nssees\nsses\nsss\nee\ns\n", 9),
    ten_spiders("5\neesss\nesse\nsss\nse\ns\n", 9),
    ten_spiders("5\nsesss\nssee\ness\nse\ns\n", 9),
];

struct SpiderCase {
    spider: Spider,
    field: Field,
    input: String,
    work: OnceLock<u64>,
    solution: OnceLock<Result<Option<Vec<Field>>, Undecided>>,
}

impl SpiderCase {
    fn read(&self, output: &[u8]) -> PrintedFields {
        PrintedFields::of(&self.spider, self.field, output)
    }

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
    fn input(&self) -> &[u8] {
        self.input.as_bytes()
    }

    fn size(&self) -> (usize, usize) {
        (self.field.size(), self.field.spiders())
    }

    fn work(&self) -> u64 {
        *self
            .work
            .get_or_init(|| self.field.backtracking_positions())
    }

    fn answer(&self) -> Result<Arc<[u8]>, Undecided> {
        Ok(self.spider.output(self.solution()?).into())
    }

    fn judge(&self, output: &[u8]) -> Result<Judgement, Undecided> {
        let judgement = judge::judge(self, &self.read(output), output)?;
        Ok(reading::naming_invisible(judgement, output))
    }

    fn as_puzzle(&self) -> Option<&dyn PuzzleCase> {
        Some(self)
    }

    fn explain(&self, output: &[u8]) -> Explanation {
        let reading = self.read(output);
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
        let print = &|answer: Option<&[Field]>| self.spider.output(answer);
        FaultyOutput {
            fault,
            output,
            letters: &self.spider.letters,
            start: self.field,
            outlook,
            play: &reading.play,
            print,
        }
        .explain()
    }
}

impl PuzzleCase for SpiderCase {
    fn is_built_in_answer(&self, answer: &[u8]) -> bool {
        let judgement = Spider::default().case(self.field).judge(answer);
        judgement.is_ok_and(|it| it.verdict == Verdict::Accepted)
    }

    fn kind(&self) -> &'static str {
        match self.solution() {
            Ok(Some(solution)) if solution.len() > 2 => "that are solvable in two moves or more",
            Ok(Some(_)) => "that are solvable in one move or none",
            _ => "that are unsolvable",
        }
    }

    fn positions(&self, output: &[u8]) -> Vec<String> {
        let play = self.read(output).play;
        play.iter()
            .map(|it| self.spider.letters.spell(it.symbols()))
            .collect()
    }

    fn near_miss(&self, output: &[u8]) -> Option<NearMiss> {
        let reading = self.read(output);
        if judge::judge(self, &reading, output).ok()?.fault == Some(Fault::WrongOrder) {
            return Some(NearMiss::WrongOrder);
        }
        let last = reading.play.last()?;
        let end = last.moves().next().and_then(|jump| last.apply(jump));
        NearMiss::of(&reading.play, self.field, end, |play| {
            self.field.validate(play).is_ok()
        })
    }
}
