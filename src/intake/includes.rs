//! Gathers the files of a submission that a source includes.

use std::collections::HashSet;

use super::limits::{Quota, SOURCE_BYTES};
use super::tree::{self, Node, NodeKind};
use crate::c::lex;
use crate::c::source::{SourceFile, resolve};
use crate::text;

/// Finds the entry at a path inside the submission.
pub type Find<'a> = &'a dyn Fn(&str) -> Option<Node>;

/// What `main` includes, directly or not, sorted by path. A file that is not in the submission is
/// skipped, and the compiler will report it. One that is there but cannot be read is an `Err`.
pub fn gather(main: &SourceFile, find: Find, quota: &mut Quota) -> Result<Vec<SourceFile>, String> {
    let mut seen = HashSet::from([main.path.clone()]);
    let mut pending = targets(main);
    let mut size = main.text.len() as u64;
    let mut files = Vec::new();
    while let Some(path) = pending.pop() {
        if !seen.insert(path.clone()) {
            continue;
        }
        let is_file = |node: &Node| matches!(node.kind, NodeKind::File(_) | NodeKind::Unusable(_));
        let Some(node) = find(&path).filter(is_file) else {
            continue;
        };
        let refuse = |cause| format!("cannot read {}: {cause}", text::one_line(&path));
        let file = SourceFile::new(&path, &node.read(quota).map_err(refuse)?);
        size += file.text.len() as u64;
        if size > SOURCE_BYTES {
            return Err(refuse(text::too_large(SOURCE_BYTES)));
        }
        pending.extend(targets(&file));
        files.push(file);
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(files)
}

/// The paths that the directives of `file` quote. Those of `#define` count, since a macro may be
/// included.
pub fn targets(file: &SourceFile) -> Vec<String> {
    let (mut is_directive, mut may_name_a_file) = (false, false);
    let quoted = |token: lex::Token| {
        if token.starts_line {
            (is_directive, may_name_a_file) = (token.is("#"), false);
        }
        may_name_a_file |= is_directive && token.is_any(&["include", "define"]);
        let name = token.text.strip_prefix(b"\"")?.strip_suffix(b"\"");
        resolve(
            &file.path,
            &tree::decode_name(name.filter(|_| may_name_a_file)?),
        )
    };
    lex::tokens(&file.text).filter_map(quoted).collect()
}
