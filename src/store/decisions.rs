//! Which of the TA's decisions and marks apply to an attempt, and which are set aside.

use std::collections::BTreeSet;

use super::adjustments::Adjust;
use super::marked::{COMMENT, DAYS_LATE, Entry};
use super::term::Row;
use crate::score::{Change, Settleable};

/// What holds for one attempt, if it is the one that counts.
#[derive(Default)]
pub struct Applied {
    pub decisions: Vec<Adjust>,
    pub marked: Entry,
    /// What was given for other attempts and does not hold, in words.
    pub set_aside: Vec<String>,
    /// Whether `attempt` or `carry_over` says what is to hold for it.
    pub is_decided: bool,
    /// Whether the TA named it before the latest attempt came.
    pub is_overtaken: bool,
}

/// What a decision or a mark is to the attempt that counts.
#[derive(PartialEq, Eq)]
enum Bearing {
    Holds,
    /// It does not hold, and the TA is asked about it.
    SetAside,
    /// It does not hold, and there is nothing to ask.
    Past,
}

impl Bearing {
    fn holds_if(condition: bool) -> Self {
        if condition { Self::Holds } else { Self::Past }
    }
}

impl Row {
    /// The number of the attempt that `change` tells to count, if it does.
    pub(super) fn named_by(&self, change: &Change) -> Option<usize> {
        match change {
            Change::Attempt(number) => Some(*number as usize),
            Change::File(file) => {
                let named = self.attempts.iter().rfind(|it| it.is_named_by(file));
                named.map(|it| it.number)
            }
            _ => None,
        }
    }

    /// Whether the TA's files say the same of it as of `other`.
    pub fn is_judged_as(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(|row| {
            row.decisions
                .iter()
                .map(|it| (&it.decision, it.for_attempt))
        });
        own.eq(theirs) && self.marked == other.marked
    }

    /// The last entry that tells an attempt to count.
    fn naming(&self) -> Option<&Adjust> {
        self.decisions
            .iter()
            .rfind(|it| self.named_by(&it.decision.change).is_some())
    }

    /// The place of the attempt that the TA tells to count.
    pub fn named(&self) -> Option<usize> {
        self.place(self.named_by(&self.naming()?.decision.change)?)
    }

    /// What the last `carry_over` for the attempt `number` says.
    fn carry_over(&self, number: usize) -> Option<bool> {
        let own = self.decisions.iter().rev();
        let mut own = own.filter(|it| it.for_attempt == Some(number));
        own.find_map(|it| match it.decision.change {
            Change::CarryOver(carries) => Some(carries),
            _ => None,
        })
    }

    /// Whether the TA let go of what was `given` when an attempt between that and `number` came. It
    /// does not come up again with each further attempt.
    fn is_let_go(&self, given: usize, number: usize) -> bool {
        let answers = self.decisions.iter().filter(|it| {
            it.settles_resubmission() || matches!(it.decision.change, Change::CarryOver(_))
        });
        answers.filter_map(|it| it.for_attempt).any(|between| {
            self.place(given) < self.place(between)
                && self.place(between) < self.place(number)
                && self.carry_over(between) != Some(true)
        })
    }

    /// That of something which was given for the attempt `given`, on the attempt `number`.
    fn bearing(&self, given: usize, number: usize) -> Bearing {
        if given == number {
            Bearing::Holds
        } else if self.is_let_go(given, number) {
            Bearing::Past
        } else if self.carry_over(number) == Some(true) {
            Bearing::Holds
        } else {
            Bearing::SetAside
        }
    }

    /// What holds for the attempt `number`.
    pub fn applied(&self, number: usize) -> Applied {
        let naming = self
            .naming()
            .filter(|it| self.named_by(&it.decision.change) == Some(number));
        let latest = self.latest();
        let mut applied = Applied {
            is_decided: naming.is_some() || self.carry_over(number).is_some(),
            is_overtaken: naming
                .is_some_and(|it| number != latest && it.for_attempt != Some(latest)),
            ..Applied::default()
        };
        for entry in &self.decisions {
            let given = entry.for_attempt.unwrap_or(0);
            let bearing = match (
                &entry.decision.change,
                self.named_by(&entry.decision.change),
            ) {
                (Change::ExtraDays(_), _) => Bearing::Holds,
                (Change::Attempt(_), _) => {
                    Bearing::holds_if(naming.is_some_and(|it| it.index == entry.index))
                }
                (_, Some(named)) => Bearing::holds_if(named == number),
                (Change::CarryOver(_), _) => Bearing::holds_if(given == number),
                _ if entry.settles_resubmission() => {
                    Bearing::holds_if(given == latest || given == number && !applied.is_overtaken)
                }
                // The row is graded, so a new attempt has brought it back.
                (Change::Drop, _) if self.is_let_go(given, latest) => Bearing::Past,
                (Change::Drop, _) => Bearing::SetAside,
                // Having read one program is no reason to hold back the grade of the next.
                (Change::Settle(Settleable::LowScore), _) => {
                    Bearing::holds_if(self.bearing(given, number) == Bearing::Holds)
                }
                _ => self.bearing(given, number),
            };
            match bearing {
                Bearing::Holds => applied.decisions.push(entry.clone()),
                Bearing::SetAside => {
                    let shown = entry.decision.shown();
                    applied.put_aside(format!("{} ({})", shown.change, shown.reason), given);
                }
                Bearing::Past => {}
            }
        }
        self.apply_marks(number, &mut applied);
        applied
    }

    /// Each cell is that of the attempt itself, or else of the nearest earlier one that has it, or
    /// else of a later one.
    fn apply_marks(&self, number: usize, applied: &mut Applied) {
        let (up_to, later) = self
            .attempts
            .split_at(self.place(number).map_or(0, |it| it + 1));
        let mut filled = BTreeSet::new();
        for given in up_to.iter().rev().chain(later).map(|it| it.number) {
            let Some(marked) = self.marked.get(&given) else {
                continue;
            };
            let bearing = self.bearing(given, number);
            if bearing == Bearing::Holds {
                applied.marked.fill_from(marked);
            }
            for (column, value) in marked.cells() {
                if bearing != Bearing::Past
                    && filled.insert(column.clone())
                    && bearing == Bearing::SetAside
                {
                    let what = match column.as_str() {
                        COMMENT => format!("the comment \"{value}\""),
                        DAYS_LATE => format!("{DAYS_LATE} of {value}"),
                        _ => format!("the mark of {value} for {column}"),
                    };
                    applied.put_aside(what, given);
                }
            }
        }
    }
}

impl Applied {
    /// `given` is 0 for an assignment that was dropped before the student handed anything in.
    fn put_aside(&mut self, what: String, given: usize) {
        self.set_aside.push(match given {
            0 => what,
            _ => format!("{what}, given for attempt {given}"),
        });
    }
}
