//! One sheet of marks: what it says, and the cells, rows and columns that are added to it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::header::{ASSIGNMENT, Header, ID, STAMP};
use super::{COMMENT, DAYS_LATE, Entry, Key, cell, marks_of};
use crate::error::{Error, Result};
use crate::lms::sheet::{Row, Sheet, Text};
use crate::lms::spelling;
use crate::store::ids::Ids;
use crate::store::{Questions, Store, Term, folder};
use crate::text;

pub struct MarksFile {
    pub path: PathBuf,
    /// `None` if there is no file.
    on_disk: Option<Vec<u8>>,
    /// Whether the file is missing or blank, so that its header is still to be made.
    is_new: bool,
    is_edited: bool,
    pub text: Text,
    pub sheet: Sheet,
    pub header: Header,
    /// What it says of each attempt that has a row, with the row's index.
    pub entries: BTreeMap<Key, (usize, Entry)>,
}

impl MarksFile {
    pub fn read(path: &Path, term: &Term, questions: &mut Questions) -> Result<Self> {
        let read = path.exists().then(|| Text::read_with_file(path));
        let (text, on_disk) = read.transpose()?.unzip();
        let text = text.filter(|it| !it.is_blank());
        let (is_new, text) = (text.is_none(), text.unwrap_or_else(|| Text::plain(ID)));
        let marks = term.courses.values().flat_map(|it| it.marks.keys());
        let marks: BTreeSet<&str> = marks.map(String::as_str).collect();
        let is_older = term.is_older();
        let predates_attempt = is_older && folder::format(path.parent().unwrap_or(path))? < 3;
        let (sheet, header) = Header::find(&text, &marks, predates_attempt)
            .map_err(|cause| Error::unreadable(path, cause))?;
        if let Some(line) = sheet.open_quote {
            return Err(Error::at_line(
                path.display(),
                line,
                "a quote is never closed",
            ));
        }
        let mut file = Self {
            path: path.to_owned(),
            on_disk,
            is_new,
            is_edited: false,
            text,
            sheet,
            header,
            entries: BTreeMap::new(),
        };
        let (ids, mut rows) = (term.ids(), Vec::new());
        for index in file.header.row + 1..file.sheet.rows.len() {
            let has_data = file.header.has_data(&file.sheet.rows[index]);
            rows.extend(
                has_data
                    .map_err(|it| file.error(index, it))?
                    .then_some(index),
            );
        }
        if is_older && file.header.column(file.header.attempt).is_none() {
            for index in rows.clone() {
                rows.extend(
                    file.split(index, term, &ids)
                        .map_err(|it| file.error(index, it))?,
                );
            }
        }
        for index in rows {
            let read = file.read_row(index, term, &ids, questions);
            read.map_err(|cause| file.error(index, cause))?;
        }
        Ok(file)
    }

    fn error(&self, index: usize, cause: String) -> Error {
        Error::at_line(self.path.display(), self.sheet.rows[index].line, cause)
    }

    fn place(&self, index: usize) -> String {
        format!(
            "{}, line {}",
            self.path.display(),
            self.sheet.rows[index].line
        )
    }

    /// Empty if the sheet has no such column.
    pub fn cell(&self, index: usize, name: &str) -> &str {
        self.header.cell(&self.sheet.rows[index], name)
    }

    /// Takes in the row at `index`, and writes in its assignment and its attempt where they are
    /// beyond doubt. An `Err` is the cause.
    fn read_row(
        &mut self,
        index: usize,
        term: &Term,
        ids: &Ids<'_>,
        questions: &mut Questions,
    ) -> Result<(), String> {
        let (id, title) = (ids.find(self.cell(index, ID))?, self.header.attempt);
        let typed = Some(self.cell(index, ASSIGNMENT)).filter(|it| !it.is_empty());
        let names = term.students[id].assignments(id, typed)?;
        // A row with no value judges nothing, so there is nothing to ask about it.
        let has_value = self
            .header
            .values()
            .any(|it| !self.cell(index, it).is_empty());
        let mut ask = |column: &str, values: Vec<String>| {
            if has_value {
                let what = format!("in the column `{column}`, put");
                questions.ask(&self.place(index), id, &what, values);
            }
            Ok(())
        };
        let [name] = &names[..] else {
            return ask(ASSIGNMENT, names);
        };
        let row = &term.students[id].rows[name];
        let typed = cell::whole(title, self.cell(index, title))?;
        let number = match (typed, &row.judged_attempts()[..]) {
            (Some(number), _) => number as usize,
            (None, &[only]) => only,
            (None, several) => return ask(title, several.iter().map(usize::to_string).collect()),
        };
        row.check_attempt(id, number)?;
        let entry = self.entry(index, term, name)?;
        for (column, value) in [(ASSIGNMENT, name.clone()), (title, number.to_string())] {
            if self.cell(index, column).is_empty() {
                self.set(index, column, value);
            }
        }
        match self
            .entries
            .insert((id.to_owned(), name.clone(), number), (index, entry))
        {
            None => Ok(()),
            Some((first, _)) => Err(format!(
                "{} already has a row for this attempt, on line {}. Keep one",
                text::one_line(id),
                self.sheet.rows[first].line
            )),
        }
    }

