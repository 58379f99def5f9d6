//! One build that holds thousands of edits, and runs any of them on demand (a mutant schema).
//!
//! It only sifts. What passes here is then built and run as any submission is.

mod render;

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use super::budget::{Budget, Price};
use super::edit::{Edit, Site, Switch};
use super::outline::Outline;
use crate::c::compile::{Additions, Build};
use crate::error::Result;
use crate::intake::Source;
use crate::outcome::Severity;
use crate::sandbox::{Ending, Limits};
use crate::tested_program::TestedProgram;
use render::Choices;

const ADDITIONS: Additions<'static> = Additions {
    flags: &[
        "-w",
        "-O0",
        "-g0",
        "-fno-sanitize=all",
        "-fno-stack-protector",
        "-U_FORTIFY_SOURCE",
    ],
    header: Some(include_str!("header.h")),
    runtime: Some(include_str!("runtime.c")),
};

/// What a switch costs to compile besides its code, in bytes. It also keeps the number of sites
/// within the 8,192 that `runtime.c` has room for.
const GUARD_BYTES: usize = 20;

/// How many candidates share a process, and so how far the damage of one can reach.
const BATCH: usize = 256;

/// Even if all of a batch run to their last step, they take no more, and so end far within [`LIMITS`].
const BATCH_STEPS: u64 = 20_000_000;

/// How often the build is tried, each time without what the compiler has rejected.
const TRIES: usize = 3;

/// Steps end a run long before these do.
const LIMITS: Limits = Limits {
    cpu_ms: 1000,
    wall_ms: 2000,
    memory_mb: 256,
    output_kb: 8192,
};

/// What `runtime.c` prints after a candidate's output.
const MARK: &[u8] = b"\n\x01\x02";

/// The pairs of site and choice that turn an edit on. None gives the program as it is.
pub type Setting = Vec<(usize, usize)>;

pub struct Schema<'a> {
    attempt: &'a TestedProgram<'a>,
    budget: &'a Budget,
    build: Build,
    /// The edits that are in this build.
    pub edits: Vec<(&'a Edit, Setting)>,
}

/// One input, and how to run on it.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub input: &'a str,
    /// The byte that unset variables are filled with.
    pub fill: u8,
    pub most_steps: u64,
    pub most_output: usize,
}

/// One candidate's run.
#[derive(Default)]
pub struct Played {
    pub output: Vec<u8>,
    /// Neither a crash nor a limit stopped it.
    pub has_ended: bool,
    pub steps: u64,
    /// The sites that ran. Known only for a candidate that is run alone.
    pub reached: Option<HashSet<usize>>,
}

impl<'a> Schema<'a> {
    /// Holds those of `edits` that can be switched. `None` if it cannot be built.
    pub fn build(
        attempt: &'a TestedProgram<'a>,
        budget: &'a Budget,
        source: &Source,
        outline: &Outline<'_>,
        edits: &'a [Edit],
    ) -> Result<Option<Self>> {
        let (mut sites, mut edits) = gather(edits);
        for _ in 0..TRIES {
            let rendering = render::render(outline, &sites);
            budget.spend(Price::Build {
                bytes: rendering.text.len(),
            });
            let mut source = source.clone();
            source.main.text = rendering.text.into_bytes();
            let build = attempt
                .compiler
                .build_with(attempt.sandbox, &source, ADDITIONS)?;
            if build.program().is_ok() {
                let is_built =
                    |&(site, choice): &(usize, usize)| sites[site - 1].codes[choice - 1].is_some();
                edits.retain(|(_, setting)| setting.iter().all(is_built));
                return Ok(Some(Self {
                    attempt,
                    budget,
                    build,
                    edits,
                }));
            }
            let errors = build
                .diagnostics
                .iter()
                .filter(|it| it.severity == Severity::Error);
            let blamed = errors.filter_map(|error| {
                let line = error.place.line?;
                let regions = rendering.regions.iter().filter(|it| it.0.contains(&line));
                regions.min_by_key(|it| it.0.end() - it.0.start())
            });
            let blamed: Vec<_> = blamed.collect();
            if blamed.is_empty() || budget.is_spent() {
                break;
            }
            for &(_, site, choice) in blamed {
                match choice {
                    Some(choice) => sites[site].codes[choice] = None,
                    None => sites[site].codes.fill(None),
                }
            }
        }
        Ok(None)
    }

