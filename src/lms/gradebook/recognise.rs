//! Recognises whose export a sheet is, by its headers or by its shape.

use super::structure::{Column, Structure, System, participant};
use crate::lms::sheet::{Row, TITLE_ROWS};
use crate::lms::spelling::letters;
use crate::lms::{comment, number};
use crate::outcome::Points;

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

/// Moodle's word for the status, in the languages whose worksheets are read for drafts and late work.
const STATUS_HEADERS: [&str; 16] = [
    "Status",
    "Statut",
    "Estado",
    "Estat",
    "Estatus",
    "Stato",
    "Durum",
    "Stav",
    "Tila",
    "Статус",
    "Состояние",
    "Κατάσταση",
    "ステータス",
    "状态",
    "狀態",
    "상태",
];

/// A sheet, with one of its rows taken as the header.
struct HeadedSheet<'a> {
    rows: &'a [Row],
    header: usize,
}

/// Looks for a known header among the first rows, as a title may stand above it.
pub fn recognise(rows: &[Row]) -> Option<Structure> {
    (0..rows.len().min(TITLE_ROWS)).find_map(|header| {
        let table = HeadedSheet { rows, header };
        let known = table.canvas().or_else(|| table.blackboard());
        known
            .or_else(|| table.classroom())
            .or_else(|| table.moodle())
    })
}

impl HeadedSheet<'_> {
    fn headers(&self) -> impl Iterator<Item = (usize, &str)> {
        self.rows[self.header].values().enumerate()
    }

    fn find(&self, name: &str) -> Option<usize> {
        let name = letters(name);
        self.headers()
            .position(|(_, header)| letters(header) == name)
    }

    fn find_all(&self, names: &[&str]) -> Vec<usize> {
        names.iter().filter_map(|name| self.find(name)).collect()
    }

    fn below(&self) -> impl Iterator<Item = (usize, &Row)> {
        self.rows.iter().enumerate().skip(self.header + 1)
    }

    /// An export whose students are the rows with something in the `key` column.
    fn structure(
        &self,
        system: System,
        key: usize,
        names: Vec<usize>,
        columns: Vec<Column>,
    ) -> Structure {
        let header = self.rows[self.header].get(key);
        let students = self
            .below()
            .filter(|(_, row)| !["", header].contains(&row.get(key)));
        Structure {
            header: self.header,
            students: students.map(|(index, _)| index).collect(),
            key,
            system,
            ids: self.find_all(&ID_HEADERS),
            names,
            columns,
            ..Structure::default()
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
        let is_usable = |(cell, _): &(&str, &Row)| plain_number(cell) > Some(Points(0));
        if stated.iter().any(is_usable) {
            stated.retain(is_usable);
        }
        stated.dedup_by_key(|(cell, _)| plain_number(cell));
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
            let is_label = |cell: &str| letters(cell) == "pointspossible";
            row.get(key).is_empty() && row.values().any(is_label)
        };
        let points = self.below().map(|(_, row)| row).find(is_points);
        let column = |(index, header): (usize, &str)| {
            let (title, id) = header.strip_suffix(')')?.rsplit_once('(')?;
            id.parse::<u64>().ok()?;
            let maximum = points.map_or("", |row| row.get(index));
            // A total says `(read only)`, in the site's language, or else has no maximum.
            let is_named_total = [" Score", " Points", " Grade", " Status"]
                .iter()
                .any(|it| title.trim_end().ends_with(it));
            let is_total = maximum.starts_with(['(', '（']) || maximum.is_empty() && is_named_total;
            let row = points.unwrap_or(&self.rows[self.header]);
            (!is_total).then(|| self.column(index, title, maximum, row))
        };
        let columns: Vec<Column> = self.headers().filter_map(column).collect();
        (!names.is_empty() || points.is_some())
            .then(|| self.structure(System::Canvas, key, names, columns))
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
            let is_calculated = !maximum.starts_with(|it: char| it.is_ascii_digit())
                || ["Total", "Weighted Total", "Overall Grade"].contains(&title.trim());
            let is_points =
                !["Text", "Letter", "Percentage", "Complete/Incomplete"].contains(&display);
            (is_points && !is_calculated)
                .then(|| self.column(index, title, maximum, &self.rows[self.header]))
        };
        let columns = self.headers().filter_map(column).collect();
        let names = self.find_all(&["First Name", "Last Name"]);
        Some(Structure {
            comment: self.find("Feedback to Learner"),
            comment_format: self.find("Feedback Format"),
            ..self.structure(System::Blackboard, key?, names, columns)
        })
    }

    fn classroom(&self) -> Option<Structure> {
        let column =
            self.column_with_maximum(self.find("points_awarded")?, self.find("points_available"));
        let names = self.find_all(&["roster_identifier"]);
        Some(Structure {
            repository: self.find("student_repository_name"),
            ..self.structure(
                System::Classroom,
                self.find("github_username")?,
                names,
                vec![column],
            )
        })
    }

    fn moodle(&self) -> Option<Structure> {
        let (key, columns, possible_groups) = match (self.find("Identifier"), self.find("Grade")) {
            (Some(key), Some(grade)) => {
                let column = self.column_with_maximum(grade, self.find("Maximum Grade"));
                (key, vec![column], 0..0)
            }
            _ => {
                let columns = self.translated_moodle()?;
                let before_grade = 2..columns.last()?.index;
                (0, columns, before_grade)
            }
        };
        let names = vec![self.find("Full name").unwrap_or(key + 1)];
        let is_translated = self.find("Identifier").is_none() || self.find("Grade").is_none();
        let (graded, comment) = self.last_columns().filter(|_| is_translated).unzip();
        Some(Structure {
            is_translated,
            group: self.find("Group"),
            possible_groups,
            status: STATUS_HEADERS.iter().find_map(|name| self.find(name)),
            submitted: self.find("Last modified (submission)"),
            due: self.find("Due date"),
            changeable: self.find("Grade can be changed"),
            graded: self.find("Last modified (grade)").or(graded),
            comment: self.find("Feedback comments").or(comment.flatten()),
            ..self.structure(System::Moodle, key, names, columns)
        })
    }

    /// A worksheet ends in the time of the grade, and then the comment if the assignment takes one.
    fn last_columns(&self) -> Option<(usize, Option<usize>)> {
        let is_time = |cell: &str| {
            // However a language writes a time, it has a year and a clock.
            let digits = cell.matches(char::is_numeric).count();
            let is_comment = cell.contains('<') || cell.contains(comment::START);
            cell == "-" || digits >= 7 && !is_comment
        };
        let holds_times = |column: usize| {
            let mut rows = self.below().filter(|(_, row)| !row.get(0).is_empty());
            rows.all(|(_, row)| is_time(row.get(column)))
        };
        let (last, _) = self.headers().filter(|(_, it)| !it.is_empty()).last()?;
        let graded = (1..=last).rfind(|&column| holds_times(column))?;
        Some((graded, (graded + 1 == last).then_some(last)))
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
                row.get(index + 1) == maximum && (grade.is_empty() || plain_number(grade).is_some())
            };
            // Moodle writes a maximum with decimals, but a spreadsheet may drop them.
            plain_number(maximum) > Some(Points(0)) && rows.iter().all(fits)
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

/// A number of a system that never groups thousands.
fn plain_number(cell: &str) -> Option<Points> {
    number::parse(cell, number::last_mark(cell))
}
