//! Adds a download to the folder: which of its attempts are new, and where each belongs.

use std::path::Path;

use super::attempt::Attempt;
use super::files::Files;
use super::identity;
use super::term::{Leftovers, News, Row, Term};
use crate::error::Result;
use crate::intake::{Arrival, Class, Work};
use crate::lms::gradebook::Gradebook;
use crate::score::Change;
use crate::text;

/// A download, by the path that the TA typed and by its whole path.
struct Download {
    typed: String,
    whole: String,
}

impl Term {
    /// Adds the `class` that was found at `path`, and gives what the TA should know of that.
    pub fn add(
        &mut self,
        class: Class,
        path: &Path,
        keeps_others: bool,
        files: &Files,
    ) -> Result<Vec<String>> {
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
                recognise_imported(row, &arrivals, files)?;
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
        if !keeps_others {
            self.downloads.clear();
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

    /// Takes over what `book` says of drafts and late work for `assignment`. It speaks of each
    /// student's latest attempt, unless it was exported before that came.
    pub fn take_standings(
        &mut self,
        book: &Gradebook,
        digest: &str,
        assignment: &str,
        keeps_others: bool,
    ) {
        let rows = self
            .rows_mut()
            .filter(|(_, name, row)| *name == assignment && row.is_graded(keeps_others));
        let mut rows: Vec<(&str, &str, &mut Row)> = rows.collect();
        let ids: Vec<_> = rows
            .iter()
            .map(|(id, _, row)| (*id, row.lms_id.as_deref()))
            .collect();
        let standings = book.standings(&ids);
        for ((_, _, row), standing) in rows.iter_mut().zip(standings) {
            let (Some(standing), Some((latest, earlier))) =
                (standing, row.attempts.split_last_mut())
            else {
                continue;
            };
            let is_outdated = row.news != Some(News::NewAttempt)
                && !latest.gradebooks.contains(digest)
                && earlier.iter().any(|it| it.gradebooks.contains(digest));
            if !is_outdated {
                latest.standing = standing;
                latest.gradebooks.insert(digest.to_owned());
            }
        }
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
            let before = before.and_then(|&serial| self.place(serial));
            place = self
                .find(arrival, before)
                .unwrap_or_else(|| self.insert(arrival, download));
            self.attempts[place].update(arrival, files)?;
        }
        let serial = self.attempts[place].serial;
        self.seen.insert(download.whole.clone(), serial);
        self.news = Some(match serial {
            _ if serial != self.latest() => News::Older,
            _ if serial > known => News::NewAttempt,
            _ => News::Unchanged,
        });
        self.is_in_class = true;
        if known == 0 {
            (self.shown.serial, self.shown.attempts) = (serial, self.attempts.len());
        }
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

/// Looks among `arrivals` for the imported attempt of `row`, and completes it. Where only the TA's
/// corrected copy was kept, the latest is taken for it, as a guess.
fn recognise_imported(row: &mut Row, arrivals: &[Arrival], files: &Files) -> Result<()> {
    let imported = row.attempts.iter_mut().find(|it| it.imported.is_some());
    let Some((attempt, record)) =
        imported.and_then(|it| it.imported.clone().map(|record| (it, record)))
    else {
        return Ok(());
    };
    let changes = || {
        row.decisions
            .iter()
            .filter(|it| it.serial == attempt.serial)
            .map(|it| &it.change)
    };
    let chosen = changes().rev().find_map(|it| {
        if let Change::File(file) = it {
            Some(file)
        } else {
            None
        }
    });
    let is_corrected = changes().any(|it| matches!(it, Change::Source(_)));
    let mut found = None;
    for arrival in arrivals {
        let (mut whole, mut graded) = (Attempt::default(), arrival.submission.clone());
        whole.update(arrival, files)?;
        let has_file = chosen.is_none_or(|file| whole.choose(file, &mut graded, files).is_ok());
        let is_same = match &graded.work {
            Work::Source(source) => Some(source.digest()) == record.source_digest,
            _ => record.source_digest.is_none(),
        };
        if has_file && (is_same || is_corrected) {
            found = Some(arrival);
        }
    }
    let Some(arrival) = found else {
        return Ok(());
    };
    attempt.update(arrival, files)?;
    attempt.is_guessed = is_corrected;
    // The TA chose among the attempts of this download, though the folder kept only one.
    row.decisions
        .iter_mut()
        .for_each(|it| it.attempts = it.attempts.max(arrivals.len()));
    Ok(())
}
