//! The files of a C program.

use serde::{Deserialize, Serialize};

use crate::text;

/// A C file, with the files that it may include.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    pub main: SourceFile,
    /// The name that the student gave the file, without what an LMS added. `None` where the
    /// name is the student's id, so that the `file-name` rule has nothing to hold against it.
    pub name: Option<String>,
    pub includes: Vec<SourceFile>,
}

/// One file of a [`Source`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceFile {
    /// The path inside the submission: relative, parted by `/`, and free of `..`.
    pub path: String,
    /// Cleaned of what an editor added.
    pub text: Vec<u8>,
    /// The bytes as they were handed in, where they differ from `text`.
    #[serde(default)]
    pub saved: Option<Vec<u8>>,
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
}

/// Where `target` leads from the folder of `file`; `None` if it leaves the tree.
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
