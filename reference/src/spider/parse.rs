//! Reading an input, in any of the forms that people type it in.

use std::str::FromStr;

use super::{Field, MAX_SIZE};
use crate::input::{self, ParseError};

impl FromStr for Field {
    type Err = ParseError;

    /// Reads K and then the letters, in either case, with any white space between them. Rows
    /// may share a line, but no row may be split over two.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut words = input::words(text);
        let empty = "the input is empty; it should hold K and then K rows of s and e";
        let (first_line, first) = words
            .next()
            .ok_or_else(|| ParseError::new(1, empty.into()))?;
        let letters_start = first.find(['s', 'e', 'S', 'E']);
        let letters_start =
            letters_start.filter(|_| first.starts_with(|c: char| c.is_ascii_digit()));
        let (digits, glued) = first.split_at(letters_start.unwrap_or(first.len()));
        let size = input::number(first_line, digits, "K", MAX_SIZE)?;

        let (mut bits, mut count) = (0, 0);
        // The lines that hold letters, each with the number that it holds.
        let mut lines: Vec<(usize, usize)> = Vec::new();
        for (line, word) in std::iter::once((first_line, glued)).chain(words) {
            for letter in word.chars() {
                match letter {
                    's' | 'S' => bits |= 1_u128.checked_shl(count).unwrap_or(0),
                    'e' | 'E' => {}
                    _ => {
                        let letter = input::quote(&letter.to_string());
                        let cause =
                            format!("{letter} is neither s (a spider) nor e (an empty cell)");
                        return Err(ParseError::new(line, cause));
                    }
                }
                count = count.saturating_add(1);
                match lines.last_mut() {
                    Some((last, letters)) if *last == line => *letters += 1,
                    _ => lines.push((line, 1)),
                }
            }
        }
        check_count(size, first_line, &lines)?;
        Ok(Self::new(size, bits).expect("the size and the count of letters are checked"))
    }
}

/// Checks that the letters on `lines` fill a field of `size` rows.
fn check_count(size: usize, first_line: usize, lines: &[(usize, usize)]) -> Result<(), ParseError> {
    let cells = size * (size + 1) / 2;
    let total: usize = lines.iter().map(|&(_, letters)| letters).sum();
    let last_line = lines.last().map_or(first_line, |&(line, _)| line);
    // Rows may share a line, as in the handout's sample. When a line ends inside a row, a letter
    // has strayed, even if the total is right.
    let mut row = 0;
    for &(line, letters) in lines.iter().filter(|_| lines.len() > 1) {
        if row == size {
            break;
        }
        let (first_row, mut needed) = (row, 0);
        while needed < letters && row < size {
            needed += size - row;
            row += 1;
        }
        if needed != letters {
            let cause = format!(
                "wrong count of letters: with K = {size}, row {} needs {}, but this line has {letters}",
                first_row + 1,
                size - first_row,
            );
            return Err(ParseError::new(line, cause));
        }
    }
    if total == cells {
        return Ok(());
    }
    let mut sums = lines.iter().scan(0, |sum, &(line, letters)| {
        *sum += letters;
        Some((line, *sum))
    });
    let line = sums
        .find(|&(_, sum)| sum > cells)
        .map_or(last_line, |(line, _)| line);
    let cause =
        format!("wrong count of letters: K = {size} needs {cells}, but the input has {total}");
    Err(ParseError::new(line, cause))
}
