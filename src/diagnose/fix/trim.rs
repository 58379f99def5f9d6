//! Leaves out of a fix every part that it can do without.

use std::ops::Range;

use similar::{Algorithm, DiffTag};

use super::verify::{Fixed, Verified, Verifier};
use crate::c::lex;
use crate::error::Result;

/// The most versions that are built. A fix with more parts is one slip that stands in many places.
const MOST_TRIES: usize = 24;

/// The work that trimming may do. Without a part, a program may run into its time limit on many inputs.
const BUDGET: u64 = 120_000;

/// Up to so many parts they are left out in pairs too, as the two braces of a block have to be.
const MOST_PAIRED_PARTS: usize = 5;

pub fn trim(verifier: &Verifier<'_>, mut fixed: Fixed) -> Result<Fixed> {
    let own = tokens(&verifier.attempt.source.main.text);
    verifier.budget.renew(BUDGET);
    let mut tries = (0..MOST_TRIES).take_while(|_| !verifier.budget.is_spent());
    'smaller: loop {
        let text = fixed.version.source.main.text.clone();
        let new = tokens(&text);
        let changes = similar::capture_diff_slices(Algorithm::Myers, &own, &new);
        let changes = changes.iter().filter(|it| it.tag() != DiffTag::Equal);
        let parts: Vec<(Range<usize>, Range<usize>)> =
            changes.map(|it| (it.old_range(), it.new_range())).collect();
        let mut choices: Vec<Vec<usize>> = (0..parts.len()).map(|it| vec![it]).collect();
        if fixed.version.edits > 1 && parts.len() <= MOST_PAIRED_PARTS {
            choices.extend((0..parts.len()).flat_map(|b| (0..b).map(move |a| vec![a, b])));
        }
        choices.retain(|left_out| left_out.len() < parts.len());
        for (left_out, _) in choices.iter().zip(&mut tries) {
            let mut smaller = new.clone();
            for (old, new) in left_out.iter().rev().map(|&it| parts[it].clone()) {
                smaller.splice(new, own[old].iter().copied());
            }
            let mut version = fixed.version.with_text(smaller.concat());
            version.edits = version.edits.min((parts.len() - left_out.len()) as u32);
            if let Verified::Fixed(smaller) = verifier.verify(version)?
                && (fixed.has_old_faults || !smaller.has_old_faults)
            {
                fixed = smaller;
                continue 'smaller;
            }
        }
        return Ok(fixed);
    }
}

/// All of `text`, cut after each token.
fn tokens(text: &[u8]) -> Vec<&[u8]> {
    let ends = lex::tokens(text)
        .map(|it| it.span().end)
        .chain([text.len()]);
    let mut start = 0;
    ends.map(|end| &text[std::mem::replace(&mut start, end)..end])
        .collect()
}
