//! Points, and the arithmetic that leads to a score.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Rule;

/// Points in hundredths. Shown without needless zeros: `100`, `87.5`, `33.33`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(pub i64);

impl Points {
    /// The nearest hundredth to a number that was typed or stored.
    pub fn from_number(number: f64) -> Self {
        Self((number * 100.0).round() as i64)
    }

    pub fn as_number(self) -> f64 {
        self.0 as f64 / 100.0
    }

    /// Serialises whole points as an integer.
    pub(super) fn serialize_whole<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.0 % 100 == 0 {
            out.serialize_i64(self.0 / 100)
        } else {
            self.serialize(out)
        }
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_f64(self.as_number())
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
        f64::deserialize(stored).map(Self::from_number)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.as_number().to_string())
    }
}

/// What one group of cases earned.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GroupScore {
    pub name: String,
    /// Rounded down, so the groups may add up to a little less than the exact `case_score`.
    pub score: Points,
    pub max_score: Points,
    pub cases: usize,
    pub accepted: usize,
    /// How `score` comes about: "20 × (8 accepted + 2 presentation × 80%) / 12 cases".
    pub arithmetic: String,
    /// The group whose share of right answers scales this one's points.
    pub needs: Option<String>,
    /// Whether the group's cases are kept from students.
    pub hidden: bool,
}

/// A broken rule that costs a share of the case score.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Penalty {
    pub rule: Rule,
    pub percent: u32,
}

/// A TA's decision about one submission.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Adjustment {
    /// "no-file-io waived", "+5 points".
    pub change: String,
    pub reason: String,
    /// The name of the rubric item that it gives. `reason` then starts with the item's text.
    pub rubric: Option<String>,
    /// The line of the student's main file that the rubric item is pinned to.
    pub line: Option<u32>,
    /// Who decided, and when. A student's view has neither.
    pub by: Option<String>,
    pub at: Option<String>,
}

impl Adjustment {
    /// The reason, and who decided when if that is known: "Upheld. (Ada, 2026-03-02T09:30:00Z)".
    pub fn signed_reason(&self) -> String {
        let stamp: Vec<&str> = self.by.iter().chain(&self.at).map(String::as_str).collect();
        match stamp.is_empty() {
            true => self.reason.clone(),
            false => format!("{} ({})", self.reason, stamp.join(", ")),
        }
    }
}

/// Points that a TA gives by hand.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mark {
    pub name: String,
    /// `None` until it is given.
    pub score: Option<Points>,
    pub max_score: Points,
}
