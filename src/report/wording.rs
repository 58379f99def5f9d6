//! What the terminal and the pages say in the same words.

use std::collections::BTreeMap;

use crate::outcome::{
    CaseResult, DiffLine, Fix, FixShape, GivenFile, Points, Record, Status, Verdict,
};
use crate::text;

/// The most lines shown of the changes between two versions of a program.
const DIFF_LINES: usize = 300;
/// The most bytes shown of a line of source, which may be enormous.
pub const SOURCE_WIDTH: usize = 200;

/// Where a verified fix is, without giving it away. It says nothing of its size: one edit may be
/// most of what the program has to do.
pub fn fix_sentence(record: &Record, fix: &Fix) -> String {
    let FixShape {
        changed,
        missing_after,
    } = &fix.shape;
    let on = source_lines(changed);
    let missing = match missing_after.len() {
        1 => "a line is missing".to_owned(),
        lines => format!("{lines} lines are missing"),
    };
    let (at_top, below) = missing_after.split_at(missing_after.partition_point(|&it| it == 0));
    let gaps = match (at_top, below) {
        ([], _) => format!("after {}", source_lines(below)),
        (_, []) => "at the top of the source".to_owned(),
        _ => format!("at the top and after {}", source_lines(below)),
    };
    let sentence = match (&changed[..], missing_after.len(), fix.edits) {
        ([], 0, _) => format!("a change on {} makes", source_lines(&fix.lines)),
        ([_], 0, 1) => format!("one change on {on} makes"),
        (_, 0, _) => format!("changes on {on} make"),
        ([], 1, _) => format!("{missing} {gaps}. Adding it makes"),
        ([], _, _) => format!("{missing} {gaps}. Adding them makes"),
        _ => format!("{missing} {gaps}, and a change is needed on {on}. Together they make"),
    };
    let granted = if record.is_scored_with_fix() {
        "; the score starts from what the changed program earns, less any fee"
    } else {
        ""
    };
    format!("{sentence} every case pass{granted}")
}

/// "source line 7", "source lines 7, 9 and 12".
pub fn source_lines(lines: &[usize]) -> String {
    let mut numbers: Vec<String> = lines.iter().map(usize::to_string).collect();
    numbers.dedup();
    match &numbers[..] {
        [] => "the source".to_owned(),
        [only] => format!("source line {only}"),
        [others @ .., last] => format!("source lines {} and {last}", others.join(", ")),
    }
}

/// What a fix was found right on, for whoever decides on it.
pub fn fix_checks(checked_inputs: usize) -> String {
    match checked_inputs {
        0 => "It was checked on the cases alone, and on no other input".to_owned(),
        more => format!(
            "It was checked on {} besides the cases",
            text::count(more, "input")
        ),
    }
}

/// Splits the line at `index` of a patch around its change, if that is one character for another.
/// The eye misses `O` for `o`, or `l` for `1`.
pub fn swapped_character(lines: &[DiffLine], index: usize) -> Option<[&str; 3]> {
    let pair = |start: usize| match lines.get(start..start + 2)? {
        [DiffLine::Printed(old), DiffLine::Expected(new)] => Some((old, new)),
        _ => None,
    };
    let (own, other) =
        pair(index).or_else(|| pair(index.checked_sub(1)?).map(|(old, new)| (new, old)))?;
    let mut both = own.char_indices().zip(other.chars());
    let ((at, one), another) = both.find(|((_, one), another)| one != another)?;
    let rest = &own[at + one.len_utf8()..];
    (rest == &other[at + another.len_utf8()..])
        .then(|| [&own[..at], &own[at..at + one.len_utf8()], rest])
}

/// The first lines of a unified diff between two versions of a program, without the file names.
pub fn diff_lines(diff: &str) -> Vec<DiffLine> {
    // Under a line that does not change, this remark would pass for one on the program's output.
    let diff = match diff.strip_suffix("\n\\ No newline at end of file\n") {
        Some(rest) if rest.lines().last().is_some_and(|it| it.starts_with(' ')) => rest,
        _ => diff,
    };
    let mut hunks = diff.lines().skip_while(|line| !line.starts_with("@@"));
    let shown = |line: &str| {
        let (sign, rest) = line.split_at_checked(1).unwrap_or_default();
        let code = code_excerpt(rest.as_bytes(), SOURCE_WIDTH);
        match sign {
            "-" => DiffLine::Printed(code),
            "+" => DiffLine::Expected(code),
            " " => DiffLine::Same(code),
            _ => DiffLine::Same(code_excerpt(line.as_bytes(), SOURCE_WIDTH)),
        }
    };
    let mut lines: Vec<DiffLine> = hunks.by_ref().take(DIFF_LINES).map(shown).collect();
    lines.extend(
        Some(hunks.count())
            .filter(|&rest| rest > 0)
            .map(DiffLine::Skipped),
    );
    lines
}

/// Source text with its tabs kept, and all else that is invisible escaped.
pub fn code(bytes: &[u8]) -> String {
    let pieces = bytes.split(|&byte| byte == b'\t').map(text::visible);
    pieces.collect::<Vec<String>>().join("\t")
}

