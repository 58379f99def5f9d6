//! The students of a Canvas download, and their uploads.

mod name;
mod reading;

use std::collections::{BTreeMap, HashSet};

pub use name::CanvasName;
use reading::Readings;

use super::names::group;
use crate::intake::names;
use crate::intake::student::{ClassEntries, Delivery, FoundStudent, Obstacle, Part};
use crate::intake::submission::Query;
use crate::intake::tree::Node;
use crate::lms::Lms;
use crate::lms::feedback::Address;
use crate::lms::gradebook::Gradebook;
use crate::lms::spelling::is_number;
use crate::lms::times::{HandedIn, LmsStatus};
use crate::text;

/// Whether Canvas named `entries`. Its pattern is only two numbers, so `lab_4_1234567_a.c` fits it
/// too, and a class of those must not become one student.
pub fn named(entries: &[Node], query: &Query) -> bool {
    let mut names = Vec::new();
    let mut others = 0;
    for entry in entries {
        match CanvasName::parse(&entry.name).filter(|_| !entry.is_folder()) {
            Some(name) => names.push(name),
            None => others += usize::from(entry.may_be_work()),
        }
    }
    let students: HashSet<_> = names.iter().map(|it| (it.student, it.id)).collect();
    let files: HashSet<_> = names
        .iter()
        .map(|it| (it.student, it.id, it.file))
        .collect();
    names.len() >= others.max(1)
        && names.len() - files.len() <= students.len()
        && !students
            .iter()
            .all(|(name, _)| names::is_common(name, query))
}

pub fn sort(entries: &[Node], query: &Query, export: Option<&Gradebook>) -> ClassEntries {
    let readings = Readings::new(entries, query, export);
    let (mut download, students) = group("a Canvas download", entries, |name| {
        readings.of(name).map(|it| ((it.0.student, it.0.id), it))
    });
    let mut groups = Vec::new();
    for ((name, id), entries) in students {
        let mut student = FoundStudent::in_lms(Lms::Canvas, name, Some(id));
        let mut by_name: BTreeMap<String, Vec<(CanvasName, &Node)>> = BTreeMap::new();
        for ((name, other_reading), entry) in entries {
            if let Some(other) = other_reading {
                student.obstacle = Some(unsure(&entry.name, name, other));
            }
            student.latest.instead_of_file = match (name.upload, name.file) {
                (0, "text.html") => Obstacle::pasted("Canvas", entry),
                (0, "link.html") => Some(Obstacle::link(entry)),
                _ => student.latest.instead_of_file,
            };
            by_name
                .entry(name.own_name())
                .or_default()
                .push((name, entry));
        }
        for (name, uploads) in by_name {
            let is_asked_for = names::assignment(&name, query).is_some();
            add_latest(&mut student, &name, uploads, is_asked_for);
        }
        complete_earlier(&mut student);
        let is_group = match export.and_then(|export| export.is_own_name(name, id)) {
            Some(is_own_name) => !is_own_name,
            None => name.rsplit('_').next().is_some_and(is_number),
        };
        groups.extend(
            Some(name).filter(|_| is_group && !name.is_empty() && student.obstacle.is_none()),
        );
        download.students.push(student);
    }
    if !groups.is_empty() {
        download.warnings.push(format!(
            "these seem to be groups: {}. Canvas names one member of a group, and the other members \
             are not in the download, so only that one's row gets the score. See in Canvas that the \
             others get it too",
            text::list(groups, 10)
        ));
    }
    download
}

fn standing(late: bool) -> LmsStatus {
    let handed_in = match late {
        true => HandedIn::Unknown("Canvas says that it is late, but not by how much".to_owned()),
        false => HandedIn::OnTime,
    };
    LmsStatus {
        late,
        handed_in,
        ..LmsStatus::default()
    }
}

fn unsure(entry: &str, one: CanvasName, other: CanvasName) -> Obstacle {
    Obstacle {
        message: "the name that Canvas gave to the file does not tell whose it is".to_owned(),
        advice: text::one_line(&format!(
            "{entry} is {} of user {}, or else {} of user {}. The ids in Canvas's export may decide, \
             with --gradebook. If not, rename it in the download: for the first, drop the number before \
             its file's name; for the second, start it with {}",
            one.file,
            one.id,
            other.file,
            other.id,
            other.student.replace('_', "")
        )),
    }
}

/// Adds the latest of the `uploads` that have one `name` once Canvas's suffix is gone.
fn add_latest(
    student: &mut FoundStudent,
    name: &str,
    mut uploads: Vec<(CanvasName, &Node)>,
    is_asked_for: bool,
) {
    let is_sure = student.obstacle.is_none();
    let add = |delivery: &mut Delivery, (stored, entry): (CanvasName, &Node), own_name: &str| {
        let address = Address::CanvasFile(stored.to_return(&entry.name));
        let number = Some(stored.upload).filter(|&it| it > 0);
        delivery.standing = standing(delivery.standing.late || stored.late);
        delivery.parts.push(Part {
            return_to: number.filter(|_| is_sure).and(Some(address)),
            number,
            ..Part::upload(entry, own_name)
        });
    };
    let count = uploads.len();
    if count > 1 && !is_asked_for && uploads.iter().all(|(it, _)| it.file != name) {
        // `part-1.c` and `part-2.c` are the student's own names.
        for upload in uploads {
            add(&mut student.latest, upload, upload.0.file);
        }
        return;
    }
    uploads.sort_by_key(|(it, _)| it.upload);
    let Some((latest, entry)) = uploads.pop() else {
        return;
    };
    add(&mut student.latest, (latest, entry), name);
    for upload in uploads {
        add(student.earlier.push_mut(Delivery::default()), upload, name);
    }
    let (name, stored) = (text::one_line(name), text::one_line(latest.file));
    if count == 1 && name != stored {
        student.notes.push(format!(
            "{stored} is read as {name}, since Canvas renames a file that is handed in again"
        ));
    }
}

/// Gives each earlier upload the student's other files, which it may include.
fn complete_earlier(student: &mut FoundStudent) {
    student.earlier.sort_by_key(|it| it.parts[0].number);
    for Delivery { parts, .. } in &mut student.earlier {
        let name = parts[0].node.name.clone();
        let others = student.latest.parts.iter();
        parts.extend(others.filter(|it| it.node.name != name).cloned());
    }
}
