//! The inside of a C string: its escapes, and the conversions of a format.

use std::ops::Range;

/// Where the conversions, such as `%5.2f`, stand in `format`, which is as C spells it. `%%` is text.
pub fn conversions(format: &str) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(start) = format[at..].find('%').map(|it| at + it) {
        let rest = &format[start + 1..];
        let modifiers = rest.len()
            - rest
                .trim_start_matches(|it| "-+ #0123456789.*hlLzjt".contains(it))
                .len();
        at = start + 1;
        if rest.starts_with('%') {
            at += 1;
        } else if rest[modifiers..].starts_with(|it: char| it.is_ascii_alphabetic()) {
            at += modifiers + 1;
            found.push(start..at);
        }
    }
    found
}

/// The text that `spelt` stands for. `None` if it has an escape that is rare in printed text.
pub fn unescaped(spelt: &str) -> Option<String> {
    let (mut text, mut characters) = (String::new(), spelt.chars());
    while let Some(character) = characters.next() {
        text.push(match character {
            '\\' => match characters.next()? {
                'n' => '\n',
                't' => '\t',
                'r' => '\r',
                'b' => '\x08',
                escaped @ ('\\' | '"' | '\'' | '?') => escaped,
                _ => return None,
            },
            _ => character,
        });
    }
    Some(text)
}

/// `text` as C spells it between two of `quote`.
pub fn escaped(text: &str, quote: char) -> String {
    let spell = |character: char| match character == quote || "\\\n\t\r".contains(character) {
        true => character.escape_default().to_string(),
        false => character.to_string(),
    };
    text.chars().map(spell).collect()
}
