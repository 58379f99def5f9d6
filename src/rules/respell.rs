//! Spells a program that gcc accepts in words that the parser reads as gcc does.
//!
//! The parser lacks old C and some of gcc's extensions, and cannot tell a typedef name from
//! another, so it might take `(f(n)) - 1` for a cast. Only the form is kept here: what a name or
//! a constant really is, the rules read from its token.

use super::keywords::{KeywordKind, depth_change, is_name, keyword_kind};
use super::student_tokens::{PlacedToken, StudentTokens};
use crate::c::lex::{Token, TokenKind};
use crate::c::preprocessed::SourceLine;

/// Attributes that make a function run, or stand for another, without a call that names it.
const HIDING_ATTRIBUTES: [&str; 6] = [
    "constructor",
    "destructor",
    "cleanup",
    "alias",
    "weakref",
    "ifunc",
];

/// The words after which a declaration can start.
const BEFORE_DECLARATION: [&str; 6] = ["", ";", "{", "}", "(", ","];

/// A program in the parser's words.
#[derive(Default)]
pub struct Respelled<'a> {
    /// Each word, with the token that it stands for.
    pub words: Vec<(&'a str, PlacedToken<'a>)>,
    /// The first assembly code or attribute that can hide a call.
    pub hidden_call: Option<SourceLine>,
}

pub fn respell<'a>(student: &'a StudentTokens<'a>) -> Respelled<'a> {
    let mut writer = Respeller {
        student,
        rest: &student.tokens,
        written: Respelled::default(),
        last: "",
        open: Vec::new(),
    };
    while let Some(placed) = writer.rest.split_off_first() {
        writer.take(*placed);
    }
    writer.written
}

struct Respeller<'a> {
    student: &'a StudentTokens<'a>,
    /// The tokens that are still to be read.
    rest: &'a [PlacedToken<'a>],
    written: Respelled<'a>,
    /// The last word written, modifiers aside. The end of a struct or an enum counts as `int`.
    last: &'a str,
    /// The open brackets. The brace of a struct or an enum is kept as that keyword.
    open: Vec<&'a str>,
}

impl<'a> Respeller<'a> {
    fn take(&mut self, placed: PlacedToken<'a>) {
        let token = placed.token;
        let word = match token.text {
            b"__attribute__" | b"__attribute" | b"_Static_assert" | b"_Alignas" | b"_Pragma" => {
                let hides =
                    |it: &PlacedToken| HIDING_ATTRIBUTES.contains(&it.spelling().trim_matches('_'));
                if self.skip_group().iter().any(hides) {
                    self.written.hidden_call.get_or_insert(placed.line);
                }
                return;
            }
            b"[" if self.next_is(&["["]) => {
                self.skip_group();
                self.rest.split_off_first();
                return;
            }
            // Without the GNU extensions `asm` is a name like any other.
            b"asm" | b"__asm" | b"__asm__" if self.opens_assembly() => {
                self.skip_group();
                self.written.hidden_call.get_or_insert(placed.line);
                return;
            }
            b"__builtin_types_compatible_p" | b"__builtin_va_arg" | b"__builtin_offsetof" => {
                self.skip_group();
                "0"
            }
            b"typeof" | b"__typeof" | b"__typeof__" | b"_Atomic" if self.next_is(&["("]) => {
                match self.rest {
                    [_, name, close, ..] if close.token.is(")") => {
                        self.skip_group();
                        return self.write("int", *name);
                    }
                    [_, first, ..] if self.is_type(&first.token) => "name",
                    _ => {
                        self.skip_group();
                        "int"
                    }
                }
            }
            b"__extension__" | b"__real__" | b"__imag__" => return,
            b"goto" if self.next_is(&["*"]) => return,
            b"_Alignof" | b"__alignof__" => "sizeof",
            b"union" => "struct",
            // The parser wants braces after `switch`, but takes `case` anywhere.
            b"switch" => "while",
            _ => match (token.kind, keyword_kind(&token)) {
                (_, Some(KeywordKind::Modifier)) => return self.modifier(placed),
                (_, Some(KeywordKind::Type)) if self.last == "int" => return,
                (_, Some(KeywordKind::Type)) => "int",
                (TokenKind::Word, None) => self.name(&token),
                (TokenKind::Literal, _) if token.text.ends_with(b"\"") => "\"\"",
                (TokenKind::Literal | TokenKind::Number, _) => "0",
                _ => return self.mark(placed),
            },
        };
        // An old designator, as in `{ [3] 2 }`.
        if self.last == "]" && word == "0" {
            self.write("=", placed);
        }
        self.write(word, placed);
    }

