//! Brings the course's own code into a build, and checks it before any student is blamed.

use std::fs;
use std::path::Path;
use std::sync::PoisonError;

use elf::ElfStream;
use elf::endian::AnyEndian;

use super::diagnostics::{
    self, CALLED_BY_COURSE, SuggestedHeaders, UNDEFINED, quoted, undefined_name,
};
use super::workspace::{Workspace, files, place};
use super::{Additions, Compiler, failure};
use crate::c::lex::tokens;
use crate::c::outline::items;
use crate::c::source::{Source, SourceFile};
use crate::error::{Error, Result, with_staff_part};
use crate::outcome::{Diagnostic, Place, Severity};
use crate::sandbox::{Ending, Run, Sandbox};

/// How GNU ld and gold, and how lld, report a name that two files define.
const DEFINED_TWICE: [&str; 2] = ["multiple definition of ", "duplicate symbol: "];

/// What the name of a student's helper gets in a build, if the course's `main` has one of that name.
/// Whoever reads the compiler's output takes it off again.
pub const OWN_PREFIX: &str = "grader_own_";

impl Compiler {
    /// Fails, with the error, unless the course's files compile, and link with a file that only includes
    /// any one of its headers. All that they may lack is what students write.
    pub fn check_course_code(&self, sandbox: &Sandbox) -> Result<()> {
        self.preflight(sandbox, [])?;
        for header in [None].into_iter().chain(self.course.headers().map(Some)) {
            let include = header.map(|it| format!("#include <{}>\n", it.path));
            let text = format!("#include <stdio.h>\n{}", include.unwrap_or_default());
            let source = Source::single(&self.source_name, text.into());
            let workspace = self.lay_out_to_link(sandbox, &source, Additions::default())?;
            let (run, program) = self.run(sandbox, &workspace, "program", &["-w"])?;
            let found = diagnostics::read(&run.stderr, &workspace, &source);
            if program.is_some() && !self.course.awaits_a_function {
                return Err(faulty(
                    "they are a whole program, which would never call a student's code. Take out the \
                     functions that students write",
                ));
            }
            for error in found.iter().filter(|it| diagnostics::is_error(it)) {
                let cause = match (undefined_name(error), defined_twice(error), header) {
                    (Some("main"), ..) => {
                        self.course.lacks_main.get_or_init(|| ());
                        continue;
                    }
                    (Some(name), ..) if self.course.declares(name) || !self.uses(name) => continue,
                    (Some(name), ..) => format!(
                        "they use {name}, which none of them declares or defines. If students are to \
                         write it, add its prototype"
                    ),
                    (_, Some(name), Some(header)) => format!(
                        "{} defines {name}, so each file that includes it does. Declare it `extern` \
                         there, and define it in one C file",
                        header.path
                    ),
                    // It may need what the file that includes it declares first.
                    (_, None, Some(header)) if self.uses(&header.path) => continue,
                    _ => first_error_line(&run, &workspace),
                };
                return Err(faulty(&cause));
            }
        }
        Ok(())
    }

    /// Whether the course's files hold `word`, bare or in quotes.
    fn uses(&self, word: &str) -> bool {
        let mut all = self.course.files.iter().flat_map(|it| tokens(&it.text));
        all.any(|it| it.is(word) || it.is(&format!("\"{word}\"")))
    }

    /// The workspace of `source`, with the course's objects for a build with `additions`.
    pub(super) fn lay_out_to_link(
        &self,
        sandbox: &Sandbox,
        source: &Source,
        additions: Additions<'_>,
    ) -> Result<Workspace> {
        let mut workspace = self.lay_out(sandbox, source)?;
        if self.course.files.is_empty() || !super::links(additions.flags) {
            return Ok(workspace);
        }
        for (number, object) in self.objects(sandbox, additions)?.iter().enumerate() {
            let path = workspace.add(&format!("grader-course-{number}.o"), object)?;
            workspace.objects.push(path);
        }
        Ok(workspace)
    }

    fn objects(&self, sandbox: &Sandbox, additions: Additions<'_>) -> Result<Vec<Vec<u8>>> {
        let kind = format!("{:?} {:?}", additions.flags, additions.header);
        let mut known = (self.course.objects.lock()).unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(&kind) {
            let object = |file| match self.object(sandbox, file, additions) {
                // It runs unwatched, then.
                Err(Error::Input(_)) => self.object(sandbox, file, Additions::default()),
                made => made,
            };
            let objects = self.course.c_files().map(object).collect::<Result<_>>()?;
            known.insert(kind.clone(), objects);
        }
        Ok(known[&kind].clone())
    }

