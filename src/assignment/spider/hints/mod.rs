//! What the pattern of a program's runs shows.

mod missed;
mod printed;
mod unchecked;

use grader_reference::spider::Field;

use super::Spider;
use super::read::PrintedFields;
use crate::assignment::Observation;
use crate::assignment::pattern::Threshold;
use crate::outcome::{Fault, Hint, Judgement};
pub use unchecked::rule;

/// One run, with the fields that it printed in playing order.
struct SpiderRun<'a> {
    case: &'a str,
    input: Field,
    judgement: &'a Judgement,
    play: Vec<Field>,
}

impl SpiderRun<'_> {
    fn has(&self, fault: Fault) -> bool {
        self.judgement.fault == Some(fault)
    }

    /// Whether the program printed a right solution, and the whole of it was kept.
    fn is_solved(&self) -> bool {
        self.judgement.verdict.is_right() && self.input.validate(&self.play).is_ok()
    }
}

/// At most one hint: the most specific that the runs bear out.
pub fn find(spider: &Spider, observations: &[Observation<'_>]) -> Option<Hint> {
    if observations
        .iter()
        .all(|seen| seen.judgement.verdict.is_right())
    {
        return None;
    }
    let mut runs: Vec<_> = observations
        .iter()
        .filter_map(|seen| {
            let input = spider.field(&seen.input).ok()?;
            Some(SpiderRun {
                case: seen.case,
                input,
                judgement: seen.judgement,
                play: PrintedFields::of(spider, input, seen.output).play,
            })
        })
        .collect();
    runs.sort_by_key(|run| (run.input.size(), run.input.spiders()));
    printed::wrong_diagonal(&runs)
        .or_else(|| printed::ideal_field_repeated(&runs))
        .or_else(|| unchecked::unchecked_cell(&runs))
        .or_else(|| missed::unmade_jumps(&runs))
        .or_else(|| fails_above_size(&runs))
        .or_else(|| printed::dead_end_not_undone(&runs))
        .or_else(|| missed::no_backtracking(&runs))
}

fn fails_above_size(runs: &[SpiderRun<'_>]) -> Option<Hint> {
    // Being right about an unsolvable or a trivial field shows nothing at any size.
    let is_telling = |run: &&SpiderRun<'_>| !run.judgement.verdict.is_right() || run.play.len() > 2;
    let telling = runs.iter().filter(is_telling);
    let sizes: Vec<_> = telling
        .map(|run| (run.input.size(), run.judgement.verdict, run.case))
        .collect();
    let threshold = Threshold::find(&sizes, 33)?;
    let largest = runs.last()?.input.size();
    let room = format!(
        "K goes up to {largest} here, and a row read as a string needs one more character."
    );
    Some(threshold.hint(&format!("K up to {}", threshold.size), &room))
}
