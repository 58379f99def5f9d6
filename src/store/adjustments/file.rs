//! Edits `adjustments.toml`, and keeps all else that the TA typed.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value, value};

use super::{Adjust, Adjustments, FILE_NAME, Stamp, TEMPLATE};
use crate::error::{Error, Result};
use crate::outcome::Points;
use crate::store::Store;
use crate::text;

/// Room for some 25,000 entries.
const MOST_BYTES: u64 = 4 << 20;

/// While the file is edited, a byte of a legacy code page is this private character plus its value.
const LEGACY_BYTES: u32 = 0x10_FF00;

/// The file as it was read, with the edits that are not saved yet.
#[derive(Clone)]
pub struct AdjustmentsFile {
    /// What it said when it was last parsed, with what has been filled in since.
    pub content: Adjustments,
    path: PathBuf,
    /// `None` if there was no file.
    on_disk: Option<Vec<u8>>,
    mark: Option<&'static Encoding>,
    has_crlf: bool,
    document: DocumentMut,
    is_edited: bool,
}

impl AdjustmentsFile {
    /// That of the result folder at `root`, or the template if it has none.
    pub fn read(root: &Path) -> Result<Self> {
        let path = root.join(FILE_NAME);
        let is_there = path.symlink_metadata().is_ok();
        let on_disk = (is_there.then(|| text::read_bytes(&path, MOST_BYTES))).transpose()?;
        let bytes = on_disk.as_deref().unwrap_or(TEMPLATE.as_bytes());
        let content = super::parse(&path.display().to_string(), &text::decode(bytes))?;
        let mut typed = String::new();
        for chunk in text::clean(bytes).utf8_chunks() {
            let private = |&byte: &u8| char::from_u32(LEGACY_BYTES + u32::from(byte));
            typed += chunk.valid();
            typed.extend(chunk.invalid().iter().filter_map(private));
        }
        Ok(Self {
            content,
            document: typed.parse().map_err(|it| Error::unreadable(&path, it))?,
            mark: text::after_mark(bytes).0,
            has_crlf: bytes.contains(&b'\r'),
            is_edited: !is_there,
            path,
            on_disk,
        })
    }

