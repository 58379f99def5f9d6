//! Edits the text of `adjustments.toml`. An edit adds a table at the end, or cuts or replaces bytes
//! that the parser points at, so all else stays as the TA typed it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::{Adjustments, FILE_NAME, Stamp, TEMPLATE, lines};
use crate::course::entry::{self, Entry};
use crate::error::{Error, Result};
use crate::outcome::Points;
use crate::store::Store;
use crate::text;

/// Room for some 25,000 entries.
const MOST_BYTES: u64 = 4 << 20;

/// The file as it was read, with the edits that are not saved yet.
pub struct AdjustmentsFile {
    path: PathBuf,
    /// `None` if there was no file.
    on_disk: Option<Vec<u8>>,
    /// The file is its byte order mark, `body`, and any Ctrl-Z at its end.
    mark: Option<&'static Encoding>,
    body: Vec<u8>,
    ctrl_z: Vec<u8>,
    /// The top keys that are known to take another table, so that many edits need one check.
    open_keys: BTreeSet<&'static str>,
}

impl AdjustmentsFile {
    /// That of the result folder at `root`, or the template if it has none.
    pub fn read(root: &Path) -> Result<Self> {
        let path = root.join(FILE_NAME);
        let is_there = path.symlink_metadata().is_ok();
        let on_disk = (is_there.then(|| text::read_bytes(&path, MOST_BYTES))).transpose()?;
        let (mark, bytes) = text::after_mark(on_disk.as_deref().unwrap_or(TEMPLATE.as_bytes()));
        let (body, ctrl_z) = bytes.split_at(text::before_ctrl_z(&bytes).len());
        let (body, ctrl_z) = (body.to_vec(), ctrl_z.to_vec());
        Ok(Self {
            path,
            on_disk,
            mark,
            body,
            ctrl_z,
            open_keys: BTreeSet::new(),
        })
    }

    pub fn parse(&self) -> Result<Adjustments> {
        super::parse(&self.name(), &text::decode(&self.body))
    }

    /// Adds an `[[adjust]]` entry. [`Self::parse`] says whether `keys` make sense.
    pub fn add(
        &mut self,
        id: &str,
        assignment: &str,
        keys: &[(String, toml::Value)],
        reason: &str,
        stamp: &Stamp,
    ) -> Result<()> {
        let mut lines = vec![
            "[[adjust]]".to_owned(),
            format!("id = {}", quoted(id)),
            format!("assignment = {}", quoted(assignment)),
        ];
        lines.extend(keys.iter().map(|(name, value)| {
            let value = value.as_str().map_or_else(|| value.to_string(), quoted);
            format!("{} = {value}", key(name))
        }));
        lines.extend((!reason.is_empty()).then(|| format!("reason = {}", quoted(reason))));
        lines.extend(stamp_lines(stamp));
        self.append("adjust", &lines)
    }

    /// Removes the entries at `places`, as the last [`Self::parse`] gave them. The places of the
    /// entries below them change.
    pub fn remove(&mut self, places: &[&str]) -> Result<()> {
        let mut places: BTreeSet<&str> = places.iter().copied().collect();
        let name = self.name();
        let tables = self.look_at("adjust", |adjust| {
            let mut tables = adjust.list()?;
            tables.retain(|it| places.remove(super::place(&name, it).as_str()));
            tables.iter().map(|it| self.spans(it, "adjust")).collect()
        })?;
        if let Some(place) = places.first() {
            return Err(Error::Input(format!(
                "{}: no entry starts there any more",
                text::one_line(place)
            )));
        }
        let tables: Vec<Vec<Range<usize>>> = tables.unwrap_or_default();
        for spans in tables.iter().rev() {
            lines::cut(&mut self.body, spans);
        }
        Ok(())
    }

