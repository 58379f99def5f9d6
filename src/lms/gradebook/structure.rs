//! Recognises whose export a sheet is: where its students, their ids and the grade columns are.

use crate::lms::number;
use crate::lms::sheet::Row;
use crate::outcome::Points;

/// What the rows and columns of an export mean.
pub struct Structure {
    /// The indices of the rows that are students.
    pub students: Vec<usize>,
    /// The column with the id that the LMS's download uses.
    pub key: usize,
    /// Whether that id follows a word, as in `Participant 12`.
    pub key_is_prefixed: bool,
    /// Further columns that identify a student.
    pub ids: Vec<usize>,
    /// The columns that name a student in a message.
    pub names: Vec<usize>,
    /// The column with the name of the student's repository.
    pub repository: Option<usize>,
    /// The column with the student's group.
    pub group: Option<usize>,
    /// The column that says `No` where the grade is locked.
    pub changeable: Option<usize>,
    pub columns: Vec<Column>,
}

/// A column that takes points.
#[derive(Clone)]
pub struct Column {
    pub index: usize,
    pub header: String,
    /// The header without the LMS's id and maximum.
    pub title: String,
    /// The maximum as it is written, and its line.
    pub maximum: (String, usize),
}

/// Headers of columns that identify a student, in any of the systems.
const ID_HEADERS: [&str; 9] = [
    "ID number",
    "Username",
    "Email address",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Student ID",
    "github_username",
    "roster_identifier",
];

/// A sheet, with one of its rows taken as the header.
struct Table<'a> {
    rows: &'a [Row],
    header: usize,
}

impl Structure {
    /// Looks for a known header among the first rows, as a title may stand above it.
    pub fn recognise(rows: &[Row]) -> Option<Self> {
        (0..rows.len().min(20)).find_map(|header| {
            let table = Table { rows, header };
            let export = table.canvas().or_else(|| table.blackboard());
            export
                .or_else(|| table.classroom())
                .or_else(|| table.moodle())
        })
    }

    /// The id that the download knows the student of `row` by.
    pub fn key<'a>(&self, row: &'a Row) -> &'a str {
        let key = row.get(self.key);
        participant(key)
            .filter(|_| self.key_is_prefixed)
            .unwrap_or(key)
    }
}

