//! A result folder: what a TA reads in it, and what lets a regrade go on where it stopped.

mod adjustments;
mod earlier;
mod folder;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use adjustments::Adjustments;
use earlier::Earlier;
use folder::{Folder, PRIVATE};

use crate::course::Course;
use crate::digest::Digest;
use crate::error::Result;
use crate::intake;
use crate::outcome::{Record, Results, Setup};
use crate::pipeline::Evidence;
use crate::report;

const RESULTS: &str = "results.json";
pub const GRADES: &str = "grades.csv";
pub const INDEX: &str = "index.html";
pub const GRADEBOOK: &str = "gradebook.csv";

pub struct Store {
    folder: Folder,
    earlier: Option<Earlier>,
}

/// Evidence, with the key of everything that it depends on.
#[derive(Serialize, Deserialize)]
struct Saved<E> {
    key: String,
    evidence: E,
}

impl Store {
    pub fn open(root: &Path) -> Result<Self> {
        let earlier = Earlier::read(&root.join(RESULTS))?;
        Ok(Self {
            folder: Folder::open(root)?,
            earlier,
        })
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path(file)
    }

    /// The TA's decisions. A folder without the file gets one that explains it.
    pub fn adjustments(
        &self,
        course: &Course,
        class: &[intake::Submission],
    ) -> Result<Adjustments> {
        let path = self.path(adjustments::FILE_NAME);
        if path.symlink_metadata().is_err() {
            self.folder
                .replace(adjustments::FILE_NAME, adjustments::TEMPLATE.as_bytes())?;
        }
        Adjustments::read(&path, course, class)
    }

    /// The evidence that was saved for `found` under `key`, unless it is damaged.
    pub fn evidence(&self, found: &intake::Submission, key: &str) -> Option<Evidence> {
        let bytes = fs::read(self.path(&evidence_file(&stem(&found.id, found.assignment)))).ok()?;
        let saved: Saved<Evidence> = serde_json::from_slice(&bytes).ok()?;
        (saved.key == key).then_some(saved.evidence)
    }

    pub fn save_evidence(
        &self,
        found: &intake::Submission,
        key: String,
        evidence: &Evidence,
    ) -> Result<()> {
        let file = evidence_file(&stem(&found.id, found.assignment));
        self.folder.replace_with(&file, |out| {
            Ok(serde_json::to_writer(out, &Saved { key, evidence })?)
        })
    }

    /// Writes the student's page, and keeps in `submission` only what the class's files need.
    pub fn save_page(&self, setup: &Setup, submission: &mut Record) -> Result<()> {
        let file = format!(
            "reports/{}.html",
            stem(&submission.id, &submission.assignment)
        );
        let view = crate::outcome::StudentView::new(setup, std::slice::from_ref(submission), false);
        self.folder
            .replace(&file, report::html::student_page(&view).as_bytes())?;
        submission.failures.clear();
        submission.sources.clear();
        submission.report = Some(file);
        Ok(())
    }

    pub fn save_gradebook(&self, filled: &[u8]) -> Result<()> {
        self.folder.replace(GRADEBOOK, filled)
    }

    /// Writes the class's files. Gives the scores that changed, if there was an earlier run.
    pub fn finish(&self, results: &Results) -> Result<Option<Vec<String>>> {
        self.folder
            .replace_with(GRADES, |out| report::csv::write(out, results))?;
        self.folder
            .replace(INDEX, report::html::class_page(results).as_bytes())?;
        self.remove_stale_pages(results);
        // Last, so that a run that is cut off here still reports its changes the next time.
        self.folder
            .replace_with(RESULTS, |out| report::json::write(out, results))?;
        Ok(self
            .earlier
            .as_ref()
            .map(|earlier| earlier.changes(&results.submissions)))
    }

    /// Removes the pages of submissions that have left the class, so that none is mailed.
    fn remove_stale_pages(&self, results: &Results) {
        let current: HashSet<&str> = results
            .submissions
            .iter()
            .filter_map(|row| row.report.as_deref())
            .collect();
        for page in self
            .earlier
            .iter()
            .flat_map(Earlier::reports)
            .filter(|page| !current.contains(page))
        {
            if page
                .strip_prefix("reports/")
                .is_some_and(|name| !name.contains('/'))
            {
                let _ = fs::remove_file(self.path(page));
            }
        }
    }
}

fn evidence_file(stem: &str) -> String {
    format!("{PRIVATE}/evidence/{stem}.json")
}

/// A file name that no other submission has, even where the file system ignores case.
fn stem(id: &str, assignment: &str) -> String {
    let plain = |character: char| {
        if character.is_alphanumeric() || character == '_' {
            character
        } else {
            '-'
        }
    };
    let slug: String = id.to_lowercase().chars().take(40).map(plain).collect();
    let slug = slug.trim_matches('-');
    if slug == id && id.is_ascii() {
        format!("{slug}.{assignment}")
    } else {
        let slug = if slug.is_empty() { "id" } else { slug };
        format!(
            "{slug}.{}.{assignment}",
            &Digest::default().bytes(id).hex()[..10]
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn different_ids_get_different_safe_names() {
        let long = "x".repeat(300);
        let ids = [
            "e12",
            "E12",
            "e 12",
            "e-12",
            "../e12",
            "é",
            "e\u{301}",
            "=",
            "+",
            &long,
            &long[1..],
        ];
        let stems: HashSet<String> = ids
            .iter()
            .map(|id| stem(id, "task").to_lowercase())
            .collect();
        assert_eq!(stems.len(), ids.len());
        assert!(stems.contains("e12.task"));
        assert!(
            stems.iter().all(|stem| stem.len() < 200
                && !stem.contains('/')
                && !stem.starts_with(['.', '-']))
        );
    }
}
