//! Where each TA has got to, which outlasts a restart.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::store::{self, Store};

#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    /// The name of a queue, or of a filter.
    queue: String,
    /// Empty for all.
    #[serde(default)]
    assignment: String,
    /// The TA's share is part number `part` of `parts`.
    #[serde(default = "one")]
    part: u32,
    #[serde(default = "one")]
    parts: u32,
    /// The staff pages of the TA's share of it, as it was when they took it.
    pages: Vec<String>,
    /// The staff page that they were on.
    page: String,
}

fn one() -> u32 {
    1
}

/// A file that is lost or damaged costs only the places.
fn all(store: &Store) -> BTreeMap<String, Place> {
    store::read_json(&store.path(store::PLACES)).unwrap_or_default()
}

pub fn of(store: &Store, by: &str) -> Option<Place> {
    all(store).remove(by)
}

pub fn save(store: &Store, by: &str, place: Place) -> Result<()> {
    let mut places = all(store);
    places.insert(by.to_owned(), place);
    store.save_with(store::PLACES, |out| {
        Ok(serde_json::to_writer(out, &places)?)
    })
}