    /// The course's code need not keep to the warnings that students are held to.
    fn object(
        &self,
        sandbox: &Sandbox,
        file: &SourceFile,
        additions: Additions<'_>,
    ) -> Result<Vec<u8>> {
        let source = Source::single(&file.path, file.text.clone());
        let workspace = Workspace::new(sandbox, &source, &file.path, &self.course)?;
        let header = additions
            .header
            .map(|it| workspace.add("grader-header.h", it));
        let header = header.transpose()?;
        let mut flags: Vec<&str> = header.iter().flat_map(|path| ["-include", path]).collect();
        flags.extend(additions.flags.iter().chain(&["-c", "-w"]));
        // The compiler would otherwise do the work of a function such as `abs` itself.
        let required = self.course.required.iter();
        let no_builtins: Vec<String> = required.map(|it| format!("-fno-builtin-{it}")).collect();
        flags.extend(no_builtins.iter().map(String::as_str));
        match self.run(sandbox, &workspace, "course.o", &flags)? {
            (_, Some(path)) => fs::read(&path)
                .map_err(|cause| Error::Grader(format!("cannot read {}: {cause}", path.display()))),
            (run, None) => Err(faulty(&first_error_line(&run, &workspace))),
        }
    }

    /// Fails the `run` that made `program`, as the linker would, if a function that students have to
    /// write has come from the C library.
    pub(super) fn refuse_stand_ins(&self, program: &Path, run: &mut Run) {
        let imports = || -> Option<Vec<String>> {
            let mut file =
                ElfStream::<AnyEndian, _>::open_stream(fs::File::open(program).ok()?).ok()?;
            let (symbols, names) = file.dynamic_symbol_table().ok()??;
            let undefined = symbols.iter().filter(|it| it.is_undefined());
            let names = undefined.filter_map(|it| names.get(it.st_name as usize).ok());
            Some(names.map(str::to_owned).collect())
        };
        for name in imports().unwrap_or_default() {
            if self.course.required.contains(&name) {
                run.stderr
                    .extend(format!("ld: {UNDEFINED}'{name}'\n").bytes());
                run.ending = Ending::Exited(1);
            }
        }
    }

    /// A header for `source` that sets its `main` aside for the course's: a weak definition gives way
    /// to any other. Each side keeps its own copy of a helper that both have beside their `main`.
    pub(super) fn setting_aside(&self, source: &Source) -> Option<String> {
        let line = |name: String| match name.as_str() {
            "main" => "#pragma weak main\n".to_owned(),
            _ => format!("#define {name} {OWN_PREFIX}{name}\n"),
        };
        let lines: String = self.course.twins_in(source).into_iter().map(line).collect();
        (!lines.is_empty()).then(|| format!("#pragma GCC system_header\n{lines}"))
    }

    /// The header to include for each name that the compiler may have missed in `run`.
    pub(super) fn suggested_headers(&self, run: &Run) -> SuggestedHeaders {
        let mut suggested = diagnostics::suggested_headers(&run.stderr);
        if !run.stderr.is_empty() {
            suggested.extend(self.course.offered());
        }
        suggested
    }

    /// The diagnostics of `run`, in which the linker's words on the course's code are made plain.
    pub(super) fn diagnostics(
        &self,
        run: &Run,
        workspace: &Workspace,
        source: &Source,
    ) -> Vec<Diagnostic> {
        let mut found = diagnostics::read(&run.stderr, workspace, source);
        if workspace.objects.is_empty() {
            return found;
        }
        let is_called = |name: &str| self.course.calls.contains(name);
        found.retain(|it| {
            let is_linkers = it.severity == Severity::Warning && it.place.line.is_none();
            !(is_linkers && quoted(&it.message).is_some_and(is_called))
        });
        for error in &mut found {
            if undefined_name(error).is_some_and(is_called) {
                error.message += CALLED_BY_COURSE;
            } else if let Some(name) = defined_twice(error).map(str::to_owned) {
                error.place = definition(source, &name).unwrap_or_default();
                error.message = format!(
                    "the course's code defines '{name}' too. Remove yours to use the course's, or \
                     give it another name"
                );
            }
        }
        found
    }
}

fn defined_twice(error: &Diagnostic) -> Option<&str> {
    let mut rests = DEFINED_TWICE.iter();
    let name = rests.find_map(|words| error.message.strip_prefix(words))?;
    Some(name.trim_matches('\''))
}

/// The last place outside any function's body that names `name`: a prototype comes before it.
fn definition(source: &Source, name: &str) -> Option<Place> {
    files(source).find_map(|file| {
        let items = items::top_level(&file.text);
        let heads = (items.iter()).flat_map(|item| item.iter().take_while(|it| !it.is("{")));
        Some(place(file, heads.filter(|it| it.is(name)).last()?.line))
    })
}

/// The first error as the compiler gives it, with its file and line.
fn first_error_line(run: &Run, workspace: &Workspace) -> String {
    let is_error = |line: &String| line.contains("error: ") || line.contains(DEFINED_TWICE[0]);
    let Some(line) = diagnostics::message_lines(&run.stderr).find(is_error) else {
        return failure::failure_output(run, workspace);
    };
    let line = match line.find(DEFINED_TWICE[0]) {
        Some(at) => line[at..].split(';').next().unwrap_or_default(),
        None => (line.trim_start_matches("./")).trim_start_matches("grader-course/"),
    };
    let advice = match line.ends_with("No such file or directory") || line.ends_with("not found") {
        true => ". List each header in `files`, and include it by its name alone",
        false => "",
    };
    diagnostics::tidy(line, workspace) + advice
}

fn faulty(cause: &str) -> Error {
    Error::Input(with_staff_part(
        "the course's `files` cannot be used, which is the course's fault",
        cause,
    ))
}
