//! Adds a download to the folder: which of its attempts are new, and where each belongs.

use std::path::Path;

use super::attempt::Attempt;
use super::files::Files;
use super::identity;
use super::imported;
use super::term::{Leftovers, News, Row, Term};
use crate::error::Result;
use crate::intake::{Arrival, Class, Work};
use crate::outcome::Ignored;
use crate::text;

/// A download, by the path that the TA typed and by its whole path.
struct Download {
    typed: String,
    whole: String,
    /// Its entries that are part of no attempt.
    ignored: Vec<Ignored>,
}

impl Term {
    /// Adds the `class` that was found at `path`, and gives what the TA should know of that.
    pub fn add(&mut self, class: Class, path: &Path, files: &Files) -> Result<Vec<String>> {
        let mut download = Download {
            ignored: class.ignored,
            typed: path.display().to_string(),
            whole: path
                .canonicalize()
                .unwrap_or(path.to_owned())
                .display()
                .to_string(),
        };
        let (mut warnings, mut older, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        let ids = identity::ids(self, &class.students, &mut warnings);
        let apart = identity::numbered_apart(self, &class.students);
        for (student, id) in class.students.into_iter().zip(ids) {
            if student.lms.is_none() && student.id != id {
                self.students
                    .entry(id.clone())
                    .or_default()
                    .aliases
                    .insert(student.id);
            }
            for (assignment, mut arrivals) in student.attempts {
                let row = self.row_mut(&id, assignment);
                if apart.contains(assignment) {
                    // Work that came under the Moodle numbers of another assignment keeps its own
                    // number, and its report goes back the way of the student's other attempts.
                    (arrivals.iter_mut()).for_each(|it| it.submission.return_to = None);
                } else if student.lms.is_some() || row.lms_id.is_none() {
                    row.lms_id.clone_from(&student.lms_id);
                }
                imported::recognise(row, &arrivals, files)?;
                match row.add(&arrivals, &mut download, files)? {
                    (News::Older, Some(number)) => {
                        older.push(format!("{id} in {assignment} (attempt {number})"));
                    }
                    (_, None) => left_out.push(format!("{id} in {assignment}")),
                    _ => {}
                }
            }
        }
        let leftovers = Leftovers {
            ignored: download.ignored,
            warnings: class.warnings,
        };
        self.downloads.insert(download.whole, leftovers);

        let list = |rows: &[String]| text::list(rows.iter().map(String::as_str), 10);
        warnings.extend((!older.is_empty()).then(|| format!(
            "this download holds an older attempt than the folder does for {}. A download that has \
             not changed never brings an older attempt back; to let one count, give `attempt = NUMBER` \
             in adjustments.toml",
            list(&older)
        )));
        warnings.extend((!left_out.is_empty()).then(|| format!(
            "the last upload holds no C source for {}, so it is left out and their earlier work counts",
            list(&left_out)
        )));
        Ok(warnings)
    }
}

impl Row {
    /// Adds `arrivals`, from the oldest. Gives the news, and the number of the attempt that the last
    /// of them is, unless that is left out.
    fn add(
        &mut self,
        arrivals: &[Arrival],
        download: &mut Download,
        files: &Files,
    ) -> Result<(News, Option<usize>)> {
        let (known, mut last) = (self.attempts.len(), None);
        for (count, arrival) in (1..).zip(arrivals) {
            let before = self
                .seen
                .get(&download.whole)
                .filter(|_| count == arrivals.len());
            let before = before.and_then(|&number| self.place(number));
            last = match self.find(arrival, before) {
                Some(place) => {
                    self.attempts[place].update(arrival, files)?;
                    Some(self.attempts[place].number)
                }
                None if self.would_hide_work(arrival) => {
                    download.ignored.extend(arrival.entries.iter().cloned());
                    None
                }
                None => Some(self.insert(arrival, download, files)?),
            };
        }
        self.seen
            .extend(last.map(|number| (download.whole.clone(), number)));
        let news = match last {
            _ if self.latest() > known => News::NewAttempt,
            None => News::NoSource,
            Some(number) if number == self.latest() => News::Unchanged,
            Some(_) => News::Older,
        };
        self.news = Some(news);
        Ok((news, last))
    }

    /// The place of the attempt that `arrival` is, if it is no new one. `before` is that of the one
    /// that the same download held the last time.
    fn find(&self, arrival: &Arrival, before: Option<usize>) -> Option<usize> {
        let is_it = |&place: &usize| self.attempts[place].is(arrival);
        let known = match before.filter(|&place| self.attempts[place].stamp == arrival.stamp) {
            // A file that was changed in place is news, even if it is back to what it once was.
            Some(before) => [before, self.attempts.len() - 1].into_iter().find(is_it),
            None => (0..self.attempts.len()).rfind(is_it),
        };
        // The same code in two uploads, with no other between them, is one attempt.
        let place = self.place_in_time(arrival);
        let mut neighbours = place.saturating_sub(1)..self.attempts.len().min(place + 1);
        known.or_else(|| neighbours.find(|&place| self.attempts[place].digest == arrival.digest))
    }

    /// Where a new attempt belongs: at the end, unless the LMS dates it before other work.
    fn place_in_time(&self, arrival: &Arrival) -> usize {
        let is_later =
            |it: &Attempt| arrival.stamp.is_some() && it.stamp > arrival.stamp && !it.is_missing();
        let later = self.attempts.iter().position(is_later);
        later.unwrap_or(self.attempts.len())
    }

    /// Whether `arrival` holds nothing to grade, and comes after an attempt that does or may.
    fn would_hide_work(&self, arrival: &Arrival) -> bool {
        let earlier = &self.attempts[..self.place_in_time(arrival)];
        matches!(arrival.submission.work, Work::Missing(_))
            && !earlier.iter().all(Attempt::is_missing)
    }

    /// Adds a new attempt, and gives its number. That is the next one, whatever its place in time.
    fn insert(&mut self, arrival: &Arrival, download: &Download, files: &Files) -> Result<usize> {
        let number = self.attempts.len() + 1;
        let mut new = Attempt::new(number, &download.typed);
        new.update(arrival, files)?;
        for other in &mut self.attempts {
            if other.has_code_of(&new) {
                new.standing.keep_first(&other.standing);
                other.standing.keep_first(&new.standing);
            }
        }
        self.attempts.insert(self.place_in_time(arrival), new);
        Ok(number)
    }
}
