//! Finds the rows of a submission, by id and never by name.

use std::collections::{BTreeSet, HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::structure::Structure;
use crate::lms::sheet::Row;

type Rows = HashMap<String, BTreeSet<usize>>;

/// The rows of an export, by each of their ids.
#[derive(Default)]
pub struct Index {
    by_key: Rows,
    by_any_id: Rows,
    by_repository: Rows,
    groups: HashSet<String>,
}

impl Index {
    pub fn new(structure: &Structure, rows: &[Row]) -> Self {
        let mut index = Self::default();
        for &at in &structure.students {
            let row = &rows[at];
            let add = |rows: &mut Rows, id: &str| {
                if !id.is_empty() {
                    rows.entry(plain(id)).or_default().insert(at);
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
            index
                .groups
                .extend(structure.group.map(|column| plain(row.get(column))));
        }
        index
    }

    /// Every row that could be the student's.
    pub fn rows(&self, id: &str, lms_id: Option<&str>) -> Vec<usize> {
        let id = plain(id);
        let rows = self.by_repository.get(&id).or_else(|| match lms_id {
            // Moodle numbers its groups apart from its participants.
            Some(_) if self.groups.contains(&id) => None,
            Some(lms_id) => self.by_key.get(&plain(lms_id)),
            None => self.by_any_id.get(&id),
        });
        rows.into_iter().flatten().copied().collect()
    }
}

/// An id without its case and without what a spreadsheet does to a number: `'007`, `="007"`,
/// `7.0` and `7` are one.
fn plain(id: &str) -> String {
    let number = id
        .trim_start_matches(['\'', '=', '"'])
        .trim_end_matches('"');
    let zeros = number
        .rsplit_once(['.', ','])
        .filter(|(_, zeros)| ["0", "00"].contains(zeros));
    let number = zeros.map_or(number, |(whole, _)| whole);
    if !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()) {
        format!("0{}", number.trim_start_matches('0'))
    } else {
        id.to_lowercase().nfc().collect()
    }
}
