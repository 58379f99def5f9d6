//! Decides how to read a Canvas file name that has two readings. `group_1_205_9001_a.c` is user 205
//! of `group_1`, or user 1 with the file `9001_a.c`.

use std::collections::{HashMap, HashSet};

use super::name::CanvasName;
use crate::lms::download::student::Handouts;
use crate::lms::gradebook::Gradebook;

/// Clues from the whole download, which help to read one file name in it.
pub struct Readings<'a> {
    export: Option<&'a Gradebook>,
    /// The names and ids in the file names that have one reading.
    sure: HashSet<(&'a str, &'a str)>,
    /// The least and the greatest file id in the file names that have one reading.
    uploads: Option<(u64, u64)>,
    /// For the first reading of the other names, the ids that come with each student's name.
    ids: HashMap<&'a str, HashSet<&'a str>>,
    /// The names and ids that, read as a group's, have a file of the very name that is asked for.
    rightly_named: HashSet<(&'a str, &'a str)>,
    /// The names that come with each id, by the last reading of each file name.
    names: HashMap<&'a str, HashSet<&'a str>>,
}

impl<'a> Readings<'a> {
    pub fn new(
        names: impl Iterator<Item = &'a str>,
        handouts: &impl Handouts,
        export: Option<&'a Gradebook>,
    ) -> Self {
        let mut readings = Self {
            export,
            sure: HashSet::new(),
            uploads: None,
            ids: HashMap::new(),
            rightly_named: HashSet::new(),
            names: HashMap::new(),
        };
        for name in names {
            let (first, group) = (CanvasName::parse(name), CanvasName::parse_as_group(name));
            if let Some(last) = group.or(first) {
                readings
                    .names
                    .entry(last.id)
                    .or_default()
                    .insert(last.student);
            }
            match (first, group) {
                (Some(first), Some(group)) => {
                    readings
                        .ids
                        .entry(first.student)
                        .or_default()
                        .insert(first.id);
                    if handouts.is_right_name(&group.own_name()) {
                        readings.rightly_named.insert((group.student, group.id));
                    }
                }
                (Some(only), None) => {
                    readings.sure.insert((only.student, only.id));
                    if only.upload > 0 {
                        let (least, most) =
                            readings.uploads.get_or_insert((only.upload, only.upload));
                        (*least, *most) = (only.upload.min(*least), only.upload.max(*most));
                    }
                }
                (None, _) => {}
            }
        }
        readings
    }

    /// How to read `name`, and the other reading if nothing rules that out.
    pub fn of(&self, name: &'a str) -> Option<(CanvasName<'a>, Option<CanvasName<'a>>)> {
        let first = CanvasName::parse(name)?;
        let Some(group) = CanvasName::parse_as_group(name) else {
            return Some((first, None));
        };
        let in_export = |it: CanvasName| self.export?.is_own_name(it.student, it.id);
        // Canvas numbers files as they come, so those of one assignment lie close together.
        let fits_uploads = |it: CanvasName| {
            let fits = |(least, most): (u64, u64)| {
                (least / 2..=most.saturating_mul(2)).contains(&it.upload)
            };
            self.uploads.is_some_and(fits)
        };
        let gives_right_name = self.rightly_named.contains(&(group.student, group.id));
        let has_other_work = self.names[group.id].len() > 1;
        let is_group = match (in_export(first), in_export(group)) {
            // The student's name supports one reading, and the file's name supports the other.
            (Some(true), Some(_)) if gives_right_name && !has_other_work => {
                let is_known = self.sure.contains(&(first.student, first.id))
                    || fits_uploads(first) && !fits_uploads(group);
                return Some((first, Some(group).filter(|_| !is_known)));
            }
            (Some(true), _) => false,
            (None, Some(_)) => true,
            // Both ids are in the export, but the first user has another name there.
            (Some(false), Some(_)) if gives_right_name => true,
            _ if self.sure.contains(&(first.student, first.id)) => false,
            _ if fits_uploads(first) != fits_uploads(group) => fits_uploads(group),
            // `group_1` and `group_2` are not two users who are both called `group`.
            _ if self.ids[first.student].len() > 1 && self.uploads.is_none() => true,
            _ => return Some((first, Some(group))),
        };
        Some((if is_group { group } else { first }, None))
    }
}
