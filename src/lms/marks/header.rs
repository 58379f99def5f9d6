//! Finds the header row of `marks.csv`, and the file's separator.

use std::collections::{BTreeSet, HashMap};

use crate::lms::sheet::{Row, SEPARATORS, Sheet, TITLE_ROWS, Text};
use crate::lms::spelling::letters;
use crate::text;

pub const ID: &str = "id";
pub const ASSIGNMENT: &str = "assignment";
pub const COMMENT: &str = "comment";
pub const DAYS_LATE: &str = "days_late";
/// Who last changed a row in `grader review`, and when. We write these, and never read them.
pub const STAMP: [&str; 2] = ["by", "at"];

/// Other titles that people give to our columns. Plurals are accepted too.
const OTHER_NAMES: [(&str, &str); 4] = [
    ("comment to student", COMMENT),
    ("feedback comment", COMMENT),
    ("late day", DAYS_LATE),
    ("day late", DAYS_LATE),
];

/// The columns of a row that have one of our names.
type NamedColumns = Vec<(String, usize)>;

/// Our names for the columns, by the [`letters`] of each way to write them.
struct Names {
    exact: HashMap<String, String>,
    alike: HashMap<String, String>,
}

impl Names {
    fn new(marks: &[&str]) -> Self {
        let own = [ID, ASSIGNMENT, COMMENT, DAYS_LATE].map(|name| (name, name));
        let alike = own
            .into_iter()
            .chain(OTHER_NAMES)
            .flat_map(|(written, name)| {
                [letters(written), letters(written) + "s"].map(|it| (it, name.to_owned()))
            });
        let exact = own.iter().map(|(name, _)| name).chain(marks);
        Self {
            exact: exact.map(|it| (letters(it), it.to_string())).collect(),
            alike: alike.collect(),
        }
    }

    /// A column with another title, such as `Comments`, counts only if none has the exact one.
    fn of(&self, row: &Row) -> NamedColumns {
        let cells: Vec<String> = row.values().map(letters).collect();
        let exact = |(at, cell)| Some((self.exact.get(cell)?.clone(), at));
        let mut named: NamedColumns = cells.iter().enumerate().filter_map(exact).collect();
        for (at, cell) in cells.iter().enumerate() {
            if let Some(name) = self.alike.get(cell)
                && !self.exact.contains_key(cell)
                && named.iter().all(|(taken, _)| taken != name)
            {
                named.push((name.clone(), at));
            }
        }
        named
    }
}

pub struct Header {
    /// Its index among the sheet's rows.
    pub row: usize,
    pub width: usize,
    /// The columns that we read, by our name for each. Any others are the TA's own.
    columns: HashMap<String, usize>,
    /// Those of [`STAMP`] that it has.
    stamp: HashMap<&'static str, usize>,
    names: Names,
}

impl Header {
    /// The row that names `id` and the most of our other columns. An `Err` is the cause.
    pub fn find(text: &Text, marks: &[&str]) -> Result<(Sheet, Self), String> {
        let names = Names::new(marks);
        let mut best: Option<(Sheet, usize, NamedColumns)> = None;
        for separator in SEPARATORS {
            let sheet = text.parse_top(separator, TITLE_ROWS)?;
            let rows = sheet.rows.iter().map(|row| names.of(row)).enumerate().rev();
            let headers = rows.filter(|(_, known)| known.iter().any(|(name, _)| name == ID));
            if let Some((row, known)) = headers.max_by_key(|(_, known)| known.len())
                && best
                    .as_ref()
                    .is_none_or(|(.., best)| known.len() > best.len())
            {
                best = Some((sheet, row, known));
            }
        }
        let (sheet, row, known) = best.ok_or("it has no header with a column id")?;
        let mut columns = HashMap::new();
        for (name, at) in known {
            if columns.insert(name.clone(), at).is_some() {
                let line = sheet.rows[row].line;
                return Err(format!("line {line} has two columns {name}. Keep one"));
            }
        }
        let titles: Vec<String> = sheet.rows[row].values().map(letters).collect();
        let width = titles.len();
        let place = |name| Some((name, titles.iter().position(|it| it == name)?));
        let stamp = STAMP.into_iter().filter_map(place).collect();
        Ok((
            text.parse(sheet.separator)?,
            Self {
                row,
                width,
                columns,
                stamp,
                names,
            },
        ))
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.get(name).or(self.stamp.get(name)).copied()
    }

    /// Empty if the sheet has no such column.
    pub fn cell<'a>(&self, row: &'a Row, name: &str) -> &'a str {
        self.column(name).map_or("", |column| row.get(column))
    }

    /// Whether `row` is the header again, as where two sheets were pasted together. An `Err` is the
    /// cause.
    pub fn is_repeated_in(&self, row: &Row) -> Result<bool, String> {
        let named = self.names.of(row);
        let id = named.iter().find(|(name, _)| name == ID);
        if id.is_none_or(|(_, at)| named.len() == 1 && self.column(ID) != Some(*at)) {
            return Ok(false);
        }
        let is_ours = |(name, at): (&String, &usize)| named.contains(&(name.clone(), *at));
        let mut columns = self.columns.iter();
        let is_same = columns.all(|column| is_ours(column) || row.get(*column.1).is_empty())
            && named
                .iter()
                .all(|(name, at)| self.column(name) == Some(*at));
        match is_same {
            true => Ok(true),
            // A student may be called `id`.
            false if named.len() == 1 => Ok(false),
            false => Err(
                "it is a second header, with other columns than the first. Put the rows \
                          below it under the first header's columns"
                    .to_owned(),
            ),
        }
    }

    /// A warning that names the columns of `sheet` that we do not read.
    pub fn unused(&self, sheet: &Sheet) -> Option<String> {
        let rows = &sheet.rows[self.row..];
        let filled = rows.iter().flat_map(|row| row.values().enumerate());
        let filled = filled.filter(|(_, cell)| !cell.is_empty());
        let mut unused: BTreeSet<usize> = filled.map(|(at, _)| at).collect();
        unused.retain(|at| {
            self.columns
                .values()
                .chain(self.stamp.values())
                .all(|ours| ours != at)
        });
        let title = |&at: &usize| match rows[0].get(at) {
            "" => format!("column {}", at + 1),
            title => format!("\"{title}\""),
        };
        let titles: Vec<String> = unused.iter().map(title).collect();
        let read: BTreeSet<&str> = self.names.exact.values().map(String::as_str).collect();
        (!titles.is_empty()).then(|| {
            format!(
                "nothing is read from {}. The columns that count are {}",
                text::list(titles.iter().map(String::as_str), 10),
                text::list(read, usize::MAX)
            )
        })
    }

    /// Whether `row` has nothing in any column that we read.
    pub fn is_blank(&self, row: &Row) -> bool {
        self.columns.values().all(|&at| row.get(at).is_empty())
    }
}
