//! Reads a TOML file key by key, so that every complaint names its line.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, Result};
use crate::outcome::Points;
use crate::text;

/// A key and its value, or the whole file.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub key: &'a str,
    pub line: usize,
    file: &'a str,
    /// The offset of each newline in the file.
    newlines: &'a [usize],
    value: &'a DeValue<'a>,
}

/// The keys of a table. Those that are asked for are the known ones, so each is named only once.
pub struct Keys<'a> {
    unread: Vec<Entry<'a>>,
    known: Vec<&'static str>,
}

impl<'a> Keys<'a> {
    /// The entry of `key`, if the table has one.
    pub fn take(&mut self, key: &'static str) -> Option<Entry<'a>> {
        self.known.push(key);
        let index = self.unread.iter().position(|it| it.key == key)?;
        Some(self.unread.remove(index))
    }

    /// What `read` makes of that entry.
    pub fn get<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&Entry<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.take(key).as_ref().map(read).transpose()
    }

    /// The same, into `value`. That stays as it is if the table lacks the key.
    pub fn set<T, V: From<T>>(
        &mut self,
        key: &'static str,
        value: &mut V,
        read: impl FnOnce(&Entry<'a>) -> Result<T>,
    ) -> Result<()> {
        if let Some(new) = self.get(key, read)? {
            *value = new.into();
        }
        Ok(())
    }
}

/// Parses `text`, which came from `file` or with an empty name from none, and hands the whole of it to `read`.
pub fn parse<T>(file: &str, text: &str, read: impl FnOnce(&Entry<'_>) -> Result<T>) -> Result<T> {
    let newlines: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let table = DeTable::parse(text).map_err(|error| {
        let line = line_at(&newlines, error.span().map_or(0, |span| span.start));
        // Quoted with escapes, since the culprit is often a pasted no-break space.
        let found = text.lines().nth(line - 1).unwrap_or_default();
        let found: String = found.chars().take(80).collect();
        let cause = format!("{found:?} is not valid TOML: {}", error.message());
        Error::at_line(file, line, cause)
    })?;
    let value = &DeValue::Table(table.into_inner());
    read(&Entry {
        key: "",
        line: 1,
        file,
        newlines: &newlines,
        value,
    })
}

fn line_at(newlines: &[usize], offset: usize) -> usize {
    1 + newlines.partition_point(|&newline| newline < offset)
}

impl<'a> Entry<'a> {
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        match self.file {
            "" => Error::Input(cause.to_string()),
            file => Error::at_line(file, self.line, cause),
        }
    }

    fn must_be(&self, expected: &str) -> Error {
        let found = match self.value {
            DeValue::String(string) => format!("the text {string:?}"),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(truth) => truth.to_string(),
            DeValue::Array(_) => "this list".to_owned(),
            other => format!("a {}", other.type_str()),
        };
        let key = text::one_line(self.key);
        self.error(format!("`{key}` must be {expected}, not {found}"))
    }

    fn child(&self, key: &'a str, offset: usize, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self {
            key,
            line: line_at(self.newlines, offset),
            value: value.get_ref(),
            ..*self
        }
    }

