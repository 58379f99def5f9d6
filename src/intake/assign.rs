//! What each student handed in for each assignment that a download is for.

use std::collections::BTreeMap;

use super::choose::{Found, SourceChoice};
use super::student::{Delivery, FoundStudent, Obstacle};
use super::submission::{Query, Work};
use crate::text;

/// The assignments of a class.
pub struct Assignments<'a> {
    /// For each assignment, whether more than half of the students handed it in.
    usual: BTreeMap<&'static str, bool>,
    /// Whether `-a` names them, so that every student has to have each.
    are_named: bool,
    query: &'a Query<'a>,
}

impl<'a> Assignments<'a> {
    /// Those that the download is `meant` for.
    pub fn of(found: &[Found], meant: &[&str], are_named: bool, query: &'a Query<'a>) -> Self {
        let names = query.sought().map(|wanted| wanted.assignment);
        let usual = names.filter(|name| meant.contains(name)).map(|name| {
            let count = found.iter().filter(|it| it.has(name)).count();
            (name, count * 2 > found.len())
        });
        Self {
            usual: usual.collect(),
            are_named,
            query,
        }
    }

    /// What to grade of one `delivery`, by assignment. The assignments in `named` always get a
    /// choice, since the TA has named a file for them.
    pub fn assign(
        &self,
        student: &FoundStudent,
        delivery: &Delivery,
        found: &mut Found,
        named: &[&str],
    ) -> Vec<(&'static str, SourceChoice)> {
        let mut choices = std::mem::take(&mut found.assigned);
        choices.retain(|(name, _)| self.usual.contains_key(name));
        let has_any = !choices.is_empty();
        for wanted in self.query.sought() {
            let Some(&is_usual) = self.usual.get(wanted.assignment) else {
                continue;
            };
            let is_expected = self.are_named || !has_any || is_usual && found.unassigned.is_some();
            let has_it = choices.iter().any(|(name, _)| *name == wanted.assignment);
            if has_it || !is_expected && !named.contains(&wanted.assignment) {
                continue;
            }
            let choice = match &found.unassigned {
                Some(choice) if self.usual.len() == 1 => choice.clone(),
                Some(choice) => self.undecided(choice),
                None => (delivery.instead_of_file.as_ref().map(blocked))
                    .unwrap_or_else(|| found.missing(wanted)),
            };
            choices.push((wanted.assignment, choice));
        }
        if let Some(obstacle) = &student.obstacle {
            choices
                .iter_mut()
                .for_each(|(_, choice)| *choice = blocked(obstacle));
        }
        choices
    }

    /// The error for work that could be for any of the assignments.
    fn undecided(&self, choice: &SourceChoice) -> SourceChoice {
        let file = match &choice.work {
            Work::Source(source) => &source.main.path,
            Work::NotC { file, .. } => file,
            _ => return choice.clone(),
        };
        let cause = format!(
            "the name {} does not tell which assignment it is for. It has to be {}",
            text::file_name(file),
            self.query.sources()
        );
        SourceChoice::between(vec![file.clone()], cause)
    }
}

fn blocked(obstacle: &Obstacle) -> SourceChoice {
    SourceChoice {
        advice: Some(obstacle.advice.clone()),
        ..SourceChoice::bare(Work::Error(obstacle.message.clone()))
    }
}
