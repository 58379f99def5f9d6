//! The result of grading, which every report reads. This module imports nothing else of ours.
//!
//! Text that comes from a program, a source or a compiler is stored with its control characters
//! already escaped, and cut to a bounded length. Names (`id`, `file`, `path`) are stored whole,
//! so a report escapes them itself.

mod code;
mod details;
mod failure;
pub mod hunt;
mod points;
mod review;
mod student;
mod verdict;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use code::*;
pub use details::{Details, ScoreDetails, SourceText, StaffDetails};
pub use failure::*;
pub use points::{Adjustment, GroupScore, Mark, Penalty, Points};
pub use review::{AttemptSummary, Fix, FixShape, Flag, Lack, StaffOnly};
pub use student::StudentView;
pub use verdict::{
    CHECKER_ON, Fault, FlagName, HintName, Judgement, Named, Rule, RuleResult, Severity, Status,
    Verdict,
};

/// The version of the JSON that we print and store.
pub const SCHEMA: u32 = 1;

/// Everything that one `check` or `grade` found.
#[derive(Debug, Serialize)]
pub struct Results {
    pub schema: u32,
    #[serde(flatten)]
    pub setup: Setup,
    /// Sorted by id, then by assignment.
    pub submissions: Vec<Record>,
    pub ignored: Vec<Ignored>,
    /// What the TA should know of, put away or not.
    pub warnings: Vec<String>,
    /// The warnings that `adjustments.toml` says have been dealt with.
    #[serde(skip)]
    pub put_away: Vec<String>,
}

/// What is needed to repeat a grade. It holds nothing about any student.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    pub grader_version: String,
    /// The path of the `grader.toml` in use, or "built-in".
    pub config: String,
    pub config_digest: String,
    pub assignments: Vec<AssignmentSetup>,
    pub protections: Vec<Protection>,
}

/// How one assignment was graded.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AssignmentSetup {
    pub name: String,
    pub title: String,
    pub compile: Vec<String>,
    /// The compiler's own version line. `None` when only an executable was checked.
    pub compiler_version: Option<String>,
    /// The folder of the cases, or "built-in".
    pub cases: String,
    pub cases_digest: String,
    /// What breaking each rule costs, in percent.
    #[serde(default)]
    pub penalties: BTreeMap<Rule, u32>,
    /// What each edit of a verified fix costs, in percent. `None` if a fix earns nothing by itself.
    pub fix_fee: Option<u32>,
    pub late_percent_per_day: Option<u32>,
}

/// One protection of the sandbox, and whether this machine has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Protection {
    pub name: String,
    pub active: bool,
    /// What provides it, or why it is missing.
    pub detail: String,
}

/// An entry of the class that was not graded.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ignored {
    pub path: String,
    pub reason: String,
}

/// One student's result for one assignment. Every field but `details` is part of the JSON that
/// scripts rely on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub assignment: String,
    pub status: Status,
    /// Before penalties and adjustments. `None` for status `error`, like `score`.
    pub case_score: Option<Points>,
    pub score: Option<Points>,
    #[serde(serialize_with = "Points::serialize_whole")]
    pub max_score: Points,
    /// Why the status is not `graded`.
    pub message: Option<String>,
    /// The id under which the LMS knows the student.
    pub lms_id: Option<String>,
    pub late: bool,
    /// The graded file's path inside the submission.
    pub file: Option<String>,
    /// Covers the source and the headers that came with it.
    pub source_digest: Option<String>,
    /// The student's page, relative to the result folder. Only `grade` sets it.
    pub report: Option<String>,
    /// Facts that the reader should know, and that cost nothing.
    pub notes: Vec<String>,
    pub groups: Vec<GroupScore>,
    pub penalties: Vec<Penalty>,
    pub adjustments: Vec<Adjustment>,
    /// From `case_score` to `score`: "87.5 − 20% (no-dynamic-memory) + 5 = 75". `None` when no
    /// penalty or added points stand between them.
    pub arithmetic: Option<String>,
    pub rules: Vec<RuleCheck>,
    pub hints: Vec<Hint>,
    /// The compiler's first errors, then its first warnings.
    pub diagnostics: Vec<Diagnostic>,
    pub crash: Option<Crash>,
    pub fix: Option<Fix>,
    /// The days that have begun since the work was due. `None` where that is not known.
    pub days_late: Option<u32>,
    #[serde(default)]
    pub marks: Vec<Mark>,
    /// The TA's words to the student, as typed. A report escapes them.
    pub comment: Option<String>,
    #[serde(flatten)]
    pub staff: StaffOnly,
    /// In the suite's order. Empty unless the status is `graded`.
    pub cases: Vec<CaseResult>,
    #[serde(skip)]
    pub details: Details,
}