    /// Runs each of `settings` on `task`, or as many as the budget pays for.
    pub fn play(&self, task: Task<'_>, settings: &[&Setting]) -> Result<Vec<Played>> {
        let mut played = Vec::new();
        let Ok(program) = self.build.program() else {
            return Ok(played);
        };
        while played.len() < settings.len() && !self.budget.is_spent() {
            let most = (BATCH_STEPS / task.most_steps).clamp(1, BATCH as u64) as usize;
            let batch = &settings[played.len()..settings.len().min(played.len() + most)];
            let plan = plan(task, batch, settings.len() == 1);
            let run = self
                .attempt
                .sandbox
                .run(program, plan.as_bytes(), &LIMITS)?;
            let mut records = records(&run.stdout, settings.len() == 1);
            records.truncate(batch.len());
            // One that dies after others gets a fresh process; the first has only itself to blame.
            if records.is_empty() {
                records.push(Played::default());
            }
            let steps = records.iter().map(|it| it.steps).sum();
            self.budget.spend(Price::Batch {
                candidates: records.len(),
                steps,
            });
            if matches!(
                run.ending,
                Ending::CpuLimit | Ending::WallLimit | Ending::MemoryLimit
            ) {
                self.budget.spend(Price::Limit(LIMITS));
            }
            played.extend(records);
        }
        Ok(played)
    }
}

/// The program that holds `edits`.
#[cfg(test)]
pub fn text(outline: &Outline<'_>, edits: &[Edit]) -> String {
    render::render(outline, &gather(edits).0).text
}

/// How many of the first `edits` have `most_bytes` of code between them.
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

/// The sites of `edits`, and the setting of each edit that has any.
fn gather(edits: &[Edit]) -> (Vec<Choices<'_>>, Vec<(&Edit, Setting)>) {
    let mut sites: Vec<Choices<'_>> = Vec::new();
    let mut numbers: HashMap<&Site, usize> = HashMap::new();
    let mut settings = Vec::new();
    for edit in edits.iter().filter(|edit| !edit.switches().is_empty()) {
        let mut setting = Vec::new();
        for Switch { site, code } in edit.switches() {
            let number = *numbers.entry(site).or_insert_with(|| {
                let codes = Vec::new();
                sites.push(Choices { site, codes });
                sites.len()
            });
            let codes = &mut sites[number - 1].codes;
            let known = codes.iter().position(|known| *known == Some(code));
            setting.push((number, known.unwrap_or(codes.len()) + 1));
            codes.extend(known.is_none().then_some(Some(code.as_str())));
        }
        settings.push((edit, setting));
    }
    (sites, settings)
}

/// The standard input of `runtime.c`.
fn plan(task: Task<'_>, batch: &[&Setting], traces: bool) -> String {
    let Task {
        input,
        fill,
        most_steps,
        most_output,
    } = task;
    let mut plan = format!(
        "{fill} {most_output} {} {}\n{input}",
        u8::from(traces),
        input.len()
    );
    for setting in batch {
        let _ = write!(plan, "\n{most_steps} {}", setting.len());
        for (site, choice) in *setting {
            let _ = write!(plan, " {site} {choice}");
        }
    }
    plan
}

/// Reads the standard output of `runtime.c`.
fn records(mut rest: &[u8], traces: bool) -> Vec<Played> {
    let next = || {
        let mark = rest.windows(MARK.len()).position(|it| it == MARK)?;
        let (output, tail) = (&rest[..mark], &rest[mark + MARK.len()..]);
        let end = tail.iter().position(|&byte| byte == b'\n')?;
        let numbers = str::from_utf8(&tail[..end]).ok()?.split(' ');
        let mut numbers = numbers.map_while(|it| it.parse::<u32>().ok());
        rest = &tail[end + 1..];
        Some(Played {
            output: output.to_vec(),
            has_ended: numbers.next()? == 1,
            steps: numbers.next()?.into(),
            reached: traces.then(|| numbers.map(|site| site as usize).collect()),
        })
    };
    std::iter::from_fn(next).collect()
}
