//! Gathers the files of a submission that a source includes.

use std::collections::HashSet;

use super::limits::{self, Budget, SOURCE_BYTES};
use super::submission::SourceFile;
use super::tree::{self, Kind, Node};
use crate::text;

/// Finds the entry at a path inside the submission.
pub type Find<'a> = &'a dyn Fn(&str) -> Option<Node>;

/// What `main` includes, directly or not, sorted by path. A file that is not in the submission is
/// left for the compiler to miss; one that is there and cannot be read is an `Err`.
pub fn gather(
    main: &SourceFile,
    find: Find,
    budget: &mut Budget,
) -> Result<Vec<SourceFile>, String> {
    let mut seen = HashSet::from([main.path.clone()]);
    let mut pending = targets(main);
    let mut size = main.text.len() as u64;
    let mut files = Vec::new();
    while let Some(path) = pending.pop() {
        if !seen.insert(path.clone()) {
            continue;
        }
        let is_file = |node: &Node| matches!(node.kind, Kind::File(_) | Kind::Unusable(_));
        let Some(node) = find(&path).filter(is_file) else {
            continue;
        };
        let refuse = |cause| format!("cannot read {}: {cause}", text::one_line(&path));
        let text = text::clean(&node.read(budget).map_err(refuse)?);
        size += text.len() as u64;
        if size > SOURCE_BYTES {
            return Err(refuse(limits::too_large(SOURCE_BYTES)));
        }
        let file = SourceFile { path, text };
        pending.extend(targets(&file));
        files.push(file);
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(files)
}

/// The paths that the directives of `file` quote. Those of `#define` count, since a macro may be
/// included.
pub fn targets(file: &SourceFile) -> Vec<String> {
    let quoted = |line: &[u8]| {
        let hash = line.iter().position(|&byte| byte == b'#')?;
        let before = line[..hash].trim_ascii();
        let directive = line[hash + 1..].trim_ascii_start();
        let is_directive = (before.is_empty() || before.ends_with(b"*/"))
            && (directive.starts_with(b"include") || directive.starts_with(b"define"));
        let name = directive.split(|&byte| byte == b'"').nth(1)?;
        tree::resolve(&file.path, &tree::decode_name(name)).filter(|_| is_directive)
    };
    let lines = file.text.split(|&byte| byte == b'\n');
    lines.filter_map(quoted).collect()
}
