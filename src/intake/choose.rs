//! Picks, among one student's files, the source of each assignment.

use std::collections::HashSet;

use super::candidates::{SourceCandidate, candidates, possible_source, prefer, rivals};
use super::includes::{self, Find};
use super::limits::Quota;
use super::submission::{Query, WantedSource, Work};
use super::tree::Node;
use super::unpack::{Contents, SubmittedFile};
use super::{content, names};
use crate::c::source::{Source, SourceFile};
use crate::digest::Digest;
use crate::error::Result;
use crate::outcome::Ignored;
use crate::text;

/// What is to be graded for one assignment.
#[derive(Clone)]
pub struct SourceChoice {
    pub work: Work,
    pub notes: Vec<String>,
    /// The paths, in the download, of the files that the work is made of.
    pub used: Vec<String>,
    /// For an error: what the TA can do about it, where that takes more than naming a file.
    pub advice: Option<String>,
    /// For an error: the files, any of which the TA may name to settle it.
    pub file_choices: Vec<String>,
}

impl SourceChoice {
    /// A choice that uses no file: the work is missing, or an error.
    pub fn bare(work: Work) -> Self {
        Self {
            work,
            notes: Vec::new(),
            used: Vec::new(),
            advice: None,
            file_choices: Vec::new(),
        }
    }

    /// An error that the TA can resolve by naming one of `file_choices`.
    pub fn between(file_choices: Vec<String>, cause: String) -> Self {
        Self {
            file_choices,
            ..Self::bare(Work::Error(cause))
        }
    }

    /// The choice of `file`, which holds `bytes`.
    pub fn of(file: &SubmittedFile, bytes: &[u8], find: Find, quota: &mut Quota) -> Self {
        let work = work(&file.path, bytes, find, quota);
        let mut used = vec![file.node.origin.clone()];
        if let Work::Source(source) = &work {
            let included = source.includes.iter().filter_map(|it| find(&it.path));
            used.extend(included.map(|node| node.origin));
        }
        Self {
            used,
            ..Self::bare(work)
        }
    }
}

/// What one student handed in.
#[derive(Default)]
pub struct Found {
    /// The work whose assignment is known from a file name or from `-a`.
    pub assigned: Vec<(&'static str, SourceChoice)>,
    /// The work whose assignment is not known, such as `lab4.c`.
    pub unassigned: Option<SourceChoice>,
    /// The paths of all files, inside the submission.
    pub paths: Vec<String>,
    /// Every entry, with the reason to show if it is not graded.
    pub entries: Vec<Ignored>,
    pub has_own_config: bool,
    /// The files that could be a source.
    pub candidates: Vec<CandidateDigest>,
}

/// The digest of a file that could be a source, to notice when it changes.
pub struct CandidateDigest {
    pub path: String,
    /// Its place in the download.
    pub origin: String,
    /// The assignment that its name stands for.
    pub assignment: Option<&'static str>,
    pub digest: String,
}

impl Found {
    /// A submission that could not be looked into.
    pub fn unreadable(cause: String, query: &Query) -> Self {
        let mut found = Self::default();
        found.put(query.chosen, SourceChoice::bare(Work::Error(cause)));
        found
    }

    /// Looks through `contents`. `beside` finds the headers that lie outside of them.
    pub fn among(contents: &Contents, beside: Find, query: &Query) -> Self {
        let Contents {
            files, open_errors, ..
        } = contents;
        let mut quota = contents.quota.clone();
        let inside = contents.find();
        let find = |path: &str| inside(path).or_else(|| beside(path));
        let candidates = candidates(files, query, &mut quota);
        let mut chooser = Chooser {
            find: &find,
            open_errors,
            quota,
        };

        let mut found = Self::default();
        for wanted in query.sought() {
            let (rivals, is_rightly_named) = rivals(&candidates, wanted, query);
            if !rivals.is_empty() {
                let mut choice = chooser.choose(rivals, is_rightly_named);
                choice
                    .notes
                    .extend(passed_over(&candidates, &choice, wanted));
                found.put(Some(wanted.assignment), choice);
            }
        }
        let used: HashSet<&String> = found.assigned.iter().flat_map(|(_, it)| &it.used).collect();
        let is_unassigned =
            |it: &&SourceCandidate| it.assignment.is_none() && !used.contains(&it.file.node.origin);
        let unassigned: Vec<&SourceCandidate> = candidates.iter().filter(is_unassigned).collect();
        if query.chosen.is_none() && !unassigned.is_empty() {
            found.unassigned = Some(chooser.choose(unassigned, false));
        } else if query.chosen.is_none() || found.assigned.is_empty() {
            if let Some(cause) = open_errors.first() {
                found.put(query.chosen, SourceChoice::bare(Work::Error(cause.clone())));
            } else if let Some((file, cause)) =
                possible_source(files).filter(|_| candidates.is_empty())
            {
                let readable = file.node.blob().is_ok().then(|| file.path.clone());
                found.put(
                    query.chosen,
                    SourceChoice::between(readable.into_iter().collect(), cause),
                );
            }
        }

        let with_digest = |it: &SourceCandidate| CandidateDigest {
            path: it.file.path.clone(),
            origin: it.file.node.origin.clone(),
            assignment: it.assignment,
            digest: Digest::of(text::clean(it.bytes.as_deref().unwrap_or_default())),
        };
        found.candidates = candidates.iter().map(with_digest).collect();
        found.has_own_config = files.iter().any(|file| file.node.name == "grader.toml");
        found.entries = contents.ignored.clone();
        let entries = files
            .iter()
            .map(|file| file.node.ignored(reason(&file.node)));
        found.entries.extend(entries);
        found.paths = files.iter().map(|file| file.path.clone()).collect();
        found
    }

