//! Reading the states out of whatever a program printed, in one pass. Each line is read in the
//! built-in letters, and cited as it was printed.

use grader_reference::frog::{Puzzle, State};

use super::{Frog, prompts};
use crate::assignment::letters::Letters;
use crate::assignment::reading::{self, Complaint, Line, Presentation, Span};
use crate::text;

const ALPHABET: &[u8] = b"xo_";

/// What an output says.
#[derive(Default)]
pub struct PrintedStates {
    pub play: Vec<State>,
    /// The line of each state.
    pub lines: Vec<usize>,
    /// What is wrong with the first state that cannot be read.
    pub malformed: Option<Complaint>,
    /// What is wrong with the first text that is either a malformed state or a debug line. If the
    /// answer is otherwise right, it counts as a debug line.
    pub doubtful: Option<Complaint>,
    pub presentation: Presentation,
}

impl PrintedStates {
    pub fn of(frog: &Frog, puzzle: Puzzle, output: &[u8]) -> Self {
        let prompts = prompts::accepted_length(frog, puzzle, output).filter(|&length| length > 0);
        let (opening, rest) = output.split_at(prompts.unwrap_or(0));
        let mut reader = StateReader {
            frog,
            squares: puzzle.frogs() + puzzle.toads() + 1,
            reading: Self::default(),
            opening: prompts.is_none().then(Vec::new),
            puzzle,
            empty_line: None,
        };
        let first = 1 + opening.iter().filter(|&&byte| byte == b'\n').count();
        reading::lines(rest, first).for_each(|line| reader.line(line));
        reader.reading
    }
}

struct StateReader<'a> {
    frog: &'a Frog,
    puzzle: Puzzle,
    squares: usize,
    reading: PrintedStates,
    /// The text so far, while there has been no state and the prompts are not known to be right.
    opening: Option<Vec<u8>>,
    /// An empty line, which is a flaw once anything follows it.
    empty_line: Option<Line<'a>>,
}

impl<'a> StateReader<'a> {
    fn line(&mut self, line: Line<'a>) {
        if line.bytes.is_empty() && self.opening.is_none() {
            self.empty_line.get_or_insert(line);
            return;
        }
        if let Some(empty) = self.empty_line.take() {
            self.reading
                .presentation
                .layout(empty, "is empty; print no empty line between states");
        }
        let letters = &self.frog.letters;
        let is_regular =
            line.bytes.len() == self.squares && line.bytes.iter().all(|&byte| letters.has(byte));
        let symbols = letters.read(if is_regular { line.bytes } else { b"" });
        match State::new(&symbols) {
            Some(state) if symbols.iter().any(|&byte| byte != b'_') => self.add(line, 0, state),
            _ => self.irregular_line(line),
        }
    }

    /// Reads a line that is not just one state as the handout prints it.
    fn irregular_line(&mut self, line: Line<'a>) {
        let printed = line.shown();
        let shown = self.frog.letters.read(&printed);
        if shown.len() != line.bytes.len() {
            self.reading.presentation.extra(line);
        }
        let known = self.reading.play.len();
        // The line from its first state on, if it holds nothing but states from there.
        let mut states = None;
        for span in reading::spans(&shown, ALPHABET) {
            // What stands before the very first state is judged as the prompts.
            let prompt = if self.opening.is_some() {
                span.before.len()
            } else {
                0
            };
            let rest = Span {
                before: &span.before[prompt..],
                ..span
            };
            states = (self.span(line, span) && rest.is_bare()).then(|| &printed[prompt..]);
        }
        if self.reading.play.len() == known {
            states = self
                .state_behind_a_word(line, &shown)
                .map(|start| &printed[start..]);
        }
        if self.reading.play.len() == known {
            self.look_for_other_symbols(line, &shown);
        }
        match (&mut self.opening, states) {
            (Some(opening), _) => opening.extend(printed.iter().chain(b"\n")),
            (None, Some(states)) => {
                self.check_layout(line, states, self.reading.play.len() - known)
            }
            (None, None) => self.reading.presentation.extra(line),
        }
    }

    /// Notes what is wrong with the layout of `text`, which is `count` states.
    fn check_layout(&mut self, line: Line<'a>, text: &[u8], count: usize) {
        let letters = &self.frog.letters;
        let complaint = if count > 1 {
            "holds several states; end each with a newline"
        } else if text.iter().any(|&byte| letters.has_in_other_case(byte)) {
            &letters.case_complaint()
        } else if text.trim_ascii_start().len() > self.squares {
            "has white space between the squares; print none"
        } else if text.len() > self.squares {
            "is indented; a state starts at the left edge"
        } else {
            return;
        };
        self.reading.presentation.layout(line, complaint);
    }

    /// Reads the states in `span`, and tells whether it holds nothing else.
    fn span(&mut self, line: Line<'a>, span: Span<'_>) -> bool {
        if span.words().all(|word| word.len() < self.squares) {
            // "x, o, _" in a sentence is a legend.
            let is_legend =
                !span.is_alone() && span.text.contains(&b',') && span.words().nth(3).is_none();
            return !is_legend && self.piece(line, span);
        }
        let is_one_word = span.words().nth(1).is_none();
        let after = if is_one_word { span.after } else { span.text };
        let mut is_whole = true;
        for text in span.words() {
            is_whole &= self.piece(
                line,
                Span {
                    text,
                    after,
                    ..span
                },
            );
        }
        is_whole
    }

