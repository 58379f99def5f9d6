//! The letters that a course writes a puzzle in. The rules and the readers know only the built-in
//! letters, so text is translated on its way in and out, a byte for a byte.

use std::borrow::Cow;
use std::fmt::Display;

use serde::{Serialize, Serializer};

use crate::entry::Entry;
use crate::error::Result;

/// It is written back as the table `letters`.
#[derive(Clone, Debug, PartialEq)]
pub struct Letters {
    /// The key and the built-in letter of each kind of cell.
    built_in: &'static [(&'static str, char)],
    /// The course's letters, in the same order. They are distinct, visible and ASCII.
    own: Vec<char>,
}

impl Letters {
    pub fn new(built_in: &'static [(&'static str, char)]) -> Self {
        let own = built_in.iter().map(|&(_, letter)| letter).collect();
        Self { built_in, own }
    }

    /// Takes the letters that `table` names.
    pub fn apply(&mut self, table: &Entry<'_>) -> Result<()> {
        let letter = |entry: &Entry<'_>| {
            let typed = entry.string()?;
            let letter = typed.parse().ok().filter(char::is_ascii_graphic);
            letter.ok_or_else(|| {
                entry.error(format!(
                    "`letters.{}` must be one printable ASCII character other than a space, not {typed:?}",
                    entry.key
                ))
            })
        };
        let mut cells = self.built_in.iter().zip(&mut self.own);
        table.keys(|keys| cells.try_for_each(|((key, _), own)| keys.set(key, own, letter)))?;
        for (index, letter) in self.own.iter().enumerate() {
            if let Some(first) = self.own[..index].iter().position(|it| it == letter) {
                return Err(table.error(format!(
                    "`letters` must all differ, but `{}` and `{}` are both {letter}",
                    self.built_in[first].0, self.built_in[index].0
                )));
            }
        }
        Ok(())
    }

    pub fn own(&self) -> &[char] {
        &self.own
    }

    pub fn is_built_in(&self) -> bool {
        self.pairs().all(|(built_in, own)| built_in == own)
    }

    /// Each built-in letter with the course's.
    fn pairs(&self) -> impl Iterator<Item = (char, char)> {
        let built_in = self.built_in.iter().map(|&(_, letter)| letter);
        built_in.zip(self.own.iter().copied())
    }

    /// The course's letter for a built-in one. Any other character stays.
    pub fn letter(&self, built_in: char) -> char {
        let pair = self.pairs().find(|pair| pair.0 == built_in);
        pair.map_or(built_in, |(_, own)| own)
    }

    /// `position`, which holds no prose, in the course's letters.
    pub fn spell(&self, position: impl Display) -> String {
        let position = position.to_string();
        match self.is_built_in() {
            true => position,
            false => position.chars().map(|it| self.letter(it)).collect(),
        }
    }

    pub fn has(&self, byte: u8) -> bool {
        self.own.contains(&byte.into())
    }

    /// Whether `byte` is none of the letters, but would be in the other case.
    pub fn has_in_other_case(&self, byte: u8) -> bool {
        !self.has(byte)
            && (self.has(byte.to_ascii_lowercase()) || self.has(byte.to_ascii_uppercase()))
    }

    /// `text` as it would be with the built-in letters. A letter in the wrong case becomes a
    /// capital, and a built-in letter that the course does not use becomes one that no puzzle has.
    pub fn read<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        if self.is_built_in() {
            return Cow::Borrowed(text);
        }
        let read = |&byte: &u8| {
            let typed = char::from(byte);
            if let Some((built_in, _)) = self.pairs().find(|pair| pair.1 == typed) {
                return built_in as u8;
            }
            let is_like = |letter: char| letter.eq_ignore_ascii_case(&typed);
            match self.pairs().find(|pair| is_like(pair.1)) {
                Some((built_in, _)) => built_in.to_ascii_uppercase() as u8,
                None if !self.pairs().any(|pair| is_like(pair.0)) => byte,
                None if byte.is_ascii_alphabetic() => b'q',
                None => b'#',
            }
        };
        text.iter().map(read).collect()
    }

    /// What to say of a line with a letter in the wrong case.
    pub fn case_complaint(&self) -> String {
        let cased = self.own.iter().filter(|it| it.is_ascii_alphabetic());
        let names: Vec<String> = cased.map(char::to_string).collect();
        let names = names.join(" and ");
        if self.own.iter().any(char::is_ascii_uppercase) {
            format!("has a letter in the wrong case; print {names}")
        } else {
            format!("is in capitals; print {names} in lower case")
        }
    }
}

impl Serialize for Letters {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.built_in.iter().map(|&(key, _)| key).zip(&self.own))
    }
}
