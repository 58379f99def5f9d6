//! What no command reaches cheaply. `tests/cli/sandbox/` has the rest.

use std::fs;

use super::*;

const LIMITS: Limits = Limits {
    cpu_ms: 10_000,
    wall_ms: 15_000,
    memory_mb: 512,
    output_kb: 2048,
};

fn shell(script: &str, limits: Limits) -> Run {
    let sandbox = Sandbox::start().unwrap();
    let argv = ["sh", "-c", script].map(String::from);
    sandbox
        .run_tool(&argv, sandbox.scratch().unwrap().path(), &limits)
        .unwrap()
}

#[test]
fn input_larger_than_a_pipe_arrives_whole_or_may_be_ignored() {
    let sandbox = Sandbox::start().unwrap();
    let input: Vec<u8> = (0..1 << 20).map(|index| (index % 251) as u8).collect();
    let run = |name| {
        sandbox
            .run(
                &find_tool(name).unwrap(),
                &Invocation::reading(&input[..]),
                &LIMITS,
            )
            .unwrap()
    };
    assert!(run("cat").stdout == input);
    assert_eq!(run("true").ending, Ending::Exited(0));
}

#[test]
fn output_may_reach_its_limit_but_not_pass_it() {
    let sandbox = Sandbox::start().unwrap();
    let limits = Limits {
        output_kb: 1,
        ..LIMITS
    };
    for (size, ending) in [(1024, Ending::Exited(0)), (1025, Ending::OutputLimit)] {
        let run = sandbox
            .run(
                &find_tool("cat").unwrap(),
                &Invocation::reading(vec![b'x'; size]),
                &limits,
            )
            .unwrap();
        assert_eq!((run.ending, run.stdout.len()), (ending, 1024));
    }
}

#[test]
fn a_tool_s_limits_cover_its_children_together() {
    let cpu = Limits {
        cpu_ms: 200,
        ..LIMITS
    };
    assert_eq!(
        shell("(while :; do :; done) & wait", cpu).ending,
        Ending::CpuLimit
    );
    let wall = Limits {
        wall_ms: 200,
        ..LIMITS
    };
    assert_eq!(shell("sleep 20 & wait", wall).ending, Ending::WallLimit);
    let crowd = "for i in $(seq 70); do sleep 20 & done; wait";
    assert_eq!(shell(crowd, LIMITS).ending, Ending::MemoryLimit);
}

#[test]
fn a_tool_s_messages_are_cut_without_ending_it() {
    let run = shell(
        "seq 100000 >&2; exit 4",
        Limits {
            output_kb: 1,
            ..LIMITS
        },
    );
    assert_eq!((run.ending, run.stderr.len()), (Ending::Exited(4), 1024));
    assert!(run.stderr.starts_with(b"1\n2\n"));
}

#[test]
fn a_missing_tool_is_named() {
    let sandbox = Sandbox::start().unwrap();
    let folder = sandbox.scratch().unwrap();
    let error = sandbox
        .run_tool(&["no-such-cc".into()], folder.path(), &LIMITS)
        .unwrap_err();
    assert!(matches!(error, Error::Grader(text) if text.contains("no-such-cc")));
}

#[test]
fn a_chatty_program_cannot_push_the_sanitizer_s_report_out() {
    let sandbox = Sandbox::start().unwrap();
    let folder = sandbox.scratch().unwrap();
    let source = "#include <stdio.h>\nint main(int count, char **unused) {\n\
                  char row[2]; fprintf(stderr, \"%500000d\", 1);\n\
                  return row[count + 1]; }";
    fs::write(folder.path().join("a.c"), source).unwrap();
    let argv = ["gcc", "-g", "-fsanitize=address", "a.c"].map(String::from);
    sandbox.run_tool(&argv, folder.path(), &LIMITS).unwrap();
    let run = sandbox
        .run_with(
            &folder.path().join("a.out"),
            &Invocation::default(),
            &LIMITS,
            RunOptions {
                sanitized: true,
                environment: &[],
            },
        )
        .unwrap();
    let report = String::from_utf8_lossy(&run.stderr);
    assert!(report.len() < 64 << 10);
    assert!(
        report.contains("stack-buffer-overflow") && report.contains("a.c:4"),
        "{report}"
    );
}
