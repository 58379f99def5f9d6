//! The TA's list of work: what needs a person, what is at stake, and the entry that settles it.

use std::fmt::Write;

use super::wording::most_for_cases;
use crate::outcome::{
    Flag, FlagName, Lack, Named, Place, Points, Record, RuleCheck, RuleResult, Setup, Status,
};
use crate::text;

/// The most that the entry for a fix proposes as its fee, in percent.
const USUAL_FEE: i64 = 15;
/// So many of a student's files get an entry of their own.
const OFFERED_FILES: usize = 6;
const ZERO: &str = "score = 0";
const LOOKED_AT: &str = "Looked at.";

/// What a task is about. The gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Error,
    Review,
    Flag(FlagName),
    Lack,
}

impl Topic {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Review => "review",
            Self::Flag(name) => name.name(),
            Self::Lack => "missing",
        }
    }

    /// The heading of a list of such tasks.
    pub fn title(self) -> &'static str {
        match self {
            Self::Error => "Could not be graded",
            Self::Review => "Rules to review",
            Self::Flag(FlagName::NearMiss) => "Near misses",
            Self::Flag(FlagName::Copy) => "The same program as another's",
            Self::Flag(FlagName::AnswersInSource) => "Answers in the source",
            Self::Flag(FlagName::HiddenGap) => "Far worse on hidden cases",
            Self::Flag(FlagName::Draft) => "Drafts",
            Self::Flag(FlagName::LateUnknown) => "Lateness not known",
            Self::Flag(FlagName::Unmarked) => "Not yet marked",
            Self::Lack => "Lack an assignment",
        }
    }
}

/// One thing about one submission that only a person can decide.
pub struct Task<'a> {
    pub record: &'a Record,
    pub settled: bool,
    about: About<'a>,
}

#[derive(Clone, Copy)]
enum About<'a> {
    Error,
    Review(&'a RuleCheck),
    Flag(&'a Flag),
    Lack(&'a Lack),
}

/// One way to settle a task.
pub struct Choice {
    pub purpose: String,
    /// Whole entries for `adjustments.toml`.
    pub entries: String,
}

/// The tasks of `record`, open or settled.
pub fn of(record: &Record) -> impl Iterator<Item = Task<'_>> {
    let staff = &record.staff;
    let error = (record.status == Status::Error).then_some((About::Error, record.score.is_some()));
    let reviews = record.rules.iter();
    let reviews = reviews.filter(|check| check.result == RuleResult::Review);
    let reviews = reviews.map(|it| (About::Review(it), staff.settled_rules.contains(&it.name)));
    let flags = staff.flags.iter().map(|it| (About::Flag(it), it.settled));
    let lacks = staff.lacks.iter().map(|it| (About::Lack(it), it.settled));
    let all = error.into_iter().chain(reviews).chain(flags).chain(lacks);
    all.map(move |(about, settled)| Task {
        record,
        settled,
        about,
    })
}

/// The open tasks of `class` by topic, and the settled ones.
pub fn of_class<'a>(class: &[&'a Record]) -> (Vec<Task<'a>>, Vec<Task<'a>>) {
    let mut all: Vec<Task> = class.iter().flat_map(|record| of(record)).collect();
    all.sort_by_key(Task::topic);
    all.into_iter().partition(|task| !task.settled)
}

