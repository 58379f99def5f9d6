//! How much of a source is the student's own logic.
//!
//! A handout supplies prompts and the loops that print a position, and leaves few ways to read
//! one. So whatever does nothing but input and output does not count, under any names.

use super::starter::Starter;
use crate::c::parse::{self, Node, Step};

const INPUT_AND_OUTPUT: [&str; 8] = [
    "printf", "puts", "putchar", "fflush", "scanf", "getchar", "fgets", "gets",
];

/// What lies below one node.
#[derive(Default)]
struct Below {
    tokens: usize,
    /// Whether any statement there does more than input and output.
    has_logic: bool,
}

/// The tokens of `text`, less directives to include, braces, statements of input or output, and
/// loops that hold nothing else, and less those of `starter`.
pub fn tokens(text: &[u8], starter: &Starter<'_>) -> usize {
    let handed_out = starter.tokens_in(text);
    let Some(tree) = parse::parse(text) else {
        return 0;
    };
    let mut open = vec![Below::default()];
    for step in parse::walk(tree.root_node()) {
        match step {
            Step::Enter(_) => open.push(Below::default()),
            Step::Leave(node) => {
                let mut below = weigh(node, open.pop().unwrap_or_default(), text);
                let is_token = node.child_count() == 0
                    || matches!(node.kind(), "string_literal" | "char_literal");
                if is_token && handed_out.contains(&node.start_byte()) {
                    below.tokens = 0;
                }
                if let Some(above) = open.last_mut() {
                    above.tokens += below.tokens;
                    above.has_logic |= below.has_logic;
                }
            }
        }
    }
    open.iter().map(|root| root.tokens).sum()
}

fn weigh(node: Node<'_>, below: Below, text: &[u8]) -> Below {
    let callee = || node.named_child(0)?.child_by_field_name("function");
    let is_plain = |name: Node<'_>| {
        INPUT_AND_OUTPUT
            .iter()
            .any(|it| it.as_bytes() == &text[name.byte_range()])
    };
    match node.kind() {
        "comment" | "preproc_include" | "{" | "}" => Below::default(),
        "expression_statement" if callee().is_some_and(is_plain) => Below::default(),
        "for_statement" if !below.has_logic => Below::default(),
        "expression_statement" | "if_statement" | "switch_statement" | "return_statement" => {
            Below {
                has_logic: true,
                ..below
            }
        }
        "string_literal" | "char_literal" => Below { tokens: 1, ..below },
        _ => Below {
            tokens: below.tokens.max(usize::from(node.child_count() == 0)),
            ..below
        },
    }
}
