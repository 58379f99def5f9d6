//! Adds a download to the folder: which of its attempts are new, and where each belongs.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::files::Files;
use super::identity;
use super::imported;
use super::term::{Row, Term};
use crate::error::Result;
use crate::intake::{Arrival, Class};
use crate::outcome::Ignored;
use crate::text;

/// What the download of this run holds for a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum News {
    NewAttempt,
    /// The latest attempt, which the folder had already.
    Unchanged,
    /// An attempt that a later one has followed since.
    Older,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Leftovers {
    pub ignored: Vec<Ignored>,
    pub warnings: Vec<String>,
}

/// A download, by the path that the TA typed and by its whole path.
struct Download {
    typed: String,
    whole: String,
}

impl Term {
    /// Adds the `class` that was found at `path`, and gives what the TA should know of that.
    pub fn add(&mut self, class: Class, path: &Path, files: &Files) -> Result<Vec<String>> {
        let download = Download {
            typed: path.display().to_string(),
            whole: path
                .canonicalize()
                .unwrap_or(path.to_owned())
                .display()
                .to_string(),
        };
        let (mut warnings, mut older) = (Vec::new(), Vec::new());
        let ids = identity::ids(self, &class.students, &mut warnings);
        for (student, id) in class.students.into_iter().zip(ids) {
            if student.lms.is_none() && student.id != id {
                self.students
                    .entry(id.clone())
                    .or_default()
                    .aliases
                    .insert(student.id);
            }
            for (assignment, arrivals) in student.attempts {
                let row = self.row_mut(&id, assignment);
                if student.lms.is_some() || row.lms_id.is_none() {
                    row.lms_id.clone_from(&student.lms_id);
                }
                imported::recognise(row, &arrivals, files)?;
                let place = row.add(&arrivals, &download, files)?;
                if row.news == Some(News::Older) {
                    older.push(format!(
                        "{id} in {assignment} (attempt {} of {})",
                        place + 1,
                        row.attempts.len()
                    ));
                }
            }
        }
        let Class {
            ignored,
            warnings: own,
            ..
        } = class;
        self.downloads.insert(
            download.whole,
            Leftovers {
                ignored,
                warnings: own,
            },
        );

        let list = |rows: &[String]| text::list(rows.iter().map(String::as_str), 10);
        warnings.extend((!older.is_empty()).then(|| format!(
            "this download holds an older attempt than the folder does for {}. A download that has \
             not changed never brings an older attempt back; to let one count, give `attempt = NUMBER` \
             in adjustments.toml",
            list(&older)
        )));
        Ok(warnings)
    }
}

impl Row {
    /// Adds `arrivals`, from the oldest, and gives the place of the last.
    fn add(&mut self, arrivals: &[Arrival], download: &Download, files: &Files) -> Result<usize> {
        let (known, mut place) = (self.attempts.len(), 0);
        for (count, arrival) in (1..).zip(arrivals) {
            let before = self
                .seen
                .get(&download.whole)
                .filter(|_| count == arrivals.len());
            let before = before.and_then(|&number| self.place(number));
            place = self
                .find(arrival, before)
                .unwrap_or_else(|| self.insert(arrival, download));
            self.attempts[place].update(arrival, files)?;
        }
        let number = self.attempts[place].number;
        self.seen.insert(download.whole.clone(), number);
        self.news = Some(match number {
            _ if number != self.latest() => News::Older,
            _ if number > known => News::NewAttempt,
            _ => News::Unchanged,
        });
        Ok(place)
    }

    /// The attempt that `arrival` is, if it is no new one. `before` is the one that the same
    /// download held the last time.
    fn find(&self, arrival: &Arrival, before: Option<usize>) -> Option<usize> {
        let is_it = |&place: &usize| self.attempts[place].is(arrival);
        match before.filter(|&place| self.attempts[place].stamp == arrival.stamp) {
            // A file that was changed in place is news, even if it is back to what it once was.
            Some(before) => [before, self.attempts.len() - 1].into_iter().find(is_it),
            None => (0..self.attempts.len()).rfind(is_it),
        }
    }

    /// Makes room for a new attempt: at the end, unless the LMS says that it is older.
    fn insert(&mut self, arrival: &Arrival, download: &Download) -> usize {
        let later = self
            .attempts
            .iter()
            .position(|it| arrival.stamp.is_some() && it.stamp > arrival.stamp);
        let place = later.unwrap_or(self.attempts.len());
        self.attempts.insert(
            place,
            Attempt::new(self.attempts.len() + 1, &download.typed),
        );
        place
    }
}
