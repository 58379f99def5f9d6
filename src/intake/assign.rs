//! Which assignments a class has, and what each student handed in for each.

use std::collections::BTreeMap;

use super::choose::{Choice, Found};
use super::looks;
use super::student::Student;
use super::submission::{Search, Submission, Wanted, Work};
use crate::lms::download::Obstacle;
use crate::text;

/// The assignments of a class.
pub struct Assignments<'a> {
    /// Each with whether most students handed it in.
    present: Vec<(&'a Wanted<'a>, bool)>,
    search: &'a Search<'a>,
}

impl<'a> Assignments<'a> {
    /// `None` if nothing tells any assignment.
    pub fn of(found: &[Found], search: &'a Search<'a>) -> Option<Self> {
        let is_settled = search.sought().count() == 1;
        let present = search.sought().filter_map(|wanted| {
            let has_it = |it: &&Found| {
                it.assigned
                    .iter()
                    .any(|(name, _)| *name == wanted.assignment)
            };
            let count = found.iter().filter(has_it).count();
            (is_settled || count > 0).then_some((wanted, count * 2 > found.len()))
        });
        let present: Vec<_> = present.collect();
        (!present.is_empty()).then_some(Self { present, search })
    }

    /// What to grade for one student, by assignment.
    pub fn assign(&self, student: &Student, found: &mut Found) -> Vec<(&'static str, Choice)> {
        let mut choices = std::mem::take(&mut found.assigned);
        let has_any = !choices.is_empty();
        for &(wanted, is_usual) in &self.present {
            let has_it = choices.iter().any(|(name, _)| *name == wanted.assignment);
            if has_it || has_any && !(is_usual && found.unassigned.is_some()) {
                continue;
            }
            let choice = match &found.unassigned {
                Some(choice) if self.present.len() == 1 => choice.clone(),
                Some(choice) => self.undecided(choice),
                None => without_source(student).unwrap_or_else(|| found.missing(wanted)),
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

    /// The class's assignment, if it has just one.
    pub fn only(&self) -> Option<&'static str> {
        match self.present[..] {
            [(only, _)] => Some(only.assignment),
            _ => None,
        }
    }

    /// The error for work that could be for any of the assignments.
    fn undecided(&self, choice: &Choice) -> Choice {
        let file = match &choice.work {
            Work::Source(source) => &source.main.path,
            Work::NotC { file, .. } => file,
            _ => return choice.clone(),
        };
        let cause = format!(
            "the name {} does not tell which assignment it is for. It has to be {}",
            text::file_name(file),
            self.search.sources()
        );
        Choice::between(vec![file.clone()], cause)
    }

    /// Names the students who lack an assignment that most handed in.
    pub fn warnings(&self, submissions: &[Submission]) -> Vec<String> {
        let mut students: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for submission in submissions {
            students
                .entry(&submission.id)
                .or_default()
                .push(submission.assignment);
        }
        let usual = self.present.iter().filter(|(_, is_usual)| *is_usual);
        let warning = |(wanted, _): &(&Wanted, bool)| {
            let lacking = students
                .iter()
                .filter(|(_, has)| !has.contains(&wanted.assignment));
            let lacking: Vec<String> = lacking.map(|(id, _)| text::one_line(id)).collect();
            (!lacking.is_empty()).then(|| {
                format!(
                    "most students handed in {0}, but these did not, and have no result for it \
                     unless you run with -a {0}: {1}",
                    wanted.assignment,
                    lacking.join(", ")
                )
            })
        };
        usual.filter_map(warning).collect()
    }
}

/// The error for a student who has no source, but whose code may lie elsewhere.
fn without_source(student: &Student) -> Option<Choice> {
    let earlier = student.earlier.iter().map(|(part, _)| &part.node);
    let earlier = earlier.filter(|node| looks::may_be_work(node));
    let earlier: Vec<String> = earlier.map(|node| node.origin.clone()).collect();
    let cause = "the latest attempt holds no C source, but an earlier one may";
    (student.instead_of_file.as_ref().map(blocked))
        .or_else(|| (!earlier.is_empty()).then(|| Choice::between(earlier, cause.to_owned())))
}

fn blocked(obstacle: &Obstacle) -> Choice {
    Choice {
        advice: Some(obstacle.advice.clone()),
        ..Choice::bare(Work::Error(obstacle.message.clone()))
    }
}
