//! SHA-256 digests of what a grade depends on.

use serde::Serialize;
use sha2::{Digest as _, Sha256};

/// A digest of several parts. Moving a byte from one part to the next changes it.
#[derive(Default)]
pub struct Digest(Sha256);

impl Digest {
    /// The digest of one part, as 64 hexadecimal digits.
    pub fn of(part: impl AsRef<[u8]>) -> String {
        Self::default().bytes(part).hex()
    }

    pub fn bytes(mut self, part: impl AsRef<[u8]>) -> Self {
        let part = part.as_ref();
        self.0.update((part.len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    /// Adds a value by its JSON form.
    pub fn value(self, part: &impl Serialize) -> Self {
        self.bytes(serde_json::to_vec(part).expect("our own values have string keys"))
    }

    /// The digest as 64 hexadecimal digits.
    pub fn hex(self) -> String {
        self.0
            .finalize()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_border_between_parts_counts() {
        let of = |first: &str, second: &str| Digest::default().bytes(first).bytes(second).hex();
        assert_eq!(of("ab", "c"), of("ab", "c"));
        assert_ne!(of("ab", "c"), of("a", "bc"));
    }
}
