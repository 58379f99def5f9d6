//! What only the whole class shows of one submission: its neighbours, its copies, and the
//! assignments that its student lacks.

use std::collections::{BTreeMap, BTreeSet};

use crate::flags;
use crate::intake::Source;
use crate::outcome::{Flag, Lack, StaffDetails, StaffOnly};
use crate::report::html::Neighbour;
use crate::report::natural_key;
use crate::store;

/// How many of a copy's twins its staff page shows beside it.
const MOST_TWINS: usize = 2;

/// A submission by its assignment and its id.
pub type Key<'a> = (&'a str, &'a str);

pub struct Classmates<'a> {
    /// In the order of the class table, one assignment after the other.
    rows: Vec<Classmate<'a>>,
    places: BTreeMap<Key<'a>, usize>,
    assignments: BTreeSet<&'a str>,
}

struct Classmate<'a> {
    key: Key<'a>,
    source: Option<&'a Source>,
    shared_upload: Option<u64>,
    page: String,
    copy: Option<Flag>,
}

impl<'a> Classmates<'a> {
    /// `class` has each submission with the source that its student handed in, and the number of
    /// the upload if they share that with a group.
    pub fn new(
        class: impl Iterator<Item = (Key<'a>, Option<&'a Source>, Option<u64>)>,
        starter_of: impl Fn(&str) -> Option<&'a Source>,
    ) -> Self {
        let row = |(key, source, shared_upload): (Key<'a>, _, _)| Classmate {
            key,
            source,
            shared_upload,
            page: store::staff_page(key.1, key.0),
            copy: None,
        };
        let mut rows: Vec<Classmate<'a>> = class.map(row).collect();
        rows.sort_by_cached_key(|row| (row.key.0, natural_key(row.key.1), row.key.1));
        for rows in rows.chunk_by_mut(|left, right| left.key.0 == right.key.0) {
            flag_copies(rows, starter_of(rows[0].key.0));
        }
        Self {
            places: rows
                .iter()
                .enumerate()
                .map(|(place, row)| (row.key, place))
                .collect(),
            assignments: rows.iter().map(|row| row.key.0).collect(),
            rows,
        }
    }

    /// The start of what the staff sees of `key`.
    pub fn staff(&self, key: Key<'_>) -> StaffOnly {
        let row = &self.rows[self.places[&key]];
        let twin = |id: &String| {
            let source = self.rows[*self.places.get(&(key.0, id))?].source?;
            Some((id.clone(), super::record::texts(source).into_iter().next()?))
        };
        let lacking = self
            .assignments
            .iter()
            .filter(|&&other| !self.places.contains_key(&(other, key.1)));
        StaffOnly {
            flags: row.copy.iter().cloned().collect(),
            details: StaffDetails {
                twins: row
                    .copy
                    .iter()
                    .flat_map(|copy| &copy.with)
                    .filter_map(twin)
                    .take(MOST_TWINS)
                    .collect(),
                twin_pages: (row.copy.iter().flat_map(|copy| &copy.with))
                    .map(|id| (id.clone(), store::staff_page(id, key.0)))
                    .collect(),
                ..StaffDetails::default()
            },
            lacks: lacking
                .map(|&other| Lack {
                    assignment: other.to_owned(),
                    settled: false,
                })
                .collect(),
            staff_report: Some(row.page.clone()),
            ..StaffOnly::default()
        }
    }

    /// The submissions before and after `key`.
    pub fn neighbours(&self, key: Key<'_>) -> [Option<Neighbour<'_>>; 2] {
        let place = self.places[&key];
        [place.checked_sub(1), Some(place + 1)].map(|place| {
            let row = self.rows.get(place?)?;
            Some(Neighbour {
                id: row.key.1,
                assignment: row.key.0,
                page: &row.page,
            })
        })
    }
}

/// Flags the copies among the `rows` of one assignment. A group's one upload is no copy of itself,
/// so its first member stands for all.
fn flag_copies(rows: &mut [Classmate<'_>], starter: Option<&Source>) {
    let mut firsts: BTreeMap<u64, usize> = BTreeMap::new();
    let stands_for = |(place, row): (usize, &Classmate<'_>)| {
        row.shared_upload
            .map_or(place, |it| *firsts.entry(it).or_insert(place))
    };
    let stands_for: Vec<usize> = rows.iter().enumerate().map(stands_for).collect();
    let compared = rows
        .iter()
        .enumerate()
        .filter(|&(place, _)| stands_for[place] == place);
    let (places, sources): (Vec<usize>, Vec<(&str, &Source)>) = compared
        .filter_map(|(place, row)| Some((place, (row.key.1, row.source?))))
        .unzip();
    let copies: BTreeMap<usize, Option<Flag>> = places
        .into_iter()
        .zip(flags::copies(&sources, starter))
        .collect();
    for (row, place) in rows.iter_mut().zip(stands_for) {
        row.copy = copies.get(&place).cloned().flatten();
    }
}
