//! A fresh course for a TA: its `grader.toml` and its cases.

use crate::assignment;
use crate::course::CourseFile;
use crate::error::{Error, Result};

/// The cases that `seed` gives.
pub fn generated(seed: u64) -> Result<Vec<CourseFile>> {
    let mut files = Vec::new();
    for assignment in assignment::ALL {
        for draft in assignment.generate(seed) {
            let name = format!("{}/{}", draft.group, draft.name);
            let case = assignment.read_case(&draft.input).map_err(|bad| {
                Error::Grader(format!(
                    "the generated case {name} is unusable: {}",
                    bad.cause
                ))
            })?;
            files.extend(CourseFile::case(
                assignment.name(),
                &name,
                case.input(),
                &case.answer()?,
            ));
        }
    }
    Ok(files)
}
