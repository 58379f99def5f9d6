//! One student of a class, and the entries that are theirs.

use super::archive;
use super::limits::Quota;
use super::tree::Node;
use super::unpack::{Contents, SubmittedFile};
use crate::lms::download::{self, Address, Lms, Obstacle, Upload};
use crate::lms::times::LmsStatus;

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
    pub fn of(student: download::LmsStudent<Node>, lms: Lms) -> Self {
        Self {
            id: student.name,
            lms_id: student.lms_id,
            lms: Some(lms),
            notes: student.notes,
            latest: student.latest.into(),
            earlier: student.earlier.into_iter().map(Delivery::from).collect(),
            obstacle: student.obstacle,
        }
    }
}

impl From<download::LmsAttempt<'_, Node>> for Delivery {
    fn from(attempt: download::LmsAttempt<Node>) -> Self {
        Self {
            standing: attempt.standing,
            parts: attempt.uploads.into_iter().map(Part::from).collect(),
            instead_of_file: attempt.instead_of_file,
        }
    }
}

impl From<Upload<'_, Node>> for Part {
    fn from(upload: Upload<Node>) -> Self {
        let (mut node, mut kind) = (upload.entry.clone(), PartKind::OwnName);
        match &*upload.own_name {
            "" if node.is_folder() => kind = PartKind::Container,
            "" | "." | ".." => {}
            _ => node.name = upload.own_name,
        }
        Self {
            node,
            kind,
            return_to: upload.address,
            number: upload.number,
        }
    }
}
