//! What a student may see.

use std::ops::Deref;

use super::{Record, Results, SCHEMA, Setup, StaffOnly};

/// One student's results, less all that is for the staff. [`StudentView::new`] is the only way to
/// get one, and every report for a student takes nothing else.
pub struct StudentView(Results);

impl StudentView {
    pub fn new(setup: &Setup, records: &[Record], show_fix: bool) -> Self {
        let strip = |record: &Record| {
            let mut record = Record {
                staff: StaffOnly::default(),
                ..record.clone()
            };
            conceal_hidden_cases(&mut record);
            for adjustment in &mut record.adjustments {
                (adjustment.by, adjustment.at) = (None, None);
            }
            if let Some(fix) = record.fix.as_mut().filter(|_| !show_fix) {
                fix.patch = None;
            }
            record
        };
        Self(Results {
            schema: SCHEMA,
            setup: setup.clone(),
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
