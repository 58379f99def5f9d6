//! Compares ids and names that have been through an LMS or a spreadsheet.

use unicode_normalization::UnicodeNormalization;

/// An id without its case, its stray spaces and what a spreadsheet does to a number: `'007`,
/// `="007"`, `7.0` and `7` are one.
pub fn id(id: &str) -> String {
    // Text that is copied from a web page may hold invisible zero-width characters.
    let id = id.replace(['\u{200B}', '\u{200E}', '\u{200F}', '\u{FEFF}'], "");
    let id = id.split_whitespace().collect::<Vec<_>>().join(" ");
    let number = id
        .trim_start_matches(['\'', '=', '"'])
        .trim_end_matches('"');
    let zeros = number
        .rsplit_once(['.', ','])
        .filter(|(_, zeros)| ["0", "00"].contains(zeros));
    let number = zeros.map_or(number, |(whole, _)| whole);
    if is_number(number) {
        format!("0{}", number.trim_start_matches('0'))
    } else {
        id.to_lowercase().nfc().collect()
    }
}

/// Whether `text` is digits and nothing else.
pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A label or a name without its case, spaces and punctuation.
pub fn letters(text: &str) -> String {
    let letters = text.nfc().filter(|it| it.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// Whether a cell held bytes of a legacy code page, which cannot be read.
pub fn is_legacy(cell: &str) -> bool {
    cell.contains(char::REPLACEMENT_CHARACTER)
}

/// What can be read of a name in any code page: `Örnek` is `?rnek`.
pub fn in_any_code_page(name: &str) -> String {
    let mut shape: Vec<char> = name
        .nfc()
        .map(|it| if it.is_ascii() { it } else { '?' })
        .collect();
    shape.dedup_by(|a, b| (*a, *b) == ('?', '?'));
    shape.into_iter().collect()
}

/// Whether the `name` in a download holds each word of the `person` in an export's cell, as
/// `onesample` holds `One, Sample`.
pub fn names_person(name: &str, person: &str) -> bool {
    spare_letters(name, person).is_some()
}

/// Whether `name` is the words of `person` and no more: `samples` is not `Am, Ple`.
pub fn is_whole_name(name: &str, person: &str) -> bool {
    spare_letters(name, person) == Some(0)
}

/// How much longer `name` is than the words of `person`, if it holds each of them.
fn spare_letters(name: &str, person: &str) -> Option<usize> {
    let readable = |text: &str| match is_legacy(person) {
        true => letters(&in_any_code_page(text)),
        false => letters(text),
    };
    let name = readable(name);
    let words: Vec<String> = person.split([' ', ',']).map(readable).collect();
    let length: usize = words.iter().map(String::len).sum();
    let holds_each = length > 0 && words.iter().all(|word| name.contains(word));
    holds_each.then(|| name.len().abs_diff(length))
}
