//! Which student of the folder each student of a download is.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::term::{Student, Term};
use crate::intake::Arrivals;
use crate::lms::Lms;
use crate::text;

impl Term {
    /// The id that each of `class` has in the folder, or will get.
    pub fn ids_of(&self, class: &[Arrivals]) -> Vec<String> {
        ids(self, class, &mut Vec::new())
    }
}

/// The folder's assignments for which Moodle gave the students other numbers than in `class`:
/// none has the same, and the numbers are those of another assignment.
pub fn numbered_apart(term: &Term, class: &[Arrivals]) -> BTreeSet<String> {
    let number = |id: &str, name: &str| term.row(id, name)?.lms_id.as_deref();
    let students = || class.iter().filter(|it| it.lms == Some(Lms::Moodle));
    let agrees = |name: &str| students().any(|it| number(&it.id, name) == lms_id(it));
    let differ = |one: Option<&str>, other| one.zip(other).is_some_and(|(a, b)| a != b);
    let is_new = |name: &&str| !term.courses.contains_key(*name);
    let is_for_new = students().any(|it| it.attempts.keys().any(is_new));
    let (own, others): (Vec<&String>, Vec<_>) = term.courses.keys().partition(|it| agrees(it));
    let is_apart = |name: &&String| {
        let differs_from = |own: &&String| {
            (term.students.keys()).any(|id| differ(number(id, name), number(id, own)))
        };
        own.iter().any(differs_from)
            || is_for_new && students().any(|it| differ(number(&it.id, name), lms_id(it)))
    };
    others.into_iter().filter(is_apart).cloned().collect()
}

/// The folder's id for each of `class`: that of the student with their LMS id, else that of the
/// student with their name, else a new one. No two get the same.
pub fn ids(term: &Term, class: &[Arrivals], warnings: &mut Vec<String>) -> Vec<String> {
    let mut by_lms_id: HashMap<&str, Vec<(&str, &str)>> = HashMap::new();
    for (id, assignment, row) in term.rows() {
        if let Some(lms_id) = &row.lms_id {
            by_lms_id.entry(lms_id).or_default().push((id, assignment));
        }
    }
    let mut by_name: HashMap<&str, Vec<&str>> = term
        .students
        .keys()
        .map(|id| (&**id, vec![&**id]))
        .collect();
    for (id, student) in &term.students {
        student
            .aliases
            .iter()
            .for_each(|alias| by_name.entry(alias).or_default().push(id));
    }
    let apart = numbered_apart(term, class);
    // Moodle numbers its participants anew for each assignment.
    let is_numbered_alike = |student: &Arrivals, assignment: &str| {
        student.lms != Some(Lms::Moodle)
            || student.attempts.contains_key(assignment) && !apart.contains(assignment)
    };
    let is_someone_else = |student: &Arrivals, known: &Student| {
        known.rows.iter().any(|(assignment, row)| {
            let ids = lms_id(student).zip(row.lms_id.as_deref());
            is_numbered_alike(student, assignment) && ids.is_some_and(|(own, other)| own != other)
        })
    };
    let with_lms_id = |student: &Arrivals| -> Vec<&str> {
        let rows = lms_id(student)
            .and_then(|it| by_lms_id.get(it))
            .into_iter()
            .flatten();
        rows.filter(|(_, assignment)| is_numbered_alike(student, assignment))
            .map(|(id, _)| *id)
            .collect()
    };
    let with_both = |student: &Arrivals| {
        with_lms_id(student)
            .into_iter()
            .filter(|id| *id == student.id)
            .collect()
    };
    let with_name = |student: &Arrivals| -> Vec<&str> {
        let named = by_name.get(&*student.id).into_iter().flatten().copied();
        named
            .filter(|id| !is_someone_else(student, &term.students[*id]))
            .collect()
    };

    let (mut ids, mut taken) = (vec![None; class.len()], HashSet::new());
    let ways: [&dyn Fn(&Arrivals) -> Vec<_>; 3] = [&with_both, &with_lms_id, &with_name];
    for way in ways {
        for (student, id) in class.iter().zip(&mut ids).filter(|(_, id)| id.is_none()) {
            *id = way(student)
                .into_iter()
                .find(|&id: &&str| taken.insert(id.to_owned()));
        }
    }
    let id = |(student, id): (&Arrivals, Option<&str>)| match id {
        Some(id) => {
            warnings.extend(namesake(term, student, id, &taken));
            id.to_owned()
        }
        None => {
            let longer = lms_id(student).map(|lms_id| format!("{} ({lms_id})", student.id));
            let numbered = (2..).map(|number| format!("{} ({number})", student.id));
            let mut ids = [student.id.clone()]
                .into_iter()
                .chain(longer)
                .chain(numbered);
            ids.find(|id| !term.students.contains_key(id) && taken.insert(id.clone()))
                .expect("the numbers never end")
        }
    };
    class.iter().zip(ids).map(id).collect()
}

/// The login in the name of a cloned repository is a guess, and so does not count.
fn lms_id(student: &Arrivals) -> Option<&str> {
    student.lms.and(student.lms_id.as_deref())
}

/// A warning for work that came under a bare name, which a second student of the folder has too.
fn namesake(term: &Term, student: &Arrivals, id: &str, taken: &HashSet<String>) -> Option<String> {
    let start = format!("{id} (");
    let (other, known) = term.students.range(start.clone()..).next()?;
    let is_namesake =
        other.starts_with(&start) && known.rows.values().any(|it| it.lms_id.is_some());
    (student.lms.is_none() && is_namesake && !taken.contains(other)).then(|| {
        let (id, other) = (text::one_line(id), text::one_line(other));
        format!("the work named {id} is taken for that of {id}, and not of their namesake {other}. If that is wrong, rename it to the whole id, and use `attempt` in adjustments.toml for {id}")
    })
}