impl Table<'_> {
    fn headers(&self) -> impl Iterator<Item = (usize, &str)> {
        self.rows[self.header].values().enumerate()
    }

    fn find(&self, name: &str) -> Option<usize> {
        let name = plain(name);
        self.headers().position(|(_, header)| plain(header) == name)
    }

    fn find_all(&self, names: &[&str]) -> Vec<usize> {
        names.iter().filter_map(|name| self.find(name)).collect()
    }

    fn below(&self) -> impl Iterator<Item = (usize, &Row)> {
        self.rows.iter().enumerate().skip(self.header + 1)
    }

    /// An export whose students are the rows with something in the `key` column.
    fn structure(&self, key: usize, names: Vec<usize>, columns: Vec<Column>) -> Structure {
        let header = self.rows[self.header].get(key);
        let students = self
            .below()
            .filter(|(_, row)| !["", header].contains(&row.get(key)));
        Structure {
            students: students.map(|(index, _)| index).collect(),
            key,
            key_is_prefixed: false,
            ids: self.find_all(&ID_HEADERS),
            names,
            repository: None,
            group: None,
            changeable: None,
            columns,
        }
    }

    fn column(&self, index: usize, title: &str, maximum: &str, row: &Row) -> Column {
        Column {
            index,
            header: self.rows[self.header].get(index).to_owned(),
            title: title.trim().to_owned(),
            maximum: (maximum.to_owned(), row.line),
        }
    }

    /// The column at `index`, whose maximum every student's row repeats in the column `maximum`.
    fn column_with_maximum(&self, index: usize, maximum: Option<usize>) -> Column {
        let header = &self.rows[self.header];
        let cells = self
            .below()
            .filter_map(|(_, row)| Some((row.get(maximum?), row)));
        let mut stated: Vec<(&str, &Row)> = cells.filter(|(cell, _)| !cell.is_empty()).collect();
        // GitHub Classroom states 0 for a student whose workflow has never run.
        let is_usable = |(cell, _): &(&str, &Row)| number::parse(cell) > Some(Points(0));
        if stated.iter().any(is_usable) {
            stated.retain(is_usable);
        }
        stated.dedup_by_key(|(cell, _)| number::parse(cell));
        let (maximum, row) = match stated[..] {
            [] => (String::new(), header),
            [(only, row)] => (only.to_owned(), row),
            [(first, _), (second, row), ..] => (format!("{second}, after {first} above"), row),
        };
        self.column(index, header.get(index), &maximum, row)
    }

    fn canvas(&self) -> Option<Structure> {
        let key = self.find("ID")?;
        let names = self.find_all(&["Student", "LastName", "FirstName"]);
        let is_points = |row: &&Row| {
            let is_label = |cell: &str| plain(cell) == "pointspossible";
            row.get(key).is_empty() && row.values().any(is_label)
        };
        let points = self.below().map(|(_, row)| row).find(is_points);
        let column = |(index, header): (usize, &str)| {
            let (title, id) = header.strip_suffix(')')?.rsplit_once('(')?;
            id.parse::<u64>().ok()?;
            let maximum = points.map_or("", |row| row.get(index));
            Some(self.column(
                index,
                title,
                maximum,
                points.unwrap_or(&self.rows[self.header]),
            ))
        };
        let columns: Vec<Column> = self.headers().filter_map(column).collect();
        (!names.is_empty() || points.is_some()).then(|| self.structure(key, names, columns))
    }

    fn blackboard(&self) -> Option<Structure> {
        // `Title [Total Pts: 100 Score] |123`, where the words are in the site's language.
        fn parts(header: &str) -> Option<(&str, &str)> {
            let (rest, _) = header.rsplit_once('|')?;
            let (title, total) = rest.trim_end().strip_suffix(']')?.rsplit_once('[')?;
            Some((title, total.split_once(':')?.1.trim()))
        }
        let first = self
            .headers()
            .position(|(_, header)| parts(header).is_some());
        // In every language the last name, the first name and the username come first.
        let key = self.find("Username").or((first? > 2).then_some(2));
        let column = |(index, header)| {
            let (title, total) = parts(header)?;
            let (maximum, display) = total.split_once(' ').unwrap_or((total, ""));
            let is_calculated = !maximum.starts_with(|it: char| it.is_ascii_digit());
            let is_points =
                !["Text", "Letter", "Percentage", "Complete/Incomplete"].contains(&display);
            (is_points && !is_calculated)
                .then(|| self.column(index, title, maximum, &self.rows[self.header]))
        };
        let columns = self.headers().filter_map(column).collect();
        Some(self.structure(key?, self.find_all(&["First Name", "Last Name"]), columns))
    }

    fn classroom(&self) -> Option<Structure> {
        let column =
            self.column_with_maximum(self.find("points_awarded")?, self.find("points_available"));
        let names = self.find_all(&["roster_identifier"]);
        Some(Structure {
            repository: self.find("student_repository_name"),
            ..self.structure(self.find("github_username")?, names, vec![column])
        })
    }

    fn moodle(&self) -> Option<Structure> {
        let (key, columns) = match (self.find("Identifier"), self.find("Grade")) {
            (Some(key), Some(grade)) => (
                key,
                vec![self.column_with_maximum(grade, self.find("Maximum Grade"))],
            ),
            _ => (0, self.translated_moodle()?),
        };
        let names = vec![self.find("Full name").unwrap_or(key + 1)];
        Some(Structure {
            key_is_prefixed: true,
            group: self.find("Group"),
            changeable: self.find("Grade can be changed"),
            ..self.structure(key, names, columns)
        })
    }

    /// The grade column of a worksheet in another language. It is told by its shape: each row
    /// starts with one word and a number, and the grade stands before the one maximum of all.
    fn translated_moodle(&self) -> Option<Vec<Column>> {
        let rows = self.below().map(|(_, row)| row);
        let rows: Vec<&Row> = rows.filter(|row| !row.get(0).is_empty()).collect();
        let word = |row: &Row| {
            let word = row.get(0).strip_suffix(participant(row.get(0))?)?;
            (word.len() > 3).then(|| word.to_owned())
        };
        let first = rows.first()?;
        word(first)?;
        let is_grade = |index: &usize| {
            let maximum = first.get(index + 1);
            let fits = |row: &&Row| {
                let grade = row.get(*index);
                row.get(index + 1) == maximum
                    && (grade.is_empty() || number::parse(grade).is_some())
            };
            // Moodle writes a maximum with decimals, but a spreadsheet may drop them.
            number::parse(maximum) > Some(Points(0)) && rows.iter().all(fits)
        };
        let width = self.headers().count();
        let grades = (2..width.saturating_sub(2)).filter(is_grade);
        let columns: Vec<Column> = grades
            .map(|index| self.column_with_maximum(index, Some(index + 1)))
            .collect();
        let is_header = word(&self.rows[self.header]) != word(first);
        (is_header && !columns.is_empty() && rows.iter().all(|row| word(row) == word(first)))
            .then_some(columns)
    }
}

/// A label without its case, spaces and punctuation.
fn plain(label: &str) -> String {
    let letters = label.replace(|it: char| !it.is_alphanumeric(), "");
    letters.to_lowercase()
}

/// The number that ends `Participant 12`.
fn participant(identifier: &str) -> Option<&str> {
    let word = identifier.trim_end_matches(|digit: char| digit.is_ascii_digit());
    Some(&identifier[word.len()..]).filter(|number| !number.is_empty())
}
