//! Migrates a sheet of format 1 or 2. One row of it could be for several assignments, and each of
//! its cells for another attempt.

use std::collections::BTreeMap;

use super::file::MarksFile;
use super::header::{ASSIGNMENT, ID};
use super::{COMMENT, DAYS_LATE, cell, marks_of};
use crate::store::Term;
use crate::store::ids::Ids;

impl MarksFile {
    /// Makes the row at `index` that of one attempt, and adds a row for each other attempt that it
    /// has a cell of. Gives the indexes of those. An `Err` is the cause.
    pub(super) fn split(
        &mut self,
        index: usize,
        term: &Term,
        ids: &Ids<'_>,
    ) -> Result<Vec<usize>, String> {
        let id = ids.find(self.cell(index, ID))?;
        let typed = Some(self.cell(index, ASSIGNMENT)).filter(|it| !it.is_empty());
        let names = term.students[id].assignments(id, typed)?;
        let columns = self
            .header
            .values()
            .filter(|it| !self.cell(index, it).is_empty());
        let columns: Vec<String> = columns.map(str::to_owned).collect();
        let mut parts: BTreeMap<(&str, usize), Vec<&str>> = BTreeMap::new();
        for column in &columns {
            let is_mark = ![COMMENT, DAYS_LATE].contains(&column.as_str());
            let has_it = |name: &&String| !is_mark || marks_of(term, name).any(|it| it.0 == column);
            let takers: Vec<&String> = names.iter().filter(has_it).collect();
            if is_mark && takers.len() != 1 {
                // Reading the row will say what is wrong with it.
                return Ok(Vec::new());
            }
            let value = cell::as_read(column, self.cell(index, column));
            for name in takers {
                let row = &term.students[id].rows[name];
                let known = row.remembered.as_ref().and_then(|it| it.typed.get(column));
                // A cell that was typed after the last run is for the attempt that this showed.
                let number = match known.filter(|it| Some(&it.value) == value.as_ref()) {
                    Some(known) => known.number,
                    None => row
                        .named()
                        .map_or(row.shown_or_latest(), |at| row.attempts[at].number),
                };
                parts.entry((name, number)).or_default().push(column);
            }
        }
        if parts.is_empty() {
            let row = &term.students[id].rows[&names[0]];
            parts.insert((&names[0], row.shown_or_latest()), Vec::new());
        }
        // Each part keeps the TA's own cells, which may be about any of them.
        let (whole, mut added) = (self.sheet.rows[index].clone(), Vec::new());
        for (count, ((name, number), own)) in parts.into_iter().enumerate() {
            let mut index = index;
            if count > 0 {
                index = self.sheet.rows.len();
                self.sheet.rows.push(whole.clone());
                added.push(index);
            }
            for column in columns.iter().filter(|it| !own.contains(&it.as_str())) {
                self.set(index, column, "");
            }
            self.set(index, ASSIGNMENT, name);
            self.set(index, self.header.attempt, number.to_string());
        }
        Ok(added)
    }
}
