//! What was found in a submission's code.

use serde::{Deserialize, Serialize};

use super::{HintName, Rule, RuleResult, Severity};

/// A place in the submission. All fields are `None` when a finding has no one place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// The file's path inside the submission, as the student named it.
    pub file: Option<String>,
    pub line: Option<usize>,
    /// The text of that line.
    pub source_line: Option<String>,
}

/// One source rule, checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RuleCheck {
    pub name: Rule,
    pub result: RuleResult,
    #[serde(flatten)]
    pub place: Place,
    pub message: String,
}

/// The likely bug, under a stable name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    pub name: HintName,
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
    /// A visible case that shows it.
    pub case: Option<String>,
    /// Whether it is about a real defect that does not seem to have made any case fail. Such hints
    /// are shown after the others.
    #[serde(default)]
    pub aside: bool,
}

impl Hint {
    /// A hint that has no one place or case.
    pub fn new(name: HintName, message: String) -> Self {
        Self {
            name,
            message,
            place: Place::default(),
            case: None,
            aside: false,
        }
    }
}

/// One error or warning of the compiler or the linker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    #[serde(flatten)]
    pub place: Place,
    pub message: String,
}

/// What the sanitizers saw on one failing case. One of the hints describes it too, and says
/// whether it is why the case failed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crash {
    pub case: String,
    #[serde(flatten)]
    pub place: Place,
    /// "line 14 writes row[22], but row has 21 places".
    pub message: String,
}
