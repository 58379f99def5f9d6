//! A whole class: every student's work, and every entry that is not graded.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use super::choose::{Choice, Found};
use super::layout::{self, Level};
use super::limits::Quota;
use super::roster::{Part, Roster, Student};
use super::submission::{Class, Context, Search, Submission, Wanted, Work};
use super::tree::Node;
use super::unpack::Contents;
use super::{archive, looks, names};
use crate::error::{Error, Result};
use crate::lms::times::HandedIn;
use crate::text;

/// Finds the submissions in a folder, a zip or a tar. `result_folder` is not taken for a student.
pub fn class(path: &Path, search: &Search, result_folder: Option<&Path>) -> Result<Class> {
    let context = Context {
        result_folder,
        ..Context::default()
    };
    read_class(path, search, &context)
}

/// Finds the submissions in a folder, a zip or a tar.
pub fn read_class(path: &Path, search: &Search, context: &Context) -> Result<Class> {
    let result_folder = context.result_folder;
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
        result_folder,
    );
    let roster = Roster::of(level.nodes, search);
    if roster.students.is_empty() {
        return Err(Error::Input(format!(
            "found no submission in {}. Looked for a Moodle, Canvas or Blackboard download, and for \
             a folder, an archive or a .c file for each student, with {} or another C source",
            path.display(),
            search.sources()
        )));
    }
    let loose: HashMap<&str, &Node> = roster.loose.iter().map(|it| (&*it.name, it)).collect();
    let found: Vec<Found> = roster
        .students
        .iter()
        .map(|it| look(it, &loose, search))
        .collect();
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
    for (student, mut found) in roster.students.into_iter().zip(found) {
        for (assignment, choice) in assignments.assign(&student, &mut found) {
            used.extend(choice.used);
            class.submissions.push(Submission {
                id: student.id.clone(),
                assignment,
                lms_id: student.lms_id.clone(),
                late: student.late,
                draft: false,
                handed_in: HandedIn::Unstated,
                advice: Vec::new(),
                has_own_config: found.has_own_config,
                notes: [&student.notes[..], &choice.notes].concat(),
                work: choice.work,
            });
        }
        class.ignored.extend(
            student
                .earlier
                .iter()
                .map(|it| it.ignored("an earlier attempt")),
        );
        class.ignored.extend(found.entries);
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

/// Looks through one student's entries. A lone file may include the `loose` files beside it.
fn look(student: &Student, loose: &HashMap<&str, &Node>, search: &Search) -> Found {
    let unreadable = |node: &Node, cause: String| {
        let name = text::one_line(&node.name);
        let mut found = Found::unreadable(format!("cannot read {name}: {cause}"), search);
        found.entries = student
            .parts
            .iter()
            .map(|it| it.node().ignored(&cause))
            .collect();
        found
    };
    let mut nodes = Vec::new();
    for part in &student.parts {
        let inside = match part {
            Part::Container(node) if node.is_folder() => node.children(),
            Part::Container(node) => archive::open(node, &mut Quota::submission()),
            Part::Named(node) | Part::Lone(node) => Ok(vec![node.clone()]),
        };
        match inside {
            Ok(inside) => nodes.extend(inside),
            Err(cause) => return unreadable(part.node(), cause),
        }
    }
    let contents = match Contents::of(nodes) {
        Ok(contents) => contents,
        Err(cause) => return unreadable(student.parts[0].node(), cause),
    };
    let is_lone = matches!(student.parts[..], [Part::Lone(_)]);
    let beside = |path: &str| {
        loose
            .get(path)
            .filter(|_| is_lone)
            .map(|&node| node.clone())
    };
    let mut found = Found::among(contents, &beside, search);
    for choice in found
        .assigned
        .iter_mut()
        .map(|(_, it)| it)
        .chain(&mut found.unassigned)
    {
        if let (true, Work::Source(source)) = (is_lone, &mut choice.work) {
            source.name = None;
        }
    }
    found
}

/// The assignments of a class.
struct Assignments<'a> {
    /// Each with whether most students handed it in.
    present: Vec<(&'a Wanted<'a>, bool)>,
    search: &'a Search<'a>,
}

impl<'a> Assignments<'a> {
    /// `None` if nothing tells any assignment.
    fn of(found: &[Found], search: &'a Search<'a>) -> Option<Self> {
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
    fn assign(&self, student: &Student, found: &mut Found) -> Vec<(&'static str, Choice)> {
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
                None if student.earlier.iter().any(looks::may_be_work) => Choice::bare(Work::Error(
                    "the latest attempt holds no C source, but an earlier one may. To grade that one, \
                     remove the files of the latest"
                        .to_owned(),
                )),
                None => found.missing(wanted),
            };
            choices.push((wanted.assignment, choice));
        }
        choices
    }

    /// The error for work that could be for any of the assignments.
    fn undecided(&self, choice: &Choice) -> Choice {
        let file = match &choice.work {
            Work::Source(source) => &source.main.path,
            Work::NotC { file, .. } => file,
            _ => return choice.clone(),
        };
        Choice::bare(Work::Error(format!(
            "the name {} does not tell which assignment it is for. {}",
            text::one_line(file),
            self.search.ask()
        )))
    }

    /// Names the students who lack an assignment that most handed in.
    fn warnings(&self, submissions: &[Submission]) -> Vec<String> {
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
