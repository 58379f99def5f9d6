//! Code that compiles, and is usually the bug.

use std::collections::HashSet;
use std::path::Path;

use super::diagnostics::quoted;
use super::repair::hint_at;
use super::workspace::{edited, files, place};
use super::{Additions, Compiler};
use crate::c::course_code::CourseCode;
use crate::c::outline::items::Disabled;
use crate::c::outline::{Outline, Parsed};
use crate::c::parse::{self, Node, has_effect};
use crate::c::source::{Source, SourceFile};
use crate::c::splice::indentation;
use crate::error::Result;
use crate::outcome::{Diagnostic, Hint, HintName};
use crate::sandbox::Sandbox;

/// The flags that turn the warnings on. gcc looks for a missing `return` only when it generates
/// code, so this uses `-S` and not `-fsyntax-only`.
const WARNINGS: [&str; 5] = ["-S", "-O0", "-Wno-error", "-Wformat", "-Wreturn-type"];
/// How many calls of `scanf` are tried with a space before `%c`. Each costs a build.
const MOST_TRIES: usize = 3;

/// One file, less what stands under `#if 0`.
struct Code<'a> {
    source: &'a Source,
    file: &'a SourceFile,
    outline: Outline<'a>,
}

impl Compiler {
    /// Hints for a program that lost points, the first of each name. Only `scanf-newline` is known
    /// to be a cause, and comes first: `passes` says whether a program passes a case that the
    /// student's fails. The others state what the code does.
    pub fn suspicious_code(
        &self,
        sandbox: &Sandbox,
        source: &Source,
        passes: impl Fn(&Path) -> Result<bool>,
    ) -> Result<Vec<Hint>> {
        let source = &self.course.own_part(source);
        let additions = Additions {
            flags: &WARNINGS,
            ..Additions::default()
        };
        let warnings = self.build_with(sandbox, source, additions)?.diagnostics;
        let (mut hints, mut tries) = (Vec::new(), 0..MOST_TRIES);
        for file in files(source) {
            let parsed = Parsed::new(&file.text);
            let Some(mut outline) = parsed.as_ref().and_then(Parsed::outline) else {
                continue;
            };
            let disabled = Disabled::new(&file.text);
            outline
                .nodes
                .retain(|it| !disabled.contains(it.start_byte()));
            let code = Code {
                source,
                file,
                outline,
            };
            let nodes = || code.outline.nodes.iter();
            hints.extend(nodes().find_map(|&it| code.assignment_in_condition(it)));
            hints.extend(nodes().find_map(|&it| code.empty_body(it)));
            let own = warnings
                .iter()
                .filter(|it| it.place.file.as_ref() == Some(&file.path));
            hints.extend(own.clone().find_map(|it| code.scanf_format(it)));
            hints.extend(
                own.clone()
                    .find_map(|it| code.missing_return(it, &self.course)),
            );
            for ((format, at), _) in code.unspaced_char_formats().zip(&mut tries) {
                let says = "reads with %c, which takes the next character even if that is a newline \
                    or a space. Written \" %c\", with a space, it skips them, and a case that fails now passes";
                let hint = code.hint(HintName::ScanfNewline, format, says);
                let spaced = edited(source, &hint.place, at..at, " ");
                if let Ok(program) = self
                    .build_with(sandbox, &spaced, Additions::default())?
                    .program()
                    && passes(program)?
                {
                    hints.insert(0, hint);
                    break;
                }
            }
        }
        let mut names = HashSet::new();
        hints.retain(|hint| names.insert(hint.name));
        Ok(hints)
    }
}

impl<'a> Code<'a> {
    fn hint(&self, name: HintName, node: Node, says: &str) -> Hint {
        hint_at(name, self.source, place(self.file, parse::line(node)), says)
    }

