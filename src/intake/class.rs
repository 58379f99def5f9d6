//! A whole class: every student's work, and every entry that is not graded.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::arrival::{Arrival, Arrivals, Class};
use super::assign::Assignments;
use super::choose::Found;
use super::layout::{self, Level};
use super::limits::{CLASS_BYTES, Quota};
use super::names;
use super::student::{ClassEntries, Delivery, FoundStudent};
use super::submission::{ClassContext, Query, Work};
use super::tree::Node;
use crate::c::source::Source;
use crate::error::{Error, Result};
use crate::text;

/// A folder, a zip or a tar with its students found, before it is settled what it is for.
pub struct Download<'a> {
    path: &'a Path,
    query: &'a Query<'a>,
    named: &'a [(&'a str, &'a str)],
    entries: ClassEntries,
    /// For each student, what their latest delivery holds.
    latest: Vec<Found>,
    /// The same for their earlier ones.
    earlier: Vec<Vec<Found>>,
}

/// The submissions at `path`, for all the assignments that it holds.
pub fn read_class(path: &Path, query: &Query, context: &ClassContext) -> Result<Class> {
    let download = Download::read(path, query, context)?;
    let only = query.only().map(|it| vec![it.assignment]);
    match &only.unwrap_or_else(|| download.assignments())[..] {
        [] => Err(download.shows_no_assignment()),
        held => Ok(download.class(held, false)),
    }
}

impl<'a> Download<'a> {
    pub fn read(path: &'a Path, query: &'a Query<'a>, context: &ClassContext<'a>) -> Result<Self> {
        let entries = class_entries(path, query, context)?;
        let deliveries =
            (entries.students.iter()).flat_map(|it| it.earlier.iter().chain([&it.latest]));
        let contents = deliveries.filter_map(|it| it.contents().ok());
        check_size(path, contents.map(|it| it.source_bytes()).sum())?;

        let loose: Loose = entries.loose.iter().map(|it| (&*it.name, it)).collect();
        let mut held = 0;
        let mut find_sources = |delivery: &Delivery| {
            let found = find_sources(delivery, &loose, query);
            // The check above counted only files named as sources, but `frog.txt` can be one too.
            held += found.source_bytes();
            check_size(path, held).map(|()| found)
        };
        let (mut latest, mut earlier) = (Vec::new(), Vec::new());
        for student in &entries.students {
            latest.push(find_sources(&student.latest)?);
            let found = student.earlier.iter().map(&mut find_sources);
            earlier.push(found.collect::<Result<_>>()?);
        }
        (latest.iter()).try_for_each(|it| it.check_names_tell(query))?;
        Ok(Self {
            path,
            query,
            named: context.named,
            entries,
            latest,
            earlier,
        })
    }

    /// Those that it holds a file for.
    pub fn assignments(&self) -> Vec<&'static str> {
        let names = self.query.sought().map(|it| it.assignment);
        let is_held = |name: &&str| self.latest.iter().any(|it| it.has(name));
        names.filter(is_held).collect()
    }

    /// Whether most students' sources are neither named for an assignment nor `known` already.
    pub fn is_mostly_unknown(&self, known: impl Fn(&Source) -> bool) -> bool {
        let is_known = |found: &&Found| {
            let unnamed = found.unassigned.as_ref().and_then(|it| it.work.source());
            !found.assigned.is_empty() || unnamed.is_some_and(&known)
        };
        let with_source = self.latest.iter().filter(|it| !it.candidates.is_empty());
        let (known, unknown): (Vec<&Found>, Vec<_>) = with_source.partition(is_known);
        unknown.len() > known.len()
    }

    /// The error for a download that has no file for any assignment.
    pub fn shows_no_assignment(&self) -> Error {
        Error::Input(format!(
            "no file in {} is named {}, so nothing tells which assignment this is. {}, or another \
             course with --config",
            self.path.display(),
            self.query.sources(),
            self.query.advice_to_name_assignment()
        ))
    }

    /// Where its files lie that are for other assignments than the `meant` ones, by assignment.
    pub fn files_not_for(&self, meant: &[&str]) -> BTreeMap<&'static str, Vec<String>> {
        let mut files: BTreeMap<_, Vec<String>> = BTreeMap::new();
        for found in &self.latest {
            let own = (found.assigned.iter()).filter(|(name, _)| meant.contains(name));
            let used: Vec<&String> = own.flat_map(|(_, choice)| &choice.used).collect();
            for file in (found.candidates.iter()).filter(|it| !used.contains(&&it.origin)) {
                if let Some(name) = file.assignment.filter(|name| !meant.contains(name)) {
                    files.entry(name).or_default().push(file.origin.clone());
                }
            }
        }
        files
    }

    /// Each student's attempts at the `meant` assignments. If `-a` has named these, a student who
    /// lacks one of them is `missing` for it.
    pub fn class(self, meant: &[&str], are_named: bool) -> Class {
        let assignments = Assignments::of(&self.latest, meant, are_named, self.query);
        let found = self.latest.into_iter().zip(self.earlier);
        let mut students = Vec::new();
        for (student, (latest, earlier)) in self.entries.students.iter().zip(found) {
            let named = self.named.iter().filter(|(id, _)| *id == student.id);
            let named: Vec<&str> = named.map(|(_, assignment)| *assignment).collect();
            students.push(arrivals(student, latest, earlier, &assignments, &named));
        }
        students.sort_by(|left, right| left.id.cmp(&right.id));
        let loose = self.entries.loose.iter();
        let loose = loose.map(|it| it.ignored("not a student's folder, archive or C source"));
        Class {
            layout: self.entries.layout,
            students,
            ignored: self.entries.ignored.into_iter().chain(loose).collect(),
            warnings: self.entries.warnings,
        }
    }
}

/// The entries at `path`, sorted among at least one student.
fn class_entries(path: &Path, query: &Query, context: &ClassContext) -> Result<ClassEntries> {
    if path.is_file() && names::source_stem(&layout::file_name(path)).is_some() {
        return Err(Error::Input(format!(
            "{0} is one file, and a class is a folder or an archive. For one submission, run \
             `grader check {0}`",
            path.display()
        )));
    }
    let top = layout::open(path, &mut Quota::class())?;
    let mut level = Level::find(top, query, context.result_folder);
    if layout::are_one_students(&level.nodes, query) {
        level.nodes = vec![layout::as_student(path, level.nodes, query)?];
    }
    let mut entries = ClassEntries::of(level.nodes, query, context.gradebook);
    if entries.students.is_empty() {
        return Err(Error::Input(format!(
            "found no submission in {}. Looked for a Moodle, Canvas, Blackboard or Brightspace \
             download, and for a folder, an archive or a .c file for each student, with {} or \
             another C source",
            path.display(),
            query.sources()
        )));
    }
    entries.ignored.extend(level.ignored);
    Ok(entries)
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
            // An earlier attempt is kept if it has a source, or if the latest attempt has a result
            // for this assignment anyway.
            let is_source = choice.work.source().is_some();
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

/// The files that belong to no student, by name. A file such as `e1234567.c` may include them.
type Loose<'a> = HashMap<&'a str, &'a Node>;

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
