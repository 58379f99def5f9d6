//! Each kind of mistake, as a lecturer would name it.

use super::Kind;
use crate::outcome::{Fault, HintName, Rule, Status, Verdict};
use crate::text::one_line;

impl Kind<'_> {
    pub fn words(&self) -> String {
        let words = match *self {
            Self::Hint(it) => hint(it),
            Self::Rule(it) => rule(it),
            Self::Fault(it) => fault(it),
            Self::Verdict(Verdict::TimeLimit) => "running out of time",
            Self::Verdict(Verdict::MemoryLimit) => "running out of memory",
            Self::Verdict(_) => "far too much output",
            Self::Mismatch(None) => "a wrong output on every case",
            Self::Mismatch(Some(case)) => {
                return format!("a wrong output, first on the case {}", one_line(case));
            }
            Self::CompileError(ref error) => return format!("a compile error: {error}"),
            Self::Status(Status::Missing) => "no C source",
            Self::Status(_) => "a source that does not compile",
        };
        words.to_owned()
    }
}

fn hint(hint: HintName) -> &'static str {
    match hint {
        HintName::MissingSemicolon => "a missing semicolon",
        HintName::UnbalancedBraces => "braces that do not pair up",
        HintName::ElseWithoutIf => "an else without its if",
        HintName::UndeclaredName => "a name that is not declared",
        HintName::UndeclaredFunction => "a function that is used before it is declared",
        HintName::UndefinedName => "a function that is called and never defined",
        HintName::MissingLm => "a maths function that the course does not link",
        HintName::MissingStdbool => "bool without its header",
        HintName::MissingHeader => "a missing #include",
        HintName::MisspeltHeader => "a misspelt header",
        HintName::WindowsOnly => "code that only compiles on Windows",
        HintName::ScanfS => "Visual Studio's own functions, such as scanf_s",
        HintName::CurlyQuotes => "curly quotes in the source",
        HintName::StrayCharacter => "a character that is not C",
        HintName::CppInC => "C++ in a C file",
        HintName::NoMain => "no main function",
        HintName::NewerCompiler => "old-style C that the course's compiler rejects",
        HintName::AssignmentInCondition => "= for == in a condition",
        HintName::StraySemicolon => "a stray semicolon after an if or a loop",
        HintName::MissingReturn => "a function that does not return its value",
        HintName::ScanfFormat => "a scanf whose arguments do not fit its format",
        HintName::ScanfNewline => "a %c that reads the newline",
        HintName::UninitialisedRead => "a variable that is read before it is set",
        HintName::Overrun => "an index outside its array",
        HintName::Crash => "a crash",
        HintName::UndefinedBehaviour => "undefined behaviour, such as an overflow",
        HintName::EndlessLoop => "a loop that never ends",
        HintName::SlowSearch => "a search that is too slow",
        HintName::WaitsForInput => "reading on after the input has ended",
        HintName::Sleeps => "sleeping until the time runs out",
        HintName::NotStandardStreams => "files in place of standard input or output",
        HintName::BlockedCall => "starting a process or a thread, or making a file",
        HintName::FailsAboveSize => "right on small inputs, wrong on larger ones",
        HintName::WrongDiagonal => "jumps along the wrong diagonal",
        HintName::FieldNotRestored => "a field that is not restored after a move",
        HintName::MissingDirection => "a direction of jump that is never used",
        HintName::BoundsTooTight => "no jumps at an edge or a corner",
        HintName::NoBacktracking => "giving up at the first dead end",
        HintName::CountsSwapped => "the numbers of frogs and toads swapped",
        HintName::FatalJumpJump => "a slide into xo_xo, which loses the game",
        HintName::SlideBeforeJump => "a slide where a jump was needed",
        HintName::MissingNewline => "no newline at the end",
        HintName::ExtraNewline => "a newline too many at the end",
        HintName::TrailingSpace => "white space at the end of a line",
        HintName::UnprintableBytes => "bytes in the output that are not text",
        HintName::Capitals => "the wrong capital and small letters",
        HintName::Decimals => "the wrong number of decimals",
        HintName::ExtraPrompt => "a prompt or label that was not asked for",
        HintName::MissingText => "a prompt or label left out",
        HintName::MissingLine => "a line of output left out",
        HintName::ExtraLine => "a line of output too many",
        HintName::Spacing => "the wrong spaces or line breaks",
    }
}

fn fault(fault: Fault) -> &'static str {
    match fault {
        Fault::Contradictory => "both a solution and the message that there is none",
        Fault::NoOutput => "no answer printed",
        Fault::Malformed => "a position of the wrong size or in other symbols",
        Fault::MissedSolution => "no solution found where there is one",
        Fault::WrongOrder => "the solution printed in the wrong order",
        Fault::WrongStart => "play that does not start from the input",
        Fault::IllegalMove => "an illegal move",
        Fault::Unfinished => "play that stops before the goal",
        Fault::Mismatch => "a wrong output",
        Fault::ExtraText => "a right answer with extra text",
        Fault::Wording => "a right answer in the wrong words",
        Fault::Layout => "a right answer in the wrong layout",
    }
}

fn rule(rule: Rule) -> &'static str {
    match rule {
        Rule::FileName => "a file with the wrong name",
        Rule::Recursion => "no recursion, though it is required",
        Rule::NoDynamicMemory => "dynamic memory, which is forbidden",
        Rule::No2dArrays => "a two-dimensional array, which is forbidden",
        Rule::NoFileIo => "reading or writing files, which is forbidden",
        Rule::Uses2dArray => "no two-dimensional array, though one is required",
    }
}
