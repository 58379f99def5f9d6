//! The TA's list of work: what needs a person, what is at stake, and what was decided.

mod merge;

pub use merge::merged;

use super::wording::capitalised;
use crate::outcome::{
    Adjustment, Flag, FlagName, Lack, Named, Place, Points, Record, RuleCheck, RuleResult, Setup,
    Status,
};

/// What an item is about. The most serious comes first.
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

    /// Whether it tends to hold for many at once, in the same words, so that it is said once.
    pub fn is_collective(self) -> bool {
        use FlagName::{Draft, LateUnknown, Unmarked};
        matches!(
            self,
            Self::Lack | Self::Flag(Draft | LateUnknown | Unmarked)
        )
    }

    fn words(self) -> &'static str {
        match self {
            Self::Error => "not graded",
            Self::Review => "rule to review",
            Self::Flag(name) => name.words(),
            Self::Lack => "missing assignment",
        }
    }

    /// The heading of a list of such items.
    pub fn title(self) -> String {
        capitalised(self.words())
    }
}

/// One thing about one submission that only a person can decide.
pub struct ReviewItem<'a> {
    pub record: &'a Record,
    pub settled: bool,
    pub subject: Subject<'a>,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Error,
    Review(&'a RuleCheck),
    Flag(&'a Flag),
    Lack(&'a Lack),
}

/// The items of `record`, open or settled. A rule without a penalty needs no decision.
pub fn of<'a>(setup: &'a Setup, record: &'a Record) -> impl Iterator<Item = ReviewItem<'a>> {
    let staff = &record.staff;
    let error =
        (record.status == Status::Error).then_some((Subject::Error, record.score.is_some()));
    let reviews = record.rules.iter();
    let reviews = reviews
        .filter(|it| it.result == RuleResult::Review && penalty(setup, record, it) != Some(0));
    let reviews = reviews.map(|it| (Subject::Review(it), staff.settled_rules.contains(&it.name)));
    let flags = staff.flags.iter().map(|it| (Subject::Flag(it), it.settled));
    let lacks = staff.lacks.iter().map(|it| (Subject::Lack(it), it.settled));
    let all = error.into_iter().chain(reviews).chain(flags).chain(lacks);
    all.map(move |(subject, settled)| ReviewItem {
        record,
        settled,
        subject,
    })
}

/// The open items of `class` by topic, and the settled ones.
pub fn of_class<'a>(
    setup: &'a Setup,
    class: &[&'a Record],
) -> (Vec<ReviewItem<'a>>, Vec<ReviewItem<'a>>) {
    let mut all: Vec<ReviewItem> = class.iter().flat_map(|record| of(setup, record)).collect();
    all.sort_by_key(ReviewItem::topic);
    all.into_iter().partition(|item| !item.settled)
}

impl ReviewItem<'_> {
    pub fn topic(&self) -> Topic {
        match self.subject {
            Subject::Error => Topic::Error,
            Subject::Review(_) => Topic::Review,
            Subject::Flag(flag) => Topic::Flag(flag.name),
            Subject::Lack(_) => Topic::Lack,
        }
    }

    /// "copy", "review recursion", "missing NAME".
    pub fn label(&self) -> String {
        let topic = self.topic().name();
        match self.subject {
            Subject::Review(check) => format!("{topic} {}", check.name),
            Subject::Lack(lack) => format!("{topic} {}", lack.assignment),
            Subject::Error | Subject::Flag(_) => topic.to_owned(),
        }
    }

    /// The [`label`](Self::label) in plain words.
    pub fn words(&self) -> String {
        let words = self.topic().words();
        match self.subject {
            Subject::Review(check) => format!("{words}: {}", check.name),
            Subject::Lack(lack) => format!("lacks {}", lack.assignment),
            Subject::Error | Subject::Flag(_) => words.to_owned(),
        }
    }

    /// The ids of the other submissions that it concerns.
    pub fn others(&self) -> &[String] {
        match self.subject {
            Subject::Flag(flag) => &flag.with,
            _ => &[],
        }
    }

    /// The entries that say that this item has been looked at.
    pub fn settlements(&self) -> impl Iterator<Item = &Adjustment> {
        let name = match self.subject {
            Subject::Review(check) => check.name.name(),
            _ => self.topic().name(),
        };
        let all = self.record.staff.settlements.iter();
        all.filter(move |it| it.change.split(' ').any(|word| word == name))
    }

    /// What was found.
    pub fn evidence(&self) -> String {
        match self.subject {
            Subject::Error => {
                let parts = self.record.message.iter().chain(&self.record.staff.advice);
                parts.map(String::as_str).collect::<Vec<&str>>().join("\n")
            }
            Subject::Review(check) => check.message.clone(),
            Subject::Flag(flag) => flag.message.clone(),
            Subject::Lack(lack) => format!("nothing was found for {}", lack.assignment),
        }
    }

    pub fn place(&self) -> Option<&Place> {
        match self.subject {
            Subject::Review(check) => Some(&check.place).filter(|place| place.line.is_some()),
            _ => None,
        }
    }

    /// What the decision can change.
    pub fn stake(&self, setup: &Setup) -> String {
        let record = self.record;
        let [score, cases] = [record.score, record.case_score].map(Option::unwrap_or_default);
        let lost = record.lost_on_cases();
        let is_of_the_program = matches!(
            self.topic(),
            Topic::Review | Topic::Flag(FlagName::NearMiss | FlagName::ZeroByRule)
        );
        if is_of_the_program && record.details.scoring.is_set_by_hand {
            return format!("nothing, while the score is set by hand to {score}");
        }
        let flag = match self.subject {
            Subject::Error => {
                return format!("all {} points; there is no score yet", record.max_score);
            }
            Subject::Review(check) => {
                return match penalty(setup, record, check) {
                    None => "the rule's penalty; none is taken so far".to_owned(),
                    Some(percent) => format!("{percent}% of {cases} points; none is taken so far"),
                };
            }
            Subject::Lack(lack) => {
                return format!("all of {}, for which there is no score", lack.assignment);
            }
            Subject::Flag(flag) => flag.name,
        };
        match flag {
            FlagName::Resubmitted if record.staff.set_aside.is_empty() => {
                format!("the score of {score}, which another attempt would change")
            }
            FlagName::Resubmitted => {
                format!("the score of {score}; the gradebook's cell waits for your decision")
            }
            FlagName::OutOfTime => format!("up to the {lost} points that the cases lose"),
            FlagName::ZeroByRule => format!("the {cases} points that the cases earn"),
            FlagName::NearMiss => match &record.fix {
                Some(fix) => format!(
                    "the cases earn {cases}, and {} with the fix",
                    fix.case_score
                ),
                None => format!("the {lost} points that the cases lose"),
            },
            FlagName::Copy | FlagName::AnswersInSource | FlagName::HiddenGap | FlagName::Draft => {
                "the whole score; this finding takes none of it by itself".to_owned()
            }
            FlagName::LateUnknown => format!(
                "{}% of the score a day; none is taken until marks.csv has its days_late",
                setup
                    .assignment(&record.assignment)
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
}

/// What breaking the rule of `check` costs, in percent. Results of the first release do not say.
fn penalty(setup: &Setup, record: &Record, check: &RuleCheck) -> Option<u32> {
    let assignment = setup.assignment(&record.assignment)?;
    assignment.penalties.get(&check.name).copied()
}