    /// The values in the row at `index`, which is for `assignment`. An `Err` is the cause.
    fn entry(&self, index: usize, term: &Term, assignment: &str) -> Result<Entry, String> {
        let mut entry = Entry::default();
        for name in self.header.values() {
            match (name, self.cell(index, name)) {
                (_, "") => {}
                (COMMENT, typed) if spelling::is_legacy(typed) => {
                    return Err(
                        "the comment is in a code page that cannot be told, and would \
                                reach the student garbled. Save the file as \"CSV UTF-8\""
                            .to_owned(),
                    );
                }
                (COMMENT, typed) => entry.comment = cell::comment(typed),
                (DAYS_LATE, typed) => entry.days_late = cell::whole(DAYS_LATE, typed)?,
                (_, typed) => {
                    let max = marks_of(term, assignment).find(|it| it.0 == name);
                    let (_, &max) = max.ok_or_else(|| {
                        format!("{name} is filled in, but this row's assignment has no such mark")
                    })?;
                    entry
                        .marks
                        .insert(name.to_owned(), cell::mark(typed, name, max)?);
                }
            }
        }
        Ok(entry)
    }

    /// The value that it gives an attempt in `column`, if that cell is filled.
    pub fn value(&self, key: &Key, column: &str) -> Option<String> {
        self.entries.get(key)?.1.cells().remove(column)
    }

    /// Refuses a cell to which `other` gives another value.
    pub fn check_against(&self, other: &Self) -> Result<()> {
        for (key, (_, entry)) in &other.entries {
            let place = |file: &Self, value: &str| {
                let value = text::excerpt(value.as_bytes(), 1, 40).replace('\n', " ");
                format!("\"{value}\" in {}", file.place(file.entries[key].0))
            };
            for (column, theirs) in entry.cells() {
                if let Some(ours) = self.value(key, &column).filter(|it| *it != theirs) {
                    return Err(Error::Input(format!(
                        "{} ({}) has two values for {column}: {}, and {}. Empty one of the two cells",
                        text::one_line(&key.0),
                        key.1,
                        place(self, &ours),
                        place(other, &theirs)
                    )));
                }
            }
        }
        Ok(())
    }

    /// A warning that names the columns that we do not read.
    pub fn warning(&self) -> Option<String> {
        let unused = self.header.unused(&self.sheet)?;
        Some(format!("{}: {unused}", self.path.display()))
    }

    /// See [`super::Sheets::complete`].
    pub fn complete(&mut self, term: &Term, counting: &BTreeSet<Key>) {
        let ours = [ID, ASSIGNMENT, self.header.attempt]
            .into_iter()
            .chain(STAMP);
        let ours: Vec<usize> = ours.filter_map(|it| self.header.column(it)).collect();
        self.entries.retain(|key, (index, entry)| {
            let row = &mut self.sheet.rows[*index];
            let is_filled = |(at, value): (usize, &str)| !value.is_empty() && !ours.contains(&at);
            let stays = counting.contains(key)
                || *entry != Entry::default()
                || row.values().enumerate().any(is_filled);
            if !stays {
                (*row, self.is_edited) = (Row::default(), true);
            }
            stays
        });
        self.add_columns(term, &counting.iter().map(|it| it.1.as_str()).collect());
        for key in counting {
            self.row_of(key);
        }
    }

    /// Adds the columns that it lacks for `assignments`.
    pub fn add_columns(&mut self, term: &Term, assignments: &BTreeSet<&str>) {
        let marks = assignments.iter().flat_map(|it| marks_of(term, it));
        let mut names = vec![ASSIGNMENT, self.header.attempt];
        names.extend(marks.map(|(name, _)| name.as_str()));
        if std::mem::take(&mut self.is_new) {
            names.extend([COMMENT, DAYS_LATE]);
        }
        for name in names {
            self.column(name);
        }
    }

    /// The index of the row for `key`, which is added if there is none.
    pub fn row_of(&mut self, key: &Key) -> usize {
        if let Some(&(index, _)) = self.entries.get(key) {
            return index;
        }
        let index = self.sheet.rows.len();
        self.sheet.rows.push(Row::default());
        self.set(index, ID, text::spreadsheet_cell(&key.0));
        self.set(index, ASSIGNMENT, &key.1);
        self.set(index, self.header.attempt, key.2.to_string());
        self.entries.insert(key.clone(), (index, Entry::default()));
        index
    }

    pub fn set(&mut self, index: usize, name: &str, value: impl AsRef<[u8]>) {
        let column = self.column(name);
        self.sheet.rows[index].set(column, value.as_ref());
        self.is_edited = true;
    }

    /// The column `name`, which is added if there is none.
    fn column(&mut self, name: &str) -> usize {
        self.header.column(name).unwrap_or_else(|| {
            self.is_edited = true;
            self.header.add(name, &mut self.sheet)
        })
    }

    pub fn save(&mut self, store: &Store) -> Result<()> {
        if self.is_edited {
            let bytes = self.text.rewritten(&self.sheet, self.header.row);
            store.save_typed(&self.path, self.on_disk.as_deref(), &bytes)?;
            (self.on_disk, self.is_edited) = (Some(bytes), false);
        }
        Ok(())
    }
}
