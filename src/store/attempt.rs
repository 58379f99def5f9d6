//! One attempt, as the result folder keeps it.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::files::Files;
use crate::c::compile;
use crate::error::Result;
use crate::intake::{self, Arrival, KeptFile, Source, SourceFile, Submission, Work};
use crate::lms::feedback::Address;
use crate::lms::times::LmsStatus;
use crate::outcome::{Ignored, Record, SourceText};

/// A larger file, such as a report, is read again only if its size has changed. That keeps a regrade
/// quick; a change to a source is found by the attempt's digest in any case.
const ALWAYS_READ_BYTES: u64 = 64 << 10;

const LOST: &str = "the result folder's copy of this attempt is gone or damaged";

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Attempt {
    /// Counts a student's attempts as they reached the folder, from 1. People know the attempt by
    /// it, and it never changes: one that is dated earlier but arrives later gets the next number.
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
    /// The stamp of its first upload, if it was handed in again. `stamp` is that of the last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_stamp: Option<u64>,
    /// Where the student's uploads lay in the download.
    pub uploads: Vec<String>,
    pub standing: LmsStatus,
    /// Only in format 2: the digests of the worksheets that its standing came from.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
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
        let is_among = |(last, stamp)| (self.first_stamp.unwrap_or(last)..=last).contains(&stamp);
        self.digest == arrival.digest && self.stamp.zip(arrival.stamp).is_none_or(is_among)
    }

    pub(super) fn is_missing(&self) -> bool {
        matches!(self.work, KeptWork::Missing(_))
    }

    /// Whether both have the same sources under the same names, in whichever folder or archive.
    pub(super) fn has_code_of(&self, other: &Self) -> bool {
        self.code().is_some_and(|own| other.code() == Some(own))
    }

    /// The name and the digest of each file that is graded.
    fn code(&self) -> Option<Vec<(&str, &str)>> {
        let KeptWork::Source { files, .. } = &self.work else {
            return None;
        };
        let named = files
            .iter()
            .map(|(path, digest)| (path.rsplit('/').next().unwrap_or(path), digest.as_str()));
        Some(named.collect())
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
        arrival.delivery.each_file(is_kept, |file, bytes| {
            kept.keep(bytes).map(|digest| {
                files.push(File {
                    path: file.path.clone(),
                    origin: file.node.origin.clone(),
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
        self.standing.keep_first(&found.standing);
        // A copy that came outside the LMS says nothing against what the LMS told.
        if self.return_to.is_some() && found.return_to.is_none()
            || self.stamp.is_some() && arrival.stamp.is_none()
        {
            return Ok(());
        }
        if self.stamp.is_some() && self.stamp != arrival.stamp {
            self.first_stamp = self.first_stamp.or(self.stamp).min(arrival.stamp);
        }
        self.list_uploads(arrival);
        if self.stamp <= arrival.stamp {
            (self.stamp, self.imported) = (arrival.stamp, None);
            self.is_lone = arrival.delivery.is_lone();
            self.has_own_config = found.has_own_config;
            self.digest.clone_from(&arrival.digest);
            self.used.clone_from(&arrival.used);
            self.notes.clone_from(&found.notes);
            self.return_to.clone_from(&found.return_to);
        }
        Ok(())
    }

    /// Lists the uploads of `arrival` and their entries: beside the known ones if the attempt was
    /// handed in more than once, and else in their place.
    fn list_uploads(&mut self, arrival: &Arrival) {
        let parts = arrival.delivery.parts.iter();
        let uploads = Vec::from_iter(parts.map(|it| it.node.origin.clone()));
        let is_repeated = self.first_stamp.is_some();
        let paths: BTreeSet<&str> = arrival.entries.iter().map(|it| &*it.path).collect();
        self.uploads
            .retain(|it| is_repeated && !uploads.contains(it));
        self.entries
            .retain(|it| is_repeated && !paths.contains(&*it.path));
        self.uploads.extend(uploads);
        self.entries.extend(arrival.entries.iter().cloned());
        let is_code = |path: &String| self.used.contains(path) || arrival.used.contains(path);
        for entry in &mut self.entries {
            if is_repeated && is_code(&entry.path) {
                entry.reason = "the same code was handed in again".to_owned();
            }
        }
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
        let time = self.standing.handed_in.local_time()?;
        Some(time.strftime("%Y-%m-%d-%H-%M-%S").to_string())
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
            standing: self.standing.clone(),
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
