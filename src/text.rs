//! Bytes to text: reading what editors save, and showing what programs print.

use std::borrow::Cow;
use std::fmt::Write;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::FileTypeExt;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use crate::error::{Error, Result};

/// The encoding that a byte order mark names, and the bytes after the mark, with UTF-16 turned to
/// UTF-8. Bytes of any other encoding stay as they are.
pub fn after_mark(bytes: &[u8]) -> (Option<&'static Encoding>, Cow<'_, [u8]>) {
    match Encoding::for_bom(bytes) {
        None => (None, bytes.into()),
        Some((mark, length)) if mark == UTF_8 => (Some(mark), bytes[length..].into()),
        Some((mark, _)) => (Some(mark), mark.decode(bytes).0.as_bytes().to_vec().into()),
    }
}

/// The file that [`after_mark`] took `mark` and `bytes` from.
pub fn with_mark(mark: Option<&'static Encoding>, bytes: Vec<u8>) -> Vec<u8> {
    let unit = match mark {
        None => return bytes,
        Some(mark) if mark == UTF_8 => return ["\u{FEFF}".as_bytes(), &bytes].concat(),
        Some(mark) if mark == UTF_16LE => u16::to_le_bytes,
        Some(_) => u16::to_be_bytes,
    };
    let text = format!("\u{FEFF}{}", String::from_utf8_lossy(&bytes));
    text.encode_utf16().flat_map(unit).collect()
}

/// `bytes` without the Ctrl-Z that may end them.
pub fn before_ctrl_z(mut bytes: &[u8]) -> &[u8] {
    while let Some(rest) = bytes.trim_ascii_end().strip_suffix(b"\x1A") {
        bytes = rest;
    }
    bytes
}

/// Undoes what an editor added: UTF-16, a byte order mark, CRLF or lone CR, a final Ctrl-Z.
pub fn clean(bytes: &[u8]) -> Vec<u8> {
    let (_, bytes) = after_mark(bytes);
    let bytes = before_ctrl_z(&bytes);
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

/// Whether `bytes` are UTF-8 without a zero byte.
pub fn is_text(bytes: &[u8]) -> bool {
    !bytes.contains(&0) && str::from_utf8(bytes).is_ok()
}

/// The [`clean`] form of `bytes` as text.
pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&clean(bytes)).into_owned()
}

/// Reads a text file that the user wrote, unless it has more than `most_bytes`.
pub fn read_at_most(path: &Path, most_bytes: u64) -> Result<String> {
    Ok(decode(&read_bytes(path, most_bytes)?))
}

