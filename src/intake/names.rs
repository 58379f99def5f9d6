//! What a file's or a folder's name tells.

use super::submission::{Query, WantedSource};
use crate::text;

const SOURCE_ENDINGS: [&str; 5] = [".c", ".cpp", ".cc", ".cxx", ".c++"];
const ARCHIVE_ENDINGS: [&str; 13] = [
    ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".zip", ".tgz", ".tar", ".gz", ".rar", ".7z",
    ".bz2", ".xz", ".zst",
];
const BACKUP_ENDINGS: [&str; 7] = ["~", "#", ".bak", ".orig", ".old", ".save", ".swp"];

/// The reason that is given for ignoring a name that starts with a dot.
pub const HIDDEN: &str = "a hidden file or folder";

/// Words that people use to name folders and files of work. Such a name is not a student's.
const COMMON_WORDS: &str = "answer answers assignment attempt backup bin build class code copy \
    course debug doc docs download downloads draft example examples exercise file files final \
    first game helper helpers homework hw inc include lab lib main my new odev old one part \
    program project release second section solution solutions source sources src student students \
    submission submissions task test tests try two util utils v version work";

fn strip_ending<'a>(name: &'a str, endings: &[&str]) -> Option<&'a str> {
    endings.iter().find_map(|ending| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(stem)
    })
}

/// The stem of a name that stands for C source: `a.c`, `a.C`, `a.cpp`, `a.c.txt`, `a.c.c`.
pub fn source_stem(name: &str) -> Option<&str> {
    let name = name.trim_end_matches([' ', '.']);
    let name = strip_ending(name, &[".txt"]).unwrap_or(name);
    let stem = strip_ending(name, &SOURCE_ENDINGS)?;
    Some(strip_ending(stem, &SOURCE_ENDINGS).unwrap_or(stem))
}

/// The stem of a name that stands for an archive, whether or not we read its format.
pub fn archive_stem(name: &str) -> Option<&str> {
    strip_ending(name, &ARCHIVE_ENDINGS)
}

/// A file's name without its ending.
pub fn stem(name: &str) -> &str {
    let plain = || name.rsplit_once('.').map(|(stem, _)| stem);
    let stem = source_stem(name).or(archive_stem(name)).or_else(plain);
    stem.filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// Whether a file with this name may still be source: `a.txt`, or `a` alone.
pub fn is_plain_text(name: &str) -> bool {
    !is_backup(name) && (!name.contains('.') || strip_ending(name, &[".txt"]).is_some())
}

/// Whether an editor made the file as a copy of another.
pub fn is_backup(name: &str) -> bool {
    strip_ending(name, &BACKUP_ENDINGS).is_some()
}

/// The reason to ignore an entry of this name wherever it is, if there is one.
pub fn junk(name: &str) -> Option<&'static str> {
    let is_any = |names: &[&str]| names.iter().any(|junk| junk.eq_ignore_ascii_case(name));
    if name.starts_with("._")
        || name.ends_with(":Zone.Identifier")
        || is_any(&["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"])
    {
        Some("made by the operating system")
    } else if name.starts_with("~$") || name.starts_with(".#") {
        Some("an editor's lock file")
    } else if name.starts_with('.') && source_stem(name).is_none() {
        Some(HIDDEN)
    } else {
        None
    }
}

/// Whether a folder inside a submission is one that a tool fills.
pub fn is_tool_folder(name: &str) -> bool {
    let tools = [
        "node_modules",
        "target",
        "CMakeFiles",
        "__pycache__",
        "venv",
    ];
    tools.contains(&name) || name.ends_with(".dSYM")
}

/// Whether `name` holds the assignment's name or the stem of its source, as a word.
fn mentions(name: &str, wanted: &WantedSource) -> bool {
    let name = name.to_lowercase();
    [wanted.assignment, stem(wanted.source)].iter().any(|word| {
        let word = word.to_lowercase();
        name.match_indices(&word).any(|(start, _)| {
            let rest = &name[start + word.len()..];
            let rest = rest.strip_prefix('s').unwrap_or(rest);
            let goes_on = if word.ends_with(|last: char| last.is_ascii_digit()) {
                rest.starts_with(|next: char| next.is_ascii_digit())
            } else {
                rest.starts_with(char::is_alphabetic)
            };
            !goes_on && !name[..start].ends_with(char::is_alphabetic)
        })
    })
}

/// The one assignment that `name` stands for or mentions.
pub fn assignment(name: &str, query: &Query) -> Option<&'static str> {
    let only = |fits: &dyn Fn(&WantedSource) -> bool| {
        let mut fitting = query.assignments.iter().filter(|wanted| fits(wanted));
        let first = fitting.next()?;
        fitting.next().is_none().then_some(first.assignment)
    };
    only(&|wanted| wanted.source == name).or_else(|| only(&|wanted| mentions(name, wanted)))
}

/// Whether `stem` is made of words such as `src`, `lab4` or an assignment's name, and so is
/// unlikely to be a student's name.
pub fn is_common(stem: &str, query: &Query) -> bool {
    let stem = stem.to_lowercase();
    let is_common = |word: &str| {
        let is_word = |name: &str| {
            let mut words = name.split(|letter: char| !letter.is_alphabetic());
            words.any(|own| own.eq_ignore_ascii_case(word))
        };
        let mut assignments = query.assignments.iter();
        COMMON_WORDS.split(' ').any(|common| common == word)
            || assignments.any(|it| is_word(it.assignment) || is_word(self::stem(it.source)))
    };
    let words = stem.split(|letter: char| !letter.is_alphabetic());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let mut numbers = stem.split(|digit: char| !digit.is_ascii_digit());
    // `student1` is a person, though `students` is not.
    let is_numbered_person = matches!(words[..], ["student" | "submission"] if words[0] != stem);
    !words.is_empty()
        && !is_numbered_person
        && words.into_iter().all(is_common)
        && numbers.all(|number| number.len() <= 2)
}

/// Whether a source is named for an assignment and for no student, however sloppily.
pub fn is_named_for_assignment(name: &str, query: &Query) -> bool {
    source_stem(name).is_some_and(|stem| is_common(stem, query))
        && assignment(name, query).is_some()
}

/// Whether `name` is an assignment's `source`, but for its capitals and its ending.
pub fn is_source_name(name: &str, query: &Query) -> bool {
    let mut stems = query.assignments.iter().map(|it| stem(it.source));
    source_stem(name).is_some_and(|own| stems.any(|it| it.eq_ignore_ascii_case(own)))
}

/// The pattern of a student number: `e1234567` gives `e0000000`. `None` if `id` does not have three
/// digits in a row.
pub fn id_pattern(id: &str) -> Option<String> {
    let id_pattern = id
        .to_lowercase()
        .replace(|digit: char| digit.is_ascii_digit(), "0");
    id_pattern.contains("000").then_some(id_pattern)
}

/// Up to six `names` as prose: "a, b and c".
pub fn list<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let shown = |name: T| text::file_name(name.as_ref());
    let mut names: Vec<String> = names.into_iter().map(shown).collect();
    if names.len() > 6 {
        let more = names.split_off(5).len();
        names.push(format!("{more} more"));
    }
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
