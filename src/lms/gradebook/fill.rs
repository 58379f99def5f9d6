//! Finds the score and the comment for each row, and lists everyone for whom there is none.

use std::collections::BTreeMap;

use super::Gradebook;
use super::columns::Target;
use super::remarks::{Remark, UploadRemarks};
use super::structure::System;
use crate::lms::comment::Comment;
use crate::lms::number;
use crate::lms::sheet::Row;
use crate::outcome::{FlagName, Points, Record, Setup, Status, StudentView};

/// What one assignment puts into the export's rows, by their indices.
pub struct Filled<'a> {
    pub target: &'a Target,
    pub scores: BTreeMap<usize, Points>,
    pub(super) comments: BTreeMap<usize, Comment>,
    /// Whether a score is not the one that the export has.
    pub has_news: bool,
    /// Who got no score and why, and what else to look at before uploading.
    pub remarks: UploadRemarks,
}

const DOUBTED_IDS: &str = "no name in the download is that of a participant or of a group in the \
    worksheet, so its numbers could be those of either, and none was used. Export the worksheet of \
    this assignment afresh, and pass it as Moodle wrote it";

impl Gradebook {
    /// The scores of `records`, for each assignment that has a column. One for which `for_comments`
    /// gives the setup gets comments too.
    pub fn fill<'a>(
        &self,
        records: &[Record],
        for_comments: impl Fn(&str) -> Option<&'a Setup>,
    ) -> Vec<Filled<'_>> {
        let targets = self.targets.iter();
        targets
            .map(|it| self.fill_column(it, records, for_comments(&it.assignment)))
            .collect()
    }

    fn fill_column<'a>(
        &self,
        target: &'a Target,
        records: &[Record],
        for_comments: Option<&Setup>,
    ) -> Filled<'a> {
        let mut filled = Filled {
            target,
            scores: BTreeMap::new(),
            comments: BTreeMap::new(),
            has_news: false,
            remarks: UploadRemarks::default(),
        };
        let mark = self.decimal_mark();
        for (at, record) in self.rows_to_fill(target, records, &mut filled.remarks) {
            let row = &self.sheet.rows[at];
            let Some(score) = self.score(row, record, mark, &mut filled) else {
                continue;
            };
            filled.scores.insert(at, score);
            if let Some((setup, column)) = for_comments.zip(self.structure.comment) {
                let view = StudentView::new(setup, std::slice::from_ref(record), false);
                let comment = Comment::new(row.bytes(column), &view, self.is_legacy);
                filled.comments.insert(at, comment);
            }
        }
        filled
            .remarks
            .general
            .extend(for_comments.and_then(|_| self.no_comment_column()));
        filled
    }

    /// The rows that match exactly one submission for `target`, each with that submission.
    fn rows_to_fill<'a>(
        &self,
        target: &Target,
        records: &'a [Record],
        remarks: &mut UploadRemarks,
    ) -> Vec<(usize, &'a Record)> {
        let own = |it: &&Record| it.assignment == target.assignment;
        let records: Vec<&Record> = records.iter().filter(own).collect();
        let ids: Vec<_> = records
            .iter()
            .map(|it| (&*it.id, it.lms_id.as_deref()))
            .collect();
        let matches = self.index.find(&self.structure, &self.sheet.rows, &ids);
        remarks
            .general
            .extend(matches.doubts_ids.then(|| DOUBTED_IDS.to_owned()));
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
        row: &Row,
        record: &Record,
        mark: Option<char>,
        filled: &mut Filled,
    ) -> Option<Points> {
        let (target, remarks) = (filled.target, &mut filled.remarks);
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
        filled.has_news |= is_new;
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
