//! A whole class: every student's work, and every entry that is not graded.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::assign::Assignments;
use super::choose::{Choice, Found};
use super::includes::Find;
use super::layout::{self, Level};
use super::limits::{CLASS_BYTES, Quota};
use super::names;
use super::roster::Roster;
use super::student::Student;
use super::submission::{ChosenFile, Class, Context, Search, Submission, Work};
use super::tree::Node;
use crate::error::{Error, Result};
use crate::text;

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
    let mut roster = Roster::of(level.nodes, search, context.gradebook);
    if roster.students.is_empty() {
        return Err(Error::Input(format!(
            "found no submission in {}. Looked for a Moodle, Canvas or Blackboard download, and for \
             a folder, an archive or a .c file for each student, with {} or another C source",
            path.display(),
            search.sources()
        )));
    }
    let contents = roster.students.iter().filter_map(|it| it.contents().ok());
    check_size(path, contents.map(|it| it.source_bytes()).sum())?;
    let mut found = look_at_all(path, &mut roster, search, context.chosen_files)?;
    let assignments = Assignments::of(&found, search).ok_or_else(|| {
        Error::Input(format!(
            "no file in {} is named {}, so nothing tells which assignment this is. {}",
            path.display(),
            search.sources(),
            search.ask()
        ))
    })?;

    let mut class = Class {
        layout: roster.layout,
        submissions: Vec::new(),
        ignored: [level.ignored, roster.ignored].concat(),
        warnings: roster.warnings,
    };
    class.ignored.extend(
        roster
            .loose
            .iter()
            .map(|it| it.ignored("not a student's folder, archive or C source")),
    );
    let mut used = HashSet::new();
    for (student, found) in roster.students.iter().zip(&mut found) {
        for (assignment, mut choice) in assignments.assign(student, found) {
            let origins = std::mem::take(&mut choice.used);
            class
                .submissions
                .push(submission(student, assignment, choice, &origins, found));
            used.extend(origins);
        }
        let earlier = student.earlier.iter().map(|(part, _)| &part.node);
        class
            .ignored
            .extend(earlier.map(|node| node.ignored("an earlier attempt")));
        class.ignored.append(&mut found.entries);
    }
    class.ignored.retain(|entry| !used.contains(&entry.path));
    class.ignored.sort_by(|a, b| a.path.cmp(&b.path));
    class
        .submissions
        .sort_by(|a, b| (&a.id, a.assignment).cmp(&(&b.id, b.assignment)));
    class
        .warnings
        .extend(assignments.warnings(&class.submissions));
    Ok(class)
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

/// What each student of `roster` handed in, with the TA's choices made.
fn look_at_all(
    path: &Path,
    roster: &mut Roster,
    search: &Search,
    chosen_files: &[ChosenFile],
) -> Result<Vec<Found>> {
    let places = roster.students.iter().enumerate();
    let places: HashMap<String, usize> = places.map(|(at, it)| (it.id.clone(), at)).collect();
    let is_sought = |it: &&ChosenFile| {
        it.assignment
            .zip(search.chosen)
            .is_none_or(|(own, chosen)| own == chosen)
    };
    let chosen = chosen_files.iter().filter(is_sought);
    let mut chosen: Vec<_> = chosen
        .filter_map(|it| Some((*places.get(&it.id)?, it)))
        .collect();
    chosen.retain(|(at, it)| it.bring_back(&mut roster.students[*at]));

    // A lone file may include the loose files beside it.
    let loose: HashMap<&str, &Node> = roster.loose.iter().map(|it| (&*it.name, it)).collect();
    let beside = |student: &Student, path: &str| {
        loose
            .get(path)
            .filter(|_| student.is_lone())
            .map(|&node| node.clone())
    };
    let (mut found, mut held) = (Vec::new(), 0);
    for student in &roster.students {
        let own = look(student, &|path| beside(student, path), search);
        // A source may go by any name, so the sizes that were declared may fall short.
        held += own.source_bytes();
        check_size(path, held)?;
        found.push(own);
    }
    let only = Assignments::of(&found, search).and_then(|it| it.only());
    for (at, chosen) in chosen {
        let student = &roster.students[at];
        chosen.apply(
            student,
            &mut found[at],
            &|path| beside(student, path),
            search,
            only,
        )?;
    }
    Ok(found)
}

/// Looks through one student's entries.
fn look(student: &Student, beside: Find, search: &Search) -> Found {
    let mut found = match student.contents() {
        Ok(contents) => Found::among(&contents, beside, search),
        Err((node, cause)) => {
            let name = text::file_name(&node.name);
            let entries = student.parts.iter().map(|it| it.node.ignored(&cause));
            return Found {
                entries: entries.collect(),
                ..Found::unreadable(format!("cannot read {name}: {cause}"), search)
            };
        }
    };
    let choices = found.assigned.iter_mut().map(|(_, it)| it);
    for choice in choices.chain(&mut found.unassigned) {
        if let (true, Work::Source(source)) = (student.is_lone(), &mut choice.work) {
            source.name = None;
        }
    }
    found
}

/// `origins` are those of the files that the work is made of, the main one first.
fn submission(
    student: &Student,
    assignment: &'static str,
    choice: Choice,
    origins: &[String],
    found: &Found,
) -> Submission {
    let advice = match (&choice.work, &choice.file_choices[..]) {
        (Work::Error(_), []) => Some(
            "To grade it, get the C file and name it with `source` in adjustments.toml; or set `score`",
        ),
        (Work::Error(_), _) => {
            Some("`file` in adjustments.toml says which file to grade, and `assignment` for what")
        }
        _ => None,
    };
    // The report goes back with the upload that was graded, or else with one that is a source.
    let return_part = student.parts.iter().rev().max_by_key(|part| {
        let is_graded = origins
            .first()
            .is_some_and(|it| Path::new(it).starts_with(&part.node.origin));
        (is_graded, names::source_stem(&part.node.name).is_some())
    });
    Submission {
        id: student.id.clone(),
        assignment,
        lms_id: student.lms_id.clone(),
        late: student.standing.late,
        draft: student.standing.draft,
        handed_in: student.standing.handed_in.clone(),
        notes: [&student.notes[..], &choice.notes].concat(),
        advice: choice
            .advice
            .or(advice.map(str::to_owned))
            .into_iter()
            .collect(),
        file_choices: choice.file_choices,
        return_to: return_part.and_then(|part| part.return_to.clone()),
        has_own_config: found.has_own_config,
        work: choice.work,
    }
}
