//! The students of a Canvas download, and their uploads.

use std::collections::{BTreeMap, HashSet};

use super::names::{fits, is_number};
use super::student::{Download, Entry, Glance, Student};
use crate::text;

/// `{student}[_LATE]_{user id}_{file id}_{file}`, or `[LATE_]anon_{anonymous id}_{file id}_{file}`
#[derive(Debug, PartialEq, Eq)]
pub struct Name<'a> {
    pub student: &'a str,
    pub id: &'a str,
    pub late: bool,
    /// Grows with each upload. 0 for a text or a link, which have none.
    pub upload: u64,
    pub file: &'a str,
}

impl<'a> Name<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        let anonymous = name.strip_prefix("LATE_").unwrap_or(name);
        if let Some(rest) = anonymous
            .strip_prefix("anon_")
            .filter(|it| !it.starts_with("LATE_"))
        {
            return Self::after("anon", anonymous != name, rest);
        }
        name.match_indices('_').find_map(|(at, _)| {
            let student = &name[..at];
            let on_time = student
                .strip_suffix("_LATE")
                .or(student.strip_suffix("_late"));
            let parsed = Self::after(
                on_time.unwrap_or(student),
                on_time.is_some(),
                &name[at + 1..],
            );
            parsed.filter(|parsed| is_number(parsed.id))
        })
    }

    fn after(student: &'a str, late: bool, rest: &'a str) -> Option<Self> {
        let (id, rest) = rest.split_once('_')?;
        let (upload, file) = match rest {
            "text.html" | "link.html" => (0, rest),
            _ => {
                let (upload, file) = rest.split_once('_').filter(|(it, _)| is_number(it))?;
                (upload.parse().ok()?, file)
            }
        };
        (!file.is_empty()).then_some(Self {
            student,
            id,
            late,
            upload,
            file,
        })
    }

    /// The file's name without the `-1` or the UUID that Canvas adds to a name that it has seen.
    pub fn own_name(&self) -> String {
        const UUID: &str = "-########-####-####-####-############";
        let without_suffix = |at: usize| {
            let (stem, ending) = self.file.split_at(at);
            let uuid = stem
                .len()
                .checked_sub(UUID.len())
                .and_then(|at| stem.split_at_checked(at));
            let uuid = uuid.filter(|(_, uuid)| fits(uuid, UUID, u8::is_ascii_hexdigit));
            let count = stem
                .rsplit_once('-')
                .filter(|(_, it)| is_number(it) && it.len() <= 2);
            let (own, _) = uuid.or(count).filter(|(own, _)| !own.is_empty())?;
            Some(format!("{own}{ending}"))
        };
        // The suffix stands before the whole of an ending such as `.tar.gz`.
        let dots = self.file.rmatch_indices('.').map(|(at, _)| at);
        let own = dots.chain([self.file.len()]).find_map(without_suffix);
        own.unwrap_or_else(|| self.file.to_owned())
    }
}

/// Whether Canvas named `entries`. Its pattern is only two numbers, so `lab_4_1234567_a.c` fits it
/// too, and a class of those must not become one student.
pub fn named(entries: &[Glance], is_nobody: impl Fn(&str) -> bool) -> bool {
    let mut names = Vec::new();
    let mut others = 0;
    for entry in entries {
        match Name::parse(entry.name).filter(|_| !entry.is_folder) {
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
        && !students.iter().all(|(name, _)| is_nobody(name))
}

pub fn sort<'a, E: Entry>(
    entries: &'a [E],
    is_asked_for: &dyn Fn(&str) -> bool,
) -> Download<'a, E> {
    let (mut download, students) = Download::group("a Canvas download", entries, |name| {
        Name::parse(name).map(|it| ((it.student, it.id), it))
    });
    for ((name, id), entries) in students {
        let mut student = Student::new(name, id);
        let mut by_name: BTreeMap<String, Vec<(Name, &E)>> = BTreeMap::new();
        for upload in entries {
            by_name.entry(upload.0.own_name()).or_default().push(upload);
        }
        for (name, uploads) in by_name {
            add_latest(&mut student, &name, uploads, is_asked_for(&name));
        }
        download.students.push(student);
    }
    download
}

/// Adds the latest of the `uploads` that have one `name` once Canvas's suffix is gone.
fn add_latest<'a, E>(
    student: &mut Student<'a, E>,
    name: &str,
    mut uploads: Vec<(Name, &'a E)>,
    is_asked_for: bool,
) {
    let count = uploads.len();
    if count > 1 && !is_asked_for && uploads.iter().all(|(it, _)| it.file != name) {
        // `part-1.c` and `part-2.c` are the student's own names.
        for (stored, entry) in uploads {
            student.late |= stored.late;
            student.add(entry, stored.file);
        }
        return;
    }
    uploads.sort_by_key(|(it, _)| it.upload);
    let Some((latest, entry)) = uploads.pop() else {
        return;
    };
    student.late |= latest.late;
    student.add(entry, name);
    student.earlier.extend(uploads.iter().map(|it| it.1));
    let (name, stored) = (text::one_line(name), text::one_line(latest.file));
    if count > 1 {
        student.notes.push(format!(
            "of {count} attempts at {name} the latest counts, which Canvas stored as {stored}"
        ));
    } else if name != stored {
        student.notes.push(format!(
            "{stored} is read as {name}, since Canvas renames a file that is handed in again"
        ));
    }
}
