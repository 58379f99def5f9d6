//! Completes an attempt of format 1 when its download is graded again.

use super::attempt::Attempt;
use super::files::Files;
use super::term::Row;
use crate::error::Result;
use crate::intake::{Arrival, Work};
use crate::score::Change;

/// Looks among `arrivals` for the imported attempt of `row`, and completes it. Where only the TA's
/// corrected copy was kept, the latest is taken for it, as a guess.
pub fn recognise(row: &mut Row, arrivals: &[Arrival], files: &Files) -> Result<()> {
    let imported = row.attempts.iter_mut().find(|it| it.imported.is_some());
    let Some((attempt, record)) =
        imported.and_then(|it| it.imported.clone().map(|record| (it, record)))
    else {
        return Ok(());
    };
    let changes = || {
        row.decisions
            .iter()
            .filter(|it| it.for_attempt == Some(attempt.number))
            .map(|it| &it.decision.change)
    };
    let chosen = changes().rev().find_map(|it| {
        if let Change::File(file) = it {
            Some(file)
        } else {
            None
        }
    });
    let is_corrected = changes().any(|it| matches!(it, Change::Source(_)));
    let mut found = None;
    for arrival in arrivals {
        let (mut whole, mut graded) = (Attempt::default(), arrival.submission.clone());
        whole.update(arrival, files)?;
        let has_file = chosen.is_none_or(|file| whole.choose(file, &mut graded, files).is_ok());
        let is_same = match &graded.work {
            Work::Source(source) => Some(source.digest()) == record.source_digest,
            _ => record.source_digest.is_none(),
        };
        if has_file && (is_same || is_corrected) {
            found = Some(arrival);
        }
    }
    let Some(arrival) = found else {
        return Ok(());
    };
    attempt.update(arrival, files)?;
    attempt.is_guessed = is_corrected;
    Ok(())
}
