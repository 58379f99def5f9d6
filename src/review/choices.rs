//! The usual ways to settle an item, each as entries of `adjustments.toml`.

use serde::Serialize;
use serde_json::{Value, json};

use crate::flags::zero_by_rule;
use crate::outcome::{FlagName, Named, Points, Record};
use crate::report::review_items::{ReviewItem, Subject};
use crate::score::suggested_fee;
use crate::text;

/// The most files or attempts that each get a choice. More would crowd the page.
const OFFERED_FILES: usize = 6;
/// The time for each case that the choice for a slow program proposes.
const MORE_CPU_MS: u32 = 30_000;
const LOOKED_AT: &str = "Looked at.";

/// One way to settle an item.
#[derive(Serialize)]
pub struct Choice {
    purpose: String,
    /// The key and the value of each entry.
    changes: Vec<Value>,
    /// The student reads most reasons, so they are worded for students.
    reason: String,
}

fn choice(purpose: &str, changes: &[Value], reason: &str) -> Choice {
    Choice {
        purpose: purpose.to_owned(),
        changes: changes.to_vec(),
        reason: reason.to_owned(),
    }
}

/// For a program that earns little, and that no fix explains.
pub fn for_low_score(record: &Record) -> Vec<Choice> {
    let points = json!({"points": record.lost_on_cases().0 / 400});
    vec![
        choice(
            "Leave the score as it is",
            &[json!({"settle": "low-score"})],
            LOOKED_AT,
        ),
        choice(
            "Give points for what is right",
            &[points],
            "Parts of the program are right.",
        ),
    ]
}

pub fn of(item: &ReviewItem<'_>) -> Vec<Choice> {
    match item.subject {
        Subject::Error => {
            let files = item.record.staff.file_choices.iter().take(OFFERED_FILES);
            let files = files.map(|file| {
                let purpose = format!("Grade {}", text::one_line(file));
                choice(
                    &purpose,
                    &[json!({"file": file})],
                    "This file is the submission.",
                )
            });
            let by_hand = choice(
                "Give a score by hand",
                &[json!({"score": 0})],
                "Scored by hand.",
            );
            files.chain([by_hand]).collect()
        }
        Subject::Review(check) => [("waive", "kept"), ("confirm", "broken")]
            .map(|(key, word)| {
                let reason = format!("Read by the staff: the rule is {word}.");
                choice(
                    &format!("The rule is {word}"),
                    &[json!({key: check.name})],
                    &reason,
                )
            })
            .into(),
        Subject::Flag(flag) => for_flag(item.record, flag.name),
        Subject::Lack(_) => vec![choice(
            "It was not handed in",
            &[json!({"settle": "missing"})],
            LOOKED_AT,
        )],
    }
}

/// The first always leaves the score as it is.
fn for_flag(record: &Record, flag: FlagName) -> Vec<Choice> {
    let settle = json!({"settle": flag.name()});
    let leave = |purpose| choice(purpose, std::slice::from_ref(&settle), LOOKED_AT);
    let other = match flag {
        FlagName::Resubmitted => {
            let staff = &record.staff;
            let carry = (!staff.set_aside.is_empty()).then(|| {
                let purpose = "Keep the earlier decisions and marks";
                choice(
                    purpose,
                    &[json!({"carry_over": true})],
                    "They hold for this attempt too.",
                )
            });
            let others = staff.attempts.iter().rev().filter(|it| !it.counts);
            let others = others.take(OFFERED_FILES).map(|it| {
                let purpose = format!("Let attempt {} count", it.number);
                choice(
                    &purpose,
                    &[json!({"attempt": it.number})],
                    "Decided by the staff.",
                )
            });
            let choices = [leave("Grade this attempt as it is")].into_iter();
            return choices.chain(carry).chain(others).collect();
        }
        FlagName::OutOfTime => choice(
            "Run it again with more time for each case",
            &[json!({"cpu_ms": MORE_CPU_MS})],
            "The program is slow, and was given more time.",
        ),
        FlagName::ZeroByRule => {
            let rules = zero_by_rule::to_waive(&record.penalties);
            let waivers: Vec<Value> = rules.iter().map(|it| json!({"waive": it})).collect();
            choice("Waive the rule", &waivers, "Waived by the staff.")
        }
        FlagName::LateUnknown => return vec![leave("Count it as on time")],
        FlagName::Unmarked => return vec![leave("Go on without the mark")],
        FlagName::NearMiss if record.fix.is_some() => choice(
            "Grade the fix, for a fee",
            &[
                json!({"accept_fix": suggested_fee(record.lost_on_cases(), record.most_for_cases())}),
            ],
            "Graded as mended, less a fee.",
        ),
        FlagName::NearMiss => choice(
            "Give back some of the points",
            &[
                json!({"points": Points(record.lost_on_cases().0 / 2)}),
                settle.clone(),
            ],
            "The answer is nearly right.",
        ),
        _ => choice(
            "Give no points",
            &[json!({"score": 0}), settle.clone()],
            "Decided by the staff.",
        ),
    };
    vec![leave("Leave the score as it is"), other]
}