    /// Reads `piece` as one state or several, and tells whether it is.
    fn piece(&mut self, line: Line<'a>, piece: Span<'_>) -> bool {
        let symbols = piece.symbols();
        let [has_frog, has_toad, has_gap] =
            [b'x', b'o', b'_'].map(|symbol| symbols.contains(&symbol));
        let (length, is_alone) = (symbols.len(), piece.is_alone());
        if !has_frog && !has_toad {
            return false;
        }
        let has_one_gap =
            |state: &[u8]| state.iter().filter(|&&symbol| symbol == b'_').count() == 1;
        let is_one_state = length == self.squares && (has_gap || is_alone || has_frog && has_toad);
        if is_one_state
            || length % self.squares == 0 && symbols.chunks(self.squares).all(has_one_gap)
        {
            for state in symbols.chunks(self.squares).filter_map(State::new) {
                self.add(line, piece.before.len(), state);
            }
            return true;
        }
        let is_firm = match has_gap {
            true => is_alone || length > 3 || length == 3 && !piece.is_spaced(),
            false => is_alone && has_frog && has_toad && length >= 3,
        };
        if is_firm || is_alone && length < self.squares {
            let (found, puzzle) = (text::count(length, "square"), self.puzzle);
            let gap = self.frog.letters.letter('_');
            self.note_malformed(is_firm, || {
                let (frogs, toads) = (puzzle.frogs(), puzzle.toads());
                let needed = frogs + toads + 1;
                let gap = if has_gap {
                    String::new()
                } else {
                    format!(", one of them the gap ({gap})")
                };
                let message = format!(
                    "the state on {} has {found}, but with N = {frogs} and M = {toads} it needs \
                     {needed}{gap}",
                    line.cite()
                );
                Complaint::at(line.number, message)
            });
        }
        false
    }

    /// Reads the start where it runs on from a prompt that ends in a letter: "Enter Mxx_o". Gives
    /// the length of that prompt.
    fn state_behind_a_word(&mut self, line: Line<'a>, shown: &[u8]) -> Option<usize> {
        let (prompt, state) = shown.split_at(shown.len().checked_sub(self.squares)?);
        let is_prose = |last: &u8| {
            last.is_ascii_alphabetic() && !ALPHABET.contains(&last.to_ascii_lowercase())
        };
        let follows_a_prompt =
            self.opening.is_some() && prompt.len() > 2 && prompt.last().is_some_and(is_prose);
        let start =
            State::new(state).filter(|&read| follows_a_prompt && read == self.puzzle.start())?;
        self.add(line, prompt.len(), start);
        Some(prompt.len())
    }

    /// Looks, in a line without a state, for one that is spoiled by a few other symbols.
    fn look_for_other_symbols(&mut self, line: Line<'a>, shown: &[u8]) {
        let (length, letters) = (shown.trim_ascii_start().len(), &self.frog.letters);
        for chunk in reading::chunks(shown) {
            let is_symbol = |byte: &&u8| ALPHABET.contains(&byte.to_ascii_lowercase());
            let symbols = chunk.iter().filter(is_symbol).count();
            let [has_frog, has_toad, has_gap] =
                [b'x', b'o', b'_'].map(|symbol| chunk.contains(&symbol));
            let is_word = chunk.iter().all(u8::is_ascii_alphabetic);
            let is_like_a_state =
                has_gap && (has_frog || has_toad) || has_frog && has_toad && !is_word;
            if is_like_a_state && symbols < chunk.len() && 3 * symbols >= 2 * chunk.len() {
                self.note_malformed(chunk.len() == length, || other_symbol(letters, line));
            }
        }
    }

    fn note_malformed(&mut self, is_firm: bool, cause: impl FnOnce() -> Complaint) {
        let PrintedStates {
            malformed,
            doubtful,
            ..
        } = &mut self.reading;
        if is_firm { malformed } else { doubtful }.get_or_insert_with(cause);
    }

    /// Adds a state that follows `before` bytes of what its line shows.
    fn add(&mut self, line: Line<'a>, before: usize, state: State) {
        if let Some(mut opening) = self.opening.take() {
            opening.extend_from_slice(&line.shown()[..before]);
            prompts::check(
                self.frog,
                self.puzzle,
                &opening,
                &mut self.reading.presentation,
            );
        }
        self.reading.play.push(state);
        self.reading.lines.push(line.number);
    }
}

/// The complaint about a state with a symbol that the puzzle does not have.
pub fn other_symbol(letters: &Letters, line: Line<'_>) -> Complaint {
    let [frog, toad, gap] = ['x', 'o', '_'].map(|it| letters.letter(it));
    line.complaint(&format!(
        "holds a symbol other than {frog} (a frog), {toad} (a toad) and {gap} (the gap)"
    ))
}
