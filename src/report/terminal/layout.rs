//! Width, colour, and the few shapes that terminal text takes.

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use crate::report::findings::Tone;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const DOUBT: Style = AnsiColor::Yellow.on_default();

pub fn colour(tone: Tone) -> Style {
    match tone {
        Tone::Good => GOOD,
        Tone::Mixed => DOUBT,
        Tone::Bad => BAD,
    }
}

/// How text is laid out. Colour only ever repeats what the words say.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub width: usize,
    pub colour: bool,
    /// Whether to show all of a case, not only what fits on a screen.
    pub whole: bool,
}

impl Layout {
    pub fn plain(width: usize) -> Self {
        Self {
            width,
            colour: false,
            whole: false,
        }
    }

    /// How many items of a list to show, if a brief report has room for `brief`.
    pub fn most(&self, brief: usize) -> usize {
        if self.whole { usize::MAX } else { brief }
    }

    pub fn paint(&self, style: Style, text: impl std::fmt::Display) -> String {
        if self.colour {
            format!("{style}{text}{style:#}")
        } else {
            text.to_string()
        }
    }

    /// `text` wrapped to the width, after `lead`; further lines hang under its start.
    pub fn wrap(&self, lead: &str, text: &str) -> String {
        let hang = " ".repeat(display_width(lead).min(self.width / 4));
        let options = Options::new(self.width)
            .initial_indent(lead)
            .subsequent_indent(&hang)
            .break_words(false)
            .word_splitter(WordSplitter::NoHyphenation);
        textwrap::fill(text, options) + "\n"
    }

    /// A line that is never wrapped, such as a line of output. Only in brief is it cut to fit.
    pub fn clip(&self, line: &str) -> String {
        if self.whole || display_width(line) <= self.width {
            return line.to_owned();
        }
        let mut used = 0;
        let fits = |character: &char| {
            used += display_width(character.encode_utf8(&mut [0; 4]));
            used < self.width
        };
        line.chars().take_while(fits).chain(['…']).collect()
    }

    /// `text` under a title, behind a bar. In brief, only its first `most` lines.
    pub fn block(&self, title: &str, text: &str, most: usize) -> String {
        let mut block = self.wrap("  ", title);
        let most = self.most(most);
        for line in text.lines().take(most) {
            block += &(self.clip(&format!("    | {line}")).trim_end().to_owned() + "\n");
        }
        if text.lines().count() > most {
            block += "    | …\n";
        }
        block
    }

    /// Rows in aligned columns. The last column wraps, and moves below the others if it has no room.
    pub fn table(&self, rows: &[Vec<String>]) -> String {
        let width_of = |column: usize| {
            let cells = rows.iter().filter(|row| column + 1 < row.len());
            cells
                .map(|row| display_width(&row[column]))
                .max()
                .unwrap_or(0)
                .min(self.width / 2)
        };
        let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0))
            .map(width_of)
            .collect();
        let mut table = String::new();
        for (last, cells) in rows.iter().filter_map(|row| row.split_last()) {
            let padded = cells
                .iter()
                .zip(&widths)
                .map(|(cell, &width)| pad(cell, width) + "  ");
            let lead = "  ".to_owned() + &padded.collect::<String>();
            let room = self.width.saturating_sub(display_width(&lead));
            if last.is_empty() {
                table += &format!("{}\n", lead.trim_end());
            } else if room >= display_width(last).min(30) {
                let hang = format!("\n{}", " ".repeat(display_width(&lead)));
                let cell = Self {
                    width: room,
                    ..*self
                }
                .wrap("", last);
                table += &format!("{lead}{}\n", cell.trim_end().replace('\n', &hang));
            } else {
                table += &format!("{}\n{}", lead.trim_end(), self.wrap("    ", last));
            }
        }
        table
    }
}

/// `text` with spaces after it, up to `width` columns.
pub fn pad(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(display_width(text)))
}

/// The parts that are not empty, with an empty line between them.
pub fn sections(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<String>>()
        .join("\n")
}
