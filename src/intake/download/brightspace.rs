//! The students of a Brightspace download, and their attempts.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

use super::names::group;
use crate::intake::student::{ClassEntries, Delivery, FoundStudent, Obstacle, Part};
use crate::intake::tree::Node;
use crate::lms::Lms;
use crate::lms::spelling::is_number;
use crate::lms::times::{HandedIn, LmsStatus};
use crate::text;

const SEPARATOR: &str = " - ";

/// The forms of a time in English, without commas and with the clock in four digits.
const TIME_FORMATS: [&str; 8] = [
    "%b %d %Y %I%M %p",
    "%B %d %Y %I%M %p",
    "%d %b %Y %I%M %p",
    "%d %B %Y %I%M %p",
    "%b %d %Y %H%M",
    "%B %d %Y %H%M",
    "%d %b %Y %H%M",
    "%d %B %Y %H%M",
];

/// `{user id}-{assignment id} - {name} - Mar 1, 2026 905 PM[ - {file}]`
#[derive(Debug, PartialEq, Eq)]
pub struct BrightspaceName<'a> {
    pub id: &'a str,
    pub student: &'a str,
    pub time: &'a str,
    /// Empty for the folder that holds an attempt's files.
    pub file: &'a str,
}

impl<'a> BrightspaceName<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        let (ids, rest) = name.split_once(SEPARATOR)?;
        let (id, _) = ids
            .split_once('-')
            .filter(|(user, assignment)| is_number(user) && is_number(assignment))?;
        // The student's name and the file's may hold the separator too.
        rest.match_indices(SEPARATOR).find_map(|(at, _)| {
            let after = &rest[at + SEPARATOR.len()..];
            let (time, file) = after.split_once(SEPARATOR).unwrap_or((after, ""));
            is_time(time).then_some(Self {
                id,
                student: rest[..at].trim(),
                time,
                file,
            })
        })
    }
}

/// Whether `text` has a day, a year and a clock, in whichever language.
fn is_time(text: &str) -> bool {
    let numbers = text.split(|it: char| !it.is_ascii_digit());
    let numbers: Vec<&str> = numbers.filter(|it| !it.is_empty()).collect();
    numbers.len() >= 3
        && numbers
            .iter()
            .any(|it| it.len() == 4 && it.starts_with("20"))
}

/// The time that `text` gives, if it is in English. Its clock has lost the colon: `905 PM`.
pub(super) fn read_time(text: &str) -> Option<DateTime> {
    let text = text.replace([',', '.', ':', '_'], "");
    let words: Vec<&str> = text.split_whitespace().collect();
    let (date, clock) = words.split_at_checked(3)?;
    let clock = clock.concat();
    let half = clock.trim_start_matches(|it: char| it.is_ascii_digit());
    let digits = clock.strip_suffix(half).filter(|it| it.len() >= 3)?;
    let text = format!("{} {digits:0>4} {half}", date.join(" "));
    TIME_FORMATS
        .iter()
        .find_map(|format| DateTime::strptime(format, text.trim_end()).ok())
}

pub fn sort(entries: &[Node]) -> ClassEntries {
    let (mut download, students) = group("a Brightspace download", entries, |name| {
        BrightspaceName::parse(name).map(|it| (it.id, it))
    });
    let index = download.loose.extract_if(.., |it| it.name == "index.html");
    download.ignored = index
        .map(|it| it.ignored("Brightspace's list of uploads"))
        .collect();
    for (id, entries) in students {
        let first = &entries[0].0;
        let mut student = FoundStudent::in_lms(Lms::Brightspace, first.student, Some(id));
        let has_order = entries.iter().all(|(it, _)| it.time == first.time)
            || entries.iter().all(|(it, _)| read_time(it.time).is_some());
        student.obstacle = (!has_order).then(unordered);

        let mut attempts: BTreeMap<Option<DateTime>, Delivery> = BTreeMap::new();
        for (name, entry) in &entries {
            let time = read_time(name.time).filter(|_| has_order);
            let own_name = if has_order { name.file } else { &entry.name };
            let attempt = attempts
                .entry(time)
                .or_insert_with(|| Delivery::new(standing(time, name.time)));
            attempt.parts.push(Part::upload(entry, own_name));
        }
        download.students.push(student.with(attempts.into_values()));
    }
    download
}

fn standing(time: Option<DateTime>, written: &str) -> LmsStatus {
    let unread = || {
        HandedIn::Unknown(format!(
            "Brightspace says \"{}\", and only a time in English is read",
            text::one_line(written)
        ))
    };
    LmsStatus {
        handed_in: time.map_or_else(unread, HandedIn::Local),
        ..LmsStatus::default()
    }
}

fn unordered() -> Obstacle {
    Obstacle {
        message: "there are several attempts, and their times cannot be read".to_owned(),
        advice:
            "Set Brightspace to English and download again, or keep only this student's latest \
                 attempt in the download"
                .to_owned(),
    }
}
