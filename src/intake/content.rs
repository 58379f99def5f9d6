//! What a file really is, told by its bytes.

use crate::c::lex;
use crate::text;

const SAVE_AS_TEXT: &str = "Save the code from a text editor, as plain text";
const HAND_IN_SOURCE: &str = "Hand in the C file itself";
const OVERWRITTEN: &str =
    "Hand in the C file itself; note that gcc overwrites the file that is named after -o";

/// The first bytes of a format, its name, and the remedy.
const FORMATS: [(&[u8], &str, &str); 9] = [
    (b"%PDF-", "a PDF document", SAVE_AS_TEXT),
    (b"{\\rtf", "an RTF (rich text) document", SAVE_AS_TEXT),
    (
        b"\xD0\xCF\x11\xE0",
        "a Word or other Office document",
        SAVE_AS_TEXT,
    ),
    (
        b"\x7FELF",
        "a compiled Linux program (an ELF binary)",
        OVERWRITTEN,
    ),
    (
        b"\xCF\xFA\xED\xFE",
        "a compiled macOS program (a binary)",
        OVERWRITTEN,
    ),
    (
        b"\xCA\xFE\xBA\xBE",
        "a compiled program (a binary)",
        OVERWRITTEN,
    ),
    (b"\x89PNG", "a PNG image", HAND_IN_SOURCE),
    (b"\xFF\xD8\xFF", "a JPEG image", HAND_IN_SOURCE),
    (
        b"L\0\0\0\x01\x14\x02\0",
        "a Windows shortcut",
        HAND_IN_SOURCE,
    ),
];

/// Formats that are recognised only to say that they are not read.
pub const FOREIGN_ARCHIVES: [(&[u8], &str); 5] = [
    (b"Rar!\x1A", "RAR"),
    (b"7z\xBC\xAF", "7z"),
    (b"\xFD7zXZ", "xz"),
    (b"BZh", "bzip2"),
    (b"\x28\xB5\x2F\xFD", "zstd"),
];

/// Whether a file that starts with `head` is an archive of any format.
pub fn is_archive(head: &[u8]) -> bool {
    let starts = |magic: &[u8]| head.starts_with(magic);
    starts(b"PK\x03\x04")
        || starts(b"\x1F\x8B")
        || is_tar(head)
        || FOREIGN_ARCHIVES.iter().any(|(magic, _)| starts(magic))
}

pub fn is_tar(head: &[u8]) -> bool {
    head.get(257..262) == Some(b"ustar") && head.contains(&0)
}

/// The sentence that says what the file `name` is, if it is not source.
pub fn not_c(name: &str, bytes: &[u8]) -> Option<String> {
    let (what, remedy) = identify(bytes)?;
    let name = text::file_name(name);
    Some(format!("{name} is {what}, not C source. {remedy}"))
}

fn identify(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    let clean = text::clean(bytes);
    let start = clean.trim_ascii_start();
    let starts = |magic: &[u8]| bytes.starts_with(magic) || start.starts_with(magic);
    let starts_like = |word: &[u8]| {
        let start = start.get(..word.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    if let Some(&(_, what, remedy)) = FORMATS.iter().find(|(magic, ..)| starts(magic)) {
        Some((what, remedy))
    } else if bytes.starts_with(b"PK\x03\x04") && holds(bytes, b"word/") {
        Some(("a Word document", SAVE_AS_TEXT))
    } else if bytes.starts_with(b"PK\x03\x04") && holds(bytes, b"opendocument") {
        Some(("an OpenDocument file", SAVE_AS_TEXT))
    } else if bytes.starts_with(b"PK\x03\x04") {
        Some(("a zip archive or a Word document", HAND_IN_SOURCE))
    } else if is_archive(bytes) {
        Some(("an archive", HAND_IN_SOURCE))
    } else if bytes.starts_with(b"MZ") && bytes.contains(&0) {
        Some(("a compiled Windows program (a binary)", OVERWRITTEN))
    } else if start.is_empty() {
        Some((
            "an empty file",
            "Save it in the editor before handing it in",
        ))
    } else if starts_like(b"<!doctype html") || starts_like(b"<html") {
        Some(("a web page (HTML)", SAVE_AS_TEXT))
    } else if is_binary(bytes) && !is_program(&clean) {
        Some((
            "binary data, or UTF-16 without its byte order mark",
            HAND_IN_SOURCE,
        ))
    } else {
        None
    }
}

/// Whether the start of a file has more control characters than any text. A few do no harm, as
/// gcc skips a stray NUL.
pub fn is_binary(bytes: &[u8]) -> bool {
    let head = text::clean(&bytes[..bytes.len().min(4096)]);
    let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    head.iter().filter(is_control).count() * 20 > head.len()
}

/// Whether `word` stands right before `next` in the code of clean `text`.
fn has_pair(text: &[u8], word: &str, next: &str) -> bool {
    let mut follows = false;
    lex::tokens(text).any(|token| std::mem::replace(&mut follows, token.is(word)) && token.is(next))
}

/// Whether clean `text` has a `main` function.
pub fn has_main(text: &[u8]) -> bool {
    has_pair(text, "main", "(")
}

/// Whether clean `text` reads like a whole C program, whatever its name.
fn is_program(text: &[u8]) -> bool {
    has_main(text) && has_pair(text, "#", "include")
}

/// Whether a file, as it was saved, is text that reads like a whole C program.
pub fn is_program_file(bytes: &[u8]) -> bool {
    !is_binary(bytes) && is_program(&text::clean(bytes))
}

fn holds(bytes: &[u8], word: &[u8]) -> bool {
    bytes.windows(word.len()).any(|window| window == word)
}
