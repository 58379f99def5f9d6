//! A whole class: every student's work, and every entry that is not graded.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::arrival::{Arrival, Arrivals, Class};
use super::assign::Assignments;
use super::choose::Found;
use super::class_entries::ClassEntries;
use super::layout::{self, Level};
use super::limits::{CLASS_BYTES, Quota};
use super::names;
use super::student::{Delivery, FoundStudent};
use super::submission::{ClassContext, Query, Work};
use super::tree::Node;
use crate::error::{Error, Result};
use crate::text;

/// The files that belong to no student, by name. A file such as `e1234567.c` may include them.
type Loose<'a> = HashMap<&'a str, &'a Node>;

/// Finds the submissions in a folder, a zip or a tar.
pub fn read_class(path: &Path, query: &Query, context: &ClassContext) -> Result<Class> {
    if path.is_file() && names::source_stem(&layout::file_name(path)).is_some() {
        return Err(Error::Input(format!(
            "{0} is one file, and a class is a folder or an archive. For one submission, run \
             `grader check {0}`",
            path.display()
        )));
    }
    let level = Level::find(
        layout::open(path, &mut Quota::class())?,
        query,
        context.result_folder,
    );
    let class_entries = ClassEntries::of(level.nodes, query, context.gradebook);
    if class_entries.students.is_empty() {
        return Err(Error::Input(format!(
            "found no submission in {}. Looked for a Moodle, Canvas, Blackboard or Brightspace download, and for \
             a folder, an archive or a .c file for each student, with {} or another C source",
            path.display(),
            query.sources()
        )));
    }
    let deliveries = class_entries
        .students
        .iter()
        .flat_map(|it| it.earlier.iter().chain([&it.latest]));
    let contents = deliveries.filter_map(|it| it.contents().ok());
    check_size(path, contents.map(|it| it.source_bytes()).sum())?;

    let loose: Loose = class_entries
        .loose
        .iter()
        .map(|it| (&*it.name, it))
        .collect();
    let mut held = 0;
    let mut find_sources = |delivery: &Delivery| {
        let found = find_sources(delivery, &loose, query);
        // The check above counted only files named as sources, but `frog.txt` can be one too.
        held += found.source_bytes();
        check_size(path, held).map(|()| found)
    };
    let found = class_entries
        .students
        .iter()
        .map(|it| find_sources(&it.latest));
    let found = found.collect::<Result<Vec<Found>>>()?;
    found.iter().try_for_each(|it| it.check_names_tell(query))?;
    let assignments = Assignments::of(&found, query).ok_or_else(|| {
        Error::Input(format!(
            "no file in {} is named {}, so nothing tells which assignment this is. {}",
            path.display(),
            query.sources(),
            query.advice_to_name_assignment()
        ))
    })?;

    let mut students = Vec::new();
    for (student, latest) in class_entries.students.iter().zip(found) {
        let earlier = student
            .earlier
            .iter()
            .map(&mut find_sources)
            .collect::<Result<_>>()?;
        let named = context.named.iter().filter(|(id, _)| *id == student.id);
        let named: Vec<&str> = named.map(|(_, assignment)| *assignment).collect();
        students.push(arrivals(student, latest, earlier, &assignments, &named));
    }
    students.sort_by(|left, right| left.id.cmp(&right.id));
    let loose = class_entries
        .loose
        .iter()
        .map(|it| it.ignored("not a student's folder, archive or C source"));
    Ok(Class {
        layout: class_entries.layout,
        students,
        ignored: level
            .ignored
            .into_iter()
            .chain(class_entries.ignored)
            .chain(loose)
            .collect(),
        warnings: class_entries.warnings,
    })
}

/// The attempts of `student`, given what was found in their `latest` and `earlier` deliveries.
fn arrivals(
    student: &FoundStudent,
    mut latest: Found,
    earlier: Vec<Found>,
    assignments: &Assignments,
    named: &[&str],
) -> Arrivals {
    let choices = assignments.assign(student, &student.latest, &mut latest, named);
    let mut attempts: BTreeMap<&'static str, Vec<Arrival>> = BTreeMap::new();
    for (delivery, mut found) in student.earlier.iter().zip(earlier) {
        for (name, choice) in assignments.assign(student, delivery, &mut found, &[]) {
            // An earlier attempt is kept if it has a source for one of the class's assignments, or
            // if the latest attempt has a result for this assignment anyway.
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

/// Finds the sources among the entries of one delivery.
fn find_sources(delivery: &Delivery, loose: &Loose, query: &Query) -> Found {
    let beside = |path: &str| {
        loose
            .get(path)
            .filter(|_| delivery.is_lone())
            .map(|&node| node.clone())
    };
    let mut found = match delivery.contents() {
        Ok(contents) => Found::among(&contents, &beside, query),
        Err((node, cause)) => {
            let name = text::file_name(&node.name);
            let entries = delivery.parts.iter().map(|it| it.node.ignored(&cause));
            return Found {
                entries: entries.collect(),
                ..Found::unreadable(format!("cannot read {name}: {cause}"), query)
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
