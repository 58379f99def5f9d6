//! Bytes to text: reading what editors save, and showing what programs print.

use std::fmt::Write;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::error::{Error, Result};

/// The UTF-16 encoding of `bytes`, told by a byte order mark or by the zero halves of ASCII.
pub fn utf16_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xFF, 0xFE, ..] => return Some(UTF_16LE),
        [0xFE, 0xFF, ..] => return Some(UTF_16BE),
        _ => {}
    }
    let pairs = || bytes.chunks_exact(2).take(512);
    let mostly = |high: usize| {
        let ascii = pairs().filter(|pair| pair[high] == 0 && pair[1 - high] != 0);
        ascii.count() * 2 > pairs().count()
    };
    if mostly(1) {
        Some(UTF_16LE)
    } else {
        mostly(0).then_some(UTF_16BE)
    }
}

/// Undoes what an editor added: UTF-16, a byte order mark, CRLF or lone CR, a final Ctrl-Z.
/// Bytes of other encodings stay as they are.
pub fn clean(bytes: &[u8]) -> Vec<u8> {
    let decoded = utf16_encoding(bytes).map(|encoding| encoding.decode_with_bom_removal(bytes).0);
    let mut bytes = decoded.as_ref().map_or(bytes, |text| text.as_bytes());
    while let Some(rest) = bytes.strip_prefix(b"\xEF\xBB\xBF") {
        bytes = rest;
    }
    while let Some(rest) = bytes.trim_ascii_end().strip_suffix(b"\x1A") {
        bytes = rest;
    }
    let mut clean = Vec::with_capacity(bytes.len());
    for (index, &byte) in bytes.iter().enumerate() {
        match byte {
            b'\r' if bytes.get(index + 1) == Some(&b'\n') => {}
            b'\r' => clean.push(b'\n'),
            _ => clean.push(byte),
        }
    }
    clean
}

/// The [`clean`] form of `bytes` as text.
pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&clean(bytes)).into_owned()
}

/// Reads a text file that the user wrote.
pub fn read(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).map_err(|cause| Error::unreadable(path, cause))?;
    Ok(decode(&bytes))
}

/// `bytes` as text that is safe on a terminal and in XML. Newlines stay; other control
/// characters, invisible ones and invalid UTF-8 become escapes such as `\x1b`.
pub fn visible(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            let _ = match character {
                '\n' => text.write_char('\n'),
                '\t' => text.write_str("\\t"),
                '\r' => text.write_str("\\r"),
                _ if character.is_ascii_control() => write!(text, "\\x{:02x}", character as u32),
                _ if is_invisible(character) => write!(text, "{}", character.escape_unicode()),
                _ => text.write_char(character),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}'
            | '\u{2060}'..='\u{2069}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// A name as [`visible`] text on one line.
pub fn one_line(name: &str) -> String {
    visible(name.as_bytes()).replace('\n', "\\n")
}

/// The [`visible`] start of `bytes`: at most `lines` lines of `width` bytes each, with a mark
/// wherever something was cut.
pub fn excerpt(bytes: &[u8], lines: usize, width: usize) -> String {
    let mut rest = bytes.split_inclusive(|&byte| byte == b'\n');
    let mut shown: Vec<String> = Vec::new();
    for line in rest.by_ref().take(lines) {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let is_continuation = |index: &usize| line.get(*index).is_some_and(|b| b & 0xC0 == 0x80);
        let end = (width..width + 3).find(|index| !is_continuation(index));
        let end = end.unwrap_or(width + 3).min(line.len());
        shown.push(visible(&line[..end]) + if end < line.len() { "…" } else { "" });
    }
    if rest.next().is_some() {
        shown.push("… (cut short)".to_owned());
    }
    shown.join("\n")
}

/// `count` with its noun: "1 case", "2 cases".
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The one of `known` that `typed` is closest to.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |name: &str| strsim::jaro_winkler(&typed.to_lowercase(), &name.to_lowercase());
    known
        .into_iter()
        .min_by(|left, right| likeness(right).total_cmp(&likeness(left)))
}

/// The first `most` of `names` on one line, and how many more there are.
pub fn list<'a>(names: impl IntoIterator<Item = &'a str>, most: usize) -> String {
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(most).map(one_line).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_editor_form_reads_as_the_clean_file() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for form in [
            b"\xEF\xBB\xBF2\r\n3\r\n".to_vec(),
            b"2\r3\r".to_vec(),
            b"2\n3\n\x1A".to_vec(),
            utf16("\u{FEFF}2\r\n3\r\n", u16::to_le_bytes),
            utf16("\u{FEFF}2\n3\n", u16::to_be_bytes),
            utf16("2\n3\n", u16::to_le_bytes),
            utf16("2\n3\n", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&form), "2\n3\n", "{form:?}");
        }
    }

    #[test]
    fn legacy_bytes_survive_cleaning() {
        assert_eq!(clean(b"/* \xFE\xFD */\r\n"), b"/* \xFE\xFD */\n");
    }

    #[test]
    fn control_bytes_are_shown_as_escapes() {
        assert_eq!(
            visible(b"a\0\x1b[2J\xff\r\n\xc3\xa7\xe2\x80\xae"),
            "a\\x00\\x1b[2J\\xff\\r\nç\\u{202e}"
        );
    }

    #[test]
    fn an_excerpt_marks_its_cuts_and_keeps_characters_whole() {
        assert_eq!(
            excerpt("açb\nc\nd\n".as_bytes(), 2, 2),
            "aç…\nc\n… (cut short)"
        );
        assert_eq!(excerpt(b"a\nb\n", 2, 2), "a\nb");
    }
}
