//! Finds the student whom a typed id means, in whichever file it was typed.

use std::collections::{BTreeSet, HashMap};

use crate::lms::spelling;
use crate::text;

/// The ids that we show, by one way of writing them.
type Index<'a> = HashMap<String, BTreeSet<&'a str>>;

/// The students, by each way in which their id may be typed or come back from a spreadsheet.
#[derive(Default)]
pub struct Ids<'a> {
    shown: BTreeSet<&'a str>,
    as_cell: Index<'a>,
    respelled: Index<'a>,
    in_code_page: Index<'a>,
    by_lms_id: Index<'a>,
}

impl<'a> Ids<'a> {
    /// Each of `students` is the id that we show, and an LMS id. One may come several times.
    pub fn new(students: impl IntoIterator<Item = (&'a str, Option<&'a str>)>) -> Self {
        let mut ids = Self::default();
        for (id, lms_id) in students {
            let add = |index: &mut Index<'a>, key| index.entry(key).or_default().insert(id);
            if ids.shown.insert(id) {
                let cell = text::spreadsheet_cell(id);
                add(&mut ids.as_cell, cell.trim().to_owned());
                add(&mut ids.respelled, spelling::id(id));
                add(&mut ids.in_code_page, in_any_code_page(&cell));
            }
            if let Some(lms_id) = lms_id {
                add(&mut ids.by_lms_id, spelling::id(lms_id));
            }
        }
        ids
    }

    /// The id that we show for `typed`. The closest way of writing it that fits anyone decides, and
    /// has to fit one student only. An `Err` is the cause.
    pub fn find(&self, typed: &str) -> Result<&'a str, String> {
        if let Some(id) = self.shown.get(typed) {
            return Ok(id);
        }
        // A spreadsheet writes `?` for a letter that its code page lacks.
        let is_recoded = spelling::is_legacy(typed) || typed.contains('?');
        let recoded = || self.in_code_page.get(&in_any_code_page(typed));
        let respelled = spelling::id(typed);
        let fitting = (self.as_cell.get(typed.trim()))
            .or_else(|| self.respelled.get(&respelled))
            .or_else(|| recoded().filter(|_| is_recoded))
            .or_else(|| self.by_lms_id.get(&respelled))
            .ok_or_else(|| self.unknown(typed))?;
        match fitting.first() {
            Some(only) if fitting.len() == 1 => Ok(only),
            _ => Err(format!(
                "the id \"{}\" could be either of {}. Write it in full",
                text::one_line(typed),
                text::list(fitting.iter().copied(), 2)
            )),
        }
    }

    fn unknown(&self, typed: &str) -> String {
        let is_rounded = typed.contains("E+");
        let remedy = match text::nearest(typed, self.shown.iter().copied()) {
            _ if typed.trim().is_empty() => return "no id is given".to_owned(),
            _ if is_rounded => {
                ". A spreadsheet has rounded it: format the column as text, and type it again"
                    .to_owned()
            }
            Some(nearest) => format!("; the nearest is \"{}\"", text::one_line(nearest)),
            None => String::new(),
        };
        let typed = text::one_line(typed);
        format!("no submission has the id \"{typed}\"{remedy}")
    }
}

fn in_any_code_page(id: &str) -> String {
    spelling::id(&spelling::in_any_code_page(id))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class() -> Ids<'static> {
        Ids::new([
            ("E007", Some("31")),
            ("E007", Some("e7@lms")),
            ("Örnek Işık", Some("32")),
            ("007", None),
            ("=sum", None),
            ("ab", Some("40")),
            ("AB", Some("40")),
            ("32", Some("007")),
        ])
    }

    #[test]
    fn an_id_is_found_however_it_was_typed_or_saved() {
        for (typed, id) in [
            ("e007", "E007"),
            (" E007\u{A0}", "E007"),
            ("\u{200B}E007", "E007"),
            ("O\u{308}rnek  Is\u{327}ık", "Örnek Işık"),
            ("\u{FFFD}rnek i?\u{FFFD}k", "Örnek Işık"),
            ("'007", "007"),
            ("7.0", "007"),
            ("'=sum", "=sum"),
            ("AB", "AB"),
            ("ab ", "ab"),
            ("31", "E007"),
            ("E7@lms", "E007"),
            ("32", "32"),
        ] {
            assert_eq!(class().find(typed), Ok(id), "{typed}");
        }
    }

    #[test]
    fn an_id_that_fits_two_students_or_none_is_refused() {
        for (typed, cause) in [
            ("Ab", "either of AB, ab"),
            ("40", "either of AB, ab"),
            ("E07", "the nearest is \"E007\""),
            ("Ärnek Işık", "the nearest is \"Örnek Işık\""),
            ("1.2E+11", "rounded"),
            (" ", "no id"),
        ] {
            let error = class().find(typed).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
