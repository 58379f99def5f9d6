//! Builds a tree from the paths of an archive's entries.

use std::collections::BTreeMap;

use crate::intake::limits::FOLDER_DEPTH;
use crate::intake::tree::{FolderContent, Node, NodeKind, join};

/// A folder that is being filled.
#[derive(Default)]
pub struct Builder {
    /// The key is the name, and whether it was decoded from a legacy code page. So two different
    /// names that decode alike stay apart.
    folders: BTreeMap<(String, bool), Builder>,
    /// An archive may hold several files under one name.
    files: BTreeMap<String, Vec<NodeKind>>,
}

impl Builder {
    /// Adds the entry at `path`. A `kind` of `None` is a folder.
    pub fn add(&mut self, path: &str, is_recoded: bool, mut kind: Option<NodeKind>) {
        let mut parts = split(path);
        let has_drive = matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
        let is_absolute = has_drive || path.starts_with(['/', '\\']);
        if is_absolute || parts.contains(&"..") || path.contains('\0') {
            if kind.is_some() {
                self.put(path, NodeKind::Stray);
            }
            return;
        }
        // The margin leaves room for the folders above a submission, which has its own limit.
        if parts.len() > 2 * FOLDER_DEPTH {
            parts.truncate(2 * FOLDER_DEPTH);
            kind = None;
        }
        let file = kind.and_then(|kind| Some((parts.pop()?, kind)));
        let mut folder = self;
        for part in parts {
            let key = (part.to_owned(), is_recoded && !part.is_ascii());
            folder = folder.folders.entry(key).or_default();
        }
        if let Some((name, kind)) = file {
            folder.put(name, kind);
        }
    }

    fn put(&mut self, name: &str, kind: NodeKind) {
        self.files.entry(name.to_owned()).or_default().push(kind);
    }

    /// The file that was last added at `path`.
    pub fn file(&self, path: &str) -> Option<NodeKind> {
        let mut parts = split(path);
        let name = parts.pop()?;
        let folder = parts.iter().try_fold(self, |folder, part| {
            folder.folders.get(&(part.to_string(), false))
        })?;
        folder.files.get(name)?.last().cloned()
    }

    /// The nodes of this folder, which lies at `origin`.
    pub fn finish(self, origin: &str) -> Vec<Node> {
        let folders = self.folders.into_iter().map(|((name, _), folder)| {
            let children = folder.finish(&join(origin, &name));
            (
                name,
                NodeKind::Folder(FolderContent::Packed(children.into())),
            )
        });
        let node = |(name, kind): (String, NodeKind)| Node {
            origin: join(origin, &name),
            name,
            kind,
        };
        let files = self
            .files
            .into_iter()
            .flat_map(|(name, kinds)| kinds.into_iter().map(move |kind| (name.clone(), kind)));
        let mut nodes: Vec<Node> = folders.chain(files).map(node).collect();
        nodes.sort_by(|a, b| a.name.cmp(&b.name));
        nodes
    }
}

/// The parts of a path. Old Windows tools separate them with backslashes. But a path that has
/// slashes and is not ASCII keeps its backslashes, since some code pages use that byte inside
/// letters.
fn split(path: &str) -> Vec<&str> {
    let keeps_backslash = path.contains('/') && !path.is_ascii();
    let parts = path.split(|it| it == '/' || it == '\\' && !keeps_backslash);
    parts.filter(|part| !matches!(*part, "" | ".")).collect()
}
