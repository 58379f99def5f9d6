//! Finds the header row of `marks.csv`, and the file's separator.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::lms::sheet::{Row, SEPARATORS, Sheet, TITLE_ROWS, Text};
use crate::lms::spelling::{is_number, letters};
use crate::store::marked::{COMMENT, DAYS_LATE};
use crate::text;

pub const ID: &str = "id";
pub const ASSIGNMENT: &str = "assignment";
const ATTEMPT: &str = "attempt";
/// Takes the place of [`ATTEMPT`] in a sheet where that is a mark, or a column of the TA's own.
pub const FOR_ATTEMPT: &str = "for_attempt";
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
    /// Marks such as `part 1.1` and `part 11` have the same letters.
    exact: HashMap<String, BTreeSet<String>>,
    alike: HashMap<String, String>,
}

impl Names {
    fn new(marks: &BTreeSet<&str>, attempt: &str) -> Self {
        let own = [ID, ASSIGNMENT, COMMENT, DAYS_LATE];
        let alike = (own.map(|name| (name, name)).into_iter())
            .chain(OTHER_NAMES)
            .flat_map(|(written, name)| {
                [letters(written), letters(written) + "s"].map(|it| (it, name.to_owned()))
            });
        let mut exact: HashMap<String, BTreeSet<String>> = HashMap::new();
        for name in own.iter().chain([&attempt]).chain(marks) {
            exact
                .entry(letters(name))
                .or_default()
                .insert(name.to_string());
        }
        Self {
            exact,
            alike: alike.collect(),
        }
    }

    /// The one name that `title` is closest to.
    fn named(&self, title: &str) -> Option<&String> {
        let names = self
            .exact
            .get(&letters(title))
            .filter(|_| !title.is_empty())?;
        let only = |fits: &dyn Fn(&str) -> bool| {
            let mut fitting = names
                .iter()
                .filter(|it| fits(text::spreadsheet_cell(it).trim()));
            fitting.next().filter(|_| fitting.next().is_none())
        };
        only(&|_| true)
            .or_else(|| only(&|name| name == title))
            .or_else(|| only(&|name| name.to_lowercase() == title.to_lowercase()))
    }

    /// A column with another title, such as `Comments`, counts only if none has the exact one.
    fn of(&self, row: &Row) -> NamedColumns {
        let exact = |(at, title)| Some((self.named(title)?.clone(), at));
        let mut named: NamedColumns = row.values().enumerate().filter_map(exact).collect();
        for (at, cell) in row.values().map(letters).enumerate() {
            if let Some(name) = self.alike.get(&cell)
                && !self.exact.contains_key(&cell)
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
    width: usize,
    /// The title of the column with the attempt's number.
    pub attempt: &'static str,
    /// The columns that we read, by our name for each. Any others are the TA's own.
    columns: BTreeMap<String, usize>,
    /// Those of [`STAMP`] that it has.
    stamp: HashMap<&'static str, usize>,
    names: Names,
}

impl Header {
    /// The row that names `id` and the most of our other columns. In a sheet that
    /// `predates_attempt`, a column of that name is the TA's own. An `Err` is the cause.
    pub fn find(
        text: &Text,
        marks: &BTreeSet<&str>,
        predates_attempt: bool,
    ) -> Result<(Sheet, Self), String> {
        let names = Names::new(marks, ATTEMPT);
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
        let (sheet, row, _) = best.ok_or("it has no header with a column id")?;
        let titles: Vec<String> = sheet.rows[row].values().map(letters).collect();
        let has = |name: &str| titles.contains(&letters(name));
        let is_taken = has(FOR_ATTEMPT)
            || predates_attempt && has(ATTEMPT)
            || marks.iter().any(|it| letters(it) == ATTEMPT);
        let attempt = if is_taken { FOR_ATTEMPT } else { ATTEMPT };
        let names = Names::new(marks, attempt);
        let mut columns = BTreeMap::new();
        for (name, at) in names.of(&sheet.rows[row]) {
            if columns.insert(name.clone(), at).is_some() {
                let line = sheet.rows[row].line;
                return Err(format!("line {line} has two columns {name}. Keep one"));
            }
        }
        let width = titles.len();
        let place = |name| Some((name, titles.iter().position(|it| it == name)?));
        let stamp = STAMP.into_iter().filter_map(place).collect();
        Ok((
            text.parse(sheet.separator)?,
            Self {
                row,
                width,
                attempt,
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

    /// Gives `sheet` the column `name`, after all others.
    pub fn add(&mut self, name: &str, sheet: &mut Sheet) -> usize {
        let widths = sheet.rows[self.row..]
            .iter()
            .map(|row| row.values().count());
        let column = widths.max().unwrap_or(0);
        sheet.rows[self.row].set(column, text::spreadsheet_cell(name).as_bytes());
        match STAMP
            .into_iter()
            .find(|&it| it == name && !self.is_mark(name))
        {
            Some(name) => self.stamp.insert(name, column),
            None => self.columns.insert(name.to_owned(), column),
        };
        column
    }

    /// For one of [`STAMP`]: whether the course has a mark of that name.
    pub fn is_mark(&self, name: &str) -> bool {
        self.names.exact.contains_key(name)
    }

    /// Its columns of marks, comments and days late.
    pub fn values(&self) -> impl Iterator<Item = &str> {
        let names = self.columns.keys().map(String::as_str);
        names.filter(|name| ![ID, ASSIGNMENT, self.attempt].contains(name))
    }

    /// Whether `row` is about a student. An `Err` is the cause.
    pub fn has_data(&self, row: &Row) -> Result<bool, String> {
        if self.columns.values().all(|&at| row.get(at).is_empty()) || self.is_repeated_in(row)? {
            return Ok(false);
        }
        // If commas separate the cells, `7,5` without quotes pushes the 5 into the next column.
        let mut beyond = row.values().skip(self.width);
        if beyond.any(|it| !it.is_empty() || is_number(self.cell(row, COMMENT))) {
            let remedy = "Put quotes round a cell that holds the separator";
            return Err(format!("it has more cells than the header. {remedy}"));
        }
        Ok(true)
    }

    /// Whether `row` is the header again, as where two sheets were pasted together. An `Err` is the
    /// cause.
    fn is_repeated_in(&self, row: &Row) -> Result<bool, String> {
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
        let read: BTreeSet<&str> = self
            .names
            .exact
            .values()
            .flatten()
            .map(String::as_str)
            .collect();
        (!titles.is_empty()).then(|| {
            format!(
                "nothing is read from {}. The columns that count are {}",
                text::list(titles.iter().map(String::as_str), 10),
                text::list(read, usize::MAX)
            )
        })
    }
}