    /// The calls of these functions.
    fn calls(&self, names: &[&str]) -> impl Iterator<Item = Node<'a>> {
        let calls = self.outline.all("call_expression");
        calls.filter(move |&it| names.contains(&self.outline.field(it, "function")))
    }

    /// `if (a = 1)`. A call or a loop's `while (a = b[i])` may be meant, as may doubled parentheses.
    fn assignment_in_condition(&self, statement: Node<'a>) -> Option<Hint> {
        let condition = statement
            .child_by_field_name("condition")
            .filter(|it| !it.has_error())?;
        let inside = |node: Node<'a>| {
            node.named_child(0)
                .filter(|_| node.kind() == "parenthesized_expression")
        };
        let mut pending = vec![match statement.kind() {
            "if_statement" | "while_statement" | "do_statement" => inside(condition)?,
            "for_statement" => condition,
            _ => return None,
        }];
        while let Some(test) = pending.pop() {
            match self.outline.field(test, "operator") {
                "&&" | "||" => {
                    let sides = ["right", "left"]
                        .iter()
                        .filter_map(|side| test.child_by_field_name(side));
                    pending.extend(sides.map(|side| inside(side).unwrap_or(side)));
                }
                "=" => {
                    let value = test.child_by_field_name("right")?;
                    let is_constant = value.kind().ends_with("_literal");
                    let is_test =
                        ["==", "!=", "&&", "||"].contains(&self.outline.field(value, "operator"));
                    let is_plain = statement.kind() == "if_statement" && !has_effect(value);
                    let name = self.outline.field(test, "left");
                    let advice = match is_test && has_effect(value) {
                        true => {
                            "It gets the result of the whole comparison: put the assignment in parentheses of its own"
                        }
                        false => "To compare, write ==",
                    };
                    let says = format!("has = in a condition, which changes {name}. {advice}");
                    if is_constant || is_test || is_plain {
                        return Some(self.hint(HintName::AssignmentInCondition, test, &says));
                    }
                }
                _ => {}
            }
        }
        None
    }

    /// `if (a);`, or a loop's `;` where what follows is laid out as its body.
    fn empty_body(&self, statement: Node) -> Option<Hint> {
        let word = statement
            .kind()
            .strip_suffix("_statement")
            .filter(|it| ["if", "for", "while"].contains(it))?;
        let body =
            statement.child_by_field_name(if word == "if" { "consequence" } else { "body" })?;
        let is_on_same_line = self.outline.of(body) == ";"
            && parse::line(body) == body.prev_sibling()?.end_position().row + 1;
        if !is_on_same_line
            || statement.has_error()
            || statement.child_by_field_name("alternative").is_some()
        {
            return None;
        }
        let after = &self.file.text[body.end_byte()..];
        let next = crate::c::lex::tokens(after)
            .next()
            .filter(|it| !it.is("}") && !it.is("#"))?;
        let own = indentation(self.outline.text, statement.start_byte());
        let below = indentation(self.outline.text, body.end_byte() + next.start);
        let is_indented = below.len() > own.len() && below.starts_with(own);
        let does_work = statement
            .child_by_field_name("condition")
            .is_some_and(has_effect);
        let says = format!(
            "has a ; straight after its {word} (...), and that ; is its whole body. What follows is not part of the {word}"
        );
        (next.is("{") || !does_work && (is_indented || word == "if"))
            .then(|| self.hint(HintName::StraySemicolon, body, &says))
    }

    fn scanf_format(&self, warning: &Diagnostic) -> Option<Hint> {
        let (line, message) = (warning.place.line?, &warning.message);
        let covers =
            |call: &Node| (parse::line(*call)..=call.end_position().row + 1).contains(&line);
        let call = self.calls(&["scanf", "fscanf", "sscanf"]).find(covers)?;
        if self
            .calls(&["printf", "fprintf", "sprintf"])
            .any(|it| covers(&it))
        {
            return None;
        }
        let after = |marks: [&str; 2]| {
            marks
                .iter()
                .find_map(|mark| quoted(message.split_once(mark)?.1))
        };
        let says_any = |words: [&str; 2]| words.iter().any(|it| message.contains(it));
        let says = if says_any(["expects a matching", "more '%' conversions"]) {
            "has a scanf with more % conversions than places to store them".to_owned()
        } else if says_any(["too many arguments for format", "data argument not used"]) {
            "has a scanf with more arguments than % conversions, so the last is never read"
                .to_owned()
        } else {
            let wanted =
                after(["expects argument of type", "specifies type"])?.strip_suffix(" *")?;
            let given = after([" has type", "{aka"])?;
            match given.strip_suffix('*').map(str::trim_end) {
                // `&text` is the same address as `text`.
                _ if given.starts_with(&format!("{wanted} (*)")) => return None,
                Some(given) => format!(
                    "has a scanf whose format reads the type {wanted} into a place of the type {given}. Make the two agree"
                ),
                None if given.contains('*') => return None,
                None => format!(
                    "gives scanf a value of the type {given} where it needs an address: is an & missing?"
                ),
            }
        };
        Some(self.hint(HintName::ScanfFormat, call, &says))
    }

    /// A function that may end without a value, if any call uses that value.
    fn missing_return(&self, warning: &Diagnostic, course: &CourseCode) -> Option<Hint> {
        let says_any = |words: [&str; 3]| words.iter().any(|it| warning.message.contains(it));
        if !says_any([
            "reaches end of non-void",
            "no return statement",
            "does not return a value",
        ]) {
            return None;
        }
        let line = warning.place.line?;
        let mut functions = self.outline.all("function_definition");
        let function = functions.find(|it| it.end_position().row + 1 == line)?;
        let declarator = parse::nodes(function).find(|it| it.kind() == "function_declarator")?;
        let name = self.outline.field(declarator, "declarator");
        let statements = self.outline.all("expression_statement");
        let unused: HashSet<Node> = statements.filter_map(|it| it.named_child(0)).collect();
        let user = match self.calls(&[name]).find(|call| !unused.contains(call)) {
            Some(call) => super::line_name(self.source, &place(self.file, parse::line(call)))?,
            None if course.calls.contains(name) => "the course's code".to_owned(),
            None => return None,
        };
        let says = format!(
            "ends {name} without a return. If {name} ever gets there, {user} uses a value that nothing has set"
        );
        Some(hint_at(
            HintName::MissingReturn,
            self.source,
            warning.place.clone(),
            &says,
        ))
    }

    /// Each format of `scanf` with a `%c` that no white space precedes, and the offset of its `%`.
    fn unspaced_char_formats(&self) -> impl Iterator<Item = (Node<'a>, usize)> {
        self.calls(&["scanf"]).filter_map(|call| {
            let format = call.child_by_field_name("arguments")?.named_child(0)?;
            let text = self.outline.of(format);
            let mut found = text.match_indices("%c").map(|(at, _)| at);
            let at = found.find(|&at| ![" ", "\\n"].iter().any(|it| text[..at].ends_with(it)))?;
            Some((format, format.start_byte() + at))
        })
    }
}
