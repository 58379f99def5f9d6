//! One attempt, as the result folder keeps it.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::files::Files;
use crate::c::compile;
use crate::error::Result;
use crate::intake::{self, Arrival, KeptFile, Source, SourceFile, Submission, Work};
use crate::lms::download::Address;
use crate::lms::times::{HandedIn, LmsStatus};
use crate::outcome::{Ignored, Record, SourceText};

/// A larger file, such as a report, is read again only if its size has changed. That keeps a regrade
/// quick; a change to a source is found by the attempt's digest in any case.
const ALWAYS_READ_BYTES: u64 = 64 << 10;

const LOST: &str = "the result folder's copy of this attempt is gone or damaged";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Attempt {
    /// Counts a student's attempts as they reached the folder, from 1. It never changes, unlike
    /// the number that people see, which moves when an older attempt turns up.
    pub number: usize,
    /// When the folder first saw it.
    pub added: Timestamp,
    /// The download that first held it, as the TA typed it.
    pub download: String,
    /// See [`Arrival`] for these four.
    pub stamp: Option<u64>,
    pub digest: String,
    pub used: Vec<String>,
    pub entries: Vec<Ignored>,
    /// Where the student's uploads lay in the download.
    pub uploads: Vec<String>,
    pub standing: LmsStatus,
    /// The digests of the gradebooks that have told of its standing.
    pub gradebooks: BTreeSet<String>,
    pub return_to: Option<Address>,
    pub notes: Vec<String>,
    pub advice: Vec<String>,
    pub file_choices: Vec<String>,
    pub has_own_config: bool,
    pub is_lone: bool,
    /// All that was handed in.
    pub files: Vec<File>,
    /// What is graded, unless the TA chooses otherwise.
    pub work: KeptWork,
    /// Its row in a folder of format 1, until its download is graded again.
    pub imported: Option<Box<Record>>,
    /// Whether nothing proves that the download held the attempt which that row was for.
    pub is_guessed: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct File {
    pub path: String,
    /// Its place in the download.
    pub origin: String,
    pub digest: String,
}

/// A [`Work`] with digests in the place of its files.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum KeptWork {
    /// Each file's path and digest, the main one first.
    Source {
        name: Option<String>,
        files: Vec<(String, String)>,
    },
    NotC {
        file: String,
        message: String,
    },
    Missing(String),
    Error(String),
    /// The first release kept no source.
    #[default]
    Unknown,
}

impl KeptWork {
    pub(super) fn of(work: &Work, files: &Files) -> Result<Self> {
        Ok(match work.clone() {
            Work::Source(source) => Self::Source {
                files: compile::files(&source)
                    .map(|file| Ok((file.path.clone(), files.keep(file.bytes())?)))
                    .collect::<Result<_>>()?,
                name: source.name,
            },
            Work::NotC { file, message } => Self::NotC { file, message },
            Work::Missing(message) => Self::Missing(message),
            Work::Error(message) => Self::Error(message),
            Work::Executable(_) => Self::Unknown,
        })
    }

    /// `None` if the source is not to be had.
    fn read(&self, kept: &Files) -> Option<Work> {
        Some(match self {
            Self::Source { name, files } => {
                let mut files = files
                    .iter()
                    .map(|(path, digest)| Some(SourceFile::new(path, &kept.read(digest)?)));
                Work::Source(Source {
                    main: files.next()??,
                    includes: files.collect::<Option<_>>()?,
                    name: name.clone(),
                })
            }
            Self::NotC { file, message } => Work::NotC {
                file: file.clone(),
                message: message.clone(),
            },
            Self::Missing(message) => Work::Missing(message.clone()),
            Self::Error(message) => Work::Error(message.clone()),
            Self::Unknown => return None,
        })
    }
}

impl Attempt {
    pub(super) fn new(number: usize, download: &str) -> Self {
        Self {
            number,
            added: Timestamp::now(),
            download: download.to_owned(),
            ..Self::default()
        }
    }

    /// Whether `arrival` is this attempt. A copy that came outside the LMS has no stamp.
    pub(super) fn is(&self, arrival: &Arrival) -> bool {
        self.digest == arrival.digest
            && self
                .stamp
                .zip(arrival.stamp)
                .is_none_or(|(own, other)| own == other)
    }

