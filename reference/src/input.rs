//! What the puzzles share in reading an input.

/// Why a text is not an input. It displays as the cause alone; [`line`](Self::line) has the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ParseError {
    line: usize,
    cause: String,
}

impl ParseError {
    pub(crate) fn new(line: usize, cause: String) -> Self {
        Self { line, cause }
    }

    /// The line of the mistake, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// The words of `text`, each with its line number.
pub(crate) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.trim_start_matches('\u{FEFF}').lines());
    lines.flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)))
}

/// Reads `word` as the number called `name`, from 1 to `max`.
pub(crate) fn number(line: usize, word: &str, name: &str, max: usize) -> Result<usize, ParseError> {
    let value = word.parse().ok().filter(|value| (1..=max).contains(value));
    value.ok_or_else(|| {
        let cause = format!(
            "{name} must be a number from 1 to {max}, not {}",
            quote(word)
        );
        ParseError::new(line, cause)
    })
}

/// The start of `word`, escaped and in quotes.
pub(crate) fn quote(word: &str) -> String {
    const LONGEST: usize = 20;
    let start: String = word.chars().take(LONGEST).collect();
    let cut = if start.len() < word.len() { "…" } else { "" };
    format!("\"{}{cut}\"", start.escape_debug())
}
