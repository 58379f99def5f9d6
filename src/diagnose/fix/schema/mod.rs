//! The shared build: one program that holds thousands of edits and runs any of them on demand.
//! Mutation testing calls it a mutant schema.
//!
//! It only sifts. What passes here is then built and run as any submission is.

mod render;

use std::collections::{HashMap, HashSet};
use std::io::Write;

use super::budget::{Budget, Cost};
use super::edit::{Edit, Switch, SwitchPoint};
use crate::c::compile::{Additions, Build};
use crate::c::outline::Outline;
use crate::diagnose::TestedProgram;
use crate::error::Result;
use crate::intake::Source;
use crate::outcome::Severity;
use crate::sandbox::{Ending, Files, Limits};
use crate::trial::Case;
use render::Alternatives;

/// They follow the course's flags. With the last two, the compiler reports every edit that it rejects.
const FLAGS: [&str; 8] = [
    "-w",
    "-O0",
    "-g0",
    "-fno-sanitize=all",
    "-fno-stack-protector",
    "-U_FORTIFY_SOURCE",
    "-Wno-fatal-errors",
    "-fmax-errors=0",
];

/// What a switch costs to compile besides its code, in bytes. It also keeps the number of points
/// within the 8,192 that `runtime.c` has room for.
const GUARD_BYTES: usize = 20;

/// How many candidates share a process. More would start fewer processes, but a candidate that
/// damages memory would spoil more of the others.
const BATCH_SIZE: usize = 256;

/// The most steps of all the candidates in one process together. It keeps the process well within
/// [`LIMITS`]; a lower number would start more processes.
const BATCH_STEPS: u64 = 20_000_000;

/// How often the build is tried, each time without the edits that the compiler rejected. Each try
/// costs a large build.
const BUILD_TRIES: usize = 3;

/// The limits of one process. They are a safety net: counting steps stops a run long before.
const LIMITS: Limits = Limits {
    cpu_ms: 1000,
    wall_ms: 2000,
    memory_mb: 256,
    output_kb: 8192,
};

/// What `runtime.c` prints after a candidate's output.
const MARK: &[u8] = b"\n\x01\x02";

/// The pairs of point and choice that turn an edit on. An empty list runs the unedited program.
pub type SwitchSetting = Vec<(usize, usize)>;

pub struct Schema<'a> {
    attempt: &'a TestedProgram<'a>,
    budget: &'a Budget,
    build: Build,
    /// The edits that are in this build.
    pub edits: Vec<(Edit, SwitchSetting)>,
}

/// One input, and how to run on it.
#[derive(Clone, Copy)]
pub struct RunInput<'a> {
    pub case: &'a dyn Case,
    /// The byte that unset variables are filled with.
    pub fill: u8,
    pub most_steps: u64,
    pub most_output: usize,
}

/// One candidate's run.
#[derive(Default)]
pub struct CandidateRun {
    pub output: Vec<u8>,
    /// Neither a crash nor a limit stopped it.
    pub has_ended: bool,
    pub steps: u64,
    /// Its exit status and the files that it left, as far as the case asks for them.
    pub status: i32,
    pub files: Files,
    /// The points that ran. Known only for a candidate that is run alone.
    pub reached: Option<HashSet<usize>>,
}

impl<'a> Schema<'a> {
    /// Holds those of `edits` that can be switched. `None` if it cannot be built.
    pub fn build(
        attempt: &'a TestedProgram<'a>,
        budget: &'a Budget,
        source: &Source,
        outline: &Outline<'_>,
        edits: &[Edit],
    ) -> Result<Option<Self>> {
        let (mut points, mut edits) = gather(edits);
        let lenient = attempt.compiler.most_lenient_flags();
        let flags: Vec<&str> = FLAGS
            .into_iter()
            .chain(lenient.iter().map(String::as_str))
            .collect();
        let additions = Additions {
            flags: &flags,
            header: Some(include_str!("header.h")),
            runtime: Some(include_str!("runtime.c")),
        };
        for _ in 0..BUILD_TRIES {
            let rendering = render::render(outline, &points);
            budget.spend(Cost::Build {
                bytes: rendering.text.len(),
            });
            let mut source = source.clone();
            source.main.text = rendering.text.into_bytes();
            let build = attempt
                .compiler
                .build_with(attempt.sandbox, &source, additions)?;
            if build.program().is_ok() {
                let is_built = |&(point, choice): &(usize, usize)| {
                    points[point - 1].codes[choice - 1].is_some()
                };
                edits.retain(|(_, setting)| setting.iter().all(is_built));
                return Ok(Some(Self {
                    attempt,
                    budget,
                    build,
                    edits: edits
                        .into_iter()
                        .map(|(edit, setting)| (edit.clone(), setting))
                        .collect(),
                }));
            }
            let errors = build
                .diagnostics
                .iter()
                .filter(|it| it.severity == Severity::Error);
            let blamed = errors.filter_map(|error| {
                let line = error.place.line?;
                let regions = rendering.regions.iter().filter(|it| it.0.contains(&line));
                let &(_, point, choice) = regions.min_by_key(|it| it.0.end() - it.0.start())?;
                // Of the choices at one point that differ in type, the compiler names only one.
                Some((
                    point,
                    choice.filter(|_| !error.message.contains("conditional")),
                ))
            });
            let blamed: Vec<_> = blamed.collect();
            if blamed.is_empty() || budget.is_spent() {
                break;
            }
            for (point, choice) in blamed {
                match choice {
                    Some(choice) => points[point].codes[choice] = None,
                    None => points[point].codes.fill(None),
                }
            }
        }
        Ok(None)
    }

