//! Reads drafts and late work from the status in Moodle's worksheet.
//!
//! A status is made of parts: `Submitted for grading - 2 days 3 hours late - Graded`. Their form is
//! the same in every language, but only English durations and dates are read. Work is on time only
//! if no part of its status can be a delay.

use jiff::civil::DateTime;

use super::structure::Structure;
use crate::lms::sheet::Row;
use crate::lms::spelling::letters;
use crate::lms::times::{HandedIn, LmsStatus, RowTime};
use crate::text;

/// Moodle's units of time, in seconds. It gives the largest two that a delay has.
const UNITS: [(&str, i64); 5] = [
    ("year", 365 * 86_400),
    ("day", 86_400),
    ("hour", 3_600),
    ("min", 60),
    ("sec", 1),
];

/// The parts of an English status that say nothing of time.
const PLAIN_PARTS: [&str; 17] = [
    "Submitted for grading",
    "Submitted",
    "Draft (not submitted)",
    "No submission",
    "Reopened",
    "Submission changes not allowed",
    "Graded",
    "Not graded",
    "follow-up submission received",
    "resubmitted",
    "Marked",
    "Not marked",
    "In marking",
    "Marking completed",
    "In review",
    "Ready for release",
    "Released",
];

/// The time of the submission is at most so many columns after the grade. Between them may stand
/// the maximum, the state of marking, and whether the grade can be changed.
const COLUMNS_TO_TIME: usize = 4;

const EXTENSION: &str = "Extension granted until";

/// A date after its weekday, as the kinds of English write it.
const DATE_FORMATS: [&str; 4] = [
    "%d %B %Y, %I:%M %p",
    "%B %d, %Y, %I:%M %p",
    "%d %B %Y, %H:%M",
    "%B %d, %Y, %H:%M",
];

pub struct Statuses<'a> {
    structure: &'a Structure,
    rows: &'a [Row],
    /// Whether the worksheet shows that Moodle has a due date. If so, work with no late mark is on
    /// time.
    has_due_date: bool,
    /// The column with the time of the submission.
    submitted: Option<usize>,
}

impl<'a> Statuses<'a> {
    pub fn new(structure: &'a Structure, rows: &'a [Row]) -> Self {
        let tells_time = |&at: &usize| {
            let status = structure.status.map_or("", |column| rows[at].get(column));
            status.contains(char::is_numeric)
        };
        let has_due_date = structure.due.is_some() || structure.students.iter().any(tells_time);
        Self {
            structure,
            rows,
            has_due_date,
            submitted: match structure.is_translated {
                true => first_times_after_grade(structure, rows),
                false => structure.submitted,
            },
        }
    }

    /// The status of the work in `rows`, which are one student's or one group's.
    pub fn of(&self, rows: &[usize]) -> Option<LmsStatus> {
        let standings = rows.iter().map(|&at| self.of_row(&self.rows[at]));
        standings.reduce(|one, other| LmsStatus {
            late: one.late || other.late,
            draft: one.draft || other.draft,
            handed_in: match one.draft == other.draft && one.handed_in == other.handed_in {
                true => one.handed_in,
                false => unknown("Moodle's status differs between the members of the group"),
            },
            row_time: one.row_time.max(other.row_time),
        })
    }

    fn of_row(&self, row: &Row) -> LmsStatus {
        let submitted = self.submitted.map(|column| row.get(column));
        let time = submitted.and_then(date);
        let unread = submitted.filter(|cell| cell.contains(char::is_numeric));
        let row_time = (time.map(RowTime::Read))
            .or_else(|| unread.map(|cell| RowTime::Unread(text::one_line(cell))));
        let status = self.structure.status.map(|column| row.get(column));
        let parts = self.parts(status.unwrap_or_default());
        let (state, rest) = parts
            .split_first()
            .map_or(("", &[][..]), |(state, rest)| (state, rest));
        // `Draft (not submitted)`, `Entwurf (nicht abgegeben)`: no other state has brackets.
        let draft = state.ends_with([')', '）']) && longest_number(state) == 0;
        // `Extension granted until: …` and `Assignment is overdue by: …` have numbers too.
        let is_delay =
            |part: &&String| matches!(longest_number(part), 1..=3) && !part.contains([':', '：']);
        let delay = rest.iter().find(is_delay);
        let is_read = longest_number(state) == 0 && parts.iter().all(|it| self.is_no_delay(it));
        let unreadable = || {
            unknown(&format!(
                "Moodle says \"{}\", and only a status in English, as Moodle wrote it, is read",
                text::one_line(status.unwrap_or_default())
            ))
        };
        let handed_in = match (delay, time) {
            _ if submitted == Some("-") => unknown("it was not handed in through Moodle"),
            _ if row_time.is_none() => unknown(
                "the worksheet has no `Last modified (submission)` for it, so nothing tells which \
                 upload its status is about",
            ),
            (Some(delay), _) => {
                seconds(delay).map_or_else(unreadable, |seconds| HandedIn::After { seconds, time })
            }
            _ if !is_read => unreadable(),
            _ if self.has_due_date && !parts.is_empty() => HandedIn::OnTime,
            _ if self.has_due_date && status.is_some() => unknown("its status is empty"),
            (None, Some(time)) => HandedIn::Local(time),
            (None, None) => unknown(
                "the worksheet marks nobody as late, and its time cannot be read: it has to be in \
                 English, as Moodle wrote it",
            ),
        };
        LmsStatus {
            late: delay.is_some(),
            draft,
            handed_in,
            row_time,
        }
    }

