//! Puts each score and comment in its cell, and lists everyone for whom that was not possible.

use std::collections::BTreeMap;
use std::path::Path;

use super::Gradebook;
use super::columns::Target;
use super::remarks::{Remark, UploadRemarks};
use super::structure::System;
use crate::lms::sheet::{Edits, Row};
use crate::lms::{comment, number};
use crate::outcome::{FlagName, Points, Record, Setup, Status, StudentView};

/// A gradebook with the scores in it.
pub struct Filled {
    pub bytes: Vec<u8>,
    /// How many cells took a score.
    pub filled: usize,
    /// Who got no score and why, and what else to look at before uploading.
    pub warnings: Vec<String>,
}

/// Some versions of Moodle skip a grade that is 0. This one passes, and is stored as 0, since
/// Moodle keeps five decimals.
const MOODLE_ZERO: &str = "0.000001";

const DOUBTED_IDS: &str = "no name in the download is that of a participant or of a group in the \
    worksheet, so its numbers could be those of either, and none was used. Export the worksheet of \
    this assignment afresh, and pass it as Moodle wrote it";

impl Gradebook {
    /// The export with the scores of `records` in it. If `for_comments` is given, each student's
    /// comment is filled in too. `earlier` is the path of the last run's gradebook, which need not
    /// exist.
    pub fn filled(
        &self,
        records: &[Record],
        for_comments: Option<&Setup>,
        earlier: &Path,
    ) -> Filled {
        let is_same_system = |it: &Self| it.structure.system == self.structure.system;
        let earlier = Self::read(earlier).ok().filter(is_same_system);
        let mut edits = Edits::new();
        let mut warnings = Vec::new();
        let mut filled = 0;
        let mark = self.decimal_mark();
        for target in &self.targets {
            let mut remarks = UploadRemarks::default();
            for (at, record) in self.rows_to_fill(target, records, &mut remarks, &mut warnings) {
                let Some(score) =
                    self.score(target, &self.sheet.rows[at], record, mark, &mut remarks)
                else {
                    continue;
                };
                edits.insert((at, target.column.index), self.written(score, mark).into());
                filled += 1;
                if let Some(setup) = for_comments {
                    self.add_comment(at, record, setup, earlier.as_ref(), &mut edits);
                }
            }
            warnings.extend(remarks.warnings(&target.column.title));
        }
        for assignment in &self.assignments {
            if !self.targets.iter().any(|it| it.assignment == *assignment) {
                warnings.push(format!(
                    "the scores for {assignment} are not in the gradebook. Add --column \
                     {assignment}=TITLE"
                ));
            }
        }
        warnings.extend(for_comments.and_then(|_| self.no_comment_column()));
        warnings.extend(self.upload_warning(earlier.as_ref(), for_comments.is_some()));
        let bytes = self.text.edited(&self.sheet, &edits).into_bytes();
        Filled {
            bytes,
            filled,
            warnings,
        }
    }

