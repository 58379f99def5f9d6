//! Builds a submission with the configured compiler.

mod diagnostics;
mod failure;
mod leniency;
mod outside;
mod preflight;
pub mod repair;
mod suspicious;
mod with_course;
mod workspace;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use diagnostics::{SuggestedHeaders, first_error, split_position};
pub use with_course::OWN_PREFIX;
pub use workspace::{files, line_name, line_of, place};

use crate::c::course_code::CourseCode;
use crate::c::preprocessed::Preprocessed;
use crate::c::source::{Source, SourceFile};
use crate::error::{Error, Result};
use crate::outcome::{Diagnostic, Hint};
use crate::sandbox::{self, Ending, Limits, Run, Sandbox};
use crate::text;
use workspace::Workspace;

/// The bounds of one compile: some hundred times what a submission needs.
pub const LIMITS: Limits = Limits {
    cpu_ms: 10_000,
    wall_ms: 20_000,
    memory_mb: 512,
    output_kb: 1024,
};

/// The words of a command that follow this one are added only for a source that is rejected without
/// them.
pub const RETRY: &str = "{retry}";

/// The most preprocessed text that is read back.
const MOST_PREPROCESSED_BYTES: u64 = 4 << 20;

/// The header that sets a student's `main` aside.
const SETTING_ASIDE: &str = "grader-aside.h";

const INSTALL_ADVICE: &str = "`sudo apt install build-essential` on Debian or Ubuntu, \
    `sudo dnf install gcc` on Fedora, `xcode-select --install` on macOS";

/// One assignment's compile command, and the compiler behind it.
pub struct Compiler {
    command: Vec<String>,
    source_name: String,
    course: Arc<CourseCode>,
    version: String,
    /// The flag that picks gold, if that linker is installed with the compiler. It links a program
    /// with the sanitizers in a third of the time. No build that decides a verdict gets it.
    fast_linker: Option<&'static str>,
    /// Set once the command has built a trivial program.
    proven: OnceLock<()>,
    /// The assembly of each runtime that has been linked in, by its C text.
    runtimes: Mutex<HashMap<String, Option<String>>>,
}

/// What came of compiling one submission. Dropping it removes the program.
pub struct Build {
    workspace: Workspace,
    program: Result<PathBuf, String>,
    /// Filled by the first call of [`Compiler::preprocess`].
    preprocessed: OnceLock<Option<Preprocessed>>,
    /// The first errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    pub suggested_headers: SuggestedHeaders,
    /// The likely causes of a failure.
    pub hints: Vec<Hint>,
    /// For the TA alone: a change to the course's command that would accept the source.
    pub advice: Option<String>,
}

/// What a build that looks into a program adds to the course's command.
#[derive(Clone, Copy, Default)]
pub struct Additions<'a> {
    /// They follow the course's own.
    pub flags: &'a [&'a str],
    /// The text of a header, which is read before the first line of every C file.
    pub header: Option<&'a str>,
    /// The text of a C file, which is compiled with the same flags and linked in.
    pub runtime: Option<&'a str>,
}

impl Compiler {
    /// Looks for the compiler of `command`, which has `{program}` and `{source}` in it.
    /// `source_name` is the file name that the handout asks for. Every build gets `course`.
    pub fn find(
        sandbox: &Sandbox,
        command: &[String],
        source_name: &str,
        course: &Arc<CourseCode>,
    ) -> Result<Self> {
        let tool = command.first().map_or("", String::as_str);
        let Some(path) = sandbox::find_tool(tool) else {
            return Err(Error::Grader(format!(
                "cannot find the compiler `{tool}`. Install it ({INSTALL_ADVICE}), or name \
                 another under `compile` in grader.toml"
            )));
        };
        let has_gold = path.with_file_name("ld.gold").is_file();
        let ask = [tool.to_owned(), "--version".to_owned()];
        let answer = sandbox.run_tool(&ask, sandbox.scratch()?.path(), &LIMITS)?;
        let first_line = answer.stdout.split(|&byte| byte == b'\n').next();
        let version = match first_line.filter(|line| !line.is_empty()) {
            Some(line) if answer.ending == Ending::Exited(0) => text::excerpt(line, 1, 120),
            _ => format!("{tool} (unknown version)"),
        };
        Ok(Self {
            command: command.to_vec(),
            source_name: source_name.to_owned(),
            course: course.clone(),
            version,
            fast_linker: has_gold.then_some("-fuse-ld=gold"),
            proven: OnceLock::new(),
            runtimes: Mutex::default(),
        })
    }

