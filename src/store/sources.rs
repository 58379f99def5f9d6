//! `sources/`: the students' code that counts, laid out as similarity tools take it. A file there
//! that we did not write, or that has been edited since, is never replaced or removed.

use std::fs;
use std::path::Path;

use super::term::Row;
use super::{Store, names};
use crate::c::compile;
use crate::digest::Digest;
use crate::error::Result;
use crate::intake::Source;
use crate::outcome::Record;
use crate::text;

/// The files of `source`, the main one first, without the folders that all of them lie in.
fn laid_out(source: &Source) -> Vec<(String, &[u8])> {
    let mut above = Path::new(&source.main.path).ancestors().skip(1);
    let holds_all =
        |above: &&Path| compile::files(source).all(|file| Path::new(&file.path).starts_with(above));
    let above = above.find(holds_all).unwrap_or(Path::new(""));
    let files = compile::files(source).map(|file| {
        let path = Path::new(&file.path);
        (
            path.strip_prefix(above)
                .unwrap_or(path)
                .display()
                .to_string(),
            file.bytes(),
        )
    });
    files.collect()
}

impl Row {
    /// Notes the files of `source` as ours, before any is written.
    pub fn will_write(&mut self, source: &Source) {
        let files = laid_out(source).into_iter();
        self.written
            .extend(files.map(|(path, bytes)| (path, Digest::of(bytes))));
    }
}

impl Store {
    /// Makes the row's folder hold `source`, and gives the files of it that someone has edited.
    pub fn save_sources(
        &self,
        id: &str,
        assignment: &str,
        row: &Row,
        source: Option<&Source>,
    ) -> Result<Vec<String>> {
        let (folder, wanted) = (
            names::sources(id, assignment),
            source.map_or_else(Vec::new, laid_out),
        );
        let digest = |path: &str| {
            let path = self.path(&format!("{folder}/{path}"));
            let found = path.symlink_metadata().ok()?;
            let bytes = found.is_file().then(|| fs::read(path).ok()).flatten();
            Some(bytes.map(Digest::of).unwrap_or_default())
        };
        for (path, ours) in &row.written {
            if wanted.iter().all(|(other, _)| other != path) && digest(path).as_ref() == Some(ours)
            {
                self.remove(&format!("{folder}/{path}"))?;
            }
        }
        let mut edited = Vec::new();
        for (path, bytes) in wanted {
            let file = format!("{folder}/{path}");
            match digest(&path) {
                Some(found) if found == Digest::of(bytes) => {}
                Some(found) if !row.written.contains(&(path, found.clone())) => edited.push(file),
                _ => self.save(&file, bytes)?,
            }
        }
        Ok(edited)
    }

    /// Removes what we made for a row that has left the class, so that no stale page is mailed.
    pub fn remove_row(&self, id: &str, assignment: &str, row: &Row) -> Result<()> {
        self.remove(&names::student_page(id, assignment))?;
        self.remove(&names::staff_page(id, assignment))?;
        self.save_sources(id, assignment, row, None).map(drop)
    }

    /// Writes the `info.csv` of `assignment`, given the class's records with their sources.
    pub fn list_sources(
        &self,
        assignment: &str,
        class: &[(&Record, Option<&Source>)],
    ) -> Result<()> {
        let file = format!("sources/{assignment}/info.csv");
        let mut rows = class
            .iter()
            .filter(|(row, _)| row.assignment == assignment)
            .peekable();
        if rows.peek().is_none() {
            return self.remove(&file);
        }
        self.save_with(&file, |out| {
            let mut out = csv::Writer::from_writer(out);
            out.write_record(["filename", "full_name", "label"])?;
            for (row, source) in rows.filter_map(|&(row, source)| Some((row, source?))) {
                let file = format!("{}/{}", names::stem(&row.id), laid_out(source)[0].0);
                out.write_record([
                    &file,
                    &text::spreadsheet_cell(&row.id),
                    &row.status.to_string(),
                ])?;
            }
            out.flush()
        })
    }
}
