//! Syntax highlighting of C source, a line at a time.

use std::ops::Range;

use maud::{Markup, PreEscaped, html};

use crate::c::lex::{self, TokenKind};
use crate::report::wording::code;

/// A range of the source, and the HTML element around it. Short names keep a page small.
type Highlight = (Range<usize>, &'static str);

/// Renders the lines of one text, which must be asked for in their order.
pub struct Highlighter<'a> {
    text: &'a [u8],
    /// The highlights that have not ended yet, in reverse order, so that the next one can be
    /// popped.
    spans: Vec<Highlight>,
}

impl<'a> Highlighter<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let mut spans: Vec<Highlight> = Vec::new();
        let mut opens_directive = false;
        for token in lex::tokens_and_comments(text) {
            let names_directive = opens_directive && !token.starts_line;
            opens_directive = token.starts_line && token.is("#");
            let element = match token.kind {
                TokenKind::Comment => "i",
                _ if opens_directive || names_directive => "u",
                TokenKind::Literal => "samp",
                TokenKind::Number => "var",
                TokenKind::Word if token.is_keyword() => "b",
                TokenKind::Word | TokenKind::Punctuator => continue,
            };
            spans.push((token.span(), element));
        }
        spans.reverse();
        Self { text, spans }
    }

    /// A highlighter that highlights nothing, and so needs fewer bytes.
    pub fn plain(text: &'a [u8]) -> Self {
        let spans = Vec::new();
        Self { text, spans }
    }

    pub fn line(&mut self, line: Range<usize>) -> Markup {
        let escaped = |range: Range<usize>| html! { (code(&self.text[range])) }.0;
        let (mut markup, mut at) = (String::new(), line.start);
        while let Some((span, element)) = self.spans.pop_if(|(span, _)| span.start < line.end) {
            let (start, end) = (span.start.max(at), span.end.min(line.end));
            if start < end {
                markup += &escaped(at..start);
                markup += &format!("<{element}>{}</{element}>", escaped(start..end));
                at = end;
            }
            if span.end > line.end {
                self.spans.push((span, element));
                break;
            }
        }
        PreEscaped(markup + &escaped(at..line.end))
    }
}

#[cfg(test)]
mod tests {
    use super::Highlighter;

    #[test]
    fn a_comment_of_two_lines_is_closed_on_each() {
        let text = b"#if 1 /* <b>\n\xff */\tint a = '\"';";
        let mut highlighter = Highlighter::new(text);
        assert_eq!(
            [0..12, 13..text.len()].map(|line| highlighter.line(line).0),
            [
                "<u>#</u><u>if</u> <var>1</var> <i>/* &lt;b&gt;</i>",
                "<i>\\xff */</i>\t<b>int</b> a = <samp>'&quot;'</samp>;"
            ]
        );
    }
}
