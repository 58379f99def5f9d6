//! When work was handed in, and by how many days that is late.

use std::path::Path;

use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp, civil};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text;

const METADATA_BYTES: u64 = 64 << 20;
const DAY: i64 = 24 * 60 * 60;

/// What an LMS tells of when work came.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum HandedIn {
    /// Nothing: the work came from no LMS.
    #[default]
    Unstated,
    /// By the LMS's own due date.
    OnTime,
    /// This long after the student's own due date in the LMS, which honours extensions.
    After(SignedDuration),
    At(Timestamp),
    /// At this time in the course's zone.
    Local(civil::DateTime),
    /// Too little, as the sentence says.
    Unknown(String),
}

/// `late` in `grader.toml`.
#[derive(Clone, Debug, Serialize)]
pub struct Late {
    /// As it was written: `2026-03-01T23:59:00+03:00`.
    pub due: String,
    pub percent_per_day: u32,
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
            grace_minutes,
            moment,
            offset,
        })
    }

    /// The lateness of work whose extension is `extra_days`. Past the minutes of grace, days are
    /// counted from the due time itself.
    pub fn of(&self, handed_in: &HandedIn, extra_days: u32) -> Lateness {
        let after = match handed_in {
            HandedIn::OnTime => SignedDuration::ZERO,
            HandedIn::After(after) => *after,
            HandedIn::At(time) => time.duration_since(self.moment),
            HandedIn::Local(time) => time.duration_since(self.offset.to_datetime(self.moment)),
            HandedIn::Unknown(reason) => return Lateness::Unknown(reason.clone()),
            HandedIn::Unstated => {
                return Lateness::Unknown("nothing tells when it was handed in".to_owned());
            }
        };
        let seconds = after.as_secs() - i64::from(extra_days) * DAY;
        if seconds <= i64::from(self.grace_minutes) * 60 {
            return Lateness::Days(0);
        }
        Lateness::Days(u32::try_from((seconds - 1) / DAY + 1).unwrap_or(u32::MAX))
    }
}

/// The time in Gradescope's `submission_metadata.json`.
pub fn from_gradescope(path: &Path) -> Result<HandedIn> {
    #[derive(Deserialize)]
    struct Metadata {
        created_at: Option<String>,
    }
    let metadata = serde_json::from_str(&text::read_at_most(path, METADATA_BYTES)?);
    let metadata: Metadata = metadata.map_err(|cause| Error::unreadable(path, cause))?;
    let time = metadata.created_at.and_then(|time| time.parse().ok());
    let unknown = || HandedIn::Unknown("Gradescope's created_at cannot be read".to_owned());
    Ok(time.map_or_else(unknown, HandedIn::At))
}
