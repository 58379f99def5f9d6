//! Inputs in the course's letters.

use grader_reference::spider::Field;

use super::Spider;
use super::rows::ALPHABET;
use crate::assignment::BadCase;

impl Spider {
    /// `field` as a program is fed it.
    pub(super) fn input(&self, field: Field) -> String {
        self.letters.spell(field.input())
    }

    /// A built-in input in the course's letters.
    pub fn adopt(&self, input: &str) -> String {
        self.letters.spell(input)
    }

    /// Reads an input in the course's letters or in the built-in ones. If it can be either, it is
    /// in the course's.
    pub(super) fn field(&self, text: &str) -> Result<Field, BadCase> {
        let letters = &self.letters;
        // K is not translated, since digits may be letters too.
        let from_size = text.trim_start_matches('\u{FEFF}').trim_start();
        let rows = from_size.trim_start_matches(|it: char| it.is_ascii_digit());
        let first_stranger = |is_letter: &dyn Fn(u8) -> bool| {
            rows.char_indices()
                .find(|&(_, it)| !(it.is_whitespace() || it.is_ascii() && is_letter(it as u8)))
        };
        let is_own = first_stranger(&|byte| letters.has(byte)).is_none();
        let is_built_in =
            first_stranger(&|byte| ALPHABET.contains(&byte.to_ascii_lowercase())).is_none();
        let lacks_size = rows.len() == from_size.len();
        if letters.is_built_in() || lacks_size || is_built_in && !is_own {
            return Ok(text.parse()?);
        }
        let size = &text[..text.len() - rows.len()];
        match first_stranger(&|byte| letters.has(byte) || letters.has_in_other_case(byte)) {
            None => {
                let rows = letters.read(rows.as_bytes());
                Ok(format!("{size}{}", String::from_utf8_lossy(&rows)).parse()?)
            }
            Some((at, stranger)) => Err(BadCase {
                line: 1 + text[..size.len() + at].matches('\n').count(),
                cause: format!(
                    "\"{}\" is neither {} (a spider) nor {} (an empty cell)",
                    stranger.escape_debug(),
                    letters.letter('s'),
                    letters.letter('e')
                ),
            }),
        }
    }
}
