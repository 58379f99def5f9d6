//! Shows that the course's command works, before any student is blamed.

use super::{Compiler, INSTALL_ADVICE, failure};
use crate::c::source::Source;
use crate::error::{Error, Result};
use crate::sandbox::{Ending, Invocation, Limits, Run, Sandbox};
use crate::text;

/// A program that every working C compiler builds, whatever warnings are made errors.
const TRIVIAL_PROGRAM: &str = "#include <stdio.h>\nint main(void) { return puts(\"a\") < 0; }\n";

impl Compiler {
    /// Fails, with the cause, unless the command builds a trivial program that then runs rightly
    /// under each of `limits`.
    pub fn preflight(
        &self,
        sandbox: &Sandbox,
        limits: impl IntoIterator<Item = Limits>,
    ) -> Result<()> {
        let source = Source::single(&self.source_name, TRIVIAL_PROGRAM.into());
        let workspace = self.lay_out(sandbox, &source)?;
        let (run, program) = self.run(sandbox, &workspace, "program", &[])?;
        let program =
            program.ok_or_else(|| self.broken(&failure::failure_output(&run, &workspace)))?;
        let mut limits = Vec::from_iter(limits);
        limits.dedup();
        for limits in limits {
            let run = sandbox.run(&program, &Invocation::default(), &limits)?;
            if run.ending != Ending::Exited(0) || run.stdout != b"a\n" {
                return Err(Error::Grader(format!(
                    "even a correct program, built with `{}`, does not run here: {} in grader.toml",
                    self.command.join(" "),
                    trivial_run(&run, &limits)
                )));
            }
        }
        self.proven.get_or_init(|| ());
        Ok(())
    }

    pub(super) fn broken(&self, cause: &str) -> Error {
        Error::Grader(format!(
            "`{}` cannot build even a correct program: {cause}. Check `compile` in grader.toml, \
             and that the compiler is installed with the C library's headers ({INSTALL_ADVICE})",
            self.command.join(" ")
        ))
    }
}

/// Why the trivial program did not run rightly, and what to change.
fn trivial_run(run: &Run, limits: &Limits) -> String {
    let too_low = |key: &str, value: u64| format!("it goes past {key} = {value}. Raise that limit");
    let cause = match run.ending {
        Ending::CpuLimit => return too_low("cpu_ms", limits.cpu_ms),
        Ending::WallLimit => return too_low("wall_ms", limits.wall_ms),
        Ending::MemoryLimit => return too_low("memory_mb", limits.memory_mb),
        Ending::OutputLimit => return too_low("output_kb", limits.output_kb),
        Ending::Exited(0) => format!(
            "it prints {:?} in place of \"a\"",
            text::excerpt(&run.stdout, 1, 80)
        ),
        Ending::Exited(status) => format!("it ends with status {status}"),
        Ending::Signalled(_) | Ending::StackOverflow => "it crashes".to_owned(),
    };
    let said = match run.stderr.trim_ascii() {
        [] => String::new(),
        said => format!(
            ", and says: {}",
            text::excerpt(said, 2, 200).replace('\n', " ")
        ),
    };
    format!("{cause}{said}. Check `compile`")
}
