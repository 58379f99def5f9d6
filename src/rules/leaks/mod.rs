//! `no-leaks`: runs the cases that pass once more, with the allocator of `runtime.c`.
//!
//! LeakSanitizer cannot do this here: it needs a second thread and `ptrace`, which the sandbox forbids.

use super::program::RuleOutcome;
use crate::c::compile::{Additions, Build, Compiler, line_name};
use crate::c::source::Source;
use crate::course::{Suite, SuiteCase};
use crate::diagnose::{Inspector, TestedProgram};
use crate::error::{Error, Result, with_staff_part};
use crate::outcome::{Judgement, Place, Rule, RuleCheck, RuleResult};
use crate::sandbox::{Ending, Limits, Sandbox};
use crate::text;

/// Without optimisation no allocation is dropped, and each variable stays where the runtime looks.
/// `_exit` would skip its report.
const TRACKER: Additions<'static> = Additions {
    flags: &[
        "-w",
        "-O0",
        "-gdwarf-4",
        "-fno-lto",
        "-fno-sanitize=all",
        "-fasynchronous-unwind-tables",
        "-U_FORTIFY_SOURCE",
        "-D_exit=exit",
        "-D_Exit=exit",
    ],
    header: None,
    runtime: Some(include_str!("runtime.c")),
};

/// A tracked run gets this many times the time and the memory of a graded one.
const ALLOWANCE: u64 = 10;

/// What the runs of a program show.
enum Finding<'a> {
    NothingLost,
    Leak(Leak<'a>),
    /// Why it is not known.
    Unknown(&'static str),
}

/// The memory that one run has lost.
struct Leak<'a> {
    case: &'a SuiteCase,
    blocks: usize,
    bytes: usize,
    origin: Origin,
}

/// Where a lost block was allocated, the plainest first.
enum Origin {
    /// On this line of the student's.
    Own(Place),
    /// In the course's code, which this line called.
    Called(Place),
    /// In the course's code alone.
    Course,
}

pub fn check(tested: &TestedProgram<'_>) -> Result<RuleCheck> {
    let TestedProgram {
        sandbox,
        compiler,
        suite,
        source,
        judgements,
        ..
    } = *tested;
    let pass = |message| RuleOutcome::pass(message).into_check(Rule::NoLeaks, source);
    if !judgements.iter().any(|it| it.verdict.is_right()) {
        return Ok(pass(
            "no case passes, and only those that do are checked for leaks",
        ));
    }
    let (result, place, message) = match find(sandbox, compiler, source, suite, judgements)? {
        Finding::NothingLost => return Ok(pass("no memory is lost on the cases that pass")),
        Finding::Unknown(why) => (
            RuleResult::Review,
            Place::default(),
            format!("not checked: {why}"),
        ),
        Finding::Leak(leak) => {
            let mut message = leak.describe(suite, source);
            // Whose job it was to free a block that both have held, only a right program shows.
            let is_own =
                matches!(leak.origin, Origin::Own(_)) && !compiler.course_code().has_main();
            let result = if is_own || suite.settings.leak_free_files {
                if !matches!(leak.origin, Origin::Own(_)) {
                    message += ". It is your code that has to free it";
                }
                RuleResult::Fail
            } else {
                message += ". The course's code may be at fault, as no solution shows that it frees its part";
                RuleResult::Review
            };
            (result, leak.origin.place(), message)
        }
    };
    Ok(RuleCheck {
        name: Rule::NoLeaks,
        result,
        place,
        message,
    })
}

/// Whether the suite has solutions that are seen to lose no memory. One that loses some is an error.
pub fn solutions_are_leak_free(suite: &Suite) -> Result<bool> {
    let exercise = suite.assignment.as_exercise().into_iter();
    let mut is_seen = false;
    for (name, sandbox, built) in exercise.flat_map(|it| it.built_solutions()) {
        match find(
            sandbox,
            &built.compiler,
            &built.source,
            suite,
            &suite.all_accepted(),
        )? {
            Finding::NothingLost => is_seen = true,
            Finding::Unknown(_) => {}
            Finding::Leak(leak) => {
                let summary =
                    format!("{name} breaks the rule no-leaks, which is the course's fault");
                let seen = leak.describe(suite, &built.source);
                let cause = format!(
                    "{seen}. Nobody is graded until it and the course's `files` lose no memory"
                );
                return Err(Error::Input(with_staff_part(summary, cause)));
            }
        }
    }
    Ok(is_seen)
}

