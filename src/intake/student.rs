//! One student of a class, and the entries that are theirs.

use super::archive;
use super::limits::Quota;
use super::tree::Node;
use super::unpack::Contents;
use crate::lms::download::{self, Address, Obstacle, Upload};
use crate::lms::times::Standing;

/// One student, before their files are looked into.
#[derive(Default)]
pub struct Student {
    pub id: String,
    pub lms_id: Option<String>,
    pub standing: Standing,
    pub notes: Vec<String>,
    pub parts: Vec<Part>,
    /// Those of earlier attempts, each with the standing that it would have.
    pub earlier: Vec<(Part, Standing)>,
    pub obstacle: Option<Obstacle>,
    pub instead_of_file: Option<Obstacle>,
}

/// An entry of the class that belongs to one student.
#[derive(Clone)]
pub struct Part {
    pub node: Node,
    pub role: Role,
    pub return_to: Option<Address>,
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

impl Student {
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
}

impl From<download::Student<'_, Node>> for Student {
    fn from(student: download::Student<Node>) -> Self {
        let earlier = student.earlier.into_iter();
        Self {
            id: student.name,
            lms_id: student.lms_id,
            standing: student.standing,
            notes: student.notes,
            parts: student.uploads.into_iter().map(Part::from).collect(),
            earlier: earlier
                .map(|(upload, standing)| (upload.into(), standing))
                .collect(),
            obstacle: student.obstacle,
            instead_of_file: student.instead_of_file,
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
        }
    }
}
