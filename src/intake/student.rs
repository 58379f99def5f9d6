//! One student of a class, and the entries that are theirs.

use super::archive;
use super::limits::Quota;
use super::tree::Node;
use super::unpack::{Contents, File};
use crate::lms::download::{self, Address, Lms, Obstacle, Upload};
use crate::lms::times::Standing;

/// One student, before their files are looked into.
#[derive(Default)]
pub struct Student {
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
    pub standing: Standing,
    pub parts: Vec<Part>,
    pub instead_of_file: Option<Obstacle>,
}

/// An entry of the class that belongs to one student.
#[derive(Clone)]
pub struct Part {
    pub node: Node,
    pub role: Role,
    pub return_to: Option<Address>,
    /// Canvas's number for the upload.
    pub number: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A file or a folder, under the name that the student gave it.
    Named,
    /// A folder or an archive that stands for the student, and so is not part of any path.
    Container,
    /// A file whose name is the student's id.
    Lone,
}

impl Delivery {
    /// Lists the student's files. An `Err` is the entry that cannot be read, with the cause.
    pub fn contents(&self) -> Result<Contents, (&Node, String)> {
        let mut nodes = Vec::new();
        for Part { node, role, .. } in &self.parts {
            let inside = match role {
                Role::Container if node.is_folder() => node.children(),
                Role::Container => archive::open(node, &mut Quota::submission()),
                Role::Named | Role::Lone => Ok(vec![node.clone()]),
            };
            nodes.extend(inside.map_err(|cause| (node, cause))?);
        }
        Contents::of(nodes).map_err(|cause| (&self.parts[0].node, cause))
    }

    /// Whether the student's only file is named for them.
    pub fn is_lone(&self) -> bool {
        matches!(&self.parts[..], [part] if part.role == Role::Lone)
    }

    /// Gives `keep` each file that can be read, with its bytes, unless its path and size are `known`.
    /// An archive that cannot be opened counts as a file.
    pub fn each_file<E>(
        &self,
        known: impl Fn(&str, u64) -> bool,
        mut keep: impl FnMut(&File, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let whole = |part: &Part| File {
            path: part.node.name.clone(),
            node: part.node.clone(),
            packed: 0,
        };
        let files: Vec<File> = match self.contents() {
            Ok(contents) => contents
                .files
                .into_iter()
                .chain(contents.unopened)
                .collect(),
            Err(_) => self.parts.iter().map(whole).collect(),
        };
        let mut quota = Quota::submission();
        let is_known = |file: &File| {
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

impl Student {
    pub fn of(student: download::Student<Node>, lms: Lms) -> Self {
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

impl From<download::Attempt<'_, Node>> for Delivery {
    fn from(attempt: download::Attempt<Node>) -> Self {
        Self {
            standing: attempt.standing,
            parts: attempt.uploads.into_iter().map(Part::from).collect(),
            instead_of_file: attempt.instead_of_file,
        }
    }
}

impl From<Upload<'_, Node>> for Part {
    fn from(upload: Upload<Node>) -> Self {
        let (mut node, mut role) = (upload.entry.clone(), Role::Named);
        match &*upload.own_name {
            "" if node.is_folder() => role = Role::Container,
            "" | "." | ".." => {}
            _ => node.name = upload.own_name,
        }
        Self {
            node,
            role,
            return_to: upload.address,
            number: upload.number,
        }
    }
}
