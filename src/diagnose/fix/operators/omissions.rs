//! Statements that a program may lack.

use std::collections::BTreeSet;

use super::Operators;
use super::gaps::{Gap, LOOPS};
use crate::c::lex;
use crate::c::outline::parts;
use crate::c::parse::{self, Node};
use crate::diagnose::fix::streams::{called, prints};

impl<'a> Operators<'a> {
    /// The statements that may take back what `expression` does.
    pub(super) fn undoings(&self, expression: Node<'a>) -> Vec<String> {
        let outline = self.outline;
        let (left, right) = (
            outline.field(expression, "left"),
            outline.field(expression, "right"),
        );
        match outline.field(expression, "operator") {
            "++" => vec![format!("{}--;", outline.field(expression, "argument"))],
            "--" => vec![format!("{}++;", outline.field(expression, "argument"))],
            "+=" => vec![format!("{left} -= {right};")],
            "-=" => vec![format!("{left} += {right};")],
            "=" => {
                let literals = self
                    .other_literals(right)
                    .into_iter()
                    .filter(|it| it.1 < 25);
                let mut values: BTreeSet<String> = literals.map(|it| it.0).collect();
                let block = outline.parent(outline.parent(expression));
                let siblings = parts(block).into_iter().filter_map(|it| it.named_child(0));
                let stored = siblings
                    .filter(|it| it.kind() == "assignment_expression")
                    .take(8);
                values.extend(stored.map(|it| outline.field(it, "right").to_owned()));
                values
                    .iter()
                    .map(|value| format!("{left} = {value};"))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// What is most often left out: a `return`, a `break`, a line's end, or a loop's step.
    pub(super) fn new_statements(&mut self, gaps: &[Gap<'a>]) {
        let outline = self.outline;
        for gap in gaps.iter().take(1000) {
            let mut statements = Vec::new();
            if LOOPS.contains(&gap.after.kind()) || prints(outline, gap.after) {
                statements.push(("printf(\"\\n\");".to_owned(), 27));
            }
            if called(outline, gap.after) == "scanf" {
                statements.push(("getchar();".to_owned(), 40));
            }
            self.kept_newline(gap);
            let numbers = || {
                outline
                    .in_scope(gap.at())
                    .filter(|it| it.is_number())
                    .take(8)
            };
            if gap.before.is_none() {
                let function = self.function_of(gap.block);
                let is_last = function == Some(outline.parent(gap.block));
                let rank = if is_last { 13 } else { 31 };
                if function.is_some_and(|it| outline.field(it, "type") == "void") {
                    statements.push(("return;".to_owned(), 31));
                } else {
                    statements.extend(["0", "1"].map(|it| (format!("return {it};"), rank)));
                    let results = numbers().filter(|_| is_last);
                    statements.extend(results.map(|it| (format!("return {};", it.text), 14)));
                }
                let repeat = outline.around(gap.block, &LOOPS);
                if gap.block.kind() == "case_statement" {
                    statements.push(("break;".to_owned(), 12));
                } else if repeat.is_some() {
                    statements.push(("break;".to_owned(), 30));
                }
                let condition = repeat.filter(|it| it.kind() != "for_statement");
                let condition = condition.map_or("", |it| outline.field(it, "condition"));
                let is_tested = |name| lex::tokens(condition.as_bytes()).any(|it| it.is(name));
                for name in numbers().filter(|it| is_tested(it.text)) {
                    let steps = ["++", "--", " = 0", " = 1"];
                    statements.extend(steps.map(|it| (format!("{}{it};", name.text), 35)));
                }
            }
            for (statement, rank) in statements {
                self.put(rank, gap.after, gap, &statement, None);
            }
        }
    }

    /// `fgets` keeps the newline of the line that it reads. This cuts it off.
    fn kept_newline(&mut self, gap: &Gap<'a>) {
        let outline = self.outline;
        let call = gap.after.named_child(0);
        let call = call.filter(|it| outline.field(*it, "function") == "fgets");
        let arguments = call.and_then(|it| it.child_by_field_name("arguments"));
        let Some(line) = arguments.and_then(|it| it.named_child(0)) else {
            return;
        };
        let line = outline.of(line);
        let cut = format!(r#"{line}[strcspn({line}, "\n")] = '\0';"#);
        self.put(14, gap.after, gap, &cut, None);
    }

    /// The assignment `expression`, made to each other cell that its function names.
    pub(super) fn for_other_cells(&self, expression: Node<'a>) -> BTreeSet<String> {
        let outline = self.outline;
        let target = outline.field(expression, "left").split_once('[');
        let Some(((array, _), function)) = target.zip(self.function_of(expression)) else {
            return BTreeSet::new();
        };
        let is_cell = |it: &Node<'a>| {
            it.kind() == "subscript_expression" && outline.type_of(*it).dimensions == 0
        };
        let cells = parse::nodes(function).take(4000).filter(is_cell);
        let indices = cells.filter_map(|cell| Some(outline.of(cell).split_once('[')?.1));
        let mut indices: Vec<&str> = indices.collect::<BTreeSet<_>>().into_iter().collect();
        indices.retain(|it| {
            target.is_some_and(|own| own.1.matches('[').count() == it.matches('[').count())
        });
        let value = outline.field(expression, "right");
        indices
            .iter()
            .take(16)
            .map(|it| format!("{array}[{it} = {value};"))
            .collect()
    }

    pub(super) fn function_of(&self, node: Node<'a>) -> Option<Node<'a>> {
        self.outline.around(node, &["function_definition"])
    }
}
