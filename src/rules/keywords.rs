//! C's keywords by their part in a declaration, and the names that `typedef` adds to them.

use std::collections::HashSet;

use crate::c::lex::{Token, TokenKind};

/// What a keyword does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeywordKind {
    /// Names a type, or a part of one.
    Type,
    /// `struct`, `union` or `enum`, which a tag may follow.
    Tagged,
    /// Stands in a declaration, but names no type.
    Modifier,
    /// Opens a statement or an expression.
    Other,
}

/// The kind of `token`, if it is a keyword.
pub fn keyword_kind(token: &Token<'_>) -> Option<KeywordKind> {
    let is_float = |name: &[u8]| {
        let width = name
            .strip_prefix(b"_Float")
            .or(name.strip_prefix(b"_Decimal"));
        width.is_some_and(|width| width.first().is_some_and(u8::is_ascii_digit))
    };
    Some(match token.text {
        b"void" | b"char" | b"short" | b"int" | b"long" | b"float" | b"double" | b"signed"
        | b"unsigned" | b"_Bool" | b"_Complex" | b"__complex__" | b"__signed" | b"__signed__"
        | b"__int128" | b"__int128_t" | b"__uint128_t" | b"__float128" | b"__builtin_va_list"
        | b"__auto_type" | b"__label__" | b"typeof" | b"__typeof" | b"__typeof__" => {
            KeywordKind::Type
        }
        b"struct" | b"union" | b"enum" => KeywordKind::Tagged,
        b"typedef" | b"extern" | b"static" | b"auto" | b"register" | b"const" | b"volatile"
        | b"restrict" | b"inline" | b"_Noreturn" | b"_Thread_local" | b"__thread" | b"__const"
        | b"__inline" | b"__inline__" | b"__restrict" | b"__restrict__" | b"__volatile"
        | b"__volatile__" | b"_Atomic" => KeywordKind::Modifier,
        b"if" | b"else" | b"while" | b"do" | b"for" | b"switch" | b"case" | b"default"
        | b"return" | b"goto" | b"break" | b"continue" | b"sizeof" | b"_Alignof"
        | b"__alignof__" | b"_Generic" | b"__attribute" | b"__attribute__" | b"__extension__"
        | b"_Alignas" => KeywordKind::Other,
        name if is_float(name) => KeywordKind::Type,
        _ => return None,
    })
}

/// Whether `token` is a word that is no keyword.
pub fn is_name(token: &Token<'_>) -> bool {
    token.kind == TokenKind::Word && keyword_kind(token).is_none()
}

/// How `token` changes the depth of brackets: 1, -1 or 0.
pub fn depth_change(token: &Token<'_>) -> isize {
    match token.text {
        b"(" | b"[" | b"{" | b"<:" | b"<%" => 1,
        b")" | b"]" | b"}" | b":>" | b"%>" => -1,
        _ => 0,
    }
}

/// Takes tokens up to the bracket that closes one which has been taken already.
fn rest_of_group<'a>(
    tokens: &mut impl Iterator<Item = Token<'a>>,
) -> impl Iterator<Item = Token<'a>> {
    let mut depth = 1;
    tokens.take_while(move |token| {
        depth += depth_change(token);
        depth > 0
    })
}

/// Adds the names that the `typedef`s among `tokens` declare, without parsing anything else.
pub fn collect_typedefs<'a>(
    mut tokens: impl Iterator<Item = Token<'a>>,
    types: &mut HashSet<&'a [u8]>,
) {
    while let Some(mut previous) = tokens.find(|token| token.is("typedef")) {
        // A declarator's name is its first word that is no keyword, no tag and no known type.
        let mut is_named = false;
        while let Some(token) = tokens.next().filter(|token| !token.is(";")) {
            let takes_operand = previous.is_any(&["__attribute__", "typeof", "__typeof__"]);
            let opens_declarator = token.is("(") && !is_named && !takes_operand;
            if depth_change(&token) > 0 && !opens_declarator {
                rest_of_group(&mut tokens).for_each(drop);
            } else if token.is(",") {
                is_named = false;
            } else if !is_named
                && is_name(&token)
                && keyword_kind(&previous) != Some(KeywordKind::Tagged)
            {
                is_named = types.insert(token.text);
            }
            previous = token;
        }
    }
}
