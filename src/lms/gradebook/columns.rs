//! Decides which column takes which assignment's scores. If two could, the TA must pass `--column`.

use super::structure::Column;
use crate::lms::number;
use crate::outcome::Points;
use crate::text;

/// Where one assignment's scores go.
pub struct Target {
    pub assignment: String,
    pub column: Column,
    pub maximum: Points,
}

/// The targets for `assignments`, given the values of `--column`. An `Err` is the cause.
pub fn choose(
    columns: &[Column],
    flags: &[String],
    assignments: &[&str],
    decimal_mark: Option<char>,
) -> Result<Vec<Target>, String> {
    let Some(first) = columns.first() else {
        let cause = "it has no column that takes points. Create one in the LMS, and export again";
        return Err(cause.to_owned());
    };
    let mut chosen: Vec<(&str, &Column)> = Vec::new();
    for flag in flags {
        // A title may hold `=` too. Any other flag with one may be for an assignment that is not here.
        let is_assignment =
            |name: &str| assignments.contains(&name) || find(columns, flag).is_err();
        let (assignment, title) = match (flag.split_once('='), assignments) {
            (Some((name, title)), _) if is_assignment(name) => (name, title),
            (_, [only]) => (*only, &**flag),
            _ => return Err(ask_for_assignments(assignments, flag)),
        };
        let column = find(columns, title)?;
        if !assignments.contains(&assignment) {
            continue;
        }
        if chosen.iter().any(|(name, _)| *name == assignment) {
            return Err(format!(
                "--column names two columns for {assignment}. Keep one"
            ));
        }
        if let Some((other, _)) = chosen.iter().find(|(_, it)| it.index == column.index) {
            let header = quoted(&column.header);
            return Err(format!(
                "--column gives {header} to both {other} and {assignment}. Give each its own"
            ));
        }
        chosen.push((assignment, column));
    }
    if chosen.is_empty() {
        match (columns, assignments) {
            ([_], [only]) if flags.is_empty() => chosen.push((only, first)),
            (_, [only]) => {
                let all = list(columns.iter());
                return Err(format!(
                    "say with --column TITLE which column takes the scores for {only}. Its \
                     columns are:{all}"
                ));
            }
            _ => {
                let (ask, all) = (
                    ask_for_assignments(assignments, "TITLE"),
                    list(columns.iter()),
                );
                return Err(format!("{ask}. Its columns are:{all}"));
            }
        }
    }
    chosen
        .into_iter()
        .map(|it| target(it, decimal_mark))
        .collect()
}

fn target(
    (assignment, column): (&str, &Column),
    decimal_mark: Option<char>,
) -> Result<Target, String> {
    let (written, line) = &column.maximum;
    let header = quoted(&column.header);
    let maximum = number::parse(written, decimal_mark).filter(|maximum| maximum.0 > 0);
    let maximum = maximum.ok_or_else(|| match &**written {
        "" => format!(
            "it states no maximum for {header}, so the scores cannot be scaled. Give the assignment \
             points in the LMS and export again, keeping every row and column"
        ),
        _ => format!(
            "line {line} gives {} as the maximum for {header}, so the scores cannot be scaled. It has \
             to be one plain number above 0, such as 100 or 12.5",
            quoted(written)
        ),
    })?;
    Ok(Target {
        assignment: assignment.to_owned(),
        column: column.clone(),
        maximum,
    })
}

fn ask_for_assignments(assignments: &[&str], title: &str) -> String {
    let flag = |name: &&str| format!("--column {}", quoted(&format!("{name}={title}")));
    let flags: Vec<String> = assignments.iter().map(flag).collect();
    format!(
        "the class holds {}, so say which assignment goes into which column, with {}, or grade \
         one of them with -a",
        assignments.join(" and "),
        flags.join(" or ")
    )
}

/// The one column with `title` as its header, or else as its title.
fn find<'a>(columns: &'a [Column], title: &str) -> Result<&'a Column, String> {
    let plain = |text: &str| {
        text.split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .to_lowercase()
    };
    let fitting = |name: fn(&Column) -> &str| -> Vec<&Column> {
        columns
            .iter()
            .filter(|it| plain(name(it)) == plain(title))
            .collect()
    };
    let by_header = fitting(|it| &it.header);
    let found = if by_header.is_empty() {
        fitting(|it| &it.title)
    } else {
        by_header
    };
    match found[..] {
        [column] => Ok(column),
        [] => Err(format!(
            "--column names {}, and no column of that title takes points. These do:{}",
            quoted(title),
            list(columns.iter())
        )),
        _ => Err(format!(
            "several columns are titled {}. Give --column the whole header of one:{}",
            quoted(title),
            list(found.into_iter())
        )),
    }
}

fn list<'a>(columns: impl Iterator<Item = &'a Column>) -> String {
    columns
        .map(|column| format!("\n  {}", text::one_line(&column.header)))
        .collect()
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text::one_line(text))
}
