//! When work was handed in, and by how many days that is late.

use std::ops::RangeInclusive;
use std::path::Path;

use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use jiff::{Timestamp, civil};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text;

const METADATA_BYTES: u64 = 64 << 20;
const DAY: i64 = 24 * 60 * 60;

/// What an LMS says of a submission, beside its files.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LmsStatus {
    pub late: bool,
    pub draft: bool,
    pub handed_in: HandedIn,
    /// The time in the worksheet's row that told all this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub row_time: Option<RowTime>,
}

/// `Last modified (submission)` in Moodle's worksheet. It tells a student's uploads apart.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum RowTime {
    Read(civil::DateTime),
    /// The cell's text, where it is in another language or a spreadsheet has rewritten it.
    Unread(String),
}

/// What an LMS says about when work was handed in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum HandedIn {
    /// The work did not come from an LMS.
    #[default]
    Unstated,
    /// On time by the LMS's own due date.
    OnTime,
    /// After the student's own due date in the LMS, which honours extensions. Moodle rounds the
    /// delay down, so it is a range of seconds; the local `time` may tell where in it.
    After {
        seconds: RangeInclusive<i64>,
        time: Option<civil::DateTime>,
    },
    /// At `time`, where the LMS told the student that the work was `due` then.
    At {
        time: Timestamp,
        due: Option<Timestamp>,
    },
    /// At this time in the course's zone.
    Local(civil::DateTime),
    /// So many days late, before any extension. A folder of format 1 kept no more than that.
    Days(u32),
    /// The LMS tells too little. The text says why, for the TA.
    Unknown(String),
}

impl HandedIn {
    /// The time in the course's zone, if the LMS gave one.
    pub fn local_time(&self) -> Option<civil::DateTime> {
        match self {
            Self::Local(time) => Some(*time),
            Self::After { time, .. } => *time,
            _ => None,
        }
    }

    pub fn is_known(&self) -> bool {
        !matches!(self, Self::Unstated | Self::Unknown(_))
    }
}

impl LmsStatus {
    /// Takes over `other`, which is about the same code, if that is earlier or tells more.
    pub fn keep_first(&mut self, other: &Self) {
        let is_first = match (&self.handed_in, &other.handed_in) {
            (HandedIn::Unstated, _) => true,
            (HandedIn::Local(own), HandedIn::Local(other)) => other < own,
            (HandedIn::Days(_) | HandedIn::Unknown(_), other) => other.is_known(),
            _ => false,
        };
        if is_first {
            self.clone_from(other);
        }
    }
}

/// `late` in `grader.toml`.
#[derive(Clone, Debug, Serialize)]
pub struct Late {
    /// As it was written: `2026-03-01T23:59:00+03:00`.
    pub due: String,
    pub percent_per_day: u32,
    /// The most that lateness takes, however many the days.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_percent: Option<u32>,
    pub grace_minutes: u32,
    #[serde(skip)]
    moment: Timestamp,
    #[serde(skip)]
    offset: Offset,
}

/// How late work is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lateness {
    /// The days that have begun since it was due; 0 is on time.
    Days(u32),
    /// With the reason, as a sentence for the TA.
    Unknown(String),
}

impl Late {
    /// An `Err` says what is wrong with `due`.
    pub fn new(due: &str, percent_per_day: u32, grace_minutes: u32) -> Result<Self, String> {
        let offset = Pieces::parse(due)
            .ok()
            .and_then(|it| it.to_numeric_offset());
        let (moment, offset) = due.parse().ok().zip(offset).ok_or(
            "due must be a date and a time with its offset from UTC, such as \
             2026-03-01T23:59:00+03:00",
        )?;
        Ok(Self {
            due: due.to_owned(),
            percent_per_day,
            max_percent: None,
            grace_minutes,
            moment,
            offset,
        })
    }

    /// When work was due and when it came, in the course's time zone, for a report.
    pub fn times(&self, handed_in: &HandedIn, extra_days: u32) -> String {
        let local = |moment| self.offset.to_datetime(moment);
        let usual = local(self.moment);
        let (due, time) = match handed_in {
            HandedIn::Local(time) => (Some(usual), Some(*time)),
            HandedIn::At { time, due } => {
                let due = due.map_or(self.moment, |due| due.max(self.moment));
                (Some(local(due)), Some(local(*time)))
            }
            // Moodle counts from the student's own due date, which may not be the course's.
            HandedIn::After { seconds, time } => {
                // Its time lacks the seconds.
                let delays = seconds.start() - 60..=seconds.end() + 60;
                let fits =
                    |time: civil::DateTime| delays.contains(&time.duration_since(usual).as_secs());
                (time.is_none_or(fits).then_some(usual), *time)
            }
            _ => (Some(usual), None),
        };
        let shown = |time: civil::DateTime| time.strftime("%Y-%m-%d %H:%M").to_string();
        let mut words = match due {
            Some(due) => format!("due {}", shown(due)),
            None => format!("due as set in Moodle (for the course, {})", shown(usual)),
        };
        if extra_days > 0 {
            words += &format!(", extended by {}", text::count(extra_days as usize, "day"));
        }
        match time {
            Some(time) => format!("{words}; handed in {}", shown(time)),
            None => words + "; the time of handing in is not known",
        }
    }

