//! Finding the message that a field is unsolvable, however it is spelled.

use grader_reference::spider::UNSOLVABLE;

/// How nearly a line says that there is no ideal field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// A course's own message at the end of other text: "moves left: 0", "that jump is impossible".
    /// Beside a solution, this is a debug line.
    Faint,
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

/// The message `no_solution` in `line`, if it holds it. Where a course has its own, the built-in
/// one is a way to misspell that.
pub fn find(no_solution: &str, line: &[u8]) -> Option<Mention> {
    if no_solution == UNSOLVABLE {
        return find_built_in(line);
    }
    find_own(no_solution, line).or_else(|| {
        let mention = find_built_in(line)?;
        Some(Mention {
            likeness: mention.likeness.min(Likeness::Near),
            ..mention
        })
    })
}

/// A course's message may be as short as "NO" or "-1", which other lines can hold by chance.
fn find_own(message: &str, line: &[u8]) -> Option<Mention> {
    /// From this many letters on, a message is not printed by chance, and still known with a slip
    /// of the keys. Fewer would take debug lines for it.
    const TELLING: usize = 8;
    let mention = |likeness, has_other_text| {
        Some(Mention {
            likeness,
            has_other_text,
        })
    };
    let line = String::from_utf8_lossy(line.trim_ascii());
    if line == message {
        return mention(Likeness::Exact, false);
    }
    let [said, wanted] = [&*line, message].map(bare);
    let slips = (wanted.chars().count() / TELLING).min(2);
    if slips > 0 && line.contains(message) && said != wanted {
        return mention(Likeness::Exact, true);
    }
    let is_near = |said: &str| {
        said.len().abs_diff(wanted.len()) <= 2 * slips
            && strsim::osa_distance(said, &wanted) <= slips
    };
    // Without its signs, "-1" would be any count, and "???" any line of dashes.
    let has_words = wanted.contains(char::is_alphabetic);
    if has_words && is_near(&said) {
        return mention(Likeness::Near, false);
    }
    let last_piece = line.rsplit([':', '?', '>']).next().unwrap_or_default();
    let stands_apart = |before: &str| !before.ends_with(char::is_alphanumeric);
    let is_at_end = line.strip_suffix(message).is_some_and(stands_apart)
        || has_words && is_near(&bare(last_piece))
        || slips > 0 && said.contains(&wanted);
    mention(Likeness::Faint, last_piece.len() < line.len()).filter(|_| is_at_end)
}

/// The letters and digits of `text`, in lower case.
fn bare(text: &str) -> String {
    let kept = text.chars().filter(|it| it.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}

fn find_built_in(line: &[u8]) -> Option<Mention> {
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
