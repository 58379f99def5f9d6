//! What only the whole class shows of one submission: its neighbours, its copies, and the
//! assignments that its student lacks.

use std::collections::BTreeMap;

use crate::course::Suite;
use crate::flags;
use crate::intake::Source;
use crate::outcome::{Flag, Lack, SourceText, StaffDetails, StaffOnly};
use crate::report::html::Neighbour;
use crate::report::natural_key;
use crate::store;

/// How many of a copy's twins its staff page shows beside it.
const MOST_TWINS: usize = 2;

/// A submission's id, its assignment, the source that its student handed in, and Canvas's number
/// for the upload, which the members of a group share.
type Handed<'a> = (&'a str, &'static str, Option<&'a Source>, Option<u64>);

#[derive(Default)]
pub struct Classmates {
    /// In the order of the class table, one assignment after the other.
    rows: Vec<Classmate>,
    /// By assignment, then by id.
    places: BTreeMap<&'static str, BTreeMap<String, usize>>,
}

struct Classmate {
    id: String,
    assignment: &'static str,
    page: String,
    is_in_group: bool,
    /// The flag, and the main file to show beside its twins.
    copy: Option<(Flag, Option<SourceText>)>,
}

impl Classmates {
    pub fn new<'a>(
        class: impl Iterator<Item = Handed<'a>>,
        suite_of: impl Fn(&str) -> Option<&'a Suite>,
    ) -> Self {
        let (mut all, mut class) = (Self::default(), Vec::from_iter(class));
        class.sort_by_cached_key(|&(id, assignment, ..)| (assignment, natural_key(id), id));
        for rows in class.chunk_by(|left, right| left.1 == right.1) {
            all.add(rows, suite_of(rows[0].1));
        }
        all
    }

    /// Adds the `rows` of one assignment. A group's one upload is no copy of itself, so its first
    /// member stands for all.
    fn add(&mut self, rows: &[Handed<'_>], suite: Option<&Suite>) {
        let mut groups: BTreeMap<u64, Vec<&str>> = BTreeMap::new();
        for (id, upload) in rows.iter().filter_map(|it| Some((it.0, it.3?))) {
            groups.entry(upload).or_default().push(id);
        }
        let compared = rows
            .iter()
            .filter(|it| it.3.is_none_or(|upload| groups[&upload][0] == it.0));
        let sources: Vec<(&str, &Source)> = compared.filter_map(|it| Some((it.0, it.2?))).collect();
        let ids = sources.iter().map(|(id, _)| *id);
        let copies: BTreeMap<&str, Option<Flag>> =
            ids.zip(flags::copies(&sources, suite)).collect();
        for &(id, assignment, source, upload) in rows {
            let members = upload.map_or(std::slice::from_ref(&id), |it| &groups[&it]);
            let main = || super::record::texts(source?).into_iter().next();
            let places = self.places.entry(assignment).or_default();
            places.insert(id.to_owned(), self.rows.len());
            self.rows.push(Classmate {
                id: id.to_owned(),
                assignment,
                page: store::staff_page(id, assignment),
                is_in_group: members.len() > 1,
                copy: (copies.get(members[0]).cloned().flatten()).map(|flag| (flag, main())),
            });
        }
    }

    fn place(&self, id: &str, assignment: &str) -> Option<usize> {
        self.places.get(assignment)?.get(id).copied()
    }

    fn copy(&self, id: &str, assignment: &str) -> Option<&(Flag, Option<SourceText>)> {
        self.rows[self.place(id, assignment)?].copy.as_ref()
    }

    fn lacks(&self, id: &str) -> impl Iterator<Item = &'static str> {
        let others = self.places.iter().filter(|(_, ids)| !ids.contains_key(id));
        others.map(|(&assignment, _)| assignment)
    }

    /// Whether a submission shares its upload with a group.
    pub fn is_in_group(&self, id: &str, assignment: &str) -> bool {
        (self.place(id, assignment)).is_some_and(|place| self.rows[place].is_in_group)
    }

    /// Whether `other` shows the same of a submission.
    pub fn agrees(&self, other: &Self, id: &str, assignment: &str) -> bool {
        let [own, theirs] = [self, other].map(|it| it.copy(id, assignment).map(|it| &it.0));
        own == theirs && self.lacks(id).eq(other.lacks(id))
    }

    /// The start of what the staff sees of a submission.
    pub fn staff(&self, id: &str, assignment: &str) -> StaffOnly {
        let flag = self.copy(id, assignment).map(|(flag, _)| flag);
        let twins = || flag.iter().flat_map(|it| &it.with);
        let with_text = |id: &String| Some((id.clone(), self.copy(id, assignment)?.1.clone()?));
        let with_page = |id: &String| (id.clone(), store::staff_page(id, assignment));
        let lack = |other: &str| Lack {
            assignment: other.to_owned(),
            settled: false,
        };
        StaffOnly {
            flags: Vec::from_iter(flag.cloned()),
            details: StaffDetails {
                twins: twins().filter_map(with_text).take(MOST_TWINS).collect(),
                twin_pages: twins().map(with_page).collect(),
                ..StaffDetails::default()
            },
            lacks: self.lacks(id).map(lack).collect(),
            staff_report: Some(store::staff_page(id, assignment)),
            ..StaffOnly::default()
        }
    }

    /// The submissions before and after one.
    pub fn neighbours(&self, id: &str, assignment: &str) -> [Option<Neighbour<'_>>; 2] {
        [-1, 1].map(|step| {
            let row = self
                .rows
                .get(self.place(id, assignment)?.checked_add_signed(step)?)?;
            Some(Neighbour {
                id: &row.id,
                assignment: row.assignment,
                page: &row.page,
            })
        })
    }
}
