//! Which files go back to the LMS, and what the TA is told of them.

use std::collections::BTreeSet;
use std::path::Path;

use super::exports::Exports;
use super::returned::{self, Report, Returned};
use super::rows::ClassRow;
use crate::error::Result;
use crate::lms::gradebook::{Filled, Gradebook};
use crate::outcome::{FlagName, Results};
use crate::store::{self, Store, Term};
use crate::text;

/// The files that are to be uploaded, in that order.
#[derive(Default)]
pub struct Delivered {
    /// Each file's name, what to say after it, and its assignments.
    files: Vec<(String, String, Vec<String>)>,
    pub has_gradebook: bool,
}

impl Delivered {
    /// Each file's name, and a sentence with its path in `folder`.
    pub fn steps(&self, folder: &Path) -> impl Iterator<Item = (String, String)> {
        self.files.iter().map(move |(file, rest, _)| {
            let path = text::one_line(&folder.join(file).display().to_string());
            (file.clone(), format!("Upload {path}{rest}."))
        })
    }

    pub fn assignments(&self, file: &str) -> Vec<String> {
        let own = self.files.iter().filter(|it| it.0 == file);
        own.flat_map(|it| it.2.clone()).collect()
    }

    /// A line for each file.
    pub fn instructions(&self, folder: &Path) -> String {
        self.steps(folder).map(|(_, line)| line + "\n").collect()
    }
}

/// What one of the folder's uploads holds today.
struct Content<'a> {
    book: Option<&'a Gradebook>,
    filled: Vec<Filled<'a>>,
    /// The rows of its assignments with `--feedback`.
    returned: Vec<Returned<'a>>,
}

/// A gradebook and a zip, either of which may have nothing to hold.
struct Pair<'a> {
    content: &'a Content<'a>,
    files: [String; 2],
    filled: Vec<&'a Filled<'a>>,
    /// The assignments that have reports which an LMS can take.
    returned: Vec<&'a str>,
}

/// Writes the gradebooks and the feedback, and removes those of ours that nothing is left for.
/// `reports` and `results` are what came of `rows`.
pub fn write(
    store: &Store,
    term: &mut Term,
    exports: &Exports,
    rows: &[ClassRow],
    reports: &[Option<Report>],
    results: &Results,
    warnings: &mut Vec<String>,
) -> Result<Delivered> {
    let (setup, uploads) = (&results.setup, &term.uploads);
    let for_comments = |name: &str| uploads.gives_feedback(name).then_some(setup);
    let contents = uploads
        .all
        .iter()
        .zip(&exports.books)
        .map(|(upload, book)| {
            let is_returned =
                |name| upload.columns.contains_key(name) && uploads.gives_feedback(name);
            let class = rows.iter().zip(reports).zip(&results.submissions);
            let filled = book
                .as_ref()
                .map(|it| it.fill(&results.submissions, for_comments));
            Content {
                book: book.as_ref(),
                filled: filled.unwrap_or_default(),
                returned: class
                    .filter(|((row, _), _)| is_returned(row.assignment))
                    .collect(),
            }
        });
    let contents: Vec<Content> = contents.collect();
    let in_use = || {
        contents
            .iter()
            .filter(|it| it.book.is_some() || !it.returned.is_empty())
    };
    let last = in_use()
        .rfind(|it| it.book.is_some())
        .or(in_use().next_back());
    let is_split = in_use().count() > 1 || last.is_some_and(Content::has_gaps);

    // The TA is told of each assignment's own files if it has them, and else of the last upload's.
    let names = setup.assignments.iter().map(|it| &*it.name);
    let own = names.flat_map(|name| in_use().map(move |it| Pair::of(it, Some(name))));
    let own: Vec<Pair> = own.filter(|_| is_split).collect();
    let last = Vec::from_iter(last.map(|it| Pair::of(it, None)));
    let files = own.iter().chain(&last).flat_map(Pair::written);
    let files: BTreeSet<String> = files.cloned().collect();
    let had_gradebook = store.path(store::GRADEBOOK).exists();
    store.keep_only_uploads(term, files.clone())?;
    let (mut delivered, mut remarks) = (Delivered::default(), Vec::new());
    for pair in &last {
        pair.write(store, &mut delivered, &mut remarks)?;
    }
    if is_split {
        (delivered, remarks) = Default::default();
    }
    for pair in &own {
        pair.write(store, &mut delivered, &mut remarks)?;
    }
    warnings.extend(exports.warnings.iter().cloned().chain(remarks));

    let [gradebook, zip] = store::upload_files(is_split.then_some("ASSIGNMENT"));
    let mut on_order = Vec::new();
    for (upload, content) in term.uploads.all.iter_mut().zip(&contents) {
        let has_zip = !Pair::of(content, None).returned.is_empty();
        let names = (&*gradebook, has_zip.then_some(&*zip));
        let of_order = content
            .book
            .and_then(|it| it.upload_warning(upload.was_filled && had_gradebook, names));
        let of_zip = (!has_zip && !content.returned.is_empty()).then(|| {
            format!(
                "no {zip} is written, as only a download from Moodle or Canvas can go back in one; \
                 each student's page is in reports/"
            )
        });
        on_order.extend(of_order);
        warnings.extend(of_zip.filter(|it| !warnings.contains(it)));
        upload.was_filled |= content.filled.iter().any(|it| it.has_news);
    }
    // All give the same remedy, and the longest has the most reasons for it.
    warnings.extend(on_order.into_iter().max_by_key(String::len));
    for (file, flag) in store::upload_files(None)
        .iter()
        .zip(["--gradebook", "--feedback"])
    {
        if !files.contains(file) && store.path(file).exists() {
            warnings.push(format!(
                "{} is from an earlier run; pass {flag} to bring it up to date",
                store.path(file).display()
            ));
        }
    }
    Ok(delivered)
}