/// Runs the cases that pass, the visible and small ones first, up to the first that loses memory.
fn find<'a>(
    sandbox: &Sandbox,
    compiler: &Compiler,
    source: &Source,
    suite: &'a Suite,
    judgements: &[Judgement],
) -> Result<Finding<'a>> {
    let build = compiler.build_with(sandbox, source, TRACKER)?;
    let Ok(program) = build.program() else {
        let why = "the program does not build with the leak checker, which needs to replace the malloc of glibc";
        return Ok(Finding::Unknown(why));
    };
    let mut finding = Finding::NothingLost;
    let order = [false, true]
        .into_iter()
        .flat_map(|hidden| suite.by_size(hidden));
    for index in order.filter(|&index| judgements[index].verdict.is_right()) {
        let case = &suite.cases[index];
        let graded = suite.group_of(case).limits;
        let limits = Limits {
            cpu_ms: ALLOWANCE * graded.cpu_ms.max(case.needed_ms),
            wall_ms: ALLOWANCE * graded.wall_ms.max(case.needed_ms),
            memory_mb: ALLOWANCE * graded.memory_mb,
            ..graded
        };
        let run = sandbox.run(program, &case.case.invocation(), &limits)?;
        if matches!(run.ending, Ending::CpuLimit | Ending::WallLimit) {
            return Ok(Finding::Unknown(
                "the program takes too long with the leak checker",
            ));
        }
        match read_report(&run.stderr).as_deref() {
            Some([_]) => {}
            Some([total, traces @ ..]) if total.len() == 2 => {
                let Some(origin) = Origin::of(traces, &build, source)? else {
                    let why = "memory is lost, but the compile command leaves no line to name";
                    return Ok(Finding::Unknown(why));
                };
                return Ok(Finding::Leak(Leak {
                    case,
                    blocks: total[0] as usize,
                    bytes: total[1] as usize,
                    origin,
                }));
            }
            _ => {
                let why = "with the leak checker the program crashes, or ends without the checker's report";
                finding = Finding::Unknown(why);
            }
        }
    }
    Ok(finding)
}

/// The numbers on each line of the runtime's report: the blocks and bytes that are lost, then the
/// addresses of the calls that allocated some. `None` if the run made no whole report.
fn read_report(stderr: &[u8]) -> Option<Vec<Vec<u64>>> {
    let stderr = String::from_utf8_lossy(stderr);
    let (_, rest) = stderr.rsplit_once("\ngrader-leaks\n")?;
    let (report, _) = rest.split_once("\nend\n")?;
    let numbers = |line: &str| line.split(' ').map(|it| it.parse().ok()).collect();
    report.lines().map(numbers).collect()
}

impl Origin {
    /// The plainest origin among `traces`, each of which has its innermost call first. `None` if
    /// no line of anybody's is known for any.
    fn of(traces: &[Vec<u64>], build: &Build, source: &Source) -> Result<Option<Self>> {
        let program = build.program().expect("it has run");
        let inspector = Inspector {
            program,
            build,
            source,
        };
        let mut origin = None;
        for trace in traces {
            let places = inspector.places(trace)?;
            let own = places.iter().enumerate().find(|(_, it)| it.line.is_some());
            match (own, &origin) {
                (Some((0, place)), _) => return Ok(Some(Self::Own(place.clone()))),
                (Some((_, place)), None | Some(Self::Course)) => {
                    origin = Some(Self::Called(place.clone()))
                }
                (None, None) if !places.is_empty() => origin = Some(Self::Course),
                _ => {}
            }
        }
        Ok(origin)
    }

    fn place(&self) -> Place {
        match self {
            Self::Own(place) | Self::Called(place) => place.clone(),
            Self::Course => Place::default(),
        }
    }
}

impl Leak<'_> {
    /// Of a hidden case it gives neither the name nor the sizes, which may follow the input.
    fn describe(&self, suite: &Suite, source: &Source) -> String {
        let line = line_name(source, &self.origin.place()).unwrap_or("a line".to_owned());
        let who = match self.origin {
            Origin::Own(_) => format!("{line} allocates"),
            Origin::Called(_) => format!("{line} calls the course's code, which allocates"),
            Origin::Course => "the course's code allocates".to_owned(),
        };
        let when = match suite.group_of(self.case).hidden {
            true => "the program loses it on a hidden case".to_owned(),
            false => format!(
                "on the case {}, the program loses {} in {}",
                text::one_line(&self.case.name),
                text::count(self.bytes, "byte"),
                text::count(self.blocks, "block"),
            ),
        };
        format!("{who} memory that is never freed: {when}")
    }
}
