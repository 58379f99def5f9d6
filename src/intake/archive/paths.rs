//! Builds a tree from the paths of an archive's entries.

use std::collections::BTreeMap;

use crate::intake::limits::FOLDER_DEPTH;
use crate::intake::tree::{Folder, Kind, Node, join};

/// Turns the bytes of a name into text.
pub type Decode = fn(&[u8]) -> String;

/// A folder that is being filled.
#[derive(Default)]
pub struct Builder {
    /// The key also holds the name's bytes, so that two names never become one by decoding.
    folders: BTreeMap<(String, Vec<u8>), Builder>,
    /// An archive may hold several files under one name.
    files: BTreeMap<String, Vec<Kind>>,
}

impl Builder {
    /// Adds the entry at `path`. A `kind` of `None` is a folder.
    pub fn add(&mut self, path: &[u8], decode: Decode, mut kind: Option<Kind>) {
        let mut parts = split(path);
        let has_drive =
            matches!(path, [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic());
        let is_absolute = has_drive || matches!(path, [b'/' | b'\\', ..]);
        if is_absolute || parts.contains(&&b".."[..]) || path.contains(&0) {
            if kind.is_some() {
                self.put(decode(path), Kind::Stray);
            }
            return;
        }
        // The margin leaves room for the folders above a submission, which has its own limit.
        if parts.len() > 2 * FOLDER_DEPTH {
            parts.truncate(2 * FOLDER_DEPTH);
            kind = None;
        }
        let file = kind.and_then(|kind| Some((decode(parts.pop()?), kind)));
        let mut folder = self;
        for part in parts {
            let key = (decode(part), part.to_vec());
            folder = folder.folders.entry(key).or_default();
        }
        if let Some((name, kind)) = file {
            folder.put(name, kind);
        }
    }

    fn put(&mut self, name: String, kind: Kind) {
        self.files.entry(name).or_default().push(kind);
    }

    /// The file that was last added at `path`.
    pub fn file(&self, path: &[u8], decode: Decode) -> Option<Kind> {
        let mut parts = split(path);
        let name = decode(parts.pop()?);
        let folder = parts.iter().try_fold(self, |folder, part| {
            folder.folders.get(&(decode(part), part.to_vec()))
        })?;
        folder.files.get(&name)?.last().cloned()
    }

    /// The nodes of this folder, which lies at `origin`.
    pub fn finish(self, origin: &str) -> Vec<Node> {
        let folders = self.folders.into_iter().map(|((name, _), folder)| {
            let children = folder.finish(&join(origin, &name));
            (name, Kind::Folder(Folder::Packed(children.into())))
        });
        let node = |(name, kind): (String, Kind)| Node {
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

/// The parts of a path. Old Windows tools part them by backslashes, but in GBK and Shift JIS that
/// byte is also the second half of some letters.
fn split(path: &[u8]) -> Vec<&[u8]> {
    let is_legacy = str::from_utf8(path).is_err();
    let has_slashes = path.contains(&b'/');
    let is_half_a_letter = |index: usize| {
        let starts_a_name = path.get(index + 1).is_none_or(u8::is_ascii_alphanumeric);
        is_legacy && index > 0 && path[index - 1] >= 0x80 && (has_slashes || !starts_a_name)
    };
    let mut parts = Vec::new();
    let mut start = 0;
    for (index, &byte) in path.iter().enumerate() {
        if byte == b'/' || (byte == b'\\' && !is_half_a_letter(index)) {
            parts.push(&path[start..index]);
            start = index + 1;
        }
    }
    parts.push(&path[start..]);
    parts.retain(|part| !matches!(part, [] | [b'.']));
    parts
}
