//! The rule `file-name`.

use crate::c::source::Source;
use crate::outcome::{Place, Rule, RuleCheck, RuleResult};
use crate::text;

pub fn check(source: &Source, wanted: &str) -> RuleCheck {
    let (result, message) = match source.name.as_deref() {
        None => {
            let message = "the file is named after the student, so its own name is not known";
            (RuleResult::Pass, message.to_owned())
        }
        Some(name) if name == wanted => (RuleResult::Pass, format!("the file is named {wanted}")),
        Some(name) => {
            let shown = match hard_to_see(name, wanted) {
                Some(difference) => format!("\"{}\", with {difference}", text::one_line(name)),
                None => text::file_name(name),
            };
            let message = format!("the file is named {shown}, but must be named exactly {wanted}");
            (RuleResult::Fail, message)
        }
    };
    RuleCheck {
        name: Rule::FileName,
        result,
        place: Place {
            file: Some(source.main.path.clone()),
            ..Place::default()
        },
        message,
    }
}

/// The first character in which `name` differs from `wanted`, if a reader could overlook it.
fn hard_to_see(name: &str, wanted: &str) -> Option<String> {
    let mut expected = wanted.chars();
    let (at, odd) = name
        .char_indices()
        .find(|&(_, it)| expected.next() != Some(it))?;
    let (before, after) = (&name[..at], &name[at + odd.len_utf8()..]);
    let what = match (odd, text::invisible_name(odd)) {
        // That of "frog (2).c" is plain to see.
        (' ', _) if name.replace(' ', "") != wanted => return None,
        (' ', _) => "a space".to_owned(),
        ('\t', _) => "a tab".to_owned(),
        // `text::file_name` names these.
        (_, Some(_)) => return None,
        _ if odd.is_ascii_graphic() => return None,
        _ => format!("the character U+{:04X}", u32::from(odd)),
    };
    Some(match (before, after.trim()) {
        ("", _) => format!("{what} at its start"),
        (_, "") => format!("{what} at its end"),
        _ => format!("{what} after \"{before}\""),
    })
}

#[cfg(test)]
mod tests {
    use super::hard_to_see;

    #[test]
    fn a_difference_that_cannot_be_seen_is_named() {
        for (name, difference) in [
            ("frog.c ", Some("a space at its end")),
            (" frog.c", Some("a space at its start")),
            ("frog .c", Some("a space after \"frog\"")),
            ("frog.c\t", Some("a tab at its end")),
            ("fr\u{43E}g.c", Some("the character U+043E after \"fr\"")),
            ("frog (2).c", None),
            ("Frog.c", None),
            ("frog", None),
        ] {
            assert_eq!(hard_to_see(name, "frog.c").as_deref(), difference);
        }
    }
}
