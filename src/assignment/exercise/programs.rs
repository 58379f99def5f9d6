//! The course's own programs: its solutions, its checker and its generator. They run in a sandbox
//! apart from the students', and a failure of theirs is the course's fault.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rayon::prelude::*;

use super::script::{self, ProgramFile};
use super::{Keys, MOST_EXERCISE_BYTES};
use crate::c::compile::{self, Additions, Build, Compiler};
use crate::c::course_code::CourseCode;
use crate::digest::Digest;
use crate::error::{Error, Result, with_staff_part};
use crate::intake::{self, Source};
use crate::outcome::{Fault, Judgement, Verdict};
use crate::sandbox::{self, Ending, Invocation, Limits, Run, Sandbox, Scratch};
use crate::trial::Undecided;
use crate::{text, trial};

/// The bounds of one run: far more than a first-year exercise needs, and soon over if a program hangs.
const LIMITS: Limits = Limits {
    cpu_ms: 10_000,
    wall_ms: 12_000,
    memory_mb: 1024,
    output_kb: MOST_EXERCISE_BYTES >> 10,
};

/// A student's program may take this many times as long as a solution did.
const MARGIN: u64 = 3;
/// The machine alone can cause this much CPU time, and this much waiting.
const CPU_NOISE_MS: u64 = 4;
const WAIT_NOISE_MS: u64 = 100;

/// A checker or a generator need not keep to the flags that students are held to.
const TOOL_COMPILE: [&str; 6] = ["gcc", "-O1", "{source}", "-o", "{program}", "-lm"];

/// Of one `judgemessage.txt`. Those of all cases are in memory at once, and are stored.
const MOST_STAFF_MESSAGE_BYTES: usize = 256 << 10;

/// The exit statuses of a checker.
const ACCEPTS: i32 = 42;
const REJECTS: i32 = 43;

pub struct Programs {
    pub solutions: Vec<CourseProgram>,
    pub checker: Option<CourseProgram>,
    checker_flags: Vec<String>,
    pub generator: Option<CourseProgram>,
    /// Changes with any of their files or flags.
    pub digest: String,
    /// The longest run of a solution, for each invocation that took one any time.
    solving_ms: Mutex<HashMap<Invocation, u64>>,
    /// Last, so that the builds inside it are dropped first.
    pub sandbox: Sandbox,
}

pub struct CourseProgram {
    /// "the checker median.c", with no folder of the TA's, since a student may read it.
    pub name: String,
    pub executable: PathBuf,
    digest: String,
    /// `None` for a program that came ready to run.
    pub built: Option<BuiltFile>,
    /// Keeps the copy of a script of several files on disk.
    _copy: Option<Scratch>,
}

pub struct BuiltFile {
    pub source: Source,
    pub compiler: Compiler,
    /// Keeps the executable on disk.
    _build: Build,
}

impl Programs {
    /// Builds those that `keys` name. `None` if they name none.
    pub fn build(
        keys: &Keys,
        source: &str,
        compile: &[String],
        course: &Arc<CourseCode>,
    ) -> Result<Option<Self>> {
        let tool_compile = TOOL_COMPILE.map(str::to_owned);
        let solutions = keys
            .solutions
            .iter()
            .map(|path| ("solution", path, compile));
        let tools = [("checker", &keys.checker), ("generator", &keys.generator)];
        let tools = tools
            .into_iter()
            .filter_map(|(job, path)| Some((job, path.as_ref()?, &tool_compile[..])));
        let wanted: Vec<_> = solutions.chain(tools).collect();
        if wanted.is_empty() {
            return Ok(None);
        }
        let sandbox = Sandbox::start()?;
        let build = |&(job, path, command): &(&str, &PathBuf, &[String])| {
            let course = match job {
                "solution" => course.clone(),
                _ => Arc::default(),
            };
            CourseProgram::build(&sandbox, job, path, command, source, &course)
        };
        // Collected in two steps, so that the error is always that of the first bad program.
        let built: Vec<Result<CourseProgram>> = wanted.par_iter().map(build).collect();
        let mut built = built.into_iter().collect::<Result<Vec<CourseProgram>>>()?;
        let flags = keys.checker_flags.iter();
        Ok(Some(Self {
            checker_flags: keys.checker_flags.clone(),
            digest: built
                .iter()
                .fold(flags.fold(Digest::default(), Digest::bytes), |all, it| {
                    all.bytes(&it.name).bytes(&it.digest)
                })
                .hex(),
            generator: keys.generator.as_ref().and_then(|_| built.pop()),
            checker: keys.checker.as_ref().and_then(|_| built.pop()),
            solutions: built,
            solving_ms: Mutex::default(),
            sandbox,
        }))
    }

