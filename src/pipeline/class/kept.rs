//! The rows of a result folder that a run does not hold: kept with `--add`, else set aside.

use std::collections::HashSet;

use super::Desk;
use crate::error::{Error, Result};
use crate::intake::Submission;
use crate::outcome::{Adjustment, AssignmentSetup, FlagName, Record, Results};
use crate::pipeline::record;
use crate::score::{Change, Decision};
use crate::store::{self, Earlier, Store};
use crate::text;

#[derive(Default)]
pub struct Others {
    pub kept: Vec<Record>,
    pub dropped: Vec<Record>,
    /// Says where the dropped ones went.
    pub warning: Option<String>,
    /// How their assignments were graded.
    assignments: Vec<AssignmentSetup>,
}

/// It is called before any page is replaced.
pub fn sort_out(
    store: &Store,
    earlier: Earlier,
    class: &[Submission],
    adds: bool,
) -> Result<Others> {
    if adds && earlier.is_damaged {
        return Err(Error::Input(format!(
            "{} is damaged, so --add cannot keep its rows; grade the whole class again without it",
            store.path(store::RESULTS).display()
        )));
    }
    let held: HashSet<(&str, &str)> = class
        .iter()
        .map(|found| (found.id.as_str(), found.assignment))
        .collect();
    let mut rows = earlier.submissions;
    rows.retain(|row| !held.contains(&(&row.id, &row.assignment)));
    if adds || rows.is_empty() {
        return Ok(Others {
            kept: rows,
            assignments: earlier.assignments,
            ..Others::default()
        });
    }
    let warning = format!(
        "this run drops {} of the last one ({}). The earlier files are kept whole in {}. To keep \
         such rows in the class's files, grade with --add",
        text::count(rows.len(), "row"),
        text::list(
            rows.iter()
                .map(name)
                .collect::<Vec<String>>()
                .iter()
                .map(String::as_str),
            3
        ),
        store.set_aside()?.display()
    );
    Ok(Others {
        dropped: rows,
        warning: Some(warning),
        ..Others::default()
    })
}

/// Adds the kept rows to `results`. Their scores stay; what the class shows of them is renewed.
pub fn add_to(results: &mut Results, desk: &Desk<'_>, others: &Others) -> Result<()> {
    let is_lacking = |earlier: &&AssignmentSetup| {
        results.setup.assignment(&earlier.name).is_none()
            && others.kept.iter().any(|row| row.assignment == earlier.name)
    };
    let lacking: Vec<AssignmentSetup> = others
        .assignments
        .iter()
        .filter(is_lacking)
        .cloned()
        .collect();
    results.setup.assignments.extend(lacking);
    results
        .setup
        .assignments
        .sort_by(|left, right| left.name.cmp(&right.name));

    for row in &others.kept {
        let (mut row, now) = (row.clone(), desk.roster.staff((&row.assignment, &row.id)));
        if !now.flags.is_empty() {
            row.staff.flags.retain(|flag| flag.name != FlagName::Copy);
            row.staff.flags.splice(..0, now.flags);
        }
        (row.staff.twins, row.staff.lacks, row.staff.staff_report) =
            (now.twins, now.lacks, now.staff_report);
        row.staff.settlements.clear();
        row.staff.settled_rules.clear();
        for decision in desk.decisions.of(&row.id, &row.assignment) {
            if let Change::Settle(matter) = decision.change
                && record::settle(matter, &row.rules, &mut row.staff)
            {
                row.staff.settlements.push(decision.shown());
            }
        }
        let row = desk.save_staff_page(&results.setup, desk.with_details(row))?;
        results.submissions.push(row);
    }
    results
        .submissions
        .sort_by(|left, right| (&left.id, &left.assignment).cmp(&(&right.id, &right.assignment)));
    Ok(())
}

/// Names the kept rows whose adjustments or marks have changed since they were graded.
pub fn stale_warning(desk: &Desk<'_>, kept: &[Record]) -> Option<String> {
    let is_stale = |row: &&Record| {
        let decisions = desk.decisions.of(&row.id, &row.assignment).iter();
        let now: HashSet<Adjustment> = decisions
            .filter(|it| !matches!(it.change, Change::Settle(_)))
            .map(Decision::shown)
            .collect();
        let then: HashSet<&Adjustment> = row
            .adjustments
            .iter()
            .chain(&row.staff.idle_adjustments)
            .collect();
        let marked = desk.marks.of(&row.id, &row.assignment);
        let days_late = marked.and_then(|marked| marked.days_late);
        now.iter().any(|it| !then.contains(it))
            || row.adjustments.iter().any(|it| !now.contains(it))
            || row.marks.iter().any(|mark| {
                mark.score != marked.and_then(|marked| marked.marks.get(&mark.name).copied())
            })
            || row.comment.as_ref() != marked.and_then(|marked| marked.comment.as_ref())
            || days_late.is_some_and(|days| {
                row.days_late != Some(days.saturating_sub(extension(desk, row)))
            })
    };
    let stale: Vec<String> = kept.iter().filter(is_stale).map(name).collect();
    (!stale.is_empty()).then(|| {
        format!(
            "adjustments.toml or marks.csv has changed for {}, which --add keeps as graded before. \
             Grade their download again with --add to apply that",
            text::list(stale.iter().map(String::as_str), 10)
        )
    })
}

fn extension(desk: &Desk<'_>, row: &Record) -> u32 {
    let days = |decision: &Decision| match decision.change {
        Change::ExtraDays(days) => days,
        _ => 0,
    };
    desk.decisions
        .of(&row.id, &row.assignment)
        .iter()
        .map(days)
        .sum()
}

fn name(row: &Record) -> String {
    format!("{} in {}", row.id, row.assignment)
}
