//! Finds the rows of a submission: a student's by id and never by name, and a Moodle group's by the
//! worksheet's column of groups.

use std::collections::{BTreeSet, HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::structure::Structure;
use crate::lms::sheet::Row;
use crate::lms::spelling::{self, in_any_code_page, is_legacy, letters, names_person};

/// A submission's id, and its id in the LMS.
pub type IdPair<'a> = (&'a str, Option<&'a str>);

type Rows = HashMap<String, BTreeSet<usize>>;

/// The rows of an export, by each of their ids.
#[derive(Default)]
pub struct RowIndex {
    by_key: Rows,
    by_any_id: Rows,
    by_repository: Rows,
}

/// The rows that one submission could be for.
pub struct Fit {
    pub rows: Vec<usize>,
    /// True if the submission is for every one of these rows; false if we cannot tell which.
    pub is_certain: bool,
}

pub struct Matches {
    /// One for each submission.
    pub fits: Vec<Fit>,
    /// Whether the download's ids were not used, as they may be those of groups.
    pub doubts_ids: bool,
}

impl RowIndex {
    pub fn new(structure: &Structure, rows: &[Row]) -> Self {
        let mut index = Self::default();
        for &at in &structure.students {
            let row = &rows[at];
            let add = |rows: &mut Rows, id: &str| {
                if !id.is_empty() {
                    rows.entry(spelling::id(id)).or_default().insert(at);
                }
            };
            add(&mut index.by_key, structure.key(row));
            add(&mut index.by_any_id, structure.key(row));
            for &column in &structure.ids {
                add(&mut index.by_any_id, row.get(column));
            }
            if let Some(column) = structure.repository {
                add(&mut index.by_repository, row.get(column));
            }
        }
        index
    }

    pub fn row_of_key(&self, key: &str) -> Option<usize> {
        self.by_key.get(&spelling::id(key))?.first().copied()
    }

    /// The rows of each of `students`.
    pub fn find(&self, structure: &Structure, rows: &[Row], students: &[IdPair]) -> Matches {
        let names: Vec<&str> = students.iter().map(name_in_download).collect();
        // The row of the participant who has both the number and the name of a download's entry.
        let own_row = |(name, (_, lms_id)): (&&str, &IdPair)| {
            let row = &rows[self.row_of_key((*lms_id)?)?];
            // Under blind marking, every entry is named `Participant`.
            let word = row.get(structure.key).trim_end_matches(char::is_numeric);
            let is_blind = letters(word) == letters(name);
            (is_blind || names_person(name, &structure.name(row))).then_some(row)
        };
        let own_rows: Vec<Option<&Row>> = names.iter().zip(students).map(own_row).collect();
        let participants = own_rows.iter().flatten().count();

        let groups_in = |column| GroupRows::new(structure, rows, column);
        let groups = structure.group.map(groups_in).or_else(|| {
            let count =
                |groups: &GroupRows| names.iter().filter_map(|name| groups.fit(name)).count();
            let best = structure
                .possible_groups
                .clone()
                .map(groups_in)
                .max_by_key(count);
            best.filter(|groups| count(groups) > participants)
        });
        let numbered = students
            .iter()
            .zip(&names)
            .filter(|((_, lms_id), _)| lms_id.is_some());
        let numbered: Vec<&str> = numbered.map(|(_, name)| *name).collect();
        let is_blind = numbered.len() > 1 && numbered.iter().all(|name| *name == numbered[0]);
        let doubts_ids = groups.is_none()
            && !structure.possible_groups.is_empty()
            && !numbered.is_empty()
            && participants == 0
            && !is_blind;

        let fit = |((&(id, lms_id), name), own_row): ((&IdPair, &&str), &Option<&Row>)| {
            if let Some(fit) = groups.as_ref().and_then(|groups| groups.fit(name)) {
                return fit;
            }
            // Moodle numbers its groups apart from its participants. Older versions name a group's
            // work `{group}-{member}`, with the member's number.
            let is_participant = groups.as_ref().map_or(!doubts_ids, |groups| {
                own_row.is_some_and(|row| letters(name).contains(&letters(row.get(groups.column))))
            });
            let id = spelling::id(id);
            let found = self.by_repository.get(&id).or_else(|| match lms_id {
                Some(lms_id) => self
                    .by_key
                    .get(&spelling::id(lms_id))
                    .filter(|_| is_participant),
                None => self.by_any_id.get(&id),
            });
            let rows: Vec<usize> = found.into_iter().flatten().copied().collect();
            Fit {
                is_certain: rows.len() == 1,
                rows,
            }
        };
        let fits = students
            .iter()
            .zip(&names)
            .zip(&own_rows)
            .map(fit)
            .collect();
        Matches { fits, doubts_ids }
    }
}

/// An id without the LMS id that is added for namesakes: `Sample One (12)` gives `Sample One`.
fn name_in_download<'a>((id, lms_id): &IdPair<'a>) -> &'a str {
    let name = lms_id.and_then(|lms_id| id.strip_suffix(&format!(" ({lms_id})")));
    name.unwrap_or(id)
}

/// The rows of a worksheet, by the group that one column names.
struct GroupRows<'a> {
    column: usize,
    /// For each folder name in a download: the rows, and the group names that give that folder
    /// name.
    members: HashMap<String, (Vec<usize>, HashSet<&'a [u8]>)>,
    is_legacy: bool,
}

impl<'a> GroupRows<'a> {
    fn new(structure: &Structure, rows: &'a [Row], column: usize) -> Self {
        let cells = || {
            structure
                .students
                .iter()
                .map(|&at| (at, rows[at].get(column)))
        };
        let mut groups = Self {
            column,
            members: HashMap::new(),
            is_legacy: cells().any(|(_, group)| is_legacy(group)),
        };
        for (at, group) in cells().filter(|(_, group)| !group.is_empty()) {
            let (members, names) = groups.members.entry(groups.folder(group)).or_default();
            members.push(at);
            names.insert(rows[at].bytes(column));
        }
        groups
    }

    /// What is left of a group's name in a download. Moodle escapes it as HTML, turns `_` into a
    /// space, and drops what a file name may not hold.
    fn folder(&self, group: &str) -> String {
        let group = group
            .replace("&amp;", "")
            .replace("amp;", "")
            .replace('_', " ");
        let kept: String = group
            .nfc()
            .filter(|it| !"&<>\"`|':\\/".contains(*it))
            .collect();
        let kept = kept.split_whitespace().collect::<Vec<_>>().join(" ");
        if self.is_legacy {
            in_any_code_page(&kept)
        } else {
            kept
        }
    }

    fn fit(&self, name: &str) -> Option<Fit> {
        let (rows, names) = self.members.get(&self.folder(name))?;
        let is_certain = names.len() == 1;
        Some(Fit {
            rows: rows.clone(),
            is_certain,
        })
    }
}
