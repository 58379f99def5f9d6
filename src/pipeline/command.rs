//! The commands that a report offers, to run a case again.

use super::tools::Tools;
use crate::c::compile::RETRY;
use crate::course::Suite;
use crate::intake::Work;
use crate::outcome::Failure;
use crate::text;
use crate::trial::Case;

/// The bytes of input that a command may hold. More would bury the report in a terminal.
const LONGEST_TYPED_INPUT: usize = 2_000;

/// `grader check` on `path` with `flags`, as a shell reads it back.
pub fn typed(path: Option<&str>, flags: &[(&str, Option<&str>)]) -> String {
    let mut words = vec!["grader".to_owned(), "check".to_owned()];
    words.extend(path.map(not_a_flag));
    for (flag, value) in flags {
        words.extend(
            value
                .iter()
                .flat_map(|value| [(*flag).to_owned(), not_a_flag(value)]),
        );
    }
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

/// The `grader check` for a student who has only their source. `None` if the built-in course, which
/// is all that they have, would not run the cases as this one does.
pub(super) fn for_student(tools: &Tools<'_>, work: &Work) -> Option<String> {
    let suite = tools.suite;
    let file = own_name(work);
    let assignment = (file != Some(&suite.settings.source)).then_some(suite.name());
    (tools.runs_as_built_in).then(|| typed(file, &[("-a", assignment)]))
}

/// Only a name of the student's own choosing is sure to be there; `check` finds any other.
fn own_name(work: &Work) -> Option<&str> {
    let source = work.source()?;
    (source.name.as_deref()).filter(|&name| name == source.main.path)
}

/// Gives each of `failures` its command: `check` with the case's name, or else one that needs
/// nothing but the source and a compiler.
pub(super) fn add_to(
    mut failures: Vec<Failure>,
    check: Option<&str>,
    suite: &Suite,
    work: &Work,
) -> Vec<Failure> {
    for failure in &mut failures {
        let case = &failure.case;
        let joint = if case.starts_with('-') { '=' } else { ' ' };
        failure.command = match check {
            Some(check) => format!("{check} --case{joint}{}", quoted(case)),
            None => {
                let case = suite.cases.iter().find(|it| it.name == *case);
                let run = case.map_or("./program".to_owned(), |it| run_by_hand(&*it.case));
                format!("{} && {run}", build_by_hand(suite, work))
            }
        };
    }
    failures
}

/// `gcc -Wall frog.c -o program`.
fn build_by_hand(suite: &Suite, work: &Work) -> String {
    let name = work.source().and_then(|source| source.name.as_deref());
    let source = not_a_flag(name.unwrap_or(&suite.settings.source));
    let (compiler, options) = (&suite.settings.compile[0], &suite.settings.compile[1..]);
    let mut words = vec![quoted(compiler.rsplit('/').next().unwrap_or(compiler))];
    for (index, word) in options.iter().enumerate() {
        // A path is one of the TA's machine. It goes, with the option that it belongs to.
        let takes_path = ["-I", "-L", "-include", "-isystem", "-iquote"].contains(&word.as_str())
            && options
                .get(index + 1)
                .is_some_and(|next| next.contains('/'));
        if !takes_path && !word.contains('/') {
            let word = word.replace("{program}", "program");
            words.push(quoted(&word.replace("{source}", &source)));
        }
        if word.contains("{source}") {
            let last = words.len() - 1;
            words.splice(last..last, course_words(suite, work));
        }
    }
    match words.iter().position(|word| *word == quoted(RETRY)) {
        Some(at) => {
            let (first, added) = (words[..at].join(" "), words[at + 1..].join(" "));
            format!("{first} || {first} {added}")
        }
        None => words.join(" "),
    }
}

/// What brings in the course's `files`, once they lie beside the student's. They come first, since of two
/// functions called `main` the linker then takes theirs.
fn course_words(suite: &Suite, work: &Work) -> Vec<String> {
    let code = suite.assignment.course_code();
    let has_twins = (work.source()).is_some_and(|it| !code.twins_in(it).is_empty());
    let mut words = Vec::from_iter(code.headers().next().map(|_| "-I.".to_owned()));
    words.extend(has_twins.then(|| "-Wl,-z,muldefs".to_owned()));
    words.extend(code.c_files().map(|it| quoted(&not_a_flag(&it.path))));
    words
}

/// `printf '2 2\n' | ./program`. A case with files is run in a new folder, so that none of the student's
/// own is written over. What the case asks for besides the output is shown afterwards.
fn run_by_hand(case: &dyn Case) -> String {
    let (given, effects) = (
        case.invocation(),
        case.effects().cloned().unwrap_or_default(),
    );
    let printf = |bytes: &[u8]| format!("printf '{}'", escaped(bytes));
    // A line break in a command would not survive a report.
    let word = |text: &str| match text.contains(char::is_control) {
        true => format!("$'{}'", escaped(text.as_bytes()).replace("%%", "%")),
        false => quoted(text),
    };
    let args: String = given
        .args
        .iter()
        .map(|it| format!(" {}", word(it)))
        .collect();
    if given.bytes() > LONGEST_TYPED_INPUT {
        let args = if args.len() > LONGEST_TYPED_INPUT {
            ""
        } else {
            &args
        };
        let what = if given.files.is_empty() {
            "input is"
        } else {
            "files and the input are"
        };
        return format!("./program{args}  # the {what} too long to give here");
    }
    let mut steps = Vec::new();
    for (path, bytes) in given.files.iter() {
        let folder = path.rsplit_once('/').map(|it| word(&not_a_flag(it.0)));
        steps.extend(folder.map(|it| format!("mkdir -p {it}")));
        steps.push(format!("{} > {}", printf(bytes), word(path)));
    }
    steps.push(format!("{} | ./program{args}", printf(&given.stdin)));
    steps.extend(
        effects
            .status
            .map(|_| r#"echo "exit status $?""#.to_owned()),
    );
    let texts = effects.files.iter().filter(|it| text::is_text(it.1));
    steps.extend(texts.map(|(path, _)| format!("cat {}", word(&not_a_flag(path)))));
    match (case.has_files(), steps.join("; ")) {
        (true, steps) => format!(
            r#"(d=$(mktemp -d) && cp program "$d" && cd "$d" || exit; {steps}; echo "in $d")"#
        ),
        (false, steps) => steps,
    }
}

/// `input` as a format of `printf`, to stand between single quotes.
fn escaped(input: &[u8]) -> String {
    let escape = |(index, &byte): (usize, &u8)| match byte {
        b'\n' => "\\n".to_owned(),
        b'%' => "%%".to_owned(),
        b' '..=b'~' if !b"'\\".contains(&byte) && (index, byte) != (0, b'-') => {
            char::from(byte).to_string()
        }
        _ => format!("\\{byte:03o}"),
    };
    input.iter().enumerate().map(escape).collect()
}

fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

/// What starts with a dash would be read as a flag.
fn not_a_flag(path: &str) -> String {
    format!("{}{path}", if path.starts_with('-') { "./" } else { "" })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_shell_prints_any_input_back() {
        let input: Vec<u8> = b"-1 %s\\n".iter().copied().chain(0..=255).collect();
        let script = format!("printf '{}'", super::escaped(&input));
        let shell = std::process::Command::new("sh")
            .args(["-c", &script])
            .output();
        assert_eq!(shell.unwrap().stdout, input);
    }
}
