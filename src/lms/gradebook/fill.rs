//! Puts each score in its cell, and lists everyone for whom that was not possible.

use std::collections::{BTreeMap, BTreeSet};

use super::columns::Target;
use super::matching::Index;
use super::{Filled, Gradebook};
use crate::error::Result;
use crate::lms::number;
use crate::lms::sheet::{Edits, Row};
use crate::outcome::{Record, Status};
use crate::text;

/// Something that the TA should know before uploading. Warnings come in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Remark {
    NoSubmission,
    NoRow,
    Error,
    Ambiguous,
    Excused,
    Locked,
    Missing,
    Replaced,
}

impl Remark {
    fn heading(&self) -> &'static str {
        match self {
            Self::NoSubmission => "no submission, so the cell is left as it was",
            Self::NoRow => "no row has the id of these submissions",
            Self::Error => "status error, so the cell is left as it was",
            Self::Ambiguous => "the match is ambiguous, so the cells are left as they were",
            Self::Excused => "excused, so the cell is left as it was",
            Self::Locked => "the grade is locked, so the cell is left as it was",
            Self::Missing => "filled in, though no C source was handed in",
            Self::Replaced => "another grade was replaced",
        }
    }
}

/// Those whom each remark is about.
type Remarks = BTreeMap<Remark, Vec<String>>;

impl Gradebook {
    /// The export with the scores of `submissions` in it.
    pub fn fill(&self, submissions: &[Record]) -> Result<Filled> {
        let index = Index::new(&self.structure, &self.sheet.rows);
        let mut edits = Edits::new();
        let mut warnings = Vec::new();
        for target in &self.targets {
            let own = submissions
                .iter()
                .filter(|it| it.assignment == target.assignment);
            let title = text::one_line(&target.column.title);
            for (remark, who) in self.fill_column(target, own, &index, &mut edits) {
                let (heading, count, who) = (remark.heading(), who.len(), who.join("; "));
                warnings.push(format!(
                    "gradebook column \"{title}\": {heading} ({count}): {who}"
                ));
            }
        }
        let assignments = submissions.iter().map(|it| &*it.assignment);
        for assignment in assignments.collect::<BTreeSet<_>>() {
            if !self.targets.iter().any(|it| it.assignment == assignment) {
                warnings.push(format!(
                    "the scores for {assignment} are not in the gradebook. Add --column \
                     {assignment}=TITLE"
                ));
            }
        }
        Ok(Filled {
            bytes: self.text.edited(&self.sheet, &edits),
            filled: edits.len(),
            warnings,
        })
    }

    fn fill_column<'a>(
        &self,
        target: &Target,
        submissions: impl Iterator<Item = &'a Record>,
        index: &Index,
        edits: &mut Edits,
    ) -> Remarks {
        let mut remarks = Remarks::new();
        let mut remark =
            |remark, who: &str| remarks.entry(remark).or_default().push(text::one_line(who));
        // For each row, the submissions that fit it, and whether they fit no other.
        let mut claims: BTreeMap<usize, Vec<(&Record, bool)>> = BTreeMap::new();
        for submission in submissions {
            let rows = index.rows(&submission.id, submission.lms_id.as_deref());
            if rows.is_empty() {
                remark(Remark::NoRow, &submission.id);
            }
            for &row in &rows {
                claims
                    .entry(row)
                    .or_default()
                    .push((submission, rows.len() == 1));
            }
        }
        let mark = self.decimal_mark(target);
        for &at in &self.structure.students {
            let row = &self.sheet.rows[at];
            let who = self.who(row);
            let submission = match claims.get(&at).map_or(&[][..], Vec::as_slice) {
                [] => {
                    remark(Remark::NoSubmission, &who);
                    continue;
                }
                [(submission, true)] => submission,
                several => {
                    let ids: Vec<&str> = several.iter().map(|(it, _)| &*it.id).collect();
                    remark(
                        Remark::Ambiguous,
                        &format!("{who} on line {} fits {}", row.line, ids.join(" and ")),
                    );
                    continue;
                }
            };
            let old = row.get(target.column.index);
            let is_locked = self
                .structure
                .changeable
                .is_some_and(|it| row.get(it).eq_ignore_ascii_case("No"));
            match submission.score {
                None => remark(Remark::Error, &who),
                _ if old.eq_ignore_ascii_case("EX") => remark(Remark::Excused, &who),
                _ if is_locked => remark(Remark::Locked, &who),
                Some(score) => {
                    let score = number::scale(score, submission.max_score, target.maximum);
                    if submission.status == Status::Missing {
                        remark(Remark::Missing, &who);
                    }
                    if number::parse(old).is_some_and(|old| old != score) {
                        remark(Remark::Replaced, &format!("{who} had {old}"));
                    }
                    edits.insert(
                        (at, target.column.index),
                        score.to_string().replace('.', mark),
                    );
                }
            }
        }
        remarks
    }

    /// The student of `row`, for a message.
    fn who(&self, row: &Row) -> String {
        let names = self.structure.names.iter().map(|&column| row.get(column));
        let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        match (names.join(" "), self.structure.key(row)) {
            (name, key) if name.is_empty() => key.to_owned(),
            (name, key) => format!("{name} ({key})"),
        }
    }

    /// The mark that the export's numbers have. Where none has one, semicolons tell of a comma.
    fn decimal_mark(&self, target: &Target) -> &'static str {
        let rows = || {
            self.structure
                .students
                .iter()
                .map(|&at| &self.sheet.rows[at])
        };
        let in_column = rows().map(|row| row.get(target.column.index));
        let in_others = self.structure.columns.iter().flat_map(|column| {
            rows()
                .map(|row| row.get(column.index))
                .chain([&*column.maximum.0])
        });
        let mut numbers = in_column
            .chain([&*target.column.maximum.0])
            .chain(in_others);
        match (numbers.find_map(number::mark), self.sheet.separator) {
            (Some(','), _) | (None, b';') => ",",
            _ => ".",
        }
    }
}
