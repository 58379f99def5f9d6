//! Repairs of characters that are not C, such as the curly quotes of a word processor.

use super::super::workspace::{file_of, line_of};
use super::{ErrorReader, RankedEdit, Repair};
use crate::c::lex::{TokenKind, tokens};
use crate::c::outline::Outline;
use crate::c::splice::Splice;
use crate::outcome::{Diagnostic, HintName};

const CURLY_QUOTES: &str = "‘’“”„";
/// The same quotes in the Windows code pages.
const LEGACY_CURLY_QUOTES: &[u8] = b"\x91\x92\x93\x94";

impl ErrorReader<'_> {
    /// The repair for a character outside ASCII that stands in the code on the line of `error`.
    pub(super) fn odd_character(&self, error: &Diagnostic) -> Option<Repair> {
        let (file, line) = (file_of(self.source, &error.place)?, error.place.line?);
        if line_of(file, line)?.is_ascii() {
            return None;
        }
        let on_line = tokens(&file.text).take_while(|token| token.line <= line);
        let code = on_line.filter(|token| token.line == line && token.kind != TokenKind::Literal);
        let mut odd = None;
        for chunk in code.flat_map(|token| token.text.utf8_chunks()) {
            if chunk.valid().contains(|it| CURLY_QUOTES.contains(it))
                || chunk
                    .invalid()
                    .iter()
                    .any(|it| LEGACY_CURLY_QUOTES.contains(it))
            {
                let says = "has curly quotes, as a word processor or a PDF makes them. Type them \
                    again as plain \" or ' in a code editor";
                return Some(self.repair(HintName::CurlyQuotes, error, says, in_ascii));
            }
            let character = chunk.valid().chars().find(|&it| is_odd(it));
            let character = character.map(|it| format!("the character U+{:04X}", u32::from(it)));
            let byte = chunk
                .invalid()
                .first()
                .map(|byte| format!("the byte 0x{byte:02X}"));
            odd = odd.or(character).or(byte);
        }
        let says = format!(
            "has {}, which is not part of C and may be invisible. It often comes with pasted \
             text: type the line again with plain ASCII characters",
            odd?
        );
        Some(self.repair(HintName::StrayCharacter, error, &says, in_ascii))
    }
}

/// Letters of any alphabet are not odd, as the compiler accepts them in a name.
fn is_odd(character: char) -> bool {
    !character.is_ascii() && !character.is_alphanumeric()
}

/// Writes every odd character outside strings and comments in ASCII, as one edit.
fn in_ascii(outline: &Outline<'_>) -> Vec<RankedEdit> {
    let mut splices = Vec::new();
    for token in tokens(outline.text.as_bytes()).filter(|it| it.kind != TokenKind::Literal) {
        let characters = outline.text[token.span()].char_indices();
        for (offset, odd) in characters.filter(|it| is_odd(it.1)) {
            let (at, plain) = (token.start + offset, deunicode::deunicode_char(odd));
            splices.push(Splice::new(
                at..at + odd.len_utf8(),
                plain.unwrap_or_default(),
            ));
        }
    }
    vec![(7, splices)]
}
