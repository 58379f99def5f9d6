//! Which attempt a time in a worksheet belongs to.

use std::collections::BTreeSet;

use super::attempt::Attempt;
use super::files::Files;
use super::term::{News, Row, Term};
use crate::lms::gradebook::Gradebook;
use crate::lms::times::{HandedIn, LmsStatus, RowTime};
use crate::text;

impl Term {
    /// Records what the worksheet `book` says of times and drafts for `assignment`. Gives a warning
    /// if it tells of uploads that the folder lacks.
    #[must_use = "the TA has to be told"]
    pub fn take_standings(
        &mut self,
        book: &Gradebook,
        files: &Files,
        assignment: &str,
    ) -> Option<String> {
        self.recover_times(files, assignment);
        let mut unused = Vec::new();
        for (id, row, told) in self.standings(book, assignment) {
            if !row.take_standing(&told) && told.row_time.is_some() {
                unused.push(id);
            }
        }
        (!unused.is_empty()).then(|| {
            format!(
                "the worksheet's time is not that of any attempt at {assignment} by {}, so it is \
                 not used. If they have handed in other code, grade that download with its worksheet",
                text::list(unused, 10)
            )
        })
    }

    /// Each row of `assignment` that `book` tells of, with its id and what is told.
    fn standings(
        &mut self,
        book: &Gradebook,
        assignment: &str,
    ) -> Vec<(&str, &mut Row, LmsStatus)> {
        let rows = self.rows_mut().filter(|(_, name, _)| *name == assignment);
        let rows: Vec<(&str, &str, &mut Row)> = rows.collect();
        let ids: Vec<_> = rows
            .iter()
            .map(|(id, _, row)| (*id, row.lms_id.as_deref()))
            .collect();
        let standings = book.standings(&ids);
        let rows = rows.into_iter().zip(standings);
        rows.filter_map(|((id, _, row), told)| Some((id, row, told?)))
            .collect()
    }

    /// Format 2 kept an attempt's worksheets, and not its time. This reads the time from them.
    fn recover_times(&mut self, files: &Files, assignment: &str) {
        let rows = self.rows().filter(|(_, name, _)| *name == assignment);
        let attempts = rows.flat_map(|(.., row)| &row.attempts);
        let digests: BTreeSet<String> = attempts.flat_map(|it| it.gradebooks.clone()).collect();
        for digest in digests {
            let Ok(book) = Gradebook::read(&files.path(&digest)) else {
                continue;
            };
            for (_, row, told) in self.standings(&book, assignment) {
                for attempt in &mut row.attempts {
                    let own = &mut attempt.standing;
                    if attempt.gradebooks.remove(&digest) && own.handed_in == told.handed_in {
                        own.row_time = own.row_time.iter().chain(&told.row_time).min().cloned();
                    }
                }
            }
        }
    }
}

impl Row {
    /// Gives `told` to the attempt that has its time, or else to the latest if that has none. False
    /// if it is about no attempt.
    fn take_standing(&mut self, told: &LmsStatus) -> bool {
        let mut owner = None;
        for attempt in self.attempts.iter_mut() {
            if told.row_time.is_some() && attempt.time() == told.row_time {
                attempt.standing.clone_from(told);
                owner = Some(attempt.number);
            }
        }
        let Some((latest, earlier)) = self.attempts.split_last_mut() else {
            return true;
        };
        // A worksheet that comes with a download of other work says nothing of the latest attempt.
        let is_current = !matches!(self.news, Some(News::Older | News::NoSource));
        let is_outdated = earlier.iter().any(|it| it.is_after(told));
        match owner {
            Some(number) if number != latest.number && latest.lacks_time() => {
                latest.standing.handed_in = HandedIn::Unknown(format!(
                    "the worksheet's time is that of attempt {number}. If this one came through \
                     Moodle, export the worksheet again"
                ));
            }
            Some(_) => {}
            None if !is_current || is_outdated => return false,
            None if told.row_time.is_none() && latest.standing.handed_in.is_known() => {
                return false;
            }
            None if latest.lacks_time() => latest.standing.clone_from(told),
            None => {
                // Submitting a draft changes its time in Moodle, and not its code.
                latest.standing.draft &= told.draft || self.news.is_none();
                return false;
            }
        }
        true
    }
}

impl Attempt {
    fn time(&self) -> Option<RowTime> {
        let told = || self.standing.handed_in.local_time().map(RowTime::Read);
        self.standing.row_time.clone().or_else(told)
    }

    /// A time that could not be read, and settled nothing, gives way to another.
    fn lacks_time(&self) -> bool {
        match self.time() {
            Some(RowTime::Read(_)) => false,
            Some(RowTime::Unread(_)) => !self.standing.handed_in.is_known(),
            None => true,
        }
    }

    fn is_after(&self, told: &LmsStatus) -> bool {
        matches!(
            (self.time(), &told.row_time),
            (Some(RowTime::Read(own)), Some(RowTime::Read(other))) if own > *other
        )
    }
}
