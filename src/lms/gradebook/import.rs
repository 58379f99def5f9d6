//! Writes the file that an LMS imports: our rows and columns, and the columns that it needs to
//! place them. An LMS takes every cell of the file for news, and leaves alone what the file lacks.

use std::collections::BTreeSet;

use super::structure::System;
use super::{Filled, Gradebook};
use crate::lms::spelling;
use crate::outcome::Points;
use crate::text;

/// Some versions of Moodle skip a grade that is 0. This one passes, and is stored as 0, since
/// Moodle keeps five decimals.
const MOODLE_ZERO: &str = "0.000001";

const NOT_UTF_8: &str = "has a header or a comment in the code page that the worksheet was saved in, \
    which the file does not name. Choose that encoding on Moodle's upload page, or pass the worksheet \
    as Moodle wrote it";

/// A column of the file: its header, and its cell for the export's row with an index.
type Column<'a> = (Vec<u8>, Box<dyn Fn(usize) -> Vec<u8> + 'a>);

impl Gradebook {
    /// The file with the scores and comments of `filled`. Where a row has a score in only some of
    /// them, its other cells are those of the export. With it comes what is amiss with the file.
    pub fn import_file(&self, filled: &[&Filled]) -> (Vec<u8>, Option<&'static str>) {
        let system = self.structure.system;
        let (mark, _) = text::after_mark(&self.file);
        // Blackboard takes back its own tab-separated UTF-16.
        let mark = mark.filter(|_| system == System::Blackboard);
        let has_tabs = system == System::Blackboard && self.sheet.separator == b'\t';
        let mut writer = csv::WriterBuilder::new()
            .delimiter(if has_tabs { b'\t' } else { b',' })
            .from_writer(Vec::new());
        let mut write =
            |row: Vec<Vec<u8>>| writer.write_record(row).expect("rows are of one length");

        let columns = self.import_columns(filled);
        write(columns.iter().map(|(header, _)| header.clone()).collect());
        if system == System::Canvas {
            let mut row = vec![Vec::new(); columns.len() - filled.len()];
            row[0] = "Points Possible".into();
            row.extend(filled.iter().map(|it| it.target.maximum.to_string().into()));
            write(row);
        }
        let rows: BTreeSet<&usize> = filled.iter().flat_map(|it| it.scores.keys()).collect();
        for &at in rows {
            write(columns.iter().map(|(_, cell)| cell(at)).collect());
        }
        let file = writer.into_inner().expect("it writes to memory");
        match system {
            // It reads only UTF-8, and goes by ids, so a letter of a name that is lost does no harm.
            System::Canvas => (String::from_utf8_lossy(&file).into_owned().into(), None),
            System::Moodle if str::from_utf8(&file).is_err() => (file, Some(NOT_UTF_8)),
            _ => (text::with_mark(mark, file), None),
        }
    }

    fn import_columns<'a>(&'a self, filled: &'a [&Filled]) -> Vec<Column<'a>> {
        let (structure, rows) = (&self.structure, &self.sheet.rows);
        let exported = move |at: usize, column: usize| rows[at].bytes(column).trim_ascii().to_vec();
        let copy = move |column: usize| -> Column<'a> {
            let cell = move |at| exported(at, column);
            (exported(structure.header, column), Box::new(cell))
        };
        let named = |header: &str, (_, cell): Column<'a>| (header.into(), cell);
        let constant = |header: &str, cell: &'static str| -> Column<'a> {
            (header.into(), Box::new(move |_| cell.into()))
        };
        let find = |header: &str| {
            let mut headers = rows[structure.header].values();
            let column =
                headers.position(|it| spelling::letters(it) == spelling::letters(header))?;
            Some(named(header, copy(column)))
        };
        // Moodle compares its headers letter for letter.
        let spelled = |header: &str, column: Column<'a>| match structure.system {
            System::Moodle if !structure.is_translated => named(header, column),
            _ => column,
        };
        let scores = filled.iter().map(|filled| {
            let column = filled.target.column.index;
            let cell = move |at| match filled.scores.get(&at) {
                Some(Points(0)) if structure.system == System::Moodle => MOODLE_ZERO.into(),
                Some(score) => score.to_string().into(),
                None => exported(at, column),
            };
            spelled("Grade", (copy(column).0, Box::new(cell)))
        });

        let mut columns: Vec<Column<'a>> = match structure.system {
            System::Moodle | System::Blackboard => vec![spelled("Identifier", copy(structure.key))],
            System::Canvas => {
                let name = move |at: usize| structure.name(&rows[at]).into();
                let id = move |at: usize| spelling::id(structure.key(&rows[at]));
                let id = move |at| id(at).trim_start_matches('0').into();
                let mut columns: Vec<Column<'a>> = vec![
                    ("Student".into(), Box::new(name)),
                    ("ID".into(), Box::new(id)),
                ];
                // Canvas refuses the first of these without the second.
                if let Some(login) = find("SIS Login ID") {
                    columns.extend(find("SIS User ID").into_iter().chain([login]));
                }
                columns.push(find("Section").unwrap_or(constant("Section", "")));
                columns
            }
            System::Classroom => {
                let ids = [structure.key].into_iter().chain(structure.repository);
                ids.map(copy).collect()
            }
        };
        columns.extend(scores);
        if structure.system == System::Moodle {
            let header = "Last modified (grade)";
            let time = structure.graded.map(|it| spelled(header, copy(it)));
            columns.push(time.unwrap_or(constant(header, "-")));
        }
        let comment = move |at| filled.iter().find_map(|it| it.comments.get(&at));
        if let Some(column) = structure.comment
            && filled.iter().any(|it| !it.comments.is_empty())
        {
            let cell = move |at| comment(at).map_or(exported(at, column), |it| it.cell.clone());
            columns.push(spelled(
                "Feedback comments",
                (copy(column).0, Box::new(cell)),
            ));
            if let Some(column) = structure.comment_format {
                let cell = move |at| match comment(at) {
                    Some(comment) if comment.is_only_ours => "HTML".into(),
                    _ => exported(at, column),
                };
                columns.push((copy(column).0, Box::new(cell)));
            }
        }
        columns
    }

    /// Why Moodle may skip rows, and what to do. It skips a row whose grade record is newer than the
    /// row's `Last modified (grade)`, and takes a time that it cannot read for older than any.
    ///
    /// `is_repeat` says that this worksheet has had new grades put in before. `files` are the
    /// gradebook's name, and that of the feedback if there is any.
    pub fn upload_warning(&self, is_repeat: bool, files: (&str, Option<&str>)) -> Option<String> {
        let (gradebook, feedback) = files;
        let when = if self.structure.system != System::Moodle {
            return None;
        } else if self.structure.is_translated {
            "Moodle cannot read the dates of a worksheet that is not in English, so it skips every \
             row that has a grade or feedback already, and says nothing"
                .to_owned()
        } else if is_repeat {
            format!(
                "if you uploaded the earlier {gradebook}, Moodle will skip every row that it graded \
                 then, and say nothing"
            )
        } else {
            feedback?;
            "if feedback went up first, Moodle will skip those students' rows, and say nothing"
                .to_owned()
        };
        let order = feedback.map(|zip| format!("upload {gradebook} first, and {zip} after it: "));
        Some(format!(
            "{}{when}. To prevent that, tick \"Allow updating records that have been modified more \
             recently in Moodle than in the spreadsheet\" on the upload page. It also overwrites what \
             was changed in Moodle since the export, so if anything was, first export the worksheet \
             afresh and grade again with it",
            order.unwrap_or_default()
        ))
    }
}