    /// The parts of `status`, in small letters, whichever dash stands between them.
    fn parts(&self, status: &str) -> Vec<String> {
        // In an English status, a character that a legacy code page made unreadable can only be a
        // dash.
        let is_dash = |it: char| {
            matches!(it, '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{FF0D}')
                || it == char::REPLACEMENT_CHARACTER && !self.structure.is_translated
        };
        let status = status
            .replace(is_dash, " -")
            .replace(char::is_whitespace, " ");
        let parts = status.split(" -").map(|it| it.trim().to_lowercase());
        parts.filter(|it| !it.is_empty()).collect()
    }

    /// Whether `part` is certainly not a delay. In another language, a part that has numbers but no
    /// year may be one.
    fn is_no_delay(&self, part: &str) -> bool {
        match self.structure.is_translated {
            true => matches!(longest_number(part), 0 | 4),
            false => {
                let part = letters(part);
                part.starts_with(&letters(EXTENSION)) && !part.contains("late")
                    || PLAIN_PARTS.iter().any(|it| letters(it) == part)
            }
        }
    }
}

/// The first column after the grade that holds dates. In every language that is the time of the
/// submission.
fn first_times_after_grade(structure: &Structure, rows: &[Row]) -> Option<usize> {
    let grade = structure.columns.first()?.index;
    let first_date = |&at: &usize| {
        let is_date = |cell: &str| longest_number(cell) == 4 && cell.contains(char::is_whitespace);
        (grade + 1..=grade + COLUMNS_TO_TIME).find(|&column| is_date(rows[at].get(column)))
    };
    structure.students.iter().filter_map(first_date).min()
}

/// How many digits the longest number in `text` has.
fn longest_number(text: &str) -> usize {
    let numbers = text.split(|it: char| !it.is_numeric());
    numbers.map(|it| it.chars().count()).max().unwrap_or(0)
}

fn unknown(reason: &str) -> HandedIn {
    HandedIn::Unknown(reason.to_owned())
}

/// The delays that Moodle writes as `2 days 3 hours late`.
fn seconds(delay: &str) -> Option<std::ops::RangeInclusive<i64>> {
    let words: Vec<&str> = delay.strip_suffix(" late")?.split_whitespace().collect();
    let (mut least, mut largest) = (0, UNITS.len());
    for pair in words.chunks(2) {
        let [count, unit] = pair else { return None };
        let unit = UNITS.iter().position(|(name, _)| unit.starts_with(name))?;
        least += i64::from(count.parse::<u16>().ok()?) * UNITS[unit].1;
        largest = largest.min(unit);
    }
    let precision = UNITS.get(largest + 1).map_or(1, |(_, seconds)| *seconds);
    Some(least..=least + precision - 1)
}

fn date(cell: &str) -> Option<DateTime> {
    let (_weekday, date) = cell.split_once(", ")?;
    let date = date.replace(char::is_whitespace, " ");
    DATE_FORMATS
        .iter()
        .find_map(|format| DateTime::strptime(format, &date).ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delay_is_the_range_that_rounds_to_it() {
        assert_eq!(seconds("5 secs late"), Some(5..=5));
        assert_eq!(seconds("1 min 2 secs late"), Some(62..=62));
        assert_eq!(seconds("1 hour late"), Some(3_600..=3_659));
        assert_eq!(seconds("2 days 3 hours late"), Some(183_600..=187_199));
        assert_eq!(seconds("2 Tage 3 Stunden zu spät"), None);
    }

    #[test]
    fn english_dates_are_read_and_others_are_not() {
        for cell in [
            "Monday, 2 March 2026, 9:30 PM",
            "Monday, March 2, 2026, 9:30\u{202F}pm",
            "Monday, 02 March 2026, 21:30",
        ] {
            assert_eq!(date(cell), "2026-03-02T21:30".parse().ok(), "{cell}");
        }
        assert_eq!(date("Montag, 2. März 2026, 21:30"), None);
        assert_eq!(date("03/02/2026 21:30"), None);
    }
}
