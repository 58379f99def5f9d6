//! The students of a class, and the entries that are theirs.

use super::archive;
use super::limits::Quota;
use super::tree::Node;
use super::unpack::{Contents, SubmittedFile};
use crate::lms::Lms;
use crate::lms::feedback::Address;
use crate::lms::times::LmsStatus;
use crate::outcome::Ignored;
use crate::text;

/// The entries of a class's folder or archive, sorted among its students.
#[derive(Default)]
pub struct ClassEntries {
    pub layout: &'static str,
    pub students: Vec<FoundStudent>,
    pub ignored: Vec<Ignored>,
    /// Files that belong to no student, such as a header that all of them include.
    pub loose: Vec<Node>,
    pub warnings: Vec<String>,
}

/// One student, before their files are read.
#[derive(Default)]
pub struct FoundStudent {
    pub id: String,
    pub lms_id: Option<String>,
    /// The system that named their entries.
    pub lms: Option<Lms>,
    pub notes: Vec<String>,
    pub latest: Delivery,
    /// From the oldest.
    pub earlier: Vec<Delivery>,
    pub obstacle: Option<Obstacle>,
}

/// What a student handed in at one time, for any number of assignments.
#[derive(Clone, Default)]
pub struct Delivery {
    pub standing: LmsStatus,
    pub parts: Vec<Part>,
    pub instead_of_file: Option<Obstacle>,
}

/// An entry of the class that belongs to one student.
#[derive(Clone)]
pub struct Part {
    pub node: Node,
    pub kind: PartKind,
    pub return_to: Option<Address>,
    /// Canvas's number for the upload.
    pub number: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PartKind {
    /// A file or a folder, under the name that the student gave it.
    OwnName,
    /// A folder or an archive that stands for the student, and so is not part of any path.
    Container,
    /// A file whose name is the student's id.
    NamedById,
}

impl Delivery {
    /// One that has no parts yet.
    pub fn new(standing: LmsStatus) -> Self {
        Self {
            standing,
            ..Self::default()
        }
    }

    /// Lists the student's files. An `Err` is the entry that cannot be read, with the cause.
    pub fn contents(&self) -> Result<Contents, (&Node, String)> {
        let mut nodes = Vec::new();
        for Part { node, kind, .. } in &self.parts {
            let inside = match kind {
                PartKind::Container if node.is_folder() => node.children(),
                PartKind::Container => archive::open(node, &mut Quota::submission()),
                PartKind::OwnName | PartKind::NamedById => Ok(vec![node.clone()]),
            };
            nodes.extend(inside.map_err(|cause| (node, cause))?);
        }
        Contents::of(nodes).map_err(|cause| (&self.parts[0].node, cause))
    }

    /// Whether the student handed in one file whose name is their id, such as `e1234567.c`.
    pub fn is_lone(&self) -> bool {
        matches!(&self.parts[..], [part] if part.kind == PartKind::NamedById)
    }

    /// Gives `keep` each file that can be read, with its bytes, unless its path and size are `known`.
    /// An archive that cannot be opened counts as a file.
    pub fn each_file<E>(
        &self,
        known: impl Fn(&str, u64) -> bool,
        mut keep: impl FnMut(&SubmittedFile, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let whole = |part: &Part| SubmittedFile {
            path: part.node.name.clone(),
            node: part.node.clone(),
            packed: 0,
        };
        let files: Vec<SubmittedFile> = match self.contents() {
            Ok(contents) => contents
                .files
                .into_iter()
                .chain(contents.unopened)
                .collect(),
            Err(_) => self.parts.iter().map(whole).collect(),
        };
        let mut quota = Quota::submission();
        let is_known = |file: &SubmittedFile| {
            file.node
                .blob()
                .is_ok_and(|it| known(&file.path, it.size()))
        };
        for file in files.into_iter().filter(|file| !is_known(file)) {
            if let Ok(bytes) = file.node.read(&mut quota) {
                keep(&file, &bytes)?;
            }
        }
        Ok(())
    }
}

impl FoundStudent {
    /// One who has no entries yet.
    pub fn in_lms(lms: Lms, name: &str, lms_id: Option<&str>) -> Self {
        Self {
            id: lms_id
                .filter(|_| name.is_empty())
                .unwrap_or(name)
                .to_owned(),
            lms_id: lms_id.map(str::to_owned),
            lms: Some(lms),
            ..Self::default()
        }
    }

    /// This student with `deliveries`, which go from the oldest.
    pub fn with(mut self, deliveries: impl Iterator<Item = Delivery>) -> Self {
        self.earlier = deliveries.collect();
        self.latest = self.earlier.pop().unwrap_or_default();
        self
    }
}

impl Part {
    pub fn new(node: Node, kind: PartKind) -> Self {
        Self {
            node,
            kind,
            return_to: None,
            number: None,
        }
    }

    /// An `entry` of an LMS's download, under the name that the student gave it. That is empty for
    /// the folder that holds their files.
    pub fn upload(entry: &Node, own_name: &str) -> Self {
        let mut part = Self::new(entry.clone(), PartKind::OwnName);
        match own_name {
            "" if entry.is_folder() => part.kind = PartKind::Container,
            "" | "." | ".." => {}
            _ => part.node.name = own_name.to_owned(),
        }
        part
    }
}

/// A reason why work cannot be graded until the TA acts.
#[derive(Clone)]
pub struct Obstacle {
    /// For the student.
    pub message: String,
    pub advice: String,
}

impl Obstacle {
    /// The obstacle of a text that was typed into `lms`, if it holds code.
    pub fn pasted(lms: &str, entry: &Node) -> Option<Self> {
        let text = entry.text();
        // It is HTML, in which a lexer would find no C.
        let signs = ["#include", "main(", "main (", "int main", "printf", "scanf"];
        signs.iter().any(|sign| text.contains(sign)).then(|| Self {
            message: format!(
                "the code was pasted into {lms}'s text box, and not handed in as a file"
            ),
            advice: Self::advice(entry),
        })
    }

    pub fn link(entry: &Node) -> Self {
        Self {
            message: "a link was handed in, and not a file".to_owned(),
            advice: Self::advice(entry),
        }
    }

    fn advice(entry: &Node) -> String {
        format!(
            "Open {} in the download. To grade the code, save it as a C file and name that with \
             `source` in adjustments.toml; to refuse it, set `score = 0`",
            text::one_line(&entry.name)
        )
    }
}
