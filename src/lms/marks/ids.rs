//! Finds the submissions that a row of `marks.csv` is about.

use std::collections::HashMap;

use crate::lms::spelling;
use crate::text;

/// A submission that the sheet may name.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub id: &'a str,
    pub assignment: &'a str,
    /// Whether it gets a row if it has none. One that has left the class does not.
    pub is_present: bool,
}

type Index<'a> = HashMap<String, Vec<Row<'a>>>;

/// The submissions, by each way in which their id may come back from a spreadsheet.
#[derive(Default)]
pub struct Ids<'a> {
    as_written: Index<'a>,
    reformatted: Index<'a>,
    in_code_page: Index<'a>,
}

impl<'a> Ids<'a> {
    pub fn new(rows: &[Row<'a>]) -> Self {
        let mut ids = Self::default();
        for &row in rows {
            let add = |index: &mut Index<'a>, key| index.entry(key).or_default().push(row);
            add(&mut ids.as_written, as_written(row.id));
            add(&mut ids.reformatted, spelling::id(row.id.trim()));
            add(
                &mut ids.in_code_page,
                spelling::in_any_code_page(&as_written(row.id)),
            );
        }
        ids
    }

    /// Whether the student has more than one assignment.
    pub fn has_several(&self, id: &str) -> bool {
        self.as_written
            .get(&as_written(id))
            .is_some_and(|rows| rows.len() > 1)
    }

    /// The submissions of the student in the cell `id`: all of them if `assignment` is empty. An
    /// `Err` is the cause.
    pub fn find(&self, id: &str, assignment: &str) -> Result<Vec<Row<'a>>, String> {
        let shown = text::one_line(id);
        // A spreadsheet writes `?` for a letter that its code page lacks.
        let is_recoded = spelling::is_legacy(id) || id.contains('?');
        let rows = (self.as_written.get(id))
            .or_else(|| self.reformatted.get(&spelling::id(id)))
            .or_else(|| {
                self.in_code_page
                    .get(&spelling::in_any_code_page(id))
                    .filter(|_| is_recoded)
            });
        let mut rows = rows.cloned().ok_or_else(|| self.unknown(id))?;
        if let Some(other) = rows.iter().find(|it| it.id != rows[0].id) {
            let both = text::list([rows[0].id, other.id], 2);
            return Err(format!(
                "the id \"{shown}\" could be either of {both}. Write it in full"
            ));
        }
        rows.retain(|it| assignment.is_empty() || it.assignment.eq_ignore_ascii_case(assignment));
        if rows.is_empty() {
            let assignment = text::one_line(assignment);
            return Err(format!("{shown} has no submission for \"{assignment}\""));
        }
        Ok(rows)
    }

    fn unknown(&self, id: &str) -> String {
        let mut known: Vec<&str> = self.as_written.keys().map(String::as_str).collect();
        known.sort_unstable();
        let remedy = match text::nearest(id, known) {
            _ if id.is_empty() => return "the row has no id".to_owned(),
            _ if id.contains("E+") => {
                ". The spreadsheet has rounded it: format the column as text, and type it again"
                    .to_owned()
            }
            Some(nearest) => format!(". The nearest is \"{nearest}\""),
            None => String::new(),
        };
        format!(
            "no submission has the id \"{}\"{remedy}",
            text::one_line(id)
        )
    }
}

fn as_written(id: &str) -> String {
    text::spreadsheet_cell(id).trim().to_owned()
}