    /// The compiler's own version line.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The course's command, with `{program}` and `{source}` in it.
    pub fn command(&self) -> &[String] {
        &self.command
    }

    /// The flags that make the compiler reject no more than gcc 12 does, and report all of it.
    pub fn most_lenient_flags(&self) -> Vec<String> {
        // The course's own standard stays, whichever it is.
        let mut flags = leniency::flags(&self.version, &["-std=".to_owned()]);
        flags.extend((self.version.contains("clang")).then(|| "-ferror-limit=0".to_owned()));
        flags
    }

    /// The file name that the handout asks for.
    pub fn source_name(&self) -> &str {
        &self.source_name
    }

    /// The course's code that is built with each source.
    pub fn course_code(&self) -> &CourseCode {
        &self.course
    }

    /// Compiles `source`. A fault of the source is a [`Build`] without a program; a fault of the
    /// machine or of the command is an `Err`.
    pub fn build(&self, sandbox: &Sandbox, source: &Source) -> Result<Build> {
        let workspace = self.lay_out_to_link(sandbox, source, Additions::default())?;
        let (run, program) = self.run(sandbox, &workspace, "program", &[])?;
        let mut found = self.diagnostics(&run, &workspace, source);
        let suggested_headers = self.suggested_headers(&run);
        let (mut hints, mut advice) = (Vec::new(), None);
        let program = match program {
            Some(program) => Ok(program),
            None => {
                if run.ending == Ending::Exited(0) {
                    return Err(self.broken(&failure::failure_output(&run, &workspace)));
                } else if self.proven.get().is_none() {
                    self.preflight(sandbox, [])?;
                }
                if failure::limit(&run).is_none() {
                    if !found.is_empty() && !found.iter().any(diagnostics::is_error) {
                        // A flood of warnings has pushed the errors out of what is kept.
                        let quiet = self.run(sandbox, &workspace, "program", &["-w"])?.0;
                        found.extend(self.diagnostics(&quiet, &workspace, source));
                    }
                    (hints, found) =
                        repair::hints::find(source, found, &suggested_headers, |copy| {
                            self.check_syntax(sandbox, copy, source)
                        })?;
                    advice = self.lenient_advice(sandbox, &workspace)?;
                    hints.extend(advice.is_some().then(|| leniency::hint(&self.version)));
                }
                Err(failure::message(&run, source, &found))
            }
        };
        Ok(Build {
            workspace,
            preprocessed: OnceLock::new(),
            program,
            diagnostics: diagnostics::first_few(found),
            suggested_headers,
            hints,
            advice,
        })
    }

    /// Compiles `source` with `additions`. The build has all its diagnostics and no hints, and no
    /// program if the compiler rejects it. The machine's trouble is an `Err`.
    pub fn build_with(
        &self,
        sandbox: &Sandbox,
        source: &Source,
        additions: Additions<'_>,
    ) -> Result<Build> {
        let workspace = self.lay_out_to_link(sandbox, source, additions)?;
        let add = |name, text: Option<&str>| text.map(|text| workspace.add(name, text)).transpose();
        let header = add("grader-header.h", additions.header)?;
        let runtime = match self.assembly(sandbox, additions)? {
            Some(assembly) => add("grader-runtime.s", Some(&assembly))?,
            None => add("grader-runtime.c", additions.runtime)?,
        };
        let mut flags: Vec<&str> = header.iter().flat_map(|path| ["-include", path]).collect();
        flags.extend(runtime.as_deref());
        flags.extend(additions.flags);
        flags.extend(self.fast_linker.filter(|_| !additions.flags.is_empty()));
        let (run, program) = self.run(sandbox, &workspace, "program", &flags)?;
        let diagnostics = self.diagnostics(&run, &workspace, source);
        Ok(Build {
            workspace,
            preprocessed: OnceLock::new(),
            program: program.ok_or_else(|| failure::message(&run, source, &diagnostics)),
            diagnostics,
            suggested_headers: self.suggested_headers(&run),
            hints: Vec::new(),
            advice: None,
        })
    }

