//! What a student may have meant by a name that is not declared.

use super::super::workspace::{file_of, files, line_name};
use super::lists;
use crate::c::parse::{self, Node, Step};
use crate::c::source::{Source, SourceFile};
use crate::outcome::Place;

/// Names that beginners use, by their header.
const LIBRARY: [(&str, &str); 5] = [
    (
        "stdio.h",
        "printf scanf puts putchar getchar fgets fprintf sscanf sprintf EOF NULL FILE stdin stdout stderr",
    ),
    (
        "stdlib.h",
        "malloc calloc realloc free exit atoi EXIT_SUCCESS EXIT_FAILURE",
    ),
    ("string.h", "strlen strcpy strcmp strcat memset memcpy"),
    ("limits.h", "INT_MAX INT_MIN LONG_MAX LONG_MIN"),
    ("float.h", "FLT_MAX FLT_MIN DBL_MAX DBL_MIN"),
];
const WORDS: &str =
    "int char float double long void unsigned return break continue while switch else";

struct Declaration {
    name: String,
    place: Place,
    is_function: bool,
    /// Whether it holds at the line in question.
    is_in_scope: bool,
}

/// Advice on `name`, which is used at `used` but not declared there.
pub fn advice(source: &Source, name: &str, used: &Place) -> Option<String> {
    let declared = declarations(source, used);
    let same = declared
        .iter()
        .filter(|it| it.name == name && it.place.file == used.file && it.place.line != used.line);
    let at = |it: &Declaration| line_name(source, &it.place);
    if let Some(same) = same.min_by_key(|it| {
        (
            it.place.line > used.line,
            it.place.line.unwrap_or(0).abs_diff(used.line.unwrap_or(0)),
        )
    }) {
        // A declaration that should hold has an error of its own.
        return (!same.is_in_scope).then_some(match same.place.line < used.line {
            true => format!(
                "The {name} of {} lives only inside its own block, loop or function",
                at(same)?
            ),
            false => format!(
                "The {name} of {} is declared too late for that, or in another function",
                at(same)?
            ),
        });
    }
    if let Some((header, _)) = LIBRARY.iter().find(|(_, names)| lists(names, name)) {
        return Some(format!("It needs #include <{header}> at the top"));
    }
    let variables = declared
        .iter()
        .filter(|it| it.is_in_scope && !it.is_function);
    nearest(
        source,
        name,
        variables,
        WORDS.split(' ').chain(["EOF", "NULL"]),
    )
}

/// The function that `name`, called at `used`, is probably a misspelling of.
pub fn nearest_function(source: &Source, name: &str, used: &Place) -> Option<String> {
    let declared = declarations(source, used);
    let library = LIBRARY.iter().flat_map(|(_, names)| names.split(' '));
    if library.clone().any(|it| it == name) {
        return None;
    }
    nearest(
        source,
        name,
        declared.iter().filter(|it| it.is_function),
        library.chain(["if", "for", "while"]),
    )
}

fn nearest<'a>(
    source: &Source,
    name: &str,
    declared: impl Iterator<Item = &'a Declaration>,
    standard: impl Iterator<Item = &'a str>,
) -> Option<String> {
    let lowercase = name.to_lowercase();
    let known = declared
        .map(|it| (&*it.name, line_name(source, &it.place)))
        .chain(standard.map(|it| (it, None)));
    // One slip in four letters. Any two short names are near each other.
    let most = name.chars().count() / 4 + usize::from(name.chars().count() == 3);
    let known = known.filter(|it| it.0 != name && it.0.len().abs_diff(name.len()) <= most);
    let measured = known.map(|it| (strsim::osa_distance(&it.0.to_lowercase(), &lowercase), it));
    let (_, (near, at)) = measured.filter(|it| it.0 <= most).min_by_key(|it| it.0)?;
    let at = at.map(|at| format!(", from {at}")).unwrap_or_default();
    Some(format!("Did you mean {near}{at}?"))
}

fn declarations(source: &Source, used: &Place) -> Vec<Declaration> {
    let using = file_of(source, used).map(|file| &file.path);
    let in_file =
        |file: &SourceFile| declared_in(file, used.line.filter(|_| using == Some(&file.path)));
    files(source).filter_map(in_file).flatten().collect()
}

/// `line` is that of the use, if it lies in this file.
fn declared_in(file: &SourceFile, line: Option<usize>) -> Option<Vec<Declaration>> {
    const SCOPES: [&str; 4] = [
        "compound_statement",
        "for_statement",
        "function_definition",
        "declaration",
    ];
    let tree = parse::parse(&file.text)?;
    let mut found = Vec::new();
    let mut around: Vec<Node> = Vec::new();
    for step in parse::walk(tree.root_node()) {
        let node = match step {
            Step::Enter(node) => node,
            Step::Leave(node) => {
                around.pop_if(|it| *it == node);
                continue;
            }
        };
        let field = match node.kind() {
            "preproc_def" | "preproc_function_def" | "enumerator" => "name",
            _ => "declarator",
        };
        let is_function = matches!(node.kind(), "function_declarator" | "preproc_function_def");
        // A prototype's parameters live only in its declaration; what else that declares lives on.
        let is_parameter = node.kind() == "parameter_declaration";
        let scope = around
            .iter()
            .rfind(|it| is_parameter || it.kind() != "declaration");
        for name in node.children_by_field_name(field, &mut node.walk()) {
            if !matches!(name.kind(), "identifier" | "type_identifier") || name.is_missing() {
                continue;
            }
            let scope = scope.filter(|_| !is_function && !node.kind().starts_with("preproc"));
            let is_in_scope = line.map_or(scope.is_none(), |line| {
                parse::line(name) <= line
                    && scope.is_none_or(|it| line <= it.end_position().row + 1)
            });
            found.push(Declaration {
                name: String::from_utf8_lossy(&file.text[name.byte_range()]).into_owned(),
                place: Place {
                    file: Some(file.path.clone()),
                    line: Some(parse::line(name)),
                    source_line: None,
                },
                is_function,
                is_in_scope,
            });
        }
        if SCOPES.contains(&node.kind()) {
            around.push(node);
        }
    }
    Some(found)
}