    /// Hands the keys of a table to `read`, and refuses any that it does not ask for.
    pub fn keys<T>(&self, read: impl FnOnce(&mut Keys<'a>) -> Result<T>) -> Result<T> {
        let (unread, known) = (self.table()?, Vec::new());
        let mut keys = Keys { unread, known };
        let value = read(&mut keys)?;
        match keys.unread.first() {
            None => Ok(value),
            Some(unknown) => Err(unknown.error(format!(
                "unknown key `{}`; the nearest known key is `{}` (known here: {})",
                text::one_line(unknown.key),
                text::nearest(unknown.key, keys.known.iter().copied()).unwrap_or_default(),
                keys.known.join(", ")
            ))),
        }
    }

    /// The entries of a table whose keys the user names, in the file's order.
    pub fn table(&self) -> Result<Vec<Self>> {
        let table = self
            .value
            .as_table()
            .ok_or_else(|| self.must_be("a table of keys"))?;
        let mut pairs: Vec<_> = table.iter().collect();
        pairs.sort_by_key(|(key, _)| key.span().start);
        let pairs = pairs.into_iter();
        Ok(pairs
            .map(|(key, value)| self.child(key.get_ref(), key.span().start, value))
            .collect())
    }

    pub fn list(&self) -> Result<Vec<Self>> {
        let list = self
            .value
            .as_array()
            .ok_or_else(|| self.must_be("a list in [brackets]"))?;
        let items = list.iter();
        Ok(items
            .map(|item| self.child(self.key, item.span().start, item))
            .collect())
    }

    pub fn string(&self) -> Result<&'a str> {
        let string = self.value.as_str().filter(|string| !string.contains('\0'));
        string.ok_or_else(|| self.must_be("text in quotes"))
    }

    /// The one of `choices` that the text names.
    pub fn one_of<T>(&self, choices: impl IntoIterator<Item = (&'static str, T)>) -> Result<T> {
        let (typed, mut names) = (self.string()?, Vec::new());
        for (name, choice) in choices {
            if name == typed {
                return Ok(choice);
            }
            names.push(name);
        }
        Err(self.must_be(&format!("one of {}", names.join(", "))))
    }

    /// A date and time, as TOML spells it or in quotes.
    pub fn time(&self) -> Result<String> {
        let bare = self.value.as_datetime().map(ToString::to_string);
        let time = bare.or(self.value.as_str().map(str::to_owned));
        time.ok_or_else(|| self.must_be("a time such as 2026-03-01T23:59:00+03:00"))
    }

    /// A path, which starts at `folder`.
    pub fn path(&self, folder: &Path) -> Result<PathBuf> {
        Ok(folder.join(self.string()?))
    }

    /// A number of 0 or more.
    pub fn non_negative(&self) -> Result<f64> {
        let number = self.number().filter(|it| it.is_finite() && *it >= 0.0);
        number.ok_or_else(|| self.must_be("a number of 0 or more"))
    }

    pub fn boolean(&self) -> Result<bool> {
        self.value
            .as_bool()
            .ok_or_else(|| self.must_be("true or false"))
    }

    fn number(&self) -> Option<f64> {
        match self.value {
            DeValue::Integer(integer) => {
                let integer = i64::from_str_radix(integer.as_str(), integer.radix());
                integer.ok().map(|integer| integer as f64)
            }
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => None,
        }
    }

    pub fn whole(&self, range: RangeInclusive<u32>) -> Result<u32> {
        let (least, most) = range.into_inner();
        let fits = |number: &f64| {
            number.fract() == 0.0 && (f64::from(least)..=f64::from(most)).contains(number)
        };
        let number = self.number().filter(fits).map(|number| number as u32);
        number.ok_or_else(|| self.must_be(&format!("a whole number from {least} to {most}")))
    }

    pub fn percent(&self) -> Result<u32> {
        self.whole(0..=100)
    }

    pub fn points(&self, range: RangeInclusive<i32>) -> Result<Points> {
        let (least, most) = range.into_inner();
        let fits = |number: &f64| {
            (f64::from(least)..=f64::from(most)).contains(number)
                && Points::from_number(*number).as_number() == *number
        };
        self.number()
            .filter(fits)
            .map(Points::from_number)
            .ok_or_else(|| {
                self.must_be(&format!(
                    "a number from {least} to {most} with at most two decimals"
                ))
            })
    }

    /// Checks a `schema` key against the one format that this release reads.
    pub fn schema(&self) -> Result<()> {
        match self.whole(1..=u32::MAX)? {
            1 => Ok(()),
            newer => Err(self.error(format!(
                "schema {newer} is for a newer grader; this one reads schema 1"
            ))),
        }
    }
}
