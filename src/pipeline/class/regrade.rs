//! The one way in which submissions of a result folder are graded, for `grade` and for `review`.

use std::sync::Arc;

use super::attempts::{self, Earned};
use super::prepare;
use super::rows::ClassRow;
use super::run::ClassRun;
use crate::error::{Error, Result};
use crate::outcome::{Record, Status};
use crate::pipeline::Done;
use crate::pipeline::classmates::Classmates;
use crate::pipeline::evidence::Evidence;
use crate::store::marks::Sheets;
use crate::store::{Questions, Term};

/// One submission, as it has just been graded.
pub struct Regraded<'r> {
    pub row: &'r ClassRow,
    pub term: &'r Term,
    pub classmates: &'r Classmates,
    /// With all that its pages show.
    pub record: Record,
    /// Whether no case ran again.
    pub is_reused: bool,
}

/// What the attempts of a row earn, or our own failure to find that out. Empty for a single attempt.
type Compared = Result<Vec<Earned>, String>;

impl ClassRun<'_> {
    /// Grades `rows`, and has `keep` take what is needed of each. If their `classmates` are not
    /// given, `rows` are the whole class.
    pub fn regrade<R: Send>(
        &self,
        term: &mut Term,
        rows: &mut [ClassRow],
        classmates: Option<Arc<Classmates>>,
        keep: impl Fn(Regraded<'_>) -> Result<R> + Sync,
    ) -> Result<(Done<R>, Arc<Classmates>)> {
        let compared = self.compare_attempts(rows)?;
        if classmates.is_none() && rows.iter().any(ClassRow::has_rivals) {
            // Before any page shows the best attempt. The TA may have typed in the sheets meanwhile.
            let mut sheets = Sheets::read(self.store.root(), term, &mut Questions::default())?;
            prepare::note_counting(term, &mut sheets, self.course, rows, true);
            sheets.save(self.store)?;
            self.store.save_term(term)?;
        }
        let classmates = classmates.unwrap_or_else(|| self.classmates(rows));
        let examine = |&(row, compared): &(&ClassRow, &Compared)| {
            let earned = compared.as_ref().map_err(|it| Error::Grader(it.clone()))?;
            // Comparing the attempts has made their evidence afresh already.
            let is_fresh = self.request.is_fresh && earned.is_empty();
            let (evidence, is_reused) =
                self.evidence(row.counted(), self.request.is_quick, is_fresh)?;
            Ok((
                evidence,
                earned
                    .get(row.counting)
                    .map_or(is_reused, |it| it.is_reused),
            ))
        };
        let conclude = |&(row, compared): &(&ClassRow, &Compared), examined: Result<_, &Error>| {
            let mut staff = classmates.staff(&row.id, row.assignment);
            let (evidence, is_reused) = examined.unwrap_or_else(|failure| {
                let advice = "The failure is the grader's own, and is not saved; the same command tries again.";
                staff.advice.push(advice.to_owned());
                staff.details.is_own_failure = true;
                (Evidence::not_run(Status::Error, &failure.to_string()), false)
            });
            let earned = compared.as_deref().unwrap_or_default();
            keep(Regraded {
                record: self.whole_record(term, row, earned, evidence, staff),
                classmates: &classmates,
                row,
                term,
                is_reused,
            })
        };
        let rows: Vec<(&ClassRow, &Compared)> = rows.iter().zip(&compared).collect();
        let done = self.pipeline.each(&rows, self.watcher, examine, conclude)?;
        Ok((done, classmates))
    }

    /// What the whole class of `rows` shows of each.
    pub fn classmates(&self, rows: &[ClassRow]) -> Arc<Classmates> {
        let class = rows.iter().map(|row| {
            let counted = row.counted();
            (
                row.id.as_str(),
                row.assignment,
                counted.own_source(),
                counted.upload,
            )
        });
        Arc::new(Classmates::new(class, |name| self.pipeline.suite(name)))
    }

    /// Scores every attempt of the rows that have several, and lets the best count where it is to.
    fn compare_attempts(&self, rows: &mut [ClassRow]) -> Result<Vec<Compared>> {
        let several: Vec<&ClassRow> = rows.iter().filter(|row| row.attempts.len() > 1).collect();
        let done = self.pipeline.each(
            &several,
            self.watcher,
            |row| row.attempts.iter().map(|it| self.earned(it)).collect(),
            |_, earned| Ok(earned.map_err(Error::to_string)),
        )?;
        let mut compared = done.results.into_iter();
        let choose = |row: &mut ClassRow| {
            let earned = (row.attempts.len() > 1).then(|| compared.next()).flatten();
            let earned: Compared = earned.unwrap_or(Ok(Vec::new()));
            if let (true, Ok(earned)) = (row.has_rivals(), &earned) {
                row.counting = attempts::best(earned);
            }
            let trouble = row.counted().trouble.clone();
            trouble.map_or(Ok(earned), |trouble| Err(Error::Input(trouble)))
        };
        rows.iter_mut().map(choose).collect()
    }
}
