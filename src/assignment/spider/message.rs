//! Finding the message that a field is unsolvable, however it is spelled.

use grader_reference::spider::UNSOLVABLE;

/// How nearly a line says that there is no ideal field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// "No ideal solution", "not an ideal field". Before a solution, this is a debug line.
    Loose,
    /// "no ideal field", "There is no ideal filed."
    Near,
    /// The message to the letter, somewhere in the line.
    Exact,
}

/// The message in one line.
pub struct Mention {
    pub likeness: Likeness,
    /// Whether the line holds other text too, such as a prompt.
    pub has_other_text: bool,
}

/// The message in `line`, if it holds one.
pub fn find(line: &[u8]) -> Option<Mention> {
    let exact = UNSOLVABLE.as_bytes();
    if let Some(start) = line.windows(exact.len()).position(|window| window == exact) {
        let (before, after) = (line[..start].trim_ascii(), &line[start + exact.len()..]);
        let is_alone = before.is_empty() && after.is_empty();
        // Quotes or more exclamation marks are a way to spell it.
        let is_respelled = !is_alone
            && before
                .iter()
                .chain(after)
                .all(|byte| b"!.\"' ".contains(byte));
        return Some(Mention {
            likeness: if is_respelled {
                Likeness::Near
            } else {
                Likeness::Exact
            },
            has_other_text: !is_alone && !is_respelled,
        });
    }
    let starts = (0..line.len()).filter(|&start| match &line[start..] {
        [b'N', b'o' | b'O', ..] => true,
        [b'n', b'o', ..] => !line[..start].last().is_some_and(u8::is_ascii_alphabetic),
        _ => false,
    });
    let mentions = starts.filter_map(|start| Some((likeness(&line[start + 2..])?, start)));
    let (likeness, start) = mentions.max()?;
    let has_other_text = line[..start].iter().any(|byte| b":?>".contains(byte));
    Some(Mention {
        likeness,
        has_other_text,
    })
}

/// How nearly "no" and then `rest` is the message.
fn likeness(rest: &[u8]) -> Option<Likeness> {
    const WANTED: &str = "idealfield";
    let rest = &rest[..rest.len().min(40)];
    // A flood of debug lines must not pay for the comparison below.
    let start = &rest[..rest.len().min(12)];
    let holds = |pair: &&[u8]| start.windows(2).any(|two| two.eq_ignore_ascii_case(pair));
    if b"ideal".windows(2).filter(holds).count() < 2 {
        return None;
    }
    let letters = String::from_utf8_lossy(rest)
        .replace('ﬁ', "fi")
        .to_ascii_lowercase();
    let letters: String = letters.chars().filter(char::is_ascii_alphabetic).collect();
    let is_near = |letters: &str| {
        strsim::osa_distance(letters.get(..WANTED.len()).unwrap_or(letters), WANTED) <= 2
    };
    match letters.strip_prefix('t') {
        Some(negated) => is_near(negated.trim_start_matches(['a', 'n'])).then_some(Likeness::Loose),
        None if is_near(&letters) => Some(Likeness::Near),
        None => letters.starts_with("ideal").then_some(Likeness::Loose),
    }
}
