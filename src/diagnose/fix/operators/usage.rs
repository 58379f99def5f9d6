//! How a program uses each variable, by which a student's names are matched with the solution's.

use std::collections::{BTreeSet, HashMap};

use crate::c::lex;
use crate::c::outline::{NameKind, Outline};

/// What tells a variable apart from the others, in any program for the same exercise.
#[derive(Clone, Default)]
pub struct Usage {
    /// Its dimensions, and whether it holds numbers or characters rather than structs.
    pub shape: (usize, bool),
    /// Its name, its place in the order of input, and the tokens on both sides of each use.
    pub traits: BTreeSet<String>,
}

impl Usage {
    /// From 0 for nothing in common to 100.
    pub fn likeness(&self, other: &Self) -> u32 {
        let weight = |it: &String| if it.starts_with('#') { 4 } else { 1 };
        let shared: u32 = self.traits.intersection(&other.traits).map(weight).sum();
        100 * shared
            / self
                .traits
                .union(&other.traits)
                .map(weight)
                .sum::<u32>()
                .max(1)
    }
}

/// The usage of each variable, by its name.
pub fn usages<'a>(outline: &Outline<'a>) -> HashMap<&'a str, Usage> {
    let mut usages = HashMap::new();
    for name in outline
        .names
        .iter()
        .filter(|it| it.kind == NameKind::Variable)
    {
        let traits = [format!("#name {}", name.text.to_lowercase())].into();
        usages.insert(
            name.text,
            Usage {
                shape: (name.value_type.dimensions, name.value_type.is_basic()),
                traits,
            },
        );
    }
    let tokens: Vec<&str> = lex::tokens(outline.text.as_bytes())
        .map(|it| &outline.text[it.span()])
        .collect();
    let mut inputs = 0..;
    for window in tokens.windows(4) {
        let plain = |it: &str| if usages.contains_key(it) { "name" } else { it }.to_owned();
        let (before, after, next) = (plain(window[0]), plain(window[2]), plain(window[3]));
        if let Some(usage) = usages.get_mut(window[1]) {
            usage.traits.extend([
                format!("{before} _"),
                format!("_ {after}"),
                format!("_ {after} {next}"),
            ]);
            usage
                .traits
                .extend((before == "&").then(|| format!("#input {:?}", inputs.next())));
        }
    }
    usages
}
