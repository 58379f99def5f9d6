//! Reads a zip's list of entries. A file is unpacked only when it is read.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::io::{self, SeekFrom};
use std::rc::Rc;

use zip::{CompressionMethod, ZipArchive};

use super::paths::Builder;
use crate::intake::limits::Quota;
use crate::intake::tree::{Blob, NodeKind, Seekable, corrupt, decode_name};
use crate::text::NOT_A_FILE;

const METHODS: [CompressionMethod; 3] = [
    CompressionMethod::Stored,
    CompressionMethod::Deflated,
    CompressionMethod::Deflate64,
];

/// Adds the entries of a zip to `tree`.
pub fn read(
    reader: Box<dyn Seekable>,
    tree: &mut Builder,
    quota: &mut Quota,
) -> Result<(), String> {
    let mut archive = ZipArchive::new(reader).map_err(corrupt)?;
    if archive.offset() > 0 {
        // This zip is cut short, and the directory that was found belongs to another zip inside it.
        return Err(corrupt("its list of files is missing"));
    }
    quota.count(archive.len())?;
    let mut clashes = HashSet::new();
    if archive.has_duplicate_names() {
        let start = archive.central_directory_start();
        let mut reader = archive.into_inner();
        clashes = clashing_names(&mut *reader, start).map_err(corrupt)?;
        archive = ZipArchive::new(reader).map_err(corrupt)?;
    }
    let list = archive.metadata();
    let archive = Rc::new(RefCell::new(archive));
    for index in 0..list.len() {
        let entry = list.entry(index).map_err(corrupt)?;
        let blob = Blob::Zip(archive.clone(), index);
        let unusable = |cause: &str| Some(NodeKind::Unusable(cause.to_owned()));
        let file_type = entry.unix_mode().unwrap_or(0) & 0o170_000;
        let kind = if entry.is_dir() || file_type == 0o040_000 {
            None
        } else if entry.encrypted() {
            unusable("it is encrypted with a password")
        } else if !METHODS.contains(&entry.compression()) {
            unusable("it is packed by a method that is not read; zip it again with Deflate")
        } else if clashes.contains(entry.name_raw()) {
            unusable("the archive holds different files under this one name")
        } else if entry.is_symlink() {
            let target = blob.read(4096, quota).unwrap_or_default();
            Some(NodeKind::Link(decode_name(&target)))
        } else if matches!(file_type, 0o010_000 | 0o020_000 | 0o060_000) && entry.size() == 0 {
            unusable(NOT_A_FILE)
        } else {
            Some(NodeKind::File(blob))
        };
        let name = entry.name().map_err(corrupt)?;
        tree.add(&name, name.as_bytes() != entry.name_raw(), kind);
    }
    Ok(())
}

/// The names that stand for more than one content. The `zip` crate shows only one entry of each
/// name, so this reads the central directory at `start` itself.
fn clashing_names(reader: &mut dyn Seekable, start: u64) -> io::Result<HashSet<Vec<u8>>> {
    let mut checksums = HashMap::new();
    let mut clashes = HashSet::new();
    let mut header = [0; 46];
    reader.seek(SeekFrom::Start(start))?;
    while reader.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        let length = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
        let mut name = vec![0; length(28) + length(30) + length(32)];
        reader.read_exact(&mut name)?;
        name.truncate(length(28));
        let checksum = header[16..20].to_vec();
        if *checksums.entry(name.clone()).or_insert(checksum.clone()) != checksum {
            clashes.insert(name);
        }
    }
    Ok(clashes)
}