/// One case's result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    /// An index into the submission's `groups`.
    #[serde(skip)]
    pub group: usize,
    #[serde(flatten)]
    pub judgement: Judgement,
}

impl Setup {
    /// "this machine lacks …", if it lacks any protection.
    pub fn missing_protections(&self) -> Option<String> {
        let missing = self
            .protections
            .iter()
            .filter(|protection| !protection.active);
        let names: Vec<&str> = missing.map(|protection| protection.name.as_str()).collect();
        (!names.is_empty()).then(|| {
            format!(
                "this machine lacks these protections of the sandbox: {}",
                names.join(", ")
            )
        })
    }

    pub fn assignment(&self, name: &str) -> Option<&AssignmentSetup> {
        self.assignments
            .iter()
            .find(|assignment| assignment.name == name)
    }
}

impl Record {
    /// Whether every case is accepted and no rule with a penalty is broken.
    pub fn is_faultless(&self) -> bool {
        let accepted = |case: &CaseResult| case.judgement.verdict == Verdict::Accepted;
        self.status == Status::Graded
            && self.penalties.is_empty()
            && self.cases.iter().all(accepted)
    }

    /// The open flag that keeps the score and the report from going to the LMS: a mark is lacking,
    /// or a resubmission has set decisions or marks aside.
    pub fn held_by(&self) -> Option<FlagName> {
        let open = self.staff.flags.iter().filter(|flag| !flag.settled);
        open.map(|flag| flag.name).find(|&name| {
            name == FlagName::Unmarked
                || name == FlagName::Resubmitted && !self.staff.set_aside.is_empty()
        })
    }

    /// This record without what only its own pages show, to keep a large class in little memory.
    pub fn without_details(mut self) -> Self {
        self.details = Details {
            scoring: self.details.scoring,
            ..Details::default()
        };
        self.staff.details = StaffDetails::default();
        self
    }

    /// This record with `group` filled in for each case. JSON lacks that field, but lists the cases
    /// group by group, so call this after reading a record from JSON.
    pub fn with_case_groups(&self) -> Self {
        let mut record = self.clone();
        let groups = self.groups.iter().enumerate();
        let indices = groups.flat_map(|(index, group)| std::iter::repeat_n(index, group.cases));
        record
            .cases
            .iter_mut()
            .zip(indices)
            .for_each(|(case, index)| case.group = index);
        record
    }

    /// How many cases earned `verdict`.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.cases
            .iter()
            .filter(|case| case.judgement.verdict == verdict)
            .count()
    }

    /// The most that the cases can earn: full marks less what is given by hand.
    pub fn most_for_cases(&self) -> Points {
        let by_hand: i64 = self.marks.iter().map(|mark| mark.max_score.0).sum();
        Points(self.max_score.0 - by_hand)
    }

    pub fn lost_on_cases(&self) -> Points {
        Points(self.most_for_cases().0 - self.case_score.unwrap_or_default().0)
    }

    /// What breaking `rule` cost, if anything.
    pub fn penalty(&self, rule: Rule) -> Option<&Penalty> {
        self.penalties.iter().find(|penalty| penalty.rule == rule)
    }

    /// Whether the final score comes from the patched program.
    pub fn is_scored_with_fix(&self) -> bool {
        self.fix.as_ref().is_some_and(|fix| fix.granted) && !self.details.scoring.is_set_by_hand
    }

    /// The penalties that bear on the final score.
    pub fn charged_penalties(&self) -> &[Penalty] {
        match self.details.scoring.is_set_by_hand {
            true => &[],
            false => &self.penalties,
        }
    }
}
