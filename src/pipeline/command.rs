//! The `grader check` commands that a report offers.

use super::tools::Tools;
use crate::export::github::CONFIG;
use crate::intake::Work;

/// `grader check` on `path` with `flags`, as a shell reads it back.
pub fn typed(path: Option<&str>, flags: &[(&str, Option<&str>)]) -> String {
    // What starts with a dash would be read as a flag.
    let plain = |word: &str| format!("{}{word}", if word.starts_with('-') { "./" } else { "" });
    let mut words = vec!["grader".to_owned(), "check".to_owned()];
    words.extend(path.map(plain));
    for (flag, value) in flags {
        words.extend(
            value
                .iter()
                .flat_map(|value| [(*flag).to_owned(), plain(value)]),
        );
    }
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

/// The command for a student who is elsewhere: beside their source, or, if the course does not
/// run programs as the built-in one does, in a repository with the course's export.
pub(super) fn for_student(tools: &Tools<'_>, work: &Work) -> String {
    let suite = tools.suite;
    // Only a name of the student's own choosing is sure to be there; `check` finds any other.
    let file = match work {
        Work::Source(source) => source
            .name
            .as_deref()
            .filter(|&name| name == source.main.path),
        _ => None,
    };
    // Several exercises may share the name of their source.
    let is_plain = file == Some(&suite.settings.source) && suite.assignment.as_exercise().is_none();
    let assignment = (!is_plain).then_some(suite.name());
    typed(
        file,
        &[
            ("-a", assignment),
            ("--config", (!tools.runs_as_built_in).then_some(CONFIG)),
        ],
    )
}
