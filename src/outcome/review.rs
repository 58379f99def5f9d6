//! What the TA is asked to look at.

use serde::{Deserialize, Serialize};

use super::{Adjustment, FlagName, Points, Rule, StaffDetails};

/// All of a record that no student may see.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StaffOnly {
    pub flags: Vec<Flag>,
    /// What only a TA can act on, such as the `[[adjust]]` key that settles an error.
    pub advice: Vec<String>,
    /// The rules under review that an entry of `adjustments.toml` has settled.
    pub settled_rules: Vec<Rule>,
    /// The entries of `adjustments.toml` that say that something has been looked at.
    pub settlements: Vec<Adjustment>,
    /// The entries of `adjustments.toml` that change nothing.
    pub idle_adjustments: Vec<Adjustment>,
    /// The assignments that others of the class handed in, and this student did not.
    pub lacks: Vec<Lack>,
    /// For status `error`, the files among which `file` in `adjustments.toml` can choose.
    pub file_choices: Vec<String>,
    /// Every attempt that the result folder holds, from the oldest.
    pub attempts: Vec<AttemptSummary>,
    /// The decisions and marks that were given for another attempt, and so do not apply.
    pub set_aside: Vec<String>,
    /// The staff page, relative to the result folder. Only `grade` sets it.
    pub staff_report: Option<String>,
    #[serde(skip)]
    pub details: StaffDetails,
}

/// One of a student's attempts at an assignment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AttemptSummary {
    pub number: usize,
    pub counts: bool,
    /// The digest of the student's own source, even where a corrected copy was graded.
    pub source_digest: Option<String>,
    /// With the decisions and marks that were given for it. `None` if it could not be graded.
    pub score: Option<Points>,
    /// "handed in 2026-03-01 22:10:00", or when the folder first saw it.
    #[serde(skip)]
    pub time: String,
    /// The download that it came in.
    #[serde(skip)]
    pub download: String,
}

/// An assignment that a student has no record for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lack {
    pub assignment: String,
    pub settled: bool,
}

/// Something about a submission that costs nothing, and needs a person's judgement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flag {
    pub name: FlagName,
    /// The evidence.
    pub message: String,
    /// The ids of the other submissions that it concerns.
    pub with: Vec<String>,
    /// Whether an entry of `adjustments.toml` says that it has been looked at.
    pub settled: bool,
}

impl Flag {
    pub fn new(name: FlagName, message: String) -> Self {
        Self {
            name,
            message,
            with: Vec::new(),
            settled: false,
        }
    }
}

/// A few edits that make every case pass.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fix {
    /// The lines of the graded file that change.
    pub lines: Vec<usize>,
    pub edits: u32,
    /// On how many inputs beyond the cases the patched program is right.
    #[serde(default)]
    pub checked_inputs: usize,
    /// A unified diff. `None` where a student reads it without `--show-fix`.
    pub patch: Option<String>,
    /// What the patched program earns on the cases, before any fee.
    pub case_score: Points,
    /// Whether the score is that of the patched program.
    pub granted: bool,
    #[serde(skip)]
    pub shape: FixShape,
}

/// Where a fix changes lines, and where it adds some.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FixShape {
    /// The lines that are edited, moved or deleted.
    pub changed: Vec<usize>,
    /// For each line that is added, the last line before it that is not blank; 0 if there is none.
    pub missing_after: Vec<usize>,
}