impl Task<'_> {
    pub fn topic(&self) -> Topic {
        match self.about {
            About::Error => Topic::Error,
            About::Review(_) => Topic::Review,
            About::Flag(flag) => Topic::Flag(flag.name),
            About::Lack(_) => Topic::Lack,
        }
    }

    /// "copy", "review recursion", "missing NAME".
    pub fn label(&self) -> String {
        let topic = self.topic().name();
        match self.about {
            About::Review(check) => format!("{topic} {}", check.name),
            About::Lack(lack) => format!("{topic} {}", lack.assignment),
            About::Error | About::Flag(_) => topic.to_owned(),
        }
    }

    /// What was found.
    pub fn evidence(&self) -> String {
        match self.about {
            About::Error => {
                let parts = self.record.message.iter().chain(&self.record.staff.advice);
                parts.map(String::as_str).collect::<Vec<&str>>().join("\n")
            }
            About::Review(check) => check.message.clone(),
            About::Flag(flag) => flag.message.clone(),
            About::Lack(lack) => format!("nothing was found for {}", lack.assignment),
        }
    }

    pub fn place(&self) -> Option<&Place> {
        match self.about {
            About::Review(check) => Some(&check.place).filter(|place| place.line.is_some()),
            _ => None,
        }
    }

    /// What the decision can change.
    pub fn stake(&self, setup: &Setup) -> String {
        let record = self.record;
        let assignment = setup.assignment(&record.assignment);
        let (score, cases) = (record.score.unwrap_or_default(), self.case_score());
        let flag = match self.about {
            About::Error => {
                return format!("all {} points; there is no score yet", record.max_score);
            }
            About::Review(check) => {
                return match assignment.and_then(|it| it.penalties.get(&check.name)) {
                    Some(0) | None => "no points; this rule has no penalty".to_owned(),
                    Some(percent) => format!("{percent}% of {cases} points; none is taken so far"),
                };
            }
            About::Lack(lack) => {
                return format!(
                    "all of {}, for which this student has no score",
                    lack.assignment
                );
            }
            About::Flag(flag) => flag.name,
        };
        match flag {
            FlagName::NearMiss => match &record.fix {
                Some(fix) => format!(
                    "the cases earn {cases}, and {} with the fix",
                    fix.case_score
                ),
                None => format!("the {} points that the cases lose", self.lost()),
            },
            FlagName::Copy | FlagName::AnswersInSource | FlagName::HiddenGap | FlagName::Draft => {
                format!("the score of {score}; none of it is taken so far")
            }
            FlagName::LateUnknown => format!(
                "{}% of {score} points a day; none is taken until marks.csv has its days_late",
                assignment
                    .and_then(|it| it.late_percent_per_day)
                    .unwrap_or(0)
            ),
            FlagName::Unmarked => {
                let empty = record.marks.iter().filter(|mark| mark.score.is_none());
                let points = Points(empty.map(|mark| mark.max_score.0).sum());
                format!("up to {points} points; the gradebook's cell waits for marks.csv")
            }
        }
    }

    /// The ways to settle it. Their reasons are fit for the student, who reads most of them.
    pub fn choices(&self) -> Vec<Choice> {
        match self.about {
            About::Error => {
                let files = self.record.staff.file_choices.iter().take(OFFERED_FILES);
                let files = files.map(|file| {
                    let purpose = format!("Grade {}", text::one_line(file));
                    let change = format!("file = {}", toml_string(file));
                    self.choice(&purpose, &[&change], "This file is the submission.")
                });
                let by_hand = self.choice("Give a score by hand", &[ZERO], "Scored by hand.");
                files.chain([by_hand]).collect()
            }
            About::Review(check) => [("waive", "kept"), ("confirm", "broken")]
                .map(|(key, word)| {
                    let change = format!("{key} = \"{}\"", check.name);
                    let reason = format!("Read by the staff: the rule is {word}.");
                    self.choice(&format!("The rule is {word}"), &[&change], &reason)
                })
                .into(),
            About::Flag(flag) => self.flag_choices(flag.name),
            About::Lack(_) => {
                vec![self.choice("It was not handed in", &["settle = \"missing\""], LOOKED_AT)]
            }
        }
    }

    fn flag_choices(&self, flag: FlagName) -> Vec<Choice> {
        let settle = format!("settle = \"{flag}\"");
        let leave = |purpose| self.choice(purpose, &[&settle], LOOKED_AT);
        let other = match flag {
            FlagName::LateUnknown => return vec![leave("Count it as on time")],
            FlagName::Unmarked => return vec![leave("Go on without the mark")],
            FlagName::NearMiss if self.record.fix.is_some() => self.choice(
                "Grade the fix, for a fee in percent",
                &[&format!("accept_fix = {}", self.proposed_fee())],
                "A small slip; graded as mended, less a fee.",
            ),
            FlagName::NearMiss => self.choice(
                "Give back some of the points",
                &[&format!("points = {}", Points(self.lost().0 / 2)), &settle],
                "The answer is nearly right.",
            ),
            _ => self.choice("Give no points", &[ZERO, &settle], "Decided by the staff."),
        };
        vec![leave("Leave the score as it is"), other]
    }

    fn choice(&self, purpose: &str, changes: &[&str], reason: &str) -> Choice {
        let (id, assignment) = (toml_string(&self.record.id), &self.record.assignment);
        let entry = |change: &&str| {
            format!(
                "[[adjust]]\nid = {id}\nassignment = \"{assignment}\"\n{change}\nreason = \"{reason}\"\n"
            )
        };
        Choice {
            purpose: purpose.to_owned(),
            entries: changes
                .iter()
                .map(entry)
                .collect::<Vec<String>>()
                .join("\n"),
        }
    }

    /// At most half of what the slip costs: a fee that takes all of it would grant nothing.
    fn proposed_fee(&self) -> i64 {
        USUAL_FEE.min(self.lost().0 * 50 / most_for_cases(self.record).0.max(1))
    }

    fn case_score(&self) -> Points {
        self.record.case_score.unwrap_or_default()
    }

    fn lost(&self) -> Points {
        Points(most_for_cases(self.record).0 - self.case_score().0)
    }
}

/// `text` as a TOML string that survives a page and a clipboard: what is invisible is escaped.
fn toml_string(text: &str) -> String {
    let mut string = String::from('"');
    for character in text.chars() {
        let _ = match character {
            '"' | '\\' => write!(string, "\\{character}"),
            _ if character.is_control() || text::invisible_name(character).is_some() => {
                write!(string, "\\u{:04X}", character as u32)
            }
            _ => string.write_char(character),
        };
    }
    string + "\""
}

#[cfg(test)]
mod tests {
    use super::toml_string;

    #[test]
    fn any_id_reads_back_from_its_toml() {
        let every_character: String = ('\0'..='\u{3200}')
            .chain('\u{FE00}'..='\u{10010}')
            .collect();
        for id in ["", "O'Brien \"Bo\" \\", "'''", &every_character] {
            let table: toml::Table = format!("id = {}", toml_string(id)).parse().unwrap();
            assert_eq!(table["id"].as_str(), Some(id));
        }
    }
}
