//! The fixed vocabulary of a result. These names appear in JSON and in `grader.toml`.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Declares an enum whose variants each have one public name.
macro_rules! named {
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
        Contradictory = "contradictory",
        NoOutput = "no-output",
        Malformed = "malformed",
        MissedSolution = "missed-solution",
        WrongOrder = "wrong-order",
        WrongStart = "wrong-start",
        IllegalMove = "illegal-move",
        Unfinished = "unfinished",
        Mismatch = "mismatch",
        ExtraText = "extra-text",
        Wording = "wording",
        Layout = "layout",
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
        FileName = "file-name",
        Recursion = "recursion",
        NoDynamicMemory = "no-dynamic-memory",
        No2dArrays = "no-2d-arrays",
        NoFileIo = "no-file-io",
        Uses2dArray = "uses-2d-array",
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
        Resubmitted = "resubmitted",
        OutOfTime = "out-of-time",
        ZeroByRule = "zero-by-rule",
        NearMiss = "near-miss",
        Copy = "copy",
        AnswersInSource = "answers-in-source",
        HiddenGap = "hidden-gap",
        Draft = "draft",
        LateUnknown = "late-unknown",
        Unmarked = "unmarked",
    }
}

named! {
    /// The kind of bug that a hint describes. Stored results hold these names, so never remove one.
    HintName {
        // Why the source does not compile.
        MissingSemicolon = "missing-semicolon",
        UnbalancedBraces = "unbalanced-braces",
        ElseWithoutIf = "else-without-if",
        UndeclaredName = "undeclared-name",
        UndeclaredFunction = "undeclared-function",
        UndefinedName = "undefined-name",
        MissingLm = "missing-lm",
        MissingStdbool = "missing-stdbool",
        MissingHeader = "missing-header",
        MisspeltHeader = "misspelt-header",
        WindowsOnly = "windows-only",
        ScanfS = "scanf-s",
        CurlyQuotes = "curly-quotes",
        StrayCharacter = "stray-character",
        CppInC = "cpp-in-c",
        NoMain = "no-main",
        NewerCompiler = "newer-compiler",
        // Code that compiles, but is probably not what the student meant.
        AssignmentInCondition = "assignment-in-condition",
        StraySemicolon = "stray-semicolon",
        MissingReturn = "missing-return",
        ScanfFormat = "scanf-format",
        ScanfNewline = "scanf-newline",
        // What an instrumented build saw while it ran.
        UninitialisedRead = "uninitialised-read",
        Overrun = "overrun",
        Crash = "crash",
        UndefinedBehaviour = "undefined-behaviour",
        EndlessLoop = "endless-loop",
        SlowSearch = "slow-search",
        WaitsForInput = "waits-for-input",
        Sleeps = "sleeps",
        NotStandardStreams = "not-standard-streams",
        BlockedCall = "blocked-call",
        // What the pattern of failed cases shows.
        FailsAboveSize = "fails-above-size",
        WrongDiagonal = "wrong-diagonal",
        FieldNotRestored = "field-not-restored",
        MissingDirection = "missing-direction",
        BoundsTooTight = "bounds-too-tight",
        NoBacktracking = "no-backtracking",
        CountsSwapped = "counts-swapped",
        FatalJumpJump = "fatal-jump-jump",
        SlideBeforeJump = "slide-before-jump",
        // What the wrong outputs of an exercise have in common.
        MissingNewline = "missing-newline",
        ExtraNewline = "extra-newline",
        TrailingSpace = "trailing-space",
        UnprintableBytes = "unprintable-bytes",
        Capitals = "capitals",
        Decimals = "decimals",
        ExtraPrompt = "extra-prompt",
        MissingText = "missing-text",
        MissingLine = "missing-line",
        ExtraLine = "extra-line",
        Spacing = "spacing",
    }
}

impl Verdict {
    /// Whether the answer was right, whatever its form.
    pub fn is_right(self) -> bool {
        matches!(self, Self::Accepted | Self::Presentation)
    }
}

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
