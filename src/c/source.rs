//! The files of a C program.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use similar::TextDiff;

use crate::digest::Digest;
use crate::text;

/// After this time a diff settles for a coarser result. Only two huge and very different sources
/// get there: ordinary ones take a millisecond.
const DIFF_TIME: Duration = Duration::from_secs(2);

/// A C file, with the files that it may include.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    pub main: SourceFile,
    /// The name that the student gave the file, without what an LMS added. `None` if the file is
    /// named after the student's id; the `file-name` rule then passes.
    pub name: Option<String>,
    pub includes: Vec<SourceFile>,
}

/// One file of a [`Source`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceFile {
    /// The path inside the submission: relative, parted by `/`, and free of `..`.
    pub path: String,
    /// The contents after [`text::clean`], which removes what an editor added.
    pub text: Vec<u8>,
    /// The bytes as they were handed in, where they differ from `text`.
    #[serde(default)]
    pub saved: Option<Vec<u8>>,
}

impl Source {
    /// A program of ours, in one file whose `text` is taken as it is.
    pub fn single(path: &str, text: Vec<u8>) -> Self {
        let (path, saved) = (path.to_owned(), None);
        Self {
            main: SourceFile { path, text, saved },
            name: None,
            includes: Vec::new(),
        }
    }

    /// A hash of its text and of the files that it may include, but not of its own name.
    pub fn digest(&self) -> String {
        let main = Digest::default().bytes(&self.main.text);
        let add = |digest: Digest, file: &SourceFile| digest.bytes(&file.path).bytes(&file.text);
        self.includes.iter().fold(main, add).hex()
    }

    /// What changes from this to `new`, as a unified diff of the main file and then of each header.
    pub fn diff(&self, new: &Self) -> String {
        let diff = |old: &[u8], new: &[u8], path: &str| {
            let (old, new) = (String::from_utf8_lossy(old), String::from_utf8_lossy(new));
            let diff = TextDiff::configure()
                .timeout(DIFF_TIME)
                .diff_lines(&*old, &*new);
            diff.unified_diff().header(path, path).to_string()
        };
        let mut headers: BTreeMap<&str, [&[u8]; 2]> = BTreeMap::new();
        for (side, source) in [self, new].into_iter().enumerate() {
            for file in &source.includes {
                headers.entry(&file.path).or_default()[side] = &file.text;
            }
        }
        let headers = headers
            .into_iter()
            .map(|(path, [old, new])| diff(old, new, path));
        diff(&self.main.text, &new.main.text, &new.main.path) + &headers.collect::<String>()
    }
}

impl SourceFile {
    /// The file at `path` that was saved as `bytes`.
    pub fn new(path: &str, bytes: &[u8]) -> Self {
        let text = text::clean(bytes);
        Self {
            path: path.to_owned(),
            saved: (text != bytes).then(|| bytes.to_vec()),
            text,
        }
    }

    /// The bytes as they were handed in.
    pub fn bytes(&self) -> &[u8] {
        self.saved.as_ref().unwrap_or(&self.text)
    }
}

/// The path that `#include "target"` in `file` names. `None` if it leaves the submission.
pub fn resolve(file: &str, target: &str) -> Option<String> {
    if target.starts_with('/') {
        return None;
    }
    let mut parts: Vec<&str> = file.split('/').collect();
    parts.pop();
    for part in target.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
