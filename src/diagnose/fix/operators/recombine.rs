//! New branches, made from the branches that a program has.
//!
//! Branches of one shape differ in a few places, such as a step in `i` and a step in `j`. Places that
//! change together form a group. A new branch takes each group's text from one of the old ones.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use crate::c::outline::Outline;
use crate::c::parse::Node;
use crate::c::splice::{self, Splice};

/// How many bytes of new branches are made from one set of branches. More would cover branches that
/// differ in more places, and crowd other edits out of the shared build.
const MOST_BYTES: usize = 20_000;

/// Branches that can be recombined in more ways than this are too unlike to show a missing one.
const MOST_CHOICES: usize = 400;

/// How many new labels are tried. Each multiplies the new branches.
const MOST_LABELS: usize = 3;

/// A piece of the first branch in which the others differ from it.
struct Place<'a> {
    span: Range<usize>,
    /// Its text in each branch.
    texts: Vec<&'a str>,
    /// For a label or for tests of bounds: what a new branch may have there, likeliest first.
    fresh: Vec<String>,
}

/// The new branches that can be made of `branches`, each of which is some neighbouring nodes.
pub fn recombined(outline: &Outline<'_>, branches: &[Vec<Node<'_>>]) -> Vec<String> {
    let width = branches.first().map_or(0, Vec::len);
    let is_even = width > 0 && branches.iter().all(|it| it.len() == width);
    if !is_even || !(3..=16).contains(&branches.len()) {
        return Vec::new();
    }
    let mut places = Vec::new();
    for index in 0..width {
        let nodes: Vec<_> = branches.iter().map(|it| it[index]).collect();
        differences(outline, &nodes, &mut places);
    }
    let (fresh, places): (Vec<_>, Vec<_>) = places.into_iter().partition(|it| !it.fresh.is_empty());

    // A group is known by which branches agree in it: for each branch, the first that has its text.
    let mut groups: BTreeMap<Vec<usize>, Vec<&Place<'_>>> = BTreeMap::new();
    for place in &places {
        let texts: Vec<String> = place.texts.iter().map(|it| squeezed(it)).collect();
        let first = |text| texts.iter().position(|it| it == text).unwrap_or(0);
        let agreement = texts.iter().map(first).collect();
        groups.entry(agreement).or_default().push(place);
    }
    let taken_from = |places: &[&Place<'_>], branch: usize| -> Vec<Splice> {
        let splice = |it: &&Place<'_>| Splice::new(it.span.clone(), it.texts[branch]);
        places.iter().map(splice).collect()
    };
    let mut choices = vec![Vec::new()];
    for (agreement, places) in &groups {
        let sources = BTreeSet::from_iter(agreement.iter().copied()).into_iter();
        choices = extended(&choices, sources.map(|it| taken_from(places, it)));
        if choices.len() > MOST_CHOICES {
            return Vec::new();
        }
    }
    let old = (0..branches.len()).map(|branch| {
        let splices = groups.values().flat_map(|it| taken_from(it, branch));
        splices.map(|it| squeezed(&it.text)).collect::<Vec<_>>()
    });
    let old: HashSet<_> = old.collect();
    let is_new = |choice: &Vec<Splice>| {
        !old.contains(&Vec::from_iter(choice.iter().map(|it| squeezed(&it.text))))
    };
    // Where nothing else can be new, an old branch under a new label is.
    if fresh.is_empty() || choices.iter().any(is_new) {
        choices.retain(is_new);
    }
    let span = branches[0][0].start_byte()..branches[0][width - 1].end_byte();
    let most = MOST_BYTES / span.len().max(100);
    for place in &fresh {
        let splice = |text| vec![Splice::new(place.span.clone(), text)];
        choices = extended(&choices, place.fresh.iter().map(splice));
        choices.truncate(most);
    }
    let text = outline.text.as_bytes();
    let branch = |it: &Vec<Splice>| splice::readable(&splice::spliced(text, span.clone(), it));
    choices.iter().take(most).map(branch).collect()
}

