//! Compares only what the course's pattern finds in an output, so that all else is the student's to word.

use std::ops::Range;

use regex::bytes::Regex;
use serde::{Serialize, Serializer};

use super::spot::{Spot, trim_end};
use super::{Circumstances, Comparison, message};
use crate::assignment::reading::Complaint;
use crate::outcome::{Fault, Judgement, Verdict};
use crate::text;

/// The value of the key `extract`.
#[derive(Clone, Debug)]
pub struct Extract(Regex);

impl PartialEq for Extract {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_str() == other.0.as_str()
    }
}

impl Serialize for Extract {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.0.as_str())
    }
}

impl Extract {
    pub fn new(pattern: &str) -> Result<Self, regex::Error> {
        Regex::new(pattern).map(Self)
    }

    pub fn finds_any_in(&self, text: &[u8]) -> bool {
        self.parts(text).next().is_some()
    }

    /// The matches in `text`, or their groups if the pattern has any. Empty ones do not count.
    fn parts<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
        let groups = usize::from(self.0.captures_len() > 1)..self.0.captures_len();
        let parts = (self.0.captures_iter(text)).flat_map(move |found| {
            groups
                .clone()
                .filter_map(move |it| Some(found.get(it)?.range()))
        });
        parts.filter(|it| !it.is_empty())
    }

    /// Holds the parts of `output` against those of `answer`, in order.
    pub fn judge(
        &self,
        comparison: Comparison,
        output: &[u8],
        answer: &[u8],
        circumstances: Circumstances<'_>,
    ) -> Judgement {
        let quote =
            |text, part: Range<usize>| Spot::start_of(text).moved_to(part.start).quote(part);
        let line = |part: &Range<usize>| Spot::start_of(output).moved_to(part.start).line_number();
        let pattern = text::excerpt(self.0.as_str().as_bytes(), 1, 80);
        let at = |part: Range<usize>, says: String| {
            let (line, found) = (line(&part), quote(output, part));
            Complaint::at(line, format!("output line {line} has {found} {says}"))
        };
        let (mut printed, mut slip) = (self.parts(output), None);
        for wanted in self.parts(answer) {
            let Some(found) = printed.next() else {
                if trim_end(output).is_empty() {
                    return message::no_output(output).judgement(Fault::NoOutput);
                }
                let spot = Spot::start_of(answer).moved_to(wanted.start);
                let says = format!(
                    "the output has nothing in the place of {}, from the answer's line {}. What is \
                     looked for is the pattern {pattern}",
                    quote(answer, wanted),
                    spot.quote(spot.line())
                );
                return Complaint::without_line(says).judgement(Fault::Mismatch);
            };
            let texts = (&output[found.clone()], &answer[wanted.clone()]);
            let complaint = || {
                at(
                    found,
                    format!("where the answer has {}", quote(answer, wanted)),
                )
            };
            match comparison.judge(texts.0, texts.1, circumstances).verdict {
                Verdict::Accepted => {}
                Verdict::Presentation => slip = slip.or_else(|| Some(complaint())),
                _ => return complaint().judgement(Fault::Mismatch),
            }
        }
        match (printed.next(), slip) {
            (Some(extra), _) => {
                let says = format!(
                    "as well, which fits the pattern {pattern}, but the answer has no more"
                );
                at(extra, says).judgement(Fault::Mismatch)
            }
            (None, Some(slip)) => slip.judgement(Fault::Layout),
            (None, None) => Judgement::plain(
                Verdict::Accepted,
                "the output has what the answer has".to_owned(),
            ),
        }
    }
}
