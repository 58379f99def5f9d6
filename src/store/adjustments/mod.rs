//! `adjustments.toml`: a TA's decisions, which survive regrading. This module says what its keys
//! mean, and `file` edits its text.

mod file;
#[cfg(test)]
mod tests;

pub use crate::score::RubricItem;
pub use file::{AdjustmentsFile, quoted};

use std::collections::BTreeSet;

use toml_edit::Value;

use crate::entry::{self, Entry, Keys};
use crate::error::{Error, Result};
use crate::lms::spelling;
use crate::outcome::{FlagName, Named, Points, Rule};
use crate::score::{Change, Decision, Settleable};
use crate::text;

pub const FILE_NAME: &str = super::names::ADJUSTMENTS;

/// What a new result folder starts with.
pub const TEMPLATE: &str = include_str!("template.toml");

type ReadChange = fn(&Entry<'_>) -> Result<Change>;

/// The keys that say what an entry does.
const CHANGES: [(&str, ReadChange); 15] = [
    ("waive", |it| rule(it).map(Change::Waive)),
    ("confirm", |it| rule(it).map(Change::Confirm)),
    ("points", |it| points(it).map(Change::Points)),
    ("percent", |it| it.points(-100..=1000).map(Change::Percent)),
    ("score", |it| it.points(0..=1_000_000).map(Change::Score)),
    ("extra_days", |it| it.whole(0..=1000).map(Change::ExtraDays)),
    ("file", |it| Ok(Change::File(it.string()?.into()))),
    ("accept_fix", |it| it.percent().map(Change::AcceptFix)),
    ("source", |it| Ok(Change::Source(it.string()?.into()))),
    ("settle", |it| settleable(it).map(Change::Settle)),
    ("attempt", |it| it.whole(1..=1_000_000).map(Change::Attempt)),
    ("carry_over", |it| it.boolean().map(Change::CarryOver)),
    ("cpu_ms", |it| it.whole(1..=3_600_000).map(Change::CpuMs)),
    ("rubric", |it| {
        let item = it.string()?.to_owned();
        Ok(Change::Rubric { item, line: None })
    }),
    ("drop", |it| match it.boolean()? {
        true => Ok(Change::Drop),
        false => Err(it.error("to bring back what was dropped, remove the entry")),
    }),
];

/// Who decides or marks, and when.
pub struct Stamp {
    pub by: String,
    pub at: jiff::Timestamp,
}

impl Stamp {
    /// `at` as the TA's files have it: "2026-03-02T09:30:00Z".
    pub fn time(&self) -> String {
        format!("{:.0}", self.at)
    }

    /// As keys of an entry.
    pub fn keys(&self) -> [(String, Value); 2] {
        let at = self.time().parse().unwrap_or_else(|_| quoted(&self.time()));
        [("by".to_owned(), quoted(&self.by)), ("at".to_owned(), at)]
    }
}

/// All that the file says, in its order.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Adjustments {
    pub entries: Vec<Adjust>,
    /// The entries without an id, which drop a whole assignment.
    pub dropped: Vec<Adjust>,
    pub rubric: Vec<RubricItem>,
    /// The whole text of each warning that the TA has dealt with.
    pub put_away: Vec<String>,
}

/// One `[[adjust]]` table.
#[derive(Clone, PartialEq, Eq)]
pub struct Adjust {
    pub id: String,
    pub assignment: Option<String>,
    /// The number of the attempt that it judged.
    pub for_attempt: Option<usize>,
    pub decision: Decision,
    /// The id of the action of a review that wrote it.
    pub action: Option<String>,
    /// Counts the `[[adjust]]` tables, from 0.
    pub index: usize,
    /// "out/adjustments.toml, line 7". Empty for an entry that is in no file yet.
    pub place: String,
}