    /// What the file says with its edits, and on which lines.
    pub fn parse(&self) -> Result<Adjustments> {
        super::parse(&self.name(), &text::decode(&self.bytes()))
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// Gives the entry at `at` in `content` this assignment and attempt, where it lacks them.
    pub fn fill_in(&mut self, at: usize, assignment: &str, for_attempt: Option<usize>) {
        let Adjust { index, .. } = self.content.entries[at];
        if self.content.entries[at].assignment.is_none() {
            self.content.entries[at].assignment = Some(assignment.to_owned());
            self.set(index, "assignment", quoted(assignment));
        }
        if let (None, Some(number)) = (self.content.entries[at].for_attempt, for_attempt) {
            self.content.entries[at].for_attempt = for_attempt;
            self.set(index, "for_attempt", (number as i64).into());
        }
    }

    /// Sets one key of the `[[adjust]]` table with this index.
    pub fn set(&mut self, index: usize, key: &str, new: Value) {
        if let Some(table) = self.document["adjust"][index].as_table_like_mut() {
            replace(table, key, new);
            self.is_edited = true;
        }
    }

    /// Adds an `[[adjust]]` entry. [`Self::parse`] says whether `keys` make sense.
    pub fn add(&mut self, keys: impl IntoIterator<Item = (String, Value)>) {
        self.push("adjust", keys.into_iter().collect());
    }

    /// Adds an `[[adjust]]` entry in front of the one with the index `before`, or else at the end.
    pub fn insert(&mut self, before: Option<usize>, keys: Vec<(String, Value)>) {
        let mut table = Table::from_iter(keys);
        match (before, self.document.get_mut("adjust")) {
            (Some(index), Some(Item::ArrayOfTables(tables))) => {
                table.set_position(tables.get(index).and_then(Table::position));
                tables.insert(index, table);
            }
            (Some(index), Some(Item::Value(Value::Array(inline)))) => {
                inline.insert(index, table.into_inline_table());
            }
            _ => self.push("adjust", table),
        }
        self.is_edited = true;
    }

    /// Removes the `[[adjust]]` table with this index, and gives its keys.
    pub fn remove(&mut self, index: usize) -> Vec<(String, Value)> {
        self.remove_from("adjust", index)
    }

    /// Undoes [`Self::put_away`].
    pub fn take_out(&mut self, warning: &str) {
        if let Some(index) = self.content.put_away.iter().rposition(|it| it == warning) {
            self.remove_from("put_away", index);
        }
    }

    fn remove_from(&mut self, list: &str, index: usize) -> Vec<(String, Value)> {
        let keys = self.document[list][index].as_table_like().into_iter();
        let keys = keys
            .flat_map(TableLike::iter)
            .filter_map(|(key, it)| Some((key.to_owned(), it.as_value()?.clone())));
        let keys = keys.collect();
        match &mut self.document[list] {
            Item::ArrayOfTables(tables) => {
                let table = tables.remove(index);
                self.keep_comments(&table);
            }
            other => _ = other.as_array_mut().map(|inline| inline.remove(index)),
        }
        self.is_edited = true;
        keys
    }

    /// Adds or changes the rubric item `name`, or with `None` removes it. The entries that give it
    /// are left alone.
    pub fn set_rubric_item(&mut self, name: &str, item: Option<(Points, &str)>) {
        self.is_edited = true;
        let rubric = self.document.entry("rubric").or_insert_with(|| {
            let mut without_header = Table::new();
            without_header.set_implicit(true);
            without_header.into()
        });
        let (has_headers, is_new) = (rubric.is_table(), rubric.get(name).is_none());
        let Some((points, words)) = item else {
            let removed = rubric.as_table_like_mut().and_then(|it| it.remove(name));
            if let Some(Item::Table(table)) = removed {
                self.keep_comments(&table);
            }
            return;
        };
        if is_new && has_headers {
            self.document["rubric"][name] = self.placed_last(Table::new()).into();
        } else if is_new {
            self.document["rubric"][name] = value(Table::new().into_inline_table());
        }
        if let Some(table) = self.document["rubric"][name].as_table_like_mut() {
            let points = points.to_string().parse();
            replace(table, "points", points.expect("points are a number"));
            replace(table, "text", quoted(words));
        }
    }

    /// Notes that the warning with this whole text has been dealt with.
    pub fn put_away(&mut self, warning: &str, stamp: &Stamp) {
        let keys = [("warning".to_owned(), quoted(warning))];
        self.push("put_away", keys.into_iter().chain(stamp.keys()).collect());
    }

    /// Writes the edits, if there are any. It refuses if the file has changed since it was read, or
    /// if it could not be read again.
    pub fn save(&mut self, store: &Store) -> Result<()> {
        if !self.is_edited {
            return Ok(());
        }
        let (content, bytes) = (self.parse()?, self.bytes());
        if bytes.len() as u64 > MOST_BYTES {
            let (name, cause) = (self.name(), text::too_large(MOST_BYTES));
            return Err(Error::Input(format!("cannot add to {name}: {cause}")));
        }
        store.save_typed(&self.path, self.on_disk.as_deref(), &bytes)?;
        (self.content, self.on_disk, self.is_edited) = (content, Some(bytes), false);
        Ok(())
    }

    fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for character in self.document.to_string().chars() {
            match u32::from(character).checked_sub(LEGACY_BYTES) {
                Some(byte @ 0x80..) => bytes.push(byte as u8),
                _ if character == '\n' && self.has_crlf => bytes.extend(b"\r\n"),
                _ => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        text::with_mark(self.mark, bytes)
    }

    /// Adds `table` to the list `name`.
    fn push(&mut self, name: &str, table: Table) {
        self.is_edited = true;
        if let Some(inline) = self.document.get_mut(name).and_then(Item::as_array_mut) {
            return inline.push(table.into_inline_table());
        }
        let table = self.placed_last(table);
        let list = self.document[name].or_insert(ArrayOfTables::new().into());
        if let Some(tables) = list.as_array_of_tables_mut() {
            tables.push(table);
        }
    }

    /// `table`, set to stand at the end of the file, below any comments there.
    fn placed_last(&mut self, mut table: Table) -> Table {
        let last = self.tables().filter_map(|it| it.position()).max();
        table.set_position(Some(last.unwrap_or(0) + 1));
        let comments = self.document.trailing().as_str().unwrap_or_default();
        let is_ended = comments.is_empty() || comments.ends_with('\n');
        let gap = if is_ended { "\n" } else { "\n\n" };
        table.decor_mut().set_prefix(format!("{comments}{gap}"));
        self.document.set_trailing("");
        table
    }

    /// Puts the comments that had lines of their own in or above a `removed` table back in its place.
    fn keep_comments(&mut self, removed: &Table) {
        let keys = removed.iter().filter_map(|(name, _)| removed.key(name));
        let decors = [removed.decor()].into_iter();
        let decors = decors.chain(keys.map(|it| it.leaf_decor()));
        let mut kept = String::new();
        for above in decors.filter_map(|it| it.prefix()?.as_str()) {
            kept.extend(
                above
                    .contains('#')
                    .then(|| above.trim_end().to_owned() + "\n"),
            );
        }
        let below = self
            .tables()
            .filter(|it| it.position() > removed.position());
        if let Some(next) = below.min_by_key(|it| it.position()) {
            let own = next.decor().prefix().and_then(|it| it.as_str());
            kept += own.unwrap_or_default();
            return next.decor_mut().set_prefix(kept);
        }
        kept += self.document.trailing().as_str().unwrap_or_default();
        self.document.set_trailing(kept);
    }

    /// The entries and rubric items that have a header.
    fn tables(&mut self) -> impl Iterator<Item = &mut Table> {
        self.document.iter_mut().flat_map(|(_, item)| match item {
            Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
            Item::Table(rubric) => (rubric.iter_mut())
                .filter_map(|(_, item)| item.as_table_mut())
                .collect(),
            _ => Vec::new(),
        })
    }
}

/// Sets `key`, and keeps a comment beside its old value.
fn replace(table: &mut dyn TableLike, key: &str, mut new: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => _ = table.insert(key, value(new)),
    }
}

/// `words` as a TOML string on one line, so that no line end of the file's becomes part of it.
pub fn quoted(words: &str) -> Value {
    let json = serde_json::Value::from(words).to_string();
    let toml = json.replace('\x7F', "\\u007F").parse();
    toml.expect("a JSON string without DEL is a TOML string")
}