    /// Takes over what `arrival`, which is this attempt, tells of it.
    pub(super) fn update(&mut self, arrival: &Arrival, kept: &Files) -> Result<()> {
        let found = &arrival.submission;
        let mut files = Vec::new();
        let is_kept = |path: &str, size: u64| {
            let has_size = |it: &File| {
                kept.path(&it.digest)
                    .metadata()
                    .is_ok_and(|it| it.len() == size)
            };
            size > ALWAYS_READ_BYTES && self.files.iter().any(|it| it.path == path && has_size(it))
        };
        arrival.each_file(is_kept, |path, origin, bytes| {
            let (path, origin) = (path.to_owned(), origin.to_owned());
            kept.keep(bytes).map(|digest| {
                files.push(File {
                    path,
                    origin,
                    digest,
                })
            })
        })?;
        // A file that the student has since left out is still part of the attempt.
        let paths: BTreeSet<String> = files.iter().map(|it| it.path.clone()).collect();
        self.files.retain(|it| !paths.contains(&it.path));
        self.files.extend(files);
        self.work = KeptWork::of(&found.work, kept)?;
        self.advice.clone_from(&found.advice);
        self.file_choices.clone_from(&found.file_choices);
        // A copy that came outside the LMS says nothing against what the LMS told.
        if self.return_to.is_some() && found.return_to.is_none() || self.stamp > arrival.stamp {
            return Ok(());
        }
        if arrival.stamp.is_some() || self.standing.handed_in == HandedIn::Unstated {
            self.standing = LmsStatus {
                late: found.late,
                draft: found.draft,
                handed_in: found.handed_in.clone(),
            };
        }
        (self.stamp, self.is_lone, self.imported) = (arrival.stamp, arrival.is_lone(), None);
        (self.uploads, self.has_own_config) = (arrival.uploads(), found.has_own_config);
        self.digest.clone_from(&arrival.digest);
        self.used.clone_from(&arrival.used);
        self.entries.clone_from(&arrival.entries);
        self.notes.clone_from(&found.notes);
        self.return_to.clone_from(&found.return_to);
        Ok(())
    }

    /// The files among which the TA has to choose.
    pub fn candidates(&self, kept: &Files) -> Vec<SourceText> {
        let candidate = |path: &String| {
            let file = self.files.iter().find(|it| it.path == *path)?;
            let SourceFile { path, text, .. } = SourceFile::new(path, &kept.read(&file.digest)?);
            Some(SourceText { path, text })
        };
        self.file_choices.iter().filter_map(candidate).collect()
    }

    /// When it was handed in, if the LMS tells.
    pub fn handed_in_at(&self) -> Option<String> {
        match self.standing.handed_in {
            HandedIn::Local(time)
            | HandedIn::After {
                time: Some(time), ..
            } => Some(time.strftime("%Y-%m-%d-%H-%M-%S").to_string()),
            _ => None,
        }
    }

    /// The record that stands in for a source that the folder never had.
    pub fn frozen(&self) -> Option<&Record> {
        self.imported
            .as_deref()
            .filter(|_| matches!(self.work, KeptWork::Unknown))
    }

    /// Whether `typed` names one of the uploads by which the LMS tells this attempt from others.
    pub(super) fn is_named_by(&self, typed: &str) -> bool {
        self.stamp.is_some() && self.uploads.iter().any(|it| intake::names_path(typed, it))
    }

    /// Whether `typed` names the file that is graded, or one that the TA was asked to choose among.
    pub(super) fn offers(&self, typed: &str) -> bool {
        let main = match &self.work {
            KeptWork::Source { files, .. } => files.first().map(|(path, _)| path),
            _ => None,
        };
        main.into_iter()
            .chain(&self.file_choices)
            .any(|path| intake::names_path(typed, path))
    }

    pub fn submission(
        &self,
        id: &str,
        assignment: &'static str,
        lms_id: Option<&str>,
        kept: &Files,
    ) -> Submission {
        let (work, advice) = match self.work.read(kept) {
            Some(work) => (work, self.advice.clone()),
            None => (
                Work::Error(LOST.to_owned()),
                vec![format!("Grade {} again, with --add", self.download)],
            ),
        };
        Submission {
            id: id.to_owned(),
            assignment,
            lms_id: lms_id.map(str::to_owned),
            late: self.standing.late,
            draft: self.standing.draft,
            handed_in: self.standing.handed_in.clone(),
            notes: self.notes.clone(),
            advice,
            file_choices: self.file_choices.clone(),
            return_to: self.return_to.clone(),
            has_own_config: self.has_own_config,
            work,
        }
    }

    /// Puts the file that the TA `typed` in the place of `found`'s work, and gives the places in
    /// the download of the files that are then graded. An `Err` says why that cannot be done.
    pub fn choose(
        &self,
        typed: &str,
        found: &mut Submission,
        kept: &Files,
    ) -> Result<Vec<String>, String> {
        let files = self.files.iter().map(|it| KeptFile {
            path: &it.path,
            origin: &it.origin,
            content: kept.path(&it.digest),
        });
        let mut choice = match intake::chosen_file(typed, &files.collect::<Vec<_>>()) {
            Ok(choice) => choice,
            // It names a whole archive, or the choice was made before the files were kept.
            Err(_) if self.is_named_by(typed) || self.imported.is_some() => {
                return Ok(self.used.clone());
            }
            Err(cause) => return Err(cause),
        };
        if let (true, Work::Source(source)) = (self.is_lone, &mut choice.work) {
            source.name = None;
        }
        (found.work, found.notes) = (choice.work, choice.notes);
        (found.advice, found.file_choices) = (Vec::new(), Vec::new());
        Ok(choice.used)
    }
}