    /// Adds or changes the rubric item `name`, or with `None` removes it. The entries that give it
    /// are left alone.
    pub fn set_rubric_item(&mut self, name: &str, item: Option<(Points, &str)>) -> Result<()> {
        let Some((points, words)) = item else {
            let spans = self.look_at_item(name, |table| self.spans(table, "rubric"))?;
            if let Some(spans) = spans {
                lines::cut(&mut self.body, &spans);
            }
            return Ok(());
        };
        let changed = self.look_at_item(name, |table| {
            let old = super::rubric_item(table)?;
            let change = |it: Entry<'_>| match it.key {
                "points" if old.points != points => Some((it.span, points.to_string())),
                "text" if old.text != words => Some((it.span, quoted(words))),
                _ => None,
            };
            Ok(table
                .table()?
                .into_iter()
                .filter_map(change)
                .collect::<Vec<_>>())
        })?;
        let Some(changed) = changed else {
            let lines = [
                format!("[rubric.{}]", key(name)),
                format!("points = {points}"),
                format!("text = {}", quoted(words)),
            ];
            return self.append("rubric", &lines);
        };
        for (span, value) in changed.into_iter().rev() {
            self.body.splice(span, value.into_bytes());
        }
        Ok(())
    }

    /// Notes that the warning with this whole text has been dealt with.
    pub fn put_away(&mut self, warning: &str, stamp: &Stamp) -> Result<()> {
        let lines = [
            "[[put_away]]".to_owned(),
            format!("warning = {}", quoted(warning)),
        ];
        self.append("put_away", &[lines, stamp_lines(stamp)].concat())
    }

    /// Writes the edits. It refuses if the file has changed since it was read, or if it could not be
    /// read again.
    pub fn save(&self, store: &Store) -> Result<()> {
        self.parse()?;
        let bytes = text::with_mark(self.mark, [&self.body[..], &self.ctrl_z].concat());
        if bytes.len() as u64 > MOST_BYTES {
            let cause = text::too_large(MOST_BYTES);
            return Err(Error::Input(format!(
                "cannot add to {}: {cause}",
                self.name()
            )));
        }
        store.save_typed(&self.path, self.on_disk.as_deref(), &bytes)
    }

    fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// What `look` makes of the top key `name`, if the file has it. Spans are places in `body`.
    fn look_at<T>(
        &self,
        name: &str,
        look: impl FnOnce(&Entry<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        // A lone CR and a byte of a legacy code page are each replaced by one that TOML allows.
        let mut text = String::with_capacity(self.body.len());
        for chunk in self.body.utf8_chunks() {
            let lines = chunk.valid().split("\r\n").map(|it| it.replace('\r', "\n"));
            text += &lines.collect::<Vec<String>>().join("\r\n");
            text += &"?".repeat(chunk.invalid().len());
        }
        entry::parse(&self.name(), &text, |top| {
            let keys = top.table()?;
            keys.iter().find(|it| it.key == name).map(look).transpose()
        })
    }

    fn look_at_item<T>(
        &self,
        name: &str,
        look: impl FnOnce(&Entry<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        let found = self.look_at("rubric", |rubric| {
            let items = rubric.table()?;
            items.iter().find(|it| it.key == name).map(look).transpose()
        });
        found.map(Option::flatten)
    }

    /// Where the header of `table` and each of its values stand. One without a header is refused.
    fn spans(&self, table: &Entry<'_>, top_key: &str) -> Result<Vec<Range<usize>>> {
        if !self.body[table.span.clone()].starts_with(b"[") {
            return Err(not_editable(table, top_key));
        }
        let values = table.table()?.into_iter().map(|it| it.span);
        Ok([table.span.clone()].into_iter().chain(values).collect())
    }

    /// Adds a table for the top key `name`, at the end of the file.
    fn append(&mut self, name: &'static str, table: &[String]) -> Result<()> {
        if !self.open_keys.contains(name) {
            // TOML lets no table be added to a value after `=`.
            self.look_at(name, |it| {
                let before =
                    &self.body[lines::line_start(&self.body, it.span.start)..it.span.start];
                match before.contains(&b'=') {
                    true => Err(not_editable(it, name)),
                    false => Ok(()),
                }
            })?;
            self.open_keys.insert(name);
        }
        lines::append(&mut self.body, table);
        Ok(())
    }
}

fn not_editable(entry: &Entry<'_>, top_key: &str) -> Error {
    let header = match top_key {
        "rubric" => "[rubric.NAME]".to_owned(),
        _ => format!("[[{top_key}]]"),
    };
    entry.error(format!(
        "`{top_key}` is written in a form that can only be edited by hand. Write each of its entries \
         under a line {header}"
    ))
}

fn stamp_lines(stamp: &Stamp) -> [String; 2] {
    [
        format!("by = {}", quoted(&stamp.by)),
        format!("at = {}", stamp.time()),
    ]
}

/// `words` as a TOML string on one line. That is a JSON string, except that DEL is escaped too.
fn quoted(words: &str) -> String {
    let json = serde_json::Value::from(words).to_string();
    json.replace('\x7F', "\\u007F")
}

/// `name` as a TOML key.
pub(super) fn key(name: &str) -> String {
    let is_bare = |it: u8| it.is_ascii_alphanumeric() || b"-_".contains(&it);
    match !name.is_empty() && name.bytes().all(is_bare) {
        true => name.to_owned(),
        false => quoted(name),
    }
}
