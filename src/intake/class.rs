//! A whole class: every student's work, and every entry that is not graded.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::arrival::{Arrival, Arrivals, Class};
use super::assign::Assignments;
use super::choose::Found;
use super::layout::{self, Level};
use super::limits::{CLASS_BYTES, Quota};
use super::names;
use super::roster::Roster;
use super::student::{Delivery, Student};
use super::submission::{Context, Search, Work};
use super::tree::Node;
use crate::error::{Error, Result};
use crate::text;

/// The files that are no student's, by name. A student's lone file may include them.
type Loose<'a> = HashMap<&'a str, &'a Node>;

/// Finds the submissions in a folder, a zip or a tar.
pub fn read_class(path: &Path, search: &Search, context: &Context) -> Result<Class> {
    if path.is_file() && names::source_stem(&layout::file_name(path)).is_some() {
        return Err(Error::Input(format!(
            "{0} is one file, and a class is a folder or an archive. For one submission, run \
             `grader check {0}`",
            path.display()
        )));
    }
    let level = Level::find(
        layout::open(path, &mut Quota::class())?,
        search,
        context.result_folder,
    );
    let roster = Roster::of(level.nodes, search, context.gradebook);
    if roster.students.is_empty() {
        return Err(Error::Input(format!(
            "found no submission in {}. Looked for a Moodle, Canvas or Blackboard download, and for \
             a folder, an archive or a .c file for each student, with {} or another C source",
            path.display(),
            search.sources()
        )));
    }
    let deliveries = roster
        .students
        .iter()
        .flat_map(|it| it.earlier.iter().chain([&it.latest]));
    let contents = deliveries.filter_map(|it| it.contents().ok());
    check_size(path, contents.map(|it| it.source_bytes()).sum())?;

    let loose: Loose = roster.loose.iter().map(|it| (&*it.name, it)).collect();
    let mut held = 0;
    let mut look = |delivery: &Delivery| {
        let found = look(delivery, &loose, search);
        // A source may go by any name, so the sizes that were declared may fall short.
        held += found.source_bytes();
        check_size(path, held).map(|()| found)
    };
    let found = roster.students.iter().map(|it| look(&it.latest));
    let found = found.collect::<Result<Vec<Found>>>()?;
    let assignments = Assignments::of(&found, search).ok_or_else(|| {
        Error::Input(format!(
            "no file in {} is named {}, so nothing tells which assignment this is. {}",
            path.display(),
            search.sources(),
            search.ask()
        ))
    })?;

    let mut students = Vec::new();
    for (student, latest) in roster.students.iter().zip(found) {
        let earlier = student
            .earlier
            .iter()
            .map(&mut look)
            .collect::<Result<_>>()?;
        let named = context.named.iter().filter(|(id, _)| *id == student.id);
        let named: Vec<&str> = named.map(|(_, assignment)| *assignment).collect();
        students.push(arrivals(student, latest, earlier, &assignments, &named));
    }
    students.sort_by(|left, right| left.id.cmp(&right.id));
    let loose = roster
        .loose
        .iter()
        .map(|it| it.ignored("not a student's folder, archive or C source"));
    Ok(Class {
        layout: roster.layout,
        students,
        ignored: level
            .ignored
            .into_iter()
            .chain(roster.ignored)
            .chain(loose)
            .collect(),
        warnings: roster.warnings,
    })
}

/// The attempts of `student`, given what was found in their `latest` and `earlier` deliveries.
fn arrivals(
    student: &Student,
    mut latest: Found,
    earlier: Vec<Found>,
    assignments: &Assignments,
    named: &[&str],
) -> Arrivals {
    let choices = assignments.assign(student, &student.latest, &mut latest, named);
    let mut attempts: BTreeMap<&'static str, Vec<Arrival>> = BTreeMap::new();
    for (delivery, mut found) in student.earlier.iter().zip(earlier) {
        for (name, choice) in assignments.assign(student, delivery, &mut found, &[]) {
            // An earlier attempt brings in no new assignment, and no row for a lack.
            let is_source = assignments.has(name) && choice.work.source().is_some();
            if is_source || choices.iter().any(|(other, _)| *other == name) {
                let arrival = Arrival::new(student, delivery, &found, (name, choice));
                attempts.entry(name).or_default().push(arrival);
            }
        }
    }
    for (name, choice) in choices {
        let arrival = Arrival::new(student, &student.latest, &latest, (name, choice));
        attempts.entry(name).or_default().push(arrival);
    }
    Arrivals {
        id: student.id.clone(),
        lms_id: student.lms_id.clone(),
        lms: student.lms,
        attempts,
    }
}

fn check_size(path: &Path, source_bytes: u64) -> Result<()> {
    if source_bytes <= CLASS_BYTES {
        return Ok(());
    }
    let limit = text::size(CLASS_BYTES);
    let cause = format!(
        "its sources are past the size limit of {limit} for a class. Grade it in parts, with --add"
    );
    Err(Error::unreadable(path, cause))
}

/// Looks through the entries of one delivery.
fn look(delivery: &Delivery, loose: &Loose, search: &Search) -> Found {
    let beside = |path: &str| {
        loose
            .get(path)
            .filter(|_| delivery.is_lone())
            .map(|&node| node.clone())
    };
    let mut found = match delivery.contents() {
        Ok(contents) => Found::among(&contents, &beside, search),
        Err((node, cause)) => {
            let name = text::file_name(&node.name);
            let entries = delivery.parts.iter().map(|it| it.node.ignored(&cause));
            return Found {
                entries: entries.collect(),
                ..Found::unreadable(format!("cannot read {name}: {cause}"), search)
            };
        }
    };
    let choices = found.assigned.iter_mut().map(|(_, it)| it);
    for choice in choices.chain(&mut found.unassigned) {
        if let (true, Work::Source(source)) = (delivery.is_lone(), &mut choice.work) {
            source.name = None;
        }
    }
    found
}
