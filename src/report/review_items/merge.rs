//! Items that a class's list shows as one: the sides of a copy, and what holds for many.

use std::collections::HashMap;

use super::{ReviewItem, Topic};
use crate::outcome::FlagName;

/// `items`, which are of one topic, in groups that are each said once. No group is empty.
pub fn merged<'i, 'a>(items: &'i [ReviewItem<'a>]) -> Vec<Vec<&'i ReviewItem<'a>>> {
    let mut groups: Vec<Vec<&ReviewItem>> = Vec::new();
    let mut places: HashMap<(&str, String), usize> = HashMap::new();
    for item in items {
        let assignment = item.record.assignment.as_str();
        let keys: Vec<_> = keys(item)
            .into_iter()
            .map(|key| (assignment, key))
            .collect();
        let known = keys.iter().find_map(|key| places.get(key).copied());
        let place = known.unwrap_or_else(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[place].push(item);
        places.extend(keys.into_iter().map(|key| (key, place)));
    }
    groups
}

/// Two items of an assignment belong together if they share any of these.
fn keys(item: &ReviewItem) -> Vec<String> {
    match item.topic() {
        Topic::Flag(FlagName::Copy) => {
            [std::slice::from_ref(&item.record.id), item.others()].concat()
        }
        Topic::Error if item.record.staff.file_choices.is_empty() => vec![item.evidence()],
        topic if topic.is_collective() => vec![item.evidence()],
        _ => Vec::new(),
    }
}
