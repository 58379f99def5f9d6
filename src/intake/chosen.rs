//! Grades the file that the TA named with `file` in `adjustments.toml`.

use unicode_normalization::UnicodeNormalization;

use super::choose::{Choice, Found};
use super::includes::Find;
use super::names;
use super::student::Student;
use super::submission::{ChosenFile, Search, Work};
use super::unpack::File;
use crate::error::{Error, Result};
use crate::text;

impl ChosenFile {
    /// Whether it names the whole of `path`, or its last parts.
    fn names(&self, path: &str) -> bool {
        let (path, file): (String, String) = (path.nfc().collect(), self.file.nfc().collect());
        path.strip_suffix(&file)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
    }

    fn refuse(&self, cause: &str) -> Error {
        let (place, file) = (&self.place, text::one_line(&self.file));
        Error::Input(format!("{place}: file = \"{file}\" {cause}"))
    }

    /// Puts the upload of an earlier attempt that it names in the place of the latest. `false` if
    /// that settles the choice, as the upload is an archive.
    pub(super) fn bring_back(&self, student: &mut Student) -> bool {
        let mut earlier = student.earlier.iter();
        let Some(at) = earlier.position(|(part, _)| self.names(&part.node.origin)) else {
            return true;
        };
        let (part, standing) = student.earlier.remove(at);
        let latest = student
            .parts
            .extract_if(.., |it| it.node.name == part.node.name);
        student
            .earlier
            .extend(latest.map(|it| (it, student.standing.clone())));
        student.notes = vec![format!(
            "an earlier attempt counts: {}",
            text::one_line(&part.node.origin)
        )];
        student.standing = standing;
        let is_file = names::archive_stem(&part.node.name).is_none();
        student.parts.push(part);
        is_file
    }

    /// Makes it the choice in `found`. `only` is the class's assignment, if it has just one.
    pub(super) fn apply(
        &self,
        student: &Student,
        found: &mut Found,
        beside: Find,
        search: &Search,
        only: Option<&'static str>,
    ) -> Result<()> {
        let contents = student.contents();
        let contents =
            contents.map_err(|(_, cause)| self.refuse(&format!("cannot be read: {cause}")))?;
        let file = self.among(&contents.files, &student.id)?;
        let mut in_doubt = found
            .assigned
            .iter()
            .filter(|(_, it)| it.file_choices.contains(&file.path));
        let assignment = (self.assignment)
            .or_else(|| {
                file.path
                    .rsplit('/')
                    .find_map(|name| names::assignment(name, search))
            })
            .or_else(|| Some(in_doubt.next().filter(|_| in_doubt.next().is_none())?.0))
            .or(only)
            .ok_or_else(|| {
                self.refuse("does not tell which assignment it is for. Add `assignment`")
            })?;
        if !search.sought().any(|it| it.assignment == assignment) {
            return Ok(());
        }
        let mut quota = contents.quota.clone();
        let bytes = file.node.read(&mut quota);
        let bytes = bytes.map_err(|cause| self.refuse(&format!("cannot be read: {cause}")))?;
        let inside = contents.find();
        let find = |path: &str| inside(path).or_else(|| beside(path));
        let mut choice = Choice::of(file, &bytes, &find, &mut quota);
        if let (true, Work::Source(source)) = (student.is_lone(), &mut choice.work) {
            source.name = None;
        }
        found
            .unassigned
            .take_if(|it| it.used.contains(&file.node.origin));
        found.assigned.retain(|(name, _)| *name != assignment);
        found.assigned.push((assignment, choice));
        Ok(())
    }

    fn among<'a>(&self, files: &'a [File], id: &str) -> Result<&'a File> {
        let fits = |it: &&File| self.names(&it.path) || self.names(&it.node.origin);
        let fitting: Vec<&File> = files.iter().filter(fits).collect();
        let paths = |files: &[&File]| names::list(files.iter().map(|it| &it.path));
        match (fitting.iter().find(|it| it.path == self.file), &fitting[..]) {
            (Some(file), _) | (None, [file]) => Ok(file),
            (None, []) => {
                let (id, held) = (text::one_line(id), paths(&files.iter().collect::<Vec<_>>()));
                Err(self.refuse(&format!("is not among the files of {id}: {held}")))
            }
            (None, several) => {
                Err(self.refuse(&format!("fits {}. Give the whole path", paths(several))))
            }
        }
    }
}