    /// The first solution, built once more with `additions`.
    pub fn build_first_solution(&self, additions: Additions<'_>) -> Result<Option<Build>> {
        let built = self.solutions.first().and_then(|it| it.built.as_ref());
        let build = |it: &BuiltFile| it.compiler.build_with(&self.sandbox, &it.source, additions);
        built.map(build).transpose()
    }

    /// A run of one of these programs that is allowed to fail.
    pub fn run(&self, program: &Path, given: &Invocation, limits: &Limits) -> Result<Run> {
        self.sandbox.run(program, given, limits)
    }

    /// A run of `solution` that has ended by itself.
    pub fn solve(&self, solution: &CourseProgram, given: &Invocation) -> Result<Run, Undecided> {
        let run = self.sandbox.run(&solution.executable, given, &LIMITS);
        let run = solution.finished(run)?;
        let above =
            |time: Duration, noise_ms| Some(time.as_millis() as u64).filter(|&it| it >= noise_ms);
        let times = [
            above(run.cost.cpu, CPU_NOISE_MS),
            above(run.cost.waited, WAIT_NOISE_MS),
        ];
        let ms: u64 = times.into_iter().flatten().sum();
        if ms > 0 {
            let mut known = (self.solving_ms.lock()).unwrap_or_else(PoisonError::into_inner);
            let longest = known.entry(given.clone()).or_default();
            *longest = ms.max(*longest);
        }
        Ok(run)
    }

    pub fn needed_ms(&self, given: &Invocation) -> u64 {
        let known = (self.solving_ms.lock()).unwrap_or_else(PoisonError::into_inner);
        known.get(given).map_or(0, |ms| MARGIN * ms)
    }

    /// What `generator` makes of `seed`. It prints standard input, and may write arguments into `args`
    /// and files into `files/`. What it does not write is as in `model`.
    pub fn generate(
        &self,
        generator: &CourseProgram,
        seed: u32,
        model: &Invocation,
    ) -> Result<Invocation, Undecided> {
        let folder = self
            .sandbox
            .scratch()
            .map_err(|cause| Undecided(cause.to_string()))?;
        let files = folder.path().join("files");
        fs::create_dir(&files).map_err(|cause| {
            Undecided(format!(
                "cannot make a folder for {}: {cause}",
                generator.name
            ))
        })?;
        let run = self.sandbox.run_tool_on(
            &generator.argv(&[&seed.to_string()]),
            folder.path(),
            &[],
            &LIMITS,
        );
        match generator.finished(run)? {
            Run {
                ending: Ending::Exited(0),
                stdout,
                ..
            } => {
                let mut given = model.with_stdin(stdout);
                if let Ok(args) =
                    text::read_at_most(&folder.path().join("args"), MOST_EXERCISE_BYTES)
                {
                    given.args = args.lines().map(str::to_owned).collect();
                }
                let files = sandbox::files_in(&files);
                if !files.is_empty() {
                    given.files = files.into();
                }
                Ok(given)
            }
            run => Err(generator.failure(
                &format!("for the seed {seed} it did not end with status 0"),
                &run,
            )),
        }
    }

