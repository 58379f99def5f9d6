//! Which attempt a time in a worksheet belongs to.

use super::add::News;
use super::term::{Row, Term};
use crate::lms::gradebook::Gradebook;

impl Term {
    /// Takes over what `book` says of drafts and late work for `assignment`. It speaks of each
    /// student's latest attempt, unless it was exported before that came.
    pub fn take_standings(&mut self, book: &Gradebook, digest: &str, assignment: &str) {
        let rows = self
            .rows_mut()
            .filter(|(_, name, row)| *name == assignment && row.is_graded());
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