/// Each of `choices` with each of `options`, in the order of the options.
fn extended(
    choices: &[Vec<Splice>],
    options: impl Iterator<Item = Vec<Splice>>,
) -> Vec<Vec<Splice>> {
    let with = |option: Vec<Splice>| choices.iter().map(move |it| [&it[..], &option].concat());
    options.flat_map(with).collect()
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The operands of the chain of `operator` that `node` is: just `node`, if it is none.
pub fn operands<'a>(outline: &Outline<'_>, mut node: Node<'a>, operator: &str) -> Vec<Node<'a>> {
    let mut operands = Vec::new();
    while outline.field(node, "operator") == operator
        && let Some(left) = node.child_by_field_name("left")
    {
        operands.extend(node.child_by_field_name("right"));
        node = left;
    }
    operands.push(node);
    operands.reverse();
    operands
}

/// Adds the smallest places in which `nodes` differ.
fn differences<'a>(outline: &Outline<'a>, nodes: &[Node<'_>], places: &mut Vec<Place<'a>>) {
    let texts: Vec<&str> = nodes.iter().map(|it| outline.of(*it)).collect();
    if texts.iter().all(|it| squeezed(it) == squeezed(texts[0])) {
        return;
    }
    fn children(node: Node<'_>) -> Vec<Node<'_>> {
        node.children(&mut node.walk())
            .filter(|it| it.kind() != "comment")
            .collect()
    }
    let all = match without_bounds(outline, nodes) {
        Some((bounds, others)) => {
            places.push(bounds);
            others
        }
        None => {
            let all: Vec<Vec<Node<'_>>> = nodes.iter().map(|it| children(*it)).collect();
            let is_alike = (nodes.iter().zip(&all))
                .all(|(node, own)| node.kind() == nodes[0].kind() && own.len() == all[0].len());
            if !is_alike || all[0].is_empty() || nodes[0].kind().ends_with("_literal") {
                let (span, fresh) = (nodes[0].byte_range(), new_labels(outline, &texts));
                return places.push(Place { span, texts, fresh });
            }
            all
        }
    };
    for index in 0..all[0].len() {
        let nodes: Vec<_> = all.iter().map(|it| it[index]).collect();
        differences(outline, &nodes, places);
    }
}

/// Splits conditions such as `j >= 2 && a[i][j - 1] == 's'` into their tests of bounds and their
/// other operands. Each branch has its own bounds, so a new one may take any one or two of them all.
fn without_bounds<'a, 'b>(
    outline: &Outline<'a>,
    conditions: &[Node<'b>],
) -> Option<(Place<'a>, Vec<Vec<Node<'b>>>)> {
    let is_bound = |it: &Node<'_>| ["<", "<=", ">", ">="].contains(&outline.field(*it, "operator"));
    let (mut bounds, mut others) = (Vec::new(), Vec::new());
    for &condition in conditions {
        let mut operands = operands(outline, condition, "&&");
        let start = operands.iter().position(is_bound)?;
        let count = operands[start..]
            .iter()
            .take_while(|it| is_bound(it))
            .count();
        bounds.push(operands.drain(start..start + count).collect::<Vec<_>>());
        others.push(operands);
    }
    // Branches that all test every side differ as their indices do.
    let tests_all_sides = bounds
        .iter()
        .all(|it| it.len() > 2 && it.len() == bounds[0].len());
    if tests_all_sides || others.iter().any(|it| it.len() != others[0].len()) {
        return None;
    }
    let mut seen = HashSet::new();
    let tests = bounds.iter().flatten().map(|it| outline.of(*it));
    let tests: Vec<&str> = tests
        .filter(|it| seen.insert(squeezed(it)))
        .take(8)
        .collect();
    let mut fresh: Vec<String> = tests.iter().map(|&it| it.to_owned()).collect();
    for (index, second) in tests.iter().enumerate() {
        fresh.extend(
            tests[..index]
                .iter()
                .map(|first| format!("{first} && {second}")),
        );
    }
    let span = bounds[0].first()?.start_byte()..bounds[0].last()?.end_byte();
    let texts = Vec::new();
    Some((Place { span, texts, fresh }, others))
}

/// If each branch has its own number or name in `texts`: others of that kind, which no branch has.
fn new_labels(outline: &Outline<'_>, texts: &[&str]) -> Vec<String> {
    if BTreeSet::from_iter(texts).len() < texts.len() {
        return Vec::new();
    }
    let numbers: Option<BTreeSet<u16>> = texts.iter().map(|it| it.parse().ok()).collect();
    let mut labels: Vec<String> = Vec::new();
    if let Some(numbers) = numbers
        && let (Some(&least), Some(&most)) = (numbers.first(), numbers.last())
    {
        // A hole between two labels is likelier than one at an end.
        let ends = [most.checked_add(1), least.checked_sub(1)];
        let all = (least..most).take(40).chain(ends.into_iter().flatten());
        labels.extend(all.map(|it| it.to_string()));
    }
    let names = |kind| Vec::from_iter(outline.all(kind).map(|it| outline.field(it, "name")));
    let functions = outline
        .functions
        .iter()
        .map(|it| it.0)
        .filter(|&it| it != "main");
    for mut kind in [
        names("enumerator"),
        names("preproc_def"),
        functions.collect(),
    ] {
        if texts.iter().all(|it| kind.contains(it)) {
            // The name that was forgotten is hardly used.
            kind.sort_by_cached_key(|it| outline.text.matches(it).count());
            labels.extend(kind.into_iter().map(str::to_owned));
        }
    }
    labels.retain(|it| !texts.contains(&it.as_str()));
    labels.truncate(MOST_LABELS);
    labels
}
