//! Reads a tar in one pass, keeping the bytes of only those files that can matter.

use std::cell::Cell;
use std::io::{self, Read};

use tar::{Archive, Entry, EntryType};

use super::paths::Builder;
use crate::intake::limits::{self, Quota, SOURCE_BYTES};
use crate::intake::tree::{Blob, NodeKind, corrupt, decode_name};
use crate::intake::{content, names};
use crate::text::{self, NOT_A_FILE};

/// The most bytes between two files: headers, long names and padding. More would allow longer
/// names, but let a corrupt header take more memory.
const HEADER_BYTES: u64 = 1 << 20;
/// How much of a file is read to tell what it is. More would cost memory for each file in a tar.
const HEAD_BYTES: u64 = 4096;

/// Adds the entries of a tar to `tree`.
pub fn read(reader: impl Read, tree: &mut Builder, quota: &mut Quota) -> Result<(), String> {
    let allowance = Cell::new(HEADER_BYTES);
    let mut archive = Archive::new(LimitedReader(reader, &allowance));
    for entry in archive.entries().map_err(corrupt)? {
        let mut entry = entry.map_err(corrupt)?;
        let path = decode_name(&entry.path_bytes());
        quota.count(1)?;
        quota.unpack(entry.size())?;
        quota.hold(path.len() as u64)?;
        allowance.set(entry.size() + HEADER_BYTES);
        let target = decode_name(&entry.link_name_bytes().unwrap_or_default());
        let kind = match entry.header().entry_type() {
            EntryType::XGlobalHeader => continue,
            EntryType::Directory => None,
            EntryType::Regular if path.ends_with('/') => None,
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                Some(file(&mut entry, &path, quota)?)
            }
            EntryType::Symlink => Some(NodeKind::Link(target)),
            // Tar stores a file once, and each further name of it as a hard link.
            EntryType::Link => tree.file(&target).or(Some(NodeKind::Link("/".to_owned()))),
            _ => Some(NodeKind::Unusable(NOT_A_FILE.to_owned())),
        };
        tree.add(&path, false, kind);
    }
    // The checksum of a gzip stream stands at its very end. Padding may follow it.
    let LimitedReader(rest, _) = archive.into_inner();
    match io::copy(&mut rest.take(HEADER_BYTES), &mut io::sink()) {
        Err(cause) if !cause.to_string().contains("header") => Err(corrupt(cause)),
        _ => Ok(()),
    }
}

fn file(entry: &mut Entry<impl Read>, path: &str, quota: &mut Quota) -> Result<NodeKind, String> {
    let size = entry.size();
    let is_archive = names::archive_stem(path).is_some();
    let limit = if is_archive {
        limits::SUBMISSION_BYTES
    } else {
        SOURCE_BYTES
    };
    if size > limit {
        return Ok(NodeKind::Unusable(text::too_large(limit)));
    }
    let mut bytes = Vec::new();
    let head = entry.take(HEAD_BYTES).read_to_end(&mut bytes);
    head.map_err(corrupt)?;
    let is_source = names::source_stem(path).is_some();
    if is_archive || is_source || !content::is_binary(&bytes) {
        quota.hold(size)?;
        entry.read_to_end(&mut bytes).map_err(corrupt)?;
        return Ok(NodeKind::File(Blob::Memory(bytes.into())));
    }
    Ok(NodeKind::Unusable("it is not text".to_owned()))
}

/// A reader that fails once it has read a given number of bytes, or at the end of its input.
/// Without it, the `tar` crate would read a header of any length into memory, and would accept a
/// tar that is cut off between two files.
struct LimitedReader<'a, R>(R, &'a Cell<u64>);

impl<R: Read> Read for LimitedReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.by_ref().take(self.1.get()).read(buffer)?;
        if read == 0 && !buffer.is_empty() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.1.set(self.1.get() - read as u64);
        Ok(read)
    }
}