/// The bytes of a file that the user named, unless it has more than `most_bytes`. A pipe from the
/// shell, as in `<(…)`, is read too. A device or a named pipe might never end, and is refused.
pub fn read_bytes(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let unreadable = |cause| Error::unreadable(path, cause);
    let too_large = || Error::unreadable(path, too_large(most_bytes));
    let metadata = fs::metadata(path).map_err(unreadable)?;
    let is_from_shell = path.starts_with("/dev") || path.starts_with("/proc");
    if metadata.is_dir() {
        return Err(Error::unreadable(path, "it is a folder, not a file"));
    } else if !(metadata.is_file() || metadata.file_type().is_fifo() && is_from_shell) {
        return Err(Error::unreadable(path, NOT_A_FILE));
    } else if metadata.len() > most_bytes {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let mut file = File::open(path).map_err(unreadable)?.take(most_bytes + 1);
    file.read_to_end(&mut bytes).map_err(unreadable)?;
    (file.limit() > 0).then_some(bytes).ok_or_else(too_large)
}

/// Why a pipe, a socket or a device is not read.
pub const NOT_A_FILE: &str = "it is a pipe or a device, not a file";

/// Why a file of more than `limit` bytes is not read.
pub fn too_large(limit: u64) -> String {
    format!("it is past the size limit of {}", size(limit))
}

/// A limit in its own unit: "16 MiB", "64 KiB".
pub fn size(bytes: u64) -> String {
    match bytes.trailing_zeros() {
        20.. => format!("{} MiB", bytes >> 20),
        10.. => format!("{} KiB", bytes >> 10),
        _ => format!("{bytes} bytes"),
    }
}

/// `bytes` as text that is safe on a terminal and in XML. Newlines stay; other control
/// characters, invisible ones and invalid UTF-8 become escapes such as `\x1b`.
pub fn visible(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for (character, name) in named_characters(chunk.valid()) {
            let _ = match character {
                '\n' => text.write_char('\n'),
                '\t' => text.write_str("\\t"),
                '\r' => text.write_str("\\r"),
                _ if character.is_ascii_control() => write!(text, "\\x{:02x}", character as u32),
                _ if name.is_some() => write!(text, "{}", character.escape_unicode()),
                _ => text.write_char(character),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// What a character outside ASCII is called, with its article, if it shows as nothing or as a
/// plain space: "a no-break space".
pub fn invisible_name(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{A0}' => "a no-break space",
        '\u{202F}' => "a narrow no-break space",
        '\u{AD}' => "a soft hyphen",
        '\u{3000}' => "a full-width space",
        '\u{1680}' | '\u{2000}'..='\u{200A}' | '\u{205F}' => "a typographic space",
        '\u{180E}' | '\u{200B}' | '\u{2060}' => "a zero-width space",
        '\u{200C}' | '\u{200D}' => "a zero-width mark that parts or joins letters",
        '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
            "a mark of text direction"
        }
        '\u{85}' | '\u{2028}' | '\u{2029}' => "a Unicode line break",
        '\u{FEFF}' => "a byte order mark",
        '\u{80}'..='\u{9F}' | '\u{2061}'..='\u{2065}' | '\u{3164}' | '\u{FFFE}' | '\u{FFFF}' => {
            "an invisible character"
        }
        _ => return None,
    })
}

/// The characters of `text`, each with its name if it is invisible. After a letter outside ASCII,
/// a joiner or a full-width space is how Persian or Japanese is written, and has none.
fn named_characters(text: &str) -> impl Iterator<Item = (char, Option<&'static str>)> {
    let before = std::iter::once(' ').chain(text.chars());
    text.chars().zip(before).map(|(character, before)| {
        let is_writing = matches!(character, '\u{200C}' | '\u{200D}' | '\u{3000}')
            && !before.is_ascii()
            && invisible_name(before).is_none();
        (character, invisible_name(character).filter(|_| !is_writing))
    })
}

/// Says what the first invisible character in `bytes` is: `\u{a0} is a no-break space`.
pub fn invisible_note(bytes: &[u8]) -> Option<String> {
    let mut characters = bytes
        .utf8_chunks()
        .flat_map(|it| named_characters(it.valid()));
    characters.find_map(|(it, name)| Some(format!("{} is {}", it.escape_unicode(), name?)))
}

/// A file's name on [`one_line`], with the [`invisible_note`] that it needs.
pub fn file_name(name: &str) -> String {
    match invisible_note(name.as_bytes()) {
        Some(note) => format!("{} ({note})", one_line(name)),
        None => one_line(name),
    }
}

/// A name as [`visible`] text on one line.
pub fn one_line(name: &str) -> String {
    visible(name.as_bytes()).replace('\n', "\\n")
}

/// `text` as a cell that a spreadsheet does not run as a formula, even if it splits rows at
/// semicolons, as Excel does in much of Europe.
pub fn spreadsheet_cell(text: &str) -> String {
    let guard = |part: &str| {
        let start = part.trim_start_matches([' ', '"']);
        let is_formula = start.starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    let parts: Vec<String> = one_line(text).split(';').map(guard).collect();
    parts.join(";")
}

/// The [`visible`] start of `bytes`: at most `lines` lines of `width` bytes each, with a mark
/// wherever something was cut.
pub fn excerpt(bytes: &[u8], lines: usize, width: usize) -> String {
    let mut rest = bytes.split_inclusive(|&byte| byte == b'\n');
    let mut shown: Vec<String> = Vec::new();
    for line in rest.by_ref().take(lines) {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let (start, mark) = cut(line, width);
        shown.push(visible(start) + mark);
    }
    if rest.next().is_some() {
        shown.push("… (cut short)".to_owned());
    }
    shown.join("\n")
}

/// About the first `width` of `bytes`, with no character split, and "…" if that is not all.
pub fn cut(bytes: &[u8], width: usize) -> (&[u8], &'static str) {
    let is_continuation = |index: &usize| bytes.get(*index).is_some_and(|b| b & 0xC0 == 0x80);
    let end = (width..width + 3).find(|index| !is_continuation(index));
    let end = end.unwrap_or(width + 3).min(bytes.len());
    (&bytes[..end], if end < bytes.len() { "…" } else { "" })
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
    fn invisible_characters_are_shown_and_named() {
        assert_eq!(
            file_name("a\u{A0}b.c"),
            r"a\u{a0}b.c (\u{a0} is a no-break space)"
        );
        assert_eq!(visible("a\u{3000}b".as_bytes()), r"a\u{3000}b");
        assert_eq!(file_name("样\u{3000}本.c"), "样\u{3000}本.c");
    }

    #[test]
    fn no_cell_starts_a_formula() {
        let cells = ["=1+1", "+a", "-a", "@a", " =a", "\t=a", "a;=b", "a-b"];
        let guarded = [
            "'=1+1", "'+a", "'-a", "'@a", "' =a", "\\t=a", "a;'=b", "a-b",
        ];
        assert_eq!(cells.map(spreadsheet_cell), guarded);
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