    /// The runtime of `additions` as assembly, which is made once, as compiling it takes longer than
    /// compiling a student's program. `None` if the course's command cannot make that.
    fn assembly(&self, sandbox: &Sandbox, additions: Additions<'_>) -> Result<Option<String>> {
        let Some(runtime) = additions.runtime else {
            return Ok(None);
        };
        let mut known = self.runtimes.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(runtime) {
            let text = [additions.header.unwrap_or_default(), runtime].concat();
            let source = Source {
                main: SourceFile::new("runtime.c", text.as_bytes()),
                includes: Vec::new(),
                name: None,
            };
            let (workspace, flags) = (
                self.lay_out(sandbox, &source)?,
                [additions.flags, &["-S"]].concat(),
            );
            let (_, file) = self.run(sandbox, &workspace, "runtime.s", &flags)?;
            known.insert(
                runtime.to_owned(),
                file.and_then(|it| fs::read_to_string(it).ok()),
            );
        }
        Ok(known[runtime].clone())
    }

    /// Changes whenever a file does that the command may read outside the submission and the
    /// system: a course's headers, objects and libraries, or a wrapper around the compiler.
    pub fn outside_digest(&self) -> String {
        outside::digest(&sandbox::outside_the_system(&self.command))
    }

    /// The text that the compiler saw in `build`. `None` if the command does not give it, or if
    /// it is huge. Only the first call for a build runs the preprocessor.
    pub fn preprocess<'b>(
        &self,
        sandbox: &Sandbox,
        build: &'b Build,
    ) -> Result<Option<&'b Preprocessed>> {
        if let Some(known) = build.preprocessed.get() {
            return Ok(known.as_ref());
        }
        let read = self.preprocess_in(sandbox, &build.workspace)?;
        Ok(build.preprocessed.get_or_init(|| read).as_ref())
    }

    /// The same for a `source` that is not built.
    pub fn preprocess_source(
        &self,
        sandbox: &Sandbox,
        source: &Source,
    ) -> Result<Option<Preprocessed>> {
        self.preprocess_in(sandbox, &self.lay_out(sandbox, source)?)
    }

    fn preprocess_in(
        &self,
        sandbox: &Sandbox,
        workspace: &Workspace,
    ) -> Result<Option<Preprocessed>> {
        let output = self.run_preprocessor(sandbox, workspace)?;
        let output = output.map(|text| match self.course.has_main() {
            true => without_own_prefix(&text),
            false => text,
        });
        let index_of = |path: &str| workspace.index_of(path);
        let is_added = |path: &str| workspace.is_of_course(path) || path.ends_with(SETTING_ASIDE);
        Ok(output.map(|it| Preprocessed::read(&it, index_of, is_added)))
    }

    fn run_preprocessor(
        &self,
        sandbox: &Sandbox,
        workspace: &Workspace,
    ) -> Result<Option<Vec<u8>>> {
        let (run, file) = self.run(sandbox, workspace, "seen", &["-E", "-w"])?;
        if let Some(limit) = failure::limit(&run)
            .filter(|_| matches!(run.ending, Ending::CpuLimit | Ending::WallLimit))
        {
            // It has done this and more within the limit once already.
            return Err(Error::Grader(format!(
                "cannot preprocess the source: {limit}"
            )));
        }
        let Some(file) = file else {
            return Ok(None);
        };
        let unreadable =
            |cause| Error::Grader(format!("cannot read the preprocessed source: {cause}"));
        let is_small = fs::metadata(&file).map_err(unreadable)?.len() <= MOST_PREPROCESSED_BYTES;
        is_small
            .then(|| fs::read(file).map_err(unreadable))
            .transpose()
    }

    /// The diagnostics of `copy`, with the text of the same lines in `source`.
    fn check_syntax(
        &self,
        sandbox: &Sandbox,
        copy: &Source,
        source: &Source,
    ) -> Result<Vec<Diagnostic>> {
        let workspace = self.lay_out(sandbox, copy)?;
        let (run, _) = self.run(sandbox, &workspace, "program", &["-fsyntax-only", "-w"])?;
        Ok(diagnostics::read(&run.stderr, &workspace, source))
    }

    fn lay_out(&self, sandbox: &Sandbox, source: &Source) -> Result<Workspace> {
        // The name ends in `.c`, which is what makes a compiler read the file as C.
        let mut workspace = Workspace::new(sandbox, source, &self.source_name, &self.course)?;
        if let Some(header) = self.setting_aside(source) {
            let path = workspace.add(SETTING_ASIDE, header)?;
            workspace.flags.extend(["-include".to_owned(), path]);
        }
        Ok(workspace)
    }

    /// Runs the course's command with `flags` added. The path is that of its product, if it
    /// succeeded. The machine's trouble is an `Err`.
    fn run(
        &self,
        sandbox: &Sandbox,
        workspace: &Workspace,
        product: &str,
        flags: &[&str],
    ) -> Result<(Run, Option<PathBuf>)> {
        self.run_command(&self.command, sandbox, workspace, product, flags)
    }

    /// The same for any `command`. If its retry fails too, the first run is the one that counts.
    fn run_command(
        &self,
        command: &[String],
        sandbox: &Sandbox,
        workspace: &Workspace,
        product: &str,
        flags: &[&str],
    ) -> Result<(Run, Option<PathBuf>)> {
        let run = |words: &[String]| self.run_once(words, sandbox, workspace, product, flags);
        let Some(at) = command.iter().position(|word| word == RETRY) else {
            return run(command);
        };
        let whole = [&command[..at], &command[at + 1..]].concat();
        if workspace.needs_retry.get().is_some() {
            return run(&whole);
        }
        let first = run(&command[..at])?;
        if first.0.ending == Ending::Exited(0) || failure::limit(&first.0).is_some() {
            return Ok(first);
        }
        let second = run(&whole)?;
        if second.0.ending != Ending::Exited(0) {
            return Ok(first);
        }
        workspace.needs_retry.get_or_init(|| ());
        Ok(second)
    }

    fn run_once(
        &self,
        command: &[String],
        sandbox: &Sandbox,
        workspace: &Workspace,
        product: &str,
        flags: &[&str],
    ) -> Result<(Run, Option<PathBuf>)> {
        let (product, main) = (workspace.free_path("", product), workspace.main_argument());
        let fill = |word: &String| {
            let word = word.replace("{program}", &product);
            word.replace("{source}", &main)
        };
        let mut argv: Vec<String> = command.iter().map(fill).collect();
        if let Some(at) = command.iter().position(|word| word.contains("{source}"))
            && links(flags)
        {
            // A library counts only for the objects that stand before it.
            argv.splice(at + 1..at + 1, workspace.objects.clone());
        }
        argv.extend_from_slice(&workspace.flags);
        argv.extend(flags.iter().map(|&flag| flag.to_owned()));
        let mut run = sandbox.run_tool(&argv, workspace.folder(), &LIMITS)?;
        let path = workspace.join(&product);
        if run.ending == Ending::Exited(0) && links(flags) && !workspace.objects.is_empty() {
            self.refuse_stand_ins(&path, &mut run);
        }
        let is_made = run.ending == Ending::Exited(0) && path.is_file();
        if is_made && flags.is_empty() && !is_executable(&path) {
            return Err(self.broken("what it writes to {program} is not an executable"));
        }
        if !is_made {
            failure::machine_trouble(&run, workspace)?;
        }
        Ok((run, is_made.then_some(path)))
    }

    /// What to tell the TA, if the source builds once the compiler is as lenient as gcc 12.
    fn lenient_advice(&self, sandbox: &Sandbox, workspace: &Workspace) -> Result<Option<String>> {
        let flags = leniency::flags(&self.version, &self.command);
        if flags.is_empty() {
            return Ok(None);
        }
        let command = [self.command.clone(), flags].concat();
        if (self
            .run_command(&command, sandbox, workspace, "lenient", &[])?
            .1)
            .is_none()
        {
            return Ok(None);
        }
        let line = toml::Value::from(command);
        Ok(Some(format!(
            "{} rejects old-style C that gcc 12 only warns of. A course that accepts it needs \
             this line in grader.toml: compile = {line}",
            self.version
        )))
    }
}

fn without_own_prefix(text: &[u8]) -> Vec<u8> {
    let prefix = regex::bytes::Regex::new(OWN_PREFIX).expect("it is a plain word");
    prefix.replace_all(text, b"").into_owned()
}

/// Whether the compiler goes as far as linking, with `flags`.
fn links(flags: &[&str]) -> bool {
    !(flags.iter()).any(|flag| ["-E", "-S", "-c", "-fsyntax-only"].contains(flag))
}

fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    fs::metadata(path).is_ok_and(|it| it.permissions().mode() & 0o100 != 0)
}

impl Build {
    /// The program, or why there is none.
    pub fn program(&self) -> Result<&Path, &str> {
        self.program.as_deref().map_err(String::as_str)
    }

    /// The student's file that a tool calls `path`. `None` for a file of the system's.
    pub fn file<'a>(&self, source: &'a Source, path: &str) -> Option<&'a SourceFile> {
        self.workspace.file(source, path)
    }

    /// Whether what a tool calls `path` is a file of the course's.
    pub fn is_of_course(&self, path: &str) -> bool {
        self.workspace.is_of_course(path)
    }

    pub fn course_code(&self) -> &CourseCode {
        &self.workspace.course
    }
}
