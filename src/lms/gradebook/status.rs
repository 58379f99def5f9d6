//! Reads drafts and late work from the status in Moodle's worksheet.
//!
//! A status is made of parts: `Submitted for grading - 2 days 3 hours late - Graded`. Their form is
//! the same in every language, but only English durations and dates are read.

use jiff::civil::DateTime;

use super::structure::Structure;
use crate::lms::sheet::Row;
use crate::lms::times::{HandedIn, Standing};
use crate::text;

/// Moodle's units of time, in seconds. It gives the largest two that a delay has.
const UNITS: [(&str, i64); 5] = [
    ("year", 365 * 86_400),
    ("day", 86_400),
    ("hour", 3_600),
    ("min", 60),
    ("sec", 1),
];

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
    /// Whether the worksheet shows that Moodle has a due date, by which the others are on time.
    has_due_date: bool,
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
        }
    }

    /// The standing of the work of the students in `rows`, who are one or a group.
    pub fn of(&self, rows: &[usize]) -> Option<Standing> {
        let standings = rows.iter().map(|&at| self.of_row(&self.rows[at]));
        standings.reduce(|one, other| match one == other {
            true => one,
            false => Standing {
                late: one.late || other.late,
                draft: one.draft || other.draft,
                handed_in: unknown("Moodle's status differs between the members of the group"),
            },
        })
    }

    fn of_row(&self, row: &Row) -> Standing {
        let submitted = self.structure.submitted.map(|column| row.get(column));
        let time = submitted.and_then(date);
        let status = self.structure.status.map(|column| row.get(column));
        let mut parts = status.unwrap_or_default().split(" -").map(str::trim);
        // `Draft (not submitted)`, `Entwurf (nicht abgegeben)`: no other state has brackets.
        let draft = parts
            .next()
            .is_some_and(|state| state.ends_with([')', '）']));
        // `Extension granted until: …` and `Assignment is overdue by: …` have numbers too.
        let delay = parts.find(|part| {
            let numbers = part.split(|it: char| !it.is_numeric());
            let digits = numbers.map(|number| number.chars().count()).max();
            matches!(digits, Some(1..=3)) && !part.contains([':', '：'])
        });
        let handed_in = match (delay, time) {
            (Some(delay), _) => match seconds(delay) {
                Some(seconds) => HandedIn::After { seconds, time },
                None => unknown(&format!(
                    "Moodle says \"{}\", and only an English worksheet's times are read",
                    text::one_line(delay)
                )),
            },
            _ if submitted == Some("-") => unknown("it was not handed in through Moodle"),
            _ if self.has_due_date && status.is_some() => HandedIn::OnTime,
            (None, Some(time)) => HandedIn::Local(time),
            (None, None) => unknown(
                "the worksheet marks nobody as late, and its time cannot be read: it has to be in \
                 English, as Moodle wrote it",
            ),
        };
        Standing {
            late: delay.is_some(),
            draft,
            handed_in,
        }
    }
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
