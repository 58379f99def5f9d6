//! The visible cases of a program. Findings use only these, so that they reveal no hidden case.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::course::SuiteCase;
use crate::diagnose::TestedProgram;
use crate::outcome::{Fault, Hint, HintName, Judgement, Place, Verdict};
use crate::sandbox::{Limits, Run};
use crate::trial::{Trial, without_exit_status};

/// A visible case, and its judgement in the graded run.
#[derive(Clone, Copy)]
pub struct GradedCase<'a> {
    pub case: &'a SuiteCase,
    pub limits: &'a Limits,
    pub judgement: &'a Judgement,
}

/// What two runs are compared by: the verdict, the fault and where it happened. That is the step
/// of a puzzle, or a hash of the message, which quotes the first wrong line of an exercise.
pub type Behaviour = (Verdict, Option<Fault>, Option<usize>);

pub fn behaviour(judgement: &Judgement) -> Behaviour {
    let message = without_exit_status(&judgement.message);
    let hash = || BuildHasherDefault::<DefaultHasher>::new().hash_one(message) as usize;
    let wrong_line = matches!(judgement.fault, Some(Fault::Mismatch | Fault::WrongFile)).then(hash);
    (
        judgement.verdict,
        judgement.fault,
        judgement.step.or(wrong_line),
    )
}

impl<'a> GradedCase<'a> {
    /// The visible cases, smallest first.
    pub fn visible(tested: &TestedProgram<'a>) -> Vec<Self> {
        let suite = tested.suite;
        let graded = |index: usize| {
            let case = &suite.cases[index];
            Some(Self {
                case,
                limits: &suite.group_of(case).limits,
                judgement: tested.judgements.get(index)?,
            })
        };
        suite
            .by_size(false)
            .into_iter()
            .filter_map(graded)
            .collect()
    }

    pub fn is(&self, other: &GradedCase<'_>) -> bool {
        self.case.name == other.case.name
    }

    pub fn fails(&self) -> bool {
        self.judgement.verdict != Verdict::Accepted
    }

    pub fn hit_a_limit(&self) -> bool {
        use Verdict::{MemoryLimit, OutputLimit, TimeLimit};
        matches!(
            self.judgement.verdict,
            TimeLimit | MemoryLimit | OutputLimit
        )
    }

    /// Whether `other` is a right answer, and a better one than the graded run gave.
    pub fn is_fixed_by(&self, other: Verdict) -> bool {
        self.fails() && other.is_right() && other != self.judgement.verdict
    }

    /// A finding that this case shows.
    pub fn hint(&self, name: HintName, place: Place, message: String) -> Hint {
        Hint {
            place,
            case: Some(self.case.name.clone()),
            ..Hint::new(name, message)
        }
    }

    /// Judges a run of another build. `None` if the solver cannot decide its claim.
    pub fn judge(&self, run: Run) -> Option<Trial> {
        Trial::judge(run, &*self.case.case, self.limits).ok()
    }
}