/// The [`code`] of one line, cut after about `width` bytes.
pub fn code_excerpt(line: &[u8], width: usize) -> String {
    let (start, mark) = text::cut(line, width);
    code(start) + mark
}

/// Explains each sign for an invisible character that occurs in the changed lines of `diff`.
pub fn invisible_signs(diff: &[DiffLine]) -> Vec<String> {
    let changed = diff.iter().filter_map(|line| match line {
        DiffLine::Printed(text) | DiffLine::Expected(text) => Some(text.as_str()),
        DiffLine::Same(_) | DiffLine::Skipped(_) => None,
    });
    let changed = changed.collect::<Vec<&str>>().join("\n");
    let usual = [
        ("·", "a space"),
        (r"\t", "a tab"),
        (r"\r", "a carriage return"),
        (r"\x00", "a zero byte"),
        (r"\x1b", "the escape character"),
    ];
    let usual = usual.into_iter().filter(|(sign, _)| changed.contains(sign));
    usual
        .map(|(sign, name)| format!("{sign} is {name}"))
        .collect()
}

/// The lines of an excerpt of an output, numbered from `first`. The mark of a cut has no number.
pub fn numbered_lines(excerpt: &str, first: usize) -> impl Iterator<Item = (Option<usize>, &str)> {
    let lines = (first..).zip(excerpt.lines());
    lines.map(|(number, line)| ((line != "… (cut short)").then_some(number), line))
}

/// `words` as the start of a heading.
pub fn capitalised(words: &str) -> String {
    let (first, rest) = words.split_at_checked(1).unwrap_or(("", words));
    first.to_uppercase() + rest
}

/// "7 of 9 cases accepted", or why none ran. A right answer in the wrong form counts as right here,
/// since it earns most of its points.
pub fn standing(record: &Record) -> String {
    let cases = text::count(record.cases.len(), "case");
    let accepted = record.count(Verdict::Accepted);
    match (record.status, record.count(Verdict::Presentation)) {
        (Status::Graded, 0) => format!("{accepted} of {cases} accepted"),
        (Status::Graded, flawed) => format!(
            "{} of {cases} right, {flawed} with a flaw in the printing",
            accepted + flawed
        ),
        (Status::CompileError, _) => "does not compile".to_owned(),
        (Status::Missing, _) => "no C source".to_owned(),
        (Status::Error, _) => "not graded".to_owned(),
    }
}

/// "2 days late", or "late" where the days are not known.
pub fn lateness(record: &Record) -> Option<String> {
    match record.days_late {
        Some(0) => None,
        Some(days) => Some(format!("{} late", text::count(days as usize, "day"))),
        None => record.late.then(|| "late".to_owned()),
    }
}

/// "2 days late, which costs 20 points". `None` for work that is on time.
pub fn lateness_and_cost(record: &Record) -> Option<String> {
    let late = lateness(record)?;
    Some(match record.details.scoring.late_cost {
        Points(0) => late,
        Points(100) => format!("{late}, which costs 1 point"),
        cost => format!("{late}, which costs {cost} points"),
    })
}

/// "96 accepted, 4 wrong-answer (illegal-move)".
pub fn tally_with_faults<'a>(cases: impl Iterator<Item = &'a CaseResult>) -> String {
    let mut counts: BTreeMap<(Verdict, _), (usize, _)> = BTreeMap::new();
    for judgement in cases.map(|case| &case.judgement) {
        let key = (judgement.verdict, judgement.fault);
        counts.entry(key).or_insert((0, judgement)).0 += 1;
    }
    let each = counts.values();
    let each = each.map(|(cases, judgement)| format!("{cases} {}", judgement.label()));
    each.collect::<Vec<String>>().join(", ")
}

/// How a program with `args` is started, as a shell reads it. `None` if it has none.
pub fn command_line(args: &[String]) -> Option<String> {
    let words = shlex::try_join(args.iter().map(String::as_str)).ok()?;
    let words = text::excerpt(words.replace('\n', r"\n").as_bytes(), 1, 400);
    (!args.is_empty()).then(|| format!("./program {words}"))
}

/// "given file in.txt (12 bytes)".
pub fn given_file(file: &GivenFile) -> String {
    let size = text::count(file.bytes, "byte");
    format!("given file {} ({size})", file.path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_stand_ins_of_changed_lines_are_explained() {
        let diff = [
            DiffLine::Same(r"a\tb".to_owned()),
            DiffLine::Printed(r"No·ideal\rfield".to_owned()),
        ];
        assert_eq!(
            invisible_signs(&diff),
            ["· is a space", r"\r is a carriage return"]
        );
    }

    #[test]
    fn a_patch_keeps_its_tabs_and_sends_no_escape_to_a_terminal() {
        let lines = diff_lines("--- a.c\n+++ a.c\n@@ -1 +1 @@\n---i;\x1b\n+\t++i;\n");
        let expected = [
            DiffLine::Same("@@ -1 +1 @@".to_owned()),
            DiffLine::Printed(r"--i;\x1b".to_owned()),
            DiffLine::Expected("\t++i;".to_owned()),
        ];
        assert_eq!(lines, expected);
    }
}