    /// Whether it has work that is known to be for `assignment`.
    pub fn has(&self, assignment: &str) -> bool {
        self.assigned.iter().any(|(name, _)| *name == assignment)
    }

    fn put(&mut self, assignment: Option<&'static str>, choice: SourceChoice) {
        match assignment {
            Some(assignment) => self.assigned.push((assignment, choice)),
            None => self.unassigned = Some(choice),
        }
    }

    /// Refuses a source that several assignments ask for, unless its folder tells which it is for.
    pub fn check_names_tell(&self, query: &Query) -> Result<()> {
        let mut open = self.candidates.iter().filter(|it| it.assignment.is_none());
        open.try_for_each(|it| query.check_name_tells(&it.path))
    }

    /// The bytes of the sources that were chosen.
    pub fn source_bytes(&self) -> u64 {
        let choices = self
            .assigned
            .iter()
            .map(|(_, it)| it)
            .chain(&self.unassigned);
        let size = |choice: &SourceChoice| match &choice.work {
            Work::Source(source) => source
                .includes
                .iter()
                .chain([&source.main])
                .map(|it| it.text.len() as u64)
                .sum(),
            _ => 0,
        };
        choices.map(size).sum()
    }

    /// The work of a student who handed in nothing for `wanted`.
    pub fn missing(&self, wanted: &WantedSource) -> SourceChoice {
        let held = match &self.paths[..] {
            [] => "no file".to_owned(),
            paths => format!("only {}", names::list(paths)),
        };
        SourceChoice::bare(Work::Missing(format!(
            "found no C source for {}: looked for {}, and the submission holds {held}",
            wanted.assignment, wanted.source
        )))
    }
}

fn reason(node: &Node) -> String {
    match node.blob() {
        _ if names::is_backup(&node.name) => "an editor's backup".to_owned(),
        _ if node.name == "grader.toml" => {
            "a submission's own configuration is never read".to_owned()
        }
        _ if names::source_stem(&node.name).is_none() => {
            "not C source, nor included by it".to_owned()
        }
        Ok(_) => "a source that was not graded".to_owned(),
        Err(cause) => cause,
    }
}

/// The note that names the sources that were not graded.
fn passed_over(
    candidates: &[SourceCandidate],
    choice: &SourceChoice,
    wanted: &WantedSource,
) -> Option<String> {
    let used: HashSet<&String> = choice.used.iter().collect();
    let others = candidates.iter().filter(|it| {
        it.assignment.is_none_or(|it| it == wanted.assignment)
            && !used.contains(&it.file.node.origin)
    });
    let others = names::list(others.map(|it| &it.file.path));
    (!used.is_empty() && !others.is_empty())
        .then(|| format!("also handed in, and not graded: {others}"))
}

struct Chooser<'a> {
    find: Find<'a>,
    open_errors: &'a [String],
    quota: Quota,
}

impl Chooser<'_> {
    /// Picks one of `rivals`, or gives an error that says why the TA has to.
    fn choose(&mut self, rivals: Vec<&SourceCandidate>, is_rightly_named: bool) -> SourceChoice {
        let error = |cause: String| SourceChoice::bare(Work::Error(cause));
        if let Some(cause) = self.open_errors.first().filter(|_| !is_rightly_named) {
            return error(format!("{cause}. The source may lie there"));
        }
        let mut read = Vec::new();
        for rival in rivals {
            let path = &rival.file.path;
            match &rival.bytes {
                Ok(bytes) => read.push((rival.file, bytes, SourceFile::new(path, bytes))),
                Err(cause) => {
                    return error(format!("cannot read {}: {cause}", text::one_line(path)));
                }
            }
        }
        prefer(&mut read, |(_, bytes, _)| {
            content::not_c("", bytes).is_none()
        });
        let included: HashSet<String> = read
            .iter()
            .flat_map(|(.., it)| includes::targets(it))
            .collect();
        prefer(&mut read, |(.., it)| !included.contains(&it.path));
        prefer(&mut read, |(.., it)| content::has_main(&it.text));
        read.sort_by_key(|(file, ..)| (file.path.matches('/').count(), file.path.len()));

        let (file, bytes, first) = &read[0];
        if read.iter().any(|(.., it)| it.text != first.text) {
            let paths: Vec<String> = read.iter().map(|(file, ..)| file.path.clone()).collect();
            let cause = format!(
                "{} differ, and each could be the submission. Keep only one of them",
                names::list(&paths)
            );
            return SourceChoice::between(paths, cause);
        }
        SourceChoice {
            notes: self.open_errors.iter().take(3).cloned().collect(),
            ..SourceChoice::of(file, bytes, self.find, &mut self.quota)
        }
    }
}

/// The work that the file at `path` stands for, with what it includes.
pub fn work(path: &str, bytes: &[u8], find: Find, quota: &mut Quota) -> Work {
    let name = path.rsplit('/').next().unwrap_or(path);
    if let Some(message) = content::not_c(name, bytes) {
        return Work::NotC {
            file: path.to_owned(),
            message,
        };
    }
    let main = SourceFile::new(path, bytes);
    match includes::gather(&main, find, quota) {
        Ok(includes) => Work::Source(Source {
            main,
            name: Some(name.to_owned()),
            includes,
        }),
        Err(cause) => Work::Error(cause),
    }
}
