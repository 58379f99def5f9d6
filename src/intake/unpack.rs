//! Lists one submission's files, through its folders and archives.

use std::collections::HashMap;

use super::limits::{ARCHIVE_DEPTH, FOLDER_DEPTH, Quota, SOURCE_BYTES, SUBMISSION_BYTES};
use super::tree::{self, Blob, Node, NodeKind};
use super::{archive, looks, names};
use crate::c::source::resolve;
use crate::outcome::Ignored;
use crate::text;

/// One file of a submission.
pub struct SubmittedFile {
    /// Its path inside the submission.
    pub path: String,
    pub node: Node,
    /// How many archives of the submission it lies in.
    pub packed: usize,
}

/// All that a submission holds.
pub struct Contents {
    pub files: Vec<SubmittedFile>,
    pub ignored: Vec<Ignored>,
    /// For each folder or archive that could not be opened, a sentence with the cause.
    pub open_errors: Vec<String>,
    /// The folders and archives that could not be opened.
    pub unopened: Vec<SubmittedFile>,
    pub quota: Quota,
    /// The hidden folders that were skipped.
    hidden: Vec<SubmittedFile>,
}

impl Contents {
    /// Lists `nodes`, the top of a submission. It fails if they are past the limit on count or size.
    pub fn of(nodes: Vec<Node>) -> Result<Self, String> {
        let mut contents = Self {
            files: Vec::new(),
            ignored: Vec::new(),
            open_errors: Vec::new(),
            unopened: Vec::new(),
            quota: Quota::submission(),
            hidden: Vec::new(),
        };
        contents.quota.count(nodes.len())?;
        contents.add(nodes, "", 0)?;
        // Beginners do save their only file in `.vscode`.
        let has_source = contents
            .files
            .iter()
            .any(|it| names::source_stem(&it.node.name).is_some());
        for SubmittedFile { path, node, packed } in std::mem::take(&mut contents.hidden) {
            if !has_source && looks::holds_any_work(&node, 2) {
                contents.add_folder(&node, &path, packed)?;
            } else {
                contents.ignored.push(node.ignored(names::HIDDEN));
            }
        }
        let deeper = contents
            .hidden
            .iter()
            .map(|it| it.node.ignored(names::HIDDEN));
        contents.ignored.extend(deeper);
        contents.follow_links();
        if contents.source_bytes() > SUBMISSION_BYTES {
            return Err(format!(
                "its sources are past the size limit of {}",
                text::size(SUBMISSION_BYTES)
            ));
        }
        Ok(contents)
    }

    /// The total size that its sources and headers declare, without those too large to be read.
    pub fn source_bytes(&self) -> u64 {
        let is_source = |name: &str| names::source_stem(name).is_some() || name.ends_with(".h");
        let sources = self.files.iter().filter(|it| is_source(&it.node.name));
        let sizes = sources.filter_map(|it| it.node.blob().ok()).map(Blob::size);
        sizes.filter(|size| *size <= SOURCE_BYTES).sum()
    }

    /// The file at a `path` inside the submission.
    pub fn find(&self) -> impl Fn(&str) -> Option<Node> {
        let files = self.files.iter().map(|file| (&*file.path, &file.node));
        let by_path: HashMap<&str, &Node> = files.collect();
        move |path| by_path.get(path).map(|&node| node.clone())
    }

    fn add(&mut self, nodes: Vec<Node>, folder: &str, packed: usize) -> Result<(), String> {
        for node in nodes {
            let path = tree::join(folder, &node.name);
            if matches!(node.kind, NodeKind::Stray) {
                self.record_unopened(&node, &path, tree::STRAY);
            } else if node.is_folder()
                && node.name.starts_with('.')
                && !node.name.starts_with(".git")
            {
                self.hidden.push(SubmittedFile { path, node, packed });
            } else if let Some(reason) = names::junk(&node.name) {
                self.ignored.push(node.ignored(reason));
            } else if node.is_folder() {
                self.add_folder(&node, &path, packed)?;
            } else if names::archive_stem(&node.name).is_some() {
                self.add_archive(&node, &path, packed)?;
            } else {
                self.files.push(SubmittedFile { path, node, packed });
            }
        }
        Ok(())
    }

    fn add_folder(&mut self, node: &Node, path: &str, packed: usize) -> Result<(), String> {
        if names::is_tool_folder(&node.name) {
            self.ignored
                .push(node.ignored("a folder that a tool fills"));
        } else if path.split('/').count() > FOLDER_DEPTH {
            let cause = format!("it is nested past the limit of {FOLDER_DEPTH} folders");
            self.record_unopened(node, path, &cause);
        } else {
            match node.children() {
                Ok(nodes) if looks::are_results(&nodes) => {
                    self.ignored.push(node.ignored(looks::RESULTS));
                }
                Ok(nodes) => {
                    // An archive's entries were counted when it was opened.
                    self.quota
                        .count(if packed == 0 { nodes.len() } else { 0 })?;
                    self.add(nodes, path, packed)?;
                }
                Err(cause) => self.record_unopened(node, path, &cause),
            }
        }
        Ok(())
    }

    fn add_archive(&mut self, node: &Node, path: &str, packed: usize) -> Result<(), String> {
        if packed >= ARCHIVE_DEPTH {
            let cause = format!("it is nested past the limit of {ARCHIVE_DEPTH} archives");
            self.record_unopened(node, path, &cause);
            return Ok(());
        }
        match archive::open(node, &mut self.quota) {
            Ok(nodes) => self.add(nodes, path, packed + 1)?,
            Err(cause) => self.record_unopened(node, path, &cause),
        }
        Ok(())
    }

    fn record_unopened(&mut self, node: &Node, path: &str, cause: &str) {
        self.ignored.push(node.ignored(cause));
        self.unopened.push(SubmittedFile {
            path: path.to_owned(),
            node: node.clone(),
            packed: 0,
        });
        let path = text::one_line(path);
        self.open_errors
            .push(format!("cannot read {path}: {cause}"));
    }

    /// Gives each link to a file of the submission that file's content. The system is never asked
    /// where a link leads.
    fn follow_links(&mut self) {
        let places = self.files.iter().enumerate();
        let places: HashMap<String, usize> =
            places.map(|(at, file)| (file.path.clone(), at)).collect();
        for index in 0..self.files.len() {
            let file = &self.files[index];
            let NodeKind::Link(target) = &file.node.kind else {
                continue;
            };
            let target = resolve(&file.path, target).and_then(|path| places.get(&path));
            if let Some(NodeKind::File(blob)) = target.map(|&at| &self.files[at].node.kind) {
                self.files[index].node.kind = NodeKind::File(blob.clone());
            }
        }
    }
}
