//! `grades.csv`: a row per submission, for a spreadsheet.

use std::collections::HashMap;
use std::io::{self, Write};

use crate::outcome::{Points, Record, Results, RuleResult};
use crate::text::spreadsheet_cell;

const COLUMNS: [&str; 12] = [
    "id",
    "assignment",
    "status",
    "score",
    "max_score",
    "case_score",
    "late",
    "failed_rules",
    "rules_to_review",
    "lms_id",
    "report",
    "message",
];

/// After the fixed columns comes one for each group, `group:NAME`, and each mark, `mark:NAME`.
pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let records = &results.submissions;
    let mut titles: Vec<String> = Vec::new();
    for (title, _) in records
        .iter()
        .flat_map(groups)
        .chain(records.iter().flat_map(marks))
    {
        if !titles.contains(&title) {
            titles.push(title);
        }
    }
    let row = |record: &Record| {
        let parts: HashMap<String, _> = groups(record).chain(marks(record)).collect();
        let parts = titles
            .iter()
            .map(|title| points(parts.get(title).copied().flatten()));
        fixed_cells(record).into_iter().chain(parts).collect()
    };
    let header = COLUMNS.into_iter().chain(titles.iter().map(String::as_str));
    let header = header.map(spreadsheet_cell).collect();
    let rows: Vec<Vec<String>> = [header]
        .into_iter()
        .chain(records.iter().map(row))
        .collect();
    // Excel needs the mark to read UTF-8. Plain ASCII goes without, as it trips simple scripts.
    if rows.iter().flatten().any(|cell| !cell.is_ascii()) {
        out.write_all("\u{FEFF}".as_bytes())?;
    }
    let mut table = csv::Writer::from_writer(out);
    rows.iter().try_for_each(|row| table.write_record(row))?;
    table.flush()
}

fn groups(record: &Record) -> impl Iterator<Item = (String, Option<Points>)> {
    let groups = record.groups.iter();
    groups.map(|group| (format!("group:{}", group.name), Some(group.score)))
}

fn marks(record: &Record) -> impl Iterator<Item = (String, Option<Points>)> {
    let marks = record.marks.iter();
    marks.map(|mark| (format!("mark:{}", mark.name), mark.score))
}

fn points(points: Option<Points>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

fn fixed_cells(submission: &Record) -> [String; COLUMNS.len()] {
    let rules = |result: RuleResult| {
        let checks = submission
            .rules
            .iter()
            .filter(|check| check.result == result);
        checks
            .map(|check| check.name.to_string())
            .collect::<Vec<String>>()
            .join(" ")
    };
    let optional = |text: &Option<String>| spreadsheet_cell(text.as_deref().unwrap_or_default());
    [
        spreadsheet_cell(&submission.id),
        submission.assignment.clone(),
        submission.status.to_string(),
        points(submission.score),
        submission.max_score.to_string(),
        points(submission.case_score),
        if submission.late { "late" } else { "" }.to_owned(),
        rules(RuleResult::Fail),
        rules(RuleResult::Review),
        optional(&submission.lms_id),
        optional(&submission.report),
        optional(
            &submission
                .message
                .as_ref()
                .map(|message| message.replace('\n', " ")),
        ),
    ]
}
