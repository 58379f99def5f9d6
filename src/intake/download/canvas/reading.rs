//! Decides how to read a Canvas file name that has two readings. `group_1_205_9001_a.c` is user 205
//! of `group_1`, or user 1 with the file `9001_a.c`.

use std::collections::HashSet;

use super::name::CanvasName;
use crate::intake::submission::Query;
use crate::intake::tree::Node;
use crate::lms::gradebook::Gradebook;

/// The most digits of the number that ends a group's name. Without this, the right name would make
/// a group of `onesample_205_9001_1234567_a.c`, whose student put their number before it.
const GROUP_DIGITS: usize = 2;

/// What settles a name: the export, or else the name that the handout asks for.
pub struct Readings<'a> {
    export: Option<&'a Gradebook>,
    /// The names and ids that, read as a group's, have a file of the very name that is asked for.
    rightly_named: HashSet<(&'a str, &'a str)>,
}

impl<'a> Readings<'a> {
    pub fn new(entries: &'a [Node], query: &Query, export: Option<&'a Gradebook>) -> Self {
        let groups = (entries.iter()).filter_map(|it| CanvasName::parse_as_group(&it.name));
        let rightly_named = groups.filter(|it| query.is_right_name(&it.own_name()));
        Self {
            export,
            rightly_named: rightly_named.map(|it| (it.student, it.id)).collect(),
        }
    }

    /// How to read `name`, and the other reading if the TA has to be asked.
    pub fn of(&self, name: &'a str) -> Option<(CanvasName<'a>, Option<CanvasName<'a>>)> {
        let user = CanvasName::parse(name)?;
        let Some(group) = CanvasName::parse_as_group(name) else {
            return Some((user, None));
        };
        let in_export = |it: CanvasName| self.export?.is_own_name(it.student, it.id);
        let names_group = user.id.len() <= GROUP_DIGITS
            && self.rightly_named.contains(&(group.student, group.id));
        Some(match (in_export(user), in_export(group)) {
            // The student's name supports one reading, and the file's name the other.
            (Some(true), Some(_)) if names_group => (user, Some(group)),
            (Some(true), _) => (user, None),
            (None, Some(_)) => (group, None),
            _ if names_group => (group, None),
            _ => (user, Some(group)),
        })
    }
}
