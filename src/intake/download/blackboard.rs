//! The students of a Blackboard download, and their attempts.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

use super::names::{fits, group, shared_prefix};
use crate::intake::student::{ClassEntries, Delivery, FoundStudent, Obstacle, Part};
use crate::intake::tree::Node;
use crate::lms::Lms;
use crate::lms::times::{HandedIn, LmsStatus};

/// `{assignment}_{username}_attempt_YYYY-MM-DD-HH-MM-SS`, then `_{file}` or the receipt's `.txt`
#[derive(Debug, PartialEq, Eq)]
pub struct BlackboardName<'a> {
    /// `{assignment}_{username}`. Either may hold underscores.
    pub prefix: &'a str,
    /// "attempt", in the site's language.
    pub word: &'a str,
    pub time: &'a str,
    /// `None` for the receipt.
    pub file: Option<&'a str>,
}

impl<'a> BlackboardName<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        const TIME: &str = "####-##-##-##-##-##";
        name.match_indices('_').find_map(|(at, _)| {
            let (time, rest) = name[at + 1..].split_at_checked(TIME.len())?;
            let (prefix, word) = name[..at].rsplit_once('_')?;
            let file = match rest {
                ".txt" => None,
                _ => Some(rest.strip_prefix('_').filter(|file| !file.is_empty())?),
            };
            (fits(time, TIME, u8::is_ascii_digit) && prefix.contains('_')).then_some(Self {
                prefix,
                word,
                time,
                file,
            })
        })
    }
}

/// Whether Blackboard named `entries`. In another language than English it takes a receipt to tell.
pub fn named(entries: &[Node]) -> bool {
    let mut names = entries
        .iter()
        .filter_map(|it| BlackboardName::parse(&it.name));
    names.any(|name| name.word == "attempt" || name.file.is_none())
}

pub fn sort(entries: &[Node]) -> ClassEntries {
    let (mut download, students) = group("a Blackboard download", entries, |name| {
        BlackboardName::parse(name).map(|it| (it.prefix, it))
    });
    let prefixes: Vec<&str> = students.keys().copied().collect();
    let title = shared_prefix(&prefixes, '_');
    for (prefix, entries) in students {
        let mut receipts = entries.iter().filter(|(name, _)| name.file.is_none());
        let stated = receipts.find_map(|(_, receipt)| username(&receipt.text(), prefix));
        let username = stated.unwrap_or(&prefix[title.len()..]);
        let student = FoundStudent::in_lms(Lms::Blackboard, username, Some(username));

        let mut attempts: BTreeMap<&str, Delivery> = BTreeMap::new();
        for (name, entry) in entries {
            let attempt = attempts
                .entry(name.time)
                .or_insert_with(|| Delivery::new(standing(name.time)));
            if let Some(file) = name.file {
                attempt.parts.push(Part::upload(entry, file));
            } else {
                download.ignored.push(entry.ignored("Blackboard's receipt"));
                attempt.instead_of_file = Obstacle::pasted("Blackboard", entry);
            }
        }
        download.students.push(student.with(attempts.into_values()));
    }
    download
}

fn standing(time: &str) -> LmsStatus {
    let handed_in = DateTime::strptime("%Y-%m-%d-%H-%M-%S", time).map_or_else(
        |_| HandedIn::Unknown(format!("{time}, in Blackboard's name for it, is no time")),
        HandedIn::Local,
    );
    LmsStatus {
        handed_in,
        ..LmsStatus::default()
    }
}

/// The end of `prefix` that the receipt's first line, `Name: Full Name (username)`, gives.
fn username<'a>(receipt: &str, prefix: &'a str) -> Option<&'a str> {
    let first = receipt.lines().next()?.trim_end();
    let (_, stated) = first.strip_suffix(')')?.rsplit_once('(')?;
    let title = prefix.strip_suffix(stated).filter(|it| it.ends_with('_'))?;
    Some(&prefix[title.len()..]).filter(|it| !it.is_empty())
}