    /// The word of `checker` on `output`, by the protocol of the Kattis problem package format.
    pub fn check(
        &self,
        checker: &CourseProgram,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<Judgement, Undecided> {
        let folder = self
            .sandbox
            .scratch()
            .map_err(|cause| Undecided(cause.to_string()))?;
        let file = |name: &str| folder.path().join(name);
        fs::write(file("input"), input)
            .and_then(|()| fs::write(file("answer"), answer))
            .and_then(|()| fs::create_dir(file("feedback")))
            .map_err(|cause| {
                Undecided(format!(
                    "cannot write the files for {}: {cause}",
                    checker.name
                ))
            })?;
        let mut argv = checker.argv(&["input", "answer", "feedback/"]);
        argv.extend_from_slice(&self.checker_flags);
        let run =
            checker.finished(
                self.sandbox
                    .run_tool_on(&argv, folder.path(), output, &LIMITS),
            )?;
        let message = |name: &str| {
            let written =
                text::read_bytes(&file("feedback").join(name), MOST_EXERCISE_BYTES).ok()?;
            Some(written.trim_ascii().to_vec()).filter(|it| !it.is_empty())
        };
        let for_student = |otherwise: &str| match message("teammessage.txt") {
            Some(written) => text::excerpt(&written, 3, 300).replace('\n', " "),
            None => otherwise.to_owned(),
        };
        let for_staff = |written: Vec<u8>| {
            let (start, mark) = text::cut(&written, MOST_STAFF_MESSAGE_BYTES);
            text::visible(start) + mark
        };
        let judgement = match run.ending {
            Ending::Exited(ACCEPTS) => Judgement::plain(
                Verdict::Accepted,
                for_student("the course's checker accepts the output"),
            ),
            Ending::Exited(REJECTS) if output.trim_ascii().is_empty() => Judgement::faulty(
                Fault::NoOutput,
                None,
                for_student("the program printed nothing"),
            ),
            Ending::Exited(REJECTS) => Judgement::faulty(
                Fault::Mismatch,
                None,
                for_student("the course's checker rejects the output"),
            ),
            Ending::Exited(status) => {
                let cause = format!(
                    "it ended with status {status}, where {ACCEPTS} accepts and {REJECTS} rejects"
                );
                return Err(checker.failure(&cause, &run));
            }
            _ => unreachable!("any other ending is a failure"),
        };
        Ok(Judgement {
            for_staff: message("judgemessage.txt").map(for_staff),
            ..judgement
        })
    }
}

impl CourseProgram {
    /// Compiles a C file with `command`, and takes any other file as ready to run.
    fn build(
        sandbox: &Sandbox,
        job: &str,
        path: &Path,
        command: &[String],
        source_name: &str,
        course: &Arc<CourseCode>,
    ) -> Result<Self> {
        let name = format!(
            "the {job} {}",
            text::one_line(&path.file_name().unwrap_or_default().to_string_lossy())
        );
        let refuse = |cause: &str| Error::Input(format!("the {job} {} {cause}", path.display()));
        if job != "solution"
            && path
                .extension()
                .is_none_or(|it| !it.eq_ignore_ascii_case("c"))
        {
            let files = script::files_of(path)?;
            let add = |all: Digest, it: &ProgramFile| all.bytes(&it.path).bytes(&it.bytes);
            let digest = files.iter().fold(Digest::default(), add).hex();
            let mut executable = sandbox::find_tool(&path.to_string_lossy())
                .ok_or_else(|| refuse("is neither a C file nor a program that may be run. Compile it, or allow it with `chmod +x`"))?;
            let copy = (files.len() > 1).then(|| sandbox.scratch()).transpose()?;
            if let Some(copy) = &copy {
                executable = install(&files, copy.path())?;
            }
            return Ok(Self {
                _copy: copy,
                name,
                executable,
                digest,
                built: None,
            });
        }
        let source = intake::course_source(path)?;
        let compiler = Compiler::find(sandbox, command, source_name, course)?;
        let build = compiler.build(sandbox, &source)?;
        let executable = build
            .program()
            .map_err(|message| refuse(&with_staff_part("does not compile", message)))?;
        let digest = compile::files(&source)
            .fold(Digest::default(), |all, it| all.bytes(&it.text))
            .hex();
        Ok(Self {
            name,
            executable: executable.to_owned(),
            _copy: None,
            digest,
            built: Some(BuiltFile {
                source,
                compiler,
                _build: build,
            }),
        })
    }

    fn argv(&self, arguments: &[&str]) -> Vec<String> {
        let arguments = arguments.iter().map(|&it| it.to_owned());
        [self.executable.to_string_lossy().into_owned()]
            .into_iter()
            .chain(arguments)
            .collect()
    }

    /// `run`, if it was made and neither crashed nor went past a limit.
    fn finished(&self, run: Result<Run>) -> Result<Run, Undecided> {
        let run = run.map_err(|cause| Undecided(format!("{}: {cause}", self.name)))?;
        match trial::stopped(&run, &LIMITS) {
            Some(Judgement {
                verdict, message, ..
            }) => Err(self.failure(&format!("{verdict}: {message}"), &run)),
            None => Ok(run),
        }
    }

    fn failure(&self, cause: &str, run: &Run) -> Undecided {
        let last_line = run
            .stderr
            .trim_ascii()
            .rsplit(|&byte| byte == b'\n')
            .next()
            .filter(|it| !it.is_empty());
        let said = last_line.map_or_else(String::new, |line| {
            format!(". It said: {}", text::excerpt(line, 1, 200))
        });
        let summary = format!("{} failed, which is the course's fault", self.name);
        Undecided(with_staff_part(summary, format!("{cause}{said}")))
    }
}

/// Copies `files` into `folder`, and returns the path of the first. They go into `bin/`, since the
/// sandbox lets a tool that lies there read what is beside it.
fn install(files: &[ProgramFile], folder: &Path) -> Result<PathBuf> {
    let bin = folder.join("bin");
    for file in files {
        let path = bin.join(&file.path);
        let mode = if file.is_executable { 0o700 } else { 0o600 };
        fs::create_dir_all(path.parent().unwrap_or(&bin))
            .and_then(|()| fs::write(&path, &file.bytes))
            .and_then(|()| fs::set_permissions(&path, fs::Permissions::from_mode(mode)))
            .map_err(|cause| Error::unwritable(&path, cause))?;
    }
    Ok(bin.join(&files[0].path))
}
