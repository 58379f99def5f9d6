//! A TA's decisions about one submission, and what they come to together.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::outcome::{Adjustment, FlagName, Points, Rule, RuleResult};
use crate::text;

/// One entry of `adjustments.toml`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub change: Change,
    /// It may be empty for a rubric item.
    pub reason: String,
    /// For [`Change::Rubric`], the item as the file has it now.
    pub item: Option<RubricItem>,
    /// Who decided, and when.
    pub by: Option<String>,
    pub at: Option<String>,
}

/// A remark with its points, which many students may be given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RubricItem {
    pub name: String,
    pub points: Points,
    pub text: String,
}

/// A result folder of format 2 has it under these names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Waive(Rule),
    Confirm(Rule),
    Points(Points),
    /// In hundredths of a percent.
    Percent(Points),
    Score(Points),
    ExtraDays(u32),
    /// For this fee, in percent.
    AcceptFix(u32),
    /// Which of the student's files is graded.
    File(String),
    /// The TA's corrected copy is graded. The path starts in the result folder.
    Source(PathBuf),
    /// The number of the attempt that counts.
    Attempt(u32),
    /// Whether the decisions and marks of earlier attempts hold for this one too.
    CarryOver(bool),
    /// The CPU time that each case gets.
    CpuMs(u32),
    /// The name of a rubric item, and the line of the student's main file that it is pinned to.
    Rubric {
        item: String,
        line: Option<u32>,
    },
    Settle(Settleable),
    /// Takes the submission out of the class's files.
    Drop,
}

/// What a TA can have looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Settleable {
    Flag(FlagName),
    /// A rule under review.
    Rule(Rule),
    /// The lack of another assignment.
    Missing,
    /// The program, whose score is low.
    LowScore,
}

/// The step of a score that a change bears on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Step {
    Rule(Rule),
    Fix,
    Points,
    Lateness,
    Percent,
    Score,
}

impl Step {
    /// Whether its changes add up. Otherwise the last one holds.
    pub fn adds_up(self) -> bool {
        matches!(self, Self::Points | Self::Percent | Self::Lateness)
    }
}

impl Change {
    pub(super) fn step(&self) -> Option<Step> {
        match *self {
            Self::Waive(rule) | Self::Confirm(rule) => Some(Step::Rule(rule)),
            Self::Points(_) => Some(Step::Points),
            Self::Percent(_) => Some(Step::Percent),
            Self::Score(_) => Some(Step::Score),
            Self::ExtraDays(_) => Some(Step::Lateness),
            Self::AcceptFix(_) => Some(Step::Fix),
            Self::File(_)
            | Self::Source(_)
            | Self::Attempt(_)
            | Self::CarryOver(_)
            | Self::CpuMs(_)
            | Self::Drop
            | Self::Settle(_) => None,
            // Its text is for the student even where its points change nothing, as at a score of 0.
            Self::Rubric { .. } => None,
        }
    }
}

/// A decision that is only tried out, so it has no reason and no author.
impl From<Change> for Decision {
    fn from(change: Change) -> Self {
        Self {
            change,
            reason: String::new(),
            item: None,
            by: None,
            at: None,
        }
    }
}

impl Decision {
    /// As a report shows it.
    pub fn shown(&self) -> Adjustment {
        let mut shown = Adjustment {
            change: self.change.to_string(),
            reason: self.reason.clone(),
            rubric: None,
            line: None,
            by: self.by.clone(),
            at: self.at.clone(),
        };
        if let (Some(item), &Change::Rubric { line, .. }) = (&self.item, &self.change) {
            let what = match item.points {
                Points(0) => "a remark".to_owned(),
                points => Change::Points(points).to_string(),
            };
            shown.change = what + &on_line(line);
            let words = format!("{} {}", item.text.replace('\n', " "), self.reason);
            shown.reason = text::one_line(words.trim_end());
            (shown.rubric, shown.line) = (Some(item.name.clone()), line);
        }
        shown
    }
}

fn on_line(line: Option<u32>) -> String {
    line.map_or_else(String::new, |line| format!(" on line {line}"))
}

impl fmt::Display for Change {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plus = |number: &Points| if number.0 < 0 { "" } else { "+" };
        match self {
            Self::Waive(rule) => write!(out, "{rule} waived"),
            Self::Confirm(rule) => write!(out, "{rule} confirmed as broken"),
            Self::Points(points) => write!(out, "{}{points} points", plus(points)),
            Self::Percent(percent) => write!(out, "{}{percent}%", plus(percent)),
            Self::Score(score) => write!(out, "score set to {score}"),
            Self::ExtraDays(days) => write!(
                out,
                "an extension of {}",
                text::count(*days as usize, "day")
            ),
            Self::AcceptFix(fee) => write!(out, "the fix accepted, for a fee of {fee}%"),
            Self::File(file) => write!(out, "the file {} graded", text::one_line(file)),
            Self::Source(_) => write!(out, "the TA's corrected copy graded"),
            Self::Attempt(number) => write!(out, "attempt {number} counts"),
            Self::CarryOver(true) => write!(out, "earlier decisions and marks carried over"),
            Self::CarryOver(false) => write!(out, "earlier decisions and marks not carried over"),
            Self::CpuMs(ms) => write!(out, "{ms} ms of CPU time for each case"),
            Self::Rubric { item, line } => {
                write!(
                    out,
                    "the rubric item {}{}",
                    text::one_line(item),
                    on_line(*line)
                )
            }
            Self::Drop => write!(out, "dropped"),
            Self::Settle(Settleable::LowScore) => write!(out, "the low score settled"),
            Self::Settle(Settleable::Flag(flag)) => write!(out, "{flag} settled"),
            Self::Settle(Settleable::Rule(rule)) => write!(out, "{rule} settled"),
            Self::Settle(Settleable::Missing) => write!(out, "the missing assignment settled"),
        }
    }
}

/// Some decisions, folded into one value for each step.
#[derive(Default)]
pub(super) struct Terms {
    pub rules: BTreeMap<Rule, RuleResult>,
    pub fix_fee: Option<u32>,
    pub points: Points,
    pub extra_days: u32,
    pub percent: Points,
    pub score: Option<Points>,
}

impl<'a> FromIterator<&'a Decision> for Terms {
    fn from_iter<I: IntoIterator<Item = &'a Decision>>(decisions: I) -> Self {
        let mut terms = Self::default();
        for decision in decisions {
            match decision.change {
                Change::Waive(rule) => drop(terms.rules.insert(rule, RuleResult::Pass)),
                Change::Confirm(rule) => drop(terms.rules.insert(rule, RuleResult::Fail)),
                Change::Points(points) => terms.points.0 += points.0,
                Change::Rubric { .. } => {
                    terms.points.0 += decision.item.as_ref().map_or(0, |it| it.points.0);
                }
                Change::Percent(percent) => terms.percent.0 += percent.0,
                Change::Score(score) => terms.score = Some(score),
                Change::ExtraDays(days) => terms.extra_days += days,
                Change::AcceptFix(fee) => terms.fix_fee = Some(fee),
                Change::File(_)
                | Change::Source(_)
                | Change::Attempt(_)
                | Change::CarryOver(_)
                | Change::CpuMs(_)
                | Change::Drop
                | Change::Settle(_) => {}
            }
        }
        terms
    }
}
