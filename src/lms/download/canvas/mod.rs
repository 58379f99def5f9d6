//! The students of a Canvas download, and their uploads.

mod name;
mod reading;

use std::collections::{BTreeMap, HashSet};

pub use name::CanvasName;
use reading::Readings;

use super::student::{
    Address, Entry, EntrySummary, Handouts, LmsAttempt, LmsStudent, Obstacle, SortedDownload,
    Upload,
};
use crate::lms::gradebook::Gradebook;
use crate::lms::spelling::is_number;
use crate::lms::times::{HandedIn, LmsStatus};
use crate::text;

/// Whether Canvas named `entries`. Its pattern is only two numbers, so `lab_4_1234567_a.c` fits it
/// too, and a class of those must not become one student.
pub fn named(entries: &[EntrySummary], handouts: &impl Handouts) -> bool {
    let mut names = Vec::new();
    let mut others = 0;
    for entry in entries {
        match CanvasName::parse(entry.name).filter(|_| !entry.is_folder) {
            Some(name) => names.push(name),
            None => others += usize::from(entry.may_be_work),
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
            .all(|(name, _)| handouts.is_common_word(name))
}

pub fn sort<'a, E: Entry>(
    entries: &'a [E],
    handouts: &impl Handouts,
    export: Option<&Gradebook>,
) -> SortedDownload<'a, E> {
    let readings = Readings::new(entries.iter().map(E::name), handouts, export);
    let (mut download, students) = SortedDownload::group("a Canvas download", entries, |name| {
        readings.of(name).map(|it| ((it.0.student, it.0.id), it))
    });
    let mut groups = Vec::new();
    for ((name, id), entries) in students {
        let mut student = LmsStudent::new(name, Some(id));
        student.latest.standing = standing(false);
        let mut by_name: BTreeMap<String, Vec<(CanvasName, &E)>> = BTreeMap::new();
        for ((name, other_reading), entry) in entries {
            if let Some(other) = other_reading {
                student.obstacle = Some(unsure(entry.name(), name, other));
            }
            student.latest.instead_of_file = match (name.upload, name.file) {
                (0, "text.html") => Obstacle::pasted("Canvas", entry.name(), &entry.text()),
                (0, "link.html") => Some(Obstacle::link(entry.name())),
                _ => student.latest.instead_of_file,
            };
            by_name
                .entry(name.own_name())
                .or_default()
                .push((name, entry));
        }
        for (name, uploads) in by_name {
            add_latest(&mut student, &name, uploads, handouts.asks_for(&name));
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
fn add_latest<'a, E: Entry>(
    student: &mut LmsStudent<'a, E>,
    name: &str,
    mut uploads: Vec<(CanvasName, &'a E)>,
    is_asked_for: bool,
) {
    let is_sure = student.obstacle.is_none();
    let upload = |stored: CanvasName, entry: &'a E, own_name: &str| {
        let address = Address::CanvasFile(stored.to_return(entry.name()));
        let number = Some(stored.upload).filter(|&it| it > 0);
        Upload {
            number,
            ..Upload::new(
                entry,
                own_name,
                number.filter(|_| is_sure).and(Some(address)),
            )
        }
    };
    let count = uploads.len();
    if count > 1 && !is_asked_for && uploads.iter().all(|(it, _)| it.file != name) {
        // `part-1.c` and `part-2.c` are the student's own names.
        for (stored, entry) in uploads {
            student.latest.standing = standing(student.latest.standing.late || stored.late);
            student
                .latest
                .uploads
                .push(upload(stored, entry, stored.file));
        }
        return;
    }
    uploads.sort_by_key(|(it, _)| it.upload);
    let Some((latest, entry)) = uploads.pop() else {
        return;
    };
    student.latest.standing = standing(student.latest.standing.late || latest.late);
    student.latest.uploads.push(upload(latest, entry, name));
    for (stored, entry) in uploads {
        student.earlier.push(LmsAttempt {
            uploads: vec![upload(stored, entry, name)],
            ..LmsAttempt::new(standing(stored.late))
        });
    }
    let (name, stored) = (text::one_line(name), text::one_line(latest.file));
    if count == 1 && name != stored {
        student.notes.push(format!(
            "{stored} is read as {name}, since Canvas renames a file that is handed in again"
        ));
    }
}

/// Gives each earlier upload the student's other files, which it may include.
fn complete_earlier<E>(student: &mut LmsStudent<'_, E>) {
    student.earlier.sort_by_key(|it| it.uploads[0].number);
    for attempt in &mut student.earlier {
        let name = attempt.uploads[0].own_name.clone();
        let others = student
            .latest
            .uploads
            .iter()
            .filter(|it| it.own_name != name);
        attempt.uploads.extend(others.cloned());
    }
}
