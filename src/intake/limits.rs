//! How much intake reads. `docs/reference/intake.md` states these figures. Higher limits accept
//! larger honest uploads, but let a zip bomb or a stray data folder take more memory and time.

use crate::text::{size, too_large};

const MIB: u64 = 1 << 20;

/// The bytes of one source together with what it includes.
pub const SOURCE_BYTES: u64 = 16 * MIB;
/// The bytes that are read or unpacked for one submission.
pub const SUBMISSION_BYTES: u64 = 256 * MIB;
/// The bytes of a whole class that are kept in memory.
pub const CLASS_BYTES: u64 = 2_048 * MIB;
/// Folders inside one another.
pub const FOLDER_DEPTH: usize = 40;
/// Archives inside one another, in one submission.
pub const ARCHIVE_DEPTH: usize = 3;

/// What may still be spent on a class or on one submission.
#[derive(Clone, Debug)]
pub struct Quota {
    entries: Counter,
    unpacked: Counter,
    held: Counter,
}

#[derive(Clone, Debug)]
struct Counter {
    spent: u64,
    limit: u64,
}

impl Counter {
    /// Spends `amount`, or gives the limit that it would exceed.
    fn spend(&mut self, amount: u64) -> Result<(), u64> {
        let spent = self.spent.saturating_add(amount);
        if spent > self.limit {
            return Err(self.limit);
        }
        self.spent = spent;
        Ok(())
    }
}

impl Quota {
    /// For the archive of a whole class.
    pub fn class() -> Self {
        Self::new(1_000_000, 16_384 * MIB, CLASS_BYTES)
    }

    /// For one student's files and archives.
    pub fn submission() -> Self {
        Self::new(10_000, SUBMISSION_BYTES, SUBMISSION_BYTES)
    }

    fn new(entries: u64, unpacked: u64, held: u64) -> Self {
        let counter = |limit| Counter { spent: 0, limit };
        Self {
            entries: counter(entries),
            unpacked: counter(unpacked),
            held: counter(held),
        }
    }

    /// Counts files and folders.
    pub fn count(&mut self, entries: usize) -> Result<(), String> {
        let spent = self.entries.spend(entries as u64);
        spent.map_err(|limit| format!("it is past the limit of {limit} files and folders"))
    }

    /// Counts bytes that come out of an archive.
    pub fn unpack(&mut self, bytes: u64) -> Result<(), String> {
        let spent = self.unpacked.spend(bytes);
        spent.map_err(|limit| format!("it unpacks to more than the limit of {}", size(limit)))
    }

    /// Counts bytes that are read into memory.
    pub fn hold(&mut self, bytes: u64) -> Result<(), String> {
        self.held.spend(bytes).map_err(too_large)
    }
}