impl Content<'_> {
    /// Whether a student has a score in only some of its columns. One file for all of them would
    /// post the other cells too, and so undo what was graded there since the export.
    fn has_gaps(&self) -> bool {
        let differ = |it: &[Filled]| it[0].scores.keys().ne(it[1].scores.keys());
        self.filled.windows(2).any(differ)
    }
}

impl<'a> Pair<'a> {
    /// That of all of `content`, or of `only` one assignment.
    fn of(content: &'a Content<'a>, only: Option<&str>) -> Self {
        let is_in = |name: &str| only.is_none_or(|it| it == name);
        let rows = content.returned.iter().map(|((row, _), _)| row);
        let rows = rows.filter(|it| it.counted().submission.return_to.is_some());
        let mut returned: Vec<&str> = rows
            .map(|it| it.assignment)
            .filter(|it| is_in(it))
            .collect();
        returned.sort_unstable();
        returned.dedup();
        let filled = content
            .filled
            .iter()
            .filter(|it| is_in(&it.target.assignment));
        Self {
            content,
            files: store::upload_files(only),
            filled: filled.collect(),
            returned,
        }
    }

    /// Those of its files that have something to hold.
    fn written(&self) -> impl Iterator<Item = &String> {
        let files = self
            .files
            .iter()
            .zip([self.filled.len(), self.returned.len()]);
        files.filter(|(_, parts)| *parts > 0).map(|(file, _)| file)
    }

    fn write(
        &self,
        store: &Store,
        delivered: &mut Delivered,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        let [gradebook, zip] = &self.files;
        if let Some(book) = self.content.book.filter(|_| !self.filled.is_empty()) {
            let (bytes, warning) = book.import_file(&self.filled);
            store.save(gradebook, &bytes)?;
            let scores = text::count(self.filled.iter().map(|it| it.scores.len()).sum(), "score");
            delivered.files.push((
                gradebook.clone(),
                format!(": {scores} filled in"),
                self.filled
                    .iter()
                    .map(|it| it.target.assignment.clone())
                    .collect(),
            ));
            delivered.has_gradebook = true;
            let name = gradebook.trim_end_matches(".csv");
            warnings.extend(
                self.filled
                    .iter()
                    .flat_map(|it| it.remarks.warnings(name, &it.target.column.title)),
            );
            warnings.extend(warning.map(|it| format!("{gradebook} {it}")));
        }
        if self.returned.is_empty() {
            return Ok(());
        }
        let rows = &self.content.returned;
        let packed = returned::write_zip(store, zip, rows, &self.returned)?;
        let reports = text::count(packed.reports, "report");
        let step = packed.upload.map(|how| {
            (
                zip.clone(),
                format!(" {how}: {reports}"),
                self.returned.iter().map(|it| it.to_string()).collect(),
            )
        });
        delivered.files.extend(step);
        warnings.extend(packed.warning);
        for (flag, reason) in [
            (FlagName::Unmarked, "that marks.csv has no mark for yet"),
            (
                FlagName::Resubmitted,
                "whose new attempt has set decisions or marks aside",
            ),
        ] {
            let own = rows
                .iter()
                .filter(|((row, _), _)| self.returned.contains(&row.assignment));
            let held = own.filter(|(_, it)| it.held_by() == Some(flag)).count();
            if held > 0 {
                let held = text::count(held, "submission");
                warnings.push(format!("{zip} leaves out {held} {reason}"));
            }
        }
        Ok(())
    }
}
