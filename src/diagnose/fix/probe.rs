//! One case, as the shared build runs and grades it.

use std::collections::{HashMap, HashSet};

use super::schema::{Played, Schema, Setting, Task};
use super::verify::Standing;
use crate::course::SuiteCase;
use crate::error::Result;

/// How many times more steps an edit gets while it passes every case, and the most of any run.
const TRUST: u64 = 20;
const MOST_STEPS: u64 = 20_000_000;

/// How well a run did: its standing, then how much of the start of the right answer it printed.
pub type Grade = (Standing, usize);

/// A case, and what the program does on it without an edit.
pub struct Probe<'a> {
    case: &'a SuiteCase,
    pub task: Task<'a>,
    pub grade: Grade,
    pub reached: Option<HashSet<usize>>,
}

pub fn trusting(task: Task<'_>) -> Task<'_> {
    Task {
        most_steps: MOST_STEPS.min(task.most_steps * TRUST),
        ..task
    }
}

impl<'a> Probe<'a> {
    /// `None` if the case takes too many steps to be of use.
    pub fn new(
        schema: &Schema<'_>,
        case: &'a SuiteCase,
        own: Option<Standing>,
        fill: u8,
    ) -> Result<Option<Self>> {
        let mut task = Task {
            input: case.case.input(),
            fill,
            most_steps: 40_000 + 100 * case.answer.len() as u64 + 2_000 * case.case.work(),
            most_output: 2 * case.answer.len() + 2048,
        };
        let has_ended = own.is_some_and(|it| it != Standing::Stopped);
        let own_task = if has_ended { trusting(task) } else { task };
        let Some(played) = schema.play(own_task, &[&Setting::new()])?.pop() else {
            return Ok(None);
        };
        if played.has_ended {
            task.most_steps += 5 * played.steps;
        }
        let is_too_heavy = has_ended && played.steps > MOST_STEPS / 10;
        task.most_steps = task.most_steps.min(MOST_STEPS);
        let grade = grade(case, &played)?;
        Ok((!is_too_heavy).then_some(Self {
            case,
            task,
            grade,
            reached: played.reached,
        }))
    }

    pub fn passes(&self) -> bool {
        self.grade.0 == Standing::Accepted
    }

    /// Most edits print what others have, and that is judged once.
    pub fn grades(&self, runs: &[Played]) -> Result<Vec<Grade>> {
        let mut known = HashMap::new();
        let mut grades = Vec::new();
        for played in runs {
            let key = (played.has_ended, &played.output);
            let grade = match known.get(&key) {
                Some(&grade) => grade,
                None => grade(self.case, played)?,
            };
            known.insert(key, grade);
            grades.push(grade);
        }
        Ok(grades)
    }
}

fn grade(case: &SuiteCase, played: &Played) -> Result<Grade> {
    let standing = match played.has_ended {
        true => case.case.judge(&played.output)?.verdict.into(),
        false => Standing::Stopped,
    };
    let pairs = case.answer.bytes().zip(&played.output);
    Ok((
        standing,
        pairs
            .take_while(|(right, printed)| right == *printed)
            .count(),
    ))
}
