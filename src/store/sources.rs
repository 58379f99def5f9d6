//! `sources/`: what was graded, laid out as similarity tools take it.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::{Store, names};
use crate::c::compile;
use crate::error::Result;
use crate::intake::{Source, SourceFile};
use crate::outcome::Record;
use crate::text;

impl Store {
    /// Replaces the sources of `record`.
    pub fn save_sources(&self, record: &Record, source: Option<&Source>) -> Result<()> {
        let folder = names::sources(&record.id, &record.assignment);
        self.folder.remove(&folder)?;
        let Some(source) = source else {
            return Ok(());
        };
        // The folders that all files lie in say nothing.
        let mut above = Path::new(&source.main.path).ancestors().skip(1);
        let holds_all = |above: &&Path| {
            compile::files(source).all(|file| Path::new(&file.path).starts_with(above))
        };
        let above = above.find(holds_all).unwrap_or(Path::new(""));
        compile::files(source).try_for_each(|file| {
            let path = Path::new(&file.path);
            let path = path.strip_prefix(above).unwrap_or(path).display();
            self.folder.replace(
                &format!("{folder}/{path}"),
                file.saved.as_ref().unwrap_or(&file.text),
            )
        })
    }

    /// The main source that an earlier run saved for `record`.
    pub fn saved_source(&self, record: &Record) -> Option<Source> {
        let path = self
            .path(&names::sources(&record.id, &record.assignment))
            .join(self.main_file(record)?);
        Some(Source {
            main: SourceFile::new(record.file.as_ref()?, &fs::read(path).ok()?),
            name: None,
            includes: Vec::new(),
        })
    }

    /// The path of the graded file in the folder of its sources.
    fn main_file(&self, record: &Record) -> Option<String> {
        let folder = self.path(&names::sources(&record.id, &record.assignment));
        let graded = Path::new(record.file.as_ref()?);
        let files = WalkDir::new(&folder)
            .min_depth(1)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let paths = files.filter_map(|entry| {
            Some(
                entry
                    .path()
                    .strip_prefix(&folder)
                    .ok()?
                    .to_str()?
                    .to_owned(),
            )
        });
        paths
            .filter(|path| graded.ends_with(path))
            .max_by_key(String::len)
    }

    /// Writes the `info.csv` of one assignment.
    pub(super) fn list_sources(&self, rows: &[Record], assignment: &str) -> Result<()> {
        self.folder
            .replace_with(&format!("sources/{assignment}/info.csv"), |out| {
                let mut out = csv::Writer::from_writer(out);
                out.write_record(["filename", "full_name", "label"])?;
                for row in rows.iter().filter(|row| row.assignment == assignment) {
                    if let Some(file) = self.main_file(row) {
                        let file = format!("{}/{file}", names::stem(&row.id));
                        out.write_record([
                            &file,
                            &text::spreadsheet_cell(&row.id),
                            &row.status.to_string(),
                        ])?;
                    }
                }
                out.flush()
            })
    }
}