impl Adjust {
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::Input(match self.place.as_str() {
            "" => cause.to_string(),
            place => format!("{place}: {cause}"),
        })
    }

    /// Whether `other` says the same, wherever it stands, and whatever its rubric item says now.
    pub fn is_like(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|it| {
            let Decision {
                change, reason, at, ..
            } = &it.decision;
            (&it.id, &it.assignment, it.for_attempt, change, reason, at)
        });
        own == other
    }

    /// Whether it names this assignment.
    pub fn is_for(&self, assignment: &str) -> bool {
        (self.assignment.as_ref()).is_some_and(|it| it.eq_ignore_ascii_case(assignment))
    }

    pub fn settles_resubmission(&self) -> bool {
        self.decision.change == Change::Settle(Settleable::Flag(FlagName::Resubmitted))
    }

    /// The keys of a new entry, in the order in which a person would type them.
    pub fn keys(
        id: &str,
        assignment: &str,
        for_attempt: usize,
        change: impl IntoIterator<Item = (String, Value)>,
        reason: &str,
    ) -> Vec<(String, Value)> {
        let mut keys = vec![
            ("id".to_owned(), quoted(id)),
            ("assignment".to_owned(), quoted(assignment)),
            ("for_attempt".to_owned(), (for_attempt as i64).into()),
        ];
        keys.extend(change);
        keys.extend((!reason.is_empty()).then(|| ("reason".to_owned(), quoted(reason))));
        keys
    }
}

impl Adjustments {
    /// How many entries give the rubric item `name`.
    pub fn uses(&self, name: &str) -> usize {
        let items = self.entries.iter().flat_map(|it| &it.decision.item);
        items.filter(|it| it.name == name).count()
    }

    /// A warning for each entry that adds up with one just like it, as after pasting twice.
    pub fn repeats(&self) -> impl Iterator<Item = String> {
        let mut seen = BTreeSet::new();
        self.entries.iter().filter_map(move |it| {
            let Decision { change, reason, .. } = &it.decision;
            let attempt = match change {
                Change::Points(_) | Change::Percent(_) | Change::Rubric { .. } => it.for_attempt,
                Change::ExtraDays(_) => None,
                _ => return None,
            };
            let work = (spelling::id(&it.id), &it.assignment, attempt);
            (!seen.insert((work, change.to_string(), reason))).then(|| {
                format!("{} repeats an earlier entry ({change}), and both count. If it stands twice by mistake, remove one", it.place)
            })
        })
    }
}

/// Reads `text`, which came from `file`.
fn parse(file: &str, text: &str) -> Result<Adjustments> {
    entry::parse(file, text, |top| {
        let [tables, rubric, warnings] = top.keys(|keys| {
            keys.get("schema", Entry::schema)?;
            Ok([
                keys.get("adjust", Entry::list)?,
                keys.get("rubric", Entry::table)?,
                keys.get("put_away", Entry::list)?,
            ])
        })?;
        let mut all = Adjustments::default();
        for table in rubric.iter().flatten() {
            all.rubric.push(rubric_item(table)?);
        }
        for table in warnings.iter().flatten() {
            all.put_away.push(put_away(table)?);
        }
        for (index, table) in tables.iter().flatten().enumerate() {
            let entry = adjust(table, index, file, &all.rubric)?;
            match table.table()?.iter().any(|it| it.key == "id") {
                true => all.entries.push(entry),
                false => all.dropped.push(entry),
            }
        }
        Ok(all)
    })
}

/// The entry with these `keys`, which is in no file yet, so that an error names no line.
pub fn entry_of(keys: Vec<(String, Value)>, rubric: &[RubricItem]) -> Result<Adjust> {
    if keys.iter().all(|(key, it)| {
        key != "rubric" && (key != "reason" || it.as_str().is_some_and(|it| it.trim().is_empty()))
    }) {
        return Err(Error::Input("Give a reason".to_owned()));
    }
    let text = toml_edit::Table::from_iter(keys).to_string();
    let entry = entry::parse("", &text, |table| adjust(table, 0, "", rubric))?;
    Ok(Adjust {
        place: String::new(),
        ..entry
    })
}