    /// The word for a name. Where the parser could mistake a variable for a type, it gets `NULL`,
    /// which it reads as a value in an expression and as a name in a declaration.
    fn name(&self, token: &Token<'_>) -> &'static str {
        match self.is_type(token) {
            true if BEFORE_DECLARATION.contains(&self.last) && self.next_is(&["("]) => "int",
            false if self.next_is(&["(", ")", "[", "*"]) => "NULL",
            _ => "name",
        }
    }

    /// Drops a modifier such as `const`. The rules need only `typedef` and `extern`: both are
    /// written as `static`, which the parser accepts in the same places.
    fn modifier(&mut self, placed: PlacedToken<'a>) {
        let is_first = BEFORE_DECLARATION.contains(&self.last);
        if placed.token.is_any(&["typedef", "extern"]) {
            self.written.words.push(("static", placed));
        }
        // The `int` that `static count;` leaves out.
        if is_first && (self.rest.first()).is_some_and(|it| self.starts_declarator(&it.token)) {
            self.write("int", placed);
        }
    }

    /// Writes a punctuator, or a keyword that needs no other spelling.
    fn mark(&mut self, placed: PlacedToken<'a>) {
        let inside = self.open.last().copied();
        let follows_end = matches!(self.last, ";" | "{");
        let word = match str::from_utf8(placed.token.text).unwrap_or("?") {
            "<:" => "[",
            ":>" => "]",
            "<%" => "{",
            "%>" => "}",
            ";" if inside == Some("struct") && follows_end => return,
            // The address of a label, a range of cases, and `row[i, j]`.
            "&&" if matches!(self.last, "=" | "{" | "," | "(" | "?" | ":") => "&",
            "..." if self.last != "," => "-",
            "," if inside == Some("[") => "+",
            word => word,
        };
        let lacks_end = self.last == ":" || inside == Some("struct") && !follows_end;
        if word == "}" && lacks_end {
            self.write(";", placed);
        }
        match (word, &self.written.words[..]) {
            ("{", [.., (kind @ ("struct" | "enum"), _)])
            | ("{", [.., (kind @ ("struct" | "enum"), _), ("name", _)]) => self.open.push(kind),
            ("{" | "(" | "[", _) => self.open.push(word),
            ("}" | ")" | "]", _) => drop(self.open.pop()),
            _ => {}
        }
        self.write(word, placed);
        if word == "}" && inside != Some("{") {
            self.last = "int";
        }
    }

    fn write(&mut self, word: &'a str, placed: PlacedToken<'a>) {
        // The `int` that `main() {` leaves out.
        let is_outermost = self.open.is_empty() && matches!(self.last, "" | ";" | "}");
        if is_outermost && self.starts_declarator(&placed.token) && word != "int" {
            self.written.words.push(("int", placed));
        }
        self.written.words.push((word, placed));
        self.last = word;
    }

    fn next_is(&self, texts: &[&str]) -> bool {
        self.rest.first().is_some_and(|it| it.token.is_any(texts))
    }

    /// `bool` is a keyword from C23 on, and no header declares it there.
    fn is_type(&self, token: &Token<'_>) -> bool {
        keyword_kind(token).is_some_and(|kind| kind != KeywordKind::Other)
            || self.student.types.contains(token.text)
            || token.is("bool")
    }

    fn starts_declarator(&self, token: &Token<'_>) -> bool {
        token.is("*") || is_name(token) && !self.is_type(token)
    }

    fn opens_assembly(&self) -> bool {
        let mut rest = self
            .rest
            .iter()
            .skip_while(|it| keyword_kind(&it.token).is_some());
        rest.next().is_some_and(|it| it.token.is("("))
            && (rest.next()).is_some_and(|it| it.token.kind == TokenKind::Literal)
    }

    /// Skips everything up to the end of the next pair of brackets, and gives it.
    fn skip_group(&mut self) -> &'a [PlacedToken<'a>] {
        let mut depth = 0;
        let end = self.rest.iter().position(|it| {
            depth += depth_change(&it.token);
            depth == 0 && depth_change(&it.token) < 0
        });
        let group;
        (group, self.rest) = (self.rest).split_at(end.map_or(self.rest.len(), |end| end + 1));
        group
    }
}
