//! The rules that forbid a part of the C library: `no-dynamic-memory` and `no-file-io`.

use super::facts::Use;
use super::program::{AnalysedProgram, RuleOutcome};
use crate::outcome::RuleResult;

/// A part of the library that a handout forbids.
pub struct Ban {
    /// The functions that break the rule, parted by spaces, and what they do.
    forbidden: (&'static str, &'static str),
    /// The functions that go to the TA for review, in groups of the same form as `forbidden`.
    doubtful: &'static [(&'static str, &'static str)],
    /// Whether the first argument of a forbidden function is a path.
    takes_path: bool,
    /// The message for a program that keeps the rule.
    pub pass_message: &'static str,
}

/// With these, a program can call any function without naming it.
const INDIRECT_CALLS: (&str, &str) = ("syscall dlsym", "can stand for any other call");

pub const DYNAMIC_MEMORY: Ban = Ban {
    forbidden: (
        "malloc calloc realloc reallocarray aligned_alloc posix_memalign memalign valloc pvalloc \
         strdup strndup wcsdup",
        "allocates dynamic memory",
    ),
    doubtful: &[
        (
            "alloca strdupa strndupa",
            "takes memory from the stack, as a variable-length array does",
        ),
        (
            "getline getdelim asprintf vasprintf open_memstream mmap mmap64 sbrk brk",
            "can allocate memory",
        ),
        (
            "free",
            "releases dynamic memory, though none is seen allocated",
        ),
        INDIRECT_CALLS,
    ],
    takes_path: false,
    pass_message: "no dynamic memory is allocated",
};

/// Reading and writing are not listed: where nothing is opened, every stream is a standard one.
pub const FILE_IO: Ban = Ban {
    forbidden: (
        "fopen fopen64 freopen freopen64 open open64 openat openat64 creat creat64 tmpfile \
         tmpfile64 mkstemp mkstemp64",
        "opens a file",
    ),
    doubtful: &[
        (
            "remove rename unlink truncate mkdir rmdir opendir",
            "works on files, though it neither reads nor writes one",
        ),
        (
            "fdopen popen fmemopen",
            "opens a stream that may be no file",
        ),
        INDIRECT_CALLS,
    ],
    takes_path: true,
    pass_message: "only the standard streams are used",
};

impl Ban {
    /// Whether `word` is the name of a forbidden or a doubtful function.
    pub fn lists(&self, word: &[u8]) -> bool {
        let groups = self.doubtful.iter().chain([&self.forbidden]);
        let mut names = groups.flat_map(|(names, _)| names.split_whitespace());
        names.any(|name| name.as_bytes() == word)
    }

    pub fn judge(&self, program: &AnalysedProgram<'_>) -> RuleOutcome {
        let facts = program.facts;
        let uses_of = |names: &'static str| {
            let uses = facts.uses.iter().filter(|used| !facts.defines(&used.name));
            uses.filter(move |used| names.split_whitespace().any(|it| it == plain_name(used)))
        };
        let outcome = |used: &Use, result, does: &str| {
            let verb = if used.is_call { "calls" } else { "uses" };
            let says = format!("{verb} {}, which {does}", plain_name(used));
            program.at(used.line, result, &says)
        };
        let (names, does) = self.forbidden;
        let calls_pointers = facts.calls_pointers();
        let excuse = |used: &Use| {
            if !program.runs(&used.context) {
                Some("but in code that never seems to run")
            } else if !used.is_call && !calls_pointers {
                Some("but never seems to call it")
            } else {
                let is_device = self.takes_path && used.names_device;
                is_device.then_some("but here on a device or a standard stream")
            }
        };
        if let Some(used) = uses_of(names).find(|used| excuse(used).is_none()) {
            return outcome(used, RuleResult::Fail, does);
        }
        if let Some((used, excuse)) = uses_of(names).find_map(|used| Some((used, excuse(used)?))) {
            return outcome(used, RuleResult::Review, &format!("{does}, {excuse}"));
        }
        let doubt = self.doubtful.iter().find_map(|(names, does)| {
            let used = uses_of(names).next()?;
            Some(outcome(used, RuleResult::Review, does))
        });
        let doubt = doubt.or_else(|| program.hidden_call());
        doubt.unwrap_or_else(|| RuleOutcome::pass(self.pass_message))
    }
}

/// The function's name without the `__builtin_` or `__` that a macro of the C library may add.
fn plain_name(used: &Use) -> &str {
    let name = used.name.strip_prefix("__builtin_");
    name.or(used.name.strip_prefix("__")).unwrap_or(&used.name)
}
