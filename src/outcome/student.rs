//! What a student may see.

use std::ops::Deref;

use super::{Record, Results, SCHEMA, Setup, StaffOnly};

const OWN_FAILURE: &str = "the grader failed on this submission, through no fault of yours";

/// One student's results, less all that is for the staff. [`StudentView::new`] is the only way to
/// get one, and every report for a student takes nothing else.
pub struct StudentView(Results);

impl StudentView {
    /// In the text of an error, all from these words on is for the staff alone.
    pub const STAFF_PART: &str = ". For the staff: ";

    /// What a student may read of the text of an error.
    pub fn public_part(error: &str) -> &str {
        error.split(Self::STAFF_PART).next().unwrap_or_default()
    }

    pub fn new(setup: &Setup, records: &[Record], show_fix: bool) -> Self {
        let strip = |record: &Record| {
            let is_own_failure = record.staff.details.is_own_failure;
            let mut record = Record {
                staff: StaffOnly::default(),
                ..record.clone()
            };
            record.message = record.message.map(|message| match is_own_failure {
                true => OWN_FAILURE.to_owned(),
                false => Self::public_part(&message).to_owned(),
            });
            conceal_hidden_cases(&mut record);
            for adjustment in &mut record.adjustments {
                (adjustment.by, adjustment.at) = (None, None);
            }
            if let Some(fix) = record.fix.as_mut().filter(|_| !show_fix) {
                fix.patch = None;
            }
            record
        };
        let mut setup = setup.clone();
        // Only `grade` sets `report`. After `check`, the paths are the reader's own.
        if records.iter().any(|record| record.report.is_some()) {
            conceal_machine(&mut setup);
        }
        Self(Results {
            schema: SCHEMA,
            setup,
            submissions: records.iter().map(strip).collect(),
            ignored: Vec::new(),
            warnings: Vec::new(),
            put_away: Vec::new(),
        })
    }
}

impl Deref for StudentView {
    type Target = Results;

    fn deref(&self) -> &Results {
        &self.0
    }
}

/// Strips hidden cases down to their verdict and fault, since a name or a message can give the
/// input away.
fn conceal_hidden_cases(record: &mut Record) {
    let mut seen = vec![0_usize; record.groups.len()];
    for case in &mut record.cases {
        let group = &record.groups[case.group];
        if group.hidden {
            seen[case.group] += 1;
            case.name = format!("{}/hidden-{:02}", group.name, seen[case.group]);
            case.judgement.step = None;
            case.judgement.message = "this case is hidden".to_owned();
        }
    }
}

/// Leaves out what tells of the TA's machine: its folders, and the protections that it lacks.
fn conceal_machine(setup: &mut Setup) {
    setup.protections.clear();
    let of_assignments = setup.assignments.iter_mut();
    let paths = of_assignments.flat_map(|it| it.compile.iter_mut().chain([&mut it.cases]));
    for path in paths.chain([&mut setup.config]) {
        if let Some((_, name)) = path.trim_end_matches('/').rsplit_once('/') {
            *path = format!("…/{name}");
        }
    }
}
