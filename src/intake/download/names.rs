//! Patterns in the names of a download.

use std::collections::BTreeMap;

use crate::intake::student::ClassEntries;
use crate::intake::tree::Node;

type Groups<'a, K, T> = BTreeMap<K, Vec<(T, &'a Node)>>;

/// A class that has no students yet, and `entries` by the key that `parse` finds in their names.
pub fn group<'a, K: Ord, T>(
    layout: &'static str,
    entries: &'a [Node],
    parse: impl Fn(&'a str) -> Option<(K, T)>,
) -> (ClassEntries, Groups<'a, K, T>) {
    let (mut class, mut groups) = (ClassEntries::default(), Groups::new());
    class.layout = layout;
    for entry in entries {
        match parse(&entry.name) {
            Some((key, parsed)) => groups.entry(key).or_default().push((parsed, entry)),
            None => class.loose.push(entry.clone()),
        }
    }
    (class, groups)
}

/// The longest start that all `names` share and that ends in `separator`.
pub fn shared_prefix<'a>(names: &[&'a str], separator: char) -> &'a str {
    let first = names.first().copied().unwrap_or_default();
    let mut prefixes = first.rmatch_indices(separator).map(|(at, _)| &first[..=at]);
    let is_shared = |prefix: &&str| {
        names
            .iter()
            .all(|name| name.len() > prefix.len() && name.starts_with(prefix))
    };
    prefixes.find(is_shared).unwrap_or_default()
}

/// Whether `text` is `pattern` with a digit in the place of each `#`.
pub fn fits(text: &str, pattern: &str, is_digit: fn(&u8) -> bool) -> bool {
    let mut pairs = text.bytes().zip(pattern.bytes());
    text.len() == pattern.len()
        && pairs.all(|(byte, place)| {
            if place == b'#' {
                is_digit(&byte)
            } else {
                byte == place
            }
        })
}
