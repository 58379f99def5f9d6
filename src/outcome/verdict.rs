//! The fixed vocabulary of a result. These names appear in JSON and in `grader.toml`.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Declares an enum whose variants each have one public name. After a colon may follow the words in
/// which a lecturer would speak of it.
macro_rules! named {
    ($(#[$doc:meta])* $kind:ident { $($variant:ident = $name:literal: $words:literal,)* }) => {
        named! { $(#[$doc])* $kind { $($variant = $name,)* } }

        impl $kind {
            pub fn words(self) -> &'static str {
                match self {
                    $(Self::$variant => $words,)*
                }
            }
        }
    };
    ($(#[$doc:meta])* $kind:ident { $($(#[$variant_doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $kind {
            $($(#[$variant_doc])* #[serde(rename = $name)] $variant,)*
        }

        impl Named for $kind {
            const ALL: &'static [Self] = &[$(Self::$variant,)*];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(self.name())
            }
        }
    };
}

/// A value with a public name.
pub trait Named: Copy + 'static {
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    fn names() -> Vec<&'static str> {
        Self::ALL.iter().map(|value| value.name()).collect()
    }
}

named! {
    /// What one run of a program earned.
    Verdict {
        Accepted = "accepted",
        Presentation = "presentation",
        WrongAnswer = "wrong-answer",
        TimeLimit = "time-limit",
        MemoryLimit = "memory-limit",
        OutputLimit = "output-limit",
        RuntimeError = "runtime-error",
    }
}

named! {
    /// What is wrong with an output. When several apply, the first listed wins.
    Fault {
        Contradictory = "contradictory": "both a solution and the message that there is none",
        NoOutput = "no-output": "no answer printed",
        Malformed = "malformed": "a position of the wrong size or in other symbols",
        MissedSolution = "missed-solution": "no solution found where there is one",
        WrongOrder = "wrong-order": "the solution printed in the wrong order",
        WrongStart = "wrong-start": "play that does not start from the input",
        IllegalMove = "illegal-move": "an illegal move",
        Unfinished = "unfinished": "play that stops before the goal",
        Mismatch = "mismatch": "a wrong output",
        ExitStatus = "exit-status": "a wrong exit status",
        WrongFile = "wrong-file": "a wrong or missing file",
        ExtraText = "extra-text": "a right answer with extra text",
        Wording = "wording": "a right answer in the wrong words",
        Layout = "layout": "a right answer in the wrong layout",
    }
}

named! {
    /// How far a submission got.
    Status {
        Graded = "graded",
        CompileError = "compile-error",
        /// There is no C source.
        Missing = "missing",
        /// Our failure, or a choice that only the TA can make. There is no score.
        Error = "error",
    }
}

named! {
    /// A rule that a handout sets for the source.
    Rule {
        FileName = "file-name": "a file with the wrong name",
        Recursion = "recursion": "no recursion, though it is required",
        NoDynamicMemory = "no-dynamic-memory": "dynamic memory, which is forbidden",
        No2dArrays = "no-2d-arrays": "a two-dimensional array, which is forbidden",
        NoFileIo = "no-file-io": "reading or writing files, which is forbidden",
        Uses2dArray = "uses-2d-array": "no two-dimensional array, though one is required",
        Banned = "banned": "a function or a keyword that is banned",
        NoLeaks = "no-leaks": "memory that is lost without being freed",
    }
}

named! {
    /// Whether a source keeps a rule.
    RuleResult {
        Pass = "pass",
        Fail = "fail",
        /// We cannot tell. It costs nothing, and is flagged for the TA.
        Review = "review",
    }
}

named! {
    /// How serious a message of the compiler is.
    Severity {
        Error = "error",
        Warning = "warning",
    }
}

named! {
    /// Why a TA should look at a submission.
    FlagName {
        Resubmitted = "resubmitted": "handed in again",
        OutOfTime = "out-of-time": "out of time",
        ZeroByRule = "zero-by-rule": "all lost to a rule",
        NearMiss = "near-miss": "near miss",
        Copy = "copy": "copy",
        AnswersInSource = "answers-in-source": "answers in the source",
        HiddenGap = "hidden-gap": "worse on hidden cases",
        Draft = "draft": "draft",
        LateUnknown = "late-unknown": "lateness not known",
        Unmarked = "unmarked": "not yet marked",
    }
}

named! {
    /// The kind of bug that a hint describes. Stored results hold these names, so never remove one.
    HintName {
        // Why the source does not compile.
        MissingSemicolon = "missing-semicolon": "a missing semicolon",
        UnbalancedBraces = "unbalanced-braces": "braces that do not pair up",
        ElseWithoutIf = "else-without-if": "an else without its if",
        UndeclaredName = "undeclared-name": "a name that is not declared",
        UndeclaredFunction = "undeclared-function": "a function that is used before it is declared",
        UndefinedName = "undefined-name": "a function that is called and never defined",
        MissingLm = "missing-lm": "a maths function that the course does not link",
        MissingStdbool = "missing-stdbool": "bool without its header",
        MissingHeader = "missing-header": "a missing #include",
        MisspeltHeader = "misspelt-header": "a misspelt header",
        WindowsOnly = "windows-only": "code that only compiles on Windows",
        ScanfS = "scanf-s": "Visual Studio's own functions, such as scanf_s",
        CurlyQuotes = "curly-quotes": "curly quotes in the source",
        StrayCharacter = "stray-character": "a character that is not C",
        CppInC = "cpp-in-c": "C++ in a C file",
        NoMain = "no-main": "no main function",
        NewerCompiler = "newer-compiler": "old-style C that the course's compiler rejects",
        // Code that compiles, but is probably not what the student meant.
        AssignmentInCondition = "assignment-in-condition": "= for == in a condition",
        StraySemicolon = "stray-semicolon": "a stray semicolon after an if or a loop",
        MissingReturn = "missing-return": "a function that does not return its value",
        ScanfFormat = "scanf-format": "a scanf whose arguments do not fit its format",
        ScanfNewline = "scanf-newline": "a %c that reads the newline",
        // What an instrumented build saw while it ran.
        UninitialisedRead = "uninitialised-read": "a variable that is read before it is set",
        Overrun = "overrun": "an index outside its array",
        Crash = "crash": "a crash",
        UndefinedBehaviour = "undefined-behaviour": "undefined behaviour, such as an overflow",
        EndlessLoop = "endless-loop": "a loop that never ends",
        SlowSearch = "slow-search": "a search that is too slow",
        WaitsForInput = "waits-for-input": "reading on after the input has ended",
        Sleeps = "sleeps": "sleeping until the time runs out",
        NotStandardStreams = "not-standard-streams": "files in place of standard input or output",
        BlockedCall = "blocked-call": "starting a process or a thread, or making a file",
        // What the pattern of failed cases shows.
        FailsAboveSize = "fails-above-size": "right on small inputs, wrong on larger ones",
        WrongDiagonal = "wrong-diagonal": "jumps along the wrong diagonal",
        UncheckedCell = "unchecked-cell": "a move that one of its cells does not allow",
        FieldNotRestored = "field-not-restored": "a field that is not restored after a move",
        MissingDirection = "missing-direction": "a direction of jump that is never used",
        BoundsTooTight = "bounds-too-tight": "no jumps at an edge or a corner",
        NoBacktracking = "no-backtracking": "giving up at the first dead end",
        CountsSwapped = "counts-swapped": "the numbers of frogs and toads swapped",
        FatalJumpJump = "fatal-jump-jump": "a slide into xo_xo, which loses the game",
        SlideBeforeJump = "slide-before-jump": "a slide where a jump was needed",
        // What the wrong outputs of an exercise have in common.
        MissingNewline = "missing-newline": "no newline at the end",
        ExtraNewline = "extra-newline": "a newline too many at the end",
        TrailingSpace = "trailing-space": "white space at the end of a line",
        UnprintableBytes = "unprintable-bytes": "bytes in the output that are not text",
        Capitals = "capitals": "the wrong capital and small letters",
        Decimals = "decimals": "the wrong number of decimals",
        ExtraPrompt = "extra-prompt": "a prompt or label that was not asked for",
        MissingText = "missing-text": "a prompt or label left out",
        MissingLine = "missing-line": "a line of output left out",
        ExtraLine = "extra-line": "a line of output too many",
        Spacing = "spacing": "the wrong spaces or line breaks",
    }
}

impl Verdict {
    /// Whether the answer was right, whatever its form.
    pub fn is_right(self) -> bool {
        matches!(self, Self::Accepted | Self::Presentation)
    }
}

/// The start of the advice that holds a checker's message. The case's name and a colon follow.
pub const CHECKER_ON: &str = "the checker on ";

/// A verdict with its reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    pub fault: Option<Fault>,
    /// The first bad move, counted from 1 in playing order; 0 for a wrong start.
    pub step: Option<usize>,
    /// One line that a beginner can act on.
    pub message: String,
    /// The line of the output that `message` points to, counted from 1. It goes from the judge to
    /// the trial, which keeps the text around that line instead.
    #[serde(skip)]
    pub cited_line: Option<usize>,
    /// What a checker tells the staff alone. It goes from the judge to the advice for the TA.
    #[serde(skip)]
    pub for_staff: Option<String>,
}

impl Judgement {
    /// A verdict that has no fault: `accepted`, a limit or a crash.
    pub fn plain(verdict: Verdict, message: String) -> Self {
        Self {
            verdict,
            fault: None,
            step: None,
            message,
            cited_line: None,
            for_staff: None,
        }
    }

    /// The verdict that `fault` earns.
    pub fn faulty(fault: Fault, step: Option<usize>, message: String) -> Self {
        let verdict = match fault {
            Fault::ExtraText | Fault::Wording | Fault::Layout => Verdict::Presentation,
            _ => Verdict::WrongAnswer,
        };
        Self {
            verdict,
            fault: Some(fault),
            step,
            message,
            cited_line: None,
            for_staff: None,
        }
    }

    /// This judgement, whose message points to `line` of the output.
    pub fn citing(self, line: usize) -> Self {
        Self {
            cited_line: Some(line),
            ..self
        }
    }

    /// "wrong-answer (illegal-move)", or the verdict alone.
    pub fn label(&self) -> String {
        match self.fault {
            Some(fault) => format!("{} ({fault})", self.verdict),
            None => self.verdict.to_string(),
        }
    }
}