    /// Runs each of `settings` on `run_input`, or as many as the budget pays for.
    pub fn run(
        &self,
        run_input: RunInput<'_>,
        settings: &[SwitchSetting],
    ) -> Result<Vec<CandidateRun>> {
        let mut finished = Vec::new();
        let Ok(program) = self.build.program() else {
            return Ok(finished);
        };
        let (given, effects) = (run_input.case.invocation(), run_input.case.effects());
        // Each candidate needs its own copy of the files.
        let batch_size = if run_input.case.has_files() {
            1
        } else {
            BATCH_SIZE
        };
        while finished.len() < settings.len() && !self.budget.is_spent() {
            let most = (BATCH_STEPS / run_input.most_steps).clamp(1, batch_size as u64) as usize;
            let batch = &settings[finished.len()..settings.len().min(finished.len() + most)];
            let plan = given.with_stdin(plan(run_input, batch, settings.len() == 1));
            let mut run = self.attempt.sandbox.run(program, &plan, &LIMITS)?;
            let mut records = records(&run.stdout, settings.len() == 1);
            records.truncate(batch.len());
            // A candidate that kills the process is run again in a new one. If it was the first
            // there, no other can have caused that, so it counts as crashed.
            if records.is_empty() {
                records.push(CandidateRun::default());
            }
            run.files
                .retain(|path, _| effects.is_some_and(|it| it.files.contains_key(path)));
            records[0].files = run.files;
            if effects.is_none_or(|it| it.status.is_none()) {
                records.iter_mut().for_each(|it| it.status = 0);
            }
            self.budget.spend(Cost::Files {
                bytes: given.files.values().map(Vec::len).sum(),
            });
            let steps = records.iter().map(|it| it.steps).sum();
            self.budget.spend(Cost::Batch {
                candidates: records.len(),
                steps,
            });
            if matches!(
                run.ending,
                Ending::CpuLimit | Ending::WallLimit | Ending::MemoryLimit
            ) {
                self.budget.spend(Cost::Limit(LIMITS));
            }
            finished.extend(records);
        }
        Ok(finished)
    }
}

/// The program that holds `edits`.
#[cfg(test)]
pub fn text(outline: &Outline<'_>, edits: &[Edit]) -> String {
    render::render(outline, &gather(edits).0).text
}

/// How many of the first `edits` fit into `most_bytes` of code.
pub fn how_many(edits: &[Edit], most_bytes: usize) -> usize {
    let (mut known, mut bytes) = (HashSet::new(), 0);
    let fits = |edit: &&Edit| {
        let had_room = bytes < most_bytes;
        let new = edit
            .switches()
            .iter()
            .filter(|it| known.insert((*it).clone()));
        bytes += new.map(|it| it.code.len() + GUARD_BYTES).sum::<usize>();
        had_room
    };
    edits.iter().take_while(fits).count()
}

/// The points of `edits`, and the setting of each edit that has any.
fn gather(edits: &[Edit]) -> (Vec<Alternatives<'_>>, Vec<(&Edit, SwitchSetting)>) {
    let mut points: Vec<Alternatives<'_>> = Vec::new();
    let mut numbers: HashMap<&SwitchPoint, usize> = HashMap::new();
    let mut settings = Vec::new();
    for edit in edits.iter().filter(|edit| !edit.switches().is_empty()) {
        let mut setting = Vec::new();
        for Switch { point, code } in edit.switches() {
            let number = *numbers.entry(point).or_insert_with(|| {
                let codes = Vec::new();
                points.push(Alternatives { point, codes });
                points.len()
            });
            let codes = &mut points[number - 1].codes;
            let known = codes.iter().position(|known| *known == Some(code));
            setting.push((number, known.unwrap_or(codes.len()) + 1));
            codes.extend(known.is_none().then_some(Some(code.as_str())));
        }
        settings.push((edit, setting));
    }
    (points, settings)
}

/// The standard input of `runtime.c`.
fn plan(run_input: RunInput<'_>, batch: &[SwitchSetting], traces: bool) -> Vec<u8> {
    let RunInput {
        case,
        fill,
        most_steps,
        most_output,
    } = run_input;
    let given = case.invocation();
    let args: String = given.args.iter().map(|it| format!("{it}\0")).collect();
    let header = format!(
        "{fill} {most_output} {} {} {}\n",
        u8::from(traces),
        args.len(),
        given.stdin.len()
    );
    let mut plan = [header.as_bytes(), args.as_bytes(), &given.stdin].concat();
    for setting in batch {
        let _ = write!(plan, "\n{most_steps} {}", setting.len());
        for (point, choice) in setting {
            let _ = write!(plan, " {point} {choice}");
        }
    }
    plan
}

/// Reads the standard output of `runtime.c`.
fn records(mut rest: &[u8], traces: bool) -> Vec<CandidateRun> {
    let next = || {
        let mark = rest.windows(MARK.len()).position(|it| it == MARK)?;
        let (output, tail) = (&rest[..mark], &rest[mark + MARK.len()..]);
        let end = tail.iter().position(|&byte| byte == b'\n')?;
        let numbers = str::from_utf8(&tail[..end]).ok()?.split(' ');
        let mut numbers = numbers.map_while(|it| it.parse::<u32>().ok());
        rest = &tail[end + 1..];
        Some(CandidateRun {
            output: output.to_vec(),
            has_ended: numbers.next()? == 1,
            status: numbers.next()? as i32,
            steps: numbers.next()?.into(),
            files: Files::new(),
            reached: traces.then(|| numbers.map(|point| point as usize).collect()),
        })
    };
    std::iter::from_fn(next).collect()
}
