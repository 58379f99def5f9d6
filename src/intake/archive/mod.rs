//! Reads a zip, a tar or a tar.gz as a tree. Nothing is unpacked to disk.

mod paths;
mod tar;
#[cfg(test)]
mod tests;
mod zip;

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};

use flate2::read::MultiGzDecoder;

use super::content::{FOREIGN_ARCHIVES, is_tar};
use super::limits::Quota;
use super::tree::{Blob, Node, Seekable, corrupt};

/// The top of the archive `node`, or why it cannot be read. Its content tells the format.
pub fn open(node: &Node, quota: &mut Quota) -> Result<Vec<Node>, String> {
    let mut reader: Box<dyn Seekable> = match node.blob()? {
        Blob::Disk(path) => {
            let file = File::open(path).map_err(|cause| cause.to_string())?;
            Box::new(BufReader::new(file))
        }
        packed => Box::new(Cursor::new(packed.read(u64::MAX, quota)?)),
    };
    let head = read_head(&mut reader).and_then(|head| reader.rewind().map(|()| head));
    let head = head.map_err(|cause| cause.to_string())?;

    let name = node.name.to_lowercase();
    let mut tree = paths::Builder::default();
    if head.is_empty() {
        return Err("it is an empty file".to_owned());
    } else if head.starts_with(b"\x1F\x8B") {
        let mut unpacked = MultiGzDecoder::new(reader);
        let head = read_head(&mut unpacked).map_err(corrupt)?;
        // Every header of a tar is padded with zeros.
        if !head.contains(&0) {
            return Err(
                "it is one compressed file, not a tar.gz. Unpack it with gunzip".to_owned(),
            );
        }
        tar::read(Cursor::new(head).chain(unpacked), &mut tree, quota)?;
    } else if is_tar(&head) {
        tar::read(reader, &mut tree, quota)?;
    } else if let Some(format) = foreign_format(&head, &name) {
        return Err(format!(
            "it is a {format} archive, and only zip, tar and tar.gz are read"
        ));
    } else if name.ends_with(".tar") && !head.starts_with(b"PK") {
        tar::read(reader, &mut tree, quota)?;
    } else if head.starts_with(b"PK") {
        zip::read(reader, &mut tree, quota)?;
    } else if name.ends_with(".zip") {
        return Err("it is corrupt, or is not the zip that its name says".to_owned());
    } else {
        return Err("it is not a folder, a zip, a tar or a tar.gz".to_owned());
    }
    Ok(tree.finish(&node.origin))
}

/// The first bytes of a file, which are enough to tell its format.
pub fn read_head(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    reader.take(512).read_to_end(&mut head)?;
    Ok(head)
}

fn foreign_format(head: &[u8], name: &str) -> Option<&'static str> {
    let is_named = |format: &str| {
        !head.starts_with(b"PK") && name.ends_with(&format!(".{}", format.to_lowercase()))
    };
    let by_content = FOREIGN_ARCHIVES
        .iter()
        .find(|(magic, _)| head.starts_with(magic));
    let found = by_content.or_else(|| FOREIGN_ARCHIVES.iter().find(|(_, format)| is_named(format)));
    found.map(|(_, format)| *format)
}