    /// The lateness of work whose extension is `extra_days`. The minutes of grace move the end of
    /// every day.
    pub fn of(&self, handed_in: &HandedIn, extra_days: u32) -> Lateness {
        let allowed = i64::from(extra_days) * DAY + i64::from(self.grace_minutes) * 60;
        let days = |seconds: i64| {
            let begun = (seconds - allowed)
                .max(0)
                .unsigned_abs()
                .div_ceil(DAY.unsigned_abs());
            Lateness::Days(u32::try_from(begun).unwrap_or(u32::MAX))
        };
        let delay = |time: &civil::DateTime| {
            time.duration_since(self.offset.to_datetime(self.moment))
                .as_secs()
        };
        match handed_in {
            HandedIn::OnTime => days(0),
            HandedIn::Days(days) => Lateness::Days(days.saturating_sub(extra_days)),
            HandedIn::Local(time) => days(delay(time)),
            HandedIn::At { time, due } => {
                let due = due.map_or(self.moment, |due| due.max(self.moment));
                days(time.duration_since(due).as_secs())
            }
            HandedIn::After { seconds, time } => {
                let (least, most) = (days(*seconds.start()), days(*seconds.end()));
                match time.iter().map(delay).find(|it| seconds.contains(it)) {
                    _ if least == most => least,
                    Some(seconds) => days(seconds),
                    None => Lateness::Unknown(
                        "Moodle rounds the delay, which leaves open whether another day had begun"
                            .to_owned(),
                    ),
                }
            }
            HandedIn::Unknown(reason) => Lateness::Unknown(reason.clone()),
            HandedIn::Unstated => {
                Lateness::Unknown("nothing tells when it was handed in".to_owned())
            }
        }
    }
}

/// The times in Gradescope's `submission_metadata.json`.
pub fn from_gradescope(path: &Path) -> Result<HandedIn> {
    /// The submission, or one of its users, who may have a due date of their own.
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Metadata {
        created_at: Option<String>,
        assignment: Option<Assignment>,
        users: Vec<Metadata>,
    }
    #[derive(Deserialize)]
    struct Assignment {
        due_date: Option<String>,
    }
    let metadata = serde_json::from_str(&text::read_at_most(path, METADATA_BYTES)?);
    let metadata: Metadata = metadata.map_err(|cause| Error::unreadable(path, cause))?;
    let due = |it: &Metadata| it.assignment.as_ref()?.due_date.as_ref()?.parse().ok();
    let due = metadata
        .users
        .iter()
        .chain([&metadata])
        .filter_map(due)
        .max();
    Ok(match metadata.created_at.and_then(|it| it.parse().ok()) {
        Some(time) => HandedIn::At { time, due },
        None => HandedIn::Unknown("Gradescope's created_at cannot be read".to_owned()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn policy(grace_minutes: u32) -> Late {
        Late::new("2026-03-01T23:59:00+03:00", 10, grace_minutes).unwrap()
    }

    #[test]
    fn a_day_that_has_begun_counts_whole() {
        for (time, extra_days, days) in [
            ("2026-02-01T00:00:00", 0, 0),
            ("2026-03-02T00:09:00", 0, 0),
            ("2026-03-02T00:09:01", 0, 1),
            ("2026-03-03T00:09:00", 0, 1),
            ("2026-03-03T00:09:01", 0, 2),
            ("2026-03-03T00:09:01", 1, 1),
            ("2026-03-03T00:09:01", 9, 0),
        ] {
            let handed_in = HandedIn::Local(time.parse().unwrap());
            assert_eq!(
                policy(10).of(&handed_in, extra_days),
                Lateness::Days(days),
                "{time}"
            );
        }
        assert!(Late::new("2026-03-01T23:59:00", 10, 0).is_err());
    }

    #[test]
    fn the_times_are_told_in_the_courses_zone() {
        let time = "2026-03-03T07:00:00Z".parse().unwrap();
        assert_eq!(
            policy(0).times(&HandedIn::At { time, due: None }, 1),
            "due 2026-03-01 23:59, extended by 1 day; handed in 2026-03-03 10:00"
        );
        let (seconds, time) = (60..=119, "2026-03-09T00:30".parse().ok());
        let times = policy(0).times(&HandedIn::After { seconds, time }, 0);
        assert!(times.starts_with("due as set in Moodle"), "{times}");
    }

    #[test]
    fn a_rounded_delay_is_settled_by_the_time_or_left_open() {
        let one_day = |time: &str| {
            let (seconds, time) = (DAY..=DAY + 3599, time.parse().ok());
            policy(10).of(&HandedIn::After { seconds, time }, 0)
        };
        assert_eq!(one_day("2026-03-03T00:05"), Lateness::Days(1));
        assert_eq!(one_day("2026-03-03T00:30"), Lateness::Days(2));
        assert!(matches!(one_day("2026-03-09T00:30"), Lateness::Unknown(_)));
    }

    #[test]
    fn gradescope_counts_from_the_latest_due_date() {
        let days = |users: &str| {
            let file = tempfile::NamedTempFile::new().unwrap();
            let json =
                r#"{"created_at": "2026-03-02T14:00:00.5-07:00", "assignment": {"due_date": null}"#;
            std::fs::write(&file, format!(r#"{json}, "users": [{users}]}}"#)).unwrap();
            policy(0).of(&from_gradescope(file.path()).unwrap(), 0)
        };
        assert_eq!(days(r#"{"id": 1}"#), Lateness::Days(2));
        let extended = r#"{"assignment": {"due_date": "2026-03-02T15:00:00-07:00"}}"#;
        assert_eq!(days(extended), Lateness::Days(0));
    }
}
