//! Which of the TA's decisions and marks apply to an attempt, and which are set aside.

use serde::{Deserialize, Serialize};

use super::adjustments::Adjust;
use super::term::Row;
use crate::lms::marks::{self, COMMENT, DAYS_LATE};
use crate::outcome::FlagName;
use crate::score::{Change, Decision, RubricItem, Settleable};

/// An entry of `adjustments.toml`, with the attempt that it judged.
#[derive(Clone, Serialize, Deserialize)]
pub struct BoundEntry {
    pub change: Change,
    pub reason: String,
    /// It tells apart two entries that are alike.
    pub at: Option<String>,
    #[serde(skip)]
    by: Option<String>,
    #[serde(skip)]
    item: Option<RubricItem>,
    pub names_assignment: bool,
    pub number: usize,
    /// How many attempts the TA knew of.
    pub attempts: usize,
    /// "out/adjustments.toml, line 7".
    #[serde(skip)]
    pub place: String,
}

/// A cell of `marks.csv`, with the attempt that it judged.
#[derive(Clone, Serialize, Deserialize)]
pub struct BoundCell {
    pub value: String,
    pub number: usize,
}

/// What holds for one attempt, if it is the one that counts.
#[derive(Default)]
pub struct Applied {
    pub decisions: Vec<BoundEntry>,
    pub marked: marks::Entry,
    /// What was given for other attempts and does not hold, in words.
    pub set_aside: Vec<String>,
    /// Whether `attempt` or `carry_over` says what is to hold for it.
    pub is_decided: bool,
    /// Whether the TA named it before the latest attempt came.
    pub is_overtaken: bool,
}

impl BoundEntry {
    pub(super) fn new(entry: &Adjust, number: usize, attempts: usize) -> Self {
        let decision = entry.decision.clone();
        Self {
            change: decision.change,
            reason: decision.reason,
            at: decision.at,
            by: decision.by,
            item: decision.item,
            names_assignment: entry.assignment.is_some(),
            number,
            attempts,
            place: entry.place.clone(),
        }
    }

    /// Whether `change` says what a new attempt means for the decisions about the earlier ones.
    pub(super) fn answers_resubmission(change: &Change) -> bool {
        matches!(
            change,
            Change::CarryOver(_) | Change::Settle(Settleable::Flag(FlagName::Resubmitted))
        )
    }

    pub fn decision(&self) -> Decision {
        Decision {
            change: self.change.clone(),
            reason: self.reason.clone(),
            item: self.item.clone(),
            by: self.by.clone(),
            at: self.at.clone(),
        }
    }
}

impl Row {
    /// Ties each cell of `entry` that has changed to the attempt that the TA was looking at.
    pub fn bind_marks(&mut self, entry: Option<&marks::Entry>) {
        let now = self
            .naming()
            .map_or(self.shown.number.max(1), |it| it.number);
        let bind = |(column, value): (String, String)| {
            let known = self.typed.get(&column).filter(|it| it.value == value);
            let number = known.map_or(now, |it| it.number);
            (column, BoundCell { value, number })
        };
        self.typed = entry
            .map(marks::Entry::cells)
            .unwrap_or_default()
            .into_iter()
            .map(bind)
            .collect();
    }

    /// The last entry that tells an attempt to count.
    fn naming(&self) -> Option<&BoundEntry> {
        self.decisions.iter().rfind(|it| match &it.change {
            Change::Attempt(_) => true,
            Change::File(file) => self
                .place(it.number)
                .is_some_and(|at| self.attempts[at].is_named_by(file)),
            _ => false,
        })
    }

    /// The place of the attempt that the TA tells to count.
    pub fn named(&self) -> Option<usize> {
        self.place(self.naming()?.number)
    }

    /// What holds for the attempt with `number`. `marked` is the row's line of `marks.csv`.
    pub fn applied(&self, number: usize, marked: Option<&marks::Entry>) -> Applied {
        let answers = || {
            self.decisions
                .iter()
                .filter(|it| BoundEntry::answers_resubmission(&it.change))
        };
        let carry_over = |number: usize| {
            answers().rfind(|it| it.number == number && matches!(it.change, Change::CarryOver(_)))
        };
        let carries = |number: usize| {
            carry_over(number).is_some_and(|it| it.change == Change::CarryOver(true))
        };
        // What the TA has once let go does not come up again with each further attempt.
        let is_let_go = |given: usize| {
            let between = |it: &&BoundEntry| {
                self.place(given) < self.place(it.number)
                    && self.place(it.number) < self.place(number)
            };
            answers().filter(between).any(|it| !carries(it.number))
        };
        let naming = self.naming().filter(|it| it.number == number);
        let is_overtaken = naming.is_some_and(|it| it.attempts < self.latest());

        let mut set_aside = Vec::new();
        let mut holds = |given: usize, what: String| {
            if given == number || is_let_go(given) {
                return given == number;
            }
            if !carries(number) {
                let number = self.place(given).unwrap_or(0) + 1;
                set_aside.push(format!("{what}, given for attempt {number}"));
            }
            carries(number)
        };
        let decisions = self.decisions.iter().filter(|it| match it.change {
            Change::ExtraDays(_) => true,
            Change::Attempt(_) => naming.is_some_and(|naming| std::ptr::eq(naming, *it)),
            _ if BoundEntry::answers_resubmission(&it.change) => {
                it.number == number && !(is_overtaken && it.attempts < self.latest())
            }
            // Having read one program is no reason to hold back the grade of the next.
            Change::Settle(Settleable::LowScore) => it.number == number || carries(number),
            _ => {
                let shown = it.decision().shown();
                holds(it.number, format!("{} ({})", shown.change, shown.reason))
            }
        });
        let decisions = decisions.cloned().collect();
        let mut marked = marked.cloned().unwrap_or_default();
        for (column, BoundCell { value, number }) in &self.typed {
            match column.as_str() {
                COMMENT if !holds(*number, format!("the comment \"{value}\"")) => {
                    marked.comment = None
                }
                DAYS_LATE if !holds(*number, format!("{DAYS_LATE} of {value}")) => {
                    marked.days_late = None
                }
                COMMENT | DAYS_LATE => {}
                _ if !holds(*number, format!("the mark of {value} for {column}")) => {
                    marked.marks.remove(column);
                }
                _ => {}
            }
        }
        Applied {
            decisions,
            marked,
            set_aside,
            is_decided: naming.is_some() || carry_over(number).is_some(),
            is_overtaken,
        }
    }
}
