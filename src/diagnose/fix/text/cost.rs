//! What a change of printed text costs. Many changes give the same output, and the cheapest should be
//! the one that a TA would write.

use super::slots::{Slot, SlotKind};

/// What any change costs, besides one for each byte that comes or goes.
pub const LEAST: usize = 10;
/// What is added for a new statement, and for a new `if`.
const STATEMENT: usize = 6;
const SEPARATOR: usize = 10;
/// What is added where a text keeps none of its words. It stops a prompt from being turned into the
/// start of the message that follows it.
const UNRELATED: usize = 16;
/// What is added for each of a text's first byte and its last two that becomes one of another kind, such as a
/// letter for a colon. It parts two messages where they were parted.
const OTHER_END: usize = 3;
/// The shortest word that shows two texts to be related.
const TELLING_WORD: usize = 4;

/// `None` if `slot` may not print `new`. A number is a value, which the program has to work out.
/// Unless it `may_reword`, the text has to stay like the old one. `is_prompt` is said of `new`.
pub fn of_change(slot: &Slot, new: &[u8], may_reword: bool, is_prompt: bool) -> Option<usize> {
    let old = slot.text.as_bytes();
    let digits =
        |text: &[u8]| -> Vec<u8> { text.iter().copied().filter(u8::is_ascii_digit).collect() };
    let lines = |text: &[u8]| text.iter().filter(|&&it| it == b'\n').count();
    if old == new {
        return Some(0);
    } else if new.is_empty() {
        return Some(LEAST + old.len());
    } else if lines(new) > lines(old) + 2
        || new.iter().any(u8::is_ascii_digit) && digits(new) != digits(old)
    {
        return None;
    }
    let (text, is_layout) = (str::from_utf8(new).ok()?, has_same_words(old, new));
    if !may_reword && !is_layout && !is_like(&slot.text, text) {
        return None;
    }
    let bytes = match slot.kind {
        SlotKind::Written if is_layout => old.len().abs_diff(new.len()).max(1),
        SlotKind::Written => of_rewording(&slot.text, text),
        // The space between two prompts belongs to the first.
        SlotKind::Added if is_prompt && text.starts_with(' ') => STATEMENT + OTHER_END + new.len(),
        SlotKind::Added if is_prompt || is_layout && new.len() <= 2 => STATEMENT + new.len(),
        SlotKind::Added if text.ends_with('\n') && lines(new) == 1 => {
            STATEMENT + 2 * UNRELATED + new.len()
        }
        SlotKind::Separator if new.len() <= 2 => SEPARATOR + new.len(),
        SlotKind::Added | SlotKind::Separator => return None,
    };
    Some(LEAST + bytes)
}

/// Whether `new` keeps at least half of `old`.
pub fn is_like(old: &str, new: &str) -> bool {
    strsim::levenshtein(&old.to_lowercase(), &new.to_lowercase()) <= old.len() / 2
}

/// Whether the two differ only in white space and capitals.
pub fn has_same_words(one: &[u8], other: &[u8]) -> bool {
    fn letters(text: &[u8]) -> impl Iterator<Item = u8> {
        text.iter()
            .filter(|it| !it.is_ascii_whitespace())
            .map(u8::to_ascii_lowercase)
    }
    letters(one).eq(letters(other))
}

fn of_rewording(old: &str, new: &str) -> usize {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|it: char| !it.is_alphabetic())
            .filter(|it| it.len() >= TELLING_WORD)
    }
    let is_kept = |word: &&str| words(new).any(|it| it.eq_ignore_ascii_case(word));
    let kept = words(old).filter(is_kept).map(str::len).sum::<usize>();
    let is_within = new.contains(old) || old.contains(new) && new.contains(char::is_alphabetic);
    let kept = kept.max(if is_within {
        old.len().min(new.len())
    } else {
        0
    });
    let kind = |it: u8| {
        (
            it.is_ascii_uppercase(),
            it.is_ascii_lowercase(),
            it.is_ascii_whitespace(),
        )
    };
    let ends = old
        .bytes()
        .rev()
        .zip(new.bytes().rev())
        .take(2)
        .chain(old.bytes().zip(new.bytes()).take(1));
    let unrelated = if kept == 0 && !old.is_empty() {
        UNRELATED
    } else {
        0
    };
    (old.len() + new.len()).saturating_sub(2 * kept)
        + unrelated
        + OTHER_END * ends.filter(|it| kind(it.0) != kind(it.1)).count()
}
