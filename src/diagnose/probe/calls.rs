//! The library calls that are watched, and the hook that each gets.

/// What is done to a call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Watch {
    /// It may read past the end of the input. This comparison of its result is true if it has read something.
    Input(&'static str),
    Clock,
    /// It is noted and left out.
    Sleep,
    /// It would make each run differ, unless its seed is a constant.
    Seed,
    /// The memory that it returns has no value yet.
    Allocation,
    File,
    /// The sandbox refuses it.
    Refusable(Refusal),
    /// Its arguments from this one on are read as strings. It counts as several steps.
    Strings(usize),
}

/// What a call asks for and does not get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Refusal {
    /// Completes "a program may not": "start a thread".
    pub action: &'static str,
    /// The C comparison that is true of the call's result if it was refused: "< 0".
    fails: &'static str,
}

impl Watch {
    /// The watch on `function`, given the whole text of its `call`.
    pub fn of(function: &[u8], call: &[u8]) -> Option<Self> {
        let refusable = |action, fails| Self::Refusable(Refusal { action, fails });
        Some(match str::from_utf8(function).ok()? {
            "scanf" | "fscanf" | "getline" | "fread" => Self::Input("> 0"),
            "getchar" | "getc" | "fgetc" => Self::Input("!= -1"),
            "gets" | "fgets" => Self::Input("!= 0"),
            "time" | "clock" | "gettimeofday" | "clock_gettime" => Self::Clock,
            "sleep" | "usleep" | "nanosleep" | "pause" => Self::Sleep,
            "srand" | "srandom" => Self::Seed,
            "malloc" => Self::Allocation,
            "fopen" | "freopen" => Self::File,
            "pthread_create" | "thrd_create" => refusable("start a thread", "!= 0"),
            "system" if is_cosmetic(call) => return None,
            "system" => refusable("start a process", "!= 0"),
            "fork" | "vfork" => refusable("start a process", "< 0"),
            "popen" => refusable("start a process", "== 0"),
            "tmpfile" => refusable("make a temporary file", "== 0"),
            "mkstemp" => refusable("make a temporary file", "< 0"),
            "printf" | "fprintf" | "puts" | "fputs" | "strlen" | "strcmp" | "strcat" | "strchr"
            | "strstr" | "strdup" => Self::Strings(0),
            "strcpy" | "sprintf" | "snprintf" => Self::Strings(1),
            _ => return None,
        })
    }

    /// The text before and after the call, which is at `site`.
    pub fn around(self, site: usize) -> (String, &'static str) {
        match self {
            Self::Input(has_read) => (format!("GRADER_INPUT({site}, {has_read}, "), ")"),
            Self::Clock => (format!("(grader_clock({site}), "), ")"),
            Self::Sleep => (format!("(grader_sleep({site}) && ("), ", 0))"),
            Self::Seed => ("(0 && (".to_owned(), ", 0))"),
            // The prefix joins the function's name.
            Self::Allocation | Self::File => (format!("(grader_site = {site}, grader_"), ")"),
            Self::Refusable(Refusal { fails, .. }) => {
                (format!("GRADER_REFUSED({site}, {fails}, "), ")")
            }
            Self::Strings(_) => ("(grader_steps += 16, ".to_owned(), ")"),
        }
    }
}

/// Whether a call of `system` only clears, colours or pauses the terminal, so that no answer
/// depends on it.
fn is_cosmetic(call: &[u8]) -> bool {
    let call = String::from_utf8_lossy(call).to_ascii_lowercase();
    let commands = [
        "cls", "clear", "pause", "color", "chcp", "title", "mode", "sleep",
    ];
    commands.iter().any(|command| call.contains(command))
}