    /// The rows that match exactly one submission for `target`, each with that submission.
    fn rows_to_fill<'a>(
        &self,
        target: &Target,
        records: &'a [Record],
        remarks: &mut UploadRemarks,
        warnings: &mut Vec<String>,
    ) -> Vec<(usize, &'a Record)> {
        let own = |it: &&Record| it.assignment == target.assignment;
        let records: Vec<&Record> = records.iter().filter(own).collect();
        let ids: Vec<_> = records
            .iter()
            .map(|it| (&*it.id, it.lms_id.as_deref()))
            .collect();
        let matches = self
            .index
            .find(&self.structure, &self.sheet.rows, &self.text, &ids);
        warnings.extend(matches.doubts_ids.then(|| DOUBTED_IDS.to_owned()));
        let mut claims: BTreeMap<usize, Vec<(&Record, bool)>> = BTreeMap::new();
        for (record, fit) in records.into_iter().zip(matches.fits) {
            if fit.rows.is_empty() {
                remarks.add(Remark::NoRow, &record.id);
            }
            for row in fit.rows {
                claims
                    .entry(row)
                    .or_default()
                    .push((record, fit.is_certain));
            }
        }
        let mut rows = Vec::new();
        for &at in &self.structure.students {
            let row = &self.sheet.rows[at];
            match claims.get(&at).map_or(&[][..], Vec::as_slice) {
                [] => remarks.add(Remark::NoSubmission, &self.structure.who(row)),
                [(record, true)] => rows.push((at, *record)),
                several => {
                    let ids: Vec<&str> = several.iter().map(|(it, _)| &*it.id).collect();
                    let (who, ids) = (self.structure.who(row), ids.join(" and "));
                    remarks.add(
                        Remark::Ambiguous,
                        &format!("{who} on line {} fits {ids}", row.line),
                    );
                }
            }
        }
        rows
    }

    /// The score that the cell of `row` takes, unless it is to stay as it is.
    fn score(
        &self,
        target: &Target,
        row: &Row,
        record: &Record,
        mark: Option<char>,
        remarks: &mut UploadRemarks,
    ) -> Option<Points> {
        let (old, who) = (row.get(target.column.index), self.structure.who(row));
        let says =
            |cell: &str, words: &[&str]| words.iter().any(|it| cell.eq_ignore_ascii_case(it));
        let held_by = record.held_by();
        let reasons_to_stay = [
            (Remark::Error, record.score.is_none()),
            (Remark::Excused, says(old, &["EX", "Excused", "Exempt"])),
            (Remark::NotAssigned, says(old, &["N/A"])),
            (
                Remark::Locked,
                self.structure
                    .changeable
                    .is_some_and(|it| says(row.get(it), &["No"])),
            ),
            (Remark::Resubmitted, held_by == Some(FlagName::Resubmitted)),
            (Remark::Unmarked, held_by.is_some()),
        ];
        if let Some((reason, _)) = reasons_to_stay.into_iter().find(|(_, holds)| *holds) {
            remarks.add(reason, &who);
            return None;
        }
        let score = number::scale(record.score?, record.max_score, target.maximum);
        match number::parse(old, mark) {
            Some(number) if number != score => {
                remarks.add(Remark::Replaced, &format!("{who} had {old}"))
            }
            None if !old.is_empty() => {
                remarks.add(Remark::ReplacedText, &format!("{who} had \"{old}\""))
            }
            _ => {}
        }
        let is_moodle = self.structure.system == System::Moodle;
        let is_new = number::parse(old, mark) != Some(score);
        for (remark, holds) in [
            (Remark::Missing, record.status == Status::Missing),
            (
                Remark::MoodleAboveMaximum,
                is_moodle && score > target.maximum,
            ),
            (
                Remark::MoodleZero,
                is_moodle && score == Points(0) && is_new,
            ),
        ] {
            if holds {
                remarks.add(remark, &who);
            }
        }
        Some(score)
    }

    /// `score` with the export's decimal `mark`. If that is unknown, a file with semicolons gets a
    /// comma.
    fn written(&self, score: Points, mark: Option<char>) -> String {
        let written = match (score, self.structure.system) {
            (Points(0), System::Moodle) => MOODLE_ZERO.to_owned(),
            _ => score.to_string(),
        };
        match (mark, self.sheet.separator) {
            (Some(','), _) | (None, b';') => written.replace('.', ","),
            _ => written,
        }
    }

    /// Puts the comment on `record` in row `at`, in place of our last one.
    fn add_comment(
        &self,
        at: usize,
        record: &Record,
        setup: &Setup,
        earlier: Option<&Self>,
        edits: &mut Edits,
    ) {
        let Some(column) = self.structure.comment else {
            return;
        };
        let row = &self.sheet.rows[at];
        let view = StudentView::new(setup, std::slice::from_ref(record), false);
        let new = comment::html(&view, self.text.is_legacy());
        let last = earlier.and_then(|it| Some(self.row_in(it, row)?.get(it.structure.comment?)));
        let old = self.text.value_of(row, column, self.sheet.separator);
        let cell = comment::renewed(&old, &new, last.unwrap_or_default(), record.max_score);
        let is_only_ours = cell == new.as_bytes();
        if let Some(format) = self.structure.comment_format.filter(|_| is_only_ours) {
            edits.insert((at, format), "HTML".into());
        }
        edits.insert((at, column), cell);
    }

    fn no_comment_column(&self) -> Option<String> {
        let remedy = match self.structure.system {
            _ if self.structure.comment.is_some() => return None,
            System::Moodle => "Turn on \"Feedback comments\" in the assignment's settings",
            System::Blackboard => "Download the one column, with its comments",
            System::Canvas | System::Classroom => return None,
        };
        Some(format!(
            "the gradebook has no column for comments. {remedy}, and export again"
        ))
    }
}
