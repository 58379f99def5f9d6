//! The entries of `adjustments.toml` that settle an item.

use std::fmt::Write;

use super::{ReviewItem, Subject};
use crate::flags::zero_by_rule;
use crate::outcome::{FlagName, Points};
use crate::report::wording::most_for_cases;
use crate::text;

/// The highest fee, in percent, that we suggest for grading a fix. The TA can edit it.
const USUAL_FEE: i64 = 15;
/// The most files or attempts that each get a suggested entry. More would crowd the page.
const OFFERED_FILES: usize = 6;
/// The time for each case that the entry for a slow program proposes.
const MORE_CPU_MS: u32 = 30_000;
const ZERO: &str = "score = 0";
const LOOKED_AT: &str = "Looked at.";

/// One way to settle an item.
pub struct Resolution {
    pub purpose: String,
    /// Whole entries for `adjustments.toml`.
    pub entries: String,
}

impl ReviewItem<'_> {
    /// The ways to settle it. The student reads most of the reasons, so they are worded for
    /// students.
    pub fn choices(&self) -> Vec<Resolution> {
        match self.subject {
            Subject::Error => {
                let files = self.record.staff.file_choices.iter().take(OFFERED_FILES);
                let files = files.map(|file| {
                    let purpose = format!("Grade {}", text::one_line(file));
                    let change = format!("file = {}", toml_string(file));
                    self.choice(&purpose, &[&change], "This file is the submission.")
                });
                let by_hand = self.choice("Give a score by hand", &[ZERO], "Scored by hand.");
                files.chain([by_hand]).collect()
            }
            Subject::Review(check) => [("waive", "kept"), ("confirm", "broken")]
                .map(|(key, word)| {
                    let change = format!("{key} = \"{}\"", check.name);
                    let reason = format!("Read by the staff: the rule is {word}.");
                    self.choice(&format!("The rule is {word}"), &[&change], &reason)
                })
                .into(),
            Subject::Flag(flag) => self.flag_choices(flag.name),
            Subject::Lack(_) => {
                vec![self.choice("It was not handed in", &["settle = \"missing\""], LOOKED_AT)]
            }
        }
    }

    fn flag_choices(&self, flag: FlagName) -> Vec<Resolution> {
        let settle = format!("settle = \"{flag}\"");
        let leave = |purpose| self.choice(purpose, &[&settle], LOOKED_AT);
        let other = match flag {
            FlagName::Resubmitted => {
                let staff = &self.record.staff;
                let carry = (!staff.set_aside.is_empty()).then(|| {
                    let purpose = "Keep the earlier decisions and marks";
                    self.choice(
                        purpose,
                        &["carry_over = true"],
                        "They hold for this attempt too.",
                    )
                });
                let others = staff.attempts.iter().rev().filter(|it| !it.counts);
                let others = others.take(OFFERED_FILES).map(|it| {
                    let purpose = format!("Let attempt {} count", it.number);
                    let change = format!("attempt = {}", it.number);
                    self.choice(&purpose, &[&change], "Decided by the staff.")
                });
                let choices = [leave("Grade this attempt as it is")].into_iter();
                return choices.chain(carry).chain(others).collect();
            }
            FlagName::OutOfTime => self.choice(
                "Run it again with more time for each case",
                &[&format!("cpu_ms = {MORE_CPU_MS}")],
                "The program is slow, and was given more time.",
            ),
            FlagName::ZeroByRule => {
                let rules = zero_by_rule::to_waive(&self.record.penalties);
                let waivers: Vec<String> =
                    rules.iter().map(|it| format!("waive = \"{it}\"")).collect();
                let waivers: Vec<&str> = waivers.iter().map(String::as_str).collect();
                self.choice("Waive the rule", &waivers, "Waived by the staff.")
            }
            FlagName::LateUnknown => return vec![leave("Count it as on time")],
            FlagName::Unmarked => return vec![leave("Go on without the mark")],
            FlagName::NearMiss if self.record.fix.is_some() => self.choice(
                "Grade the fix, for a fee in percent",
                &[&format!("accept_fix = {}", self.proposed_fee())],
                "A small slip; graded as mended, less a fee.",
            ),
            FlagName::NearMiss => self.choice(
                "Give back some of the points",
                &[&format!("points = {}", Points(self.lost().0 / 2)), &settle],
                "The answer is nearly right.",
            ),
            _ => self.choice("Give no points", &[ZERO, &settle], "Decided by the staff."),
        };
        vec![leave("Leave the score as it is"), other]
    }

    fn choice(&self, purpose: &str, changes: &[&str], reason: &str) -> Resolution {
        let (id, assignment) = (toml_string(&self.record.id), &self.record.assignment);
        let entry = |change: &&str| {
            format!(
                "[[adjust]]\nid = {id}\nassignment = \"{assignment}\"\n{change}\nreason = \"{reason}\"\n"
            )
        };
        Resolution {
            purpose: purpose.to_owned(),
            entries: changes
                .iter()
                .map(entry)
                .collect::<Vec<String>>()
                .join("\n"),
        }
    }

    /// The fee to suggest, in percent. It is at most half of the points that the bug loses, so that
    /// the student gains from the fix.
    fn proposed_fee(&self) -> i64 {
        USUAL_FEE.min(self.lost().0 * 50 / most_for_cases(self.record).0.max(1))
    }
}

/// `text` as a TOML string that survives a page and a clipboard: what is invisible is escaped.
fn toml_string(text: &str) -> String {
    let mut string = String::from('"');
    for character in text.chars() {
        let _ = match character {
            '"' | '\\' => write!(string, "\\{character}"),
            _ if character.is_control() || text::invisible_name(character).is_some() => {
                write!(string, "\\u{:04X}", character as u32)
            }
            _ => string.write_char(character),
        };
    }
    string + "\""
}

#[cfg(test)]
mod tests {
    use super::toml_string;

    #[test]
    fn any_id_reads_back_from_its_toml() {
        let every_character: String = ('\0'..='\u{3200}')
            .chain('\u{FE00}'..='\u{10010}')
            .collect();
        for id in ["", "O'Brien \"Bo\" \\", "'''", &every_character] {
            let table: toml::Table = format!("id = {}", toml_string(id)).parse().unwrap();
            assert_eq!(table["id"].as_str(), Some(id));
        }
    }
}