fn adjust(table: &Entry<'_>, index: usize, file: &str, rubric: &[RubricItem]) -> Result<Adjust> {
    let (mut id, mut assignment, mut reason, mut changes) = (None, None, "", Vec::new());
    let (mut by, mut at, mut pinned, mut for_attempt) = (None, None, None, None);
    let mut action = None;
    table.keys(|keys| {
        id = keys.get("id", Entry::string)?;
        assignment = keys.get("assignment", Entry::string)?.map(str::to_owned);
        for_attempt = keys.get("for_attempt", |it| Ok(it.whole(1..=1_000_000)? as usize))?;
        reason = keys.get("reason", Entry::string)?.unwrap_or("").trim();
        pinned = keys.get("line", |it| it.whole(1..=10_000_000))?;
        [by, at] = stamp(keys)?;
        action = keys.get("action", Entry::string)?.map(str::to_owned);
        for (key, read) in CHANGES {
            changes.extend(keys.get(key, read)?);
        }
        Ok(())
    })?;
    let drops_all = changes == [Change::Drop] && assignment.is_some() && for_attempt.is_none();
    let id = id.or(drops_all.then_some(""));
    let lacks_reason = reason.is_empty() && !matches!(changes[..], [Change::Rubric { .. }]);
    let (Some(id), false, Ok([mut change])) = (id, lacks_reason, <[Change; 1]>::try_from(changes))
    else {
        return Err(table.error(format!(
            "an entry needs `id`, `reason`, and exactly one of `{}`. Only `rubric` needs no `reason`, and only `drop` with an `assignment` no `id`",
            CHANGES.map(|(key, _)| key).join("`, `")
        )));
    };
    let item = match &mut change {
        Change::Rubric { item, line } => {
            *line = pinned;
            Some(find_item(item, rubric).map_err(|cause| table.error(cause))?)
        }
        _ if pinned.is_some() => return Err(table.error("`line` goes only with `rubric`")),
        _ => None,
    };
    Ok(Adjust {
        id: id.to_owned(),
        assignment,
        for_attempt,
        action,
        index,
        decision: Decision {
            change,
            reason: text::one_line(reason),
            item,
            by,
            at,
        },
        place: format!("{file}, line {}", table.line),
    })
}

/// An `Err` is the cause.
fn find_item(name: &str, rubric: &[RubricItem]) -> Result<RubricItem, String> {
    let found = rubric.iter().find(|it| it.name == name);
    found.cloned().ok_or_else(|| {
        let nearest = text::nearest(name, rubric.iter().map(|it| it.name.as_str()));
        let nearest = nearest.map(|it| format!("; the nearest is {it:?}"));
        format!(
            "there is no rubric item {name:?}{}. To make it, add a table [rubric.{}] with `points` and `text`",
            nearest.unwrap_or_default(),
            toml_edit::Key::new(name)
        )
    })
}

fn rubric_item(table: &Entry<'_>) -> Result<RubricItem> {
    let (points, words) = table.keys(|keys| {
        stamp(keys)?;
        let words = keys.get("text", Entry::string)?.unwrap_or("").trim();
        Ok((keys.get("points", points)?, words))
    })?;
    let points = points.filter(|_| !words.is_empty());
    Ok(RubricItem {
        name: table.key.to_owned(),
        points: points.ok_or_else(|| table.error("a rubric item needs `points` and `text`"))?,
        text: words.to_owned(),
    })
}

fn put_away(table: &Entry<'_>) -> Result<String> {
    let warning = table.keys(|keys| stamp(keys).and(keys.get("warning", Entry::string)))?;
    let lack = || table.error("`put_away` needs `warning`, with the warning's whole text");
    warning.map(str::to_owned).ok_or_else(lack)
}

/// `by` and `at`, which any table may have.
fn stamp(keys: &mut Keys<'_>) -> Result<[Option<String>; 2]> {
    let (by, at) = (keys.get("by", Entry::string)?, keys.get("at", Entry::time)?);
    let said = |it: &str| Some(text::one_line(it.trim())).filter(|it| !it.is_empty());
    Ok([by.and_then(said), at.as_deref().and_then(said)])
}

fn points(entry: &Entry<'_>) -> Result<Points> {
    entry.points(-1_000_000..=1_000_000)
}

fn rule(entry: &Entry<'_>) -> Result<Rule> {
    entry.one_of(Rule::ALL.iter().map(|&it| (it.name(), it)))
}

fn settleable(entry: &Entry<'_>) -> Result<Settleable> {
    let flags = (FlagName::ALL.iter()).map(|&it| (it.name(), Settleable::Flag(it)));
    let rules = (Rule::ALL.iter()).map(|&it| (it.name(), Settleable::Rule(it)));
    let others = [
        ("missing", Settleable::Missing),
        ("low-score", Settleable::LowScore),
    ];
    entry.one_of(flags.chain(rules).chain(others))
}
